/* How much each vertex adds to a metric (spec/motion.md 6). */
#include "scene/check/state.h"

#include <math.h>

#define HOT_TEAR_CM 30
#define HOT_STRETCH 4
#define WARM_HEIGHT_CM 10
#define COLD_FLATNESS 0.8

struct heating {
    const struct scene *scene;
    struct arena *scratch;
    struct performer performer;
    const bool *is_hot; /* for each node */
    double lowest;      /* in centimetres; for the ground gap */
    const struct mesh *mesh;
    const struct mesh_layout *layout;
    float *heat;
};

static void warm(float *heat, double value)
{
    if (value > *heat)
        *heat = (float)fmin(value, 1);
}

static void heat_faces(const struct heating *heating, enum metric metric)
{
    const struct mesh *mesh = heating->mesh;
    for (uint32_t triangle = 0; mesh->normals && triangle < mesh->triangle_count; triangle++) {
        double cosine = face_agreement(mesh, triangle);
        double value = metric == METRIC_WINDING
                           ? cosine < 0
                           : (fabs(cosine) - COLD_FLATNESS) / (1 - COLD_FLATNESS);
        for (size_t corner = 0; corner < 3; corner++)
            warm(&heating->heat[mesh->triangles[3 * (size_t)triangle + corner]], value);
    }
}

static void heat_edges(const struct heating *heating)
{
    const struct meter *meter = &heating->performer.meter;
    const struct walk *edges = &heating->layout->edges;
    for (size_t i = 0; i < edges->steps; i++) {
        if (edges->is_jump[i])
            continue;
        struct edge edge = walk_step(edges, i);
        double stretch = sqrtf(squared_length(meter->positions, edge) * meter->factors[i]);
        warm(&heating->heat[edge.from], (stretch - 1) / (HOT_STRETCH - 1));
        warm(&heating->heat[edge.to], (stretch - 1) / (HOT_STRETCH - 1));
    }
}

/* NULL unless the actor is in one of the scene's variants. */
static const struct figure *variant_with(const struct scene *scene, const struct actor *actor)
{
    for (size_t i = 0; i < scene->variants.count; i++) {
        const struct figure *variant = scene->variants.items[i];
        for (size_t k = 0; k < variant->actors.count; k++) {
            if (&variant->actors.items[k] == actor)
                return variant;
        }
    }
    return NULL;
}

/* Of the whole variant, or the neck of a head would count as being on the ground. */
static double lowest_height(const struct heating *heating, const struct motion *motion, double time)
{
    const struct figure *variant = variant_with(heating->scene, heating->performer.player.actor);
    double lowest = heating->performer.meter.reading.lowest;
    for (size_t i = 0; variant && i < variant->actors.count; i++) {
        const struct actor *actor = &variant->actors.items[i];
        struct arena scratch = {.job = heating->scratch->job};
        struct model_layout layout;
        struct performer performer;
        if (lay_out_model(&layout, &scratch, actor->model, heating->scene->family) &&
            performer_start(&performer, &scratch, actor, &layout, motion)) {
            performer_read(&performer, time);
            lowest = fmin(lowest, performer.meter.reading.lowest);
        }
        arena_clear(&scratch);
    }
    return lowest;
}

static void mark_deviating(const struct heating *heating, bool *is_hot)
{
    const struct actor *actor = heating->performer.player.actor;
    const struct figure *variant = variant_with(heating->scene, actor);
    const struct actor *baseline = variant ? baseline_actor(variant, actor) : NULL;
    struct skeleton_comparison bones;
    if (!baseline || !compare_skeletons(&bones, heating->scratch, &actor->model->skeleton,
                                        &baseline->model->skeleton, heating->scene->family))
        return;
    for (uint32_t node = 0; node < actor->model->skeleton.count; node++)
        is_hot[node] = bones.shared == 0;
    for (size_t i = 0; i < bones.bones.count; i++) {
        if (bone_deviates(&bones.bones.items[i]))
            is_hot[bones.bones.items[i].node] = true;
    }
}

