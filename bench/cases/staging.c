/* Decoding a selection one payload at a time, beside what `budget` predicts for it. */
#include "package_files.h"

#include "bem/payload.h"
#include "core/files.h"
#include "runtime/upload/budget.h"

enum { SLACK_MIB = 32 };

static void stage(void *state)
{
    const struct upload *upload = state;
    struct staging staging;
    upload->selection->package->job->decoded_bytes = 0;
    stage_upload(&staging, upload);
}

static void stream_payload(struct bem_package *package, uint32_t id)
{
    struct payload_reader reader;
    payload_open(&reader, &package->container, id);
    payload_close(&reader);
}

static void stream_and_discard(void *state)
{
    const struct upload *upload = state;
    struct bem_package *package = upload->selection->package;
    for (size_t i = 0; i < upload->mesh_payloads.count; i++)
        stream_payload(package, upload->mesh_payloads.items[i]);
    for (size_t i = 0; i < upload->textures.count; i++)
        stream_payload(package, package->textures[upload->textures.items[i].index].payload);
}

static double in_mib(uint64_t bytes)
{
    return (double)bytes / (double)MIB;
}

static void measure(struct bench *bench, const char *path, struct upload *upload)
{
    struct tally predicted = {0};
    struct staging staged;
    tally_add(&predicted, upload);
    if (!stage_upload(&staged, upload) || staged.bytes != tally_bytes(&predicted))
        job_fail(bench->job, "staging %s did not give the predicted bytes", path);
    bench_figure(bench, "predicted upload", in_mib(tally_bytes(&predicted)), "MiB", 0);
    bench_figure(bench, "measured upload", in_mib(staged.bytes), "MiB", 0);
    double peak = in_mib(predicted.largest_payload);
    bench_figure(bench, "predicted peak", peak, "MiB", 0);
    uint64_t resident =
        bench_peak_memory(bench, (const char *[]){"budget", "--measure", path, NULL});
    bench_figure(bench, "measured peak of the process", in_mib(resident), "MiB", peak + SLACK_MIB);
    bench_race(bench, &(struct race){.name = "decoding and staging the default selection",
                                     .ours = {stage, upload},
                                     .baseline = {stream_and_discard, upload},
                                     .baseline_name = "decoding without keeping",
                                     .ratio = COST});
}

void bench_staging(struct bench *bench)
{
    struct arena *arena = &bench->arena;
    struct recipe recipe = bench->quick ? miniature(TEXTURED_RECIPE) : TEXTURED_RECIPE;
    const char *path = bench->package ? bench->package : generated_package(bench, &recipe);
    struct source source;
    struct bem_package package;
    struct bem_selection selection;
    if (!path || !source_open_file(&source, arena, path) || !bem_open(&package, arena, &source) ||
        !bem_select(&selection, arena, &package, DEFAULT_OPTIONS.selection)) {
        job_fail(bench->job, "there is no sound package to stage");
        return;
    }
    bool *components = NEW(arena, bool, package.target.component_count);
    for (uint32_t i = 0; components && i < package.target.component_count; i++)
        components[i] = true;
    struct view view = {components, plan_textures(arena, &package, NULL)};
    struct upload upload;
    if (!bench->job->failed && find_upload(&upload, arena, &selection, &view))
        measure(bench, path, &upload);
    arena_clear(arena);
}
