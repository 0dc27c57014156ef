/* Listing the motions of an X4 scene (spec/motion.md 1.3). */
#include "core/text.h"
#include "emfx/emfx.h"
#include "scene/x4_scene.h"

static bool load_xsm(const struct scene_motion *motion, struct motion *loaded, struct arena *arena)
{
    struct source source;
    return x4_open(&source, arena, motion->origin) && xsm_read(loaded, arena, &source);
}

static void add_motion(struct scene *scene, const struct x4_file *file, const char *name,
                       const char *asset)
{
    struct scene_motion *motion = file ? LIST_ADD(scene->arena, scene->motions) : NULL;
    if (!motion)
        return;
    *motion = (struct scene_motion){name ? name : x4_stem(scene->arena, file->path),
                                    asset ? asset : path_name(file->path),
                                    file->path,
                                    file,
                                    load_xsm,
                                    NULL};
}

static void add_disk_motion(struct scene *scene, const char *path)
{
    add_motion(scene, x4_disk_file(scene->arena, path, path), NULL, NULL);
    /* Another job will read it, yet no output of this one may replace it. */
    struct job *job = scene->arena->job;
    struct file_identity *input = LIST_ADD(&job->arena, job->inputs);
    if (input)
        *input = file_facts(path).identity;
}

void scene_add_motion_file(struct scene *scene, const char *path)
{
    struct file_facts facts = file_facts(path);
    if (facts.kind == FILE_REGULAR) {
        add_disk_motion(scene, path);
        return;
    }
    size_t before = scene->motions.count;
    struct path_list files = {0};
    if (facts.kind == FILE_FOLDER)
        folder_files(scene->arena, path, &files);
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *file = files.paths.items[i];
        if (ends_with_ignoring_case(file, ".xsm") && !starts_with(path_name(file), "._"))
            add_disk_motion(scene, path_join(scene->arena, path, file));
    }
    if (scene->motions.count == before) {
        scene_add_missing(scene, MISSING_MOTION, path,
                          facts.kind == FILE_FOLDER ? "the folder holds no .xsm file"
                                                    : "there is no such file");
    }
}

static void add_animations(struct scene *scene, const struct x4_component *component)
{
    for (size_t i = 0; i < component->animations.count; i++) {
        const struct x4_animation *animation = &component->animations.items[i];
        add_motion(scene, animation->motion, animation->name, animation->ref);
        if (!animation->motion) {
            scene_add_missing(scene, MISSING_MOTION, animation->name,
                              format_string(scene->arena, "there is no %s.xsm", animation->ref));
        }
    }
}

void scene_add_component(struct scene *scene, const struct x4_mod *mod, const char *component)
{
    const struct x4_component *found =
        x4_find_component(scene->arena, mod, component ? component : X4_DEFAULT_COMPONENT);
    for (size_t i = 0; !found && !component && i < mod->variants.count; i++) {
        if (mod->variants.items[i].component)
            found = x4_find_component(scene->arena, mod, mod->variants.items[i].component);
    }
    if (found) {
        add_animations(scene, found);
    } else if (component) {
        scene_add_missing(scene, MISSING_MOTION, component, "there is no such component");
    } else {
        for (size_t i = 0; i < mod->motions.files.count; i++)
            add_motion(scene, mod->motions.files.items[i], NULL, NULL);
    }
}
