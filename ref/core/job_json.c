/* A job as the report of spec/schemas/report.schema.json. */
#include "core/job.h"
#include "core/json_write.h"

enum { REPORT_VERSION = 1 };

static void put_key(struct json_printer *printer, const char *key)
{
    json_put_text(printer, ",");
    json_put_string(printer, key);
    json_put_text(printer, ":");
}

static void put_string(struct json_printer *printer, const char *key, const char *string)
{
    put_key(printer, key);
    json_put_string(printer, string);
}

static void put_count(struct json_printer *printer, const char *key, uint64_t count)
{
    put_key(printer, key);
    json_put_number(printer, (double)count);
}

static void put_finding(struct json_printer *printer, const modref_finding *finding)
{
    json_put_text(printer, "{\"rule\":");
    json_put_string(printer, finding->rule);
    put_string(printer, "severity", severity_name(finding->severity));
    put_string(printer, "message", finding->message);
    if (finding->member)
        put_string(printer, "member", finding->member);
    if (finding->pointer)
        put_string(printer, "pointer", finding->pointer);
    if (finding->offset >= 0)
        put_count(printer, "offset", (uint64_t)finding->offset);
    if (finding->line >= 0)
        put_count(printer, "line", (uint64_t)finding->line);
    if (finding->selection)
        put_string(printer, "options", finding->selection);
    put_key(printer, "game_refuses");
    json_put_text(printer, finding->game_refuses ? "true" : "false");
    put_string(printer, "game_message", finding->game_message);
    put_string(printer, "advice", finding->advice);
    if (finding->symptoms.count)
        put_key(printer, "symptoms");
    for (size_t i = 0; i < finding->symptoms.count; i++) {
        json_put_text(printer, i ? "," : "[");
        json_put_string(printer, finding->symptoms.items[i]);
        json_put_text(printer, i + 1 < finding->symptoms.count ? "" : "]");
    }
    if (finding->more)
        put_count(printer, "more", finding->more);
    json_put_text(printer, "}");
}

void job_put_json(struct json_printer *printer, const struct job *job, const cJSON *result)
{
    json_put_text(printer, "{\"report_version\":");
    json_put_number(printer, REPORT_VERSION);
    put_string(printer, "file", job->label);
    put_string(printer, "verdict", verdict_name(job_verdict(job)));
    if (job->failed)
        put_string(printer, "error", job->failure);
    if (job->ignored_count)
        put_count(printer, "ignored", job->ignored_count);
    put_key(printer, "findings");
    json_put_text(printer, "[");
    for (size_t i = 0; i < job->findings.count; i++) {
        json_put_text(printer, i ? "," : "");
        put_finding(printer, &job->findings.items[i].shown);
    }
    json_put_text(printer, "]");
    const cJSON *member;
    cJSON_ArrayForEach (member, result) {
        put_key(printer, member->string);
        json_put(printer, member);
    }
    json_put_text(printer, "}");
}

static void put_job(struct json_printer *printer, const void *job)
{
    job_put_json(printer, job, ((const struct job *)job)->result);
}

const char *job_json(struct arena *arena, const struct job *job)
{
    return json_capture(arena, put_job, job);
}
