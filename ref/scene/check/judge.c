/* From what the motions measured to spots (spec/motion.md 5). */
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

static void judge_motion(struct check *check, struct variant_check *variant, uint32_t motion)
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
        add_values(&message, metric, is_mean ? course->overall : course->worst);
        text_add(&message, "%s; worst", is_mean ? " on average" : "");
        place_location(check, variant,
                       (struct fault_location){metric, MOTION_METRICS[metric].rule,
                                               .motion = motion, .time = course->time,
                                               .excess = course->excess},
                       &message, course->site);
    }
    if (outcome->broken.actor != NONE) {
        struct text message = {.arena = check->scene->arena};
        text_add(&message, "a posed vertex is not finite; first");
        place_location(check, variant,
                       (struct fault_location){METRIC_EDGE_STRETCH, MOTION_NOT_FINITE,
                                               .motion = motion, .time = outcome->broken_time},
                       &message, outcome->broken);
    }
    outcome->end_location = variant->locations.count;
}

/* False if the motion was not played. */
static bool take_run(struct check *check, uint32_t motion)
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
    return run->is_played;
}

static int compare_locations(const void *a, const void *b)
{
    const struct fault_location *left = a, *right = b;
    const double keys[][2] = {{RULES[right->rule].severity, RULES[left->rule].severity},
                              {left->rule, right->rule},
                              {right->excess, left->excess},
                              {left->variant, right->variant},
                              {left->motion, right->motion},
                              {left->actor, right->actor}};
    int order = 0;
    for (size_t i = COUNT_OF(keys); i-- > 0;)
        order = keys[i][0] < keys[i][1] ? -1 : keys[i][0] > keys[i][1] ? 1 : order;
    return order;
}

static void gather_locations(struct check *check)
{
    for (size_t i = 0; i < check->scene->variants.count; i++) {
        for (size_t k = 0; k < check->variants[i].locations.count; k++) {
            struct fault_location *location =
                LIST_ADD(check->scene->arena, check->locations.locations);
            if (location)
                *location = check->variants[i].locations.items[k];
        }
    }
    if (check->locations.locations.count)
        qsort(check->locations.locations.items, check->locations.locations.count,
              sizeof(struct fault_location), compare_locations);
}

const struct fault_locations *check_finish(struct check *check)
{
    struct scene *scene = check->scene;
    for (uint32_t motion = 0; motion < scene->motions.count; motion++) {
        bool is_played = take_run(check, motion);
        for (size_t i = 0; is_played && i < scene->variants.count; i++) {
            if (figure_plays(scene->variants.items[i], &scene->motions.items[motion]))
                judge_motion(check, &check->variants[i], motion);
        }
    }
    if (!scene->motions.count && !check->options.skeleton_only &&
        !scene_lacks(scene, MISSING_MOTION))
        scene_add_missing(scene, MISSING_MOTION, "(any)", "there is none to play");
    gather_locations(check);
    return scene->arena->job->failed ? NULL : &check->locations;
}
