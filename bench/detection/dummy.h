/* Actors that the detection benchmark edits: one skinned mesh on a skeleton with limbs. */
#ifndef MODREF_BENCH_DUMMY_H
#define MODREF_BENCH_DUMMY_H

#include "core/job.h"
#include "rig/metrics/anatomy.h"
#include "rig/motion.h"

enum { DUMMY_WIDTH = 4, DUMMY_MOTIONS = 3 };

struct dummy {
    struct arena *arena;
    struct model model;
    struct mesh mesh;
    struct anatomy anatomy;
    struct motion motions[DUMMY_MOTIONS];
    uint32_t motion_count;
    double cm;          /* what a centimetre would be, were it a person */
    uint64_t random;    /* for bench_random */
    enum side side;     /* that an edit of one limb takes */
    struct dummy *head; /* a second actor that was cut off it, or NULL */
};

/* All of these give NULL if the job has failed. */

/* Joins the visible meshes of actors that share a skeleton. The lists end with NULL. Lengths are
 * multiplied by `scale`. */
struct dummy *dummy_read(struct arena *arena, const char *folder, const char *const *actors,
                         const char *const *motions, double scale);

/* With room for three vertices for each triangle, a second layer, or a skirt. */
struct dummy *dummy_copy(struct arena *arena, const struct dummy *dummy);

/* The mesh of one actor on the skeleton of another, as a port does it: each vertex goes with its
 * bones, and a bone that the host lacks gives its weight to the one above it. */
struct dummy *dummy_port(struct arena *arena, const struct dummy *source, const struct dummy *host);

/* Makes what lies above the neck an actor of its own. */
bool dummy_behead(struct dummy *dummy);

/* The first limb of that kind on the dummy's side, or NONE. */
uint32_t dummy_limb(const struct dummy *dummy, enum limb_kind kind);
/* A vertex's weight on a bone and all below it. */
double dummy_share(const struct dummy *dummy, uint32_t vertex, uint32_t bone);
uint32_t dummy_add_vertex(struct dummy *dummy, const struct mesh *from, uint32_t vertex);
void dummy_add_triangle(struct dummy *dummy, uint32_t a, uint32_t b, uint32_t c);
void dummy_bind(struct dummy *dummy, uint32_t vertex, struct influence first,
                struct influence second);

/* faults.c and harmless.c */
enum { STRENGTHS = 4, CAUSES = 2 };
struct edit {
    const char *name;
    /* False if this dummy has nothing to make it on. */
    bool (*make)(struct dummy *dummy, double strength);
    double strengths[STRENGTHS]; /* up to the first 0 */
    enum rule_id causes[CAUSES]; /* each is a right answer; none for a harmless edit */
    bool needs_head;             /* both sides are beheaded first */
};
extern const struct edit FAULTS[], HARMLESS[]; /* each ends with a NULL name */

#endif
