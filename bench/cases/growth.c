/* Each command, as a process, at a usual size and at ten times it in one dimension. */
#include "core/files.h"
#include "growth/inputs.h"
#include "system.h"

#include <math.h>

enum { FACTOR = 10, MOST_COST = 15, REPEATS = 3, MOST_USES = 24 };

/* In a command, @ stands for the folder of the inputs, and a last word ALL for every package. */
#define PACKAGE " @/packages/0.bem"
#define ON_RIG PACKAGE " --rig @/rig.xac --motion @/sway.xsm"
#define IN_MOTION " @/mod --baseline @/baseline.xac --motion @/motions -j 1"
#define ONE_PACKAGE                                                                                \
    "validate" PACKAGE, "inspect" PACKAGE, "decode" PACKAGE " -o @/out/decoded",                   \
        "unpack" PACKAGE " -o @/project --force", "pack @/project -o @/out/packed.bem",            \
        "bundle" PACKAGE " -o @/out/bundle.zip", "budget" PACKAGE,                                 \
        "convert" PACKAGE " --rgba32 -j 1 -o @/out/phone.bem",                                     \
        "load" PACKAGE " --profile @/catalogs", "profile @/catalogs/0.json -o @/out/profile.json", \
        "drive" PACKAGE " --script @/steps.txt", "pose" ON_RIG " --json", "check -j 1" ON_RIG,     \
        "render -j 1" ON_RIG " -o @/out/shot.png", "view -j 1" ON_RIG " -o @/out/page.html",       \
        "answer @/request.json", "diff" PACKAGE " @/out/phone.bem",                                \
        "export" ON_RIG " -o @/out/figure.glb",                                                    \
        "retarget" PACKAGE " --profile @/catalogs -o @/out/updated.bem"
#define ONE_MOD                                                                                    \
    "validate @/mod -j 1", "inspect @/mod", "check --all-variants" IN_MOTION,                      \
        "render" IN_MOTION " -o @/out/shot.png", "view" IN_MOTION " -o @/out/page.html",           \
        "diff @/mod @/mod", "export @/mod --motion @/motions -o @/out/figure.glb"
#define ONE_POSE "pose @/baseline.xac @/motions/0.xsm --json"

static const struct {
    const char *name;
    uint32_t usual, quick;
    const char *commands[MOST_USES];
} DIMENSION[DIMENSIONS] = {
    [PACKAGES] = {"packages",
                  4,
                  1,
                  {"validate @/packages -j 1", "bundle -o @/out/bundle.zip ALL", "budget ALL",
                   "load @/packages --profile @/catalogs",
                   "view @/packages --no-check -j 1 -o @/out/page.html"}},
    [COMPONENTS] = {"components", 6, 1, {ONE_PACKAGE}},
    [CHOICES] = {"choices in a group", 2, 1, {ONE_PACKAGE}},
    [MESH_VERTICES] = {"vertices in a mesh", 5000, 40, {ONE_PACKAGE}},
    [PALETTE] = {"bones in a palette", 25, 2, {ONE_PACKAGE}},
    [TEXTURES] = {"textures", 3, 1, {ONE_PACKAGE}},
    [TEXELS] = {"texels in a texture", 1024 * 1024, 16, {ONE_PACKAGE}},
    [SLIDERS] = {"sliders", 3, 1, {ONE_PACKAGE}},
    [DELTAS] = {"deltas in a slider", 500, 2, {ONE_PACKAGE}},
    [EVENTS] = {"events in a script",
                500,
                2,
                {"load" PACKAGE " --profile @/catalogs --script @/events.txt",
                 "drive" PACKAGE " --script @/steps.txt"}},
    [LOG_LINES] = {"lines in a log", 10000, 2, {"explain @/game.log"}},
    [ACTORS] = {"actors", 2, 1, {ONE_MOD}},
    [MACROS] = {"patched macros for an actor", 20, 1, {ONE_MOD}},
    [MESHES] = {"meshes in an actor", 4, 1, {ONE_MOD, ONE_POSE}},
    [ACTOR_VERTICES] = {"vertices in an actor's mesh", 3000, 40, {ONE_MOD, ONE_POSE}},
    [BONES] = {"bones", 90, 2, {ONE_MOD, ONE_POSE}},
    [MOTIONS] = {"motions", 4, 1, {"validate @/motions -j 1", ONE_MOD}},
    [KEYS] = {"keys in a track", 30, 3, {"inspect @/motions/0.xsm", ONE_MOD, ONE_POSE}},
};

