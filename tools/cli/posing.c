#include "cli/posing.h"

#include "cli/console.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "rig/pose.h"

#include <math.h>

/* The vectors of one mesh before skinning. */
struct shape {
    float *positions, *normals;
};

static float *copy_vectors(struct arena *arena, const float *vectors, uint32_t count)
{
    float *copy = vectors ? NEW(arena, float, 3 * (uint64_t)count) : NULL;
    return copy ? memcpy(copy, vectors, 3 * sizeof *copy * count) : NULL;
}

static bool apply_morphs_named(const struct model *model, struct morph_weight wanted,
                               struct shape *shapes)
{
    bool found = false;
    for (uint32_t i = 0; i < model->morph_count; i++) {
        const struct morph *morph = &model->morphs[i];
        if (!equal(morph->name, wanted.name))
            continue;
        found = true;
        for (uint32_t k = 0; k < morph->part_count; k++) {
            struct shape *shape = &shapes[morph->parts[k].mesh];
            morph_apply(&morph->parts[k], wanted.weight, shape->positions, shape->normals);
        }
    }
    return found;
}

/* One for each mesh, unless the job has failed. */
static struct shape *morphed_shapes(struct arena *arena, const struct model *model,
                                    const struct pose_request *request)
{
    struct shape *shapes = NEW(arena, struct shape, model->mesh_count);
    for (uint32_t i = 0; shapes && i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        shapes[i].positions = copy_vectors(arena, mesh->positions, mesh->vertex_count);
        shapes[i].normals = copy_vectors(arena, mesh->normals, mesh->vertex_count);
    }
    for (size_t i = 0; i < request->morphs.count && !arena->job->failed; i++) {
        if (!apply_morphs_named(model, request->morphs.items[i], shapes)) {
            job_fail(arena->job, "there is no morph target named %s; `modref inspect` lists them",
                     request->morphs.items[i].name);
        }
    }
    return shapes;
}

static void add_nodes(cJSON *list, const struct pose *pose, const struct clip *clip)
{
    for (uint32_t i = 0; i < pose->skeleton->count; i++) {
        cJSON *node = json_add_object(list, NULL);
        json_add_string(node, "name", pose->skeleton->nodes[i].name);
        json_add_bool(node, "has_track", clip->track_of_node[i] != NONE);
        cJSON *world = json_add_array(node, "world");
        for (int axis = 0; axis < 3; axis++)
            json_add_f32(world, NULL, (float)pose->world[i].at[axis][3]);
    }
}

static void add_vectors(cJSON *parent, const char *key, const float *vectors, uint32_t count)
{
    cJSON *list = json_add_array(parent, key);
    for (size_t i = 0; i < count; i++)
        json_add_f32s(list, NULL, &vectors[3 * i], 3);
}

static void add_mesh(struct arena *scratch, cJSON *list, const struct pose *pose,
                     const struct mesh *mesh, struct shape shape)
{
    float *posed = NEW(scratch, float, 3 * (uint64_t)mesh->vertex_count);
    if (!posed)
        return;
    cJSON *object = json_add_object(list, NULL);
    json_add_count(object, "node", mesh->node);
    json_add_bool(object, "collision", mesh->is_collision);
    json_add_bool(object, "skinned", mesh->skin.width > 0);
    pose_positions(pose, mesh, shape.positions, posed);
    add_vectors(object, "positions", posed, mesh->vertex_count);
    if (shape.normals) {
        pose_normals(pose, mesh, shape.normals, posed);
        add_vectors(object, "normals", posed, mesh->vertex_count);
    }
    arena_release(scratch, posed);
}

void pose_model(struct job *job, const struct model *model, const struct motion *motion,
                const struct pose_request *request)
{
    struct arena scratch = {.job = job};
    struct pose pose;
    struct clip clip;
    struct shape *shapes = morphed_shapes(&scratch, model, request);
    if (pose_start(&pose, &scratch, &model->skeleton) &&
        clip_bind(&clip, &scratch, motion, &model->skeleton)) {
        pose_at(&pose, &clip, request->time);
        json_add_number(job->result, "time", request->time);
        json_add_f32(job->result, "duration", (float)motion_duration(motion));
        json_add_count(job->result, "nodes_with_track", clip.matched);
        add_nodes(json_add_array(job->result, "nodes"), &pose, &clip);
        cJSON *meshes = json_add_array(job->result, "meshes");
        for (uint32_t i = 0; i < model->mesh_count; i++) {
            if (!request->with_normals)
                shapes[i].normals = NULL;
            add_mesh(&scratch, meshes, &pose, &model->meshes[i], shapes[i]);
        }
    }
    arena_clear(&scratch);
}

void pose_actor_file(struct job *job, const char *actor_path, const char *motion_path,
                     const struct pose_request *request)
{
    struct arena scratch = {.job = job};
    struct model model;
    struct motion motion = {0};
    bool sound = xac_read_file(&model, &scratch, actor_path);
    if (motion_path) {
        job->member = motion_path;
        sound &= xsm_read_file(&motion, &scratch, motion_path);
        job->member = NULL;
    }
    if (sound)
        pose_model(job, &model, &motion, request);
    arena_clear(&scratch);
}

static double coordinate(const cJSON *vector, int axis)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(vector, axis));
}

static void print_mesh(size_t index, const cJSON *mesh)
{
    double low[3] = {NAN, NAN, NAN}, high[3] = {NAN, NAN, NAN};
    uint64_t count = 0;
    const cJSON *position;
    cJSON_ArrayForEach (position, json_get(mesh, "positions")) {
        count++;
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], coordinate(position, axis));
            high[axis] = fmax(high[axis], coordinate(position, axis));
        }
    }
    if (count == 0) {
        say("mesh %zu: no vertices", index);
        return;
    }
    say("mesh %zu: %s vertices from (%.3f, %.3f, %.3f) to (%.3f, %.3f, %.3f)", index,
        grouped(count), low[0], low[1], low[2], high[0], high[1], high[2]);
}

void print_pose(const cJSON *result)
{
    const cJSON *nodes = json_get(result, "nodes"), *item;
    if (!nodes)
        return;
    say("at %g s of %g s; %.0f of %d nodes have a track",
        cJSON_GetNumberValue(json_get(result, "time")),
        cJSON_GetNumberValue(json_get(result, "duration")),
        cJSON_GetNumberValue(json_get(result, "nodes_with_track")), cJSON_GetArraySize(nodes));
    cJSON_ArrayForEach (item, nodes) {
        const cJSON *world = json_get(item, "world");
        say("%10.3f %10.3f %10.3f  %s", coordinate(world, 0), coordinate(world, 1),
            coordinate(world, 2), cJSON_GetStringValue(json_get(item, "name")));
    }
    size_t index = 0;
    cJSON_ArrayForEach (item, json_get(result, "meshes"))
        print_mesh(index++, item);
}
