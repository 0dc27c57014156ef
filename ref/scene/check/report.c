/* The report of a check (spec/motion.md 7). */
#include "core/json_write.h"
#include "scene/check/state.h"

#include <math.h>

static void add_place(cJSON *json, const struct scene *scene, const struct fault_location *location)
{
    const struct figure *figure = scene->variants.items[location->variant];
    const struct actor *actor =
        location->actor == NONE ? NULL : &figure->actors.items[location->actor];
    bool moves = location->motion != NONE;
    json_add_string(json, "motion", moves ? scene->motions.items[location->motion].name : NULL);
    json_add_number(json, "time_s", moves ? rounded(location->time, 4) : NAN);
    json_add_string(json, "actor", actor ? actor->name : NULL);
    json_add_string(
        json, "bone",
        actor && location->node != NONE ? actor->model->skeleton.nodes[location->node].name : NULL);
    json_add_string(json, "mesh",
                    actor && location->mesh != NONE ? mesh_name(actor->model, location->mesh)
                                                    : NULL);
}

/* Every place, or only that of each warning and error. */
static void add_locations(cJSON *list, const struct check *check,
                          const struct variant_check *variant, bool only_causes)
{
    for (size_t i = 0; i < variant->locations.count; i++) {
        const struct fault_location *location = &variant->locations.items[i];
        if (is_ignored(check, variant, location) ||
            (only_causes && (!is_finding(variant, i) || severity_of(location) == MODREF_NOTE)))
            continue;
        cJSON *json = json_add_object(list, NULL);
        json_add_string(json, "rule", RULES[location->rule].id);
        json_add_string(json, "severity", severity_name(severity_of(location)));
        json_add_number(json, "figure", location->figure);
        json_add_bool(json, "accepted", location->acceptance != NULL);
        json_add_string(json, "symptom_of",
                        location->cause == NONE
                            ? NULL
                            : RULES[variant->locations.items[location->cause].rule].id);
        add_place(json, check->scene, location);
    }
}

static void add_truth(cJSON *json, const char *key, double value)
{
    if (isnan(value))
        json_add_null(json, key);
    else
        json_add_bool(json, key, value > 0);
}

static cJSON *add_values(cJSON *parent, const char *key, const struct motion_metric *rule,
                         struct both values)
{
    if (rule->over_frames == MAJORITY) {
        cJSON *json = json_add_object(parent, key);
        add_truth(json, "mod", values.mod);
        add_truth(json, "vanilla", values.baseline);
        return json;
    }
    cJSON *json = add_both(parent, key, values);
    if (rule->has_ratio)
        json_add_number(json, "ratio", ratio_of(values));
    return json;
}

static void add_metrics(cJSON *metrics, const struct outcome *outcome)
{
    for (int metric = FIRST_MOTION_METRIC; metric < METRIC_MATCH_RATE; metric++) {
        const struct motion_metric *rule = &MOTION_METRICS[metric];
        const struct course *course = COURSE(outcome, metric);
        cJSON *json = add_values(metrics, rule->field, rule, course->overall);
        if (course->warns) {
            json_add_number(add_values(json, "worst_frame", rule, course->worst), "time_s",
                            rounded(course->time, 4));
        }
    }
}

static void add_animation(cJSON *json, const struct check *check,
                          const struct variant_check *variant, size_t motion)
{
    const struct scene_motion *listed = &check->scene->motions.items[motion];
    const struct motion_run *run = &check->runs[motion];
    const struct outcome *outcome = &variant->outcomes[motion];
    json_add_string(json, "name", listed->name);
    json_add_string(json, "asset", listed->asset);
    json_add_string(json, "path", listed->path);
    json_add_number(json, "duration_s", rounded(run->duration, 4));
    json_add_number(json, "frame_rate", run->rate);
    json_add_count(json, "frames", run->frames);
    json_add_number(json, "matched", rounded(COURSE(outcome, METRIC_MATCH_RATE)->overall.mod, 3));
    cJSON *untracked = json_add_array(json, "untracked_bones");
    for (size_t i = 0; i < MIN(outcome->untracked_count, LISTED_BONES); i++) {
        struct site site = outcome->untracked[i];
        const struct model *model = variant->figure->actors.items[site.actor].model;
        json_add_string(untracked, NULL, model->skeleton.nodes[site.node].name);
    }
    json_add_count(json, "untracked_count", outcome->untracked_count);
    cJSON *flags = json_add_array(json, "flags");
    for (size_t i = outcome->first_location; i < outcome->end_location; i++) {
        const struct fault_location *fault = &variant->locations.items[i];
        if (severity_of(fault) != MODREF_NOTE && !is_ignored(check, variant, fault))
            json_add_string(flags, NULL, fault->message);
    }
    add_metrics(json_add_object(json, "metrics"), outcome);
}

/* How many findings of each severity a variant has, with what the whole scene is missing. */
struct score {
    size_t counts[MODREF_ERROR + 1];
};

