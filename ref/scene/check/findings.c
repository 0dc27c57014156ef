/* The findings of a check (spec/motion.md 5.4). */
#include "core/findings.h"
#include "core/text.h"
#include "scene/check/state.h"
#include "scene/package/scene.h"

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

/* bem-motion.md 8.4: in how many selections of a package this same fault is found; 0 if an earlier
 * one has it. Each variant of a mod stands alone. */
static uint64_t count_selections(const struct check *check, const struct fault_location *location)
{
    const struct fault_location *all = check->locations.locations.items;
    uint64_t count = 1;
    for (const struct fault_location *other = all; other < all + check->locations.locations.count;
         other++) {
        if (other->variant == location->variant ||
            !is_same_package_fault(check->scene, other, location))
            continue;
        if (other < location)
            return 0;
        count++;
    }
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
        uint64_t selections = count_selections(check, location);
        if (!selections)
            continue;
        job->member = scene->variants.count > 1 ? variant->figure->name : NULL;
        report(job, location->rule, AT_ROOT, "%s%s%s", location->message,
               and_more(motions, motions == 2 ? "motion" : "motions"),
               and_more(selections, selections == 2 ? "selection" : "selections"));
    }
    job->member = NULL;
    report_missing(scene);
}
