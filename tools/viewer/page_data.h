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
    struct names arrays;    /* of meshes, by address: the blob that each has become */
    struct names baselines; /* by the addresses of their models: the figure that each has become */
    uint32_t figure_count;
    uint32_t *page_variants; /* for each variant of the scene, the page's variant that shows it */
};

/* page_figures.c. Gives the figure's number. */
uint32_t add_figure(struct mod_writer *writer, cJSON *figures, const struct figure *figure);
/* The same for one mesh in every selection of a package. */
const char *mesh_id(struct arena *arena, const struct actor *actor, size_t actor_index,
                    uint32_t mesh);

/* page_motions.c */
void add_motion(struct mod_writer *writer, cJSON *motions, const struct scene_motion *motion);

/* page_findings.c */
void add_findings(struct arena *scratch, cJSON *findings, const struct job *job);
/* `locations` may be NULL. */
void add_places(struct mod_writer *writer, cJSON *mod, const struct fault_locations *locations);

/* page_package.c. The page makes a package's selections by itself, so it needs only the first
 * variant of each resource. */
bool is_further_selection(const struct figure *variant);
/* Null unless the variant is a package's. */
void add_selection(cJSON *selections, const struct figure *variant);
/* What a package adds to the entries of its figure, its meshes and its materials. */
void add_package(cJSON *figure, const struct package_alternatives *alternatives);
void add_mesh_choices(struct page *page, cJSON *entry,
                      const struct package_alternatives *alternatives, uint32_t index);
void add_material_choices(struct mod_writer *writer, cJSON *entry,
                          const struct package_alternatives *alternatives, uint32_t material);

/* The number of its PNG, or NONE. `texture` may be NULL. */
uint32_t store_texture(struct mod_writer *writer, const struct scene_texture *texture);

#endif
