#include "cli/load_summary.h"
#include "cli/show.h"
#include "modref/runtime.h"

static void run(struct invocation *call)
{
    modref_load_request request = {.script = flag_value(call, "--script"),
                                   .device_formats = flag_value(call, "--device-formats")};
    request.profile = flag_value(call, "--profile");
    if (!request.profile || !*request.profile) {
        usage_error(call, "--profile is required: it describes the game's character, as the "
                          "folder tools/CustomModel/catalog of Better Endfield does");
        return;
    }
    call->options.take_part = show_prediction;
    call->options.take_part_user = call;
    finish_whole(call,
                 modref_load(call->operands.items, call->operands.count, &request, &call->options));
}

static const struct flag FLAGS[] = {
    {"--profile", "PATH",
     "a catalog, target profile, preview pack, native metadata or game profile, or a folder of "
     "them",
     NULL},
    {"--script", "FILE", "play events: deliver, configure, clone, unload, restart", NULL},
    {"--device-formats", "FORMATS", "of the Android device: astc (default), bc, both or none",
     NULL},
    {"--appearance", "ID", "only this appearance of 1.0 packages, and not every one", NULL},
    {"--options", "CHOICES", "only these choices, as 'group:choice&group:choice', and not all",
     NULL},
    {"--parameters", "TICKS", "slider positions, as 'id:500&id:0'", NULL},
    {"--verbose", NULL, "list what is bound in each model, and every note", NULL},
    {0},
};

const struct command load_command = {
    .name = "load",
    .operands = "PATH...",
    .summary = "Predict what the game does with packages, or with a runtime.ini.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {FLAGS, PLATFORM_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
