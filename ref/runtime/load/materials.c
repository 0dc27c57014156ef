/* spec/runtime.md 5.2 to 5.4: material copies, texture pins, overrides and texture formats. */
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
    return material->textures.count ? text_string(&names) : "no texture";
}

static void add_swap(struct preparation *work, struct material_copy *copy, uint32_t texture,
                     const char *property)
{
    struct texture_swap *swap = LIST_ADD(work->scratch, copy->swaps);
    if (swap)
        *swap = (struct texture_swap){texture, property};
}

/* runtime.md 5.2: the material binds exactly one texture object of that original_name, which is
 * replaced in every property that binds it. */
static void pin_texture(struct preparation *work, struct material_copy *copy, uint32_t texture)
{
    const struct game_material *material = copy->original;
    const char *name = work->package->textures[texture].original_name;
    struct place place = at_pointer("/textures/%u/original_name", texture);
    unsigned found = count_pinned_textures(work, material, name);
    if (found == 0 &&
        fault(work, RUNTIME_PIN_MISSING, place, game_text(work->job, RUNTIME_PIN_MISSING, 0),
              "%s binds no texture named %s; it binds %s", material->name, name,
              texture_names(work, material)))
        log_unless_refused(work, game_text(work->job, RUNTIME_WAIVED, 0));
    if (found > 1) {
        fault(work, RUNTIME_PIN_AMBIGUOUS, place, game_text(work->job, RUNTIME_PIN_AMBIGUOUS, 0),
              "%s binds different textures that are all named %s", material->name, name);
    }
    if (!material->has_textures)
        add_swap(work, copy, texture, NULL);
    for (size_t i = 0; i < material->textures.count; i++) {
        if (equal(material->textures.items[i].asset.name, name))
            add_swap(work, copy, texture, material->textures.items[i].property);
    }
}

static void pin_textures(struct preparation *work, struct material_copy *copy,
                         const struct bem_texture_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t texture = bem_bound_texture(work->selection, list->entries[i]);
        if (texture != NONE)
            pin_texture(work, copy, texture);
    }
}

/* runtime.md 5.2: the slot exists and holds material_name. Gives that material, or NULL after a
 * refusal. */
static const struct game_material *find_material(struct preparation *work,
                                                 const struct game_renderer *donor, uint32_t slot,
                                                 const char *name, struct place place,
                                                 const char *line)
{
    if (slot >= donor->materials.count) {
        fault(work, RUNTIME_MATERIAL_SLOT, place, line, "%s has no material slot %u (%s)",
              donor->path, slot, name);
        return NULL;
    }
    const struct game_material *material = &donor->materials.items[slot];
    bool accepted = equal(material->name, name) || fault(work, RUNTIME_MATERIAL_NAME, place, line,
                                                         "material slot %u of %s is %s, not %s",
                                                         slot, donor->path, material->name, name);
    return accepted ? material : NULL;
}

/* runtime.md 5.3: overrides are logged for each draw, and a property that the shader lacks is left
 * out. */
static void apply_overrides(struct preparation *work, const struct material_copy *copy,
                            struct place place)
{
    const struct game_material *material = copy->original;
    for (size_t kind = 0; material->has_properties && kind < BEM_PROPERTY_KINDS; kind++) {
        const struct bem_property_list *list = &copy->overrides->properties[kind];
        for (uint32_t i = 0; i < list->count; i++) {
            if (!game_names_hold(&material->properties, list->items[i].name)) {
                report(work->job, RUNTIME_OVERRIDE_IGNORED, place,
                       "in %s, the shader of %s has no property %s", work->resource->name,
                       material->name, list->items[i].name);
            }
        }
    }
    if (!work->refused) {
        predict_logged(work->out,
                       report(work->job, RUNTIME_OVERRIDE_APPLIED, place,
                              "in %s, a copy of %s takes the overrides", work->resource->name,
                              material->name),
                       game_text(work->job, RUNTIME_OVERRIDE_APPLIED, 0));
    }
}

