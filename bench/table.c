#include "results.h"

enum { COLUMNS = 8 };

struct row {
    const char *cells[COLUMNS];
};

static const char *duration(struct arena *arena, double seconds)
{
    if (seconds >= 0.9995)
        return format_string(arena, "%.3g s", seconds);
    if (seconds >= 0.9995e-3)
        return format_string(arena, "%.3g ms", seconds * 1e3);
    return format_string(arena, "%.3g us", seconds * 1e6);
}

static const char *times(struct arena *arena, const cJSON *contender)
{
    if (!contender)
        return "";
    return format_string(arena, "%s / %s", duration(arena, number_of(contender, "median_seconds")),
                         duration(arena, number_of(contender, "p99_seconds")));
}

static const char *amount(struct arena *arena, const cJSON *result, const char *key)
{
    double value = number_of(result, key);
    const char *unit = string_of(result, "unit");
    return format_string(arena, value < 999.5 ? "%.3g%s%s" : "%.0f%s%s", value,
                         equal(unit, "x") ? "" : " ", unit);
}

static const char *outcome(struct arena *arena, const cJSON *result)
{
    struct text text = {.arena = arena};
    if (json_get(result, "value"))
        text_add(&text, "%s", amount(arena, result, "value"));
    if (json_get(result, "baseline"))
        text_add(&text, higher_is_better(result) ? " as fast" : " the time");
    if (json_get(result, "previous"))
        text_add(&text, " (%swas %s)",
                 cJSON_IsTrue(json_get(result, "regressed")) ? "REGRESSED, " : "",
                 amount(arena, result, "previous"));
    return text_string(&text);
}

static const char *target(struct arena *arena, const cJSON *result)
{
    if (!json_get(result, "target"))
        return "";
    return format_string(arena, "at %s %s: %s", higher_is_better(result) ? "least" : "most",
                         amount(arena, result, "target"),
                         cJSON_IsTrue(json_get(result, "met")) ? "met" : "MISSED");
}

static struct row row_of(struct arena *arena, const cJSON *result)
{
    const cJSON *baseline = json_get(result, "baseline");
    double repeats = number_of(result, "repeats");
    return (struct row){
        {string_of(result, "case"), string_of(result, "name"), outcome(arena, result),
         target(arena, result), times(arena, json_get(result, "ours")), string_of(baseline, "name"),
         times(arena, baseline), repeats > 0 ? format_string(arena, "%.0f", repeats) : ""}};
}

static void add_row(struct text *text, struct row row, const size_t widths[COLUMNS])
{
    for (size_t i = 0; i < COLUMNS; i++)
        text_add(text, "| %-*s ", (int)widths[i], row.cells[i]);
    text_add(text, "|\n");
}

const char *results_table(struct arena *arena, const cJSON *run)
{
    static const struct row HEADING = {{"Case", "Input", "Result", "Target", "Median / p99",
                                        "Baseline", "Its median / p99", "Repeats"}};
    size_t widths[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        widths[i] = strlen(HEADING.cells[i]);
    const cJSON *result;
    cJSON_ArrayForEach (result, json_get(run, "results")) {
        struct row row = row_of(arena, result);
        for (size_t i = 0; i < COLUMNS; i++)
            widths[i] = MAX(widths[i], strlen(row.cells[i]));
    }

    struct text text = {.arena = arena};
    add_row(&text, HEADING, widths);
    for (size_t i = 0; i < COLUMNS; i++) {
        for (size_t k = 0; k < widths[i] + 3; k++)
            text_add(&text, k ? "-" : "|");
    }
    text_add(&text, "|\n");
    cJSON_ArrayForEach (result, json_get(run, "results"))
        add_row(&text, row_of(arena, result), widths);
    text_add(&text, "\nMeasured on: %s.\n", string_of(run, "machine"));
    return text_string(&text);
}
