#include "repair/diff/diff.h"
#include "cli/console.h"
#include "cli/language.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"

static void print_loss(const cJSON *loss)
{
    say("  %s", tr(text_in(loss, "message")));
    if (text_in(loss, "selection"))
        say("    for example: %s=%s", text_in(loss, "setting"), text_in(loss, "selection"));
    say("    then %s", text_in(loss, "effect"));
    if (text_in(loss, "game_message"))
        say("    the game logs: %s", text_in(loss, "game_message"));
}

#define known_size(upload, key)                                                                    \
    (cJSON_IsNumber(json_get(upload, key)) ? size_in(upload, key) : "unknown")

static void print_upload(const cJSON *upload)
{
    if (!cJSON_IsNumber(json_get(upload, "old_bytes")) &&
        !cJSON_IsNumber(json_get(upload, "new_bytes")))
        return;
    say("upload on %s: %s -> %s; in the worst selection %s -> %s", text_in(upload, "platform"),
        known_size(upload, "old_bytes"), known_size(upload, "new_bytes"),
        known_size(upload, "old_worst_bytes"), known_size(upload, "new_worst_bytes"));
}

static void print_diff(const cJSON *result)
{
    const cJSON *item, *changes = json_get(result, "changes");
    const char *saved = json_get(result, "upload") ? "saved selections" : "saved games";
    if (cJSON_IsTrue(json_get(result, "selections_survive")))
        say_in(GREEN, "players' %s survive", saved);
    else
        say_in(YELLOW, "players' %s do not survive:", saved);
    cJSON_ArrayForEach (item, json_get(result, "lost"))
        print_loss(item);
    if (!changes->child) {
        say("nothing that the game reads has changed");
        return;
    }
    cJSON_ArrayForEach (item, changes)
        say("%s", tr(text_in(item, "message")));
    cJSON_ArrayForEach (item, json_get(result, "upload"))
        print_upload(item);
}

static void run(struct invocation *call)
{
    modref_input old = {.path = call->operands.items[0]}, new = {.path = call->operands.items[1]};
    modref_game game = read_game_flags(call);
    struct job job;
    job_start(&job, &call->options, new.path);
    diff_inputs(&job, &old, &new, &game);
    show(call, &job, print_diff);
    job_end(&job);
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Say what changed in a package or a mod, and whether saved selections survive.",
    .fewest_operands = 2,
    .most_operands = 2,
    .flags = {GAME_DIR_FLAGS},
    .run = run,
};
