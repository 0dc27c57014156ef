/* What the writers of one mod's data share. */
#ifndef MODREF_VIEWER_PAGE_DATA_H
#define MODREF_VIEWER_PAGE_DATA_H

#include "scene/package/alternatives.h"
#include "viewer/blobs.h"

struct mod_writer {
    struct page *page;
    struct arena *arena; /* lasts as long as this mod's JSON */
    const struct scene *scene;
    LIST(struct stored_texture) textures;
    struct names arrays; /* of meshes, by address: the blob that each has become */
};

void add_figure(struct mod_writer *writer, cJSON *figures, const struct figure *figure);
void add_motion(struct mod_writer *writer, cJSON *motions, const struct scene_motion *motion);
void add_finding(struct mod_writer *writer, cJSON *findings, const struct fault_location *location,
                 bool with_heat);

/* What a package adds to the entries of its figure, its meshes and its materials. */
void add_package(cJSON *figure, const struct package_alternatives *alternatives);
void add_mesh_choices(struct page *page, cJSON *entry, const struct alternative_mesh *mesh);
void add_material_choices(struct mod_writer *writer, cJSON *entry,
                          const struct package_alternatives *alternatives, uint32_t material);

/* The number of its PNG, or NONE. `texture` may be NULL. */
uint32_t store_texture(struct mod_writer *writer, const struct scene_texture *texture);

#endif
