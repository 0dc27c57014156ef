/* A package with one mesh, whose positions lie in stream 1, of 20 bytes a vertex. */
#ifndef MODREF_TESTS_DRIVERS_FIXTURE_H
#define MODREF_TESTS_DRIVERS_FIXTURE_H

#include "bem/deform.h"
#include "support/support.h"

enum { FIXTURE_STRIDE = 20, FIXTURE_OFFSET = 4, FIXTURE_MOST_PAYLOADS = 64 };

struct fixture {
    uint32_t vertex_count;
    bool has_offset; /* they lie at FIXTURE_OFFSET, which is a warning, and not at 0 */
    uint8_t *stream; /* seeded; may be edited before the package is written */
    struct bem_payload payloads[FIXTURE_MOST_PAYLOADS];
    uint32_t payload_count;
};

struct fixture *new_fixture(uint32_t vertex_count);

/* Adds the records as a payload, and gives the data frame's JSON. */
const char *data_frame(struct fixture *fixture, uint32_t tick, const struct bem_delta *deltas,
                       uint32_t count);

/* Each text holds the items of that manifest array; ' stands for ". Returns the package's path. */
const char *write_fixture(const struct fixture *fixture, const char *name, const char *parameters,
                          const char *channels, const char *drivers);

/* A parameter of 0..1000 that is neutral at 0. */
const char *plain_parameter(const char *id);

/* Its driver "wave", a sawtooth of 4 Hz, takes "size" and a float. "size" moves each `gap`-th
 * vertex, `count` in all, by 1 in x; the slider "lean" moves vertices 0 to 2. */
const char *spaced_package(uint32_t vertex_count, uint32_t gap, uint32_t count);

#endif
