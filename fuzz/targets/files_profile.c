/* `profile`, from any of upstream's descriptions and a rig. What is written reads back. A preview
 * pack is also opened as a rig: every index is in range, and each texture loads or says why not. */
#include "oracles/sandbox.h"

#include "runtime/profile/profile.h"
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

static modref_report *make_profile(struct sandbox *box, const modref_options *options)
{
    const char *path = sandbox_path(box, asked_text(box, "file"));
    modref_rig rig = asked_rig(box);
    modref_report *report = report_new(options, path);
    if (report)
        write_profile(&report->job, path, &rig, sandbox_output(box, "profile.json"));
    return report_finish(report);
}

static void run(struct sandbox *box)
{
    if (!sandbox_path(box, asked_text(box, "file")))
        return;
    modref_report *report = run_operation(box, make_profile);
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    FUZZ_REQUIRE(
        !has_passed(report) ||
        profile_load(&(struct game_profile){0}, &job.arena, sandbox_output(box, "profile.json")) ||
        job.over_limit);
    const char *pack = sandbox_file(box, "rig"), *resource = asked_text(box, "resource");
    const struct rig *rig =
        pack && resource ? rig_from_preview(&job.arena, pack, resource, false) : NULL;
    if (rig)
        require_sound(rig, &job.arena);
    FUZZ_REQUIRE(!job.failed || *job.failure);
    job_end(&job);
    modref_report_free(report);
}

void fuzz_files_profile(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
