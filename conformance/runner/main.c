/* modref-conform: runs any implementation on the conformance cases. See docs/implementers.md. */
#include "answers.h"
#include "bench/bench.h"
#include "explore/explore.h"
#include "files.h"
#include "known.h"
#include "large.h"
#include "os.h"
#include "report/report.h"
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_same_file(const char *a, const char *b)
{
    char *first = a && b ? os_absolute_path(a) : NULL, *second = first ? os_absolute_path(b) : NULL;
    bool is_same = second && same(first, second);
    free(first);
    free(second);
    return is_same;
}

/* Before the run, so that a slip costs neither a file nor the time. */
static void check_outputs(const options *o)
{
    const char *const outputs[][2] = {{o->json, o->bench                 ? "\"bench\""
                                                : o->explore_seconds > 0 ? "\"explore\""
                                                                         : "\"report\""},
                                      {o->junit, "<testsuite"},
                                      {o->html, "modref conformance"},
                                      {o->badge, "<svg"},
                                      {o->write_known_failures, ""}};
    for (size_t i = 0; !o->force && i < sizeof outputs / sizeof *outputs; i++) {
        bool is_input = is_same_file(outputs[i][0], o->answers);
        for (int report = 0; report < o->report_count; report++)
            is_input |= is_same_file(outputs[i][0], o->reports[report]);
        if (is_input)
            give_up("%s is an input; --force replaces it", outputs[i][0]);
        refuse_other_kind(outputs[i][0], outputs[i][1]);
    }
}

static void write_reports(const options *o, const cJSON *reports)
{
    const cJSON *report = reports->child;
    const char *paths[] = {o->json, o->junit, o->html, o->badge, o->write_known_failures};
    bool displaced = false;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        displaced |= is_standard_output(paths[i]);
    if (!report->next) {
        text shown = text_report(report, o->verbose);
        fputs(shown.data, displaced ? stderr : stdout);
        free(shown.data);
    }
    if (o->json)
        deliver_json(o->json, report);
    if (o->junit)
        deliver(o->junit, junit_report(report));
    if (o->html)
        deliver(o->html, html_report(reports));
    if (o->badge) {
        text badge = {0};
        put_badge(&badge, report);
        deliver(o->badge, badge);
    }
    if (o->write_known_failures)
        deliver(o->write_known_failures, known_failures_of(report));
}

static void put_steps(text *to, const trial *t)
{
    text_printf(to, "%s, from %s\n", t->id, string_member(t->entry, "source"));
    const cJSON *step;
    cJSON_ArrayForEach (step, member(t->entry, "steps"))
        text_printf(to, "  %s\n", cJSON_IsString(step) ? step->valuestring : "");
}

static void list_trials(const options *o, const suite *s)
{
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        text lines = {0}, shown = {0};
        if (o->print_request)
            put_json_line(&shown, t->request);
        else if (!o->steps)
            text_printf(&lines, "%s %s\n", t->id, t->profile);
        else if (t == s->trials || t[-1].entry != t->entry)
            put_steps(&lines, t);
        text_put_lines(&shown, text_of(&lines), "\n");
        deliver("-", shown);
        free(lines.data);
    }
}

static void add_run(cJSON *reports, const options *o)
{
    suite s = load_suite(o, o->large ? generate_large_cases(o) : find_cases(o));
    if (o->list || o->print_request || o->steps) {
        list_trials(o, &s);
    } else {
        if (o->known_failures)
            mark_known_failures(&s, o->known_failures);
        (o->answers ? judge_answers : run_trials)(o, &s);
        cJSON_AddItemToArray(reports, report_of_run(o, &s));
    }
    free_suite(&s);
}

static void add_stored(cJSON *reports, const options *o)
{
    for (int i = 0; i < o->report_count; i++) {
        cJSON *report = load_report(o->reports[i]);
        text problem = {0};
        if (i == 0 || !o->merge)
            cJSON_AddItemToArray(reports, report);
        else if (merge_report(reports->child, report, &problem))
            cJSON_Delete(report);
        else
            give_up("%s cannot be merged: %s", o->reports[i], problem.data);
    }
}

static int score(const options *o)
{
    cJSON *reports = allocated(cJSON_CreateArray());
    (o->report_count ? add_stored : add_run)(reports, o);
    if (reports->child)
        write_reports(o, reports);
    /* A page of earlier runs is no verdict on any of them. */
    bool judges = reports->child && (o->merge || !o->report_count);
    int status = judges ? exit_status(reports->child) : EXIT_SUCCESS;
    cJSON_Delete(reports);
    return status;
}

int main(int argc, char **argv)
{
    options o = parse_options(argc, argv);
    check_outputs(&o);
    if (o.work && !os_make_folder(o.work))
        give_up("--work: cannot make the folder %s", o.work);
    if (o.protocol.command || o.large)
        os_prepare(o.work);
    int status = o.explore_seconds > 0 ? explore(&o) : o.bench ? bench(&o) : score(&o);
    if (fflush(stdout) != 0)
        give_up("cannot write to standard output");
    return status;
}
