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

static void report_missing(const struct scene *scene, struct job *job)
{
    size_t bones = 0, first_bone = 0;
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind != MISSING_BONE) {
            report(job, MISSING_RULES[missing->kind].rule, AT_ROOT, "%s",
                   missing_message(scene->arena, missing));
        } else if (bones++ == 0) {
            first_bone = i;
        }
    }
    if (bones) {
        report(job, MOTION_MISSING_BONE, AT_ROOT, "%s%s",
               missing_message(scene->arena, &scene->missing.items[first_bone]),
               and_more(bones, bones == 2 ? "bone" : "bones"));
    }
}

/* A fault that a variant has in many motions is told once, for the worst of them. */
static const char *message_of(struct arena *arena, const struct variant_check *variant,
                              uint32_t index)
{
    uint64_t motions = 0;
    const struct fault_location *all = variant->locations.items;
    for (size_t i = 0; i < variant->locations.count; i++)
        motions += all[i].worst == index && all[i].rule == all[index].rule;
    return format_string(arena, "%s%s", all[index].message,
                         and_more(motions, motions == 2 ? "motion" : "motions"));
}

modref_texts symptoms_of(const struct check *check, const struct variant_check *variant,
                         uint32_t index)
{
    struct arena *arena = check->scene->arena;
    LIST(const char *) symptoms = {0};
    for (uint32_t i = 0; i < variant->locations.count; i++) {
        const struct fault_location *fault = &variant->locations.items[i];
        bool is_listed =
            fault->cause == index && fault->worst == i && !is_ignored(check, variant, fault);
        const char **symptom = is_listed ? LIST_ADD(arena, symptoms) : NULL;
        if (symptom)
            *symptom = format_string(arena, "%s (rule %s)", message_of(arena, variant, i),
                                     RULES[rule_as_symptom(fault)].id);
    }
    return (modref_texts){symptoms.items, symptoms.count};
}

static bool is_same_fault(const struct scene *scene, const struct fault_location *a,
                          const struct fault_location *b)
{
    if (!a->acceptance != !b->acceptance)
        return false;
    if (scene->variants.items[0]->actors.items->package)
        return is_same_package_fault(scene, a, b);
    return a->rule == b->rule && a->actor != NONE && b->actor != NONE &&
           equal(a->message, b->message) &&
           scene->variants.items[a->variant]->actors.items[a->actor].model ==
               scene->variants.items[b->variant]->actors.items[b->actor].model;
}

/* motion.md 5.4, bem-motion.md 8.4: in how many variants this same fault is found; 0 if an earlier
 * one has it. */
static uint64_t count_variants(const struct check *check, const struct fault_location *location)
{
    const struct fault_location *all = check->locations.locations.items;
    uint64_t count = 1;
    for (const struct fault_location *other = all; other < all + check->locations.locations.count;
         other++) {
        if (other->variant == location->variant || !is_same_fault(check->scene, other, location))
            continue;
        if (other < location)
            return 0;
        count++;
    }
    return count;
}

static void report_location(const struct check *check, const struct fault_location *location,
                            struct job *job)
{
    const struct scene *scene = check->scene;
    const struct variant_check *variant = &check->variants[location->variant];
    uint64_t count = count_variants(check, location);
    if (!count)
        return;
    static const char *const nouns[2][2] = {{"variants", "variant"}, {"selections", "selection"}};
    bool is_accepted = location->acceptance && !job->options.ignored[location->rule];
    job->member = scene->variants.count > 1 ? variant->figure->name : NULL;
    report(job, is_accepted ? MOTION_ACCEPTED : location->rule, AT_ROOT, "%s%s%s%s",
           is_accepted ? location->acceptance : "", is_accepted ? ": " : "",
           message_of(scene->arena, variant, location->worst),
           also_in(count, nouns[variant->figure->actors.items->package != NULL][count == 2]))
        ->symptoms = location->symptoms;
    job->member = NULL;
}

static void report_unused(const struct check *check, struct job *job)
{
    const struct accepted *accepted = check->options.accepted;
    size_t count = 0, first = 0;
    for (size_t i = accepted ? accepted->entries.count : 0; i-- > 0;) {
        if (!accepted->entries.items[i].is_used) {
            count++;
            first = i;
        }
    }
    if (count) {
        report(job, MOTION_ACCEPTED_UNUSED, AT_ROOT, "%s: nothing was found for entry %zu, of %s%s",
               accepted->path, first + 1, RULES[accepted->entries.items[first].rule].id,
               and_more(count, count == 2 ? "entry" : "entries"));
    }
}

void report_findings(const struct check *check, struct job *job)
{
    for (size_t i = 0; i < check->locations.locations.count; i++) {
        struct fault_location *location = &check->locations.locations.items[i];
        size_t next = job->findings.count;
        report_location(check, location, job);
        location->finding = job->findings.count > next ? (uint32_t)next : NONE;
    }
    report_unused(check, job);
    report_missing(check->scene, job);
}

void check_accept_all(const struct check *check, struct accepted *accepted, struct arena *arena)
{
    for (size_t i = 0; i < check->scene->variants.count; i++) {
        const struct variant_check *variant = &check->variants[i];
        for (size_t k = 0; k < variant->locations.count; k++) {
            const struct fault_location *fault = &variant->locations.items[k];
            if (fault->worst != k || !can_be_accepted(fault->rule) ||
                is_ignored(check, variant, fault))
                continue;
            struct acceptance wanted = {fault->rule, variant->figure->name, slot_of(variant, fault),
                                        .up_to = fault->figure};
            struct acceptance *entry =
                accepted_find(accepted, wanted.rule, wanted.variant, wanted.slot);
            if (entry)
                entry->up_to = fmax(entry->up_to, wanted.up_to);
            else if ((entry = LIST_ADD(arena, accepted->entries)))
                *entry = wanted;
        }
    }
}
