/* The score as a small picture. It is green only for a whole run without a failure. */
#include "report/report.h"

#include <stdlib.h>

enum { LETTER_WIDTH = 7, PADDING = 12, LONGEST_NAMES = 60 };

static void put_half(text *to, size_t x, const text *words, const char *colour)
{
    size_t width = words->size * LETTER_WIDTH;
    text_printf(to,
                "<rect x=\"%zu\" width=\"%zu\" height=\"20\" fill=\"%s\"/>"
                "<text x=\"%zu\" y=\"14\" textLength=\"%zu\" fill=\"#fff\">",
                x, width + PADDING, colour, x + PADDING / 2, width);
    text_put_markup(to, words->data);
    text_put(to, "</text>");
}

void put_badge(text *to, const cJSON *report)
{
    const cJSON *scope = member(report, "scope"), *score = member(report, "score");
    text label = {0}, value = {0};
    text_put(&label, "modref ");
    text_put_printable(&label, string_member(report, "suite"), LONGEST_NAMES);
    bool narrowed = count_member(scope, "trials") < count_member(scope, "trials_in_suite");
    for (scope_list list = SCOPE_PROFILES; narrowed && list <= SCOPE_CONTAINERS; list++) {
        if (list == SCOPE_FORMATS)
            continue;
        text_put(&label, list == SCOPE_PROFILES ? " " : ": ");
        put_strings(&label, member(scope, scope_list_names[list]));
    }
    size_t passed = count_member(score, "passed"), scored = count_member(score, "scored");
    bool whole =
        cJSON_IsTrue(member(report, "complete")) && cJSON_GetArraySize(member(scope, "lacks")) == 0;
    text_printf(&value, "level %zu%s, %zu of %zu%s", count_member(report, "level"),
                cJSON_IsTrue(member(report, "strict")) ? " strict" : "", passed, scored,
                whole ? "" : ", in part");

    size_t middle = label.size * LETTER_WIDTH + PADDING;
    size_t width = middle + value.size * LETTER_WIDTH + PADDING;
    text_printf(to,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"20\" "
                "viewBox=\"0 0 %zu 20\" role=\"img\" font-family=\"monospace\" "
                "font-size=\"11.6\"><title>",
                width, width);
    text_put_markup(to, string_member(report, "claim"));
    text_put(to, "</title>");
    put_half(to, 0, &label, "#444c56");
    put_half(to, middle, &value,
             passed < scored || scored == 0 ? "#c62828"
             : whole                        ? "#2e7d32"
                                            : "#9a6700");
    text_put(to, "</svg>\n");
    free(label.data);
    free(value.data);
}
