/* `budget`: what a package, or a team of them, costs to upload (spec/upload.md 2). */
#include "runtime/upload/budget.h"

#include "api/api.h"
#include "runtime/upload/device.h"

static void budget_team(modref_report *report, const modref_input *inputs, size_t count,
                        const modref_budget_request *request, const struct package_opener *opener)
{
    struct job *job = &report->job;
    struct budget_request wanted = {.measure = request->measure, .opener = opener};
    struct team team = {0};
    bool *is_costed = NEW(&job->arena, bool, count);
    struct device phone;
    if (!is_costed || !read_conversion(&wanted.conversion, job, &request->conversion) ||
        !read_device(&phone, job, request->device_formats))
        return;
    wanted.phone_has_bc = phone.has_bc;
    wanted.conversion.phone_has_astc &= phone.has_astc;
    for (size_t i = 0; i < count; i++) {
        modref_report *part = report_add_part(report, inputs[i].path);
        if (!part)
            return;
        is_costed[i] = accept_package(&part->job, &inputs[i]) &&
                       budget_package(&part->job, &inputs[i], &wanted, &team);
    }
    for (size_t i = 0; i < count; i++) {
        modref_report *part = report->parts.items[i];
        if (count > 1)
            describe_team(&part->job, &team);
        if (is_costed[i] && request->limits_upload)
            check_upload_limit(&part->job, &team, request->max_upload);
        report_finish_part(report, part);
    }
}

modref_report *budget_inputs(const modref_input *inputs, size_t count,
                             const modref_budget_request *request,
                             const struct package_opener *opener, const modref_options *options)
{
    static const modref_budget_request defaults = {0};
    modref_report *report = report_new(options, NULL);
    if (report && (count || job_fail(&report->job, "there is no package to cost")))
        budget_team(report, inputs, count, request ? request : &defaults, opener);
    return report;
}

modref_report *modref_budget(const modref_input *inputs, size_t count,
                             const modref_budget_request *request, const modref_options *options)
{
    return budget_inputs(inputs, count, request, NULL, options);
}
