/* What the targets x4_catalog and xml share: mods in memory, and what holds for every mod. */
#ifndef MODREF_FUZZ_X4_MODS_H
#define MODREF_FUZZ_X4_MODS_H

#include "target.h"

#include "core/text.h"
#include "x4/mod.h"
#include "x4/reading.h"

/* The bytes before the first NUL, and those after it. */
static inline void split_at_nul(struct job *job, const uint8_t *data, size_t size,
                                struct source halves[2])
{
    const uint8_t *nul = size ? memchr(data, 0, size) : NULL;
    size_t first = nul ? (size_t)(nul - data) : size;
    halves[0] = source_from_memory(job, data, first);
    halves[1] = source_from_memory(job, nul ? nul + 1 : data, nul ? size - first - 1 : 0);
}

static inline struct x4_file file_in_memory(const char *path, const struct source *source)
{
    return (struct x4_file){.path = path, .key = path, .size = source->size, .source = source};
}

/* Variants have names of their own, and between them list every actor. */
static inline void require_sound_mod(struct job *job, const struct x4_mod *mod)
{
    struct names names = {.arena = &job->arena}, actors = {.arena = &job->arena};
    for (size_t i = 0; i < mod->variants.count; i++) {
        const struct x4_variant *variant = &mod->variants.items[i];
        FUZZ_REQUIRE(names_add(&names, variant->name, 0) || job->failed);
        FUZZ_REQUIRE(variant->parts.count || job->failed);
        for (size_t k = 0; k < variant->parts.count; k++)
            names_add(&actors, variant->parts.items[k].actor->key, 0);
    }
    for (size_t i = 0; i < mod->actors.files.count && !job->failed; i++)
        FUZZ_REQUIRE(names_find(&actors, mod->actors.files.items[i]->key) != NONE);
    if (!job->failed)
        x4_describe(job, mod, NULL);
    FUZZ_REQUIRE(job_json(&job->arena, job) || job->failed);
}

#endif
