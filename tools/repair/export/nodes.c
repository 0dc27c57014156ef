/* An actor's skeleton as nodes. */
#include "repair/export/exporter.h"

#include <math.h>

/* Modelling programs leave scales that are uneven by rounding alone, along arbitrary axes. */
#define NEGLIGIBLE 1e-5

const char *const CHANNEL_PATHS[CHANNEL_KINDS] = {"translation", "rotation", "scale", "rotation"};

cJSON *node_json(const struct exporter *exporter, uint32_t node)
{
    return exporter->job->failed ? NULL : exporter->nodes.items[node].json;
}

uint32_t add_node(struct exporter *exporter, const char *name, uint32_t parent)
{
    uint32_t index;
    cJSON *json = glb_add(&exporter->glb, GLB_NODES, &index);
    json_add_string(json, "name", exported_name(exporter, name));
    struct file_node *node = LIST_ADD(exporter->arena, exporter->nodes);
    if (exporter->job->failed)
        return NONE;
    node->json = json;
    struct file_node *above = parent == NONE ? NULL : &exporter->nodes.items[parent];
    if (above && !above->children)
        above->children = json_add_array(above->json, "children");
    json_add_count(above ? above->children : exporter->roots, NULL, index);
    return index;
}

static bool is_uneven(const struct transform *transform)
{
    const double *scale = transform->scale;
    return fmax(fabs(scale[1] - scale[0]), fabs(scale[2] - scale[0])) > NEGLIGIBLE * fabs(scale[0]);
}

static bool has_turned_axes(const struct transform *transform)
{
    const double *turn = transform->scale_rotation;
    return fabs(turn[0]) + fabs(turn[1]) + fabs(turn[2]) > NEGLIGIBLE * fabs(turn[3]);
}

/* Whether it holds at some key of a channel, or without keys at all times. */
static bool ever(bool (*holds)(const struct transform *), const struct track *track,
                 enum channel_kind kind)
{
    const struct channel *channel = &track->channels[kind];
    struct transform keyed = track->rest;
    for (uint32_t i = 0; i < channel->count; i++) {
        for (int part = 0; part < 4; part++)
            keyed.scale_rotation[part] = channel->keys[i].value[part];
        memcpy(keyed.scale, keyed.scale_rotation, sizeof keyed.scale);
        if (holds(&keyed))
            return true;
    }
    return holds(&keyed);
}

void find_scale_axes(struct exported_actor *actor, const struct clip *clip)
{
    const struct skeleton *skeleton = &actor->model->skeleton;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        const struct track still = {.rest = skeleton->nodes[node].bind};
        uint32_t index = clip ? clip->track_of_node[node] : NONE;
        const struct track *track = index == NONE ? &still : &clip->motion->tracks[index];
        actor->nodes[node].needs_scale_axes |= ever(is_uneven, track, CHANNEL_SCALE) &&
                                               ever(has_turned_axes, track, CHANNEL_SCALE_ROTATION);
    }
}

static void set_channel(struct exporter *exporter, uint32_t node, const struct transform *transform,
                        enum channel_kind kind, bool inverts)
{
    float value[4];
    uint32_t width = convert_channel(exporter, transform, kind, value);
    if (inverts)
        value[3] = -value[3];
    json_add_f32s(node_json(exporter, node), CHANNEL_PATHS[kind], value, width);
}

static void add_bone(struct exporter *exporter, struct exported_node *added,
                     const struct node *node, uint32_t parent)
{
    if (added->needs_scale_axes) {
        added->placed =
            add_node(exporter, format_string(exporter->arena, "%s (place)", node->name), parent);
        added->scaled = add_node(exporter, format_string(exporter->arena, "%s (scale)", node->name),
                                 added->placed);
        added->last = add_node(exporter, node->name, added->scaled);
        set_channel(exporter, added->scaled, &node->bind, CHANNEL_SCALE_ROTATION, false);
        set_channel(exporter, added->last, &node->bind, CHANNEL_SCALE_ROTATION, true);
    } else {
        added->placed = added->scaled = added->last = add_node(exporter, node->name, parent);
    }
    set_channel(exporter, added->placed, &node->bind, CHANNEL_POSITION, false);
    set_channel(exporter, added->placed, &node->bind, CHANNEL_ROTATION, false);
    set_channel(exporter, added->scaled, &node->bind, CHANNEL_SCALE, false);
    name_non_finite(exporter, "node", node->name);
}

/* A skinned mesh gets a node of its own at the top of the scene, as glTF wants. A node that did
 * nothing but name it would be a second of that name. */
static const bool *find_mere_names(struct arena *arena, const struct model *model)
{
    bool *is_mere_name = NEW(arena, bool, model->skeleton.count);
    if (!is_mere_name)
        return NULL;

    for (uint32_t i = 0; i < model->mesh_count; i++)
        is_mere_name[model->meshes[i].node] |= mesh_is_exported(&model->meshes[i]);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        if (mesh->skin.width == 0 && mesh_is_exported(mesh))
            is_mere_name[mesh->node] = false;
        for (size_t slot = 0; slot < (size_t)mesh->vertex_count * mesh->skin.width; slot++) {
            if (mesh->skin.weights[slot] > 0)
                is_mere_name[mesh->skin.nodes[slot]] = false;
        }
    }
    for (uint32_t node = 0; node < model->skeleton.count; node++) {
        if (model->skeleton.nodes[node].parent != NONE)
            is_mere_name[model->skeleton.nodes[node].parent] = false;
    }
    return is_mere_name;
}

void add_skeleton(struct exporter *exporter, struct exported_actor *actor)
{
    const struct skeleton *skeleton = &actor->model->skeleton;
    const bool *is_mere_name = find_mere_names(exporter->arena, actor->model);
    find_scale_axes(actor, NULL);
    actor->top = add_node(exporter, actor->actor->name, NONE);
    for (uint32_t i = 0; i < skeleton->count && !exporter->job->failed; i++) {
        uint32_t index = skeleton->order[i], parent = skeleton->nodes[index].parent;
        struct exported_node *node = &actor->nodes[index];
        if (is_mere_name[index])
            node->placed = node->scaled = node->last = NONE;
        else
            add_bone(exporter, node, &skeleton->nodes[index],
                     parent == NONE ? actor->top : actor->nodes[parent].last);
    }
}
