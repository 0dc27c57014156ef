#include "cli/package_pose.h"

#include "cli/package_scene.h"
#include "core/json_write.h"
#include "scene/package/scene.h"
#include "scene/player.h"

static uint32_t find_motion(struct invocation *call, struct scene *scene, const char *name)
{
    if (file_facts(name).kind != FILE_REGULAR)
        return scene_find_motion(scene, name);
    size_t index = scene->motions.count;
    add_motion_path(call, scene, name);
    return scene->motions.count > index ? (uint32_t)index : NONE;
}

/* Without a name, --motion or --time picks the first motion, if there is one. */
static bool load_motion(struct invocation *call, struct scene *scene, const char *name,
                        struct motion *motion)
{
    struct job *job = scene->arena->job;
    if (name && !flag_given(call, "--rig"))
        return job_fail(job, "a package has no skeleton to move; give --rig");
    uint32_t index = name ? find_motion(call, scene, name) : 0;
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind == MISSING_MOTION)
            return job_fail(job, "missing motion %s: %s", missing->name, missing->why);
    }
    if (index == NONE) {
        struct text names = {.arena = scene->arena};
        for (size_t i = 0; i < scene->motions.count; i++)
            text_add(&names, "%s%s", i ? ", " : "; there are: ", scene->motions.items[i].name);
        return job_fail(job, "no file or animation is named %s%s", name, text_string(&names));
    }
    if (!scene->motions.count ||
        !(name || flag_given(call, "--motion") || flag_given(call, "--time")))
        return true;
    const struct scene_motion *chosen = &scene->motions.items[index];
    json_add_string(job->result, "motion", chosen->name);
    job->member = chosen->path;
    bool is_loaded = chosen->load(chosen, motion, scene->arena);
    job->member = NULL;
    return is_loaded;
}

/* The actor's model with the shape that its drivers give it at that time. */
static bool freeze(struct model *model, struct arena *arena, const struct actor *actor, double time)
{
    struct actor_player player;
    *model = *actor->model;
    model->meshes = NEW(arena, struct mesh, model->mesh_count);
    if (!model->meshes || !actor_player_start(&player, arena, actor, NULL))
        return false;
    actor_player_seek(&player, time);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        model->meshes[i] = actor->model->meshes[i];
        model->meshes[i].positions = (float *)player.shape.positions[i];
    }
    return true;
}

static void add_origins(struct job *job, const struct scene *scene)
{
    uint32_t index = 0;
    cJSON *mesh;
    cJSON_ArrayForEach (mesh, cJSON_GetObjectItemCaseSensitive(job->result, "meshes")) {
        const struct alternative_mesh *origin = package_mesh_origin(scene, index++);
        json_add_count(mesh, "target", origin->component);
        json_add_string(mesh, "operation", BEM_OPERATION_NAMES[origin->candidate->operation]);
    }
}

static void report_missing_bones(struct job *job, const struct scene *scene)
{
    cJSON *names = json_add_array(job->result, "missing_bones");
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind != MISSING_BONE)
            continue;
        json_add_string(names, NULL, missing->name);
        report(job, MOTION_MISSING_BONE, AT_ROOT, "missing bone %s: %s", missing->name,
               missing->why);
    }
}

void pose_package(struct invocation *call, struct job *job, const char *path, const char *motion,
                  const struct pose_request *request)
{
    struct scene scene = {.arena = &job->arena};
    struct motion moves = {0};
    struct model model;
    if (!load_package_scene(call, path, &scene) || !load_motion(call, &scene, motion, &moves) ||
        !freeze(&model, scene.arena, scene.variants.items[0]->actors.items, request->time))
        return;
    pose_model(job, &model, &moves, request);
    add_origins(job, &scene);
    report_missing_bones(job, &scene);
}
