/* Where the meshes of a figure meet (spec/motion.md 3.8), and how far they part (4.10). */
#ifndef MODREF_SCENE_DIAGNOSIS_SEAMS_H
#define MODREF_SCENE_DIAGNOSIS_SEAMS_H

#include "scene/diagnosis/diagnosis.h"
#include "scene/player.h"

struct seam_vertex {
    uint32_t actor, mesh, vertex;
};

/* A vertex of one rim, and the point of another that it belongs on. */
struct stitch {
    struct seam_vertex own, from, to;
    double along; /* from `from` to `to` */
    double rest;  /* the distance in the bind pose */
};

struct seams {
    LIST(struct stitch) stitches;
};

/* Both lists have an item for each actor of a variant; a counterpart may be NULL. */
struct seam_figures {
    const struct survey **own, **baseline;
    uint32_t count;
};

/* Fills both sets of seams. Gives the widest that the baseline has closed and the variant has open,
 * as a stitch of its middling width; `rest` is 0 if there is none. */
struct stitch find_seams(struct seams *own, struct seams *baseline, struct arena *arena,
                         const struct seam_figures *figures);

/* How much wider a stitch is than at rest. The players are those of `own` and of `from`. */
double stitch_opening(const struct stitch *stitch, const struct actor_player *own,
                      const struct actor_player *other);

#endif
