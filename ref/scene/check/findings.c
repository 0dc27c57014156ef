/* The findings of a check (spec/motion.md 5.4). */
#include "core/findings.h"
#include "core/text.h"
#include "scene/check/state.h"

const struct missing_rule MISSING_RULES[] = {
    [MISSING_BASELINE] = {"baseline", MOTION_MISSING_BASELINE},
    [MISSING_MOTION] = {"motion", MOTION_MISSING_MOTION},
    [MISSING_TEXTURE] = {"texture", MOTION_MISSING_TEXTURE},
    [MISSING_BONE] = {"bone", MOTION_MISSING_BONE},
};

const char *missing_message(struct arena *arena, const struct missing *missing)
{
    return format_string(arena, "missing %s %s: %s", MISSING_RULES[missing->kind].noun,
                         missing->name, missing->why);
}

static void report_missing(const struct scene *scene)
{
    size_t bones = 0, first_bone = 0;
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind != MISSING_BONE) {
            report(scene->arena->job, MISSING_RULES[missing->kind].rule, AT_ROOT, "%s",
                   missing_message(scene->arena, missing));
        } else if (bones++ == 0) {
            first_bone = i;
        }
    }
    if (bones) {
        report(scene->arena->job, MOTION_MISSING_BONE, AT_ROOT, "%s%s",
               missing_message(scene->arena, &scene->missing.items[first_bone]),
               and_more(bones, "bones"));
    }
}

static uint64_t count_motions(const struct variant_check *variant, enum rule_id rule)
{
    uint64_t count = 0;
    for (size_t i = 0; i < variant->locations.count; i++)
        count += variant->locations.items[i].rule == rule;
    return count;
}

/* A rule that a variant breaks in many motions is one finding, about the worst of them. */
void report_findings(const struct check *check)
{
    const struct scene *scene = check->scene;
    struct job *job = scene->arena->job;
    enum rule_id *last_rules = NEW(scene->arena, enum rule_id, scene->variants.count);
    for (size_t i = 0; last_rules && i < check->locations.locations.count; i++) {
        const struct fault_location *location = &check->locations.locations.items[i];
        const struct variant_check *variant = &check->variants[location->variant];
        if (location->motion != NONE && last_rules[location->variant] == location->rule)
            continue;
        last_rules[location->variant] = location->rule;
        uint64_t motions = location->motion == NONE ? 1 : count_motions(variant, location->rule);
        job->member = scene->variants.count > 1 ? variant->figure->name : NULL;
        report(job, location->rule, AT_ROOT, "%s%s", location->message,
               and_more(motions, motions == 2 ? "motion" : "motions"));
    }
    job->member = NULL;
    report_missing(scene);
}
