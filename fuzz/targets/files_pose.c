/* `pose` of an actor, or of a package on a glTF, XAC or preview rig. All that modref/pose.h hands
 * out lies in bounds. */
#include "oracles/sandbox.h"

static modref_report *pose(struct sandbox *box, const modref_options *options)
{
    const cJSON *given = loose_member(box->request, "morphs");
    modref_morph_weight *morphs =
        NEW(&box->job.arena, modref_morph_weight, (size_t)cJSON_GetArraySize(given));
    modref_scene scene = asked_scene(box);
    modref_pose_request request = {.motion = scene.motion_files.items[0],
                                   .animation =
                                       scene.animations.count ? scene.animations.items[0] : NULL,
                                   .takes_first_animation = asks(box, "first_animation"),
                                   .time = asked_number(box, "time", -1e300, 1e300),
                                   .with_normals = asks(box, "normals"),
                                   .morphs = morphs,
                                   .rig = scene.rig};
    for (const cJSON *item = loose_first_member(given); item; item = item->next)
        morphs[request.morph_count++] =
            (modref_morph_weight){item->string, (float)item->valuedouble};
    return modref_pose(sandbox_input(box), &request, options);
}

static void require_sound_mesh(const modref_report *report, const modref_posed_mesh *mesh)
{
    size_t vertices = mesh->vertex_count;
    FUZZ_REQUIRE(modref_posed_node_at(report, mesh->node));
    require_readable(mesh->positions, 3 * sizeof(float) * vertices);
    require_readable(mesh->normals, mesh->normals ? 3 * sizeof(float) * vertices : 0);
    require_readable(mesh->uvs, mesh->uvs ? 2 * sizeof(float) * vertices : 0);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        FUZZ_REQUIRE(mesh->triangles[i] < vertices);
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        const modref_posed_draw *draw = &mesh->draws[i];
        FUZZ_REQUIRE((uint64_t)draw->first_triangle + draw->triangle_count <= mesh->triangle_count);
        require_readable(draw->material, draw->material ? strlen(draw->material) : 0);
    }
}

static void run(struct sandbox *box)
{
    if (!sandbox_input(box))
        return;
    modref_report *report = run_operation(box, pose);
    const modref_posed_node *node;
    for (size_t i = 0; (node = modref_posed_node_at(report, i)); i++) {
        require_readable(node->name, strlen(node->name));
        FUZZ_REQUIRE(node->parent == UINT32_MAX ||
                     (node->parent != i && modref_posed_node_at(report, node->parent)));
    }
    const modref_posed_mesh *mesh;
    for (size_t i = 0; (mesh = modref_posed_mesh_at(report, i)); i++)
        require_sound_mesh(report, mesh);
    modref_report_free(report);
}

void fuzz_files_pose(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SET_SIZE, run);
}
