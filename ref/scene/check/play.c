/* Playing one motion on every variant and baseline (spec/motion.md 4 and 5). */
#include "core/text.h"
#include "rig/metrics/metrics.h"
#include "scene/check/state.h"

#include <math.h>

#define CHAIN_MAJORITY 0.6

bool performer_start(struct performer *performer, struct arena *arena, const struct actor *actor,
                     const struct model_layout *layout, const struct motion *motion)
{
    struct actor_player *player = &performer->player;
    return actor_player_start(player, arena, actor, motion) &&
           meter_start(&performer->meter, arena, layout, &player->clip, &player->pose,
                       actor->deformer ? player->shape.positions : NULL);
}

void performer_read(struct performer *performer, double time)
{
    actor_player_seek(&performer->player, time);
    meter_read(&performer->meter);
}

/* Of the values that are not NaN. */
struct series {
    double sum, count, least, most;
};
#define EMPTY_SERIES ((struct series){0, 0, NAN, NAN})

static void series_add(struct series *series, double value)
{
    if (!isnan(value))
        *series = (struct series){series->sum + value, series->count + 1,
                                  series->count > 0 ? fmin(series->least, value) : value,
                                  series->count > 0 ? fmax(series->most, value) : value};
}

static double series_mean(const struct series *series)
{
    return series->count > 0 ? series->sum / series->count : NAN;
}

static double chain_holds(const double x[LEG_BONES])
{
    if (isnan(x[0] + x[1] + x[2]))
        return NAN;
    return fabs(x[0]) < fabs(x[1]) && fabs(x[1]) < fabs(x[2]);
}

/* The stitch that has opened most, or NULL; and by how many centimetres. */
static const struct stitch *widest_stitch(const struct variant_check *variant,
                                          const struct performer *performers, bool of_baseline,
                                          double *opening)
{
    const struct seams *seams = of_baseline ? &variant->baseline_seams : &variant->seams;
    const struct stitch *widest = NULL;
    *opening = seams->stitches.count || (of_baseline && variant->seams.stitches.count) ? 0 : NAN;
    for (size_t i = 0; i < seams->stitches.count; i++) {
        const struct stitch *stitch = &seams->stitches.items[i];
        const struct pairing *own = &variant->pairings[stitch->own.actor];
        const struct pairing *other = &variant->pairings[stitch->from.actor];
        const struct performer *first = &performers[of_baseline ? own->baseline : own->subject];
        const struct performer *second =
            &performers[of_baseline ? other->baseline : other->subject];
        double wider = stitch_opening(stitch, &first->player, &second->player) *
                       first->meter.layout->family->centimetres;
        if (wider > *opening && isfinite(wider)) {
            *opening = wider;
            widest = stitch;
        }
    }
    return widest;
}

/* The value of each metric for a variant's actors together, or for their counterparts. */
static struct frame_values combine(const struct variant_check *variant,
                                   const struct performer *performers, bool of_baseline)
{
    struct frame_values frame = {.rip = NAN, .sole = NAN};
    double *values = frame.metrics;
    struct series tear = EMPTY_SERIES, stretch = tear, lowest = tear, matched = tear;
    struct series feet[2] = {tear, tear};
    double leg[LEG_BONES] = {NAN, NAN, NAN};
    bool lacks_torso = false;
    for (size_t i = 0; i < variant->figure->actors.count; i++) {
        const struct pairing *pairing = &variant->pairings[i];
        uint32_t subject = of_baseline ? pairing->baseline : pairing->subject;
        lacks_torso |= subject == NONE && equal(pairing->key, "torso");
        if (subject == NONE)
            continue;
        const struct frame_reading *reading = &performers[subject].meter.reading;
        if (is_compared(variant, pairing)) {
            series_add(&tear, reading->tear);
            series_add(&stretch, reading->stretch);
            frame.rip = fmax(frame.rip, reading->rip);
        }
        series_add(&lowest, reading->lowest);
        frame.sole = fmin(frame.sole, reading->sole);
        frame.driven += performers[subject].player.clip.matched;
        double foreign = performers[subject].player.actor->foreign_share;
        frame.lacks_bones |= foreign > 0;
        double tracked = performers[subject].meter.matched;
        series_add(&matched, foreign > 0 ? fmin(tracked, 1 - foreign) : tracked);
        for (int side = LEFT; side <= RIGHT; side++) {
            feet[side].sum += reading->foot_x[side];
            feet[side].count += reading->foot_meshes[side];
        }
        for (int bone = 0; bone < LEG_BONES; bone++)
            leg[bone] = isnan(reading->leg_x[bone]) ? leg[bone] : reading->leg_x[bone];
    }
    values[METRIC_JOINT_TEAR] = series_mean(&tear);
    values[METRIC_EDGE_STRETCH] = stretch.most;
    values[METRIC_FEET_GAP] = fabs(series_mean(&feet[LEFT]) - series_mean(&feet[RIGHT]));
    values[METRIC_GROUND_GAP] = lacks_torso ? NAN : lowest.least;
    values[METRIC_LEG_CHAIN] = chain_holds(leg);
    values[METRIC_MATCH_RATE] = matched.count > 0 ? series_mean(&matched) : 0;
    widest_stitch(variant, performers, of_baseline, &values[METRIC_SEAM_GAP]);
    return frame;
}

