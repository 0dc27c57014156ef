#include "cli/output_kinds.h"
#include "cli/show.h"

static void run(struct invocation *call)
{
    modref_input input = {.path = call->operands.items[0]};
    show_report(call, modref_decode(&input, flag_value(call, "--out"), &call->options),
                print_outline);
}

static const struct flag FLAGS[] = {
    {"--out", "DIR", "write DIR/component-N/stream-K.bin and indices.bin", "-o"},
    {0},
};

const struct command decode_command = {
    .name = "decode",
    .operands = "PACKAGE",
    .summary = "Build one selection of a package, as a loader must.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {SELECTION_FLAGS, PLATFORM_FLAGS, FLAGS, VALIDATION_FLAGS},
    .run = run,
    .list_earlier = list_decode_outputs,
};
