#include "rig/metrics/layout.h"

#include "core/job.h"
#include "core/text.h"

#include <math.h>
#include <stdlib.h>

/* Of a model's reach. A shorter edge can grow many times over and still not be seen. */
#define SHORTEST_EDGE 0.001F
/* Of its size. */
#define TEAR_SLACK 0.02
#define ABRUPT_WEIGHT 0.25F

float weight_on(const struct skin *skin, uint32_t vertex, uint32_t node)
{
    float weight = 0;
    size_t first = (size_t)vertex * skin->width;
    for (size_t slot = first; slot < first + skin->width; slot++)
        weight += skin->nodes[slot] == node ? skin->weights[slot] : 0;
    return weight;
}

/* motion.md 4.2: a vertex's dominant bone has its largest weight, and is the first on a tie. */
uint32_t dominant_bone(const struct mesh *mesh, uint32_t vertex)
{
    uint32_t node = NONE;
    float most = 0;
    size_t first = (size_t)vertex * mesh->skin.width;
    for (size_t slot = first; slot < first + mesh->skin.width; slot++) {
        if (mesh->skin.weights[slot] > most) {
            most = mesh->skin.weights[slot];
            node = mesh->skin.nodes[slot];
        }
    }
    return node;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void add_patches(struct model_layout *layout, struct arena *arena, struct arena *scratch,
                        uint32_t index, const enum side *feet)
{
    const struct mesh *mesh = &layout->model->meshes[index];
    uint64_t *keys = NEW(scratch, uint64_t, mesh->vertex_count);
    uint32_t *vertices = NEW(arena, uint32_t, mesh->vertex_count);
    if (arena->job->failed)
        return;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        keys[vertex] = (uint64_t)dominant_bone(mesh, vertex) << 32 | vertex;
    qsort(keys, mesh->vertex_count, sizeof *keys, compare_keys);
    struct patch *patch = NULL;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t node = (uint32_t)(keys[i] >> 32);
        if (!patch || patch->node != node) {
            if (!(patch = LIST_ADD(arena, layout->patches)))
                return;
            *patch =
                (struct patch){index, node, node == NONE ? NO_SIDE : feet[node], 0, vertices + i};
        }
        vertices[i] = (uint32_t)keys[i];
        patch->count++;
    }
}

/* motion.md 4.4: an edge whose ends both follow one single bone, or none, is left out. */
static bool can_stretch(const struct skin *skin, struct edge edge)
{
    size_t from = (size_t)edge.from * skin->width, to = (size_t)edge.to * skin->width;
    bool are_blended =
        skin->width > 1 && (skin->weights[from + 1] > 0 || skin->weights[to + 1] > 0);
    return are_blended || skin->nodes[from] != skin->nodes[to] ||
           skin->weights[from] != skin->weights[to];
}

static bool loses_weight_abruptly(const struct skin *skin, uint32_t own, uint32_t other)
{
    size_t first = (size_t)own * skin->width;
    for (size_t slot = first; slot < first + skin->width; slot++) {
        float weight = skin->weights[slot];
        if (weight >= ABRUPT_WEIGHT &&
            weight - weight_on(skin, other, skin->nodes[slot]) >= ABRUPT_WEIGHT)
            return true;
    }
    return false;
}

/* motion.md 4.4: an edge can tear if a bone's weight changes by a quarter along it, unless it ties
 * a leg to the trunk or the other leg, as the edges of a skirt do, or an upper arm to the trunk. */
static bool can_tear(const struct anatomy *anatomy, const struct skin *skin, struct edge edge)
{
    if (!loses_weight_abruptly(skin, edge.from, edge.to) &&
        !loses_weight_abruptly(skin, edge.to, edge.from))
        return false;
    bool is_on_arm = false, is_on_trunk = false, is_above = false, is_on[NO_SIDE + 1] = {0};
    for (int end = 0; end < 2; end++) {
        size_t first = (size_t)(end ? edge.to : edge.from) * skin->width;
        for (size_t slot = first; slot < first + skin->width && skin->weights[slot] > 0; slot++) {
            uint32_t node = skin->nodes[slot];
            is_on[leg_of(anatomy, node)] = true;
            is_on_arm |= is_in_limb(anatomy, node, UPPER_ARM);
            is_above |= anatomy->bones[node].limb != NONE && leg_of(anatomy, node) == NO_SIDE;
            is_on_trunk |= anatomy->bones[node].limb == NONE;
        }
    }
    bool is_skirt = !is_above && is_on[LEFT] + is_on[RIGHT] + is_on[NO_SIDE] > 1;
    return !(is_on_arm && is_on_trunk) && !is_skirt;
}

/* Keeps only those edges, and gives their count. */
static size_t keep_tears(struct edge *edges, size_t count, const struct anatomy *anatomy,
                         const struct skin *skin)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (can_tear(anatomy, skin, edges[i]))
            edges[kept++] = edges[i];
    }
    return kept;
}

static struct edge edge_from(const struct mesh *mesh, size_t corner)
{
    uint32_t a = mesh->triangles[corner];
    uint32_t b = mesh->triangles[corner % 3 == 2 ? corner - 2 : corner + 1];
    return (struct edge){MIN(a, b), MAX(a, b)};
}

/* A counting sort by the lower end brings repeats together, and keeps the reads of a frame close.
 */
