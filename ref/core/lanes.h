/* Four numbers in one register, for the tuned paths: SSE2, NEON or WebAssembly's SIMD. Each lane is
 * computed as plain code would, and a comparison gives -1 in the lanes where it holds. */
#ifndef MODREF_CORE_LANES_H
#define MODREF_CORE_LANES_H

#include <stdint.h>

typedef float f32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t i32x4 __attribute__((vector_size(16), aligned(4), may_alias));

#define ALWAYS_INLINE inline __attribute__((always_inline))

#endif
