/* `explain`. A log is explained or refused; every line of its last launch is counted once; and CRLF
 * line ends change nothing. */
#include "target.h"

#include "api/api.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/text.h"

static uint64_t count_of(const cJSON *log, const char *key)
{
    return (uint64_t)json_get(log, key)->valuedouble;
}

/* A single line is a rule, a message of the game, or said to be neither. */
static void explain_line(const char *text)
{
    modref_report *report = modref_explain(text, fuzz_options());
    FUZZ_REQUIRE(modref_report_json(report));
    FUZZ_REQUIRE(modref_report_verdict(report) ==
                 (modref_report_error(report) ? MODREF_UNJUDGED : MODREF_OK));
    modref_report_free(report);
}

void fuzz_log(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct text crlf = {.arena = &job.arena};
    uint64_t lines = 1;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
            text_add(&crlf, "\r");
        text_add_bytes(&crlf, &data[i], 1);
        lines += data[i] == '\n' || data[i] == '\r';
    }
    modref_report *own =
        modref_explain_log(&(modref_input){.data = data, .size = size}, fuzz_options());
    modref_report *twin = modref_explain_log(
        &(modref_input){.data = text_string(&crlf), .size = crlf.length}, fuzz_options());
    if (own && twin && !modref_report_error(own) && !modref_report_error(twin)) {
        const cJSON *log = json_get(own->job.result, "log");
        FUZZ_REQUIRE(count_of(log, "known_lines") > 0);
        FUZZ_REQUIRE(count_of(log, "first_line") - 1 + count_of(log, "known_lines") +
                         count_of(log, "unknown_lines") + count_of(log, "other_lines") <=
                     lines);
        const char *a = json_print(&job.arena, own->job.result),
                   *b = json_print(&job.arena, twin->job.result);
        FUZZ_REQUIRE(job.failed || equal(a, b));
    }
    modref_report_free(own);
    modref_report_free(twin);
    if (lines == 1)
        explain_line(text_string(&crlf));
    job_end(&job);
}
