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

/* `players` is the component of the variants that play them, or NULL for all. */
static void add_animations(struct scene *scene, const struct x4_component *component,
                           const char *players)
{
    size_t first = scene->motions.count;
    for (size_t i = 0; i < component->animations.count; i++) {
        const struct x4_animation *animation = &component->animations.items[i];
        add_motion(scene, animation->motion, animation->name, animation->ref);
        if (!animation->motion) {
            scene_add_missing(scene, MISSING_MOTION, animation->name,
                              format_string(scene->arena, "there is no %s.xsm", animation->ref));
        }
    }
    for (size_t i = first; i < scene->motions.count; i++)
        scene->motions.items[i].component = players;
}

static void add_named_component(struct scene *scene, const struct x4_component *found,
                                const char *name)
{
    if (found) {
        add_animations(scene, found, NULL);
        scene->motions_reason =
            format_string(scene->arena, "they are those of %s, as given", found->name);
    } else {
        scene_add_missing(scene, MISSING_MOTION, name, "there is no such component");
    }
}

/* motion.md 1.3: each variant plays the animations of its macro's component, or of the default one
 * if it has none. False if the mod and the game have none of these components. */
static bool add_own_components(struct scene *scene, const struct x4_mod *mod)
{
    struct arena *arena = scene->arena;
    struct names added = {.arena = arena};
    struct text reason = {.arena = arena};
    struct path_list absent = {0};
    for (size_t i = 0; i < scene->variants.count; i++) {
        struct figure *variant = scene->variants.items[i];
        const char *name = variant->component ? variant->component : X4_DEFAULT_COMPONENT;
        const struct x4_component *component = x4_find_component(arena, mod, name);
        if (!component) {
            path_list_add(arena, &absent, name);
            continue;
        }
        if (names_add(&added, component->name, 0)) {
            add_animations(scene, component, component->name);
            text_add(&reason, "%s%s, %s %s%s", reason.length ? "; and of " : "they are those of ",
                     component->name,
                     variant->component ? "the component of" : "the default, since", variant->name,
                     variant->component ? "" : " has no macro that names one");
        }
        variant->component = component->name;
    }
    for (size_t i = 0; reason.length && i < absent.paths.count; i++)
        scene_add_missing(scene, MISSING_MOTION, absent.paths.items[i],
                          "there is no such component");
    scene->motions_reason = reason.length ? text_string(&reason) : NULL;
    return reason.length > 0;
}

static void add_loose_motions(struct scene *scene, const struct x4_mod *mod, const char *reason)
{
    for (size_t i = 0; i < mod->motions.files.count; i++) {
        add_motion(scene, mod->motions.files.items[i], NULL, NULL);
        scene->motions_reason = reason;
    }
}

void scene_add_x4_motions(struct scene *scene, const struct x4_scene_request *request,
                          const struct x4_mod *mod, const struct x4_mod *baseline)
{
    if (request->motions.paths.count) {
        for (size_t i = 0; i < request->motions.paths.count; i++)
            scene_add_motion_file(scene, request->motions.paths.items[i]);
        scene->motions_reason = "they were given";
    } else if (request->component) {
        const struct x4_component *found = x4_find_component(scene->arena, mod, request->component);
        if (!found && baseline)
            found = x4_find_component(scene->arena, baseline, request->component);
        add_named_component(scene, found, request->component);
    } else if (!add_own_components(scene, mod)) {
        add_loose_motions(scene, mod, "they are the mod's own, since no component was found");
        if (!scene->motions.count && baseline && !add_own_components(scene, baseline))
            add_loose_motions(scene, baseline,
                              "they are the baseline's, since no component was found");
    }
}
