#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"

static void print_result(const cJSON *result)
{
    if (text_in(result, "task"))
        say("by the export task %s", text_in(result, "task"));
    if (text_in(result, "unused_task")) {
        say_in(YELLOW,
               "the export task %s was not applied; pack it instead to get its name and sliders",
               text_in(result, "unused_task"));
    }
    print_written(result);
}

static void run(struct invocation *call)
{
    const char *output = NULL;
    if (flag_given(call, "--out") && !flag_required(call, "--out", &output))
        return;
    bool as_zip = flag_given(call, "--zip") || (output && ends_with_ignoring_case(output, ".zip"));
    show_report(call,
                modref_pack(call->operands.items[0], output, as_zip ? MODREF_ZIP : MODREF_BINARY,
                            &call->options),
                print_result);
}

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the package to write; an export task names its own", "-o"},
    {"--zip", NULL, "write a single-model ZIP, as an output named .zip does", NULL},
    {0},
};

const struct command pack_command = {
    .name = "pack",
    .operands = "PROJECT",
    .summary = "Make a package from a project.json, an export task, or the folder of either.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS},
    .run = run,
};