/* One variant while the motion plays. */
struct record {
    const struct variant_check *variant;
    struct outcome *outcome;
    struct series mod[METRIC_COUNT], baseline[METRIC_COUNT];
};

static void note_broken(const struct variant_check *variant, const struct performer *performers,
                        double time, struct outcome *outcome)
{
    for (uint32_t i = 0; i < variant->figure->actors.count && outcome->broken.actor == NONE; i++) {
        const struct patch *patch =
            performers[variant->pairings[i].subject].meter.reading.broken_patch;
        if (patch && !variant->figure->actors.items[i].is_inherited) {
            outcome->broken = (struct site){i, patch->mesh, patch->node, NONE};
            outcome->broken_time = time;
        }
    }
}

static void record_frame(const struct variant_check *variant, const struct performer *performers,
                         double time, struct record *record, struct outcome *outcome)
{
    struct frame_values mod = combine(variant, performers, false);
    struct frame_values baseline = combine(variant, performers, true);
    for (int metric = FIRST_MOTION_METRIC; metric < METRIC_COUNT; metric++) {
        const struct motion_metric *rule = &MOTION_METRICS[metric];
        struct both values = {rounded(mod.metrics[metric], rule->decimals),
                              rounded(baseline.metrics[metric], rule->decimals)};
        series_add(&record->mod[metric], values.mod);
        series_add(&record->baseline[metric], values.baseline);
        struct course *course = COURSE(outcome, metric);
        double excess = rule->excess(values);
        bool harms = (excess > 0 || metric == METRIC_GROUND_GAP) &&
                     does_harm((enum metric)metric, &mod, &baseline, variant);
        if (harms && metric == METRIC_GROUND_GAP) {
            values = ground_heights(&mod, &baseline);
            excess = rule->excess(values);
        }
        if (harms != course->does_harm ? harms : excess > course->excess) {
            *course = (struct course){
                .worst = values, .time = time, .excess = excess, .does_harm = harms};
        }
    }
    note_broken(variant, performers, time, outcome);
}

static double over_frames(const struct motion_metric *rule, const struct series *series)
{
    if (rule->over_frames == LEAST || series->count == 0)
        return series->least;
    if (rule->over_frames == MOST)
        return series->most;
    double mean = series_mean(series);
    return rule->over_frames == MAJORITY ? mean > CHAIN_MAJORITY : rounded(mean, 3);
}

static void read_variant(const struct variant_check *variant, struct performer *performers,
                         double time)
{
    for (size_t i = 0; i < variant->figure->actors.count; i++) {
        performer_read(&performers[variant->pairings[i].subject], time);
        if (variant->pairings[i].baseline != NONE)
            performer_read(&performers[variant->pairings[i].baseline], time);
    }
}

static void list_untracked(const struct variant_check *variant, const struct performer *performers,
                           struct outcome *outcome, struct arena *scratch)
{
    struct names seen = {.arena = scratch};
    for (uint32_t i = 0; i < variant->figure->actors.count; i++) {
        const struct meter *meter = &performers[variant->pairings[i].subject].meter;
        const struct skeleton *skeleton = meter->pose->skeleton;
        for (uint32_t node = 0; node < skeleton->count; node++) {
            if (meter->in_rig[node] && meter->clip->track_of_node[node] == NONE &&
                names_add(&seen, skeleton->nodes[node].name, 0) &&
                outcome->untracked_count++ < LISTED_BONES)
                outcome->untracked[outcome->untracked_count - 1] =
                    (struct site){i, NONE, node, NONE};
        }
    }
}

static void note_driven(const struct variant_check *variant, const struct performer *performers,
                        struct outcome *outcome)
{
    for (size_t actor = 0; actor < variant->figure->actors.count; actor++) {
        const struct pairing *pairing = &variant->pairings[actor];
        for (uint32_t i = 0; i < pairing->stand_in_count; i++) {
            const uint32_t *own = performers[pairing->subject].player.clip.track_of_node;
            const uint32_t *stock = performers[pairing->baseline].player.clip.track_of_node;
            struct stand_in bones = pairing->stand_ins[i];
            outcome->driven[actor].nodes |= (uint64_t)(own[bones.node] != NONE) << i;
            outcome->driven[actor].originals |= (uint64_t)(stock[bones.original] != NONE) << i;
        }
    }
}

