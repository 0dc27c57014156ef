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

/* A mod of one actor whose name tells no slot fills the torso. */
static struct x4_part placed(const struct x4_mod *mod, struct x4_part part)
{
    if (mod->actors.files.count == 1 && equal(part.slot, "other"))
        part.slot = SLOT_NAMES[TORSO];
    return part;
}

static bool is_named(const struct side *side, const char *slot)
{
    int index = word_index(slot, SLOT_NAMES);
    return index >= 0 && side->named[index].file;
}

static bool fills(const struct figure *figure, const char *slot)
{
    for (size_t i = 0; i < figure->actors.count; i++) {
        if (equal(figure->actors.items[i].slot, slot))
            return true;
    }
    return false;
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
        struct x4_part part = placed(side->mod, variant->parts.items[i]);
        if (!is_named(side, part.slot))
            all_read &= x4_cast_add(&side->cast, figure, side->mod, part);
    }
    return all_read;
}

static void open_baselines(struct side *side, const struct x4_scene_request *request)
{
    const char *given[NAMED_SLOTS] = {request->stock.head, request->stock.torso};
    struct scene *scene = side->cast.scene;
    bool is_absent = request->baseline && file_facts(request->baseline).kind == FILE_ABSENT;
    side->mod = x4_open_mod(side->cast.arena, is_absent ? NULL : request->baseline, request->game);
    if (request->baseline && side->mod && !side->mod->variants.count) {
        scene_add_missing(scene, MISSING_BASELINE, request->baseline,
                          is_absent ? "there is no such file" : "it holds no actor");
    }
    for (int slot = 0; side->mod && slot < NAMED_SLOTS; slot++) {
        if (given[slot] && !(side->named[slot] = find_named(side, given[slot])).file)
            scene_add_missing(scene, MISSING_BASELINE, given[slot], "there is no such file");
    }
}

struct assembly {
    struct scene *scene;
    const struct x4_scene_request *request;
    struct side own, base;
};

/* The baseline of one variant, while its actors are chosen. */
struct choosing {
    struct side *side;
    struct figure *baseline;
    struct text reason;
};

static void give_reason(struct choosing *choosing, const char *slot, const struct x4_file *file,
                        const char *why)
{
    text_add(&choosing->reason, "%sthe %s is %s, %s", choosing->reason.length ? "; " : "", slot,
             path_name(file->path), why);
}

static bool add_stock(struct choosing *choosing, struct x4_part part, const char *why)
{
    struct side *side = choosing->side;
    if (!x4_cast_add(&side->cast, choosing->baseline, side->mod, part)) {
        scene_add_missing(side->cast.scene, MISSING_BASELINE, part.actor->path,
                          job_first_fault(side->cast.arena->job));
        return false;
    }
    give_reason(choosing, part.slot, part.actor, why);
    return true;
}

/* motion.md 1.2: the baseline has what each of the variant's actors takes the place of. The game's
 * actors that the macro brings along are worn on both sides. */
static void add_replaced(struct assembly *assembly, struct choosing *choosing,
                         struct figure *figure, const struct x4_variant *variant)
{
    const struct x4_mod *mod = assembly->own.mod;
    struct arena *arena = assembly->scene->arena;
    for (size_t i = 0; i < variant->parts.count; i++) {
        struct x4_part part = placed(mod, variant->parts.items[i]);
        struct x4_replaced replaced = x4_find_replaced(arena, mod, variant, part);
        if (replaced.actor && !is_named(&assembly->base, part.slot))
            add_stock(choosing, (struct x4_part){part.slot, replaced.actor}, replaced.why);
    }
    struct x4_parts inherited = x4_inherited_parts(arena, variant);
    for (size_t i = 0; i < inherited.list.count; i++) {
        struct x4_part part = inherited.list.items[i];
        struct figure *baseline = choosing->baseline;
        if (fills(baseline, part.slot))
            continue;
        if (fills(figure, part.slot))
            add_stock(choosing, part, "which the macro has in that slot");
        else if (add_stock(choosing, part, "which the variant wears too"))
            x4_cast_add_inherited(&assembly->own.cast, figure, mod,
                                  baseline->actors.items[baseline->actors.count - 1]);
    }
}

