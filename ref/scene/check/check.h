/* Checking each variant of a scene against its baseline (spec/motion.md).
 *
 *   struct check *check = check_start(scene, &options);
 *   check_play(check);
 *   check_finish(check);
 *   check_report(check);
 */
#ifndef MODREF_SCENE_CHECK_CHECK_H
#define MODREF_SCENE_CHECK_CHECK_H

#include "scene/check/accepted.h"
#include "scene/fault_location.h"

struct check_options {
    uint32_t samples;          /* frames of each motion; 0 for all */
    bool skeleton_only;        /* and then no motion is to be checked */
    struct accepted *accepted; /* or NULL */
};

/* Does all that needs no motion. NULL if the scene's job has failed. */
struct check *check_start(struct scene *scene, const struct check_options *options);

/* Loads each motion, plays it on all variants, and lets it go again, on as many threads as the job
 * allows. Gives the most memory that one motion held. */
uint64_t check_play(struct check *check);

/* Judges what was measured. NULL if the scene's job has failed. */
const struct fault_locations *check_finish(struct check *check);

/* Gives a job the findings, with all that the scene lists as missing by now. */
void report_findings(const struct check *check, struct job *job);

/* Gives the scene's job those, and its result (spec/schemas/check.schema.json). Returns the worst
 * variant. */
uint32_t check_report(struct check *check);

/* Adds entries, or raises them, until all that was found is accepted. */
void check_accept_all(const struct check *check, struct accepted *accepted, struct arena *arena);

/* spec/motion.md 1.3: every motion of the scene, the most telling first; NULL on failure. */
const uint32_t *motions_by_priority(const struct scene *scene);

#endif
