#include "core/json_write.h"
#include "x4/mod.h"

static const char *path_of(const struct x4_file *file)
{
    return file ? file->path : NULL;
}

static void add_paths(cJSON *result, const char *key, const struct x4_file_list *list)
{
    cJSON *paths = json_add_array(result, key);
    for (size_t i = 0; i < list->files.count; i++)
        json_add_string(paths, NULL, list->files.items[i]->path);
}

static void add_catalog(cJSON *object, const struct x4_catalog *catalog)
{
    json_add_string(object, "path", catalog->index->path);
    json_add_count(object, "entries", catalog->entries.count);
    json_add_count(object, "indexed_bytes", catalog->indexed_bytes);
    if (catalog->data)
        json_add_count(object, "dat_bytes", catalog->data->size);
    cJSON *files = json_add_array(object, "files");
    for (size_t i = 0; i < catalog->entries.count; i++) {
        cJSON *file = json_add_object(files, NULL);
        json_add_string(file, "path", catalog->entries.items[i].file.path);
        json_add_count(file, "size", catalog->entries.items[i].file.size);
    }
}

static void add_variant(cJSON *object, const struct x4_variant *variant)
{
    json_add_string(object, "name", variant->name);
    json_add_string(object, "macro", variant->macro);
    json_add_string(object, "component", variant->component);
    cJSON *slots = json_add_array(object, "slots");
    for (size_t i = 0; i < variant->parts.count; i++) {
        cJSON *slot = json_add_object(slots, NULL);
        json_add_string(slot, "type", variant->parts.items[i].slot);
        json_add_string(slot, "actor", variant->parts.items[i].actor->path);
    }
}

static void add_choice(cJSON *object, const struct x4_choice *choice)
{
    json_add_string(object, "ref", choice->ref);
    json_add_number(object, "weight", choice->weight);
    json_add_string(object, "found_in", !choice->actor ? NULL : choice->is_own ? "mod" : "game");
}

static void add_slot(cJSON *object, const struct x4_macro *macro, const struct x4_slot *slot)
{
    json_add_string(object, "type", slot->type);
    if (slot->macro != macro->name)
        json_add_string(object, "inherited_from", slot->macro);
    cJSON *choices = json_add_array(object, "choices");
    for (size_t i = 0; i < slot->choices.count; i++)
        add_choice(json_add_object(choices, NULL), &slot->choices.items[i]);
}

static void add_macro(cJSON *object, const struct x4_macro *macro)
{
    json_add_string(object, "name", macro->name);
    json_add_string(object, "parent", macro->parent);
    json_add_string(object, "component", macro->component);
    cJSON *slots = json_add_array(object, "slots");
    for (size_t i = 0; i < macro->slots.count; i++)
        add_slot(json_add_object(slots, NULL), macro, macro->slots.items[i]);
}

static void add_material(struct job *job, cJSON *object, const struct x4_mod *mod,
                         const struct x4_material *material)
{
    struct arena scratch = {.job = job};
    json_add_string(object, "name", material->name);
    json_add_string(object, "shader", material->shader);
    json_add_string(object, "blendmode", material->blend_mode);
    json_add_string(object, "alpha", material->cuts_out ? "cutout" : "opaque");
    json_add_bool(object, "two_sided", material->is_two_sided);
    json_add_string(object, "diffuse_map", material->diffuse.path);
    json_add_string(object, "diffuse_file",
                    path_of(x4_find_diffuse(&scratch, mod, material->name, NULL)));
    arena_clear(&scratch);
}

/* The entries that the mod adds or changes; for the game alone, all of them. */
static void add_libraries(struct job *job, const struct x4_mod *mod)
{
    bool all = !mod->files.files.count && !mod->contents.catalogs.count;
    cJSON *macros = json_add_array(job->result, "macros");
    for (size_t i = 0; i < mod->macros.count; i++) {
        if (all || mod->macros.items[i].is_own)
            add_macro(json_add_object(macros, NULL), &mod->macros.items[i]);
    }
    cJSON *materials = json_add_array(job->result, "materials");
    for (size_t i = 0; i < mod->materials.count; i++) {
        if (all || mod->materials.items[i].is_own)
            add_material(job, json_add_object(materials, NULL), mod, &mod->materials.items[i]);
    }
    cJSON *components = json_add_array(job->result, "components");
    for (size_t i = 0; i < mod->components.count; i++) {
        const struct x4_component *component = &mod->components.items[i];
        cJSON *object = all || component->is_own ? json_add_object(components, NULL) : NULL;
        json_add_string(object, "name", component->name);
        json_add_count(object, "animations", component->animations.count);
    }
    cJSON *patches = json_add_object(job->result, "patches");
    json_add_count(patches, "applied", mod->patches_applied);
    json_add_count(patches, "unmatched", mod->patches_unmatched);
}

static const struct x4_component *usual_component(struct arena *arena, const struct x4_mod *mod)
{
    const char *name = mod->variants.count ? mod->variants.items[0].component : NULL;
    const struct x4_component *component = name ? x4_find_component(arena, mod, name) : NULL;
    if (!component)
        component = x4_find_component(arena, mod, X4_DEFAULT_COMPONENT);
    return component ? component : mod->components.items;
}

static void add_animations(struct job *job, const struct x4_mod *mod, const char *name)
{
    const struct x4_component *component =
        name ? x4_find_component(&job->arena, mod, name) : usual_component(&job->arena, mod);
    if (name && !component) {
        job_fail(job, "there is no component \"%s\" in the mod%s", name,
                 mod->game ? " or the game" : "; for the game's components, give --game-dir");
    }
    json_add_string(job->result, "component", component ? component->name : NULL);
    cJSON *animations = json_add_array(job->result, "animations");
    for (size_t i = 0; component && i < component->animations.count; i++) {
        const struct x4_animation *animation = &component->animations.items[i];
        cJSON *object = json_add_object(animations, NULL);
        json_add_string(object, "name", animation->name);
        json_add_string(object, "ref", animation->ref);
        json_add_bool(object, "found", animation->motion);
    }
}

void x4_describe(struct job *job, const struct x4_mod *mod, const char *component)
{
    cJSON *result = job->result;
    json_add_string(result, "kind", "x4-mod");
    json_add_string(result, "name", mod->name);
    json_add_string(result, "id", mod->id);
    json_add_string(result, "game", mod->game ? mod->game->folder : NULL);
    cJSON *extensions = json_add_array(result, "extensions");
    for (size_t i = 0; i < mod->extensions.count; i++)
        json_add_string(extensions, NULL, mod->extensions.items[i]->folder);
    cJSON *catalogs = json_add_array(result, "catalogs");
    for (size_t i = 0; i < mod->contents.catalogs.count; i++)
        add_catalog(json_add_object(catalogs, NULL), &mod->contents.catalogs.items[i]);
    add_paths(result, "actors", &mod->actors);
    add_paths(result, "motions", &mod->motions);
    cJSON *variants = json_add_array(result, "variants");
    for (size_t i = 0; i < mod->variants.count; i++)
        add_variant(json_add_object(variants, NULL), &mod->variants.items[i]);
    add_libraries(job, mod);
    add_animations(job, mod, component);
}
