/* What the files of this folder share. */
#ifndef CONFORMANCE_MODEL_H
#define CONFORMANCE_MODEL_H

#include "package.h"

/* A payload above this size is all zeros, which take no memory, and its digest is not asked. */
#define BULK ((size_t)1 << 20)

struct package {
    const char *version;
    bool zipped;
    cJSON *payloads; /* Byte notation of those numbered first */
    cJSON *layout;   /* From `layout` */
    cJSON *stored;   /* From `stored`, by the word that names a payload */
    cJSON *extras;   /* Further ZIP entries */
    patch *manifest_patches;
};

/* A package whose payloads have all been given numbers. */
typedef struct {
    cJSON *manifest;
    bytes *payloads;
    size_t count;
    int minor;
} model;

model number_payloads(const input *file);
bytes binary_container(const package *p, const model *m, const bytes *manifest);
bytes zip_container(const package *p, const model *m, const bytes *manifest);
/* What `stored` steps say about one payload. */
cJSON *storage_of(const package *p, const model *m, size_t id);

/* Content that fits a description. `seed` makes one payload differ from the next. */
bytes stream_content(const cJSON *mesh, const cJSON *stream, size_t seed);
bytes index_content(const cJSON *mesh, const cJSON *count, size_t seed);
bytes texture_content(const cJSON *texture, size_t seed);
bytes delta_content(const cJSON *frame, const char *records);

/* From here on the manifest is a sound one, read back as ordinary JSON. */

model read_back(const input *file);
cJSON *at(const cJSON *object, const char *key);
cJSON *item(const cJSON *array, size_t position);
size_t length_of(const cJSON *array);
size_t whole(const cJSON *object, const char *key);
const char *word(const cJSON *object, const char *key);
const cJSON *find_by_id(const cJSON *array, const char *id);

/* One combination, evaluated (6.9). A 1.0 package's appearances are its one group's choices. */
typedef struct {
    const model *model;
    const cJSON *groups;
    size_t *saved; /* Positions of choices */
    bool *available;
} combination;

combination first_combination(const model *m);
const cJSON *choices_of(const combination *c, size_t group);
const char *default_of(const combination *c, size_t group);
const char *saved_choice(const combination *c, size_t group);
/* Works out what is available, and says whether the combination is legal. */
bool settle(combination *c);
/* An absent condition holds. */
bool holds(const combination *c, const cJSON *condition);
bool draw_is_true(const combination *c, const cJSON *draw);
const cJSON *operation_of(const combination *c, size_t component);
/* The position in `textures` that an entry of a texture list comes to, or -1 for none. */
int resolve_texture(const combination *c, const cJSON *entry);
int slot_texture(const combination *c, const cJSON *slot);

/* What a selection draws on (11.2). */
typedef struct {
    bool *payloads, *textures;
    uint64_t resident, most_draws, most_indices;
} usage;

usage no_usage(const model *m);
/* Takes the data frames that the ticks weight or, for a budget, which has no ticks, all those of
 * available parameters. */
void use_component(usage *u, const combination *c, size_t component, const cJSON *ticks);

/* The effects of section 10 as a loader reports them. NULL for a root offset that is dropped. */
cJSON *loaded_overrides(const cJSON *overrides);
cJSON *loaded_root_offset(const cJSON *offset);

/* The weight of a frame among its neighbours (9.4), or -1 if it gets none. */
double frame_weight(const cJSON *frames, const cJSON *frame, double tick);
/* Adds a vertex's position (9.4) to a list. `ticks` maps parameters to effective ticks. */
void add_position(cJSON *positions, const model *m, size_t mesh, size_t vertex, const cJSON *ticks);
/* The stream that deformation changes at these ticks, or -1. */
int deformed_stream(const model *m, size_t mesh, const cJSON *ticks);

#endif
