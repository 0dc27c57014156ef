/* Seven sRGB BC7 textures of a picture like a photograph, for the cases that encode. */
#ifndef MODREF_BENCH_PICTURE_PACKAGE_H
#define MODREF_BENCH_PICTURE_PACKAGE_H

#include "bench.h"
#include "texture/image.h"

enum { PICTURE_TEXTURES = 7 };

/* The package's path. It is written only if bench->folder does not have it yet. */
const char *picture_package(struct bench *bench, bool has_mips);

/* Decodes the largest level of one texture of a package on disk. False if the job has failed. */
bool read_picture(struct image *image, struct arena *arena, const char *path, uint32_t texture);

#endif
