/* Typed fields of a profile or a catalog. A wrong one fails the job, and reads as empty. */
#ifndef MODREF_RUNTIME_PROFILE_PROFILE_FIELDS_H
#define MODREF_RUNTIME_PROFILE_PROFILE_FIELDS_H

#include "runtime/profile/profile.h"

struct profile_reader {
    struct arena *arena;
    const char *label;
};

/* Fails with "LABEL: POINTER must be WANTED" unless `holds`, which it returns. */
bool profile_require(const struct profile_reader *reader, struct field field, bool holds,
                     const char *wanted);

const char *profile_text(const struct profile_reader *reader, struct field field);
const char *profile_path(const struct profile_reader *reader, struct field field);
const char *profile_name(const struct profile_reader *reader, struct field field); /* no / */
uint32_t profile_count(const struct profile_reader *reader, struct field field);

/* The field itself if it is an array within the limit; otherwise one with nothing in it. */
struct field profile_list(const struct profile_reader *reader, struct field field);
struct field profile_optional_list(const struct profile_reader *reader, struct field field);
void profile_texts(const struct profile_reader *reader, struct field list,
                   struct game_names *names);

bool profile_flag(const struct profile_reader *reader, struct field field, bool absent);
/* The field itself if it is an object within the limit; otherwise one with nothing in it. */
struct field profile_object(const struct profile_reader *reader, struct field field);
/* The position of the field's text in `words`, which `wanted` lists for people; else 0. */
int profile_word(const struct profile_reader *reader, struct field field, const char *const *words,
                 const char *wanted);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* A version of the file's shape must be 1. */
void profile_schema(const struct profile_reader *reader, struct field field);
/* False if the field is absent. null stands for a number that is not finite. */
bool profile_numbers(const struct profile_reader *reader, struct field field, float *values,
                     uint32_t count);
/* An absent list means both. */
void profile_platforms(const struct profile_reader *reader, struct field list, bool *platforms);
/* `seen` has a set for each platform; `name` is the field of the resource's name. */
void profile_require_unique(const struct profile_reader *reader, struct field name,
                            const struct game_resource *resource, struct names *seen);
void profile_bone_names(const struct profile_reader *reader, struct field list,
                        struct game_names *bones);
void profile_material_names(const struct profile_reader *reader, struct field list,
                            struct game_renderer *renderer);
/* What an optional list of [semantic, format, dimension, stream] tells of a mesh. */
void profile_attributes(const struct profile_reader *reader, struct field list,
                        struct game_mesh *mesh);

/* profile_read, with what the file's place tells: a preview pack's platform. */
bool profile_read_file(struct game_profile *profile, struct arena *arena, const cJSON *json,
                       const char *path);
/* The JSON of a file that need not be ours, or NULL. If it is JSON by name but cannot be read,
 * `why` says so. In profile_set.c. */
const cJSON *parse_if_json(struct arena *arena, const char *path, const char **why);

/* Adds the pack.json of each character, from the folder of the label; with a `resource`, only of
 * those that list it. This and the next are in preview_index.c. */
void preview_characters_read(struct path_list *packs, const struct profile_reader *reader,
                             const struct field *root, const char *resource);
/* profile_read_file for a document that must be a pack.json. */
bool preview_pack_load(struct game_profile *profile, struct arena *arena, const cJSON *json,
                       const char *path);

/* In baseline.c. */
struct game_baseline profile_baseline(const struct profile_reader *reader, struct field field);
/* `set` may be NULL, for the built-in table alone. */
struct game_baseline baseline_of_revision(const struct profile_set *set, const char *revision);
void baseline_map_read(struct profile_set *set, const struct profile_reader *reader,
                       const struct field *root);

/* Upstream's descriptions, in catalog.c, target_profile.c, native.c and preview.c. */
typedef void description_reader(struct game_profile *profile, const struct profile_reader *reader,
                                const struct field *root);
description_reader catalog_read, target_profile_read, native_metadata_read, preview_pack_read;

/* Gives a fuller description what only the catalog tells, or marks both as disputed. */
void catalog_lend(struct game_profile *catalog, struct game_profile *fuller, struct job *job);

#endif
