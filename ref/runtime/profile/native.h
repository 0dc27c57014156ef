/* What native metadata and preview packs share: the records of upstream's asset reader. */
#ifndef MODREF_RUNTIME_PROFILE_NATIVE_H
#define MODREF_RUNTIME_PROFILE_NATIVE_H

#include "runtime/profile/profile_fields.h"

struct native_reader {
    const struct profile_reader *fields;
    struct game_profile *profile;
    struct names resources; /* from a root's name to its position in the profile */
    struct names objects;   /* from the id of a mesh or a texture to its number, from 1 */
    uint32_t object_count;
    LIST(struct game_mesh) meshes;
};

/* Appends a mesh record to `meshes`. */
void native_read_mesh(struct native_reader *reader, const struct field *record);

/* The resource of a renderer record, which is added if it is new. NULL if the job has failed. */
struct game_resource *native_resource(struct native_reader *reader, const struct field *record);

/* False if the record says that it may lack fields; its mesh is then listed as unlisted. */
bool native_is_described(struct native_reader *reader, const struct field *record,
                         struct game_resource *resource);

/* Adds the renderer, with the mesh at that position of `meshes`. NULL if the job has failed. */
struct game_renderer *native_read_renderer(struct native_reader *reader, const struct field *record,
                                           struct game_resource *resource, uint32_t mesh);

#endif
