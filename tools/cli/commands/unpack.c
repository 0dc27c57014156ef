#include "cli/show.h"

static void run(struct invocation *call)
{
    const char *output;
    if (!flag_required(call, "--out", &output))
        return;
    modref_input input = {.path = call->operands.items[0]};
    show_report(call, modref_unpack(&input, output, &call->options), print_written);
}

static const struct flag FLAGS[] = {
    {"--out", "DIR", "the folder to write, which without --force must be new or empty", "-o"},
    {0},
};

const struct command unpack_command = {
    .name = "unpack",
    .operands = "PACKAGE",
    .summary = "Turn a package into a project.json and its payload files.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, IGNORE_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
