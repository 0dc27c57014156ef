#include "cli/answer.h"
#include "cli/show.h"
#include "core/json.h"
#include "core/json_write.h"

static const struct {
    const char *name;
    void (*answer)(struct job *job, const char *file, const cJSON *request);
} PROFILES[] = {
#define ENTRY(profile) {#profile, answer_##profile},
#include "answers.inc"
#undef ENTRY
};

static void work_on(struct job *job, const cJSON *request)
{
    for (size_t part = 0; part < COUNT_OF(SELECTION_PARTS); part++) {
        job->options.selection[part] =
            cJSON_GetStringValue(json_get(json_get(request, "selection"), SELECTION_PARTS[part]));
    }
    job->options.skip_validation = cJSON_IsTrue(json_get(request, "skip_validation"));
    const char *profile = cJSON_GetStringValue(json_get(request, "profile"));
    const char *file = cJSON_GetStringValue(json_get(request, "file"));
    for (size_t i = 0; profile && file && i < COUNT_OF(PROFILES); i++) {
        if (equal(profile, PROFILES[i].name)) {
            PROFILES[i].answer(job, file, request);
            return;
        }
    }
    job_fail(job, "the request names no file, or no known profile");
}

static void add_rules(cJSON *list, const struct job *job, modref_severity severity)
{
    bool added[RULE_COUNT] = {0};
    for (size_t i = 0; i < job->findings.count; i++) {
        const struct finding *finding = &job->findings.items[i];
        if (finding->shown.severity == severity && !added[finding->rule]) {
            added[finding->rule] = true;
            json_add_string(list, NULL, finding->shown.rule);
        }
    }
}

static void answer_request(struct invocation *call, struct arena *arena, const char *path)
{
    const cJSON *request = json_load(arena, path, 16 * MIB);
    if (!request)
        return;
    struct job job;
    job_start(&job, &call->options, NULL);
    work_on(&job, request);

    modref_verdict verdict = job_verdict(&job);
    cJSON *answer = json_own(arena, cJSON_CreateObject());
    json_add_string(answer, "verdict", verdict_name(verdict));
    add_rules(json_add_array(answer, "rules"), &job,
              verdict == MODREF_WARN ? MODREF_WARNING : MODREF_ERROR);
    add_rules(json_add_array(answer, "notes"), &job, MODREF_NOTE);
    if (job.failed)
        json_add_string(answer, "error", job.failure);
    cJSON_AddItemReferenceToObject(answer, "result", job.result);
    call->json = true;
    show_json_line(call, json_print(arena, answer));
    job_end(&job);
}

static void run(struct invocation *call)
{
    for (size_t i = 0; i < call->operands.count && !call->job.failed; i++) {
        struct arena scratch = {.job = &call->job};
        answer_request(call, &scratch, call->operands.items[i]);
        fflush(stdout);
        arena_clear(&scratch);
    }
}

const struct command answer_command = {
    .name = "answer",
    .operands = "REQUEST...",
    .summary = "Answer level-2 requests of the conformance runner, one line each.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
