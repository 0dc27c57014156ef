#include "runtime/upload/convert.h"
#include "bem/writer.h"
#include "cli/console.h"
#include "cli/conversion_flags.h"
#include "cli/parallel.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/files.h"
#include "core/output.h"

enum { MOST_WORKERS = 256 };

static void print_result(const cJSON *result)
{
    if (!json_get(result, "output"))
        return;
    const cJSON *texture;
    cJSON_ArrayForEach (texture, json_get(result, "textures")) {
        say("  %s: %s, %s -> %s, %" PRIu64 "x%" PRIu64 " pixels, %s%s%s%s",
            text_in(texture, "name"), text_in(texture, "source_format_name"),
            size_in(texture, "source_bytes"), text_in(texture, "format_name"),
            count_in(texture, "width"), count_in(texture, "height"), size_in(texture, "bytes"),
            cJSON_IsTrue(json_get(texture, "converted")) ? "" : ", unchanged",
            count_in(texture, "mip_skip") ? ", scaled down to fit" : "",
            cJSON_IsTrue(json_get(texture, "normal_rebuilt")) ? ", Z rebuilt" : "");
    }
    say("wrote %s, with %s of textures", text_in(result, "output"),
        size_in(result, "texture_bytes"));
}

static void finish_nothing(void *task, size_t index)
{
    (void)task, (void)index;
}

static void run_on_threads(void *call, size_t count, void (*work)(void *task, size_t index),
                           void *task)
{
    run_in_parallel(call, count, work, finish_nothing, task);
}

/* The writer judges the converted package, and would repeat whatever still holds of the input's
 * warnings and notes. So those of a sound input are dropped. */
static bool open_quietly(struct bem_package *package, struct arena *arena, struct source *source)
{
    struct job *job = arena->job;
    if (!source_open_file(source, arena, job->label) || !bem_open(package, arena, source))
        return false;
    job->findings.count = 0;
    memset(job->listed, 0, sizeof job->listed);
    memset(job->counts, 0, sizeof job->counts);
    return true;
}

static void convert_file(struct invocation *call, struct job *job,
                         const struct conversion *conversion, const struct workers *workers)
{
    const char *path = flag_value(call, "--out");
    struct arena arena = {.job = job};
    struct source source;
    struct bem_package package;
    struct converter converter = {
        .package = &package, .workers = workers, .progress = show_progress};
    struct converted_package converted;
    bool written =
        open_quietly(&package, &arena, &source) && check_normal_names(call, &package) &&
        convert_package(&converted, &converter, conversion) && !call->job.failed &&
        bem_write_package(job, converted.manifest, converted.payloads, converted.payload_count,
                          path, ends_with_ignoring_case(path, ".zip") ? MODREF_ZIP : MODREF_BINARY);
    arena_clear(&arena);
    if (written)
        outputs_commit(job);
}

static void run(struct invocation *call)
{
    const char *platform = flag_value(call, "--platform"), *path;
    if (platform && !equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID])) {
        usage_error(call, "only android-arm64 needs a conversion, not \"%s\"", platform);
        return;
    }
    struct conversion conversion;
    uint64_t threads = MIN(processor_count(), MOST_WORKERS);
    if (!flag_required(call, "--out", &path) || !conversion_from_flags(&conversion, call) ||
        !flag_integer(call, "--jobs", 1, MOST_WORKERS, &threads))
        return;
    struct job job;
    job_start(&job, &call->options, call->operands.items[0]);
    convert_file(call, &job, &conversion,
                 &(struct workers){(unsigned)threads, run_on_threads, call});
    show(call, &job, print_result);
    job_end(&job);
}

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the package to write", "-o"},
    {0},
};

const struct command convert_command = {
    .name = "convert",
    .operands = "FILE",
    .summary = "Convert a package's textures for Android.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, PLATFORM_FLAGS, CONVERSION_FLAGS, VALIDATION_FLAGS, JOBS_FLAGS},
    .run = run,
};
