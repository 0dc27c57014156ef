/* From what the motions measured to spots (spec/motion.md 5). */
#include "core/findings.h"
#include "core/output.h"
#include "core/text.h"
#include "scene/check/state.h"

#include <stdlib.h>

void add_location(struct check *check, struct variant_check *variant,
                  struct fault_location location)
{
    struct fault_location *added = LIST_ADD(check->scene->arena, variant->locations);
    location.variant = variant->index;
    if (added)
        *added = location;
}

static void add_values(struct text *text, enum metric metric, struct both values)
{
    if (metric == METRIC_JOINT_TEAR) {
        text_add(text, "joint tear is %s cm, %s times the baseline's %s cm",
                 decimals(values.mod, 3), decimals(ratio_of(values), 3),
                 decimals(values.baseline, 3));
    } else if (metric == METRIC_EDGE_STRETCH) {
        text_add(text, "edge stretch is %s, %s times the baseline's %s", decimals(values.mod, 3),
                 decimals(ratio_of(values), 3), decimals(values.baseline, 3));
    } else if (metric == METRIC_FEET_GAP) {
        text_add(text, "the feet gap is %s cm, %s times the baseline's %s cm",
                 decimals(values.mod, 2), decimals(ratio_of(values), 3),
                 decimals(values.baseline, 2));
    } else if (metric == METRIC_GROUND_GAP) {
        text_add(text, "the ground gap is %s cm, against the baseline's %s cm",
                 decimals(values.mod, 2), decimals(values.baseline, 2));
    } else if (metric == METRIC_SEAM_GAP) {
        text_add(text, " opens to a gap of %s cm, against the baseline's %s cm",
                 decimals(values.mod, 2), decimals(values.baseline, 2));
    } else if (metric == METRIC_LEG_CHAIN) {
        text_add(text, "the left leg chain does not run outwards from thigh to foot");
    } else {
        text_add(text, "the match rate is %s: most bones in use have no track",
                 decimals(values.mod, 3));
    }
}

static void add_site(struct text *text, const struct figure *figure, struct site site)
{
    if (site.actor == NONE)
        return;
    const struct actor *actor = &figure->actors.items[site.actor];
    const struct node *nodes = actor->model->skeleton.nodes;
    if (site.node != NONE)
        text_add(text, ", bone %s", nodes[site.node].name);
    if (site.other_node != NONE)
        text_add(text, " (towards %s)", nodes[site.other_node].name);
    if (site.mesh != NONE)
        text_add(text, ", mesh %s of %s", mesh_name(actor->model, site.mesh), actor->name);
}

/* Ends the message with where the spot is. */
static void place_location(struct check *check, struct variant_check *variant,
                           struct fault_location location, struct text *message, struct site site)
{
    text_add(message, " in %s at %s s", check->scene->motions.items[location.motion].name,
             decimals(location.time, 3));
    add_site(message, variant->figure, site);
    location.message = text_string(message);
    location.actor = site.actor;
    location.mesh = site.mesh;
    location.node = site.node;
    add_location(check, variant, location);
}

/* motion.md 4.8: a motion that fits the baseline no better is no fault of the variant, unless none
 * fits, since nothing has then been checked. */
static bool any_motion_fits(const struct check *check, const struct variant_check *variant)
{
    for (size_t motion = 0; motion < check->scene->motions.count; motion++) {
        const struct course *course = COURSE(&variant->outcomes[motion], METRIC_MATCH_RATE);
        if (variant_plays(check, variant, motion) &&
            fmax(course->overall.mod, course->overall.baseline) >= LEAST_MATCH_RATE)
            return true;
    }
    return false;
}

/* motion.md 3.1: a stand-in that no motion drives, where some motion drives its original. */
static void judge_stand_ins(struct check *check, struct variant_check *variant, uint32_t index)
{
    const struct pairing *pairing = &variant->pairings[index];
    struct driven driven = {0};
    for (size_t motion = 0; pairing->stand_in_count && motion < check->scene->motions.count;
         motion++) {
        driven.nodes |= variant->outcomes[motion].driven[index].nodes;
        driven.originals |= variant->outcomes[motion].driven[index].originals;
    }
    struct stand_in first = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < pairing->stand_in_count; i++) {
        if ((driven.originals & ~driven.nodes) >> i & 1 && count++ == 0)
            first = pairing->stand_ins[i];
    }
    if (!count)
        return;
    const struct actor *actor = &variant->figure->actors.items[index];
    const struct model *stock = check->subjects.items[pairing->baseline].actor->model;
    const char *message = format_string(
        check->scene->arena, "%s: no motion drives bone %s, which stands for %s%s",
        actor_title(check->scene->arena, variant, index),
        actor->model->skeleton.nodes[first.node].name, stock->skeleton.nodes[first.original].name,
        and_more(count, count == 2 ? "bone" : "bones"));
    add_location(check, variant,
                 (struct fault_location){METRIC_MATCH_RATE, MOTION_UNDRIVEN_BONE, message,
                                         .motion = NONE, .actor = index, .mesh = NONE,
                                         .node = first.node, .figure = count, .is_in_leg = true});
}

