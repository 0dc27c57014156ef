/* One frame of all drivers, against the game's way of morphing. */
#include "game_morph.h"
#include "package_files.h"

#include "core/files.h"

/* Every driver plays, and starts again when it has finished. */
static void step(void *state)
{
    struct driven_model *model = state;
    for (uint32_t i = 0; i < model->player.count; i++)
        driver_control(&model->player.runs[i], MODREF_PLAY);
    driven_step(model, 0.016f);
}

static struct driven_model *open_model(struct bench *bench, const char *path,
                                       modref_upload_path upload)
{
    struct driven_model *model = driven_load(&bench->arena, &(modref_input){.path = path},
                                             DEFAULT_OPTIONS.selection, upload);
    if (!model)
        job_fail(bench->job, "%s does not pass modref validate", path);
    return model;
}

static void race_the_game(struct bench *bench, const char *name, struct driven_model *model,
                          double target, bool warm)
{
    struct game_morph *game = model ? game_morph_open(&bench->arena, model) : NULL;
    if (!game)
        return;
    bench_race(bench,
               &(struct race){.name = name,
                              .ours = {step, model},
                              .baseline = {model->mesh_count ? game_morph_frame : NULL, game},
                              .baseline_name = "clear, search, gather",
                              .target = target,
                              .warm = warm});
    if (!game_morph_agrees(game))
        job_fail(bench->job, "%s: the sparse update and the baseline disagree", name);
}

static struct driven_model *model_of(struct bench *bench, struct recipe recipe,
                                     modref_upload_path upload)
{
    if (bench->quick)
        recipe = miniature(recipe);
    return open_model(bench, generated_package(bench, &recipe), upload);
}

static void race_shape(struct bench *bench, const char *name, struct recipe recipe,
                       modref_upload_path upload, double target)
{
    race_the_game(bench, name, model_of(bench, recipe, upload), target, true);
    arena_clear(&bench->arena);
}

static void race_larger_mesh(struct bench *bench, const char *name, struct recipe recipe,
                             uint32_t reach_factor, double target)
{
    struct driven_model *plain = model_of(bench, recipe, MODREF_UPLOAD_CHANNEL);
    recipe.vertices *= 10;
    recipe.reach *= reach_factor;
    struct driven_model *larger = model_of(bench, recipe, MODREF_UPLOAD_CHANNEL);
    bench_race(bench, &(struct race){.name = name,
                                     .ours = {step, larger},
                                     .baseline = {step, plain},
                                     .baseline_name = "100,000 vertices",
                                     .ratio = COST,
                                     .target = target,
                                     .warm = true});
    arena_clear(&bench->arena);
}

/* A frame has to read each delta and its vertex's base, and to write the position. */
static void race_copying(struct bench *bench, const char *name, struct recipe recipe)
{
    struct driven_model *model = model_of(bench, recipe, MODREF_UPLOAD_CHANNEL);
    if (!model)
        return;
    step(model);
    size_t deltas = 0, positions = (size_t)model->meshes[0].morph.visited * POSITION_SIZE;
    for (size_t i = 0; i < RECIPE_MAX_CHANNELS; i++)
        deltas += (size_t)recipe.deltas[i] * BEM_DELTA_RECORD_SIZE;
    bench_against_copying(bench, name, (struct contender){step, model}, deltas + positions,
                          positions);
    arena_clear(&bench->arena);
}

void bench_drivers(struct bench *bench)
{
    const modref_upload_path channel = MODREF_UPLOAD_CHANNEL;
    if (bench->package) {
        struct driven_model *model = open_model(bench, bench->package, channel);
        if (model && model->player.count)
            race_the_game(bench, path_name(bench->package), model, 0, true);
        return;
    }
    struct recipe typical = typical_driven_recipe();
    race_shape(bench, "17,517 vertices, 1,817 deltas", driven_recipe(17517, 1637, 180), channel, 0);
    race_shape(bench, "119,860 vertices, 7,792 deltas", typical, channel, 35);
    race_shape(bench, "119,860 vertices, by byte_range", typical, MODREF_UPLOAD_BYTE_RANGE, 35);
    race_the_game(bench, "119,860 vertices, cold caches", model_of(bench, typical, channel), 0,
                  false);
    race_shape(bench, "500,000 vertices, 20,000 deltas", driven_recipe(500000, 20000, 0), channel,
               0);
    race_shape(bench, "1,000,000 vertices and deltas", driven_recipe(1000000, 1000000, 0), channel,
               12);

    /* Ten times 119,860 would be past the format's limit on vertices. */
    struct recipe tenth = driven_recipe(100000, 6358, 1434);
    race_larger_mesh(bench, "10 times the vertices, the same 7,792 deltas", tenth, 1, 2);
    race_larger_mesh(bench, "10 times the vertices, the deltas spread over all", tenth, 10, 2);

    race_shape(bench, "16 drivers of 32 bindings, 64 x 500 deltas", crowded_driven_recipe(),
               channel, 20);
    race_copying(bench, "119,860 vertices", typical);
    race_copying(bench, "16 drivers", crowded_driven_recipe());
}
