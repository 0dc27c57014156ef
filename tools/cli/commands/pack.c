#include "cli/show.h"

static void run(struct invocation *call)
{
    const char *output;
    if (!flag_required(call, "--out", &output))
        return;
    bool as_zip = flag_given(call, "--zip") || ends_with_ignoring_case(output, ".zip");
    show_report(call,
                modref_pack(call->operands.items[0], output, as_zip ? MODREF_ZIP : MODREF_BINARY,
                            &call->options),
                print_written);
}

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the package to write", "-o"},
    {"--zip", NULL, "write a single-model ZIP, as an output named .zip does", NULL},
    {0},
};

const struct command pack_command = {
    .name = "pack",
    .operands = "PROJECT",
    .summary = "Make a package from a project.json or its folder.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS},
    .run = run,
};