static void conclude(const struct variant_check *variant, struct performer *performers,
                     const struct record *record, struct outcome *outcome, struct arena *scratch)
{
    for (int metric = FIRST_MOTION_METRIC; metric < METRIC_COUNT; metric++) {
        const struct motion_metric *rule = &MOTION_METRICS[metric];
        struct course *course = COURSE(outcome, metric);
        course->overall = (struct both){over_frames(rule, &record->mod[metric]),
                                        over_frames(rule, &record->baseline[metric])};
        course->warns_overall = rule->excess(course->overall) > 0;
        course->warns =
            course->warns_overall || (course->excess > 0 && !isnan(course->worst.baseline));
        if (!course->warns)
            continue;
        read_variant(variant, performers, course->time);
        if (metric == METRIC_SEAM_GAP) {
            outcome->stitch = widest_stitch(variant, performers, false, &(double){0});
            course->site = seam_site(variant->figure, outcome->stitch);
        } else {
            course->site =
                locate((enum metric)metric, course->does_harm, variant, performers, scratch);
        }
    }
    note_driven(variant, performers, outcome);
    list_untracked(variant, performers, outcome, scratch);
}

/* Starts those that a variant which plays the motion needs. The others keep a NULL actor. */
static void start_performers(struct performer *performers, const struct check *check,
                             const struct variant_check *variant, const struct motion *motion,
                             struct arena *arena)
{
    for (size_t i = 0; i < 2 * variant->figure->actors.count; i++) {
        uint32_t index =
            i % 2 ? variant->pairings[i / 2].baseline : variant->pairings[i / 2].subject;
        if (index != NONE && !performers[index].player.actor) {
            const struct subject *subject = &check->subjects.items[index];
            performer_start(&performers[index], arena, subject->actor, subject->layout, motion);
        }
    }
}

static void play(struct check *check, uint32_t index, const struct motion *motion,
                 const struct frames *frames, struct arena *arena)
{
    size_t subjects = check->subjects.count, count = 0;
    struct performer *performers = NEW(arena, struct performer, subjects);
    struct record *records = NEW(arena, struct record, check->scene->variants.count);
    for (size_t i = 0; i < check->scene->variants.count && !arena->job->failed; i++) {
        struct variant_check *variant = &check->variants[i];
        if (!figure_plays(variant->figure, &check->scene->motions.items[index]))
            continue;
        struct record *record = &records[count++];
        *record = (struct record){.variant = variant, .outcome = &variant->outcomes[index]};
        record->outcome->broken = NOWHERE;
        for (int metric = FIRST_MOTION_METRIC; metric < METRIC_COUNT; metric++) {
            record->mod[metric] = record->baseline[metric] = EMPTY_SERIES;
            *COURSE(record->outcome, metric) =
                (struct course){.worst = {NAN, NAN}, .excess = -INFINITY};
        }
        start_performers(performers, check, variant, motion, arena);
    }
    if (arena->job->failed)
        return;
    for (uint32_t frame = 0; frame < frames->count; frame++) {
        for (size_t i = 0; i < subjects; i++) {
            if (performers[i].player.actor)
                performer_read(&performers[i], frames->times[frame]);
        }
        for (size_t i = 0; i < count; i++) {
            record_frame(records[i].variant, performers, frames->times[frame], &records[i],
                         records[i].outcome);
        }
    }
    for (size_t i = 0; i < count; i++)
        conclude(records[i].variant, performers, &records[i], records[i].outcome, arena);
}

static void play_motion(void *user, size_t index)
{
    struct check *check = user;
    const struct scene_motion *listed = &check->scene->motions.items[index];
    struct motion_run *run = &check->runs[index];
    struct arena scratch = {.job = run->job};
    struct motion motion;
    struct frames frames = {0};
    bool is_read = listed->load(listed, &motion, &scratch);
    if (is_read && list_frames(&frames, &scratch, &motion, check->options.samples))
        play(check, (uint32_t)index, &motion, &frames, &scratch);
    *run = (struct motion_run){.job = run->job,
                               .is_played = is_read && !run->job->failed,
                               .duration = frames.duration,
                               .rate = frames.rate,
                               .frames = frames.count};
    arena_clear(&scratch);
}

static void count_motion(void *user, size_t index)
{
    const struct scene *scene = ((struct check *)user)->scene;
    job_progress(scene->arena->job, "checking motions", index + 1, scene->motions.count);
}

/* Threads share one memory limit. A motion that met it in company is tried again alone, so that
 * the result does not depend on their number. */
static void replay_alone(struct check *check, size_t index)
{
    struct job *job = check->runs[index].job;
    job_end(job);
    job_start_child(job, job->parent, job->label);
    for (size_t i = 0; i < check->scene->variants.count; i++)
        check->variants[i].outcomes[index] =
            (struct outcome){.driven = check->variants[i].outcomes[index].driven};
    play_motion(check, index);
}

uint64_t check_play(struct check *check)
{
    struct job *job = check->scene->arena->job;
    size_t count = check->scene->motions.count;
    uint64_t peak = 0;
    job_run_parallel(job, count, &(struct parallel_work){play_motion, count_motion, check});
    for (size_t i = 0; i < count && !job->failed; i++) {
        if (check->runs[i].job->lacks_memory && job->options.threads > 1)
            replay_alone(check, i);
        peak = MAX(peak, check->runs[i].job->memory_peak);
    }
    return peak;
}
