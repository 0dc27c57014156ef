/* Reads reports back, and joins those of shards. */
#include "files.h"
#include "report/report.h"

#include <stdlib.h>

cJSON *accept_report(cJSON *json, text *problem)
{
    const cJSON *results = member(json, "results"), *result;
    if (count_member(json, "report") != REPORT_VERSION || !cJSON_IsArray(results))
        text_printf(problem, "it is not a report of modref-conform --json, version %d",
                    REPORT_VERSION);
    size_t index = 0;
    cJSON_ArrayForEach (result, results) {
        if (!problem->size &&
            (outcome_of(result) == OUTCOME_COUNT || !*string_member(result, "id")))
            text_printf(problem, "result %zu has no id, or no known outcome", index);
        index++;
    }
    if (problem->size) {
        cJSON_Delete(json);
        return NULL;
    }
    settle_claim(json);
    return json;
}

cJSON *load_report(const char *path)
{
    text content = read_text_file(path), problem = {0};
    cJSON *report = accept_report(parse_json_file(path, content.data), &problem);
    if (!report)
        give_up("%s: %s", path, problem.data);
    free(content.data);
    return report;
}

static bool is_one_run(const cJSON *a, const cJSON *b, text *problem)
{
    static const char *const keys[] = {"digest", "suite", "level", "strict", "scope"};
    for (size_t i = 0; !problem->size && i < sizeof keys / sizeof *keys; i++)
        if (!cJSON_Compare(member(a, keys[i]), member(b, keys[i]), true))
            text_printf(problem, "its \"%s\" is missing, or not that of the first report", keys[i]);
    if (!problem->size && !same(name_of(a), name_of(b)))
        text_put(problem, "it is of another implementation; if only the command's path differs, "
                          "run the shards with one --name");
    return !problem->size;
}

bool merge_report(cJSON *whole, cJSON *shard, text *problem)
{
    if (!is_one_run(whole, shard, problem))
        return false;
    /* Both lists are in the order of their numbers. */
    cJSON *lists[] = {member(whole, "results"), member(shard, "results")};
    cJSON *joined = allocated(cJSON_CreateArray());
    for (size_t last = 0; !problem->size && (lists[0]->child || lists[1]->child);) {
        size_t first = count_member(lists[0]->child, "number");
        cJSON *from = lists[!lists[0]->child ||
                            (lists[1]->child && count_member(lists[1]->child, "number") < first)];
        cJSON *result = cJSON_DetachItemViaPointer(from, from->child);
        cJSON_AddItemToArray(joined, result);
        if (count_member(result, "number") <= last) {
            text_put(problem, "it overlaps another report at ");
            put_json(problem, member(result, "id"));
        }
        last = count_member(result, "number");
    }
    set_member(whole, "results", joined);
    if (!member(whole, "advice"))
        add_unless_empty(whole, "advice", string_member(shard, "advice"));
    settle_claim(whole);
    return !problem->size;
}
