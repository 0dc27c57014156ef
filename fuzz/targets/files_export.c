/* `export` of a package, an actor or a mod. What is exported can be read back, and has the
 * triangles that the result states, finite positions, and normals of length 1. */
#include "oracles/sandbox.h"

#include "core/json.h"
#include "gltf/gltf.h"
#include "repair/export/export.h"

#include <math.h>

static void require_sound_mesh(const struct mesh *mesh)
{
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i += 3) {
        const float *at = &mesh->positions[i], *normal = mesh->normals ? &mesh->normals[i] : NULL;
        FUZZ_REQUIRE(isfinite(at[0]) && isfinite(at[1]) && isfinite(at[2]));
        FUZZ_REQUIRE(!normal || fabsf(hypotf(hypotf(normal[0], normal[1]), normal[2]) - 1) < 1e-4F);
    }
}

static void require_sound_file(const cJSON *result, const uint8_t *bytes, size_t size)
{
    struct job job;
    struct gltf file;
    job_start(&job, fuzz_options(), "fuzz");
    struct source source = source_from_memory(&job, bytes, size);
    FUZZ_REQUIRE(gltf_read(&file, &job.arena, &source, NULL));
    double triangles = 0;
    const cJSON *stated;
    cJSON_ArrayForEach (stated, json_get(result, "meshes"))
        triangles += json_get(stated, "triangles")->valuedouble;
    for (uint32_t i = 0; i < file.model.mesh_count; i++) {
        triangles -= file.model.meshes[i].triangle_count;
        /* The reader adds the shape keys that have a weight, and their sum may overflow. */
        if (file.model.morph_count == 0)
            require_sound_mesh(&file.model.meshes[i]);
    }
    FUZZ_REQUIRE(triangles == 0);
    job_end(&job);
}

static modref_report *export_model(struct sandbox *box, const modref_options *options)
{
    struct export_request request = {asked_scene(box), asked_conversion(box),
                                     (uint32_t)asked_number(box, "longest_side", 0, 64)};
    modref_report *report = report_new(options, "input");
    if (!report)
        return NULL;
    struct job *job = &report->job;
    size_t size;
    const uint8_t *bytes = export_glb(job, sandbox_input(box), &request, &size);
    FUZZ_REQUIRE(bytes ? has_passed(report) : !has_passed(report) || job->ignored_count);
    FUZZ_REQUIRE(job->over_limit || job->lacks_memory ||
                 !strstr(job->failure, "cannot be read back"));
    if (bytes)
        require_sound_file(job->result, bytes, size);
    return report;
}

static void run(struct sandbox *box)
{
    modref_report_free(run_operation(box, export_model));
}

void fuzz_files_export(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SET_SIZE, run);
}