static struct score add_messages(cJSON *json, const struct check *check,
                                 const struct variant_check *variant)
{
    const struct scene *scene = check->scene;
    cJSON *lists[] = {NULL, json_add_array(json, "flags"), json_add_array(json, "hard_failures")};
    struct score score = {0};
    for (size_t i = 0; i < variant->locations.count; i++) {
        const struct fault_location *fault = &variant->locations.items[i];
        modref_severity severity = severity_of(fault);
        if (!is_finding(variant, i) || is_ignored(check, variant, fault))
            continue;
        score.counts[severity]++;
        if (fault->motion == NONE && severity != MODREF_NOTE)
            json_add_string(lists[severity], NULL, fault->message);
    }
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        enum rule_id rule = MISSING_RULES[missing->kind].rule;
        modref_severity severity = RULES[rule].severity;
        if (scene->arena->job->options.ignored[rule])
            continue;
        score.counts[severity]++;
        if (severity != MODREF_NOTE)
            json_add_string(lists[severity], NULL, missing_message(scene->arena, missing));
    }
    return score;
}

static struct score add_variant(cJSON *json, const struct check *check,
                                const struct variant_check *variant)
{
    const struct scene *scene = check->scene;
    const struct figure *figure = variant->figure;
    json_add_string(json, "name", figure->name);
    json_add_string(json, "mod_variant", figure->name);
    if (figure->options) {
        cJSON *selection = json_add_object(json, "selection");
        json_add_string(selection, "options", figure->options);
        json_add_string(selection, "parameters", figure->parameters);
        json_add_string(selection, "resource", figure->resource);
    }
    json_add_string(json, "baseline", figure->baseline ? figure->baseline->name : NULL);
    json_add_string(json, "baseline_reason", figure->baseline_reason);
    json_add_string(json, "component", figure->component);
    cJSON *assets = json_add_object(json, "mod_assets");
    for (size_t i = 0; i < figure->actors.count; i++)
        json_add_string(assets, variant->pairings[i].key, figure->actors.items[i].name);
    add_static_figures(json_add_object(json, "static"), check, variant);
    struct score score = add_messages(json, check, variant);
    cJSON *animations = json_add_array(json, "animations");
    for (size_t motion = 0; motion < scene->motions.count; motion++) {
        if (variant_plays(check, variant, motion))
            add_animation(json_add_object(animations, NULL), check, variant, motion);
    }
    add_locations(json_add_array(json, "spots"), check, variant, false);
    add_locations(json_add_array(json, "causes"), check, variant, true);
    json_add_string(json, "status",
                    verdict_name(score.counts[MODREF_ERROR]     ? MODREF_FAIL
                                 : score.counts[MODREF_WARNING] ? MODREF_WARN
                                                                : MODREF_OK));
    return score;
}

static bool is_worse(struct score a, struct score b)
{
    int severity = a.counts[MODREF_ERROR] != b.counts[MODREF_ERROR] ? MODREF_ERROR : MODREF_WARNING;
    return a.counts[severity] > b.counts[severity];
}

static void add_scene(cJSON *result, const struct scene *scene)
{
    json_add_string(result, "mod_dir", scene->path);
    json_add_string(result, "rig_family", scene->family->name);
    json_add_string(result, "motions_reason", scene->motions_reason);
    cJSON *names = json_add_array(result, "mod_variants");
    for (size_t i = 0; i < scene->variant_names.count; i++)
        json_add_string(names, NULL, scene->variant_names.items[i]);
    for (size_t i = 0; !scene->variant_names.count && i < scene->variants.count; i++)
        json_add_string(names, NULL, scene->variants.items[i]->name);
    cJSON *list = json_add_array(result, "missing");
    for (size_t i = 0; i < scene->missing.count; i++) {
        cJSON *json = json_add_object(list, NULL);
        json_add_string(json, "kind", MISSING_RULES[scene->missing.items[i].kind].noun);
        json_add_string(json, "name", scene->missing.items[i].name);
        json_add_string(json, "why", scene->missing.items[i].why);
    }
}

uint32_t check_report(struct check *check)
{
    static const char *const of_worst[] = {
        "mod_variant", "baseline",      "baseline_reason", "component", "mod_assets", "static",
        "flags",       "hard_failures", "animations",      "spots",     "causes"};
    struct job *job = check->scene->arena->job;
    report_findings(check, job);
    json_add_string(job->result, "status", verdict_name(job_verdict(job)));
    add_scene(job->result, check->scene);
    cJSON *variants = json_add_array(job->result, "variants"), *worst = NULL;
    struct score worst_score = {0};
    uint32_t worst_index = 0;
    for (uint32_t i = 0; i < check->scene->variants.count; i++) {
        cJSON *json = json_add_object(variants, NULL);
        struct score score = add_variant(json, check, &check->variants[i]);
        if (!worst || is_worse(score, worst_score)) {
            worst = json;
            worst_score = score;
            worst_index = i;
        }
    }
    for (size_t i = 0; i < COUNT_OF(of_worst); i++) {
        json_add_shared(job->result, of_worst[i],
                        cJSON_GetObjectItemCaseSensitive(worst, of_worst[i]));
    }
    return worst_index;
}
