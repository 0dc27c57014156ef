/* Choosing the variants of an X4 scene, and their baselines (spec/motion.md 1.1 and 1.2). */
#include "scene/x4_scene.h"

#include "core/text.h"
#include "scene/x4_actors.h"

enum { HEAD, TORSO, NAMED_SLOTS };
static const char *const SLOT_NAMES[] = {"head", "torso", NULL};

/* The variants' side of a scene, or the baselines'. */
struct side {
    struct x4_cast cast;
    const struct x4_mod *mod;
    struct named_actor {
        const struct x4_mod *mod;
        const struct x4_file *file;
    } named[NAMED_SLOTS];
};

static struct named_actor find_named(struct side *side, const char *path)
{
    struct arena *arena = side->cast.arena;
    if (file_facts(path).kind != FILE_REGULAR) {
        /* The game's libraries leave the ending out. */
        const char *ending = ends_with_ignoring_case(path, ".xac") ? "" : ".xac";
        return (struct named_actor){
            side->mod, x4_find_file(arena, side->mod, format_string(arena, "%s%s", path, ending))};
    }
    /* A lone actor brings the textures beside it; in a mod, the mod has them. */
    const struct x4_mod *mod =
        side->mod->actors.files.count ? side->mod : x4_open_mod(arena, path, side->mod->game);
    return (struct named_actor){mod, mod ? x4_disk_file(arena, path, path) : NULL};
}

/* `variant` may be NULL. False if an actor is unreadable. */
static bool add_parts(struct side *side, struct figure *figure, const struct x4_variant *variant)
{
    bool all_read = true;
    for (int slot = 0; slot < NAMED_SLOTS; slot++) {
        const struct named_actor *named = &side->named[slot];
        if (named->file) {
            all_read &= x4_cast_add(&side->cast, figure, named->mod,
                                    (struct x4_part){SLOT_NAMES[slot], named->file});
        }
    }
    for (size_t i = 0; variant && i < variant->parts.count; i++) {
        struct x4_part part = variant->parts.items[i];
        if (side->mod->actors.files.count == 1 && equal(part.slot, "other"))
            part.slot = SLOT_NAMES[TORSO];
        int slot = word_index(part.slot, SLOT_NAMES);
        if (slot < 0 || !side->named[slot].file)
            all_read &= x4_cast_add(&side->cast, figure, side->mod, part);
    }
    return all_read;
}

static void open_baselines(struct side *side, const struct x4_scene_request *request)
{
    static const char *const stock[NAMED_SLOTS] = {X4_STOCK_HEAD, X4_STOCK_TORSO};
    const char *given[NAMED_SLOTS] = {request->stock.head, request->stock.torso};
    struct arena *arena = side->cast.arena;
    struct scene *scene = side->cast.scene;
    bool is_absent = request->baseline && file_facts(request->baseline).kind == FILE_ABSENT;
    side->mod = x4_open_mod(arena, is_absent ? NULL : request->baseline, request->game);
    if (request->baseline && side->mod && !side->mod->variants.count) {
        scene_add_missing(scene, MISSING_BASELINE, request->baseline,
                          is_absent ? "there is no such file" : "it holds no actor");
    }
    for (int slot = 0; side->mod && slot < NAMED_SLOTS; slot++) {
        if (given[slot])
            side->named[slot] = find_named(side, given[slot]);
        else if (!request->baseline && request->game)
            side->named[slot] =
                (struct named_actor){side->mod, x4_stock_file(arena, request->game, stock[slot])};
        else
            continue;
        if (!side->named[slot].file) {
            scene_add_missing(scene, MISSING_BASELINE, given[slot] ? given[slot] : stock[slot],
                              "there is no such file");
        }
    }
}

static struct figure *new_baseline(struct side *side, const struct x4_scene_request *request,
                                   const struct x4_variant *variant)
{
    struct scene *scene = side->cast.scene;
    if (!side->mod)
        return NULL;
    const struct x4_variant *pair = !request->baseline ? NULL
                                    : variant          ? x4_pair_variant(variant, side->mod)
                                                       : side->mod->variants.items;
    struct figure *figure = scene_new_figure(scene, pair ? side->mod->name : "vanilla");
    if (figure && !add_parts(side, figure, pair)) {
        scene_add_missing(scene, MISSING_BASELINE, pair ? request->baseline : figure->name,
                          job_first_fault(side->cast.arena->job));
    }
    return figure && figure->actors.count ? figure : NULL;
}

