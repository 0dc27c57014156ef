/* Whether a rig holds the package's own meshes, as an export of it does (spec/bem-motion.md 6.1).
 * Programs reorder, split and round vertices when they save, so only places and weights count. */
#include "rig/metrics/layout.h"
#include "scene/package/rigged_package.h"

#include <math.h>
#include <stdlib.h>

#define PLACE_TOLERANCE 1e-5 /* metres */
#define WEIGHT_TOLERANCE 0.01F
enum { MOST_NEIGHBOURS = 256, RECOUNT_SHARE = 50 };

/* Vertices are sorted along a slant, on which those of a regular mesh do not coincide. */
struct sorted_vertex {
    double along;
    uint32_t vertex;
};

struct own_mesh {
    const struct mesh *mesh;
    const float *positions;
    struct sorted_vertex *sorted;
};

static double along_slant(const float *point)
{
    double along = 0.271 * point[0] + 0.577 * point[1] + 0.141 * point[2];
    return isfinite(along) ? along : 0;
}

static int compare_along(const void *a, const void *b)
{
    const struct sorted_vertex *left = a, *right = b;
    return left->along != right->along
               ? (left->along > right->along) - (left->along < right->along)
               : (left->vertex > right->vertex) - (left->vertex < right->vertex);
}

static uint32_t first_from(const struct own_mesh *own, double along)
{
    uint32_t low = 0, high = own->mesh->vertex_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (own->sorted[middle].along < along)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_same_place(const float *a, const float *b)
{
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) <= PLACE_TOLERANCE;
}

static bool has_same_weights(const struct skin *a, uint32_t in_a, const struct skin *b,
                             uint32_t in_b)
{
    for (uint32_t slot = 0; slot < a->width; slot++) {
        uint32_t node = a->nodes[(size_t)in_a * a->width + slot];
        if (fabsf(weight_on(a, in_a, node) - weight_on(b, in_b, node)) > WEIGHT_TOLERANCE)
            return false;
    }
    return !a->width == !b->width;
}

static bool holds_vertex(const struct own_mesh *own, const struct mesh *other, uint32_t vertex,
                         bool with_weights)
{
    const float *point = &other->positions[3 * (size_t)vertex];
    double along = along_slant(point);
    uint32_t first = first_from(own, along - PLACE_TOLERANCE);
    uint32_t count = MIN(own->mesh->vertex_count - first, MOST_NEIGHBOURS);
    for (uint32_t i = first; i < first + count; i++) {
        uint32_t near = own->sorted[i].vertex;
        if (own->sorted[i].along > along + PLACE_TOLERANCE)
            break;
        if (is_same_place(&own->positions[3 * (size_t)near], point) &&
            (!with_weights || has_same_weights(&other->skin, vertex, &own->mesh->skin, near)))
            return true;
    }
    return false;
}

/* How many vertices of the rig's mesh the package's has too. */
static uint32_t count_shared(const struct rigged_package *rigged, size_t index,
                             const struct mesh *original, bool with_weights)
{
    struct arena scratch = {.job = rigged->arena->job};
    const struct mesh *mesh = &rigged->meshes.items[index];
    struct own_mesh own = {mesh, rigged->origins.items[index].neutral,
                           NEW(&scratch, struct sorted_vertex, mesh->vertex_count)};
    if (!own.sorted)
        return 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        own.sorted[i] = (struct sorted_vertex){along_slant(&own.positions[3 * (size_t)i]), i};
    qsort(own.sorted, mesh->vertex_count, sizeof *own.sorted, compare_along);
    uint32_t shared = 0;
    for (uint32_t i = 0; i < original->vertex_count; i++)
        shared += holds_vertex(&own, original, i, with_weights);
    arena_clear(&scratch);
    return shared;
}

/* An exporter may drop a few degenerate triangles, so a count need not be the game's exactly. */
static bool has_foreign_count(const struct mesh *original, const struct mesh *own,
                              const struct bem_component *component)
{
    int64_t count = original->triangle_count, games = component->original_index_count / 3;
    return llabs(count - games) > MIN(llabs(count - own->triangle_count), games / RECOUNT_SHARE);
}

/* An export has a shape key for each frame of a slider. Those of FBX files are not read. */
static bool lacks_sliders(const struct rig *rig, uint32_t original,
                          const struct alternative_mesh *origin)
{
    for (uint32_t i = 0; i < rig->model.morph_count; i++) {
        if (rig->model.morphs[i].part_count && rig->model.morphs[i].parts->mesh == original)
            return false;
    }
    return origin->channel_count && rig->format == RIG_GLTF;
}

/* An export has at most one mesh for each component. */
static bool has_further_skins(const struct rigged_package *rigged)
{
    const struct model *whole = &rigged->request.stance.rig->model;
    size_t count = 0;
    for (uint32_t i = 0; i < whole->mesh_count; i++)
        count += whole->meshes[i].skin.width > 0;
    return count > rigged->request.selection->package->target.component_count;
}

const char *why_rig_is_copy(const struct rigged_package *rigged)
{
    const struct rig *rig = rigged->request.stance.rig;
    const struct bem_target *target = &rigged->request.selection->package->target;
    if (rig->format != RIG_GLTF && rig->format != RIG_FBX)
        return NULL;
    bool has_twin = false, may_be_export = !has_further_skins(rigged);
    for (size_t i = 0; i < rigged->meshes.count; i++) {
        const struct alternative_mesh *origin = &rigged->origins.items[i];
        const struct bem_component *component = &target->components[origin->component];
        const struct mesh *own = &rigged->meshes.items[i];
        uint32_t index = rig_find_mesh(rig, component->mesh_name);
        if (origin->candidate->operation != BEM_REPLACE || index == NONE)
            continue;
        const struct mesh *original = &rig->model.meshes[index];
        if (has_foreign_count(original, own, component) &&
            count_shared(rigged, i, original, false) > original->vertex_count / 2)
            return "it holds this package's own mesh, as an export of the package does, and not "
                   "the game's, so the package would be compared with itself";
        may_be_export = may_be_export && !lacks_sliders(rig, index, origin) &&
                        original->triangle_count == own->triangle_count &&
                        count_shared(rigged, i, original, true) == original->vertex_count;
        has_twin = true;
    }
    return has_twin && may_be_export
               ? "its meshes and weights are the same as this package's, so comparing them shows "
                 "nothing; that is harmless only if it is the game's original, and no export of "
                 "the package"
               : NULL;
}
