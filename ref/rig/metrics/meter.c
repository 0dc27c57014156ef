#include "rig/metrics/meter.h"

#include "core/job.h"

#include <math.h>

/* motion.md 4.2 and 4.8: the rig is the nodes with weight or a track, and their ancestors. A node's
 * segment ends at its first child in the rig. The match rate is the share with tracks. */
static void find_rig(struct meter *meter)
{
    const struct skeleton *skeleton = meter->pose->skeleton;
    const uint32_t *tracks = meter->clip->track_of_node;
    uint32_t members = 0;
    for (uint32_t i = skeleton->count; i-- > 0;) {
        uint32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        meter->in_rig[node] |= meter->layout->is_weighted[node] || tracks[node] != NONE;
        if (meter->in_rig[node] && parent != NONE)
            meter->in_rig[parent] = true;
        members += meter->in_rig[node];
        meter->child[node] = NONE;
    }
    for (uint32_t node = skeleton->count; node-- > 0;) {
        if (meter->in_rig[node] && skeleton->nodes[node].parent != NONE)
            meter->child[skeleton->nodes[node].parent] = node;
    }
    meter->matched = members ? (double)meter->clip->matched / members : NAN;
}

bool meter_start(struct meter *meter, struct arena *arena, const struct model_layout *layout,
                 const struct clip *clip, const struct pose *pose, const float *const *shapes)
{
    uint32_t nodes = pose->skeleton->count;
    *meter = (struct meter){
        .layout = layout,
        .clip = clip,
        .pose = pose,
        .shapes = shapes,
        .in_rig = NEW(arena, bool, nodes),
        .child = NEW(arena, uint32_t, nodes),
        .sums = NEW(arena, struct vertex_sums, layout->patches.count),
        .positions = NEW(arena, float, 3 * (uint64_t)layout->most_vertices + 1),
        .own_factors = NEW(arena, float, shapes ? layout->most_factors : 0),
    };
    if (arena->job->failed)
        return false;
    find_rig(meter);
    return true;
}

struct segment meter_segment(const struct meter *meter, uint32_t node)
{
    const struct matrix *start = node == NONE ? &IDENTITY_MATRIX : &meter->pose->world[node];
    const struct matrix *end =
        meter_has_segment(meter, node) ? &meter->pose->world[meter->child[node]] : start;
    return segment_between((double[]){start->at[0][3], start->at[1][3], start->at[2][3]},
                           (double[]){end->at[0][3], end->at[1][3], end->at[2][3]});
}

void meter_pose_mesh(struct meter *meter, const struct mesh_layout *mesh)
{
    const struct mesh *stored = &meter->layout->model->meshes[mesh->mesh];
    const float *shape = meter->shapes ? meter->shapes[mesh->mesh] : stored->positions;
    pose_positions(meter->pose, stored, shape, meter->positions);
    meter->factors = mesh->factors;
    /* What a driver stretches on purpose is no tear. */
    if (shape != stored->positions) {
        edge_factors(meter->layout, mesh, shape, meter->own_factors);
        meter->factors = meter->own_factors;
    }
}

struct mean {
    double sum, weight;
};

static void add_to_mean(struct mean *mean, double sum, double weight)
{
    mean->sum += sum;
    mean->weight += weight;
}

/* motion.md 4.3, 4.5 and 4.6: joint tear, the feet's mean X and the lowest Y, without the patches
 * that are not finite (4.9). Gives the mesh's joint tear, as a mean that may be empty. */
static struct mean read_patches(struct meter *meter, const struct mesh_layout *mesh)
{
    struct frame_reading *reading = &meter->reading;
    double centimetres = meter->layout->family->centimetres;
    struct mean tear = {0}, feet[NO_SIDE + 1] = {0};
    for (size_t i = mesh->first_patch; i < mesh->end_patch; i++) {
        const struct patch *patch = &meter->layout->patches.items[i];
        struct segment segment = meter_segment(meter, patch->node);
        struct vertex_sums sums =
            sum_vertices(&segment, meter->positions, patch->vertices, patch->count);
        meter->sums[i] = sums;
        if (!isfinite(sums.distance)) {
            reading->broken_patch = patch;
            continue;
        }
        if (meter_has_segment(meter, patch->node))
            add_to_mean(&tear, sums.distance * centimetres, patch->count);
        add_to_mean(&feet[patch->foot], sums.x * centimetres, patch->count);
        if (is_in_limb(&meter->layout->anatomy, patch->node, FOOT))
            reading->sole = fmin(reading->sole, sums.lowest * centimetres);
        if (!reading->lowest_patch || sums.lowest * centimetres < reading->lowest) {
            reading->lowest = sums.lowest * centimetres;
            reading->lowest_patch = patch;
        }
    }
    for (int side = LEFT; side <= RIGHT; side++) {
        if (feet[side].weight > 0) {
            reading->foot_x[side] += feet[side].sum / feet[side].weight;
            reading->foot_meshes[side]++;
        }
    }
    return tear;
}

/* motion.md 4.3: an actor's joint tear is the mean over its meshes, each weighing as much as it has
 * vertices. */
void meter_read(struct meter *meter)
{
    const struct model_layout *layout = meter->layout;
    struct frame_reading *reading = &meter->reading;
    *reading = (struct frame_reading){.lowest = NAN, .sole = NAN};
    struct mean tear = {0};
    float squared_stretch = 1, squared_rip = 1;
    for (size_t i = 0; i < layout->meshes.count; i++) {
        const struct mesh_layout *mesh = &layout->meshes.items[i];
        meter_pose_mesh(meter, mesh);
        struct mean own = read_patches(meter, mesh);
        double vertices = layout->model->meshes[mesh->mesh].vertex_count;
        if (own.weight > 0)
            add_to_mean(&tear, own.sum / own.weight * vertices, vertices);
        float most = most_stretch(meter->positions, mesh->edges.vertices, meter->factors,
                                  mesh->edges.steps, squared_stretch);
        if (most > squared_stretch)
            reading->most_stretched = mesh;
        squared_stretch = most;
        most = most_stretch(meter->positions, mesh->tears.vertices,
                            meter->factors + mesh->edges.steps, mesh->tears.steps, squared_rip);
        if (most > squared_rip)
            reading->most_ripped = mesh;
        squared_rip = most;
    }
    reading->tear = tear.weight > 0 ? tear.sum / tear.weight : NAN;
    reading->stretch = sqrt((double)squared_stretch);
    reading->rip = sqrt((double)squared_rip);
    for (int bone = 0; bone < LEG_BONES; bone++) {
        uint32_t node = layout->left_leg[bone];
        reading->leg_x[bone] = node == NONE ? NAN : meter->pose->world[node].at[0][3];
    }
}
