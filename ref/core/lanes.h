/* Four numbers in one register, for the tuned paths: SSE2, NEON or WebAssembly's SIMD. Each lane is
 * computed as plain code would, and a comparison gives -1 in the lanes where it holds. */
#ifndef MODREF_CORE_LANES_H
#define MODREF_CORE_LANES_H

#include <stddef.h>
#include <stdint.h>

typedef float f32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t i32x4 __attribute__((vector_size(16), aligned(4), may_alias));

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* Asks early for memory that a loop will need. It need not exist. */
static ALWAYS_INLINE void fetch_ahead(const void *items, size_t bytes)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the array */
    __builtin_prefetch((const void *)((uintptr_t)items + bytes));
}

/* For x86-64: a function that may be called only where __builtin_cpu_supports("avx2"). */
#define AVX2 __attribute__((target("avx2")))

#endif
