#include "cli/show.h"

#include "api/api.h"
#include "cli/console.h"
#include "cli/language.h"
#include "core/files.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/output.h"

static void print_place(const modref_finding *finding)
{
    if (finding->pointer && finding->selection) {
        say("  at %s, when the options are %s", *finding->pointer ? finding->pointer : "the root",
            finding->selection);
    } else if (finding->pointer && *finding->pointer) {
        say("  at %s", finding->pointer);
    } else if (finding->offset >= 0) {
        say("  at byte %" PRId64, finding->offset);
    } else if (finding->line >= 0) {
        say("  at line %" PRId64, finding->line);
    }
}

static const char *label_of(const struct job *job)
{
    return job->label ? job->label : "modref";
}

void print_finding(const struct job *job, const modref_finding *finding)
{
    static const enum colour colours[] = {CYAN, YELLOW, RED};
    say_in(colours[finding->severity], "%s%s%s: %s: %s [%s]", label_of(job),
           finding->member ? ": " : "", finding->member ? finding->member : "",
           tr(severity_name(finding->severity)), tr(finding->message), finding->rule);
    print_finding_details(finding);
}

void print_finding_details(const modref_finding *finding)
{
    print_place(finding);
    for (size_t i = 0; i < finding->symptoms.count; i++)
        say("  symptom: %s", finding->symptoms.items[i]);
    if (finding->more)
        say("  and in %s more places", grouped(finding->more));
    if (finding->game_message) {
        say(finding->game_refuses ? "  the game logs: %s" : "  the game's message: %s",
            finding->game_message);
    } else if (finding->severity == MODREF_ERROR && starts_with(finding->rule, "bem.") &&
               !finding->game_refuses) {
        say("  the game lets this pass, but the format forbids it");
    }
    say("  fix: %s", finding->advice);
}

static void print_verdict(const struct job *job)
{
    static const enum colour colours[] = {GREEN, YELLOW, RED};
    modref_verdict verdict = job_verdict(job);
    if (job->failed) {
        complain(verdict == MODREF_UNJUDGED ? "%s: could not judge: %s"
                                            : "%s: could not finish: %s",
                 label_of(job), job->failure);
    }
    if (verdict == MODREF_UNJUDGED)
        return;
    char counts[160] = "";
    size_t length = 0;
    for (int severity = MODREF_ERROR; severity >= MODREF_NOTE; severity--) {
        uint64_t count = job->counts[severity];
        if (count) {
            length += (size_t)snprintf(counts + length, sizeof counts - length,
                                       severity == MODREF_ERROR     ? ", %s error%s"
                                       : severity == MODREF_WARNING ? ", %s warning%s"
                                                                    : ", %s note%s",
                                       grouped(count), count == 1 ? "" : "s");
        }
    }
    if (job->ignored_count)
        snprintf(counts + length, sizeof counts - length, ", %s ignored",
                 grouped(job->ignored_count));
    say_in(colours[verdict], "%s: %s%s", label_of(job), tr(verdict_name(verdict)), tr(counts));
}

static bool write_json(void *user, const char *bytes, size_t size)
{
    struct invocation *call = user;
    if (flag_given(call, "--report"))
        text_add_bytes(&call->report, bytes, size);
    return !call->json || fwrite(bytes, 1, size, stdout) == size;
}

void show_json(struct invocation *call, const struct job *job, const cJSON *json)
{
    if (!call->json && !flag_given(call, "--report"))
        return;
    struct json_printer printer = {.write = write_json, .user = call};
    if (job)
        job_put_json(&printer, job, json);
    else
        json_put(&printer, json);
    json_put_text(&printer, "\n");
    json_flush(&printer);
}

void count_job(struct invocation *call, const struct job *job)
{
    call->worst = MAX(call->worst, job_verdict(job));
    protect_inputs_of(&call->job, job);
}

void show(struct invocation *call, const struct job *job, void (*print_result)(const cJSON *result))
{
    show_json(call, job, job->result);
    if (!call->json) {
        for (size_t i = 0; i < job->findings.count; i++)
            print_finding(job, &job->findings.items[i].shown);
        if (print_result && !job->failed)
            print_result(job->result);
        print_verdict(job);
    }
    count_job(call, job);
}

void show_report(struct invocation *call, modref_report *report,
                 void (*print_result)(const cJSON *result))
{
    if (report)
        show(call, &report->job, print_result);
    else
        job_out_of_memory(&call->job);
    modref_report_free(report);
}

void finish_whole(struct invocation *call, modref_report *whole)
{
    if (!whole || whole->job.failed)
        usage_error(call, "%s", modref_report_error(whole));
    else
        count_job(call, &whole->job);
    modref_report_free(whole);
}

void print_written(const cJSON *result)
{
    const char *output = cJSON_GetStringValue(json_get(result, "output"));
    const char *format = cJSON_GetStringValue(json_get(result, "format"));
    const cJSON *size = json_get(result, "size");
    if (!output) {
        say("nothing was written");
        return;
    }
    say("wrote %s%s%s%s%s", output, format ? ", BEM " : "", format ? format : "", size ? ", " : "",
        size ? size_text((uint64_t)size->valuedouble) : "");
}
