#include "repair/retarget/retarget.h"

#include "cli/console.h"
#include "cli/language.h"
#include "cli/result_members.h"
#include "cli/show.h"

static void print_changes(const cJSON *changes)
{
    const cJSON *change;
    say("what has changed in the game:");
    cJSON_ArrayForEach (change, changes) {
        const char *part = text_in(change, "part");
        say("  %s%s%s", part ? part : "", part ? ": " : "", tr(text_in(change, "message")));
    }
}

static bool is_refused(const cJSON *result)
{
    const cJSON *load;
    cJSON_ArrayForEach (load, json_get(result, "loads")) {
        if (equal(text_in(load, "outcome"), "refused"))
            return true;
    }
    return false;
}

static void print_result(const cJSON *result)
{
    const cJSON *item, *changes = json_get(result, "changes");
    if (!json_get(result, "unused_maps"))
        return;
    if (changes->child)
        print_changes(changes);
    else if (json_get(result, "loads") && !is_refused(result))
        say("the target is as the profile has it: there is nothing to change");
    cJSON_ArrayForEach (item, json_get(result, "unused_maps"))
        say("--map had no effect on this package, which has no %s", item->valuestring);
    cJSON_ArrayForEach (item, json_get(result, "loads")) {
        if (equal(text_in(item, "outcome"), "loaded")) {
            say("the result loads on %s with every choice of options%s", text_in(item, "platform"),
                json_get(item, "undecided")->child ? ", as far as the profile can tell" : "");
        }
    }
    print_written(result);
}

static void show_part(void *call, const modref_report *part)
{
    show(call, &part->job, print_result);
}

static bool read_maps(struct invocation *call, struct retarget_request *request)
{
    struct arena *arena = &call->job.arena;
    modref_texts given = flag_values(call, "--map");
    struct name_map *maps = NEW(arena, struct name_map, given.count);
    for (size_t i = 0; maps && i < given.count; i++) {
        const char *text = given.items[i], *equals = strchr(text, '=');
        if (!equals)
            return usage_error(call, "--map takes OLD=NEW, not \"%s\"", text);
        maps[i] = (struct name_map){copy_text(arena, text, (size_t)(equals - text)), equals + 1};
    }
    request->maps = maps;
    request->map_count = given.count;
    return !call->job.failed;
}

static void run(struct invocation *call)
{
    struct retarget_request request = {0};
    if (!flag_required(call, "--profile", &request.profile) || !read_maps(call, &request) ||
        (!flag_given(call, "--dry-run") && !flag_required(call, "--out", &request.output)))
        return;
    call->options.take_part = show_part;
    call->options.take_part_user = call;
    finish_whole(call, repair_retarget(call->operands.items[0], &request, &call->options));
}

static const struct flag FLAGS[] = {
    {"--profile", "PATH", "the updated character: a catalog or any profile that load takes", NULL},
    {"--out", "PATH", "the package to write; for a folder, the folder", "-o"},
    {"--map", "OLD=NEW", "decide a renamed mesh, path, bone, material or texture; may be repeated",
     NULL},
    {"--dry-run", NULL, "list the changes and judge the result, but write nothing", NULL},
    {0},
};

const struct command retarget_command = {
    .name = "retarget",
    .operands = "PATH",
    .summary = "Move a package, or a folder of them, to a character that the game has updated.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS},
    .run = run,
};
