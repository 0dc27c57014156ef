/* Decoding a selection one payload at a time, beside what `budget` predicts for it. */
#include "bench.h"

#include "bem/payload.h"
#include "bem/writer.h"
#include "core/files.h"
#include "core/output.h"
#include "runtime/upload/budget.h"

enum { TEXTURES = 7, NOISE_SIZE = 1 << 16, SLACK_MIB = 32 };

/* Blocks picked from a pool of noise, so that they compress somewhat, as textures do. */
static bool read_texels(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const uint8_t *noise = source->origin;
    for (size_t i = 0; i < size; i++) {
        uint64_t hash = ((offset + i) / 16 + source->start) * 0x9e3779b97f4a7c15U;
        hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
        ((uint8_t *)buffer)[i] = noise[(hash >> 48 & ~15U) + (offset + i) % 16];
    }
    return true;
}

static const cJSON *make_manifest(struct arena *arena, unsigned side)
{
    struct text text = {.arena = arena};
    text_add(&text,
             "{\"schema\":1,\"package_id\":\"figure.staging\",\"name\":\"Staging\",\"author\":"
             "\"modref\",\"version\":\"1\",\"required_capabilities\":[],"
             "\"target\":{\"platform\":\"windows-x64\",\"profile_id\":\"figure\",\"revision\":"
             "\"r1\",\"snapshot\":\"s1\",\"character_id\":\"figure\","
             "\"world_resource\":\"figure_postmodel\",\"ui_resource\":\"figure_uimodel\","
             "\"components\":[{\"id\":0,\"mesh_name\":\"panel_lod0\","
             "\"original_index_count\":3,\"bone_names\":[\"Root\"],\"materials\":[\"M_panel\"]}]},"
             "\"meshes\":[],"
             "\"option_groups\":[{\"id\":\"look\",\"name\":\"Look\",\"default\":\"on\",\"choices\":"
             "[{\"id\":\"on\",\"name\":\"On\"}]}],"
             "\"component_rules\":[{\"target\":0,\"candidates\":[{\"operation\":\"keep\","
             "\"material_overrides\":[{\"material_slot\":0,"
             "\"material_name\":\"M_panel\",\"textures\":[0,1,2,3,4,5,6]}]}]}],\"textures\":[");
    for (int i = 0; i < TEXTURES; i++) {
        text_add(&text,
                 "%s{\"width\":%u,\"height\":%u,\"mips\":1,\"format\":25,\"srgb\":true,\"original_"
                 "name\":\"T_%d\",\"payload\":%d}",
                 i ? "," : "", side, side, i, i);
    }
    text_add(&text, "]}");
    struct json_fault fault;
    return json_parse(arena, text_string(&text), text.length, &fault);
}

static const char *make_package(struct bench *bench)
{
    unsigned side = bench->quick ? 64 : 8192;
    const char *path = format_string(&bench->arena, "%s/staging-%u.bem", bench->folder, side);
    if (file_facts(path).kind == FILE_REGULAR)
        return path;
    const cJSON *manifest = make_manifest(&bench->arena, side);
    uint8_t *noise = NEW(&bench->arena, uint8_t, NOISE_SIZE);
    if (!manifest || !noise)
        return NULL;
    uint64_t seed = 1, size = (uint64_t)side * side;
    for (size_t i = 0; i < NOISE_SIZE; i++)
        noise[i] = (uint8_t)bench_random(&seed);
    struct bem_payload payloads[TEXTURES];
    for (uint64_t i = 0; i < TEXTURES; i++) {
        payloads[i] = (struct bem_payload){
            .size = size, .stored = {bench->job, size, read_texels, noise, i * size}};
    }
    bool written = bem_write_package(bench->job, manifest, payloads, TEXTURES, path, MODREF_BINARY);
    return written && outputs_commit(bench->job) ? path : NULL;
}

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
    const char *path = bench->package ? bench->package : make_package(bench);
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
