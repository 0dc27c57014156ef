/* spec/upload.md 6 */
#include "runtime/upload/budget.h"
#include "cli/conversion_flags.h"
#include "cli/runtime_answer.h"

/* The request's "teammate" is loaded after its file. Only its share of the totals is kept. */
static void add_teammate(struct job *job, const char *path, const struct budget_request *wanted,
                         struct team *team)
{
    struct job own;
    job_start(&own, &job->options, path);
    if (!budget_package(&own, &(modref_input){.path = path}, wanted, team))
        job_fail(job, "the teammate has no budget");
    job_end(&own);
    describe_team(job, team);
}

void runtime_answer_budget(struct job *job, const char *file, const cJSON *request)
{
    struct budget_request wanted = {0};
    struct team team = {0};
    if (!conversion_from_request(&wanted.conversion, job, request) ||
        !budget_package(job, &(modref_input){.path = file}, &wanted, &team))
        return;
    const char *teammate = cJSON_GetStringValue(json_get(json_get(request, "files"), "teammate"));
    if (teammate)
        add_teammate(job, teammate, &wanted, &team);
    const cJSON *limit = json_get(request, "max_upload");
    if (json_is_u32(limit))
        check_upload_limit(job, &team, (uint64_t)limit->valuedouble);
}
