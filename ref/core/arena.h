/* Ownership. Everything allocated belongs to an arena and goes when that arena is cleared, so no
 * failure has anything to unwind. A failed allocation fails the job and returns NULL.
 *
 *   struct arena scratch = {.job = job};
 *   ...
 *   arena_clear(&scratch);
 */
#ifndef MODREF_CORE_ARENA_H
#define MODREF_CORE_ARENA_H

#include "core/pool.h"

struct job;

struct arena {
    struct job *job;
    struct arena_block *newest;
};

/* Zeroed. A count of 0 gives a valid pointer too. */
void *arena_alloc(struct arena *arena, uint64_t count, size_t size);
/* NOLINTNEXTLINE(bugprone-sizeof-expression): an item may well be a pointer */
#define NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* Like realloc, with any new bytes zeroed. `memory` may be NULL, and stays valid on failure. */
void *arena_resize(struct arena *arena, void *memory, uint64_t count, size_t size);
void arena_release(struct arena *arena, void *memory);

/* Calls `release(object)` when the arena is cleared; on failure, at once. A NULL object is a
 * dependency's failed allocation, and fails the job. */
bool arena_adopt(struct arena *arena, void *object, void (*release)(void *object));

/* A zeroed piece of at least 1 byte, that cannot be resized or released by itself. The pool starts
 * empty, is filled from the arena, and ends when that is cleared. */
void *arena_cut_anew(struct arena *arena, struct pool *pool, size_t size);
static inline void *arena_cut(struct arena *arena, struct pool *pool, size_t size)
{
    void *piece = pool_take(pool, size);
    return piece ? piece : arena_cut_anew(arena, pool, size);
}

/* Releases everything, newest first. The arena can be used again. */
void arena_clear(struct arena *arena);

/* A growing array; a zeroed one is empty. LIST_ADD gives a zeroed new last item, or NULL. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }
/* NOLINTBEGIN(bugprone-sizeof-expression): an item may well be a pointer */
#define LIST_ADD(arena, list)                                                                      \
    arena_append(arena, &(list).items, &(list).count, &(list).capacity, sizeof *(list).items)
/* NOLINTEND(bugprone-sizeof-expression) */
void *arena_append(struct arena *arena, void *items, size_t *count, size_t *capacity, size_t size);

#endif
