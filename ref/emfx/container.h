/* What actors and motions share: the header and the walk over chunks (spec/emfx.md 1). */
#ifndef MODREF_EMFX_CONTAINER_H
#define MODREF_EMFX_CONTAINER_H

#include "core/source.h"
#include "emfx/cursor.h"

enum { CHUNK_HEADER_SIZE = 12 };

/* How many chunks of one type and version the outermost file has. */
struct chunk_tally {
    const char *label; /* "type.version" */
    uint32_t count;
};

/* The first member of each format's reader. */
struct container {
    struct cursor in;
    struct arena *arena;   /* for the result */
    struct arena *scratch; /* for what only the reading needs */
    bool may_be_lost;      /* some chunk has had a wrong length */
    uint8_t order_byte;
    uint8_t exporter[2]; /* major and minor version */
    const char *application, *name;
    LIST(struct chunk_tally) tallies;
};

/* A format's table of these ends with {0}. */
struct chunk_kind {
    uint32_t type, first_version, last_version;
    bool length_lies; /* emfx.md 1.4: exporters write its length wrongly */
    const char *what; /* "a mesh" */
    void (*read)(struct container *file, uint32_t version);
};

/* Loads the whole source into `scratch`. On failure the container is not reading. */
struct container container_load(const struct source *source, struct arena *arena,
                                struct arena *scratch);

/* Reads the header and then every chunk. False if it had to stop. */
bool container_walk(struct container *file, const char *magic, const struct chunk_kind *kinds);

/* The two parts of an info chunk that both formats have. */
void read_exporter_version(struct container *file);
void read_info_strings(struct container *file);

void container_describe(cJSON *object, const struct container *file);

#endif
