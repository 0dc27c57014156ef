/* A package or an actor. A rig starts at the last XAC signature after that, and a motion at the
 * last XSM signature. What is exported can be read back, and has the triangles that the result
 * states, finite positions, and normals of length 1. */
#include "repair/export/export.h"
#include "oracles/oracles.h"

#include "core/json.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "gltf/gltf.h"

#include <math.h>

/* Moves the end of the input, from that signature on, into a file. False if there is none. */
static bool cut_off(const struct folder *folder, const char *name, const char *signature,
                    const uint8_t *data, size_t *size)
{
    for (size_t end = *size; end > EMFX_MAGIC_SIZE; end--) {
        size_t start = end - EMFX_MAGIC_SIZE;
        if (memcmp(data + start, signature, EMFX_MAGIC_SIZE) == 0) {
            folder_write(folder, name, data + start, *size - start);
            *size = start;
            return true;
        }
    }
    return false;
}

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

void fuzz_export(const uint8_t *data, size_t size)
{
    struct folder folder = folder_make();
    const char *motion = folder_path(&folder, "motion.xsm"), *rig = folder_path(&folder, "rig.xac");
    struct export_request request = {.scene.motion_files.items = &motion};
    request.scene.motion_files.count = cut_off(&folder, "motion.xsm", XSM_MAGIC, data, &size);
    request.scene.rig.path = cut_off(&folder, "rig.xac", XAC_MAGIC, data, &size) ? rig : NULL;
    folder_write(&folder, "input", data, size);

    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    modref_input input = {.path = folder_path(&folder, "input")};
    const uint8_t *bytes = export_glb(&job, &input, &request, &size);
    FUZZ_REQUIRE((bytes != NULL) == (job_verdict(&job) <= MODREF_WARN));
    FUZZ_REQUIRE(job.over_limit || job.lacks_memory || !strstr(job.failure, "cannot be read back"));
    if (bytes)
        require_sound_file(job.result, bytes, size);
    job_end(&job);
    folder_remove(&folder);
}