struct side {
    const char *folder;
    uint32_t sizes[DIMENSIONS];
};

static struct path_list words_of(struct bench *bench, const struct side *side, const char *command)
{
    struct arena *arena = &bench->arena;
    struct path_list words = {0};
    path_list_add(arena, &words, path_join(arena, path_folder(arena, bench->program), "modref"));
    for (size_t length; *command && !equal(command, "ALL"); command += length + !!command[length]) {
        length = strcspn(command, " ");
        const char *word = copy_text(arena, command, length);
        path_list_add(arena, &words,
                      *word == '@' ? path_join(arena, side->folder, word + 2) : word);
    }
    for (uint32_t i = 0; *command && i < side->sizes[PACKAGES]; i++)
        path_list_add(arena, &words, format_string(arena, "%s/packages/%u.bem", side->folder, i));
    LIST_ADD(arena, words.paths);
    return words;
}

/* A command that refused its input would be quick for the wrong reason. Only `check` may fail one,
 * since it plays every frame whatever it finds. */
static double seconds_of(struct bench *bench, const struct side *side, const char *command)
{
    struct path_list words = words_of(bench, side, command);
    double seconds = 0;
    int status = bench->job->failed ? 0 : time_command(words.paths.items, &seconds);
    if (status > (starts_with(command, "check") ? MODREF_FAIL : MODREF_WARN))
        job_fail(bench->job, "modref %s ended with status %d for %s", command, status,
                 side->folder);
    return seconds;
}

static void remove_folder(struct arena *arena, const char *folder)
{
    struct path_list names = {0};
    folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count; i++)
        remove_folder(arena, path_join(arena, folder, names.paths.items[i]));
    path_remove(folder);
}

static struct side write_side(struct bench *bench, enum dimension grown, uint32_t factor)
{
    struct side side = {format_string(&bench->arena, "%s/growth/%u", bench->folder, factor), {0}};
    for (enum dimension each = 0; each < DIMENSIONS; each++) {
        side.sizes[each] = bench->quick ? DIMENSION[each].quick : DIMENSION[each].usual;
        side.sizes[each] *= each == grown ? factor : 1;
    }
    /* Forty packages with large textures would only make the run long. */
    if (grown == PACKAGES)
        side.sizes[TEXELS] = MIN(side.sizes[TEXELS], 256 * 256);
    else
        side.sizes[PACKAGES] = 1;
    remove_folder(&bench->arena, side.folder);
    (grown < ACTORS ? write_package_inputs : write_x4_inputs)(bench, side.folder, side.sizes);
    return side;
}

static void measure(struct bench *bench, enum dimension grown)
{
    struct side usual = write_side(bench, grown, 1), large = write_side(bench, grown, FACTOR);
    const char *const *commands = DIMENSION[grown].commands;
    const char *name = format_string(&bench->arena, "ten times %s %s", grouped(usual.sizes[grown]),
                                     DIMENSION[grown].name);
    double most = 0;
    for (size_t i = 0; commands[i]; i++) {
        double least[2] = {INFINITY, INFINITY};
        for (int repeat = 0; repeat < (bench->quick ? 1 : REPEATS); repeat++) {
            least[0] = fmin(least[0], seconds_of(bench, &usual, commands[i]));
            least[1] = fmin(least[1], seconds_of(bench, &large, commands[i]));
        }
        if (!bench->quick && !bench->job->failed)
            fprintf(stderr, "  %s: %.*s takes %.3f s, then %.3f s\n", name,
                    (int)strcspn(commands[i], " "), commands[i], least[0], least[1]);
        most = fmax(most, least[1] / least[0]);
    }
    bench_figure(bench, name, most, "x", MOST_COST);
    if (!bench->job->failed)
        remove_folder(&bench->arena, path_folder(&bench->arena, usual.folder));
}

/* A quick run takes one dimension for each list of commands. */
void bench_growth(struct bench *bench)
{
    for (enum dimension grown = 0; grown < DIMENSIONS && !bench->package; grown++) {
        bool repeats = (grown > COMPONENTS && grown <= DELTAS) || (grown >= ACTORS && grown < KEYS);
        if (!bench->job->failed && !(bench->quick && repeats))
            measure(bench, grown);
    }
}
