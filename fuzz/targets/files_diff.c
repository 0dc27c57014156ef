/* `diff` of the input and its `baseline`: packages, X4 mods, libraries or actors. */
#include "oracles/sandbox.h"

#include "repair/diff/diff.h"

static modref_report *diff(struct sandbox *box, const modref_options *options)
{
    modref_game game = asked_game(box);
    modref_report *report = report_new(options, "input");
    if (report) {
        diff_inputs(&report->job, &(modref_input){.path = sandbox_file(box, "baseline")},
                    sandbox_input(box), &game);
    }
    return report;
}

static void run(struct sandbox *box)
{
    modref_input old = {.path = sandbox_file(box, "baseline")};
    if (!old.path || !sandbox_input(box))
        return;
    if (asks(box, "both_ways"))
        require_diffs_agree(&old, sandbox_input(box));
    else
        modref_report_free(run_operation(box, diff));
}

void fuzz_files_diff(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
