/* From a request to a scene: of X4 files (spec/motion.md 1), or of a package (spec/bem-motion.md).
 */
#include "scene/package/scene.h"

#include "api/api.h"
#include "core/findings.h"
#include "core/json_write.h"
#include "core/text.h"
#include "scene/rig_gltf.h"
#include "scene/x4_scene.h"

static struct path_list list_of(struct arena *arena, modref_texts texts)
{
    struct path_list list = {0};
    for (size_t i = 0; i < texts.count; i++)
        path_list_add(arena, &list, copy_string(arena, texts.items[i]));
    return list;
}

const struct x4_game *open_game(struct arena *arena, const modref_game *game)
{
    const char *folder = game->search ? x4_locate_game(arena, game->folder) : game->folder;
    return folder ? x4_open_game(arena, folder) : NULL;
}

/* By its signature if it has one, and else by its name. */
static bool is_fbx(struct job *job, const char *path)
{
    struct arena scratch = {.job = job};
    struct source source;
    char head[sizeof FBX_MAGIC] = "";
    if (source_open_file(&source, &scratch, path))
        source_read(&source, 0, head, (size_t)MIN(source.size, sizeof head - 1));
    arena_clear(&scratch);
    return equal(head, FBX_MAGIC) ||
           (!starts_with(head, GLB_MAGIC) && ends_with_ignoring_case(path, ".fbx"));
}

bool is_preview_pack(struct job *job, const char *path)
{
    return identify_path(job, path) == KIND_PREVIEW || preview_is_folder(&job->arena, path);
}

const struct rig *open_rig(struct arena *arena, const char *path, double unit)
{
    struct job *job = arena->job;
    enum input_kind kind = identify_path(job, path);
    if (!accept_kind(job, path, kind, ONLY(KIND_ACTOR) | ONLY(KIND_RIG), "a rig"))
        return NULL;
    if (kind == KIND_ACTOR)
        return rig_from_actor(arena, path);
    if (file_facts(path).kind == FILE_FOLDER) {
        job_fail(job, "the folder %s is no preview pack: it has no characters.json or pack.json",
                 path);
        return NULL;
    }
    bool needs_assimp = is_fbx(job, path);
    if (job->failed)
        return NULL;
    if (kind != KIND_RIG)
        job_fail(job, "%s is no XAC actor, and is not named .gltf, .glb or .fbx", path);
    else if (!needs_assimp)
        return rig_from_gltf(
            arena, &(struct gltf_rig_request){.path = path, .unit = unit == 0 ? 1 : unit});
    else if (job->options.import_fbx)
        return job->options.import_fbx(arena, path, unit);
    else
        job_fail(job, "the rig %s is FBX, which is read by the command alone", path);
    return NULL;
}

static void add_rig_motions(struct scene *scene, const struct rig *rig)
{
    for (size_t i = 0; i < rig->motions.count; i++) {
        struct scene_motion *motion = LIST_ADD(scene->arena, scene->motions);
        if (motion)
            *motion = rig->motions.items[i];
    }
}

void add_motion_path(struct scene *scene, const char *path, double unit)
{
    if (file_facts(path).kind != FILE_REGULAR ||
        identify_path(scene->arena->job, path) != KIND_RIG) {
        scene_add_motion_file(scene, path);
        return;
    }
    const struct rig *rig = open_rig(scene->arena, path, unit);
    if (rig && !rig->motions.count)
        scene_add_missing(scene, MISSING_MOTION, path, "the file holds no animation");
    else if (rig)
        add_rig_motions(scene, rig);
}

static bool refuse_x4_wishes(struct job *job, const modref_scene *request)
{
    const char *flag = request->variants.count   ? "--variant"
                       : request->torso          ? "--body"
                       : request->head           ? "--head"
                       : request->baseline_torso ? "--vanilla-body"
                       : request->baseline_head  ? "--vanilla-head"
                       : request->game.component ? "--component"
                                                 : NULL;
    return !flag ||
           job_fail(job, "%s is for X4 mods; a package takes --appearance or --options", flag);
}

