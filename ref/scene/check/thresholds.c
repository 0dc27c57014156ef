/* When a metric of a motion warns (spec/motion.md 4.3 to 4.8, and 5). */
#include "scene/check/state.h"

#include <math.h>

const char *const METRIC_NAMES[METRIC_COUNT + 1] = {
    "skeleton", "budget",     "flatness",  "winding",    "joint-tear", "edge-stretch",
    "feet-gap", "ground-gap", "leg-chain", "match-rate", NULL};

double rounded(double value, int decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    /* Adding 0 turns -0 into 0. */
    return round(value * powers[decimals]) / powers[decimals] + 0.0;
}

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
    return rounded(fabs(values.mod - values.baseline), 2) - 3;
}

static double chain_excess(struct both values)
{
    if (isnan(values.mod))
        return NAN;
    return values.mod == 0 && values.baseline != 0;
}

static double match_excess(struct both values)
{
    return 0.5 - values.mod;
}

const struct motion_metric MOTION_METRICS[METRIC_COUNT] = {
    [METRIC_JOINT_TEAR] = {"joint_tear_cm", MOTION_JOINT_TEAR, MEAN, 3, true, tear_excess},
    [METRIC_EDGE_STRETCH] = {"edge_stretch", MOTION_EDGE_STRETCH, MOST, 3, true, stretch_excess},
    [METRIC_FEET_GAP] = {"feet_gap_cm", MOTION_FEET_GAP, MEAN, 2, true, feet_excess},
    [METRIC_GROUND_GAP] = {"ground_gap_min_cm", MOTION_GROUND_GAP, LEAST, 2, false, ground_excess},
    [METRIC_LEG_CHAIN] = {"lateral_chain_ok", MOTION_LEG_CHAIN, MAJORITY, 0, false, chain_excess},
    [METRIC_MATCH_RATE] = {"matched", MOTION_MATCH_RATE, LEAST, 6, false, match_excess},
};
