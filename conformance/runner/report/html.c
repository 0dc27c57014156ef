/* One page that needs no other file: a column for each report, and a row for each section. */
#include "report/report.h"
#include "report/sections.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { EXAMPLES = 3 };

static const char head[] =
    "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>modref conformance</title>\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:68rem;margin:2rem auto;padding:0 1rem}\n"
    "h2{margin-top:2.2rem}h3{margin:0 0 .4rem;overflow-wrap:anywhere}svg{max-width:100%}\n"
    "section{border:1px solid #8885;border-radius:8px;padding:.8rem 1rem;margin:.8rem 0}\n"
    "section p{margin:.3rem 0;font-weight:600}\n"
    "pre{white-space:pre-wrap;overflow-wrap:anywhere;font-size:13px;margin:.4rem 0}\n"
    "div{overflow-x:auto}table{border-collapse:collapse;width:100%}\n"
    "th,td{border-bottom:1px solid #8884;padding:.25rem .6rem;text-align:left}\n"
    "thead th{overflow-wrap:anywhere;min-width:7rem}tbody th{font-weight:400}\n"
    "td{white-space:nowrap;font-variant-numeric:tabular-nums}small{opacity:.75}\n"
    ".pass{background:#2e7d3230}.part{background:#d4a72c38}"
    ".fail{background:#c6282840;font-weight:600}\nsummary{cursor:pointer}\n"
    "</style>\n<h1>modref conformance</h1>\n";

/* A result's row is the section of its rule or, for a sound file, the topic in its id. */
typedef struct {
    const char *row;
    size_t length, column;
    bool is_topic;
    outcome kind;
} placed;

static placed place(const cJSON *result, size_t column)
{
    const char *section = string_member(result, "section"), *id = string_member(result, "id");
    section = *section ? section : section_of_rule(string_member(result, "rule"));
    if (*section)
        return (placed){section, strlen(section), column, false, outcome_of(result)};
    size_t area = strcspn(id, "/");
    bool has_topic = id[area] && strchr(id + area + 1, '/');
    return (placed){id, has_topic ? area + 1 + strcspn(id + area + 1, "/") : area, column, true,
                    outcome_of(result)};
}

static size_t digits_at(const placed *item, size_t start)
{
    size_t end = start;
    while (end < item->length && isdigit((unsigned char)item->row[end]))
        end++;
    return end - start;
}

/* Section 10 follows section 9. */
static int compare_rows(const void *first, const void *second)
{
    const placed *a = first, *b = second;
    if (a->is_topic != b->is_topic)
        return a->is_topic - b->is_topic;
    for (size_t i = 0; i < a->length && i < b->length; i++) {
        if (digits_at(a, i) != digits_at(b, i))
            return digits_at(a, i) < digits_at(b, i) ? -1 : 1;
        if (a->row[i] != b->row[i])
            return (unsigned char)a->row[i] - (unsigned char)b->row[i];
    }
    return (a->length > b->length) - (a->length < b->length);
}

static void put_cell(text *to, const placed *first, const placed *end, size_t column)
{
    size_t counts[OUTCOME_COUNT] = {0};
    for (const placed *item = first; item < end; item++)
        counts[item->kind] += item->column == column;
    size_t passed = counts[PASSED] + counts[UNEXPECTED_PASS];
    size_t failed = counts[FAILED] + counts[KNOWN_FAILURE];
    size_t unasked = counts[SKIPPED] + counts[NOT_RUN];
    size_t unscored = counts[UNSCORED_AGREES] + counts[UNSCORED_DIFFERS];
    if (passed + failed)
        text_printf(to, "<td class=\"%s\">%zu of %zu",
                    failed    ? "fail"
                    : unasked ? "part"
                              : "pass",
                    passed, passed + failed);
    else
        text_printf(to, "<td><small>%s</small>", unscored ? "not scored" : "not run");
    if (unasked && passed + failed)
        text_printf(to, " <small>and %zu not run</small>", unasked);
    text_put(to, "</td>");
}

static void put_row(text *to, const placed *first, const placed *end, size_t columns)
{
    text row = {0};
    text_add(&row, first->row, first->length);
    text_put(to, "<tr><th scope=\"row\">");
    text_put_markup(to, row.data);
    text_put(to, " <small>");
    text_put_markup(to, first->is_topic ? "" : title_of_section(row.data));
    text_put(to, "</small></th>");
    for (size_t column = 0; column < columns; column++)
        put_cell(to, first, end, column);
    text_put(to, "</tr>\n");
    free(row.data);
}

