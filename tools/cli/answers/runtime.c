#include "cli/answer.h"
#include "cli/runtime_answer.h"
#include "core/json.h"
#include "core/text.h"

static const struct {
    const char *name;
    void (*answer)(struct job *job, const char *file, const cJSON *request);
} OPERATIONS[] = {
#define ENTRY(operation) {#operation, runtime_answer_##operation},
#include "runtime_answers.inc"
#undef ENTRY
    {0},
};

void answer_runtime(struct job *job, const char *file, const cJSON *request)
{
    const char *operation = cJSON_GetStringValue(json_get(request, "operation"));
    for (size_t i = 0; operation && OPERATIONS[i].name; i++) {
        if (equal(operation, OPERATIONS[i].name)) {
            OPERATIONS[i].answer(job, file, request);
            return;
        }
    }
    job_fail(job, "the request names no known operation");
}
