#include "repair/retarget/state.h"

enum { NAMES_SHOWN = 12 };

bool list_slots(struct slot_list *list, struct arena *arena, struct bem_name_table table)
{
    *list = (struct slot_list){table,
                               {.arena = arena},
                               NEW(arena, uint32_t, table.count),
                               NEW(arena, uint32_t, table.count)};
    uint32_t *last = NEW(arena, uint32_t, table.count);
    for (uint32_t slot = 0; slot < table.count && !arena->job->failed; slot++) {
        uint32_t first = names_find(&list->first_slots, table.names[slot]);
        if (first == NONE)
            names_add(&list->first_slots, table.names[slot], first = slot);
        else
            list->next[last[first]] = slot;
        list->next[slot] = NONE;
        list->counts[first]++;
        last[first] = slot;
    }
    return !arena->job->failed;
}

static uint32_t count_of(const struct slot_list *list, const char *name)
{
    uint32_t first = names_find(&list->first_slots, name);
    return first == NONE ? 0 : list->counts[first];
}

uint32_t only_slot(const struct slot_list *list, const char *name)
{
    return count_of(list, name) == 1 ? names_find(&list->first_slots, name) : NONE;
}

/* NAME#SLOT tells the slots of a repeated name apart. */
static const char *label_of(struct arena *arena, const struct slot_list *list, uint32_t slot)
{
    const char *name = list->table.names[slot];
    return count_of(list, name) > 1 ? format_string(arena, "%s#%" PRIu32, name, slot) : name;
}

static uint32_t slot_of_label(const struct slot_list *list, const char *label)
{
    const char *hash = strrchr(label, '#');
    uint64_t slot = UINT64_MAX;
    if (only_slot(list, label) != NONE || !hash || !hash[1] || *scan_decimal(hash + 1, &slot) ||
        slot >= list->table.count)
        return only_slot(list, label);
    const char *name = list->table.names[slot];
    return strlen(name) == (size_t)(hash - label) && starts_with(label, name) ? (uint32_t)slot
                                                                              : NONE;
}

static const char *decision_on(struct retargeting *work, const struct slot_list *list,
                               uint32_t slot)
{
    if (!work->request->map_count)
        return NULL;
    char label[PROFILE_MAX_TEXT + NUMBER_SIZE];
    snprintf(label, sizeof label, "%s#%" PRIu32, list->table.names[slot], slot);
    const char *decision = mapped_name(work, label);
    return decision ? decision : mapped_name(work, list->table.names[slot]);
}

const char *wanted_name(struct retargeting *work, const struct slot_move *move, uint32_t old_slot)
{
    const char *decision = decision_on(work, &move->before, old_slot);
    return decision ? decision : move->before.table.names[old_slot];
}

/* Repeats of a name pair by occurrence. If their number has changed, only a slot that still has
 * the name is certain. */
static void match_name(struct retargeting *work, struct slot_move *move, uint32_t first)
{
    const struct slot_list *before = &move->before, *after = &move->after;
    const char *own_name = before->table.names[first], *mapped = mapped_name(work, own_name);
    const char *name = mapped ? mapped : own_name;
    uint32_t partner = count_of(after, name) == before->counts[first]
                           ? names_find(&after->first_slots, name)
                           : NONE;
    for (uint32_t slot = first; slot != NONE; slot = before->next[slot]) {
        const char *decision = decision_on(work, before, slot);
        bool stays = slot < after->table.count && equal(after->table.names[slot], name);
        if (decision && (partner == NONE || decision != mapped))
            move->new_slots[slot] = slot_of_label(after, decision);
        else
            move->new_slots[slot] = partner == NONE && stays ? slot : partner;
        partner = partner == NONE ? NONE : after->next[partner];
    }
}

bool match_slots(struct retargeting *work, struct slot_move *move)
{
    move->new_slots = NEW(work->arena, uint32_t, move->before.table.count);
    for (uint32_t slot = 0; move->new_slots && slot < move->before.table.count; slot++) {
        if (move->before.counts[slot])
            match_name(work, move, slot);
    }
    return !work->job->failed;
}