/* A baseline that is no package is the original character, and so is the rig. */
static bool choose_rig(struct package_request *package, struct arena *arena,
                       const modref_scene *request)
{
    struct job *job = arena->job;
    const char *rig = request->rig.path, *baseline = request->baseline;
    if (baseline &&
        (file_facts(baseline).kind == FILE_ABSENT || identify_path(job, baseline) == KIND_PACKAGE))
        package->baseline = baseline;
    else if (baseline && rig && !equal(baseline, rig))
        return job_fail(job, "beside --rig, the baseline must be a package; %s is none", baseline);
    else if (baseline)
        rig = baseline;
    if (!rig && request->motion_files.count)
        return job_fail(job, "a package has no skeleton to move; give --rig");
    package->is_moved = request->motion_files.count || request->animations.count;
    if (rig && is_preview_pack(job, rig))
        package->preview = rig;
    else if (rig)
        package->rig = open_rig(arena, rig, request->rig.unit);
    return !job->failed;
}

static bool fill_from_package(struct scene *scene, const modref_input *input,
                              const modref_scene *request, struct scene_choice choice)
{
    static const char *const axes[] = {"y", "z", NULL};
    struct job *job = scene->arena->job;
    int axis = request->rig.up ? word_index(lower_case(scene->arena, request->rig.up), axes) : 0;
    if (axis < 0)
        return job_fail(job, "--up takes y or z, not \"%s\"", request->rig.up);
    struct package_request package = {.path = input->path,
                                      .input = input,
                                      .play = list_of(scene->arena, request->rig.play),
                                      .up = request->rig.up ? (enum up_axis)(UP_Y + axis)
                                                            : UP_UNSTATED,
                                      .keeps_axes = choice.keeps_axes,
                                      .for_export = choice.for_export,
                                      .covers = choice.all_variants};
    if (!refuse_x4_wishes(job, request) || !choose_rig(&package, scene->arena, request) ||
        !package_fill_scene(scene, &package))
        return false;
    for (size_t i = 0; i < request->motion_files.count; i++)
        add_motion_path(scene, request->motion_files.items[i], request->rig.unit);
    if (package.rig && !request->motion_files.count)
        add_rig_motions(scene, package.rig);
    scene->no_motion_reason =
        package.preview ? "a preview pack has no animations and no weights, so nothing was moved, "
                          "and no weights were compared with the original's"
        : package.rig   ? "the rig has no animations"
                      : "a package has no skeleton of its own, so only its rest shape was checked";
    return true;
}

static bool fill_from_x4(struct scene *scene, const modref_input *input,
                         const modref_scene *request, bool all_variants)
{
    struct job *job = scene->arena->job;
    if (request->rig.path) {
        return job_fail(job, "--rig is for a BEM package, and %s%s",
                        input && input->path ? input->path : "none is named",
                        input && input->path ? " is none" : "");
    }
    if (request->rig.up)
        return job_fail(job, "--up is for a BEM package");
    if (input && (input->read || input->data))
        return job_fail(job, "an X4 mod or actor is checked from its path, not from memory");
    if (!input && !request->head && !request->torso && !request->baseline_head &&
        !request->baseline_torso && !request->stock)
        return job_fail(job, "name a model with --mod, --body, --head or --vanilla");
    struct x4_scene_request x4 = {
        .game = open_game(scene->arena, &request->game),
        .mod = input ? input->path : NULL,
        .variants = list_of(scene->arena, request->variants),
        .all_variants = all_variants,
        .own = {request->head, request->torso},
        .baseline = request->baseline,
        .stock = {request->baseline_head, request->baseline_torso},
        .component = request->game.component,
        .motions = list_of(scene->arena, request->motion_files),
    };
    return !job->failed && x4_fill_scene(scene, &x4);
}

struct chosen_motions {
    LIST(uint32_t) indices;
};

static void choose(struct chosen_motions *chosen, struct scene *scene, size_t index)
{
    uint32_t *item = LIST_ADD(scene->arena, chosen->indices);
    if (item)
        *item = (uint32_t)index;
}

