/* spec/runtime.md 5.1: a new mesh against the renderers that it borrows from. */
#include "bem/payload.h"
#include "runtime/load/preparation.h"

#include <math.h>

enum { WRONG_BONES_NAMED = 10 };

struct influences vertex_influences(const uint8_t *skin, uint32_t stride, uint32_t vertex)
{
    const uint8_t *bytes = skin + (size_t)vertex * stride;
    struct influences result;
    for (size_t lane = 0; lane < 4; lane++) {
        if (stride == 4) {
            result.weights[lane] = lane == 0 ? 1.0f : 0.0f;
            result.bones[lane] = bytes[lane];
        } else if (stride == 12) {
            result.weights[lane] = (float)load_u16(bytes + 2 * lane) / 65535.0f;
            result.bones[lane] = bytes[8 + lane];
        } else {
            result.weights[lane] = load_f32(bytes + 4 * lane);
            result.bones[lane] = load_u32(bytes + 16 + 4 * lane);
        }
    }
    return result;
}

static const char *palette_line(struct preparation *work, const struct part *part)
{
    return log_line(work, "%s%u", game_text(work->job, RUNTIME_PALETTE_BONE, 0), part->id);
}

static bool is_usable_pose(const struct game_matrix *pose)
{
    bool any = false;
    for (size_t i = 0; i < 16; i++) {
        if (!isfinite(pose->elements[i]))
            return false;
        any |= pose->elements[i] != 0;
    }
    return any;
}

static bool answers_to(const struct bem_component *donor, const struct bem_bone *bone,
                       const char *live_name)
{
    bool answers = equal(live_name, bone->name);
    for (uint32_t i = 0; i < donor->alias_count; i++)
        answers |=
            donor->aliases[i].index == bone->index && equal(donor->aliases[i].name, live_name);
    return answers;
}

/* runtime.md 5.1: a donor's slot has a bone, and a bind pose that is finite and not all zero. Gives
 * what it lacks, or NULL. */
static const char *cannot_lend(struct preparation *work, const struct game_renderer *donor,
                               uint32_t slot)
{
    const struct game_mesh *mesh = &donor->mesh;
    if (slot >= donor->bones.list.count)
        return "no such bone";
    if (!mesh->has_bind_poses) {
        leave_open(work, OPEN_BIND_POSES);
        return NULL;
    }
    return slot < mesh->bind_poses.count && is_usable_pose(&mesh->bind_poses.items[slot])
               ? NULL
               : "no usable bind pose for it";
}

/* runtime.md 5.1: each palette entry comes from a donor in the receiver's mesh space, and its bone
 * has the entry's name or that of an alias. */
static void build_palette(struct preparation *work, struct part *part)
{
    struct text wrong = {.arena = work->scratch};
    uint32_t wrong_count = 0;
    bool spaces_agree = true;
    for (uint32_t i = 0; i < part->mesh->bone_count; i++) {
        const struct bem_bone *bone = &part->mesh->bones[i];
        const struct part *donor = work->part_of[bone->component];
        struct place place = at_pointer("/meshes/%u/bones/%u", part->candidate->mesh, i);
        if (spaces_agree && !same_space(work, part->receiver, donor->receiver)) {
            spaces_agree = false;
            fault(work, RUNTIME_PALETTE_SPACE, place,
                  game_text(work->job, RUNTIME_PALETTE_SPACE, 0),
                  "%s borrows a bone from %s, which lies in another mesh space",
                  part->receiver->path, donor->receiver->path);
        }
        const char *why = cannot_lend(work, donor->receiver, bone->index);
        if (why) {
            fault(work, RUNTIME_PALETTE_BONE, place, palette_line(work, part),
                  "the palette borrows slot %u (%s) of %s, which has %s", bone->index, bone->name,
                  donor->receiver->path, why);
            return;
        }
        const char *live = donor->receiver->bones.list.items[bone->index];
        game_names_add(&part->bones, work->scratch, live);
        if (!answers_to(donor->component, bone, leaf_name(live)) &&
            wrong_count++ < WRONG_BONES_NAMED) {
            text_add(&wrong, "%s slot %u of C%u is %s, not %s", wrong_count > 1 ? ";" : "",
                     bone->index, donor->id, leaf_name(live), bone->name);
        }
    }
    if (wrong_count) {
        uint32_t unnamed = wrong_count - MIN(wrong_count, WRONG_BONES_NAMED);
        fault(work, RUNTIME_PALETTE_NAME, at_pointer("/meshes/%u/bones", part->candidate->mesh),
              palette_line(work, part), "the wrong bones are bound to %s:%s%s",
              part->component->mesh_name, text_string(&wrong), and_more(unnamed + 1, "slots"));
    }
}

static uint32_t count_influences(struct influences influences)
{
    uint32_t count = 0;
    for (size_t lane = 0; lane < 4; lane++)
        count += influences.weights[lane] != 0;
    return count;
}

static const char *mesh_line(struct preparation *work, const struct part *part, enum rule_id rule)
{
    return log_line(work, "C%u %s", part->id, game_text(work->job, rule, 0));
}

/* runtime.md 5.1: no new vertex has more weights that are not zero than the original had bones a
 * vertex. */
static void check_influences(struct preparation *work, const struct part *part, uint32_t limit)
{
    const struct bem_stream *stream = &part->mesh->streams[BEM_SKIN_STREAM];
    const uint8_t *skin =
        bem_load_payload(&work->selection->package->container, work->scratch, stream->payload);
    uint32_t excessive = 0, first = 0;
    for (uint32_t vertex = 0; skin && vertex < part->mesh->vertex_count; vertex++) {
        if (count_influences(vertex_influences(skin, stream->stride, vertex)) > limit &&
            !excessive++)
            first = vertex;
    }
    if (excessive) {
        fault(work, RUNTIME_SKIN_INFLUENCES, at_pointer("/meshes/%u", part->candidate->mesh),
              mesh_line(work, part, RUNTIME_SKIN_INFLUENCES),
              "%s takes %u %s a vertex, but vertex %u has %u%s", part->component->mesh_name, limit,
              limit == 1 ? "bone" : "bones", first,
              count_influences(vertex_influences(skin, stream->stride, first)),
              and_more(excessive, "vertices have too many"));
    }
    if (skin)
        arena_release(work->scratch, (void *)skin);
}

/* runtime.md 5.1: the receiver's mesh had 1, 2 or 4 bones a vertex. */
void prepare_geometry(struct preparation *work, struct part *part)
{
    if (part->mesh->is_static)
        return;
    build_palette(work, part);
    const struct game_mesh *original = &part->receiver->mesh;
    uint32_t limit = original->bones_per_vertex;
    if (!original->has_bones_per_vertex) {
        leave_open(work, OPEN_INFLUENCES);
    } else if (limit == 1 || limit == 2) {
        check_influences(work, part, limit);
    } else if (limit != 4) {
        fault(work, RUNTIME_SKIN_DONOR, AT_PART(part), mesh_line(work, part, RUNTIME_SKIN_DONOR),
              "%s has %u bones a vertex", original->asset.name, limit);
    }
}
