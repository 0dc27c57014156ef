#include "scene/scene.h"

#include "core/files.h"
#include "core/text.h"

#include <math.h>

struct figure *scene_new_figure(struct scene *scene, const char *name)
{
    struct figure *figure = NEW(scene->arena, struct figure, 1);
    if (figure)
        figure->name = name;
    return figure;
}

struct figure *scene_add_variant(struct scene *scene, const char *name)
{
    struct figure *figure = scene_new_figure(scene, name);
    struct figure **entry = figure ? LIST_ADD(scene->arena, scene->variants) : NULL;
    return entry ? *entry = figure : NULL;
}

struct actor *figure_add_actor(struct scene *scene, struct figure *figure, const char *slot,
                               const char *name, const struct model *model)
{
    struct surface *surfaces = NEW(scene->arena, struct surface, model->material_count);
    struct actor *actor = surfaces ? LIST_ADD(scene->arena, figure->actors) : NULL;
    if (!actor)
        return NULL;
    for (uint32_t i = 0; i < model->material_count; i++)
        surfaces[i].is_two_sided = model->materials[i].two_sided;
    *actor = (struct actor){.slot = slot, .name = name, .model = model, .surfaces = surfaces};
    return actor;
}

void scene_add_missing(struct scene *scene, enum missing_kind kind, const char *name,
                       const char *why)
{
    scene->missing_names.arena = scene->arena;
    const char *key = format_string(scene->arena, "%d %s", (int)kind, name);
    if (!names_add(&scene->missing_names, key, 0))
        return;
    struct missing *missing = LIST_ADD(scene->arena, scene->missing);
    if (missing)
        *missing = (struct missing){kind, name, why};
}

bool scene_lacks(const struct scene *scene, enum missing_kind kind)
{
    for (size_t i = 0; i < scene->missing.count; i++) {
        if (scene->missing.items[i].kind == kind)
            return true;
    }
    return false;
}

void scene_forget_missing(struct scene *scene, enum missing_kind kind)
{
    const struct missing *before = scene->missing.items;
    size_t count = scene->missing.count;
    memset(&scene->missing, 0, sizeof scene->missing);
    scene->missing_names.root = NULL;
    for (size_t i = 0; i < count; i++) {
        if (before[i].kind != kind)
            scene_add_missing(scene, before[i].kind, before[i].name, before[i].why);
    }
}

void scene_keep_motions(struct scene *scene, const uint32_t *indices, size_t count)
{
    struct scene_motion *kept = NEW(scene->arena, struct scene_motion, count);
    if (!kept)
        return;
    for (size_t i = 0; i < count; i++)
        kept[i] = scene->motions.items[indices[i]];
    scene->motions.items = kept;
    scene->motions.count = scene->motions.capacity = count;
}

struct scene scene_motion_group(const struct scene *scene, size_t first)
{
    const struct scene_motion *motions = scene->motions.items;
    size_t end = first;
    while (end < scene->motions.count && motions[end].component == motions[first].component)
        end++;
    struct scene group = *scene;
    group.motions.items += first;
    group.motions.count = group.motions.capacity = end - first;
    return group;
}

static void take_family(struct scene *scene, const struct figure *figure)
{
    for (size_t i = 0; figure && i < figure->actors.count && !scene->family; i++)
        scene->family = family_of(&figure->actors.items[i].model->skeleton);
}

void scene_finish(struct scene *scene)
{
    for (size_t i = 0; i < scene->variants.count; i++) {
        take_family(scene, scene->variants.items[i]->baseline);
        take_family(scene, scene->variants.items[i]);
    }
    if (!scene->family)
        scene->family = &X4_FAMILY;
}

static bool names_file(const char *name, const char *path)
{
    const char *file = path_name(path), *ending = strrchr(file, '.');
    size_t same = 0;
    while (name[same] && to_lower(name[same]) == to_lower(file[same]))
        same++;
    return !name[same] && (!file[same] || &file[same] == ending);
}

uint32_t scene_find_motion(const struct scene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->motions.count; i++) {
        if (equal_ignoring_case(scene->motions.items[i].name, name))
            return i;
    }
    for (uint32_t i = 0; i < scene->motions.count; i++) {
        const struct scene_motion *motion = &scene->motions.items[i];
        if (equal_ignoring_case(motion->asset, name) || equal_ignoring_case(motion->path, name) ||
            names_file(name, motion->path))
            return i;
    }
    return NONE;
}

const struct actor *baseline_actor(const struct figure *variant, const struct actor *actor)
{
    const struct figure *baseline = variant->baseline;
    if (!baseline)
        return NULL;
    if (variant->actors.count == 1 && baseline->actors.count == 1)
        return baseline->actors.items;
    /* Actors that share a slot pair by occurrence. */
    size_t earlier = 0;
    for (const struct actor *other = variant->actors.items; other != actor; other++)
        earlier += equal(other->slot, actor->slot);
    for (size_t i = 0; i < baseline->actors.count; i++) {
        if (equal(baseline->actors.items[i].slot, actor->slot) && earlier-- == 0)
            return &baseline->actors.items[i];
    }
    return NULL;
}

bool figure_plays(const struct figure *variant, const struct scene_motion *motion)
{
    return !motion->component || motion->component == variant->component;
}

const char *mesh_name(const struct model *model, uint32_t mesh)
{
    return model->skeleton.nodes[model->meshes[mesh].node].name;
}
