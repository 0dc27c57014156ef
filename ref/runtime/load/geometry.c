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

/* The first slot but `other_than` at which a renderer has a bone of that name, or NONE. */
static uint32_t live_slot(const struct game_renderer *renderer, const char *name,
                          uint32_t other_than)
{
    for (uint32_t slot = 0; slot < renderer->bones.list.count; slot++) {
        if (slot != other_than && equal(leaf_name(renderer->bones.list.items[slot]), name))
            return slot;
    }
    return NONE;
}

/* The same among the names that the package gives a component's bones. */
static uint32_t declared_slot(const struct bem_component *component, const char *name,
                              uint32_t other_than)
{
    for (uint32_t slot = 0; slot < component->bones.count; slot++) {
        if (slot != other_than && equal(component->bones.names[slot], name))
            return slot;
    }
    return NONE;
}

/* runtime.md 5.1: an alias should not name another bone of the same part, unless the game's part
 * really has that name at both slots. */
static void check_aliases(struct preparation *work, const struct part *donor,
                          const struct bem_bone *bone, const char *live_name)
{
    for (uint32_t i = 0; i < donor->component->alias_count; i++) {
        const struct bem_alias *alias = &donor->component->aliases[i];
        if (alias->index != bone->index || !equal(alias->name, live_name) ||
            equal(live_name, bone->name))
            continue;
        bool is_other = declared_slot(donor->component, live_name, bone->index) != NONE &&
                        live_slot(donor->receiver, live_name, bone->index) == NONE;
        if (is_other || live_slot(donor->receiver, bone->name, bone->index) != NONE) {
            tell(work, RUNTIME_PALETTE_ALIAS,
                 at_pointer("/target/components/%u/bone_name_aliases", donor->id),
                 "an alias binds what %s should move to %s, which is another bone of %s",
                 bone->name, live_name, donor->component->mesh_name);
        }
    }
}

struct wrong_bones {
    struct text slots;
    uint32_t count;
    bool is_reordered; /* some of them are there, at other slots */
};

static void add_wrong_bone(struct wrong_bones *wrong, const struct part *donor,
                           const struct bem_bone *bone, uint32_t slot, const char *live_name)
{
    uint32_t moved_to = live_slot(donor->receiver, bone->name, slot);
    wrong->is_reordered |= moved_to != NONE;
    if (wrong->count++ >= WRONG_BONES_NAMED)
        return;
    text_add(&wrong->slots, "%s slot %u of C%u is %s, not %s", wrong->count > 1 ? ";" : "", slot,
             donor->number, live_name, bone->name);
    if (moved_to != NONE)
        text_add(&wrong->slots, " (now slot %u)", moved_to);
}

/* An alias would silence the refusal of reordered bones, and bind each to the wrong one. */
static void report_wrong_bones(struct preparation *work, const struct part *part,
                               const struct wrong_bones *wrong)
{
    uint32_t unnamed = wrong->count - MIN(wrong->count, WRONG_BONES_NAMED);
    const char *message = format_string(
        work->scratch, "%s %s:%s%s",
        wrong->is_reordered ? "the game has reordered the bones, so the wrong bones are bound to"
                            : "the game has other names for the bones of",
        part->component->mesh_name, text_string(&wrong->slots), and_more(unnamed + 1, "slots"));
    fault_with_advice(
        work, RUNTIME_PALETTE_NAME, at_pointer("/meshes/%u/bones", part->candidate->mesh), NULL,
        message,
        wrong->is_reordered
            ? "run modref retarget PACKAGE --profile CATALOG -o NEW.bem, so that each "
              "bone gets its new slot; an alias would move the mesh with the wrong bone"
            : RULES[RUNTIME_PALETTE_NAME].advice);
}

/* runtime.md 5.1: each palette entry comes from a donor in the receiver's mesh space, and its bone
 * has the entry's name or that of an alias. */
static void build_palette(struct preparation *work, struct part *part)
{
    struct wrong_bones wrong = {.slots = {.arena = work->scratch}};
    bool spaces_agree = true;
    for (uint32_t i = 0; i < part->mesh->bone_count; i++) {
        const struct bem_bone *bone = &part->mesh->bones[i];
        const struct part *donor = work->part_of[bone->component];
        uint32_t slot = repaired_slot(donor, bone->index);
        if (spaces_agree && !same_space(work, part->receiver, donor->receiver)) {
            spaces_agree = false;
            fault(work, RUNTIME_PALETTE_SPACE, AT_BONE(part, i),
                  game_words(work, RUNTIME_PALETTE_SPACE, 0),
                  "%s borrows a bone from %s, which lies in another mesh space",
                  part->receiver->mesh.asset.name, donor->receiver->mesh.asset.name);
        }
        const char *why = cannot_lend(work, donor->receiver, slot);
        if (why) {
            fault(work, RUNTIME_PALETTE_BONE, AT_BONE(part, i), NULL,
                  "the palette borrows slot %u (%s) of %s, which has %s", slot, bone->name,
                  donor->receiver->mesh.asset.name, why);
            return;
        }
        const char *live = donor->receiver->bones.list.items[slot], *name = leaf_name(live);
        game_names_add(&part->bones, work->scratch, live);
        if (slot != bone->index && !equal(name, bone->name)) {
            fault(work, RUNTIME_REPAIR_BONE, AT_BONE(part, i),
                  game_words(work, RUNTIME_REPAIR_BONE, 0),
                  "the game's repair takes slot %u of %s for slot %u, but that is %s, not %s", slot,
                  donor->component->mesh_name, bone->index, name, bone->name);
        } else if (!answers_to(donor->component, bone, name)) {
            add_wrong_bone(&wrong, donor, bone, slot, name);
        } else {
            check_aliases(work, donor, bone, name);
        }
    }
    if (wrong.count)
        report_wrong_bones(work, part, &wrong);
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
    return log_line(work, "C%u %s", part->number, game_words(work, rule, 0));
}

