/* Validation against the work that no validator can avoid: decoding the payloads. */
#include "package_files.h"

#include "bem/container.h"
#include "core/files.h"

#include <zstd.h>

enum { CHUNK = 128 * 1024, MEMORY_TARGET_MIB = 32, GROWTH_TARGET_MIB = 4 };

struct subject {
    struct job *job;
    const char *path;
    uint32_t times; /* to validate it in one sample */
    modref_options options;
    struct source source;
    struct bem_container container;
};

static void validate(void *state)
{
    const struct subject *subject = state;
    for (uint32_t i = 0; i < subject->times; i++) {
        modref_report *report =
            modref_validate(&(modref_input){.path = subject->path}, &subject->options);
        if (modref_report_verdict(report) > MODREF_WARN)
            job_fail(subject->job, "%s does not pass modref validate", subject->path);
        modref_report_free(report);
    }
}

static void stream_payload(const struct bem_payload *payload, ZSTD_DStream *decoder)
{
    static uint8_t stored[CHUNK], decoded[CHUNK];
    for (uint64_t at = 0; at < payload->stored.size; at += CHUNK) {
        ZSTD_inBuffer input = {stored, (size_t)MIN(CHUNK, payload->stored.size - at), 0};
        if (!source_read(&payload->stored, at, stored, input.size))
            return;
        while (payload->compressed && input.pos < input.size) {
            ZSTD_outBuffer output = {decoded, CHUNK, 0};
            if (ZSTD_isError(ZSTD_decompressStream(decoder, &output, &input))) {
                job_fail(payload->stored.job, "a payload does not decode");
                return;
            }
        }
    }
}

static void stream_payloads(void *state)
{
    const struct bem_container *container = &((const struct subject *)state)->container;
    ZSTD_DStream *decoder = ZSTD_createDStream();
    for (uint32_t i = 0; decoder && i < container->payload_count; i++)
        stream_payload(&container->payloads[i], decoder);
    ZSTD_freeDStream(decoder);
}

static struct subject *open_subject(struct bench *bench, const char *path, uint32_t times)
{
    struct subject *subject = NEW(&bench->arena, struct subject, 1);
    if (!subject || !source_open_file(&subject->source, &bench->arena, path))
        return NULL;
    subject->job = bench->job;
    subject->path = path;
    subject->times = times;
    subject->options = DEFAULT_OPTIONS;
    if (bem_read_container(&subject->container, &bench->arena, &subject->source) &&
        subject->container.kind != BEM_BUNDLE_ZIP)
        return subject;
    job_fail(bench->job, "%s is no single BEM package", path);
    return NULL;
}

static double peak_mib(struct bench *bench, const char *path)
{
    const char *arguments[] = {"validate", "--jobs", "2", "--", path, NULL};
    return (double)bench_peak_memory(bench, arguments) / (double)MIB;
}

/* The most time that it may take, as a multiple of zstd's on one thread. */
struct targets {
    double one_thread, two_threads;
};

/* Returns the peak memory. */
static double measure(struct bench *bench, const char *name, const char *path,
                      struct targets targets)
{
    struct subject *subject = open_subject(bench, path, 1);
    if (!subject)
        return 0;
    uint64_t decoded = 0;
    for (uint32_t i = 0; i < subject->container.payload_count; i++)
        decoded += subject->container.payloads[i].size;
    const char *sized =
        format_string(&bench->arena, "%s (%s, packed %.1f:1)", name, size_text(decoded),
                      (double)decoded / (double)subject->source.size);
    struct race race = {.name = sized,
                        .ours = {validate, subject},
                        .baseline = {stream_payloads, subject},
                        .baseline_name = "streaming zstd alone",
                        .ratio = COST,
                        .target = targets.one_thread};
    bench_race(bench, &race);
    subject->options.threads = 2;
    race.name = format_string(&bench->arena, "%s: wall time on two threads", name);
    race.target = targets.two_threads;
    race.on_wall_clock = true;
    bench_race(bench, &race);
    double peak = peak_mib(bench, path);
    bench_figure(bench, format_string(&bench->arena, "%s: peak memory", name), peak, "MiB",
                 bench->package ? 0 : MEMORY_TARGET_MIB);
    return peak;
}

static void measure_recipe(struct bench *bench, const char *name, struct recipe recipe,
                           struct targets targets)
{
    if (bench->quick)
        recipe = miniature(recipe);
    double peak = measure(bench, name, generated_package(bench, &recipe), targets);
    /* The edge over the root of ten, in whole blocks. */
    recipe.texture_edge = recipe.texture_edge * 316 / 1000 / 4 * 4;
    recipe.vertices /= 10;
    double growth = peak - peak_mib(bench, generated_package(bench, &recipe));
    bench_figure(bench, format_string(&bench->arena, "%s: growth from a tenth the size", name),
                 MAX(growth, 0), "MiB", GROWTH_TARGET_MIB);
}

/* Ten manifests of a tenth the size hold as much text, so linear time gives a ratio of 1. */
static void measure_manifests(struct bench *bench)
{
    struct recipe large = bench->quick ? miniature(LONG_MANIFEST_RECIPE) : LONG_MANIFEST_RECIPE;
    struct recipe small = large;
    small.components = 1;
    struct subject *whole = open_subject(bench, generated_package(bench, &large), 1);
    struct subject *tenth = open_subject(bench, generated_package(bench, &small), 10);
    if (!whole || !tenth)
        return;
    bench_race(bench,
               &(struct race){.name = format_string(&bench->arena, "a manifest of %s",
                                                    size_text(whole->container.manifest_size)),
                              .ours = {validate, whole},
                              .baseline = {validate, tenth},
                              .baseline_name = "ten of a tenth the size",
                              .ratio = COST,
                              .target = 1.5});
}

void bench_validation(struct bench *bench)
{
    if (bench->package) {
        measure(bench, path_name(bench->package), bench->package, (struct targets){0});
        return;
    }
    measure_recipe(bench, "7 8K textures, 120,000 vertices", TEXTURED_RECIPE,
                   (struct targets){1.25, 0.6});
    measure_recipe(bench, "8 x 500,000 vertices", DENSE_RECIPE, (struct targets){1.7, 0.65});
    measure_manifests(bench);
}
