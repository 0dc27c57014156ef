#include "repair/diff/diff.h"
#include "oracles/oracles.h"

#include "core/json.h"
#include "core/text.h"

static bool selects(const modref_input *input, const cJSON *loss)
{
    const char *setting = cJSON_GetStringValue(json_get(loss, "setting"));
    modref_options options = *fuzz_options();
    options.selection[equal(setting, "options")      ? MODREF_SELECT_OPTIONS
                      : equal(setting, "parameters") ? MODREF_SELECT_PARAMETERS
                                                     : MODREF_SELECT_APPEARANCE] =
        cJSON_GetStringValue(json_get(loss, "selection"));
    modref_report *report = modref_decode(input, NULL, &options);
    bool is_taken = true;
    for (size_t i = 0; i < report->job.findings.count; i++)
        is_taken &= !starts_with(report->job.findings.items[i].shown.rule, "bem.selection.");
    modref_report_free(report);
    return is_taken;
}

/* The number of changes, or -1 if the two cannot be compared. */
static int count_changes(const modref_input *old, const modref_input *new)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    diff_inputs(&job, old, new, NULL);
    int count = job.failed ? -1 : cJSON_GetArraySize(json_get(job.result, "changes"));
    const cJSON *loss, *lost = json_get(job.result, "lost");
    FUZZ_REQUIRE(job.failed || job_verdict(&job) == (lost->child ? MODREF_WARN : MODREF_OK));
    cJSON_ArrayForEach (loss, lost) {
        FUZZ_REQUIRE(count != 0);
        /* The old default may be illegal, and then no selection without options is taken. */
        if (json_get(loss, "game_message"))
            FUZZ_REQUIRE(selects(old, loss));
        if (json_get(loss, "selection"))
            FUZZ_REQUIRE(!selects(new, loss));
    }
    job_end(&job);
    return count;
}

void require_diffs_agree(const modref_input *one, const modref_input *other)
{
    FUZZ_REQUIRE(count_changes(one, one) <= 0);
    int forth = count_changes(one, other), back = count_changes(other, one);
    FUZZ_REQUIRE(forth < 0 || back < 0 || (forth == 0) == (back == 0));
}
