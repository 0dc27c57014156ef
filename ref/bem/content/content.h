/* The checks on the bytes of payloads. */
#ifndef MODREF_BEM_CONTENT_CONTENT_H
#define MODREF_BEM_CONTENT_CONTENT_H

#include "bem/package.h"
#include "bem/payload.h"

/* One streaming pass over a payload in one role. Its summary answers every description that uses
 * the payload in that role, so a payload shared by many meshes is still read once. */

struct role {
    enum { AS_BYTES, AS_PREVIEW, AS_INDICES, AS_SKIN, AS_POSITIONS, AS_DELTAS } kind;
    uint32_t record_size;
    uint32_t offset, format, dimension; /* of positions */
    uint32_t count, vertex_count;       /* of deltas */
};

/* The records that broke a rule. */
struct tally {
    uint64_t count, first;
    double first_value;
};

struct scan {
    struct role role;
    uint32_t limit; /* the vertex count or palette length of the first use */
    struct scan *next;

    bool decoded;
    uint32_t largest;     /* index or bone; of positions and deltas, the bits of a magnitude */
    struct tally over;    /* those at or past `limit` */
    struct tally invalid; /* weights, or numbers that are not finite */

    /* Previews and deltas only. */
    enum { WELL_FORMED, BAD_SIZE, BAD_HEADER, HEADER_TOLERATED } form;
    struct tally repeated;
};

enum { F32_MAGNITUDE = 0x7FFFFFFF, F32_INFINITY = 0x7F800000 };

static inline void add_to_tally(struct tally *tally, uint64_t record, double value)
{
    if (tally->count++ == 0)
        *tally = (struct tally){1, record, value};
}

/* In scan.c and scan_deltas.c. */
void run_scan(struct scan *scan, struct bem_container *container, uint32_t payload);
void scan_deltas(struct scan *scan, struct payload_reader *reader);

/* In threads.c. Runs scans[id] ahead of its turn for the payloads that are `wanted` (NULL for all),
 * if the job has threads to spare. A scan that is not `decoded` afterwards is as it was. */
void scan_on_threads(struct scan *scans, const struct bem_container *container, const bool *wanted);

/* What the passes found out about the positions of one mesh. */
struct mesh_findings {
    const struct scan *positions; /* NULL if they were not scanned */
    double reach;                 /* no setting of the sliders moves a coordinate further */
    uint32_t sound_frames;
};

/* bem.md 7.7 and 9.4: positions are finite at every setting of the sliders. In positions.c. */
void check_positions(struct bem_package *package, uint32_t mesh, const struct mesh_findings *found);

/* Counts a further pass over a payload against the limits. */
bool charge_rescan(struct bem_container *container, uint32_t id);

#endif
