#include "cli/scene_flags.h"

#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/json_write.h"
#include "scene/x4_scene.h"

const struct flag SCENE_FLAGS[] = {
    {"--mod", "PATH", "an X4 mod (folder, .cat or ZIP), one actor, or a BEM package", NULL},
    {"--variant", "NAME", "one variant of the mod; may be repeated", NULL},
    {"--all-variants", NULL, "every variant of the mod", NULL},
    {"--list-variants", NULL, "only list the mod's variants", NULL},
    {"--body", "ACTOR", "the torso, as a path on disk, in the mod or in the game", NULL},
    {"--head", "ACTOR", "the head, likewise", NULL},
    {"--vanilla", NULL, "the stock actors: alone, or as the baseline", NULL},
    {"--vanilla-body", "ACTOR", "the baseline's torso", NULL},
    {"--vanilla-head", "ACTOR", "the baseline's head", NULL},
    {"--compare-mod", "PATH", "another mod or package as the baseline", NULL},
    {"--baseline", "PATH", "any actor, mod or package as the baseline", NULL},
    {"--motion", "FILE...", "XSM files, or folders of them, in place of the game's", NULL},
    {"--anim", "NAME", "a motion, by its logical name or its file's; may be repeated", NULL},
    {0},
};

const char *scene_path(const struct invocation *call)
{
    return call->operands.count ? call->operands.items[0] : flag_value(call, "--mod");
}

static struct path_list flag_values(const struct invocation *call, struct arena *arena,
                                    const char *name)
{
    struct path_list values = {0};
    for (size_t i = 0; i < call->flags.count; i++) {
        const struct given_flag *given = &call->flags.items[i];
        const char **value = equal(given->flag->name, name) ? LIST_ADD(arena, values.paths) : NULL;
        if (value)
            *value = given->value;
    }
    return values;
}

static bool load_x4(struct invocation *call, const struct scene_choice *choice, struct scene *scene)
{
    struct x4_scene_request request = {
        .mod = choice->path,
        .variants = flag_values(call, scene->arena, "--variant"),
        .all_variants = choice->all_variants || flag_given(call, "--all-variants"),
        .own = {flag_value(call, "--head"), flag_value(call, "--body")},
        .baseline =
            flag_value(call, flag_given(call, "--baseline") ? "--baseline" : "--compare-mod"),
        .stock = {flag_value(call, "--vanilla-head"), flag_value(call, "--vanilla-body")},
        .component = flag_value(call, "--component"),
        .motions = flag_values(call, scene->arena, "--motion"),
    };
    if (!request.mod && !request.own.head && !request.own.torso && !request.stock.head &&
        !request.stock.torso && !flag_given(call, "--vanilla"))
        return job_fail(scene->arena->job, "name a model with --mod, --body, --head or --vanilla");
    request.game = open_game(call, scene->arena);
    return !scene->arena->job->failed && x4_fill_scene(scene, &request);
}

/* A name that the scene lacks may still be a file. */
static uint32_t find_motion(struct scene *scene, const char *name)
{
    uint32_t index = scene_find_motion(scene, name), count = (uint32_t)scene->motions.count;
    if (index != NONE)
        return index;
    if (file_facts(name).kind == FILE_REGULAR)
        scene_add_motion_file(scene, name);
    return scene->motions.count > count ? count : NONE;
}

static void choose_motions(struct invocation *call, struct scene *scene, bool keep_all)
{
    struct path_list names = flag_values(call, scene->arena, "--anim");
    uint32_t *chosen = NEW(scene->arena, uint32_t, names.paths.count);
    if (!chosen || !names.paths.count)
        return;
    if (!keep_all && !flag_given(call, "--motion"))
        scene_forget_missing(scene, MISSING_MOTION);
    size_t count = 0;
    for (size_t i = 0; i < names.paths.count; i++) {
        chosen[count] = find_motion(scene, names.paths.items[i]);
        if (chosen[count] == NONE)
            scene_add_missing(scene, MISSING_MOTION, names.paths.items[i],
                              "no motion has that name");
        else
            count++;
    }
    if (!keep_all)
        scene_keep_motions(scene, chosen, count);
    else if (count)
        scene->first_motion = chosen[0];
}

bool load_scene(struct invocation *call, struct job *job, const struct scene_choice *choice,
                struct scene *scene)
{
    *scene = (struct scene){.arena = &job->arena};
    if (call->operands.count && flag_given(call, "--mod"))
        return job_fail(job, "name the model once: with --mod or without it");
    if (flag_given(call, "--baseline") && flag_given(call, "--compare-mod"))
        return job_fail(job, "--baseline and --compare-mod both name the baseline; give one");
    if (!(names_package(call, choice->path) ? load_package_scene(call, choice->path, scene)
                                            : load_x4(call, choice, scene)))
        return false;
    choose_motions(call, scene, choice->all_motions);
    return !job->failed;
}

static void print_variants(const cJSON *result)
{
    const cJSON *variant, *part;
    cJSON_ArrayForEach (variant, json_get(result, "variants")) {
        say("%s", text_in(variant, "name"));
        cJSON_ArrayForEach (part, json_get(variant, "actors")) {
            say("  %s: %s", text_in(part, "slot"), text_in(part, "path"));
        }
    }
}

static void add_variants(struct job *job, const struct x4_mod *mod)
{
    cJSON *variants = json_add_array(job->result, "variants");
    for (size_t i = 0; i < mod->variants.count; i++) {
        const struct x4_variant *variant = &mod->variants.items[i];
        cJSON *entry = json_add_object(variants, NULL);
        json_add_string(entry, "name", variant->name);
        json_add_string(entry, "macro", variant->macro);
        cJSON *actors = json_add_array(entry, "actors");
        for (size_t k = 0; k < variant->parts.count; k++) {
            cJSON *actor = json_add_object(actors, NULL);
            json_add_string(actor, "slot", variant->parts.items[k].slot);
            json_add_string(actor, "path", variant->parts.items[k].actor->path);
        }
    }
    if (!mod->variants.count)
        report(job, MOTION_NO_ACTOR, AT_ROOT, "there is no actor, and so no variant");
}

bool list_variants_if_asked(struct invocation *call)
{
    const char *path = scene_path(call);
    if (!flag_given(call, "--list-variants"))
        return false;
    if (!path)
        return !usage_error(call, "--list-variants needs --mod");
    if (names_package(call, path))
        return !usage_error(call, "a package has no variants; modref inspect lists its options");
    struct job job;
    job_start(&job, &call->options, path);
    const struct x4_game *game = open_game(call, &job.arena);
    const struct x4_mod *mod = job.failed ? NULL : x4_open_mod(&job.arena, path, game);
    if (mod)
        add_variants(&job, mod);
    show(call, &job, print_variants);
    job_end(&job);
    return true;
}
