/* libastcenc has C linkage but a C++ header. This is the part of it that we use, for C. */
#ifndef MODREF_TEXTURE_ASTC_SHIM_H
#define MODREF_TEXTURE_ASTC_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct astc_codec;

enum astc_use { ASTC_DECODE, ASTC_ENCODE_LINEAR, ASTC_ENCODE_SRGB };

/* NULL if the library has no memory. */
struct astc_codec *astc_shim_open(unsigned edge, enum astc_use use, unsigned threads);
void astc_shim_close(void *codec);

/* Pixels are RGBA bytes, and `size` is exactly that of the blocks. Each thread calls
 * astc_shim_encode for the same image; astc_shim_reset comes before the next image. */
void astc_shim_encode(struct astc_codec *codec, void *pixels, uint32_t width, uint32_t height,
                      uint8_t *blocks, size_t size, unsigned thread);
void astc_shim_reset(struct astc_codec *codec);
void astc_shim_decode(struct astc_codec *codec, void *pixels, uint32_t width, uint32_t height,
                      const uint8_t *blocks, size_t size);

#endif
