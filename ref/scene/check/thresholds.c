/* When a metric of a motion warns (spec/motion.md 4.3 to 4.8, and 5). */
#include "scene/check/state.h"

#include <math.h>

const char *const METRIC_NAMES[METRIC_COUNT + 1] = {
    "skeleton", "budget",     "flatness",  "winding",  "diagnosis",  "joint-tear", "edge-stretch",
    "feet-gap", "ground-gap", "leg-chain", "seam-gap", "match-rate", NULL};

#define GROUND_CM 3
/* Shares of the size. */
#define THICKER_SOLE 0.025
#define SHINS_AGREE 0.02
#define ANY_STRIDE 0.06

double ratio_of(struct both values)
{
    return values.baseline == 0 ? NAN : rounded(values.mod / values.baseline, 3);
}

static double tear_excess(struct both values)
{
    return ratio_of(values) - 1.35;
}

static double stretch_excess(struct both values)
{
    return ratio_of(values) - 2;
}

static double feet_excess(struct both values)
{
    return fmax(0.85 - ratio_of(values), ratio_of(values) - 1.25);
}

static double ground_excess(struct both values)
{
    return rounded(fabs(values.mod - values.baseline), 2) - GROUND_CM;
}

static double chain_excess(struct both values)
{
    if (isnan(values.mod))
        return NAN;
    return values.mod == 0 && values.baseline != 0;
}

static double seam_excess(struct both values)
{
    return rounded(values.mod - values.baseline, 2) - 0.5;
}

static double match_excess(struct both values)
{
    return LEAST_MATCH_RATE - values.mod;
}

const struct motion_metric MOTION_METRICS[METRIC_COUNT] = {
    [METRIC_JOINT_TEAR] = {"joint_tear_cm", MOTION_JOINT_TEAR, MEAN, 3, true, tear_excess},
    [METRIC_EDGE_STRETCH] = {"edge_stretch", MOTION_EDGE_STRETCH, MOST, 3, true, stretch_excess},
    [METRIC_FEET_GAP] = {"feet_gap_cm", MOTION_FEET_GAP, MEAN, 2, true, feet_excess},
    [METRIC_GROUND_GAP] = {"ground_gap_min_cm", MOTION_GROUND_GAP, LEAST, 2, false, ground_excess},
    [METRIC_LEG_CHAIN] = {"lateral_chain_ok", MOTION_LEG_CHAIN, MAJORITY, 0, false, chain_excess},
    [METRIC_SEAM_GAP] = {"seam_gap_cm", MOTION_SEAM_GAP, MOST, 2, false, seam_excess},
    [METRIC_MATCH_RATE] = {"matched", MOTION_MATCH_RATE, LEAST, 6, false, match_excess},
};

struct both ground_heights(const struct frame_values *mod, const struct frame_values *baseline)
{
    bool has_feet = !isnan(mod->sole) && !isnan(baseline->sole);
    return (struct both){
        rounded(has_feet ? mod->sole : mod->metrics[METRIC_GROUND_GAP], 2),
        rounded(has_feet ? baseline->sole : baseline->metrics[METRIC_GROUND_GAP], 2)};
}

/* Soles that are nearer to the floor than those of a baseline that sinks are right. */
static double off_ground(struct both heights)
{
    return rounded(fmax(heights.baseline - heights.mod, heights.mod - fmax(heights.baseline, 0)),
                   2);
}

/* motion.md 4.6: feet are judged, not hems. A longer foot dips further in a stride, so soles that
 * are right at rest have more room. A thicker sole is right too: the floor hides it. */
static bool misses_ground(const struct frame_values *mod, const struct frame_values *baseline,
                          const struct variant_check *variant)
{
    struct both heights = ground_heights(mod, baseline);
    bool has_feet = !isnan(mod->sole) && !isnan(baseline->sole);
    double raised = variant->sole.mod - variant->sole.baseline;
    bool is_thicker = variant->instep.mod - variant->instep.baseline > raised / 2;
    bool stands_right = fabs(raised) <= GROUND_CM ||
                        (raised < 0 && is_thicker && -raised <= THICKER_SOLE * variant->size);
    return (has_feet || fmin(heights.mod, heights.baseline) < 0.1 * variant->size) &&
           off_ground(heights) > fmax(GROUND_CM, stands_right ? ANY_STRIDE * variant->size : 0);
}

/* motion.md 4.5: the mean of a foot's vertices depends on the shoe, so the shins must agree or,
 * where a robe hides them, the centres of the feet. */
static bool misses_stance(double change, const struct variant_check *variant)
{
    double shins = fabs(variant->shins.mod - variant->shins.baseline);
    if (isnan(shins))
        shins = fabs(variant->feet.mod - variant->feet.baseline);
    return change >
           (shins <= SHINS_AGREE * variant->size ? ANY_STRIDE : SHINS_AGREE) * variant->size;
}

bool does_harm(enum metric metric, const struct frame_values *mod,
               const struct frame_values *baseline, const struct variant_check *variant)
{
    switch (metric) {
    case METRIC_EDGE_STRETCH:
        return mod->rip > 2 * baseline->rip;
    case METRIC_FEET_GAP:
        return misses_stance(fabs(mod->metrics[metric] - baseline->metrics[metric]), variant);
    case METRIC_GROUND_GAP:
        return misses_ground(mod, baseline, variant);
    case METRIC_MATCH_RATE:
        return mod->lacks_bones || !variant->has_baseline || mod->driven < 0.9 * baseline->driven;
    default:
        return true;
    }
}

double figure_of(enum metric metric, struct both values)
{
    if (metric == METRIC_JOINT_TEAR || metric == METRIC_EDGE_STRETCH)
        return ratio_of(values);
    if (metric == METRIC_LEG_CHAIN || metric == METRIC_MATCH_RATE)
        return rounded(1 - values.mod, 3);
    return rounded(fabs(values.mod - values.baseline), 3);
}
