/* spec/upload.md 4: carrying out one texture's plan. */
#ifndef MODREF_RUNTIME_CONVERT_PIXELS_H
#define MODREF_RUNTIME_CONVERT_PIXELS_H

#include "image/astc.h"
#include "runtime/convert/plan.h"

struct converter {
    struct bem_package *package;
    const struct workers *workers; /* or NULL */
    /* Or NULL. It counts converted bytes, and the last call has done == total. */
    void (*progress)(const char *texture_name, uint64_t done, uint64_t total);
    uint64_t done, total;
    struct astc_encoder encoders[2]; /* linear and sRGB; opened on first use, in package->arena */
};

/* Writes plan->bytes. The source is streamed, a strip of rows at a time. False after an error. */
bool convert_texture(struct converter *converter, uint32_t index, const struct texture_plan *plan,
                     uint8_t *output);

#endif
