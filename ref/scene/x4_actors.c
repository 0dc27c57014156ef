#include "scene/x4_actors.h"

#include "core/text.h"
#include "emfx/emfx.h"
#include "texture/texture.h"

struct x4_cast x4_cast_start(struct scene *scene, struct arena *arena)
{
    return (struct x4_cast){.scene = scene,
                            .arena = arena,
                            .actor_keys.arena = scene->arena,
                            .texture_keys.arena = scene->arena};
}

/* Files of one path can differ, as in two mods. */
static const char *identity_of(struct arena *arena, const struct x4_file *file)
{
    return format_string(arena, "%p", (const void *)file);
}

static bool load_texture(const struct scene_texture *texture, struct image *image,
                         struct arena *arena, uint32_t longest_side, const char **fault)
{
    const struct x4_file *file = texture->origin;
    *fault = "the file is too large";
    uint8_t *bytes = file->size <= TEXTURE_FILE_MAX_BYTES ? x4_load(arena, file) : NULL;
    if (!bytes)
        return false;
    bool decoded = texture_file_decode(image ? image : &(struct image){0}, arena, bytes,
                                       (size_t)file->size, longest_side, fault);
    arena_release(arena, bytes);
    return decoded;
}

static const struct scene_texture *texture_of(struct x4_cast *cast, const struct x4_file *file)
{
    struct arena *arena = cast->scene->arena;
    const char *key = identity_of(arena, file);
    uint32_t known = names_find(&cast->texture_keys, key);
    if (known != NONE)
        return cast->textures.items[known];
    struct scene_texture *texture = NEW(arena, struct scene_texture, 1);
    const struct scene_texture **entry = texture ? LIST_ADD(arena, cast->textures) : NULL;
    if (!entry)
        return NULL;
    *texture = (struct scene_texture){file->path, file, load_texture};
    names_add(&cast->texture_keys, key, (uint32_t)cast->textures.count - 1);
    return *entry = texture;
}

static struct surface surface_of(struct x4_cast *cast, const struct x4_mod *mod,
                                 const struct material *material, bool is_listed)
{
    struct arena *arena = cast->scene->arena;
    const struct x4_material *rule = x4_find_material(arena, mod, material->name);
    const struct x4_file *file =
        x4_find_diffuse(arena, mod, material->name, material->diffuse_texture);
    const char *wanted = rule->diffuse.path ? rule->diffuse.path : material->diffuse_texture;
    /* The mod's own refs have been followed, and each broken one is a finding already. */
    if (!file && wanted && is_listed && !(mod == cast->verified && rule->diffuse.origin.file)) {
        scene_add_missing(cast->scene, MISSING_TEXTURE, wanted,
                          format_string(arena, "material %s names it", material->name));
    }
    return (struct surface){rule->cuts_out, rule->is_two_sided,
                            file ? texture_of(cast, file) : NULL};
}

static const struct surface *surfaces_of(struct x4_cast *cast, const struct x4_mod *mod,
                                         const struct model *model, bool lists_missing)
{
    struct surface *surfaces = NEW(cast->arena, struct surface, model->material_count);
    for (uint32_t i = 0; surfaces && i < model->material_count; i++)
        surfaces[i] = surface_of(cast, mod, &model->materials[i], lists_missing);
    return surfaces;
}

static const struct model *read_model(struct arena *arena, const struct x4_file *file)
{
    struct job *job = arena->job;
    struct model *model = NEW(arena, struct model, 1);
    struct arena scratch = {.job = job};
    struct source source;
    job->member = file->owner == X4_IS_INPUT ? NULL : file->path;
    bool is_read = model && x4_open(&source, &scratch, file) && xac_read(model, arena, &source);
    job->member = NULL;
    arena_clear(&scratch);
    return is_read ? model : NULL;
}

static struct actor read_actor(struct x4_cast *cast, const struct x4_mod *mod,
                               const struct x4_file *file)
{
    /* A child keeps its findings to itself, so that none is told twice. */
    struct job *child =
        mod == cast->verified && x4_owns(mod, file) ? job_new_child(cast->arena, file->path) : NULL;
    const struct model *model = read_model(child ? &child->arena : cast->arena, file);
    if (child)
        job_hand_over(child, NULL);
    const struct surface *surfaces =
        model ? surfaces_of(cast, mod, model, cast->lists_missing_textures) : NULL;
    if (!surfaces)
        return (struct actor){0};
    return (struct actor){.name = path_name(file->path), .model = model, .surfaces = surfaces};
}

bool x4_cast_add(struct x4_cast *cast, struct figure *figure, const struct x4_mod *mod,
                 struct x4_part part)
{
    struct arena *arena = cast->scene->arena;
    const char *key = identity_of(arena, part.actor);
    uint32_t index = names_find(&cast->actor_keys, key);
    if (index == NONE) {
        struct actor *fresh = LIST_ADD(arena, cast->actors);
        if (!fresh)
            return false;
        *fresh = read_actor(cast, mod, part.actor);
        index = (uint32_t)cast->actors.count - 1;
        names_add(&cast->actor_keys, key, index);
    }
    struct actor *actor = cast->actors.items[index].model ? LIST_ADD(arena, figure->actors) : NULL;
    if (actor) {
        *actor = cast->actors.items[index];
        actor->slot = part.slot;
    }
    return actor != NULL;
}

void x4_cast_add_inherited(struct x4_cast *cast, struct figure *figure, const struct x4_mod *mod,
                           struct actor actor)
{
    actor.is_inherited = true;
    actor.surfaces = surfaces_of(cast, mod, actor.model, false);
    struct actor *added = actor.surfaces ? LIST_ADD(cast->scene->arena, figure->actors) : NULL;
    if (added)
        *added = actor;
}
