/* One mistake fails many cases. Grouped by rule and symptom, it shows as one. */
#include "report/report.h"

#include <stdlib.h>
#include <string.h>

static int compare_causes(const cJSON *a, const cJSON *b)
{
    int order = strcmp(string_member(a, "rule"), string_member(b, "rule"));
    return order ? order : strcmp(string_member(a, "symptom"), string_member(b, "symptom"));
}

static int compare_numbers(const cJSON *a, const cJSON *b)
{
    size_t first = count_member(a, "number"), second = count_member(b, "number");
    return (first > second) - (first < second);
}

static int compare_results(const void *a, const void *b)
{
    const cJSON *first = *(const cJSON *const *)a, *second = *(const cJSON *const *)b;
    int order = compare_causes(first, second);
    return order ? order : compare_numbers(first, second);
}

static int compare_groups(const void *a, const void *b)
{
    const failure_group *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return compare_numbers(first->results[0], second->results[0]);
}

failure_groups group_failures(const cJSON *report, outcome kind)
{
    size_t most = count_of(report, kind) + 1, count = 0;
    failure_groups found = {.groups = allocated(calloc(most, sizeof *found.groups)),
                            .storage = allocated(calloc(most, sizeof(cJSON *)))};
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results"))
        if (outcome_of(result) == kind)
            found.storage[count++] = result;
    qsort(found.storage, count, sizeof(cJSON *), compare_results);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_causes(found.storage[i - 1], found.storage[i]) != 0)
            found.groups[found.count++].results = &found.storage[i];
        found.groups[found.count - 1].count++;
    }
    qsort(found.groups, found.count, sizeof *found.groups, compare_groups);
    return found;
}

void free_groups(failure_groups *found)
{
    free(found->groups);
    free(found->storage);
}

void put_cause(text *to, const failure_group *group)
{
    const cJSON *first = group->results[0];
    text line = {0};
    text_put(&line, member(first, "rule") ? string_member(first, "rule") : "sound files");
    if (member(first, "section"))
        text_printf(&line, " (%s)", string_member(first, "section"));
    text_printf(&line, ": %s in %zu %s",
                member(first, "symptom") ? string_member(first, "symptom") : "failed", group->count,
                group->count == 1 ? "trial" : "trials");
    text_put_printable(to, line.data, line.size);
    free(line.data);
}
