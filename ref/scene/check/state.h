/* What the files of this folder share. */
#ifndef MODREF_SCENE_CHECK_STATE_H
#define MODREF_SCENE_CHECK_STATE_H

#include "rig/metrics/meter.h"
#include "rig/metrics/metrics.h"
#include "scene/check/check.h"
#include "scene/player.h"

enum { LISTED_BONES = 20 };

/* An actor that is measured once, however many figures it is in. */
struct subject {
    const struct actor *actor;
    struct face_figures faces; /* rounded */
    struct model_layout layout;
};

/* An actor of a variant, with its counterpart. */
struct pairing {
    const char *key;            /* its slot, made unique in the variant */
    uint32_t subject, baseline; /* the baseline may be NONE */
    bool compares_skeleton;
    struct skeleton_comparison skeleton;
};

/* Each may be NONE. */
struct site {
    uint32_t actor, mesh, node;
    uint32_t other_node; /* at the far end of an edge */
};
#define NOWHERE ((struct site){NONE, NONE, NONE, NONE})

/* NaN where a side has no value. */
struct both {
    double mod, baseline;
};

/* One metric of one variant in one motion. */
struct course {
    struct both overall, worst; /* over all frames, and in the worst one */
    double time, excess;        /* of the worst frame */
    bool warns_overall, warns;
    struct site site; /* only if it warns */
};

/* The metrics of a motion follow those of the bind pose. */
#define FIRST_MOTION_METRIC METRIC_JOINT_TEAR

/* One variant in one motion. */
struct outcome {
    struct course courses[METRIC_COUNT - FIRST_MOTION_METRIC];
    struct site broken; /* the first place that was not finite */
    double broken_time;
    uint32_t untracked_count;
    struct site untracked[LISTED_BONES];
    size_t first_location, end_location;
};
#define COURSE(outcome, metric) (&(outcome)->courses[(metric)-FIRST_MOTION_METRIC])

struct motion_run {
    struct job *job; /* a child of the scene's */
    bool is_played;
    double duration, rate;
    uint32_t frames;
};

struct variant_check {
    uint32_t index;
    const struct figure *figure;
    struct pairing *pairings;              /* for each actor */
    bool has_baseline;                     /* for any of them */
    struct outcome *outcomes;              /* for each motion */
    LIST(struct fault_location) locations; /* those of the bind pose, then motion by motion */
    size_t rest_locations;
};

/* Tear and stretch are taken over the actors that have a counterpart, unless none has. */
static inline bool is_compared(const struct variant_check *variant, const struct pairing *pairing)
{
    return pairing->baseline != NONE || !variant->has_baseline;
}

struct check {
    struct scene *scene;
    struct check_options options;
    LIST(struct subject) subjects;
    struct variant_check *variants;
    struct motion_run *runs;
    struct fault_locations locations;
};

/* thresholds.c */
struct motion_metric {
    const char *field;
    enum rule_id rule;
    enum { MEAN, LEAST, MOST, MAJORITY } over_frames;
    int decimals; /* in a frame */
    bool has_ratio;
    /* Above 0 if the values are past the threshold; the larger, the worse. NaN if undecided. */
    double (*excess)(struct both values);
};
extern const struct motion_metric MOTION_METRICS[METRIC_COUNT];
double rounded(double value, int decimals);
double ratio_of(struct both values);

/* play.c: an actor at one moment of the motion being checked. */
struct performer {
    struct actor_player player;
    struct meter meter;
};
bool performer_start(struct performer *performer, struct arena *arena, const struct actor *actor,
                     const struct model_layout *layout, const struct motion *motion);
void performer_read(struct performer *performer, double time);

/* locate.c: the performers, one for each subject, must have read the frame. */
struct site locate(enum metric metric, const struct variant_check *variant,
                   struct performer *performers, struct arena *scratch);

/* rest.c and judge.c: these add spots. */
void judge_at_rest(struct check *check, struct variant_check *variant);
void add_location(struct check *check, struct variant_check *variant,
                  struct fault_location location);

/* findings.c */
void report_findings(const struct check *check);
extern const struct missing_rule {
    const char *noun;
    enum rule_id rule;
} MISSING_RULES[];
const char *missing_message(struct arena *arena, const struct missing *missing);

/* report_rest.c */
cJSON *add_both(cJSON *parent, const char *key, struct both values);
void add_static_figures(cJSON *object, const struct check *check,
                        const struct variant_check *variant);

#endif
