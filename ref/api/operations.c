#include "api/format.h"
#include "api/report.h"

modref_report *modref_validate(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    if (report)
        validate_input(&report->job, input);
    return report;
}

modref_report *modref_inspect(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    if (report)
        inspect_input(&report->job, input);
    return report;
}
