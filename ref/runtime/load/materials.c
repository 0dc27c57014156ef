/* spec/runtime.md 5.2 to 5.4 and 5.6: material copies, textures and overrides. */
#include "runtime/load/preparation.h"
#include "texture/texture.h"

unsigned count_pinned_textures(struct preparation *work, const struct game_material *material,
                               const char *name)
{
    if (!material->has_textures) {
        leave_open(work, OPEN_TEXTURE_PINS);
        return 1;
    }
    const struct game_asset *first = NULL;
    for (size_t i = 0; i < material->textures.count; i++) {
        const struct game_asset *asset = &material->textures.items[i].asset;
        if (!equal(asset->name, name))
            continue;
        if (first && !same_asset(*first, *asset))
            return 2;
        if (first && !work->resource->complete)
            leave_open(work, OPEN_TEXTURE_OBJECTS);
        first = asset;
    }
    return first != NULL;
}

static const char *texture_names(struct preparation *work, const struct game_material *material)
{
    struct text names = {.arena = work->scratch};
    for (size_t i = 0; i < MIN(material->textures.count, 16); i++)
        text_add(&names, "%s%s", i ? ", " : "", material->textures.items[i].asset.name);
    return material->textures.count ? text_string(&names) : "none";
}

static void add_swap(struct preparation *work, struct material_copy *copy, uint32_t texture,
                     const char *property)
{
    struct texture_swap *swap = LIST_ADD(work->scratch, copy->swaps);
    if (swap)
        *swap = (struct texture_swap){texture, property};
}

/* runtime.md 5.4: an Android device supports each texture that is bound. Windows makes no test, but
 * should not be given ASTC. */
static void check_format(struct preparation *work, uint32_t index)
{
    const struct game_setup *setup = work->setup;
    const struct bem_texture *texture = &work->package->textures[index];
    bool is_astc = texture_is_astc(texture->format);
    bool is_bc = texture_layout(texture->format)->is_bc;
    if (work->delivery->request.claim->package->is_converted)
        return;
    if (setup->platform == BEM_WINDOWS) {
        if (is_astc) {
            tell(work, RUNTIME_FORMAT_WINDOWS, at_pointer("/textures/%u/format", index),
                 "%s is ASTC", texture->original_name);
        }
    } else if ((is_astc && !setup->has_astc) || (is_bc && !setup->has_bc)) {
        fault(work, RUNTIME_FORMAT_DEVICE, at_pointer("/textures/%u/format", index),
              log_line(work, "%s: %s", game_words(work, RUNTIME_FORMAT_DEVICE, 0),
                       texture->original_name),
              "%s is %s, which the device lacks", texture->original_name, is_bc ? "BC" : "ASTC");
    }
}

/* runtime.md 5.6: a new texture should have the colour space of the original, or where that is
 * unknown, the one that goes with its property. */
static void check_colour_space(struct preparation *work, uint32_t index,
                               const struct game_texture *original)
{
    static const struct {
        const char *property, *role;
        enum colour_space space;
    } usual[] = {{"_BaseMap", "a colour map", SPACE_SRGB},
                 {"_EmissionMap", "a colour map", SPACE_SRGB},
                 {"_BumpMap", "a normal map", SPACE_LINEAR},
                 {"_MetallicGlossMap", "a data map", SPACE_LINEAR}};
    const struct bem_texture *texture = &work->package->textures[index];
    enum colour_space wanted = original->colour_space;
    const char *role = "a texture";
    for (size_t i = 0; original->property && i < COUNT_OF(usual); i++) {
        if (equal(original->property, usual[i].property)) {
            role = usual[i].role;
            wanted = wanted ? wanted : usual[i].space;
        }
    }
    if (wanted && texture->srgb != (wanted == SPACE_SRGB)) {
        tell(work, RUNTIME_COLOUR_SPACE, at_pointer("/textures/%u/srgb", index),
             "the new %s is marked %s, but it replaces %s that is %s", texture->original_name,
             texture->srgb ? "sRGB" : "linear", role, texture->srgb ? "linear" : "sRGB")
            ->advice = texture->srgb ? "set the texture's srgb to false, or the light will be wrong"
                                     : "set the texture's srgb to true, or it will look washed out";
    }
}

/* runtime.md 5.2: the material binds exactly one texture object of that original_name, which is
 * replaced in every property that binds it. */
static void pin_texture(struct preparation *work, struct material_copy *copy, uint32_t texture)
{
    const struct game_material *material = copy->original;
    const char *name = work->package->textures[texture].original_name;
    unsigned found = count_pinned_textures(work, material, name);
    if (found == 0) {
        if (fault(work, RUNTIME_PIN_MISSING, at_pointer("/textures/%u/original_name", texture),
                  game_words(work, RUNTIME_PIN_MISSING, 0),
                  "%s binds no texture named %s; it binds %s", material->name, name,
                  texture_names(work, material)))
            log_unless_refused(work, game_words(work, RUNTIME_WAIVED, 0));
        return;
    }
    if (found > 1) {
        fault(work, RUNTIME_PIN_AMBIGUOUS, at_pointer("/textures/%u/original_name", texture),
              game_words(work, RUNTIME_PIN_AMBIGUOUS, 0),
              "%s binds different textures that are all named %s", material->name, name);
    }
    check_format(work, texture);
    if (!material->has_textures)
        add_swap(work, copy, texture, NULL);
    for (size_t i = 0; i < material->textures.count; i++) {
        const struct game_texture *original = &material->textures.items[i];
        if (equal(original->asset.name, name)) {
            add_swap(work, copy, texture, original->property);
            check_colour_space(work, texture, original);
        }
    }
}

