/* Exporting without the command, and reading a GLB without the library. */
#ifndef MODREF_TESTS_EXPORT_EXPORTS_H
#define MODREF_TESTS_EXPORT_EXPORTS_H

#include "repair/export/export.h"
#include "support/support.h"

/* An input with what goes with it. All but the path may be NULL. */
struct subject {
    const char *path, *rig, *motion, *game, *options, *animation, *parameters;
    uint64_t most_memory; /* 0 for the default */
};

struct exported {
    modref_verdict verdict;
    bool lacks_memory;
    const char *fault; /* the first error or the failure */
    const cJSON *result;
    const char *path; /* a scratch file that is named by its content; NULL if nothing was made */
    bool is_new;      /* no earlier export of this test had the same bytes */
    const cJSON *json;
    const uint8_t *buffer;
};

struct exported export_of(struct subject subject);

/* Of an accessor of floats that is not sparse, named by a path in the file's JSON. */
const float *floats_at(const struct exported *exported, const char *path);

/* The cases of corpora/index.jsonl that hold a model, and are sound without skip_validation. */
struct subjects {
    LIST(struct subject) list;
};
struct subjects sound_cases(const char *id_prefix);

#endif
