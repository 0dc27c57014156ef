/* `explain`: a rule, a line of the game's log, or a whole log (spec/log.md). */
#include "api/api.h"
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/log/log.h"

static void explain_line(struct job *job, const char *text)
{
    struct log_matcher matcher;
    struct line_meaning meaning = {.rules = {rule_named(text)}, .rule_count = 1, .is_known = true};
    if (meaning.rules[0] == NO_RULE && log_matcher_start(&matcher, &job->arena))
        meaning = match_line(&matcher, text);
    cJSON *rules = json_add_array(job->result, "rules");
    for (size_t i = 0; !job->failed && i < meaning.rule_count; i++)
        describe_rule(rules, &job->arena, meaning.rules[i]);
    if (meaning.message && meaning.message->meaning) {
        json_add_string(job->result, "meaning", meaning.message->meaning);
        json_add_string(job->result, "advice", meaning.message->advice);
    }
    if (!meaning.is_known)
        job_fail(job, "\"%.200s\" is no rule id, no file and no known message of the game", text);
}

static void explain_log(struct job *job, const modref_input *input)
{
    struct source source;
    /* Android's log starts with a bracket, as a runtime.ini does. */
    if (!accept_kind(job, input->path, identify(job, input), ONLY(KIND_SETTINGS), "a log") ||
        !source_open(&source, &job->arena, input))
        return;
    if (source.size > LARGEST_LOG) {
        job_over_limit(job, "the log is over %s; keep only its end", size_text(LARGEST_LOG));
        return;
    }
    char *text = (char *)source_load(&source, &job->arena, 0, source.size);
    if (text && (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")))
        job_fail(job, "the log is UTF-16 text; save it as UTF-8");
    struct launch launch;
    struct log_events events;
    if (job->failed || !text ||
        !read_last_launch(&launch, &job->arena, text, (size_t)source.size) ||
        !find_events(&events, &job->arena, &launch))
        return;
    if (events.unknown.count < launch.lines.count)
        describe_log(job, &launch, &events);
    else
        job_fail(job, "no line is a known message of the model loader; %s were read",
                 grouped(launch.lines.count + launch.other_lines));
}

modref_report *modref_explain(const char *text, const modref_options *options)
{
    const char *line = text + strspn(text, " \t\r\n"), *rest = line + strcspn(line, "\r\n");
    if (rest[strspn(rest, " \t\r\n")])
        return modref_explain_log(&(modref_input){.data = text, .size = strlen(text)}, options);
    modref_report *report = report_new(options, NULL);
    if (report)
        explain_line(&report->job, text);
    return report;
}

modref_report *modref_explain_log(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    if (report)
        explain_log(&report->job, input);
    return report;
}
