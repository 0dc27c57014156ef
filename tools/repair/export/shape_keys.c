/* Sliders and morphs as morph targets, which Blender calls shape keys. */
#include "repair/export/exporter.h"

#include <stdlib.h>

/* bem.md 9.4: a slider's shape is a weighted sum of its frames, so each frame is a key. */
static void list_slider(struct exporter *exporter, struct exported_mesh *mesh,
                        const struct rigged_channel *read, const struct bem_selection *selection)
{
    const struct bem_channel *channel = read->channel;
    struct bem_weighted_frame weighted[2];
    uint32_t count = bem_weigh_frames(channel, selection->ticks[channel->parameter], weighted);
    for (uint32_t i = 0; i < channel->frame_count; i++) {
        const struct bem_frame *frame = &channel->frames[i];
        struct shape_key *key = read->deltas[i] ? LIST_ADD(exporter->arena, mesh->keys) : NULL;
        if (!key)
            continue;
        key->name =
            format_string(exporter->arena, "%s:%" PRIu32,
                          selection->package->parameters[channel->parameter].id, frame->value);
        key->deltas = read->deltas[i];
        key->delta_count = frame->count;
        for (uint32_t k = 0; k < count; k++) {
            if (weighted[k].frame == frame)
                key->weight = (float)weighted[k].weight;
        }
    }
}

static void list_morph(struct exporter *exporter, struct exported_actor *actor,
                       const struct morph *morph)
{
    for (uint32_t i = 0; i < morph->part_count; i++) {
        struct exported_mesh *mesh = &actor->meshes[morph->parts[i].mesh];
        bool is_listed =
            mesh->keys.count > 0 && mesh->keys.items[mesh->keys.count - 1].morph == morph;
        struct shape_key *key = is_listed ? &mesh->keys.items[mesh->keys.count - 1]
                                          : LIST_ADD(exporter->arena, mesh->keys);
        const struct morph_part **part = key ? LIST_ADD(exporter->arena, key->parts) : NULL;
        if (!part)
            return;
        *part = &morph->parts[i];
        key->name = morph->name;
        key->weight = morph->rest_weight;
        key->morph = morph;
        key->delta_count += morph->parts[i].delta_count;
    }
    if (morph->moves_nodes)
        leave_out(exporter, "how they act is not known", "the transforms of morph %s", morph->name);
    else if (morph->part_count == 0)
        leave_out(exporter, "it moves nothing", "morph %s", morph->name);
}

void list_shape_keys(struct exporter *exporter, struct exported_actor *actor)
{
    for (uint32_t i = 0; actor->package && i < actor->model->mesh_count; i++) {
        const struct alternative_mesh *origin = &actor->package->meshes[i];
        for (size_t k = 0; k < origin->channel_count; k++)
            list_slider(exporter, &actor->meshes[i], &origin->channels[k],
                        actor->package->selection);
    }
    for (uint32_t i = 0; i < actor->model->morph_count; i++)
        list_morph(exporter, actor, &actor->model->morphs[i]);
}

/* What a key adds to one vector of a vertex. */
struct offset {
    uint32_t vertex, order;
    const float *vector;
};

static int by_vertex(const void *left, const void *right)
{
    const struct offset *a = left, *b = right;
    if (a->vertex != b->vertex)
        return a->vertex < b->vertex ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void list_offsets(struct offset *offsets, const struct shape_key *key, bool of_normals)
{
    uint32_t count = 0;
    for (; key->deltas && count < key->delta_count; count++)
        offsets[count] =
            (struct offset){key->deltas[count].vertex, count, key->deltas[count].offset};
    for (size_t i = 0; i < key->parts.count; i++) {
        for (uint32_t k = 0; k < key->parts.items[i]->delta_count; k++, count++) {
            const struct morph_delta *delta = &key->parts.items[i]->deltas[k];
            offsets[count] =
                (struct offset){delta->vertex, count, of_normals ? delta->normal : delta->position};
        }
    }
    qsort(offsets, count, sizeof *offsets, by_vertex);
}

/* A sparse accessor lists its vertices in order and once each; a morph need not. */
static uint32_t add_offsets(struct exporter *exporter, const struct mesh *mesh,
                            const struct shape_key *key, bool of_normals)
{
    struct arena scratch = {.job = exporter->job};
    struct offset *offsets = NEW(&scratch, struct offset, key->delta_count);
    uint32_t *vertices = NEW(&scratch, uint32_t, key->delta_count), count = 0, accessor = NONE;
    float *sums = NEW(&scratch, float, 3 * (uint64_t)key->delta_count);
    if (offsets && vertices && sums) {
        list_offsets(offsets, key, of_normals);
        for (uint32_t i = 0; i < key->delta_count; i++) {
            if (count == 0 || vertices[count - 1] != offsets[i].vertex)
                vertices[count++] = offsets[i].vertex;
            for (size_t axis = 0; axis < 3; axis++)
                sums[3 * (size_t)(count - 1) + axis] += offsets[i].vector[axis];
        }
        for (size_t i = 0; i < count; i++)
            convert_vector(exporter, &sums[3 * i], of_normals ? 1 : exporter->metres, &sums[3 * i]);
        accessor = glb_add_sparse(&exporter->glb, mesh->vertex_count, vertices, sums, count);
    }
    arena_clear(&scratch);
    return accessor;
}

const cJSON *add_shape_keys(struct exporter *exporter, cJSON *json, const struct mesh *mesh,
                            const struct exported_mesh *exported)
{
    if (exported->keys.count == 0)
        return NULL;
    cJSON *targets = json_new_array(exporter->arena), *weights = json_add_array(json, "weights");
    cJSON *names = json_add_array(json_add_object(json, "extras"), "targetNames");
    for (size_t i = 0; i < exported->keys.count; i++) {
        const struct shape_key *key = &exported->keys.items[i];
        cJSON *target = json_add_object(targets, NULL);
        json_add_count(target, "POSITION", add_offsets(exporter, mesh, key, false));
        if (key->morph && mesh->normals)
            json_add_count(target, "NORMAL", add_offsets(exporter, mesh, key, true));
        json_add_string(names, NULL, exported_name(exporter, key->name));
        json_add_f32(weights, NULL, key->weight);
    }
    return targets;
}
