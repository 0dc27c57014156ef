#include "api/report.h"

#include "core/output.h"
#include "core/text.h"

modref_report *report_new(const modref_options *options, const char *label)
{
    options = options ? options : &DEFAULT_OPTIONS;
    modref_report *report = options->resize(options->resize_user, NULL, sizeof *report);
    if (!report)
        return NULL;
    report->decoded = NULL;
    report->typed = NULL;
    job_start(&report->job, options, NULL);
    if (label)
        report->job.label = copy_string(&report->job.arena, label);
    return report;
}

modref_report *report_finish(modref_report *report)
{
    if (report)
        outputs_discard(&report->job);
    return report;
}

modref_verdict modref_report_verdict(const modref_report *report)
{
    return report ? job_verdict(&report->job) : MODREF_UNJUDGED;
}

const char *modref_report_error(const modref_report *report)
{
    if (!report)
        return "out of memory";
    return report->job.failed ? report->job.failure : NULL;
}

const modref_finding *modref_report_finding(const modref_report *report, size_t index)
{
    bool listed = report && index < report->job.findings.count;
    return listed ? &report->job.findings.items[index].shown : NULL;
}

const char *modref_report_json(modref_report *report)
{
    return report ? job_json(&report->job) : NULL;
}

void modref_report_free(modref_report *report)
{
    if (!report)
        return;
    job_end(&report->job);
    report->job.options.resize(report->job.options.resize_user, report, 0);
}
