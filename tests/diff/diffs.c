#include "diff/diffs.h"

#include "core/json_write.h"
#include "support/schema.h"

static const cJSON *diff_of_inputs(modref_input old, modref_input new,
                                   const modref_options *options)
{
    static const cJSON *schema;
    schema = schema ? schema : read_schema("diff");
    struct job job;
    job_start(&job, options, "new");
    diff_inputs(&job, &old, &new, NULL);
    const char *fault = closed_schema_fault(schema, parse_json(json_print(&job.arena, job.result)));
    cr_assert_null(fault, "%s", fault);
    const cJSON *report = parse_json(job_json(&job.arena, &job));
    job_end(&job);
    return report;
}

const cJSON *diff_of(const char *old, const char *new)
{
    return diff_of_inputs((modref_input){.path = old}, (modref_input){.path = new}, NULL);
}

const cJSON *lenient_diff_of(const char *old, const char *new)
{
    modref_options options = DEFAULT_OPTIONS;
    options.skip_validation = true;
    memset(options.ignored, true, sizeof options.ignored);
    return diff_of_inputs((modref_input){.path = old}, (modref_input){.path = new}, &options);
}

const char *messages_of(const cJSON *report, const char *list)
{
    if (json_at(report, "error"))
        return string_at(report, "error");
    struct text text = {.arena = &test_job()->arena};
    const cJSON *item;
    cJSON_ArrayForEach (item, json_at(report, list))
        text_add(&text, "%s%s", text.length ? "\n" : "", string_at(item, "message"));
    return text_string(&text);
}

const char *replaced(const char *text, const char *from, const char *to)
{
    from = with_double_quotes(from);
    cr_assert(strstr(text, from), "%s", from);
    struct text result = {.arena = &test_job()->arena};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from))
        text_add(&result, "%.*s%s", (int)(found - text), text, with_double_quotes(to));
    text_add(&result, "%s", text);
    return text_string(&result);
}
