#include "repair/export/export.h"
#include "cli/console.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/output.h"

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the GLB to write", "-o"},
    {"--motion", "FILE...", "XSM files, folders of them, or glTF or FBX files with animations",
     NULL},
    {"--anim", "NAME", "only this motion of the rig or the game; may be repeated", NULL},
    {"--variant", "NAME", "the variant of an X4 mod (its first)", NULL},
    {"--up", "y|z", "the axis that is up in a package's meshes, if it comes out lying down", NULL},
    {"--max-side", "N", "halve textures until no side is longer", NULL},
    {"--normal", "NAME=ENCODING", "label a texture xy-unorm, xyz-unorm or plain; may be repeated",
     NULL},
    {0},
};

static void print_export(const cJSON *result)
{
    print_written(result);
    if (!json_get(result, "output"))
        return;
    uint64_t triangles = 0, keys = 0;
    const cJSON *item, *meshes = json_get(result, "meshes");
    cJSON_ArrayForEach (item, meshes) {
        triangles += count_in(item, "triangles");
        keys += (uint64_t)cJSON_GetArraySize(json_get(item, "shape_keys"));
    }
    say("meshes: %d, triangles: %s, shape keys: %s, textures: %d, animations: %d",
        cJSON_GetArraySize(meshes), grouped(triangles), grouped(keys),
        cJSON_GetArraySize(json_get(result, "textures")),
        cJSON_GetArraySize(json_get(result, "animations")));
    cJSON_ArrayForEach (item, json_get(result, "left_out"))
        say("left out: %s (%s)", text_in(item, "what"), text_in(item, "why"));
}

static void run(struct invocation *call)
{
    struct export_request request;
    const char *path;
    uint64_t side = 0;
    if (!flag_required(call, "--out", &path) || !read_scene_flags(call, &request.scene) ||
        !read_conversion_flags(call, &request.labels) ||
        !flag_integer(call, "--max-side", 1, UINT32_MAX, &side))
        return;
    if (ends_with_ignoring_case(path, ".gltf")) {
        usage_error(call, "export writes binary glTF; name it .glb, not %s", path);
        return;
    }
    request.longest_side = (uint32_t)side;
    struct job job;
    size_t size;
    job_start(&job, &call->options, scene_path(call));
    const uint8_t *bytes = export_glb(&job, input_at(job.label), &request, &size);
    if (bytes && output_file(&job, path, bytes, size))
        outputs_commit_as(&job, path);
    show(call, &job, print_export);
    job_end(&job);
}

const struct command export_command = {
    .name = "export",
    .operands = "INPUT",
    .summary = "Write a package, an actor or a mod as glTF, for Blender and other programs.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, RIG_FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS, GAME_FLAGS},
    .run = run,
};