static void open_table(text *to, const cJSON *reports, bool of_topics)
{
    text_printf(to, "<h2>%s</h2>\n<div><table><thead><tr><th>%s</th>",
                of_topics ? "Sound files and their results"
                          : "Rules, by section of the specification",
                of_topics ? "Topic" : "Section");
    const cJSON *report;
    cJSON_ArrayForEach (report, reports) {
        text_put(to, "<th>");
        text_put_markup(to, name_of(report));
        text_put(to, "</th>");
    }
    text_put(to, "</tr></thead><tbody>\n");
}

static void put_tables(text *to, const cJSON *reports)
{
    const cJSON *report, *result;
    size_t most = 1, count = 0, columns = 0;
    cJSON_ArrayForEach (report, reports)
        most += (size_t)cJSON_GetArraySize(member(report, "results"));
    placed *all = allocated(calloc(most, sizeof *all));
    cJSON_ArrayForEach (report, reports) {
        cJSON_ArrayForEach (result, member(report, "results"))
            all[count++] = place(result, columns);
        columns++;
    }
    qsort(all, count, sizeof *all, compare_rows);
    for (const placed *first = all, *end = all; first < all + count; first = end) {
        while (end < all + count && compare_rows(first, end) == 0)
            end++;
        if (first == all || first[-1].is_topic != first->is_topic)
            open_table(to, reports, first->is_topic);
        put_row(to, first, end, columns);
        if (end == all + count || end->is_topic != first->is_topic)
            text_put(to, "</tbody></table></div>\n");
    }
    free(all);
}

static void put_preformatted(text *to, text *lines)
{
    text_put(to, "<pre>");
    text_put_markup(to, text_of(lines));
    text_put(to, "</pre>");
    free(lines->data);
}

static void put_claim(text *to, const cJSON *report)
{
    text_put(to, "<section><h3>");
    text_put_markup(to, name_of(report));
    text_put(to, "</h3>\n");
    put_badge(to, report);
    text_put(to, "<p>");
    text_put_markup(to, string_member(report, "claim"));
    text_put(to, "</p>");
    text terms = {0};
    put_terms(&terms, report);
    put_preformatted(to, &terms);
    text_put(to, "</section>\n");
}

static void put_group(text *to, const failure_group *group)
{
    text cause = {0}, examples = {0};
    put_cause(&cause, group);
    text_put(to, "<details><summary>");
    text_put_markup(to, cause.data);
    text_put(to, "</summary>");
    for (size_t i = 0; i < group->count && i < EXAMPLES; i++) {
        const cJSON *result = group->results[i];
        /* A published page should not show the paths of the machine that it was made on. */
        text_printf(&examples, "%s (%s)\n  expected: %s\n  got:      %s\n",
                    string_member(result, "id"), string_member(result, "profile"),
                    string_member(result, "expected"), string_member(result, "got"));
    }
    put_preformatted(to, &examples);
    text_put(to, "</details>\n");
    free(cause.data);
}

static void put_failures(text *to, const cJSON *report, outcome kind, const char *heading)
{
    failure_groups found = group_failures(report, kind);
    if (found.count) {
        text_printf(to, "<h2>%s of ", heading);
        text_put_markup(to, name_of(report));
        text_put(to, "</h2>\n");
    }
    for (size_t i = 0; i < found.count; i++)
        put_group(to, &found.groups[i]);
    free_groups(&found);
}

text html_report(const cJSON *reports)
{
    text page = {0};
    text_put(&page, head);
    const cJSON *report;
    bool same_cases = true;
    cJSON_ArrayForEach (report, reports) {
        put_claim(&page, report);
        same_cases &=
            same(string_member(report, "digest"), string_member(reports->child, "digest"));
    }
    if (!same_cases)
        text_put(&page, "<p><strong>These runs had different cases, so their scores cannot be "
                        "compared.</strong></p>\n");
    put_tables(&page, reports);
    cJSON_ArrayForEach (report, reports) {
        put_failures(&page, report, FAILED, "Failures");
        put_failures(&page, report, KNOWN_FAILURE, "Known failures");
    }
    text_put(&page, "</html>\n");
    return page;
}