/* runtime.md 5.2: each true draw gets its own copy of a donor's material. */
static void copy_draw_materials(struct preparation *work, struct part *part)
{
    const char *line =
        log_line(work, "%s%u", game_text(work->job, RUNTIME_MATERIAL_NAME, 0), part->id);
    for (uint32_t i = 0; i < part->mesh->draw_count; i++) {
        const struct bem_draw *draw = &part->mesh->draws[i];
        if (!bem_holds(work->selection, &draw->when))
            continue;
        struct place place = at_pointer("/meshes/%u/draws/%u", part->candidate->mesh, i);
        const struct game_material *material =
            find_material(work, work->part_of[draw->material_component]->receiver,
                          draw->material_slot, draw->material_name, place, line);
        struct material_copy *copy = material ? LIST_ADD(work->scratch, part->materials) : NULL;
        if (!copy)
            return;
        *copy = (struct material_copy){.original = material, .overrides = draw->overrides};
        pin_textures(work, copy, &draw->textures);
        if (copy->overrides)
            apply_overrides(work, copy, place);
    }
}

/* runtime.md 5.2: a keep override works on a copy of the receiver's own material. */
static void copy_own_materials(struct preparation *work, struct part *part)
{
    for (size_t slot = 0; slot < part->receiver->materials.count; slot++) {
        struct material_copy *copy = LIST_ADD(work->scratch, part->materials);
        if (!copy)
            return;
        copy->original = &part->receiver->materials.items[slot];
    }
    for (uint32_t i = 0; i < part->candidate->override_count; i++) {
        const struct bem_keep_override *override = &part->candidate->overrides[i];
        if (find_material(work, part->receiver, override->material_slot, override->material_name,
                          AT_PART(part), NULL))
            pin_textures(work, &part->materials.items[override->material_slot],
                         &override->textures);
    }
}

void prepare_materials(struct preparation *work, struct part *part)
{
    if (part->mesh)
        copy_draw_materials(work, part);
    else
        copy_own_materials(work, part);
}

/* runtime.md 5.4: an Android device supports each texture that is bound. Windows makes no test, but
 * should not be given ASTC. */
static void check_format(struct preparation *work, uint32_t index)
{
    enum { FIRST_ASTC = 48, LAST_ASTC = 50 };
    const struct game_setup *setup = work->setup;
    const struct bem_texture *texture = &work->package->textures[index];
    bool is_astc = texture->format >= FIRST_ASTC && texture->format <= LAST_ASTC;
    bool is_bc = texture_layout(texture->format)->is_bc;
    struct place place = at_pointer("/textures/%u/format", index);
    if (setup->platform == BEM_WINDOWS) {
        if (is_astc) {
            report(work->job, RUNTIME_FORMAT_WINDOWS, place, "in %s, %s is ASTC",
                   work->resource->name, texture->original_name);
        }
    } else if ((is_astc && !setup->has_astc) || (is_bc && !setup->has_bc)) {
        fault(work, RUNTIME_FORMAT_DEVICE, place,
              log_line(work, "%s: %s", game_text(work->job, RUNTIME_FORMAT_DEVICE, 0),
                       texture->original_name),
              "%s is %s, which the device lacks", texture->original_name, is_bc ? "BC" : "ASTC");
    }
}

void check_texture_formats(struct preparation *work)
{
    bool *checked = NEW(work->scratch, bool, work->package->texture_count);
    for (size_t i = 0; checked && i < work->parts.count; i++) {
        const struct part *part = &work->parts.items[i];
        for (size_t slot = 0; slot < part->materials.count; slot++) {
            const struct material_copy *copy = &part->materials.items[slot];
            for (size_t swap = 0; swap < copy->swaps.count; swap++) {
                uint32_t texture = copy->swaps.items[swap].texture;
                if (!checked[texture])
                    check_format(work, texture);
                checked[texture] = true;
            }
        }
    }
}
