#include "runtime/load/registry.h"

#include "core/files.h"
#include "core/text.h"

bool reading_open(struct reading *reading, struct job *outer, const struct game_setup *setup,
                  const char *path)
{
    *reading = (struct reading){0};
    job_start_child(&reading->job, outer, path);
    struct arena *arena = &reading->job.arena;
    reading->exists = setup->open(setup, &reading->source, arena, path);
    return reading->exists && bem_open(&reading->package, arena, &reading->source) &&
           !reading->job.failed;
}

void reading_close(struct reading *reading)
{
    job_end_child(&reading->job, NULL);
}

const struct finding *reading_fault(const struct reading *reading, enum rule_id rule)
{
    const struct finding *on_use = NULL;
    for (size_t i = 0; i < reading->job.findings.count; i++) {
        const struct finding *finding = &reading->job.findings.items[i];
        if (rule != NO_RULE ? finding->rule != rule
                            : !finding->shown.game_refuses || !finding->shown.game_message)
            continue;
        if (!(RULES[finding->rule].flags & ON_USE))
            return finding;
        on_use = on_use ? on_use : finding;
    }
    return on_use;
}

const char *fault_reason(const struct finding *fault)
{
    return fault->shown.game_message ? fault->shown.game_message : fault->shown.message;
}

static const char *copy_or_null(struct job *job, const char *text)
{
    return text ? copy_string(&job->arena, text) : NULL;
}

static void pass_on(struct prediction *out, const struct finding *finding, const char *options)
{
    struct job *outer = out->job;
    const modref_finding *shown = &finding->shown;
    struct place place = {.kind = AT_POINTER,
                          .text = shown->pointer ? shown->pointer : "",
                          .number = (uint64_t)shown->offset};
    modref_finding *copy = predict_once(out, finding->rule, place, NULL, shown->message);
    if (copy == &outer->discarded.shown)
        return;
    const char *package = outer->member, *entry = shown->member;
    *copy = *shown;
    copy->message = copy_or_null(outer, copy->message);
    copy->pointer = copy_or_null(outer, copy->pointer);
    copy->selection = copy_or_null(outer, options ? options : copy->selection);
    copy->game_message = copy_or_null(outer, copy->game_message);
    copy->advice = copy_or_null(outer, copy->advice);
    copy->member = package && entry ? format_string(&outer->arena, "%s: %s", package, entry)
                                    : copy_or_null(outer, package ? package : entry);
    settle_finding(outer, copy);
}

void reading_pass_on(struct reading *reading, struct prediction *out, const char *options)
{
    for (size_t i = 0; i < reading->job.findings.count; i++)
        pass_on(out, &reading->job.findings.items[i], options);
    reading_drop(reading);
}

void reading_drop(struct reading *reading)
{
    forget_findings(&reading->job);
}
