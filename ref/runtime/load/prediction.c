#include "runtime/load/registry.h"

#include "core/json_write.h"
#include "core/text.h"

const char *outcome_name(enum load_outcome outcome)
{
    static const char *const names[] = {"original",  "unchanged", "deferred",  "unloaded",
                                        "restarted", "restored",  "inherited", "loaded",
                                        "undecided", "refused"};
    return names[outcome];
}

void prediction_start(struct prediction *out, struct job *job, cJSON *result)
{
    *out = (struct prediction){.job = job, .result = result};
    out->log = json_add_array(result, "log");
    out->resources = json_add_array(result, "resources");
    out->bindings = json_add_array(result, "bindings");
    out->undecided = json_add_array(result, "undecided");
    out->other_selections = json_add_array(result, "other_selections");
    out->told_keys.arena = &job->arena;
}

/* runtime.md 1.2: checks that were left undecided give a warning. */
void prediction_finish(struct prediction *out)
{
    int undecided = cJSON_GetArraySize(out->undecided);
    if (undecided) {
        report(out->job, RUNTIME_UNDECIDED, NOWHERE, "%d %s undecided", undecided,
               undecided == 1 ? "check is" : "checks are");
    }
    if (out->unfound)
        job_fail(out->job, "%s", out->unfound);
    json_add_string(out->result, "outcome",
                    outcome_name(out->job->failed ? OUTCOME_UNDECIDED : out->outcome));
}

/* runtime.md 9.1: the outcome of the whole is the last in the list that applies to anything in
 * it. */
void predict_outcome(struct prediction *out, enum load_outcome outcome)
{
    out->outcome = MAX(out->outcome, outcome);
}

void predict_log(struct prediction *out, const char *line)
{
    json_add_string(out->log, NULL, line);
}

void predict_logged(struct prediction *out, modref_finding *finding, const char *line)
{
    finding->game_message = line;
    predict_log(out, line);
}

void predict_refusal(struct prediction *out, modref_finding *finding, const char *line)
{
    predict_logged(out, finding, line);
    predict_outcome(out, OUTCOME_REFUSED);
}

void predict_undecided(struct prediction *out, const char *check, const char *resource,
                       const char *reason)
{
    cJSON *json = json_add_object(out->undecided, NULL);
    json_add_string(json, "check", check);
    json_add_string(json, "resource", resource);
    json_add_string(json, "message", reason);
}

/* True the first time that a key is given. Its number is then the next position in `told`. */
static bool is_new_key(struct prediction *out, const char *key)
{
    return names_find(&out->told_keys, key) == NONE &&
           names_add(&out->told_keys, copy_string(&out->job->arena, key),
                     (uint32_t)out->told.count);
}

/* What makes two findings one. With a resource, it is the key of the finding in that resource. */
static const char *key_of(struct arena *arena, enum rule_id rule, struct place place,
                          const char *resource, const char *message)
{
    const char *member = arena->job->member;
    return format_string(arena, "%s\n%s\n%s\n%" PRIu64 "\n%s%s%s", RULES[rule].id,
                         member ? member : "", place.kind == AT_POINTER ? place.text : "",
                         place.number, message, resource ? "\n" : "", resource ? resource : "");
}

bool predict_has_told(const struct prediction *out, enum rule_id rule, struct place place,
                      const char *resource, const char *message)
{
    struct arena scratch = {.job = out->job};
    bool told =
        names_find(&out->told_keys, key_of(&scratch, rule, place, resource, message)) != NONE;
    arena_clear(&scratch);
    return told;
}

static const char *in_resources(struct arena *arena, const char *resources, const char *message)
{
    return resources ? format_string(arena, "%s (in %s)", message, resources) : message;
}

/* runtime.md 9.3: a fault is one finding, however many resources and selections have it. */
modref_finding *predict_once(struct prediction *out, enum rule_id rule, struct place place,
                             const char *resource, const char *message)
{
    struct job *job = out->job;
    struct arena scratch = {.job = job};
    modref_finding *finding = &job->discarded.shown;
    const char *key = key_of(&scratch, rule, place, NULL, message);
    bool is_new_here =
        resource && is_new_key(out, key_of(&scratch, rule, place, resource, message));
    struct told *told = is_new_key(out, key) ? LIST_ADD(&job->arena, out->told) : NULL;
    if (told) {
        finding = report(job, rule, place, "%s", in_resources(&scratch, resource, message));
        told->finding = finding == &job->discarded.shown ? SIZE_MAX : job->findings.count - 1;
        told->resources = resource ? copy_string(&job->arena, resource) : NULL;
    } else if (is_new_here && !job->failed) {
        told = &out->told.items[names_find(&out->told_keys, key)];
        if (told->finding != SIZE_MAX) {
            told->resources = format_string(&job->arena, "%s and %s", told->resources, resource);
            job->findings.items[told->finding].shown.message =
                in_resources(&job->arena, told->resources, message);
        }
    }
    arena_clear(&scratch);
    return finding;
}

const char *game_text_in(struct arena *arena, enum rule_id rule, unsigned number)
{
    const char *message = RULES[rule].game_messages;
    while (number--)
        message = strchr(message, '\n') + 1;
    return copy_text(arena, message, strcspn(message, "\n"));
}

const char *game_text(struct job *job, enum rule_id rule, unsigned number)
{
    return game_text_in(&job->arena, rule, number);
}
