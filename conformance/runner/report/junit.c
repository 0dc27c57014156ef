#include "report/report.h"

#include <stdlib.h>

static void put_testcase(text *to, const cJSON *result)
{
    outcome kind = outcome_of(result);
    text_put(to, "  <testcase classname=\"");
    text_put_markup(to, string_member(result, "profile"));
    text_put(to, "\" name=\"");
    text_put_markup(to, string_member(result, "id"));
    text_printf(to, "\" time=\"%.3f\">", (double)count_member(result, "milliseconds") / 1000);
    if (kind == FAILED || kind == UNEXPECTED_PASS) {
        text details = {0};
        put_details(&details, result);
        text_put(to, "<failure message=\"");
        text_put_markup(to,
                        kind == FAILED ? string_member(result, "got") : "a known failure passed");
        text_put(to, "\">");
        text_put_markup(to, text_of(&details));
        text_put(to, "</failure>");
        free(details.data);
    } else if (kind != PASSED) {
        text_printf(to, "<skipped message=\"%s\"/>", outcome_words[kind].counted);
    }
    text_put(to, "</testcase>\n");
}

text junit_report(const cJSON *report)
{
    const cJSON *results = member(report, "results"), *result;
    size_t count = (size_t)cJSON_GetArraySize(results);
    size_t failures = count_of(report, FAILED) + count_of(report, UNEXPECTED_PASS);
    text out = {0};
    text_printf(&out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"modref-conform\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                "skipped=\"%zu\">\n",
                count, failures, count - failures - count_of(report, PASSED));
    cJSON_ArrayForEach (result, results)
        put_testcase(&out, result);
    text_put(&out, "</testsuite>\n</testsuites>\n");
    return out;
}