/* A mesh's skin is read once, however many selections have it. */
static const struct weight_counts *count_weights(struct preparation *work, const struct part *part)
{
    struct weight_counts *counts = &work->delivery->weights[part->candidate->mesh];
    if (counts->known)
        return counts;
    counts->known = true;
    const struct bem_stream *stream = &part->mesh->streams[BEM_SKIN_STREAM];
    struct bem_container *container = &work->selection->package->container;
    if (!bem_charge_reread(container, container->payloads[stream->payload].size / SCANS_PER_REREAD))
        return counts;
    const uint8_t *skin = bem_load_payload(container, &work->decoding, stream->payload);
    for (uint32_t vertex = 0; skin && vertex < part->mesh->vertex_count; vertex++) {
        uint32_t weights = count_influences(vertex_influences(skin, stream->stride, vertex));
        for (uint32_t limit = 1; limit <= COUNT_OF(counts->over); limit++) {
            if (weights > limit && !counts->over[limit - 1].vertices++) {
                counts->over[limit - 1].first = vertex;
                counts->over[limit - 1].weights_of_first = weights;
            }
        }
    }
    arena_release(&work->decoding, (void *)skin);
    return counts;
}

/* "vertex 3 has 2, and 9 more…" for a limit of 1 or 2, or NULL if every vertex is within it. */
static const char *excess_weights(struct preparation *work, const struct part *part, uint32_t limit)
{
    const struct weight_counts *counts = count_weights(work, part);
    uint32_t vertices = counts->over[limit - 1].vertices;
    return vertices
               ? format_string(work->scratch, "vertex %u has %u%s", counts->over[limit - 1].first,
                               counts->over[limit - 1].weights_of_first,
                               and_more(vertices, "vertices have too many"))
               : NULL;
}

/* runtime.md 5.1: the receiver's mesh had 1, 2 or 4 bones a vertex, and no new vertex has more
 * weights that are not zero. 5.6: a mesh without blend weights is taken to have had one. */
static void check_skin(struct preparation *work, const struct part *part)
{
    const struct game_mesh *original = &part->receiver->mesh;
    uint32_t limit = original->bones_per_vertex;
    struct place place = at_pointer("/meshes/%u", part->candidate->mesh);
    if (!original->has_bones_per_vertex) {
        const char *excess = original->is_rigid ? excess_weights(work, part, 1) : NULL;
        if (excess) {
            tell(work, RUNTIME_SKIN_RIGID, place,
                 "the original %s is rigid, with one bone a vertex, but in the new mesh %s",
                 part->component->mesh_name, excess);
        } else if (!original->is_rigid) {
            leave_open(work, OPEN_INFLUENCES);
        }
    } else if (limit == 1 || limit == 2) {
        const char *excess = excess_weights(work, part, limit);
        if (excess) {
            fault(work, RUNTIME_SKIN_INFLUENCES, place,
                  mesh_line(work, part, RUNTIME_SKIN_INFLUENCES), "%s takes %u %s a vertex, but %s",
                  part->component->mesh_name, limit, limit == 1 ? "bone" : "bones", excess);
        }
    } else if (limit != 4) {
        fault(work, RUNTIME_SKIN_DONOR, AT_PART(part), mesh_line(work, part, RUNTIME_SKIN_DONOR),
              "%s has %u bones a vertex", original->asset.name, limit);
    }
}

/* runtime.md 5.6: a new mesh should have normals if the original has them. */
void prepare_geometry(struct preparation *work, struct part *part)
{
    if (part->receiver->mesh.has_normals && !bem_find_attribute(part->mesh, BEM_NORMAL)) {
        tell(work, RUNTIME_MESH_NORMALS, at_pointer("/meshes/%u/attributes", part->candidate->mesh),
             "the new mesh for %s has no normals, but the original has, and is lit by them",
             part->component->mesh_name);
    }
    if (part->mesh->is_static)
        return;
    work->step.kind = STEP_PALETTE;
    build_palette(work, part);
    work->step.kind = STEP_MESH;
    check_skin(work, part);
}