/* For the metrics that blame whole bones. */
static const bool *hot_bones(const struct heating *heating, enum metric metric)
{
    const struct meter *meter = &heating->performer.meter;
    const uint32_t *leg = meter->layout->left_leg;
    bool *is_hot = NEW(heating->scratch, bool, meter->pose->skeleton->count);
    for (uint32_t node = 0; is_hot && node < meter->pose->skeleton->count; node++) {
        if (metric == METRIC_LEG_CHAIN)
            is_hot[node] = node == leg[0] || node == leg[1] || node == leg[2];
        else if (metric == METRIC_MATCH_RATE)
            is_hot[node] = meter->clip->track_of_node[node] == NONE;
    }
    if (is_hot && metric == METRIC_SKELETON)
        mark_deviating(heating, is_hot);
    return is_hot;
}

static void heat_patch(const struct heating *heating, enum metric metric, const struct patch *patch)
{
    const struct meter *meter = &heating->performer.meter;
    double centimetres = heating->scene->family->centimetres;
    struct segment segment = meter_segment(meter, patch->node);
    for (uint32_t i = 0; i < patch->count; i++) {
        const float *point = &meter->positions[3 * (size_t)patch->vertices[i]];
        double value = patch->node != NONE && heating->is_hot[patch->node];
        if (metric == METRIC_FEET_GAP)
            value = patch->foot != NO_SIDE;
        else if (metric == METRIC_GROUND_GAP)
            value = 1 - (point[1] * centimetres - heating->lowest) / WARM_HEIGHT_CM;
        else if (metric == METRIC_JOINT_TEAR && meter_has_segment(meter, patch->node))
            value = segment_distance(&segment, point) * centimetres / HOT_TEAR_CM;
        warm(&heating->heat[patch->vertices[i]], value);
    }
}

static void heat_mesh(struct heating *heating, enum metric metric)
{
    struct meter *meter = &heating->performer.meter;
    meter_pose_mesh(meter, heating->layout);
    if (metric == METRIC_FLATNESS || metric == METRIC_WINDING) {
        heat_faces(heating, metric);
    } else if (metric == METRIC_EDGE_STRETCH) {
        heat_edges(heating);
    } else {
        for (size_t i = heating->layout->first_patch; i < heating->layout->end_patch; i++)
            heat_patch(heating, metric, &meter->layout->patches.items[i]);
    }
}

float **metric_heat(struct arena *arena, const struct scene *scene, const struct actor *actor,
                    enum metric metric, const struct motion *motion, double time)
{
    const struct model *model = actor->model;
    struct arena scratch = {.job = arena->job};
    struct heating heating = {.scene = scene, .scratch = &scratch};
    float **heat = NEW(arena, float *, model->mesh_count);
    for (uint32_t mesh = 0; heat && mesh < model->mesh_count; mesh++)
        heat[mesh] = NEW(arena, float, model->meshes[mesh].vertex_count);
    struct model_layout layout;
    if (lay_out_model(&layout, &scratch, model, scene->family) &&
        performer_start(&heating.performer, &scratch, actor, &layout, motion)) {
        performer_read(&heating.performer, time);
        heating.is_hot = hot_bones(&heating, metric);
        if (metric == METRIC_GROUND_GAP)
            heating.lowest = lowest_height(&heating, motion, time);
        for (size_t i = 0; heat && i < layout.meshes.count && !arena->job->failed; i++) {
            heating.layout = &layout.meshes.items[i];
            heating.mesh = &model->meshes[heating.layout->mesh];
            heating.heat = heat[heating.layout->mesh];
            heat_mesh(&heating, metric);
        }
    }
    arena_clear(&scratch);
    return arena->job->failed ? NULL : heat;
}

float **fault_heat(struct arena *arena, const struct scene *scene, const struct actor *actor,
                   const struct fault_location *fault, const struct motion *motion)
{
    float **heat = metric_heat(arena, scene, actor, fault->marks ? METRIC_DIAGNOSIS : fault->metric,
                               motion, fault->time);
    if (!heat || !fault->marks ||
        actor != &scene->variants.items[fault->variant]->actors.items[fault->actor])
        return heat;
    for (uint32_t mesh = 0; mesh < actor->model->mesh_count; mesh++) {
        for (uint32_t i = fault->first_marks[mesh]; i < fault->first_marks[mesh + 1]; i++)
            heat[mesh][i - fault->first_marks[mesh]] = fault->marks[i];
    }
    return heat;
}