static void add_edges(struct mesh_layout *out, const struct mesh *mesh,
                      const struct anatomy *anatomy, struct arena *arena, struct arena *scratch)
{
    size_t corners = mesh->skin.width ? 3 * (size_t)mesh->triangle_count : 0;
    size_t *next = NEW(scratch, size_t, (uint64_t)mesh->vertex_count + 1);
    uint32_t *last_from = NEW(scratch, uint32_t, mesh->vertex_count); /* plus 1 */
    struct edge *edges = NEW(scratch, struct edge, corners);
    if (arena->job->failed)
        return;
    for (size_t corner = 0; corner < corners; corner++)
        next[edge_from(mesh, corner).from + 1]++;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        next[vertex + 1] += next[vertex];
    for (size_t corner = 0; corner < corners; corner++) {
        struct edge edge = edge_from(mesh, corner);
        edges[next[edge.from]++] = edge;
    }
    size_t count = 0;
    for (size_t i = 0; i < corners; i++) {
        struct edge edge = edges[i];
        if (last_from[edge.to] != edge.from + 1 && can_stretch(&mesh->skin, edge))
            edges[count++] = edge;
        last_from[edge.to] = edge.from + 1;
    }
    out->edges = walk_edges(arena, edges, count, mesh->vertex_count);
    count = keep_tears(edges, count, anatomy, &mesh->skin);
    out->tears = walk_edges(arena, edges, count, mesh->vertex_count);
}

/* motion.md 4.4: a rest length counts as at least 1/1000 of the actor's largest coordinate. For
 * a tear, 2% of the actor's size is added to it. */
void edge_factors(const struct model_layout *layout, const struct mesh_layout *mesh,
                  const float *rest, float *factors)
{
    float shortest = layout->reach * SHORTEST_EDGE;
    for (size_t i = 0; i < mesh->edges.steps; i++) {
        float squared = squared_length(rest, walk_step(&mesh->edges, i));
        *factors++ = mesh->edges.is_jump[i] ? 0 : 1 / MAX(squared, shortest * shortest);
    }
    for (size_t i = 0; i < mesh->tears.steps; i++) {
        float squared = squared_length(rest, walk_step(&mesh->tears, i));
        double slack = sqrtf(squared) + TEAR_SLACK * layout->anatomy.size;
        *factors++ = mesh->tears.is_jump[i] ? 0 : (float)(1 / (slack * slack));
    }
}

static void add_mesh(struct model_layout *layout, struct arena *arena, uint32_t index,
                     const enum side *feet)
{
    const struct mesh *mesh = &layout->model->meshes[index];
    struct mesh_layout *out = LIST_ADD(arena, layout->meshes);
    if (!out)
        return;
    *out = (struct mesh_layout){.mesh = index, .first_patch = layout->patches.count};
    struct arena scratch = {.job = arena->job};
    add_patches(layout, arena, &scratch, index, feet);
    add_edges(out, mesh, &layout->anatomy, arena, &scratch);
    arena_clear(&scratch);
    out->end_patch = layout->patches.count;
    if (arena->job->failed)
        return;
    out->factors = NEW(arena, float, out->edges.steps + out->tears.steps);
    if (out->factors)
        edge_factors(layout, out, mesh->positions, out->factors);
    for (size_t slot = 0; slot < (size_t)mesh->vertex_count * mesh->skin.width; slot++) {
        if (mesh->skin.weights[slot] > 0)
            layout->is_weighted[mesh->skin.nodes[slot]] = true;
    }
    layout->most_vertices = MAX(layout->most_vertices, mesh->vertex_count);
    layout->most_factors = MAX(layout->most_factors, out->edges.steps + out->tears.steps);
}

static float reach_of(const struct model *model)
{
    float reach = 1e-6F;
    for (uint32_t index = 0; index < model->mesh_count; index++) {
        const struct mesh *mesh = &model->meshes[index];
        for (size_t i = 0; mesh_is_visible(mesh) && i < 3 * (size_t)mesh->vertex_count; i++)
            reach = fmaxf(reach, fabsf(mesh->positions[i]));
    }
    return reach;
}

/* motion.md 4.5: a foot bone's normalised name holds "foot" or "toe", and " l " or " r ". */
static enum side foot_of(const char *name)
{
    if (!strstr(name, "foot") && !strstr(name, "toe"))
        return NO_SIDE;
    return strstr(name, " l ") ? LEFT : strstr(name, " r ") ? RIGHT : NO_SIDE;
}

bool lay_out_model(struct model_layout *layout, struct arena *arena, const struct model *model,
                   const struct rig_family *family)
{
    const struct skeleton *skeleton = &model->skeleton;
    struct arena scratch = {.job = arena->job};
    enum side *feet = NEW(&scratch, enum side, skeleton->count);
    *layout = (struct model_layout){.model = model,
                                    .family = family,
                                    .reach = reach_of(model),
                                    .is_weighted = NEW(arena, bool, skeleton->count),
                                    .left_leg = {NONE, NONE, NONE}};
    find_anatomy(&layout->anatomy, arena, skeleton, layout->reach);
    for (uint32_t node = skeleton->count; feet && node-- > 0;) {
        const char *name = normalised_name(&scratch, skeleton->nodes[node].name);
        feet[node] = foot_of(name);
        for (int bone = 0; bone < LEG_BONES; bone++) {
            if (equal(name, family->left_leg[bone]))
                layout->left_leg[bone] = node;
        }
    }
    for (uint32_t mesh = 0; mesh < model->mesh_count && !arena->job->failed; mesh++) {
        if (mesh_is_visible(&model->meshes[mesh]) && model->meshes[mesh].vertex_count > 0)
            add_mesh(layout, arena, mesh, feet);
    }
    arena_clear(&scratch);
    return !arena->job->failed;
}
