#include "api/api.h"
#include "core/json_write.h"
#include "core/output.h"

static size_t report_size(const char *label)
{
    return sizeof(modref_report) + (label ? strlen(label) : 0) + 1;
}

static void set_label(modref_report *report, const char *label)
{
    report->job.label = label ? memcpy(report->label, label, strlen(label) + 1) : NULL;
}

/* The report counts against the limit, but is made whatever that is: it must say so. */
modref_report *report_new(const modref_options *options, const char *label)
{
    options = options ? options : &DEFAULT_OPTIONS;
    modref_report *report = options->resize(options->resize_user, NULL, report_size(label));
    if (!report)
        return NULL;
    memset(report, 0, sizeof *report);
    job_start_holding(&report->job, options, report_size(label));
    set_label(report, label);
    return report;
}

modref_report *report_finish(modref_report *report)
{
    if (report)
        outputs_discard(&report->job);
    return report;
}

modref_report *report_add_part(modref_report *whole, const char *label)
{
    struct job *job = &whole->job;
    modref_report *part = job->failed ? NULL : arena_alloc(&job->arena, report_size(label), 1);
    modref_report **entry = part ? LIST_ADD(&job->arena, whole->parts) : NULL;
    if (!entry)
        return NULL;
    job_start_child(&part->job, job, NULL);
    set_label(part, label);
    return *entry = part;
}

void report_finish_part(modref_report *whole, modref_report *part)
{
    struct job *job = &whole->job;
    whole->finished_parts++;
    whole->worst_part = MAX(whole->worst_part, job_verdict(&part->job));
    if (job->options.take_part) {
        job->options.take_part(job->options.take_part_user, part);
        job_end(&part->job);
        part->job.inputs.count = 0;
        part->job.findings.count = 0;
        part->job.result = NULL;
    }
    for (size_t i = 0; i < part->job.findings.count; i++) {
        const modref_finding **entry = LIST_ADD(&job->arena, whole->findings_of_parts);
        if (entry)
            *entry = &part->job.findings.items[i].shown;
    }
}

modref_verdict modref_report_verdict(const modref_report *report)
{
    return report ? MAX(job_verdict(&report->job), report->worst_part) : MODREF_UNJUDGED;
}

const char *modref_report_error(const modref_report *report)
{
    if (!report)
        return "out of memory";
    const char *error = report->job.failed ? report->job.failure : NULL;
    for (size_t i = 0; !error && i < report->finished_parts; i++)
        error = modref_report_error(report->parts.items[i]);
    return error;
}

const modref_finding *modref_report_finding(const modref_report *report, size_t index)
{
    if (!report)
        return NULL;
    if (index < report->job.findings.count)
        return &report->job.findings.items[index].shown;
    index -= report->job.findings.count;
    return index < report->findings_of_parts.count ? report->findings_of_parts.items[index] : NULL;
}

const modref_report *modref_report_part(const modref_report *report, size_t index)
{
    return report && index < report->finished_parts ? report->parts.items[index] : NULL;
}

/* A whole has a line of its own only if it has something of its own to say. */
static void put_report(struct json_printer *printer, const void *subject)
{
    const modref_report *report = subject;
    for (size_t i = 0; i < report->finished_parts; i++) {
        json_put_text(printer, i ? "\n" : "");
        put_report(printer, report->parts.items[i]);
    }
    if (!report->finished_parts || report->job.failed) {
        json_put_text(printer, report->finished_parts ? "\n" : "");
        job_put_json(printer, &report->job, report->job.result);
    }
}

bool modref_report_write(const modref_report *report, modref_writer write, void *user)
{
    struct json_printer printer = {.write = write, .user = user};
    if (report)
        put_report(&printer, report);
    return report && json_flush(&printer);
}

/* A child job holds the text, so that a lack of memory for it leaves the verdict alone. */
const char *modref_report_json(modref_report *report)
{
    if (report && !report->json) {
        struct job *printing = &report->printing;
        job_end(printing);
        job_start_child(printing, &report->job, NULL);
        report->json = json_capture(&printing->arena, put_report, report);
    }
    return report ? report->json : NULL;
}

void modref_report_free(modref_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->parts.count; i++)
        job_end(&report->parts.items[i]->job);
    job_end(&report->printing);
    job_end(&report->job);
    report->job.options.resize(report->job.options.resize_user, report, 0);
}
