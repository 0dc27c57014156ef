#include "scene/posed.h"

#include "core/json_write.h"
#include "core/text.h"
#include "rig/pose.h"

/* The vectors of one mesh before skinning. */
struct rest_shape {
    float *positions, *normals;
};

static float *copy_vectors(struct arena *arena, const float *vectors, uint32_t count)
{
    float *copy = vectors ? NEW(arena, float, 3 * (uint64_t)count) : NULL;
    return copy ? memcpy(copy, vectors, 3 * sizeof *copy * count) : NULL;
}

static void add_morph(const struct morph *morph, float weight, struct rest_shape *shapes)
{
    for (uint32_t k = 0; k < morph->part_count; k++) {
        struct rest_shape *shape = &shapes[morph->parts[k].mesh];
        morph_apply(&morph->parts[k], weight, shape->positions, shape->normals);
    }
}

/* gltf.md 6.1: an animated weight takes the place of the one at rest. */
static void animate_morph(const struct model *model, const struct morph *morph,
                          const struct clip *clip, double time, struct rest_shape *shapes)
{
    if (morph->part_count == 0)
        return;
    uint32_t node = model->meshes[morph->parts->mesh].node;
    float weight = clip_weight(clip, node, morph->target, time, morph->rest_weight);
    if (weight != morph->rest_weight)
        add_morph(morph, weight - morph->rest_weight, shapes);
}

/* posing.md 5: every morph target of that name adds its deltas, times the weight. */
static bool apply_morphs_named(const struct model *model, modref_morph_weight wanted,
                               struct rest_shape *shapes)
{
    bool found = false;
    for (uint32_t i = 0; i < model->morph_count; i++) {
        const struct morph *morph = &model->morphs[i];
        if (!equal(morph->name, wanted.name))
            continue;
        found = true;
        add_morph(morph, wanted.weight, shapes);
    }
    return found;
}

/* One for each mesh, unless the job has failed. */
static struct rest_shape *morphed_shapes(struct arena *arena, const struct model *model,
                                         const struct clip *clip,
                                         const modref_pose_request *request)
{
    struct rest_shape *shapes = NEW(arena, struct rest_shape, model->mesh_count);
    for (uint32_t i = 0; shapes && i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        shapes[i] =
            (struct rest_shape){mesh->positions, request->with_normals ? mesh->normals : NULL};
        if (model->morph_count) {
            shapes[i].positions = copy_vectors(arena, shapes[i].positions, mesh->vertex_count);
            shapes[i].normals = copy_vectors(arena, shapes[i].normals, mesh->vertex_count);
        }
    }
    for (uint32_t i = 0; i < model->morph_count && !arena->job->failed; i++)
        animate_morph(model, &model->morphs[i], clip, request->time, shapes);
    for (size_t i = 0; i < request->morph_count && !arena->job->failed; i++) {
        if (!apply_morphs_named(model, request->morphs[i], shapes)) {
            job_fail(arena->job, "there is no morph target named %s; `modref inspect` lists them",
                     request->morphs[i].name);
        }
    }
    return shapes;
}

static void add_node(cJSON *json, modref_posed_node *posed, const struct pose *pose,
                     const struct clip *clip, uint32_t index)
{
    const struct node *node = &pose->skeleton->nodes[index];
    *posed = (modref_posed_node){.name = node->name, .parent = node->parent};
    memcpy(posed->skin, pose->skin[index].columns, sizeof posed->skin);
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            posed->world[4 * column + row] = (float)pose->world[index].at[row][column];
    }
    posed->world[15] = posed->skin[15] = 1;
    json_add_string(json, "name", node->name);
    json_add_bool(json, "has_track", clip->track_of_node[index] != NONE);
    json_add_f32s(json, "world", &posed->world[12], 3);
}

static const modref_posed_draw *list_draws(struct arena *arena, const struct model *model,
                                           const struct mesh *mesh)
{
    modref_posed_draw *draws = NEW(arena, modref_posed_draw, mesh->submesh_count);
    for (uint32_t i = 0; draws && i < mesh->submesh_count; i++) {
        struct submesh submesh = mesh->submeshes[i];
        draws[i] = (modref_posed_draw){
            submesh.first_triangle, submesh.triangle_count,
            submesh.material == NONE ? NULL : model->materials[submesh.material].name};
    }
    return draws;
}

/* The JSON and the typed mesh share the posed vectors. */
static void add_mesh(cJSON *json, modref_posed_mesh *posed, const struct pose *pose,
                     const struct mesh *mesh, struct rest_shape shape)
{
    json_add_count(json, "node", mesh->node);
    json_add_bool(json, "collision", mesh->is_collision);
    json_add_bool(json, "skinned", mesh->skin.width > 0);
    float *positions = json_add_vectors(json, "positions", mesh->vertex_count);
    float *normals = shape.normals ? json_add_vectors(json, "normals", mesh->vertex_count) : NULL;
    if (positions)
        pose_positions(pose, mesh, shape.positions, positions);
    if (normals)
        pose_normals(pose, mesh, shape.normals, normals);
    *posed = (modref_posed_mesh){.node = mesh->node,
                                 .target = NONE,
                                 .is_visible = mesh_is_visible(mesh),
                                 .vertex_count = mesh->vertex_count,
                                 .triangle_count = mesh->triangle_count,
                                 .draw_count = mesh->submesh_count,
                                 .positions = positions,
                                 .normals = normals,
                                 .uvs = mesh->uvs,
                                 .triangles = mesh->triangles};
}

const struct posed *pose_model(struct job *job, const struct model *model,
                               const struct motion *motion, const modref_pose_request *request)
{
    struct posed *posed = NEW(&job->arena, struct posed, 1);
    if (!posed)
        return NULL;
    *posed = (struct posed){NEW(&job->arena, modref_posed_node, model->skeleton.count),
                            NEW(&job->arena, modref_posed_mesh, model->mesh_count),
                            model->skeleton.count, model->mesh_count};
    struct arena scratch = {.job = job};
    struct pose pose;
    struct clip clip;
    bool is_bound = pose_start(&pose, &scratch, &model->skeleton) &&
                    clip_bind(&clip, &scratch, motion, &model->skeleton);
    struct rest_shape *shapes = is_bound ? morphed_shapes(&scratch, model, &clip, request) : NULL;
    if (shapes && !job->failed) {
        pose_at(&pose, &clip, request->time);
        json_add_number(job->result, "time", request->time);
        json_add_f32(job->result, "duration", (float)motion_duration(motion));
        json_add_count(job->result, "nodes_with_track", clip.matched);
        cJSON *nodes = json_add_array(job->result, "nodes");
        for (uint32_t i = 0; i < posed->node_count; i++)
            add_node(json_add_object(nodes, NULL), &posed->nodes[i], &pose, &clip, i);
        cJSON *meshes = json_add_array(job->result, "meshes");
        for (uint32_t i = 0; i < posed->mesh_count; i++) {
            add_mesh(json_add_object(meshes, NULL), &posed->meshes[i], &pose, &model->meshes[i],
                     shapes[i]);
            posed->meshes[i].draws = list_draws(&job->arena, model, &model->meshes[i]);
        }
    }
    arena_clear(&scratch);
    return job->failed ? NULL : posed;
}
