#include "cli/show.h"

static void run(struct invocation *call)
{
    for (size_t i = 0; i < call->operands.count; i++) {
        modref_input input = {.path = call->operands.items[i]};
        show_report(call, modref_inspect(&input, &call->options), print_outline);
    }
}

const struct command inspect_command = {
    .name = "inspect",
    .operands = "PATH...",
    .summary = "Say what is inside a package, an actor, a motion or a mod.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {VALIDATION_FLAGS},
    .run = run,
};
