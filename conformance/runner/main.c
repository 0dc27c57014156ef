/* modref-conform: runs any implementation on the conformance cases. See docs/implementers.md. */
#include "known.h"
#include "os.h"
#include "report.h"
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_stdout(const char *path)
{
    return path && same(path, "-");
}

/* Writes the report whole or not at all, and empties it. */
static void deliver(text *report, const char *path)
{
    text partial = {0};
    text_printf(&partial, "%s.partial", path);
    if (is_stdout(path)) {
        fputs(report->data, stdout);
    } else if (!write_file(partial.data, report->data) || !os_replace_file(partial.data, path)) {
        remove(partial.data);
        give_up("cannot write %s", path);
    }
    free(partial.data);
    report->size = 0;
}

static void write_reports(const options *o, const suite *s)
{
    text report = {0};
    put_text_report(&report, o, s);
    bool displaced =
        is_stdout(o->json) || is_stdout(o->junit) || is_stdout(o->write_known_failures);
    fputs(report.data, displaced ? stderr : stdout);
    report.size = 0;
    if (o->json) {
        put_json_report(&report, o, s);
        deliver(&report, o->json);
    }
    if (o->junit) {
        put_junit_report(&report, s);
        deliver(&report, o->junit);
    }
    if (o->write_known_failures) {
        put_known_failures(&report, s);
        deliver(&report, o->write_known_failures);
    }
    free(report.data);
}

static void list_trials(const options *o, const suite *s)
{
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        if (o->print_request) {
            char *request = allocated(cJSON_PrintUnformatted(t->request));
            puts(request);
            cJSON_free(request);
        } else {
            printf("%s %s\n", t->id, t->profile);
        }
    }
}

int main(int argc, char **argv)
{
    options o = parse_options(argc, argv);
    suite s = load_suite(&o);
    int status = EXIT_SUCCESS;
    if (o.list || o.print_request) {
        list_trials(&o, &s);
    } else {
        if (o.known_failures)
            mark_known_failures(&s, o.known_failures);
        run_trials(&o, &s);
        write_reports(&o, &s);
        status = exit_status(&s);
    }
    free_suite(&s);
    if (fflush(stdout) != 0)
        give_up("cannot write to standard output");
    return status;
}
