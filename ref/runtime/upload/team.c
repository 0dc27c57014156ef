#include "runtime/upload/budget.h"

#include "core/json_write.h"
#include "core/text.h"

void team_add(struct team_total *total, const struct upload *chosen,
              const struct worst_upload *worst)
{
    total->packages++;
    tally_add(&total->chosen, chosen);
    total->worst_bytes += worst->bytes;
    total->worst_is_a_bound |= !worst->exact;
}

static void describe_total(cJSON *object, const struct team_total *total)
{
    json_add_count(object, "packages", total->packages);
    describe_tally(object, &total->chosen);
    describe_worst_bytes(object, total->worst_bytes, !total->worst_is_a_bound);
}

void describe_team(struct job *job, const struct team *team)
{
    cJSON *json = json_add_object(job->result, "team");
    describe_total(json, &team->totals[ASKED_VIEW]);
    cJSON *platforms = json_add_object(json, "platforms");
    for (int i = 0; i < BEM_PLATFORM_COUNT; i++)
        describe_total(json_add_object(platforms, BEM_PLATFORM_NAMES[i]), &team->totals[i]);
}

void check_upload_limit(struct job *job, const struct team *team, uint64_t limit)
{
    const struct team_total *total = &team->totals[ASKED_VIEW];
    const char *const *wanted = job->options.selection;
    bool named = wanted[MODREF_SELECT_APPEARANCE] || wanted[MODREF_SELECT_OPTIONS];
    uint64_t chosen = tally_bytes(&total->chosen), bytes = named ? chosen : total->worst_bytes;
    if (bytes <= limit)
        return;
    if (total->worst_is_a_bound && chosen <= limit) {
        job_over_limit(job,
                       "the search for the worst selection ran out of work, and its bound of "
                       "%s is over the upload limit",
                       size_text(bytes));
        return;
    }
    report(job, BUDGET_UPLOAD_LIMIT, AT_ROOT,
           "%s uploads %s (%s bytes) in its %s selection, over the limit of %s (%s bytes)",
           total->packages > 1 ? "the team" : "the package", size_text(bytes), grouped(bytes),
           named ? "chosen" : "worst", size_text(limit), grouped(limit));
}