struct assembly {
    struct scene *scene;
    const struct x4_scene_request *request;
    struct side own, base;
};

static void add_variant(struct assembly *assembly, const char *name,
                        const struct x4_variant *variant)
{
    struct scene *scene = assembly->scene;
    struct figure *figure = scene_add_variant(scene, name);
    if (!figure)
        return;
    add_parts(&assembly->own, figure, variant);
    if (figure->actors.count)
        figure->baseline = new_baseline(&assembly->base, assembly->request, variant);
    else
        scene->variants.count--;
}

static void add_chosen_variants(struct assembly *assembly)
{
    const struct x4_scene_request *request = assembly->request;
    const struct x4_mod *mod = assembly->own.mod;
    struct scene *scene = assembly->scene;
    struct text names = {.arena = scene->arena};
    for (size_t i = 0; i < mod->variants.count; i++) {
        const struct x4_variant *variant = &mod->variants.items[i];
        const char **name = LIST_ADD(scene->arena, scene->variant_names);
        if (name)
            *name = variant->name;
        text_add(&names, "%s%s", i ? ", " : "", variant->name);
        if (!request->variants.paths.count && (i == 0 || request->all_variants))
            add_variant(assembly, variant->name, variant);
    }
    for (size_t i = 0; i < request->variants.paths.count; i++) {
        const char *name = request->variants.paths.items[i];
        const struct x4_variant *variant = x4_find_variant(scene->arena, mod, name);
        if (variant)
            add_variant(assembly, variant->name, variant);
        else
            job_fail(scene->arena->job, "there is no variant \"%s\"; the mod has: %s", name,
                     text_string(&names));
    }
}

static void add_stock_variant(struct assembly *assembly)
{
    struct scene *scene = assembly->scene;
    const struct figure *stock = new_baseline(&assembly->base, assembly->request, NULL);
    struct figure *figure = stock ? scene_add_variant(scene, stock->name) : NULL;
    if (figure) {
        *figure = *stock;
        figure->baseline = stock;
    } else {
        job_fail(scene->arena->job, "the stock actors were not found; give --game-dir");
    }
}

static bool open_own_side(struct side *side, const struct x4_scene_request *request)
{
    const char *given[NAMED_SLOTS] = {request->own.head, request->own.torso};
    struct job *job = side->cast.arena->job;
    side->cast.lists_missing_textures = true;
    side->mod = x4_open_mod(side->cast.arena, request->mod, request->game);
    for (int slot = 0; side->mod && slot < NAMED_SLOTS; slot++) {
        if (given[slot] && !(side->named[slot] = find_named(side, given[slot])).file)
            job_fail(job, "%s is not on disk, in the mod or in the game", given[slot]);
    }
    return !job->failed;
}

static void add_variants(struct assembly *assembly)
{
    const struct x4_scene_request *request = assembly->request;
    const char *named = request->own.torso ? request->own.torso : request->own.head;
    struct scene *scene = assembly->scene;
    scene->path = request->mod;
    scene->name = request->mod ? assembly->own.mod->name
                  : named      ? x4_stem(scene->arena, named)
                               : "vanilla";
    if (request->mod && assembly->own.mod->variants.count)
        add_chosen_variants(assembly);
    else if (named)
        add_variant(assembly, scene->name, NULL);
    else if (!request->mod)
        add_stock_variant(assembly);
}

bool x4_fill_scene(struct scene *scene, const struct x4_scene_request *request)
{
    struct job *job = scene->arena->job, *child = job_new_child(scene->arena, "");
    struct assembly assembly = {scene, request, .own.cast = x4_cast_start(scene, scene->arena)};
    if (!child || !open_own_side(&assembly.own, request))
        return false;
    assembly.base.cast = x4_cast_start(scene, &child->arena);
    open_baselines(&assembly.base, request);
    add_variants(&assembly);
    job_hand_over(child, "the baseline");
    if (!scene->variants.count && !job->errors)
        report(job, MOTION_NO_ACTOR, AT_ROOT, "there is no actor to check or show");

    for (size_t i = 0; i < request->motions.paths.count; i++)
        scene_add_motion_file(scene, request->motions.paths.items[i]);
    if (!request->motions.paths.count)
        scene_add_component(scene, assembly.own.mod, request->component);
    if (!request->motions.paths.count && !scene->motions.count && assembly.base.mod)
        scene_add_component(scene, assembly.base.mod, request->component);
    scene_finish(scene);
    return scene->variants.count && !job->failed;
}
