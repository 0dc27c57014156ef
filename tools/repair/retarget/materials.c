/* What names a material: draws, and the keep overrides of operations. And the textures that they
 * bind, which replace the material's own by name (spec/runtime.md 5.2). */
#include "repair/retarget/state.h"

static const char *texture_name(struct retargeting *work, const char *original_name)
{
    const char *decision = mapped_name(work, original_name);
    return decision && *decision ? decision : original_name;
}

static void check_texture(struct retargeting *work, const struct target_part *part,
                          const struct game_material *material, const char *original_name,
                          struct place place)
{
    const char *name = texture_name(work, original_name);
    struct question question = {.kind = ASK_TEXTURE, .name = original_name};
    if (!material->has_textures || !is_unasked(work, &question))
        return;
    for (size_t i = 0; i < material->textures.count; i++) {
        if (equal(material->textures.items[i].asset.name, name))
            return;
    }
    for (size_t i = 0; i < material->textures.count; i++)
        offer(&question, material->textures.items[i].asset.name, 0);
    ask(work, &question, part, place,
        format_string(work->arena,
                      "the package replaces the texture %s, but %s binds none named %s",
                      original_name, material->name, name));
}

static void set_material(struct retargeting *work, cJSON *json, const struct target_part *part,
                         uint32_t slot, const struct bem_texture_list *textures, struct place place)
{
    const struct bem_package *package = work->package;
    json_set_count(json, "material_slot", slot);
    json_set_string(json, "material_name", part->materials.after.table.names[slot]);
    for (uint32_t i = 0; part->state == PART_FOUND && i < textures->count; i++) {
        struct bem_texture_entry entry = textures->entries[i];
        check_texture(work, part, &part->renderers[UI_MODEL]->materials.items[slot],
                      entry.is_slot ? package->slots[entry.index].original_name
                                    : package->textures[entry.index].original_name,
                      place);
    }
}

/* A draw takes a copy of a material, so any slot of any part that has it will do. */
static void update_draw(struct retargeting *work, const struct bem_draw *draw, cJSON *json,
                        struct place place)
{
    const struct target_part *own = &work->parts[draw->material_component], *donor = own;
    const char *name = wanted_name(work, &own->materials, draw->material_slot);
    uint32_t slot = own->materials.new_slots[draw->material_slot];
    slot = slot == NONE ? names_find(&own->materials.after.first_slots, name) : slot;
    for (uint32_t i = 0; slot == NONE && i < work->package->target.component_count; i++) {
        donor = &work->parts[i];
        if (donor->state == PART_FOUND && share_resource(own, donor))
            slot = names_find(&donor->materials.after.first_slots, name);
    }
    if (slot == NONE) {
        ask_for_slot(work, ASK_MATERIAL, own, draw->material_slot, place);
        return;
    }
    if (donor != own) {
        note_change(work, "material-borrowed", own, "the draw at %s now borrows %s from %s",
                    place.text, name, donor->component->mesh_name);
    }
    json_set_count(json, "material_component", donor->new_id);
    set_material(work, json, donor, slot, &draw->textures, place);
}

static void update_draws(struct retargeting *work, uint32_t index, const cJSON *mesh)
{
    cJSON *draw;
    uint32_t next = 0;
    cJSON_ArrayForEach (draw, json_get(mesh, "draws")) {
        update_draw(work, &work->package->meshes[index].draws[next], draw,
                    at_pointer("/meshes/%" PRIu32 "/draws/%" PRIu32, index, next));
        next++;
    }
}

static void update_overrides(struct retargeting *work, const struct target_part *part,
                             const struct bem_candidate *candidate, const cJSON *json)
{
    cJSON *item = cJSON_GetArrayItem(json_get(json, "material_overrides"), 0);
    for (uint32_t i = 0; i < candidate->override_count; i++, item = item->next) {
        const struct bem_keep_override *override = &candidate->overrides[i];
        uint32_t slot = part->materials.new_slots[override->material_slot];
        struct place place = at_pointer("/target/components/%" PRIu32 "/materials/%" PRIu32,
                                        part->old_id, override->material_slot);
        if (slot == NONE)
            ask_for_slot(work, ASK_MATERIAL, part, override->material_slot, place);
        else
            set_material(work, item, part, slot, &override->textures, place);
    }
}

/* A part that shows the author's work cannot be dropped. */
static void drop_rule(struct retargeting *work, const struct target_part *part)
{
    const struct bem_rule *rule = &work->package->rules[part->old_id];
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        const struct bem_candidate *candidate = &rule->candidates[i];
        if (candidate->operation == BEM_REPLACE || candidate->override_count) {
            job_fail(work->job, "%s cannot be dropped, since the package %s it; map it to a mesh",
                     part->component->mesh_name,
                     candidate->operation == BEM_REPLACE ? "replaces" : "gives textures to");
        }
    }
}

/* `list` is component_rules, or the components of an appearance. */
static void update_operations(struct retargeting *work, cJSON *list)
{
    for (cJSON *json = cJSON_GetArrayItem(list, 0), *next; json; json = next) {
        next = json->next;
        const struct target_part *part =
            &work->parts[(uint32_t)cJSON_GetNumberValue(json_get(json, "target"))];
        if (part->state == PART_DROPPED) {
            drop_rule(work, part);
            cJSON_DetachItemViaPointer(list, json);
            continue;
        }
        json_set_count(json, "target", part->new_id);
        const struct bem_candidate *candidate = work->package->rules[part->old_id].candidates;
        const cJSON *candidates =
                        work->package->container.minor ? json_get(json, "candidates") : NULL,
                    *item;
        cJSON_ArrayForEach (item, candidates)
            update_overrides(work, part, candidate++, item);
    }
}

static void rename_textures(struct retargeting *work)
{
    struct names noted = {.arena = work->arena};
    const struct bem_texture *texture = work->package->textures;
    cJSON *json;
    cJSON_ArrayForEach (json, json_get(work->manifest, "textures")) {
        const char *before = texture++->original_name, *after = texture_name(work, before);
        json_set_string(json, "original_name", after);
        if (!equal(before, after) && names_add(&noted, before, 0))
            note_change(work, "texture", NULL, "the texture %s is now %s", before, after);
    }
}

void update_materials(struct retargeting *work)
{
    const cJSON *item;
    uint32_t index = 0;
    cJSON_ArrayForEach (item, json_get(work->manifest, "meshes"))
        update_draws(work, index++, item);
    if (work->package->container.minor) {
        update_operations(work, json_get(work->manifest, "component_rules"));
    } else {
        cJSON_ArrayForEach (item, json_get(work->manifest, "appearances"))
            update_operations(work, json_get(item, "components"));
    }
    rename_textures(work);
}