struct listing {
    struct text text;
    uint32_t count;
};

/* True if the next item is to be written out. */
static bool start_item(struct listing *listing)
{
    if (listing->count++ >= NAMES_SHOWN)
        return false;
    text_add(&listing->text, "%s", listing->count > 1 ? ", " : "");
    return true;
}

static void note_listing(struct retargeting *work, const struct target_part *part, const char *kind,
                         const char *event, const struct listing *listing)
{
    uint32_t unnamed = listing->count - MIN(listing->count, NAMES_SHOWN);
    if (listing->count) {
        note_change(work, format_string(work->arena, "%s-%s", kind, event), part,
                    "%s %s%s %s: %s%s", grouped(listing->count), kind,
                    listing->count == 1 ? "" : "s", event, text_string(&listing->text),
                    unnamed ? format_string(work->arena, " and %s more", grouped(unnamed)) : "");
    }
}

void note_slot_changes(struct retargeting *work, const struct target_part *part,
                       const struct slot_move *move, const char *kind)
{
    struct listing moved = {.text.arena = work->arena}, renamed = moved, removed = moved,
                   added = moved;
    const struct bem_name_table *before = &move->before.table, *after = &move->after.table;
    bool *is_taken = NEW(work->arena, bool, after->count);
    if (!is_taken)
        return;
    for (uint32_t slot = 0; slot < before->count; slot++) {
        const char *name = before->names[slot];
        uint32_t now = move->new_slots[slot];
        if (now == NONE) {
            if (start_item(&removed))
                text_add(&removed.text, "%s", name);
            continue;
        }
        is_taken[now] = true;
        if (!equal(name, after->names[now])) {
            if (start_item(&renamed))
                text_add(&renamed.text, "%s -> %s", name, after->names[now]);
        } else if (now != slot && start_item(&moved)) {
            text_add(&moved.text, "%s %" PRIu32 " -> %" PRIu32, name, slot, now);
        }
    }
    for (uint32_t slot = 0; slot < after->count; slot++) {
        if (!is_taken[slot] && start_item(&added))
            text_add(&added.text, "%s", after->names[slot]);
    }
    note_listing(work, part, kind, "moved", &moved);
    note_listing(work, part, kind, "renamed", &renamed);
    note_listing(work, part, kind, "removed", &removed);
    note_listing(work, part, kind, "added", &added);
}

/* Best are the repeats of the name itself, then a new name in the same slot, then any new name. */
static void offer_slots(struct arena *arena, struct question *question,
                        const struct slot_move *move, const char *name, uint32_t old_slot)
{
    for (uint32_t slot = 0; slot < move->after.table.count; slot++) {
        const char *other = move->after.table.names[slot];
        bool is_new = !count_of(&move->before, other);
        offer(question, label_of(arena, &move->after, slot),
              equal(other, name) ? 3 : (unsigned)is_new + (is_new && slot == old_slot));
    }
}

void ask_for_slot(struct retargeting *work, enum question_kind kind, const struct target_part *part,
                  uint32_t old_slot, struct place place)
{
    bool is_bone = kind == ASK_BONE;
    const struct slot_move *move = is_bone ? &part->bones : &part->materials;
    const char *name = move->before.table.names[old_slot];
    struct question question = {.kind = kind,
                                .name = label_of(work->arena, &move->before, old_slot)};
    if (!is_unasked(work, &question))
        return;
    offer_slots(work->arena, &question, move, name, old_slot);
    for (uint32_t i = 0; !move->after.table.count && i < work->package->target.component_count;
         i++) {
        const struct target_part *other = &work->parts[i];
        if (share_resource(part, other))
            offer_slots(work->arena, &question, is_bone ? &other->bones : &other->materials, name,
                        NONE);
    }
    const char *wanted = wanted_name(work, move, old_slot);
    ask(work, &question, part, place,
        format_string(work->arena, "%s %s, but %s now has %s named \"%s\"",
                      is_bone ? "vertices are weighted to the bone"
                              : "the package uses the material",
                      question.name, part->component->mesh_name,
                      count_of(&move->after, wanted) ? "another number of them" : "none", wanted));
}
