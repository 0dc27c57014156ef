#include "cli/show.h"

static void run(struct invocation *call)
{
    const char *output;
    if (!flag_required(call, "--out", &output))
        return;
    show_report(call,
                modref_bundle(call->operands.items, call->operands.count, output, &call->options),
                print_written);
}

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the ZIP to write", "-o"},
    {0},
};

const struct command bundle_command = {
    .name = "bundle",
    .operands = "PACKAGE...",
    .summary = "Put binary packages into one ZIP for importers.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {FLAGS},
    .run = run,
};
