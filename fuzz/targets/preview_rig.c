/* A preview pack's pack.json as a rig, in a folder whose file N.bin holds N zeros. Every index of
 * the rig is in range, and each texture loads or says why not. */
#include "oracles/oracles.h"
#include "scene/rig_preview.h"

static void require_sound(const struct rig *rig, struct arena *arena)
{
    const struct model *model = &rig->model;
    for (const struct mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count;
         mesh++) {
        FUZZ_REQUIRE(mesh->node < model->skeleton.count);
        for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
            FUZZ_REQUIRE(mesh->triangles[i] < mesh->vertex_count);
        uint32_t triangles = 0;
        for (uint32_t i = 0; i < mesh->submesh_count; i++) {
            FUZZ_REQUIRE(mesh->submeshes[i].material < model->material_count);
            triangles += mesh->submeshes[i].triangle_count;
        }
        FUZZ_REQUIRE(triangles == mesh->triangle_count);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        const struct scene_texture *texture = rig->surfaces[i].diffuse;
        const char *fault = NULL;
        FUZZ_REQUIRE(!texture || texture->load(texture, &(struct image){0}, arena, 2, &fault) ||
                     fault || arena->job->failed);
    }
}

void fuzz_preview_rig(const uint8_t *data, size_t size)
{
    static const uint8_t zeros[84], sizes[] = {12, 16, 24, 36, 84};
    struct folder folder = folder_make();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.bin", sizes[i]);
        folder_write(&folder, name, zeros, sizes[i]);
    }
    folder_write(&folder, "pack.json", data, size);
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const char *path = folder_path(&folder, "pack.json");
    const struct rig *rig = rig_from_preview(&job.arena, path, "figure_postmodel", false);
    if (rig)
        require_sound(rig, &job.arena);
    FUZZ_REQUIRE(!job.failed || *job.failure);
    job_end(&job);
    folder_remove(&folder);
}
