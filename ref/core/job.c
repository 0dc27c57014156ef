#include "core/job.h"

#include "core/json_write.h"
#include "core/output.h"

#include <stdarg.h>
#include <stdlib.h>

enum { REPORT_VERSION = 1 };

static void *resize_with_libc(void *user, void *block, size_t size)
{
    (void)user;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

const modref_options DEFAULT_OPTIONS = {
    .resize = resize_with_libc,
    .limits = {[MODREF_LIMIT_MEMORY] = 4 * GIB,
               [MODREF_LIMIT_DECODED_BYTES] = 16 * GIB,
               [MODREF_LIMIT_PROOF_WORK] = 100000000,
               [MODREF_LIMIT_ZSTD_WINDOW] = 128 * MIB},
};

void job_start(struct job *job, const modref_options *options, const char *label)
{
    *job = (struct job){.options = options ? *options : DEFAULT_OPTIONS, .label = label};
    job->arena.job = job;
    job->result = json_own(&job->arena, cJSON_CreateObject());
}

void job_end(struct job *job)
{
    outputs_discard(job);
    arena_clear(&job->arena);
}

static PRINTF_LIKE(3, 0) void record_failure(struct job *job, bool over_limit, const char *format,
                                             va_list arguments)
{
    if (job->failed)
        return;
    job->failed = true;
    job->over_limit = over_limit;
    vsnprintf(job->failure, sizeof job->failure, format, arguments);
}

bool job_fail(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(job, false, format, arguments);
    va_end(arguments);
    return false;
}

bool job_over_limit(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(job, true, format, arguments);
    va_end(arguments);
    return false;
}

bool job_out_of_memory(struct job *job)
{
    return job_fail(job, "out of memory");
}

bool job_charge_decoded(struct job *job, uint64_t bytes)
{
    uint64_t limit = job->options.limits[MODREF_LIMIT_DECODED_BYTES];
    if (bytes > limit - job->decoded_bytes) {
        return job_over_limit(
            job, "the input decodes to more than the limit of %" PRIu64 " bytes (--max-decoded)",
            limit);
    }
    job->decoded_bytes += bytes;
    return true;
}

modref_verdict job_verdict(const struct job *job)
{
    /* An error found before a limit was met stands, whatever lies past the limit. */
    if (job->counts[MODREF_ERROR] && (!job->failed || job->over_limit))
        return MODREF_FAIL;
    if (job->failed)
        return MODREF_UNJUDGED;
    return job->counts[MODREF_WARNING] ? MODREF_WARN : MODREF_OK;
}

const char *verdict_name(modref_verdict verdict)
{
    static const char *const names[] = {"ok", "warn", "fail", "unjudged"};
    return names[verdict];
}

static void add_finding(cJSON *findings, const struct finding *finding)
{
    const modref_finding *shown = &finding->shown;
    cJSON *json = json_add_object(findings, NULL);
    json_add_string(json, "rule", shown->rule);
    json_add_string(json, "severity", severity_name(shown->severity));
    json_add_string(json, "message", shown->message);
    if (shown->member)
        json_add_string(json, "member", shown->member);
    if (shown->pointer)
        json_add_string(json, "pointer", shown->pointer);
    if (shown->offset >= 0)
        json_add_count(json, "offset", (uint64_t)shown->offset);
    if (shown->line >= 0)
        json_add_count(json, "line", (uint64_t)shown->line);
    if (shown->selection)
        json_add_string(json, "options", shown->selection);
    json_add_bool(json, "game_refuses", shown->game_refuses);
    json_add_string(json, "game_message", shown->game_message);
    json_add_string(json, "advice", shown->advice);
    if (shown->more)
        json_add_count(json, "more", shown->more);
}

const char *job_json(struct job *job)
{
    struct arena scratch = {.job = job};
    cJSON *report = json_own(&scratch, cJSON_CreateObject());
    json_add_count(report, "report_version", REPORT_VERSION);
    json_add_string(report, "file", job->label);
    json_add_string(report, "verdict", verdict_name(job_verdict(job)));
    if (job->failed)
        json_add_string(report, "error", job->failure);
    if (job->ignored_count)
        json_add_count(report, "ignored", job->ignored_count);
    cJSON *findings = json_add_array(report, "findings");
    for (size_t i = 0; i < job->findings.count; i++)
        add_finding(findings, &job->findings.items[i]);
    cJSON *member;
    cJSON_ArrayForEach (member, job->result)
        cJSON_AddItemReferenceToObject(report, member->string, member);
    const char *line = json_print(&job->arena, report);
    arena_clear(&scratch);
    return line;
}
