/* Many small pieces cut from one block, which costs far less than allocating each. To
 * AddressSanitizer each piece is still a block of its own, with a red zone after it. */
#ifndef MODREF_CORE_POOL_H
#define MODREF_CORE_POOL_H

#include "core/basics.h"

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
enum { RED_ZONE = 0 };
#endif

/* To AddressSanitizer, a buffer of `room` bytes then ends after the first `used`. */
static inline void *fence_after(void *buffer, size_t used, size_t room)
{
    ASAN_UNPOISON_MEMORY_REGION(buffer, used);
    ASAN_POISON_MEMORY_REGION((unsigned char *)buffer + used, room - used);
    return buffer;
}

enum { POOL_ALIGNMENT = 16 };

/* A zeroed one is empty. */
struct pool {
    unsigned char *next;
    size_t left;
};

static inline struct pool pool_of(void *block, size_t size)
{
    ASAN_POISON_MEMORY_REGION(block, size);
    return (struct pool){block, size};
}

/* NULL if there is no room. No byte is given twice, so a use after release is seen too. */
static inline void *pool_take(struct pool *pool, size_t size)
{
    size_t taken = (size + RED_ZONE + POOL_ALIGNMENT - 1) / POOL_ALIGNMENT * POOL_ALIGNMENT;
    if (taken > pool->left)
        return NULL;
    void *piece = pool->next;
    pool->next += taken;
    pool->left -= taken;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

#endif
