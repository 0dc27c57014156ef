#include "core/id_table.h"

uint32_t id_table_find(const struct id_table *table, uint64_t hash,
                       bool (*matches)(const void *key, uint32_t id), const void *key)
{
    if (!table->size)
        return 0;
    for (size_t at = (uint32_t)hash;; at++) {
        struct id_slot slot = table->slots[at & (table->size - 1)];
        if (!slot.id || (slot.hash == (uint32_t)hash && matches(key, slot.id)))
            return slot.id;
    }
}

static void put(struct id_table *table, struct id_slot slot)
{
    size_t at = slot.hash;
    while (table->slots[at & (table->size - 1)].id)
        at++;
    table->slots[at & (table->size - 1)] = slot;
    table->used++;
}

bool id_table_add(struct id_table *table, struct arena *arena, uint64_t hash, uint32_t id)
{
    if (table->used >= table->size / 2) {
        struct id_table larger = {.size = MAX(table->size * 2, 16)};
        larger.slots = NEW(arena, struct id_slot, larger.size);
        if (!larger.slots)
            return false;
        for (size_t at = 0; at < table->size; at++) {
            if (table->slots[at].id)
                put(&larger, table->slots[at]);
        }
        arena_release(arena, table->slots);
        *table = larger;
    }
    put(table, (struct id_slot){id, (uint32_t)hash});
    return true;
}
