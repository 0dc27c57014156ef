/* What the files of this folder share. */
#ifndef MODREF_SCENE_CHECK_STATE_H
#define MODREF_SCENE_CHECK_STATE_H

#include "rig/metrics/meter.h"
#include "rig/metrics/metrics.h"
#include "scene/check/check.h"
#include "scene/diagnosis/seams.h"

enum { LISTED_BONES = 20 };

/* An actor that is measured once, however many figures it is in. */
struct subject {
    const struct actor *actor;
    struct face_figures faces; /* rounded */
    struct model_layout *layout;
    const struct survey *survey;
};

/* An actor of a variant, with its counterpart. */
struct pairing {
    const char *key;            /* its slot, made unique in the variant */
    uint32_t subject, baseline; /* the baseline may be NONE */
    bool compares_skeleton;
    struct skeleton_comparison skeleton;
    struct stand_in stand_ins[MOST_STAND_INS];
    uint32_t stand_in_count;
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
    bool does_harm;   /* in the worst frame; one that does is worse than any that does not */
    struct site site; /* only if it warns */
};

/* The metrics of a motion follow those of the bind pose. */
#define FIRST_MOTION_METRIC METRIC_JOINT_TEAR

/* A bit for each stand-in of an actor: whether it has a track, and whether its original has. */
struct driven {
    uint64_t nodes, originals;
};

/* One variant in one motion. */
struct outcome {
    struct course courses[METRIC_COUNT - FIRST_MOTION_METRIC];
    const struct stitch *stitch; /* that opens most, if that warns */
    struct site broken;          /* the first place that was not finite */
    double broken_time;
    uint32_t untracked_count;
    struct site untracked[LISTED_BONES];
    struct driven *driven; /* for each actor */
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
    struct seams seams, baseline_seams;
    /* In centimetres. */
    double size;                           /* of its largest actor or counterpart */
    struct both shins, feet, sole, instep; /* see struct footing */
};

/* Tear and stretch are taken over the actors that have a counterpart, unless none has. An
 * inherited actor would only water them down. */
static inline bool is_compared(const struct variant_check *variant, const struct pairing *pairing)
{
    return !variant->figure->actors.items[pairing - variant->pairings].is_inherited &&
           (pairing->baseline != NONE || !variant->has_baseline);
}

struct check {
    struct scene *scene;
    struct check_options options;
    LIST(struct subject) subjects;
    struct variant_check *variants;
    struct motion_run *runs;
    struct fault_locations locations;
    struct names diagnosed; /* a subject and its counterpart, to their place in `diagnoses` */
    LIST(struct diagnoses) diagnoses;
};

/* thresholds.c */
#define LEAST_MATCH_RATE 0.5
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
double ratio_of(struct both values);

/* One side of a variant in one frame. */
struct frame_values {
    double metrics[METRIC_COUNT];
    double rip, sole;
    double driven; /* how many nodes have tracks */
    bool lacks_bones;
};
/* Whether a metric that is past its threshold shows a fault, and not cloth or other proportions. */
bool does_harm(enum metric metric, const struct frame_values *mod,
               const struct frame_values *baseline, const struct variant_check *variant);
/* The heights that are judged: of the soles, or without feet of the lowest vertices. */
struct both ground_heights(const struct frame_values *mod, const struct frame_values *baseline);
double figure_of(enum metric metric, struct both values);

/* play.c: an actor at one moment of the motion being checked. */
struct performer {
    struct actor_player player;
    struct meter meter;
};
bool performer_start(struct performer *performer, struct arena *arena, const struct actor *actor,
                     const struct model_layout *layout, const struct motion *motion);
void performer_read(struct performer *performer, double time);

/* locate.c: the performers, one for each subject, must have read the frame. */
struct site locate(enum metric metric, bool does_harm, const struct variant_check *variant,
                   struct performer *performers, struct arena *scratch);

/* rest.c and judge.c: these add spots. */
void judge_at_rest(struct check *check, struct variant_check *variant);
/* What a message calls an actor: "torso body.xac", or a package's name. */
const char *actor_title(struct arena *arena, const struct variant_check *variant, uint32_t actor);
const char *seam_text(struct arena *arena, const struct figure *figure,
                      const struct stitch *stitch);
struct site seam_site(const struct figure *figure, const struct stitch *stitch);
void add_location(struct check *check, struct variant_check *variant,
                  struct fault_location location);

/* causes.c */
void find_causes(struct check *check, struct variant_check *variant);
bool is_of_weights(enum rule_id rule);
/* NULL for a fault in motion, which is of all actors together. */
const char *slot_of(const struct variant_check *variant, const struct fault_location *fault);
/* By the job's options: itself, or its cause. */
bool is_ignored(const struct check *check, const struct variant_check *variant,
                const struct fault_location *fault);

/* Whether a location is told as a finding of its own. */
static inline bool is_finding(const struct variant_check *variant, size_t index)
{
    return variant->locations.items[index].worst == index &&
           variant->locations.items[index].cause == NONE;
}

static inline modref_severity severity_of(const struct fault_location *fault)
{
    return fault->acceptance ? MODREF_NOTE : RULES[fault->rule].severity;
}

static inline bool variant_plays(const struct check *check, const struct variant_check *variant,
                                 size_t motion)
{
    return check->runs[motion].is_played &&
           figure_plays(variant->figure, &check->scene->motions.items[motion]);
}

/* findings.c */
modref_texts symptoms_of(const struct check *check, const struct variant_check *variant,
                         uint32_t index);
extern const struct missing_rule {
    const char *noun;
    enum rule_id rule;
} MISSING_RULES[];
const char *missing_message(struct arena *arena, const struct missing *missing);

/* report_rest.c */
cJSON *add_both(cJSON *parent, const char *key, struct both values);
void add_static_figures(cJSON *object, const struct check *check,
                        const struct variant_check *variant);

/* In causes.c. A measure that would be harmless by itself goes by its metric's rule. */
enum rule_id rule_as_symptom(const struct fault_location *fault);

#endif