/* motion.md 1.2: the default pair serves for a head or a torso that nothing else was found for. */
static void add_defaults(struct choosing *choosing, const struct x4_scene_request *request,
                         const struct figure *figure, bool only_filled_slots)
{
    static const char *const paths[NAMED_SLOTS] = {X4_STOCK_HEAD, X4_STOCK_TORSO};
    const char *given[NAMED_SLOTS] = {request->stock.head, request->stock.torso};
    struct scene *scene = choosing->side->cast.scene;
    for (int slot = 0; slot < NAMED_SLOTS; slot++) {
        const char *name = SLOT_NAMES[slot];
        if (given[slot] || fills(choosing->baseline, name) ||
            (only_filled_slots && !fills(figure, name)))
            continue;
        const struct x4_file *file = x4_stock_file(scene->arena, request->game, paths[slot]);
        if (file)
            add_stock(choosing, (struct x4_part){name, file},
                      "the default, for want of a closer one");
        else
            scene_add_missing(scene, MISSING_BASELINE, paths[slot], "there is no such file");
    }
}

/* Gives `figure` its baseline, and perhaps inherited actors. `variant` may be NULL. */
static void add_baseline(struct assembly *assembly, struct figure *figure,
                         const struct x4_variant *variant)
{
    const struct x4_scene_request *request = assembly->request;
    struct side *side = &assembly->base;
    struct scene *scene = assembly->scene;
    if (!side->mod)
        return;
    const struct x4_variant *pair = !request->baseline ? NULL
                                    : variant          ? x4_pair_variant(variant, side->mod)
                                                       : side->mod->variants.items;
    struct choosing choosing = {
        side, scene_new_figure(scene, pair ? side->mod->name : "vanilla"), {.arena = scene->arena}};
    if (!choosing.baseline)
        return;
    if (!add_parts(side, choosing.baseline, pair)) {
        scene_add_missing(scene, MISSING_BASELINE, pair ? request->baseline : "vanilla",
                          job_first_fault(side->cast.arena->job));
    }
    if (pair)
        text_add(&choosing.reason, "it was given, and its variant %s is the nearest", pair->name);
    for (int slot = 0; slot < NAMED_SLOTS; slot++) {
        if (side->named[slot].file)
            give_reason(&choosing, SLOT_NAMES[slot], side->named[slot].file, "as given");
    }
    if (!request->baseline && request->game) {
        if (variant)
            add_replaced(assembly, &choosing, figure, variant);
        add_defaults(&choosing, request, figure, variant && variant->macro);
    }
    if (choosing.baseline->actors.count) {
        figure->baseline = choosing.baseline;
        figure->baseline_reason = text_string(&choosing.reason);
    }
}

static void add_variant(struct assembly *assembly, const char *name,
                        const struct x4_variant *variant)
{
    struct scene *scene = assembly->scene;
    struct figure *figure = scene_add_variant(scene, name);
    if (!figure)
        return;
    figure->component = variant ? variant->component : NULL;
    add_parts(&assembly->own, figure, variant);
    if (figure->actors.count)
        add_baseline(assembly, figure, variant);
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
    struct figure *figure = scene_add_variant(scene, "vanilla");
    if (figure)
        add_baseline(assembly, figure, NULL);
    if (figure && figure->baseline) {
        figure->name = figure->baseline->name;
        figure->actors = figure->baseline->actors;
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
    /* motion.md 1.1: a mod is first judged as a validator judges it. */
    if (side->mod && request->mod && side->mod->form != X4_LONE_ACTOR) {
        x4_verify(job, side->mod, X4_LEAVE_ATTRIBUTES);
        side->cast.verified = side->mod;
    }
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

    scene_add_x4_motions(scene, request, assembly.own.mod, assembly.base.mod);
    scene_finish(scene);
    return scene->variants.count && !job->failed;
}
