/* Each palette entry keeps its position, so the skin's bytes stay, and gets its bone's new slot. */
#include "bem/payload.h"
#include "repair/retarget/state.h"
#include "runtime/load/preparation.h"

struct lender {
    struct target_part *part; /* NULL if there is none */
    uint32_t slot;
};

/* runtime.md 5.1: a bone that has left its part can be borrowed from another in the same space. */
static struct lender find_lender(struct retargeting *work, const struct bem_bone *bone)
{
    struct target_part *own = &work->parts[bone->component];
    if (own->bones.new_slots[bone->index] != NONE)
        return (struct lender){own, own->bones.new_slots[bone->index]};
    const char *name = wanted_name(work, &own->bones, bone->index);
    bool is_repeated = names_find(&own->bones.after.first_slots, name) != NONE ||
                       (only_slot(&own->bones.before, name) == NONE &&
                        names_find(&own->bones.before.first_slots, name) != NONE);
    for (uint32_t i = 0; !is_repeated && i < work->package->target.component_count; i++) {
        struct target_part *other = &work->parts[i];
        uint32_t slot = only_slot(&other->bones.after, name);
        const struct game_renderer *renderer = own->renderers[UI_MODEL];
        if (slot != NONE && other->state == PART_FOUND && share_resource(own, other) &&
            (!renderer || may_share_space(renderer, other->renderers[UI_MODEL])))
            return (struct lender){other, slot};
    }
    return (struct lender){0};
}

/* For each palette entry: whether it moves a vertex. NULL if the skin cannot be read. */
static const bool *find_weighted(struct retargeting *work, const struct bem_mesh *mesh)
{
    const struct bem_stream *skin = &mesh->streams[BEM_SKIN_STREAM];
    struct bem_container *container = &work->package->container;
    bool *weighted = NEW(work->arena, bool, mesh->bone_count);
    if (!weighted || !mesh->skin_declared ||
        !bem_charge_reread(container, container->payloads[skin->payload].size / SCANS_PER_REREAD))
        return NULL;
    struct payload_reader reader;
    payload_open(&reader, container, skin->payload);
    size_t count;
    for (const uint8_t *bytes; (bytes = payload_next(&reader, skin->stride, &count));) {
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            struct influences influences = vertex_influences(bytes, skin->stride, vertex);
            for (size_t lane = 0; lane < 4; lane++) {
                if (influences.weights[lane] != 0 && influences.bones[lane] < mesh->bone_count)
                    weighted[influences.bones[lane]] = true;
            }
        }
    }
    return payload_close(&reader) ? weighted : NULL;
}

static void set_entry(cJSON *entry, struct lender lender)
{
    lender.part->lent_bones[lender.slot] = true;
    json_set_count(entry, "component", lender.part->new_id);
    json_set_count(entry, "index", lender.slot);
    json_set_string(entry, "name", lender.part->bones.after.table.names[lender.slot]);
}

static void note_once(struct retargeting *work, struct names *noted, const char *kind,
                      const struct bem_bone *bone, const char *message)
{
    if (names_add(noted, message, 0))
        note_change(work, kind, &work->parts[bone->component], "%s", message);
}

static void update_palette(struct retargeting *work, uint32_t index, const cJSON *json,
                           struct names *noted)
{
    const struct bem_mesh *mesh = &work->package->meshes[index];
    struct lender *lenders = NEW(work->arena, struct lender, mesh->bone_count), spare = {0};
    bool lacks_some = false;
    for (uint32_t i = 0; lenders && i < mesh->bone_count; i++) {
        lenders[i] = find_lender(work, &mesh->bones[i]);
        lacks_some |= !lenders[i].part;
        spare = spare.part ? spare : lenders[i];
    }
    const bool *weighted = lacks_some ? find_weighted(work, mesh) : NULL;
    cJSON *entry = cJSON_GetArrayItem(json_get(json, "bones"), 0);
    for (uint32_t i = 0; !work->job->failed && i < mesh->bone_count; i++, entry = entry->next) {
        const struct bem_bone *bone = &mesh->bones[i];
        const struct target_part *own = &work->parts[bone->component];
        if (lenders[i].part) {
            set_entry(entry, lenders[i]);
            if (lenders[i].part != own) {
                note_once(work, noted, "bone-borrowed", bone,
                          format_string(work->arena, "the bone %s is now borrowed from %s",
                                        bone->name, lenders[i].part->component->mesh_name));
            }
        } else if (!weighted || weighted[i]) {
            ask_for_slot(work, ASK_BONE, own, bone->index,
                         at_pointer("/meshes/%" PRIu32 "/bones/%" PRIu32, index, i));
        } else if (spare.part) {
            set_entry(entry, spare);
            note_once(work, noted, "bone-unused", bone,
                      format_string(work->arena,
                                    "the bone %s moves no vertex, so another stands in for it",
                                    bone->name));
        }
    }
}

void update_palettes(struct retargeting *work)
{
    struct names noted = {.arena = work->arena};
    const cJSON *mesh;
    uint32_t index = 0;
    cJSON_ArrayForEach (mesh, json_get(work->manifest, "meshes"))
        update_palette(work, index++, mesh, &noted);
}