/* `use` names the material, and lacks only the texture. */
static void pin_textures(struct preparation *work, struct material_copy *copy,
                         const struct bem_texture_list *list, struct use use)
{
    struct use outer = work->use;
    work->use = use;
    for (uint32_t i = 0; i < list->count; i++) {
        work->use.texture = bem_bound_texture(work->selection, list->entries[i]);
        if (work->use.texture != NONE)
            pin_texture(work, copy, work->use.texture);
    }
    work->use = outer;
}

/* runtime.md 5.2: the slot exists and holds material_name. Gives that material, or NULL after a
 * refusal. */
static const struct game_material *find_material(struct preparation *work,
                                                 const struct game_renderer *donor, uint32_t slot,
                                                 const char *name, struct place place)
{
    if (slot >= donor->materials.count) {
        fault(work, RUNTIME_MATERIAL_SLOT, place, NULL, "%s has no material slot %u (%s)",
              donor->mesh.asset.name, slot, name);
        return NULL;
    }
    const struct game_material *material = &donor->materials.items[slot];
    bool accepted =
        equal(material->name, name) ||
        fault(work, RUNTIME_MATERIAL_NAME, place, NULL, "material slot %u of %s is %s, not %s",
              slot, donor->mesh.asset.name, material->name, name);
    return accepted ? material : NULL;
}

/* runtime.md 5.3: a property that the shader lacks is left out. */
static void check_overrides(struct preparation *work, const struct material_copy *copy,
                            struct place place)
{
    const struct game_material *material = copy->original;
    for (size_t kind = 0; material->has_properties && kind < BEM_PROPERTY_KINDS; kind++) {
        const struct bem_property_list *list = &copy->overrides->properties[kind];
        for (uint32_t i = 0; i < list->count; i++) {
            if (!game_names_hold(&material->properties, list->items[i].name)) {
                tell(work, RUNTIME_OVERRIDE_IGNORED, place, "the shader of %s has no property %s",
                     material->name, list->items[i].name);
            }
        }
    }
}

/* runtime.md 5.2: each true draw gets its own copy of a donor's material. */
static void copy_draw_material(struct preparation *work, struct part *part, uint32_t index)
{
    const struct bem_draw *draw = &part->mesh->draws[index];
    struct place place = at_pointer("/meshes/%u/draws/%u", part->candidate->mesh, index);
    work->use = (struct use){USE_DRAW, part->candidate->mesh, index, 0};
    const struct game_material *material =
        find_material(work, work->part_of[draw->material_component]->receiver, draw->material_slot,
                      draw->material_name, place);
    struct material_copy *copy = material ? LIST_ADD(work->scratch, part->materials) : NULL;
    if (!copy)
        return;
    *copy = (struct material_copy){.original = material, .overrides = draw->overrides};
    pin_textures(work, copy, &draw->textures,
                 (struct use){USE_DRAWN_TEXTURE, draw->material_component, draw->material_slot, 0});
    if (copy->overrides)
        check_overrides(work, copy, place);
}

/* runtime.md 5.3: overrides are logged once for each component that has any. */
static void copy_draw_materials(struct preparation *work, struct part *part)
{
    bool has_overrides = false;
    work->step.kind = STEP_DRAWS;
    work->step.draw = 0;
    for (uint32_t i = 0; i < part->mesh->draw_count; i++) {
        if (bem_holds(work->selection, &part->mesh->draws[i].when)) {
            copy_draw_material(work, part, i);
            has_overrides |= part->mesh->draws[i].overrides != NULL;
            work->step.draw++;
        }
    }
    if (!has_overrides || work->refused)
        return;
    log_unless_refused(work, game_words(work, RUNTIME_OVERRIDE_APPLIED, 0));
    if (!work->options) {
        tell(work, RUNTIME_OVERRIDE_APPLIED, AT_PART(part),
             "the materials of %s take the overrides", part->component->mesh_name);
    }
}

/* runtime.md 5.2: a keep override works on a copy of the receiver's own material. */
static void copy_own_materials(struct preparation *work, struct part *part)
{
    work->step.kind = STEP_KEPT;
    for (size_t slot = 0; slot < part->receiver->materials.count; slot++) {
        struct material_copy *copy = LIST_ADD(work->scratch, part->materials);
        if (!copy)
            return;
        copy->original = &part->receiver->materials.items[slot];
    }
    for (uint32_t i = 0; i < part->candidate->override_count; i++) {
        const struct bem_keep_override *override = &part->candidate->overrides[i];
        uint32_t slot = override->material_slot;
        if (find_material(work, part->receiver, slot, override->material_name, AT_PART(part)))
            pin_textures(work, &part->materials.items[slot], &override->textures,
                         (struct use){USE_KEPT_TEXTURE, part->id, slot, 0});
    }
}

void prepare_materials(struct preparation *work, struct part *part)
{
    if (part->mesh)
        copy_draw_materials(work, part);
    else
        copy_own_materials(work, part);
}