/* Each component gives its motion of that name. A name that the scene lacks may still be a file. */
static void choose_by_name(struct chosen_motions *chosen, struct scene *scene, const char *name)
{
    size_t before = chosen->indices.count, count = scene->motions.count;
    const char *lacking = NULL;
    for (size_t first = 0; first < count;) {
        struct scene group = scene_motion_group(scene, first);
        uint32_t index = scene_find_motion(&group, name);
        if (index != NONE)
            choose(chosen, scene, first + index);
        else if (group.motions.items->component)
            lacking = group.motions.items->component;
        first += group.motions.count;
    }
    if (chosen->indices.count > before) {
        if (lacking) {
            scene_add_missing(scene, MISSING_MOTION, name,
                              format_string(scene->arena, "%s has none of that name", lacking));
        }
        return;
    }
    if (file_facts(name).kind == FILE_REGULAR)
        scene_add_motion_file(scene, name);
    if (scene->motions.count > count)
        choose(chosen, scene, count);
    else
        scene_add_missing(scene, MISSING_MOTION, name, "no motion has that name");
}

static void choose_motions(struct scene *scene, const modref_scene *request, bool keep_all)
{
    struct chosen_motions chosen = {0};
    if (!request->animations.count)
        return;
    if (!keep_all && !request->motion_files.count)
        scene_forget_missing(scene, MISSING_MOTION);
    for (size_t i = 0; i < request->animations.count; i++)
        choose_by_name(&chosen, scene, request->animations.items[i]);
    if (!keep_all)
        scene_keep_motions(scene, chosen.indices.items, chosen.indices.count);
    else if (chosen.indices.count)
        scene->first_motion = chosen.indices.items[0];
}

bool open_scene(struct scene *scene, struct job *job, const modref_input *input,
                const modref_scene *request, struct scene_choice choice)
{
    static const unsigned models = ONLY(KIND_PACKAGE) | ONLY(KIND_X4_MOD) | ONLY(KIND_ACTOR);
    *scene = (struct scene){.arena = &job->arena};
    enum input_kind kind = input ? identify(job, input) : KIND_UNKNOWN;
    if (!accept_kind(job, input ? input->path : NULL, kind, models, "a package, a mod or an actor"))
        return false;
    if (request->baseline &&
        !accept_kind(job, request->baseline, identify_path(job, request->baseline),
                     kind == KIND_PACKAGE ? models | ONLY(KIND_RIG) | ONLY(KIND_PREVIEW)
                                          : models & ~ONLY(KIND_PACKAGE),
                     "a baseline for this model"))
        return false;
    if (!(kind == KIND_PACKAGE ? fill_from_package(scene, input, request, choice)
                               : fill_from_x4(scene, input, request, choice.all_variants)))
        return false;
    choose_motions(scene, request, choice.all_motions);
    return !job->failed;
}

static void describe_variant(cJSON *json, const struct x4_variant *variant)
{
    json_add_string(json, "name", variant->name);
    json_add_string(json, "macro", variant->macro);
    cJSON *actors = json_add_array(json, "actors");
    for (size_t i = 0; i < variant->parts.count; i++) {
        cJSON *actor = json_add_object(actors, NULL);
        json_add_string(actor, "slot", variant->parts.items[i].slot);
        json_add_string(actor, "path", variant->parts.items[i].actor->path);
    }
}

void list_variants(struct job *job, const char *path, const modref_game *game)
{
    enum input_kind kind = identify_path(job, path);
    if (kind == KIND_PACKAGE)
        job_fail(job, "a package has no variants; modref inspect lists its options");
    if (!accept_kind(job, path, kind, ONLY(KIND_X4_MOD) | ONLY(KIND_ACTOR), "an X4 mod"))
        return;
    const struct x4_game *opened = open_game(&job->arena, game);
    const struct x4_mod *mod = job->failed ? NULL : x4_open_mod(&job->arena, path, opened);
    if (!mod)
        return;
    cJSON *variants = json_add_array(job->result, "variants");
    for (size_t i = 0; i < mod->variants.count; i++)
        describe_variant(json_add_object(variants, NULL), &mod->variants.items[i]);
    if (!mod->variants.count)
        report(job, MOTION_NO_ACTOR, AT_ROOT, "there is no actor, and so no variant");
}
