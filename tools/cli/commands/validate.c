#include "api/format.h"
#include "cli/console.h"
#include "cli/parallel.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/files.h"

struct task {
    const char *path;
    modref_report *report;
};

struct batch {
    struct invocation *call;
    LIST(struct task) tasks;
};

static void add_task(struct batch *batch, const char *path)
{
    struct task *task = LIST_ADD(&batch->call->job.arena, batch->tasks);
    if (task)
        task->path = path;
}

static void add_operand(struct batch *batch, const char *path)
{
    struct arena *arena = &batch->call->job.arena;
    size_t before = batch->tasks.count;
    struct path_list files;
    if (file_facts(path).kind == FILE_FOLDER && folder_files(arena, path, &files)) {
        for (size_t i = 0; i < files.paths.count; i++) {
            const char *file = path_join(arena, path, files.paths.items[i]);
            bool is_litter = starts_with(path_name(file), "._");
            if (!is_litter && is_judged_in_folder(file))
                add_task(batch, file);
        }
    }
    /* A folder with nothing to judge gets a report that says so. */
    if (batch->tasks.count == before)
        add_task(batch, path);
}

static void judge(void *user, size_t index)
{
    struct batch *batch = user;
    struct task *task = &batch->tasks.items[index];
    task->report = modref_validate(&(modref_input){.path = task->path}, &batch->call->options);
}

static void print_worst(const cJSON *worst)
{
    const cJSON *budget;
    cJSON_ArrayForEach (budget, worst) {
        uint64_t value = count_in(budget, "value");
        uint64_t limit = count_in(budget, "limit");
        const char *options = text_in(budget, "options");
        options = options ? options : text_in(budget, "appearance");
        bool named = options && *options, bytes = ends_with(budget->string, "_bytes");
        say("  most %.*s: %s%s of %s%s%s", (int)strcspn(budget->string, "_"), budget->string,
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
    say("BEM %s package %s; legal combinations: %s", text_in(result, "format"),
        text_in(result, "package_id"), text_in(proof, "legal_combinations"));
    print_worst(json_get(proof, "worst"));
}

static void print(void *user, size_t index)
{
    struct batch *batch = user;
    show_report(batch->call, batch->tasks.items[index].report,
                batch->tasks.count == 1 ? print_proof : NULL);
}

static void run(struct invocation *call)
{
    struct batch batch = {.call = call};
    for (size_t i = 0; i < call->operands.count; i++)
        add_operand(&batch, call->operands.items[i]);
    if (!call->job.failed)
        run_in_parallel(call, batch.tasks.count, judge, print, &batch);
}

const struct command validate_command = {
    .name = "validate",
    .operands = "PATH...",
    .summary = "Judge packages, bundles, actors, motions, catalogs, or folders of them.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {IGNORE_FLAGS, VALIDATION_FLAGS, JOBS_FLAGS},
    .run = run,
};
