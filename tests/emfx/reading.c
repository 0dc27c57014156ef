/* What the conformance cases cannot say: offsets, the model's contents, and failures. */
#include "api/api.h"
#include "core/files.h"
#include "emfx/emfx.h"
#include "rig/pose.h"
#include "support/faults.h"
#include "support/support.h"

static const char *case_path(const char *name)
{
    return project_path(text_of("corpora/cases/%s", name));
}

static struct model model_of(const char *name)
{
    struct model model;
    cr_assert(xac_read_file(&model, &test_job()->arena, case_path(name)));
    return model;
}

/* The offsets are those at which conformance/animation/faults.cases breaks each file. */
Test(emfx_reading, a_fault_gives_one_finding_at_its_field)
{
    static const struct {
        const char *name;
        int64_t offset; /* negative: from the end */
    } faults[] = {
        {"xac/fault/byte-order.xac", 6},         {"xac/fault/node-count.xac", 20},
        {"xac/fault/name-length.xac", 184},      {"xac/fault/parent-negative.xac", 268},
        {"xac/fault/own-parent.xac", 268},       {"xac/fault/zero-scale.xac", 192},
        {"xac/fault/vertex-count.xac", -168},    {"xac/fault/mesh-node.xac", -176},
        {"xac/fault/triangle-index.xac", -4},    {"xac/fault/submesh-material.xac", -20},
        {"xac/fault/original-vertex.xac", -236}, {"xac/fault/influence-node.xac", -68},
        {"xac/fault/range-wraps.xac", -8},       {"xac/fault/morph-vertex.xac", -64},
        {"xac/fault/nested-cycle.xac", -88},     {"xac/fault/vertex-positions.xac", -112},
        {"xsm/fault/key-count.xsm", 140},        {"xsm/fault/time-decreases.xsm", 192},
        {"xsm/fault/wavelets.xsm", 8},           {"xsm/fault/position-keys.xsm", 164},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *path = case_path(faults[i].name);
        int64_t offset = faults[i].offset;
        struct job job;
        job_start(&job, NULL, path);
        validate_input(&job, &(modref_input){.path = path});
        cr_assert_eq(job.findings.count, 1, "%s", job_json(&test_job()->arena, &job));
        cr_expect_eq(job.findings.items[0].shown.offset,
                     offset < 0 ? (int64_t)file_facts(path).size + offset : offset, "%s",
                     job_json(&test_job()->arena, &job));
        job_end(&job);
    }
}

Test(emfx_reading, materials_have_their_first_diffuse_texture)
{
    cr_expect_str_eq(model_of("xac/chunk/material-v3.xac").materials[0].diffuse_texture, "maps");
    cr_expect_str_eq(model_of("xac/chunk/material-v1-and-layer.xac").materials[0].diffuse_texture,
                     "maps");
    struct model model = model_of("xac/chunk/fx-material.xac");
    cr_expect_str_eq(model.materials[0].diffuse_texture, "d");
    cr_expect_null(model.materials[1].diffuse_texture);
    cr_expect_eq(model.meshes[0].submeshes[0].material, 1);
}

Test(emfx_reading, indices_count_from_the_start_of_the_mesh)
{
    const struct mesh *mesh = model_of("xac/chunk/two-submeshes.xac").meshes;
    for (uint32_t i = 0; i < 6; i++)
        cr_expect_eq(mesh->triangles[i], i);
    cr_expect_eq(mesh->submeshes[1].first_triangle, 1);
}

/* A cut is either between chunks, or one finding that says so. */
static void cut_everywhere(const char *name, size_t whole_prefixes)
{
    size_t size, accepted = 0;
    const char *bytes = read_bytes(case_path(name), &size);
    for (size_t length = EMFX_MAGIC_SIZE; length <= size; length++) {
        struct job job;
        job_start(&job, NULL, name);
        inspect_input(&job, &(modref_input){.data = bytes, .size = length}, NULL);
        bool is_cut = finding_of(&job, EMFX_TRUNCATED) || finding_of(&job, EMFX_COUNT);
        if (job.failed || job.errors != is_cut || (is_cut && job.findings.count != 1))
            cr_assert_fail("at %zu: %s", length, job_json(&test_job()->arena, &job));
        accepted += !is_cut && !finding_of(&job, EMFX_TRAILING_BYTES);
        job_end(&job);
    }
    cr_expect_eq(accepted, whole_prefixes, "%s", name);
}

Test(emfx_reading, every_truncation_is_one_finding)
{
    cut_everywhere("animation/humanoid/big-endian-morph/actor.xac", 8);
    cut_everywhere("animation/morph/before-skinning/actor.xac", 6);
    cut_everywhere("xac/chunk/fx-material.xac", 5);
    cut_everywhere("xac/chunk/material-v1-and-layer.xac", 4);
    cut_everywhere("xac/chunk/repeated-levels-of-detail.xac", 5);
    cut_everywhere("xac/chunk/mirror-list.xac", 4);
    cut_everywhere("xsm/chunk/table-v2.xsm", 2);
    cut_everywhere("xsm/chunk/track-v1.xsm", 3);
}

