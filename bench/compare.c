#include "results.h"

#include "core/json_write.h"

/* Ratios move by less than this between runs on a quiet machine. */
static const double TOLERANCE = 1.2;

double number_of(const cJSON *object, const char *key)
{
    const cJSON *number = json_get(object, key);
    return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

static double earlier_value(const cJSON *earlier, const cJSON *result)
{
    const cJSON *other;
    cJSON_ArrayForEach (other, json_get(earlier, "results")) {
        if (equal(string_of(other, "case"), string_of(result, "case")) &&
            equal(string_of(other, "name"), string_of(result, "name")))
            return number_of(other, "value");
    }
    return 0;
}

void compare_runs(struct job *job, cJSON *run, const cJSON *earlier)
{
    size_t shared = 0;
    cJSON *result;
    cJSON_ArrayForEach (result, json_get(run, "results")) {
        double now = number_of(result, "value"), before = earlier_value(earlier, result);
        if (now <= 0 || before <= 0)
            continue;
        double worse_by = higher_is_better(result) ? before / now : now / before;
        json_add_number(result, "previous", before);
        json_add_bool(result, "regressed", worse_by > TOLERANCE);
        shared++;
    }
    if (!shared)
        job_fail(job, "the earlier run has no figure in common with this one");
}
