/* spec/drivers.md 7.1: vertices as byte ranges of their stream. */
#ifndef MODREF_RUNTIME_DRIVERS_RANGES_H
#define MODREF_RUNTIME_DRIVERS_RANGES_H

#include "core/basics.h"
#include "modref/drivers.h"

enum { MAX_RUNS = 32 };

/* Runs of consecutive vertices or, once there are too many, one span. Empty when zeroed. */
struct ranges {
    modref_byte_range items[MAX_RUNS];
    size_t count;
    bool is_span;
};

/* The vertices are in rising order. */
void ranges_add(struct ranges *ranges, const uint32_t *vertices, size_t count, size_t stride);
uint64_t ranges_size(const struct ranges *ranges);

#endif
