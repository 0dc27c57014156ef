/* spec/runtime.md 7: what the first-person camera took away from a part, up to release 3.5. It
 * shows in the bindings, and gives no finding. */
#include "bem/decode.h"
#include "runtime/load/preparation.h"

enum {
    MAX_WALK = 48,
    MAX_CLIPPED_VERTICES = 200000,
    MAX_CLIPPED_INDICES = 6000000,
    MAX_CLIPPED_DRAWS = 64
};

static bool begins_folded(const char *name, const char *prefix)
{
    while (*prefix && to_lower(*name) == *prefix) {
        name++;
        prefix++;
    }
    return !*prefix;
}

/* runtime.md 7.1: a tail is named tail, or starts with tail_, bip001_tail or "bip001 tail", in any
 * case. */
static bool is_tail(const char *name)
{
    return equal_ignoring_case(name, "tail") || begins_folded(name, "tail_") ||
           begins_folded(name, "bip001_tail") || begins_folded(name, "bip001 tail");
}

static bool is_accessory(const struct game_profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->accessory_bones.list.count; i++) {
        const char *pattern = profile->accessory_bones.list.items[i];
        if (ends_with(pattern, "*") ? strncmp(name, pattern, strlen(pattern) - 1) == 0
                                    : equal(name, pattern))
            return true;
    }
    return false;
}

/* runtime.md 7.1: a head bone meets Bip001_Head or an accessory bone on its way to the root, or
 * reaches the root after a tail, within 48 transforms. */
static bool is_head_bone(const struct preparation *work, const char *path)
{
    const struct game_transform *bone = path ? resource_transform(work->resource, path) : NULL;
    bool passed_tail = false;
    for (unsigned visited = 1; bone && visited <= MAX_WALK; visited++) {
        const char *name = leaf_name(bone->path);
        if (equal(name, "Bip001_Head") || is_accessory(work->profile, name))
            return true;
        passed_tail |= is_tail(name);
        if (bone->parent == NONE)
            return passed_tail && visited < MAX_WALK; /* the root is the next one */
        bone = &work->resource->transforms.items[bone->parent];
    }
    return false;
}

struct head_vertices {
    bool *flags;
    uint32_t count;
    bool has_bad_sum; /* some vertex's weights are too far from 1 */
};

/* runtime.md 7.2: a head vertex has all of its positive weights on head bones. */
static void find_head_vertices(struct head_vertices *head, const struct bem_mesh *mesh,
                               const uint8_t *skin, const bool *head_bones)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        struct influences influences =
            vertex_influences(skin, mesh->streams[BEM_SKIN_STREAM].stride, vertex);
        bool on_head = true;
        float sum = 0;
        for (size_t lane = 0; lane < 4; lane++) {
            uint32_t bone = influences.bones[lane];
            sum += influences.weights[lane];
            if (influences.weights[lane] > 0)
                on_head &= bone < mesh->bone_count && head_bones[bone];
        }
        if (!(sum >= 0.9f && sum <= 1.1f)) {
            head->has_bad_sum = true;
            on_head = false;
        }
        head->flags[vertex] = on_head;
        head->count += on_head;
    }
}

/* runtime.md 7.2: a triangle is clipped if it has three different indices, all of head vertices. */
static uint64_t count_clipped(const struct bem_mesh *mesh, struct bem_buffer indices,
                              const bool *on_head)
{
    size_t triangle_size = 3 * (size_t)mesh->index_size;
    uint64_t clipped = 0;
    for (size_t at = 0; at + triangle_size <= indices.size; at += triangle_size) {
        uint32_t corners[3];
        bool all_on_head = true;
        for (size_t k = 0; k < 3; k++) {
            const uint8_t *bytes = indices.bytes + at + k * mesh->index_size;
            corners[k] = mesh->index_size == 2 ? load_u16(bytes) : load_u32(bytes);
            all_on_head &= corners[k] < mesh->vertex_count && on_head[corners[k]];
        }
        clipped += all_on_head && corners[0] != corners[1] && corners[1] != corners[2] &&
                   corners[0] != corners[2];
    }
    return clipped;
}

static void take_away(struct part *part)
{
    part->first_person.state = part->casts_shadows ? VIEW_SHADOW_ONLY : VIEW_DISABLED;
}

/* runtime.md 7.2: a new mesh with some head bones is taken away if it has only head vertices.
 * Otherwise it is clipped, unless it is too large or some weights sum outside 0.9..1.1. */
static void clip(struct preparation *work, struct part *part, struct arena *arena,
                 const bool *head_bones)
{
    const struct bem_mesh *mesh = part->mesh;
    struct bem_decoded_mesh decoded;
    struct head_vertices head = {NEW(arena, bool, mesh->vertex_count), 0, false};
    if (!head.flags || !bem_decode_mesh(&decoded, arena, work->selection, mesh))
        return;
    find_head_vertices(&head, mesh, decoded.streams[BEM_SKIN_STREAM].bytes, head_bones);
    uint64_t index_count = decoded.indices.size / mesh->index_size;
    struct first_person *view = &part->first_person;

    if (head.count == mesh->vertex_count) {
        take_away(part);
    } else if (mesh->vertex_count > MAX_CLIPPED_VERTICES || index_count > MAX_CLIPPED_INDICES ||
               part->materials.count > MAX_CLIPPED_DRAWS) {
        view->state = VIEW_FALLBACK;
    } else if (head.has_bad_sum) {
        view->state = VIEW_ABORTED;
    } else {
        view->clipped_triangles = count_clipped(mesh, decoded.indices, head.flags);
        view->counted = true;
        view->state = view->clipped_triangles ? VIEW_CLIPPED : VIEW_VISIBLE;
    }
}

/* runtime.md 7.2: a part without head bones stays visible, and one with only head bones is taken
 * away. */
void view_in_first_person(struct preparation *work, struct part *part)
{
    size_t bone_count = part->bones.list.count, on_head = 0;
    if (part->candidate->operation == BEM_HIDE || !part->receiver->enabled || !bone_count ||
        !work->resource->has_hierarchy)
        return;
    struct arena arena = {.job = work->job};
    bool *head_bones = NEW(&arena, bool, bone_count);
    for (size_t i = 0; head_bones && i < bone_count; i++) {
        head_bones[i] = is_head_bone(work, part->bones.list.items[i]);
        on_head += head_bones[i];
    }
    if (on_head == 0)
        part->first_person = (struct first_person){.state = VIEW_VISIBLE, .counted = true};
    else if (on_head == bone_count)
        take_away(part);
    else if (part->mesh)
        clip(work, part, &arena, head_bones);
    else
        part->first_person.state = VIEW_CLIPPED; /* a profile has no triangles to count */
    arena_clear(&arena);
}
