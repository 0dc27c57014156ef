/* What is made of a run, which is JSON as spec/schemas/bench.schema.json describes it. */
#ifndef MODREF_BENCH_RESULTS_H
#define MODREF_BENCH_RESULTS_H

#include "core/json.h"
#include "core/text.h"

enum { RESULTS_VERSION = 1 };

static inline const char *string_of(const cJSON *object, const char *key)
{
    const char *string = cJSON_GetStringValue(json_get(object, key));
    return string ? string : "";
}

/* 0 if it is absent. */
double number_of(const cJSON *object, const char *key);

static inline bool higher_is_better(const cJSON *result)
{
    return equal(string_of(result, "better"), "higher");
}

/* Gives each result that an earlier run shares the members `previous` and `regressed`. */
void compare_runs(struct job *job, cJSON *run, const cJSON *earlier);

/* Markdown, aligned so that it also reads well in a terminal. */
const char *results_table(struct arena *arena, const cJSON *run);

/* SVG: one bar for each ratio, with its target. */
const char *results_plot(struct arena *arena, const cJSON *run);

#endif
