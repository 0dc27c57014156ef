#include "check/fixtures.h"
#include "scene/check/check.h"
#include "scene/x4_scene.h"
#include "support/faults.h"

#include <math.h>

static const struct scene *fixture_scene(struct job *job, const char *name)
{
    const char *motion = check_fixture(text_of("%s/motions/walk.xsm", name));
    struct x4_scene_request request = {.mod = check_fixture(text_of("%s/mod", name)),
                                       .baseline = check_fixture("sound/baseline"),
                                       .motions.paths = {&motion, 1, 1}};
    struct scene *scene = NEW(&job->arena, struct scene, 1);
    scene->arena = &job->arena;
    cr_assert(x4_fill_scene(scene, &request));
    return scene;
}

/* How many vertices of an actor are fully hot in the first frame of the walk. */
static uint32_t hot_vertices(const char *name, size_t index, enum metric metric, uint32_t *all)
{
    struct arena *arena = &test_job()->arena;
    const struct scene *scene = fixture_scene(test_job(), name);
    const struct actor *actor = &scene->variants.items[0]->actors.items[index];
    struct motion motion;
    cr_assert(scene->motions.items->load(scene->motions.items, &motion, arena));
    const float *heat = metric_heat(arena, scene, actor, metric, &motion, 1.0 / 3)[0];
    uint32_t hot = 0;
    *all = actor->model->meshes->vertex_count;
    for (uint32_t vertex = 0; vertex < *all; vertex++)
        hot += heat[vertex] == 1;
    return hot;
}

Test(check_heat, a_defect_is_hot_where_the_sound_mod_is_not)
{
    enum { HEAD, BODY };
    static const struct {
        const char *name;
        size_t actor;
        enum metric metric;
        bool everywhere;
    } defects[] = {{"flipped-winding", HEAD, METRIC_WINDING, true},
                   {"foreign-bone-names", BODY, METRIC_MATCH_RATE, true},
                   {"foreign-bone-names", BODY, METRIC_SKELETON, true},
                   {"moved-bone", BODY, METRIC_SKELETON, false},
                   {"torn-elbow", BODY, METRIC_JOINT_TEAR, false},
                   {"one-frame", BODY, METRIC_EDGE_STRETCH, false}};
    uint32_t all;
    for (size_t i = 0; i < COUNT_OF(defects); i++) {
        cr_expect_eq(hot_vertices("sound", defects[i].actor, defects[i].metric, &all), 0);
        uint32_t hot = hot_vertices(defects[i].name, defects[i].actor, defects[i].metric, &all);
        cr_expect(defects[i].everywhere ? hot == all : hot > 0 && hot < all / 8, "%zu: %u", i, hot);
    }
    for (enum metric metric = METRIC_FEET_GAP; metric <= METRIC_LEG_CHAIN; metric++) {
        uint32_t hot = hot_vertices("sound", BODY, metric, &all);
        cr_expect(hot > 0 && hot < all / 2, "%s: %u", METRIC_NAMES[metric], hot);
    }
    cr_expect_eq(hot_vertices("sound", HEAD, METRIC_BUDGET, &all), 0);
    cr_expect_lt(hot_vertices("sound", HEAD, METRIC_FLATNESS, &all), all);
}

static void check_whole(struct scene *scene)
{
    struct check *check = check_start(scene, &(struct check_options){0});
    if (!check)
        return;
    check_play(check);
    if (check_finish(check))
        check_report(check);
}

Test(check_scene, actors_pair_by_slot)
{
    const struct figure *variant = fixture_scene(test_job(), "sound")->variants.items[0];
    cr_expect_str_eq(baseline_actor(variant, &variant->actors.items[1])->name, "figure_body.xac");
}

/* Drops a toe below the floor, late in the motion. */
struct swelling {
    const struct mesh *mesh;
    float *positions;
};

static void *start_swelling(const struct deformer *deformer, struct arena *arena)
{
    struct swelling *state = NEW(arena, struct swelling, 1);
    state->mesh = deformer->origin;
    state->positions = NEW(arena, float, 3 * (uint64_t)state->mesh->vertex_count);
    return state;
}

static void swell(void *user, double time, struct shape *shape)
{
    struct swelling *state = user;
    memcpy(state->positions, state->mesh->positions, 12 * (size_t)state->mesh->vertex_count);
    if (time > 0.9)
        state->positions[3 * (size_t)state->mesh->vertex_count - 2] = -50;
    shape->positions[0] = state->positions;
}

Test(check_scene, a_deformer_is_measured_but_its_own_stretch_is_no_tear)
{
    struct scene scene = *fixture_scene(test_job(), "sound");
    struct actor *body = &scene.variants.items[0]->actors.items[1];
    body->deformer = &(struct deformer){body->model->meshes, start_swelling, swell};
    check_whole(&scene);
    cr_expect(finding_of(test_job(), MOTION_GROUND_GAP));
    cr_expect_gt(number_at(test_job()->result, "spots/0/time_s"), 0.9);
    cr_expect_null(finding_of(test_job(), MOTION_EDGE_STRETCH));
}

static void check_everything(struct job *job, const void *request)
{
    struct scene scene = {.arena = &job->arena};
    if (!x4_fill_scene(&scene, request))
        return;
    const uint32_t *order = motions_by_priority(&scene);
    if (order) {
        scene_keep_motions(&scene, order, scene.motions.count);
        metric_heat(&job->arena, &scene, scene.variants.items[0]->actors.items, METRIC_SKELETON,
                    NULL, 0);
    }
    check_whole(&scene);
}

Test(check_faults, every_failed_allocation_and_read_is_noticed)
{
    const char *name = "winding/past-a-tenth", *motion = case_file(name, "motion.xsm");
    struct x4_scene_request request = {.mod = case_file(name, "actor.xac"),
                                       .baseline = case_file(name, "baseline.xac"),
                                       .motions.paths = {&motion, 1, 1}};
    cr_expect_eq(replay_faults(NULL, check_everything, &request), MODREF_FAIL);
}
