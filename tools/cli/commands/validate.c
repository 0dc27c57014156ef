#include "api/api.h"
#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/files.h"

/* Each file is an operation of its own, with a memory limit of its own. */
struct batch {
    struct invocation *call;
    struct path_list files;
    modref_report **reports;
};

static void add_operand(struct batch *batch, const char *path)
{
    struct arena *arena = &batch->call->job.arena;
    size_t before = batch->files.paths.count;
    if (file_facts(path).kind == FILE_FOLDER)
        list_folder_inputs(arena, path, KINDS_JUDGED, &batch->files);
    /* A folder with nothing to judge gets a report that says so. */
    if (batch->files.paths.count == before)
        path_list_add(arena, &batch->files, path);
}

static void judge(void *user, size_t index)
{
    struct batch *batch = user;
    modref_input input = {.path = batch->files.paths.items[index]};
    batch->reports[index] = modref_validate(&input, &batch->call->options);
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
    say("BEM %s package %s; legal combinations: %s%s", text_in(result, "format"),
        text_in(result, "package_id"),
        cJSON_IsTrue(json_get(proof, "legal_exact")) ? "" : "at most ",
        text_in(proof, "legal_combinations"));
    print_worst(json_get(proof, "worst"));
}

static void print(void *user, size_t index)
{
    struct batch *batch = user;
    show_report(batch->call, batch->reports[index],
                batch->files.paths.count == 1 ? print_proof : NULL);
}

static void run(struct invocation *call)
{
    struct batch batch = {.call = call};
    for (size_t i = 0; i < call->operands.count; i++)
        add_operand(&batch, call->operands.items[i]);
    size_t count = batch.files.paths.count;
    batch.reports = NEW(&call->job.arena, modref_report *, count);
    call->job.options.threads = call->options.threads;
    if (!call->job.failed)
        job_run_parallel(&call->job, count, &(struct parallel_work){judge, print, &batch});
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
