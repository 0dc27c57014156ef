#include "cli/console.h"
#include "cli/language.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"

enum { NAMED_FILES = 5 };

static void print_worst(const cJSON *worst)
{
    const cJSON *budget;
    cJSON_ArrayForEach (budget, worst) {
        uint64_t value = count_in(budget, "value");
        uint64_t limit = count_in(budget, "limit");
        const char *options = text_in(budget, "options");
        options = options ? options : text_in(budget, "appearance");
        bool named = options && *options, bytes = ends_with(budget->string, "_bytes");
        say("  most %s: %s%s of %s%s%s",
            !bytes                                   ? budget->string
            : equal(budget->string, "decoded_bytes") ? "decoded"
                                                     : "resident",
            cJSON_IsTrue(json_get(budget, "exact")) ? "" : "at most ",
            bytes ? size_text(value) : grouped(value), bytes ? size_text(limit) : grouped(limit),
            named ? ", with " : "", named ? options : "");
    }
}

static void print_proof(const cJSON *result)
{
    const cJSON *proof = json_get(result, "proof");
    if (!proof)
        return;
    say("BEM %s package %s; legal combinations: %s%s", text_in(result, "format"),
        text_in(result, "package_id"),
        cJSON_IsTrue(json_get(proof, "legal_exact")) ? "" : "at most ",
        text_in(proof, "legal_combinations"));
    print_worst(json_get(proof, "worst"));
}

/* "7: a, b, c and more". */
static const char *some_files(struct arena *arena, const cJSON *paths)
{
    const cJSON *path;
    struct text names = {.arena = arena};
    uint64_t count = 0;
    cJSON_ArrayForEach (path, paths) {
        if (count++ < NAMED_FILES)
            text_add(&names, "%s%s", count > 1 ? ", " : ": ", path->valuestring);
    }
    return format_string(arena, "%s%s%s", grouped(count), text_string(&names),
                         count > NAMED_FILES ? tr(" and more (--json names all)") : "");
}

static void print_account(struct arena *arena, const cJSON *folder)
{
    say("%s: inputs judged: %s; further files that belong to them: %s; files that are no mod: %s",
        text_in(folder, "path"), grouped(count_in(folder, "inputs")),
        grouped(count_in(folder, "parts")), some_files(arena, json_get(folder, "not_mod_files")));
}

static void take(void *user, const modref_report *report, size_t count)
{
    struct invocation *call = user;
    const cJSON *folder = json_get(report->job.result, "folder");
    show(call, &report->job, count == 1 ? print_proof : NULL);
    const cJSON *unread = json_get(report->job.result, "unread_files");
    if (unread && unread->child && !call->json)
        say("%s: scripts and other files that are not read: %s", report->job.label,
            some_files(&call->job.arena, unread));
    if (folder && !call->json)
        print_account(&call->job.arena, folder);
}

static void print_stock(const cJSON *result)
{
    say("the game ships %s actors and %s motions", grouped(count_in(result, "stock_actors")),
        grouped(count_in(result, "stock_motions")));
}

static void run(struct invocation *call)
{
    modref_game game = read_game_flags(call);
    modref_texts paths = {call->operands.items, call->operands.count};
    call->job.options.threads = call->options.threads;
    if (paths.count)
        validate_paths(&call->job,
                       &(struct validate_request){paths, &game, &call->options, take, call});
    else if (game.folder)
        show_report(call, modref_validate_with_game(NULL, &game, &call->options), print_stock);
    else
        usage_error(call, "PATH... is missing");
}

const struct command validate_command = {
    .name = "validate",
    .operands = "PATH...",
    .summary = "Judge packages, bundles, actors, motions, .cat files, or folders of them.",
    .most_operands = ANY_NUMBER,
    .flags = {GAME_DIR_FLAGS, IGNORE_FLAGS, VALIDATION_FLAGS, JOBS_FLAGS},
    .run = run,
};
