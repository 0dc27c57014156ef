#include "cli/requests.h"

#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "repair/fit/fit.h"

static const char GAME_DIR_HELP[] = "the folder of X4 (X4_GAME_DIR, or where Steam or GOG put it)";

const struct flag GAME_DIR_FLAGS[] = {{"--game-dir", "DIR", GAME_DIR_HELP, NULL}, {0}};

const struct flag GAME_FLAGS[] = {
    {"--game-dir", "DIR", GAME_DIR_HELP, NULL},
    {"--component", "NAME", "the X4 component whose animations are used", NULL},
    {0},
};

modref_game read_game_flags(const struct invocation *call)
{
    return (modref_game){.folder = flag_value(call, "--game-dir"),
                         .search = true,
                         .component = flag_value(call, "--component")};
}

const struct flag RIG_FLAGS[] = {
    {"--rig", "FILE", "the original Endfield character: glTF, FBX, XAC or a preview pack", NULL},
    {"--rig-unit", "METRES", "one unit of a glTF or FBX file, if the file has it wrong", NULL},
    {0},
};

const struct flag PLAY_FLAGS[] = {
    {"--play", "DRIVER", "start a package's driver at time 0; may be repeated", NULL},
    {"--up", "y|z", "the axis that is up in a package's meshes, if it is drawn lying down", NULL},
    {0},
};

bool read_rig_flags(struct invocation *call, modref_rig *rig)
{
    *rig = (modref_rig){.path = flag_value(call, "--rig"),
                        .play = flag_values(call, "--play"),
                        .up = flag_value(call, "--up")};
    return flag_number(call, "--rig-unit", 1e-6, 1e6, &rig->unit);
}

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

bool read_scene_flags(struct invocation *call, modref_scene *scene)
{
    if (call->operands.count && flag_given(call, "--mod"))
        return usage_error(call, "name the model once: with --mod or without it");
    if (flag_given(call, "--baseline") && flag_given(call, "--compare-mod"))
        return usage_error(call, "--baseline and --compare-mod both name the baseline; give one");
    *scene = (modref_scene){
        .baseline =
            flag_value(call, flag_given(call, "--baseline") ? "--baseline" : "--compare-mod"),
        .motion_files = flag_values(call, "--motion"),
        .animations = flag_values(call, "--anim"),
        .game = read_game_flags(call),
        .variants = flag_values(call, "--variant"),
        .head = flag_value(call, "--head"),
        .torso = flag_value(call, "--body"),
        .baseline_head = flag_value(call, "--vanilla-head"),
        .baseline_torso = flag_value(call, "--vanilla-body"),
        .stock = flag_given(call, "--vanilla"),
    };
    return read_rig_flags(call, &scene->rig) && !call->job.failed;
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

bool list_variants_if_asked(struct invocation *call)
{
    const char *path = scene_path(call);
    if (!flag_given(call, "--list-variants"))
        return false;
    if (!path)
        return !usage_error(call, "--list-variants needs --mod");
    struct job job;
    modref_game game = read_game_flags(call);
    job_start(&job, &call->options, path);
    list_variants(&job, path, &game);
    show(call, &job, print_variants);
    job_end(&job);
    return true;
}

const struct flag CONVERSION_FLAGS[] = {
    {"--rgba32", NULL, "for a phone without ASTC: convert textures to RGBA32", "--no-astc"},
    {"--normal", "NAME=ENCODING", "label a texture xy-unorm, xyz-unorm or plain; may be repeated",
     NULL},
    {0},
};

bool read_conversion_flags(struct invocation *call, modref_conversion *conversion)
{
    struct arena *arena = &call->job.arena;
    modref_texts given = flag_values(call, "--normal");
    modref_normal_label *labels = NEW(arena, modref_normal_label, given.count);
    for (size_t i = 0; labels && i < given.count; i++) {
        /* A name may hold = itself; an encoding does not. */
        const char *text = given.items[i], *equals = strrchr(text, '=');
        if (!equals)
            return usage_error(call, "--normal takes NAME=ENCODING, not \"%s\"", text);
        labels[i] =
            (modref_normal_label){copy_text(arena, text, (size_t)(equals - text)), equals + 1};
    }
    *conversion = (modref_conversion){
        .rgba32 = flag_given(call, "--rgba32"), .normals = labels, .normal_count = given.count};
    return !call->job.failed;
}

const struct flag FIT_FLAGS[] = {
    {"--fit", "SIZE", "halve textures until the worst selection uploads at most this, as in 150M",
     NULL},
    {"--max-side", "N", "halve each texture until no side has more pixels", NULL},
    {0},
};

bool read_fit_flags(struct invocation *call, struct fit_limits *limits)
{
    uint64_t bytes = 0, side = 0;
    if (!flag_size(call, "--fit", &bytes) ||
        !flag_integer(call, "--max-side", SHORTEST_MAX_SIDE, UINT32_MAX, &side))
        return false;
    *limits = (struct fit_limits){bytes, (uint32_t)side};
    const char *platform = flag_value(call, "--platform");
    if ((bytes || side) && flag_given(call, "--rgba32") &&
        !(platform && equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID])))
        return usage_error(call, "--rgba32 is for phones: add --platform android-arm64");
    return bytes || !flag_given(call, "--fit") || usage_error(call, "nothing fits in 0 bytes");
}
