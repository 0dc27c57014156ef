/* spec/bem.md 6.7 and 6.8: texture slots and texture lists. */
#include "bem/manifest/reader.h"

enum { MOST_SLOTS = 1024 };

static uint32_t known_textures(const struct reader *reader)
{
    return known(reader->package->texture_count, reader->broken.textures);
}

/* bem.md 6.7: a candidate is null or a texture, and all textures of a slot have one original_name.
 * False if the candidate's texture, or that texture's name, is in doubt. */
static bool read_slot_candidate(struct reader *reader, struct field object, struct bem_slot *slot)
{
    struct bem_package *package = reader->package;
    struct bem_candidate *candidate = &slot->rule.candidates[object.index];
    candidate->mesh = candidate->texture = NONE;
    if (!has_exactly(object, KEYS("texture", "when"), 1, BEM_SLOT_FIELDS))
        return false;
    read_condition(reader, member(&object, "when"), package->group_count, &candidate->when);
    struct field texture = member(&object, "texture");
    if (cJSON_IsNull(texture.json))
        return true;
    candidate->texture =
        read_index(texture, known_textures(reader), "texture", BEM_TEXTURE_REFERENCE);
    const char *name =
        candidate->texture == NONE ? NULL : package->textures[candidate->texture].original_name;
    if (!name)
        return false;
    if (slot->original_name && !equal(name, slot->original_name)) {
        report_field(texture, BEM_SLOT_ORIGINAL,
                     "this candidate replaces %s, and an earlier one %s", name,
                     slot->original_name);
        return false;
    }
    slot->original_name = name;
    return true;
}

/* bem.md 6.7: a slot has exactly an id of its own and candidates, of which at least one is not
 * null. */
static void read_slot(struct reader *reader, struct field object, struct bem_slot *slot)
{
    if (!has_exactly(object, KEYS("id", "candidates"), 2, BEM_SLOT_FIELDS)) {
        reader->broken.slots = true;
        return;
    }
    struct id_list ids = {&reader->slot_ids, &reader->broken.slots};
    slot->id = read_new_id(member(&object, "id"), ids, object.index, BEM_SLOT_ID);
    struct field list = member(&object, "candidates");
    if (!is_list(list, 1, ANY_LENGTH, BEM_SLOT_CANDIDATES))
        return;
    slot->rule.candidates =
        NEW_ITEMS(reader->arena, struct bem_candidate, &list, &slot->rule.candidate_count);
    reader->candidate_count += slot->rule.candidate_count;
    bool certain = true;
    JSON_FOR_EACH (item, &list)
        certain &= read_slot_candidate(reader, item, slot);
    if (!certain)
        slot->original_name = NULL;
    else if (!slot->original_name)
        report_field(list, BEM_SLOT_ORIGINAL, "every candidate of the slot is null");
}

/* bem.md 6.7: texture_slots, if present, is an array of at most 1024 slots. */
void read_slots(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct field list = member(root, "texture_slots");
    reader->broken.slots = list.json && !is_list(list, 0, ANY_LENGTH, BEM_SLOT_LIST);
    if (reader->broken.slots || field_size(&list) == 0)
        return;
    use_capability(reader, list, CAP_TEXTURE_SLOTS);
    is_within(list, field_size(&list), MOST_SLOTS, BEM_SLOT_LIMIT);
    package->slots = NEW_ITEMS(reader->arena, struct bem_slot, &list, &package->slot_count);
    JSON_FOR_EACH (item, &list)
        read_slot(reader, item, &package->slots[item.index]);
}

/* bem.md 6.8: an entry is the position of a texture, or an object whose only key names a slot. */
static struct bem_texture_entry read_entry(struct reader *reader, struct field item)
{
    if (json_is_u32(item.json))
        return (struct bem_texture_entry){
            false, read_index(item, known_textures(reader), "texture", BEM_TEXTURE_REFERENCE)};
    struct field slot = member(&item, "slot");
    if (cJSON_IsString(slot.json) && field_size(&item) == 1) {
        /* bem.md 4.2: waiving the capability does not let a list name a slot before 1.2. */
        if (reader->minor < 2 && waived(reader->job, BEM_CAPABILITY_MISSING))
            report_field(item, BEM_TEXTURE_REFERENCE, "a slot needs version 1.2, not 1.%u",
                         reader->minor);
        struct id_list ids = {&reader->slot_ids, &reader->broken.slots};
        return (struct bem_texture_entry){
            true, read_reference(slot, ids, "texture slot", BEM_TEXTURE_REFERENCE)};
    }
    report_field(item, BEM_TEXTURE_REFERENCE, "%s is neither a texture's number nor {\"slot\": ID}",
                 name_of(item));
    return (struct bem_texture_entry){false, NONE};
}

static const char *replaced_name(const struct bem_package *package, struct bem_texture_entry entry)
{
    if (entry.index == NONE)
        return NULL;
    return entry.is_slot ? package->slots[entry.index].original_name
                         : package->textures[entry.index].original_name;
}

/* bem.md 6.8: no entry appears twice in a list, and no two replace the same original_name. */
void read_texture_list(struct reader *reader, struct field list, struct bem_texture_list *textures)
{
    struct arena scratch = {.job = reader->job};
    struct names replaced = {.arena = &scratch};
    textures->entries = NEW_ITEMS(reader->arena, struct bem_texture_entry, &list, &textures->count);
    JSON_FOR_EACH (item, &list) {
        struct bem_texture_entry entry = textures->entries[item.index] = read_entry(reader, item);
        const char *name = replaced_name(reader->package, entry);
        if (!name || names_add(&replaced, name, item.index))
            continue;
        struct bem_texture_entry first = textures->entries[names_find(&replaced, name)];
        if (first.is_slot == entry.is_slot && first.index == entry.index)
            report_field(item, BEM_TEXTURE_REFERENCE, "the list has this %s twice",
                         entry.is_slot ? "slot" : "texture");
        else
            report_field(item, BEM_TEXTURE_ORIGINAL, "an earlier entry of the list replaces %s too",
                         name);
    }
    arena_clear(&scratch);
}
