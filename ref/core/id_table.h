/* A hash index over items that the caller keeps and numbers from 1. */
#ifndef MODREF_CORE_ID_TABLE_H
#define MODREF_CORE_ID_TABLE_H

#include "core/arena.h"

struct id_table {
    struct id_slot {
        uint32_t id, hash;
    } * slots;
    size_t size, used;
};

static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* The id for which `matches(key, id)` holds, or 0. */
uint32_t id_table_find(const struct id_table *table, uint64_t hash,
                       bool (*matches)(const void *key, uint32_t id), const void *key);
bool id_table_add(struct id_table *table, struct arena *arena, uint64_t hash, uint32_t id);

#endif