Test(emfx_reading, any_chunk_may_have_spare_bytes)
{
    size_t size, tried = 0;
    const char *bytes = read_bytes(case_path("animation/morph/before-skinning/actor.xac"), &size);
    for (size_t at = 8, end; at < size; at = end) {
        uint32_t length = load_u32((const uint8_t *)bytes + at + 4);
        end = at + 12 + length;
        for (uint32_t spare = 1; spare <= 40; spare += 3, tried++) {
            uint8_t *edited = NEW(&test_job()->arena, uint8_t, size + spare);
            memcpy(edited, bytes, end);
            memset(edited + end, spare % 2 ? 0 : 0xcd, spare);
            memcpy(edited + end + spare, bytes + end, size - end);
            store_u32(edited + at + 4, length + spare);
            struct job job;
            job_start(&job, NULL, "spare");
            inspect_input(&job, &(modref_input){.data = edited, .size = size + spare}, NULL);
            cr_expect(job.findings.count == 1 && finding_of(&job, EMFX_CHUNK_LENGTH) &&
                          number_at(job.result, "skinned_meshes") == 1,
                      "%u after %zu: %s", spare, at, job_json(&test_job()->arena, &job));
            job_end(&job);
        }
    }
    cr_assert_eq(tried, 5 * 14);
}

Test(emfx_reading, keys_out_of_order_are_sorted_and_ties_keep_their_order)
{
    enum { COUNTS_AT = 136, KEYS_AT = 164, KEY_SIZE = 16, KEYS = 5 };
    static const float times[KEYS] = {2, 1, 2, 0, 1}, places[KEYS] = {3, 1, 4, 0, 2};
    uint8_t bytes[KEYS_AT + KEYS * KEY_SIZE] = {0};
    memcpy(bytes, read_bytes(case_path("xsm/fault/time-decreases.xsm"), NULL), KEYS_AT);
    store_u32(bytes + COUNTS_AT, KEYS);
    store_u32(bytes + COUNTS_AT + 4, 0);
    for (size_t i = 0; i < KEYS; i++) {
        store_f32(bytes + KEYS_AT + i * KEY_SIZE, places[i]);
        store_f32(bytes + KEYS_AT + i * KEY_SIZE + 12, times[i]);
    }
    struct motion motion;
    struct source source = source_from_memory(test_job(), bytes, sizeof bytes);
    cr_assert(xsm_read(&motion, &test_job()->arena, &source));
    for (size_t i = 0; i < KEYS; i++)
        cr_expect_eq(motion.tracks[0].channels[CHANNEL_POSITION].keys[i].value[0], (float)i);
    cr_expect(test_job()->findings.count == 1 && finding_of(test_job(), XSM_KEY_ORDER));
}

static void inspect_file(struct job *job, const void *path)
{
    inspect_input(job, &(modref_input){.path = path}, NULL);
}

static void read_and_bind(struct job *job, const void *folder)
{
    struct model model;
    struct motion motion;
    if (xac_read_file(&model, &job->arena, text_of("%s/actor.xac", (const char *)folder)) &&
        xsm_read_file(&motion, &job->arena, text_of("%s/motion.xsm", (const char *)folder)) &&
        clip_bind(&(struct clip){0}, &job->arena, &motion, &model.skeleton))
        pose_start(&(struct pose){0}, &job->arena, &model.skeleton);
}

Test(emfx_reading, failed_allocations_and_reads_end_cleanly)
{
    static const char *const names[] = {"xac/chunk/fx-material.xac", "xac/chunk/empty-mesh.xac",
                                        "xac/chunk/repeated-levels-of-detail.xac",
                                        "xac/chunk/material-v3.xac", "xsm/chunk/table-v2.xsm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = case_path(names[i]);
        cr_expect_eq(replay_faults(NULL, inspect_file, path), MODREF_OK, "%s", path);
    }
    cr_expect_eq(replay_faults(NULL, read_and_bind, case_path("animation/morph/before-skinning")),
                 MODREF_OK);
}

static bool refuse_to_read(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    (void)source, (void)offset, (void)buffer, (void)size;
    return false;
}

/* That is how a damaged archive entry reads: it gives nothing, and does not fail the job. */
Test(emfx_reading, a_source_that_gives_nothing_is_not_judged)
{
    struct job job;
    job_start(&job, NULL, "damaged");
    struct source source = {.job = &job, .size = 8, .read = refuse_to_read};
    cr_expect_not(xac_read(&(struct model){0}, &job.arena, &source));
    cr_expect(job.failed && strstr(job.failure, "damaged"));
    job_end(&job);
}