static void judge_motion(struct check *check, struct variant_check *variant, uint32_t motion,
                         bool any_fits)
{
    struct outcome *outcome = &variant->outcomes[motion];
    outcome->first_location = variant->locations.count;
    for (enum metric metric = FIRST_MOTION_METRIC; metric < METRIC_COUNT; metric++) {
        const struct course *course = COURSE(outcome, metric);
        if (!course->warns)
            continue;
        /* An extreme over the frames need not lie in the worst one, whose time is given. */
        bool is_mean = course->warns_overall && MOTION_METRICS[metric].over_frames == MEAN;
        struct text message = {.arena = check->scene->arena};
        bool is_fault = course->does_harm || metric == METRIC_JOINT_TEAR ||
                        (metric == METRIC_MATCH_RATE && !any_fits);
        if (metric == METRIC_SEAM_GAP)
            text_add(&message, "%s", seam_text(message.arena, variant->figure, outcome->stitch));
        add_values(&message, metric, is_mean ? course->overall : course->worst);
        text_add(&message, "%s; worst", is_mean ? " on average" : "");
        place_location(check, variant,
                       (struct fault_location){
                           metric, is_fault ? MOTION_METRICS[metric].rule : MOTION_HARMLESS,
                           .motion = motion, .time = course->time,
                           .figure = figure_of(metric, course->worst)},
                       &message, course->site);
    }
    if (outcome->broken.actor != NONE) {
        struct text message = {.arena = check->scene->arena};
        text_add(&message, "a posed vertex is not finite; first");
        place_location(check, variant,
                       (struct fault_location){METRIC_EDGE_STRETCH, MOTION_NOT_FINITE,
                                               .motion = motion, .time = outcome->broken_time,
                                               .figure = 1},
                       &message, outcome->broken);
    }
    outcome->end_location = variant->locations.count;
}

static void take_run(struct check *check, uint32_t motion)
{
    struct scene *scene = check->scene;
    const struct motion_run *run = &check->runs[motion];
    const struct scene_motion *listed = &scene->motions.items[motion];
    /* motion.md 4.1: a motion that is over a limit of its own is missing, and the rest are judged.
     */
    if (run->job->over_limit && !run->job->lacks_memory) {
        protect_inputs_of(scene->arena->job, run->job);
        scene_add_missing(scene, MISSING_MOTION, listed->name,
                          format_string(scene->arena, "%s: %s", listed->path, run->job->failure));
    } else if (job_hand_over(run->job, format_string(scene->arena, "motion %s", listed->name)) &&
               !run->is_played) {
        scene_add_missing(
            scene, MISSING_MOTION, listed->name,
            format_string(scene->arena, "%s: %s", listed->path, job_first_fault(run->job)));
    }
}

static int compare_locations(const void *a, const void *b)
{
    const struct fault_location *left = a, *right = b;
    const double keys[][2] = {{severity_of(right), severity_of(left)},
                              {left->rule, right->rule},
                              {left->metric, right->metric},
                              {right->figure, left->figure},
                              {left->variant, right->variant},
                              {left->motion, right->motion},
                              {left->actor, right->actor}};
    int order = 0;
    for (size_t i = COUNT_OF(keys); i-- > 0;)
        order = keys[i][0] < keys[i][1] ? -1 : keys[i][0] > keys[i][1] ? 1 : order;
    return order;
}

/* Wrong weights and bones cannot be seen in the bind pose. */
static struct fault_location as_shown(const struct check *check,
                                      const struct variant_check *variant, size_t index)
{
    const struct fault_location *all = variant->locations.items;
    struct fault_location shown = all[index];
    shown.symptoms = symptoms_of(check, variant, (uint32_t)index);
    for (size_t i = 0; i < variant->locations.count && shown.motion == NONE; i++) {
        if (all[i].cause == index && all[i].worst == i && is_of_weights(shown.rule)) {
            shown.motion = all[i].motion;
            shown.time = all[i].time;
        }
    }
    return shown;
}

static void gather_locations(struct check *check)
{
    for (size_t i = 0; i < check->scene->variants.count; i++) {
        const struct variant_check *variant = &check->variants[i];
        for (size_t k = 0; k < variant->locations.count; k++) {
            struct fault_location *location =
                is_finding(variant, k) ? LIST_ADD(check->scene->arena, check->locations.locations)
                                       : NULL;
            if (location)
                *location = as_shown(check, variant, k);
        }
    }
    if (check->locations.locations.count)
        qsort(check->locations.locations.items, check->locations.locations.count,
              sizeof(struct fault_location), compare_locations);
}

static void judge_variant(struct check *check, struct variant_check *variant)
{
    bool any_fits = any_motion_fits(check, variant);
    for (uint32_t actor = 0; actor < variant->figure->actors.count; actor++)
        judge_stand_ins(check, variant, actor);
    for (uint32_t motion = 0; motion < check->scene->motions.count; motion++) {
        if (variant_plays(check, variant, motion))
            judge_motion(check, variant, motion, any_fits);
    }
    find_causes(check, variant);
}

const struct fault_locations *check_finish(struct check *check)
{
    struct scene *scene = check->scene;
    for (uint32_t motion = 0; motion < scene->motions.count; motion++)
        take_run(check, motion);
    for (size_t i = 0; i < scene->variants.count && !scene->arena->job->failed; i++)
        judge_variant(check, &check->variants[i]);
    if (!scene->motions.count && !check->options.skeleton_only &&
        !scene_lacks(scene, MISSING_MOTION))
        scene_add_missing(scene, MISSING_MOTION, "(any)",
                          scene->no_motion_reason ? scene->no_motion_reason
                                                  : "there is none to play");
    if (!scene->arena->job->failed)
        gather_locations(check);
    return scene->arena->job->failed ? NULL : &check->locations;
}
