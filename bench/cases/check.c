/* Checking motions against skinning the same frames, and the memory that it takes. */
#include "scene/check/check.h"

#include "bench.h"
#include "core/json.h"
#include "core/json_write.h"
#include "scene/player.h"

#include <math.h>

enum { BONES = 91, INFLUENCES = 4, AROUND = 100, MOTIONS = 186, FPS = 30, FRAMES = 16 };

struct stage {
    struct model mod, baseline;
    struct motion motion;
    uint32_t motions;
    float *posed;
    uint64_t peak;
    bool failed;
};

/* A tube around a chain of bones. Every vertex is blended, so no edge is spared. */
static void fill_tube(struct mesh *mesh, uint32_t rings)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        uint32_t ring = vertex / AROUND, next = ring * AROUND + (vertex + 1) % AROUND;
        uint32_t bone = ring * (BONES - INFLUENCES) / rings;
        float angle = 6.2831853F * (float)(vertex % AROUND) / AROUND;
        float height = 2.0F * (BONES - INFLUENCES) * (float)ring / (float)rings;
        memcpy(&mesh->normals[3 * (size_t)vertex], (float[]){cosf(angle), 0, sinf(angle)}, 12);
        memcpy(&mesh->positions[3 * (size_t)vertex],
               (float[]){10 * cosf(angle), height, 10 * sinf(angle)}, 12);
        struct influence influences[INFLUENCES];
        for (uint32_t i = 0; i < INFLUENCES; i++)
            influences[i] = (struct influence){(float)(INFLUENCES - i), (uint16_t)(bone + i)};
        skin_set_vertex(&mesh->skin, vertex, influences, INFLUENCES);
        if (ring + 1 < rings) {
            memcpy(
                &mesh->triangles[6 * (size_t)vertex],
                (uint32_t[]){vertex, vertex + AROUND, next, next, vertex + AROUND, next + AROUND},
                24);
        }
    }
}

static bool make_model(struct model *model, struct arena *arena, uint32_t rings)
{
    uint32_t vertices = rings * AROUND, triangles = 2 * (rings - 1) * AROUND;
    struct node *nodes = NEW(arena, struct node, BONES);
    struct mesh *mesh = NEW(arena, struct mesh, 1);
    if (arena->job->failed)
        return false;
    for (uint32_t bone = 0; bone < BONES; bone++) {
        nodes[bone] = (struct node){format_string(arena, "Bip01 Link%" PRIu32, bone),
                                    bone ? bone - 1 : NONE, IDENTITY_TRANSFORM};
        nodes[bone].bind.position[1] = 2;
    }
    *mesh = (struct mesh){.vertex_count = vertices,
                          .positions = NEW(arena, float, 3 * (uint64_t)vertices),
                          .normals = NEW(arena, float, 3 * (uint64_t)vertices),
                          .triangle_count = triangles,
                          .triangles = NEW(arena, uint32_t, 3 * (uint64_t)triangles)};
    *model = (struct model){
        .skeleton = {.nodes = nodes, .count = BONES}, .meshes = mesh, .mesh_count = 1};
    if (!skin_start(&mesh->skin, arena, vertices, INFLUENCES) || arena->job->failed)
        return false;
    fill_tube(mesh, rings);
    return skeleton_prepare(&model->skeleton, arena, &(uint32_t){0});
}

static bool make_motion(struct motion *motion, struct arena *arena, const struct skeleton *skeleton)
{
    struct track *tracks = NEW(arena, struct track, BONES);
    struct key *keys = NEW(arena, struct key, (uint64_t)BONES * FRAMES);
    if (arena->job->failed)
        return false;
    for (uint32_t bone = 0; bone < BONES; bone++, keys += FRAMES) {
        for (uint32_t frame = 0; frame < FRAMES; frame++)
            keys[frame] =
                (struct key){(float)frame / FPS, {0.02F * sinf((float)(bone + frame)), 0, 0, 1}};
        tracks[bone] = (struct track){skeleton->nodes[bone].name, skeleton->nodes[bone].bind,
                                      .channels[CHANNEL_ROTATION] = {keys, FRAMES}};
    }
    *motion = (struct motion){tracks, BONES, FPS};
    return true;
}

/* Makes the keys anew, as reading a file would. */
static bool load(const struct scene_motion *listed, struct motion *loaded, struct arena *arena)
{
    return make_motion(loaded, arena, listed->origin);
}

static void fill_scene(struct scene *scene, const struct stage *stage)
{
    struct figure *variant = scene_add_variant(scene, "mod");
    struct figure *baseline = scene_new_figure(scene, "baseline");
    if (!variant || !baseline)
        return;
    variant->baseline = baseline;
    figure_add_actor(scene, variant, "torso", "mod", &stage->mod);
    figure_add_actor(scene, baseline, "torso", "baseline", &stage->baseline);
    for (uint32_t i = 0; i < stage->motions; i++) {
        struct scene_motion *motion = LIST_ADD(scene->arena, scene->motions);
        if (motion)
            *motion =
                (struct scene_motion){"sway", "sway", "sway", &stage->mod.skeleton, load, NULL};
    }
    scene_finish(scene);
}

static void check_all(void *state)
{
    struct stage *stage = state;
    struct job job;
    job_start(&job, NULL, "mod");
    struct scene scene = {.arena = &job.arena};
    fill_scene(&scene, stage);
    struct check *check = job.failed ? NULL : check_start(&scene, &(struct check_options){0});
    uint64_t most = check ? check_play(check) : 0;
    if (check && check_finish(check))
        check_report(check);
    stage->peak = job.memory_used + most;
    const cJSON *last =
        cJSON_GetArrayItem(json_get(job.result, "animations"), (int)stage->motions - 1);
    const char *frames = last ? json_print(&job.arena, json_get(last, "frames")) : NULL;
    stage->failed |= job_verdict(&job) != MODREF_OK || !frames ||
                     !equal(frames, format_string(&job.arena, "%d", FRAMES));
    job_end(&job);
}

static void skin_all(void *state)
{
    struct stage *stage = state;
    struct job job;
    job_start(&job, NULL, "mod");
    struct actor actor = {.model = &stage->mod};
    struct actor_player player;
    bool is_ready = actor_player_start(&player, &job.arena, &actor, &stage->motion);
    for (uint32_t frame = 0; is_ready && frame < stage->motions * FRAMES; frame++) {
        actor_player_seek(&player, (double)(frame % FRAMES) / FPS);
        actor_player_positions(&player, 0, stage->posed);
    }
    stage->failed |= !is_ready;
    job_end(&job);
}

void bench_check(struct bench *bench)
{
    uint32_t rings = bench->quick ? 4 : 600;
    struct stage stage = {.motions = bench->quick ? 10 : MOTIONS};
    if (bench->package || !make_model(&stage.mod, &bench->arena, rings) ||
        !make_model(&stage.baseline, &bench->arena, rings) ||
        !make_motion(&stage.motion, &bench->arena, &stage.mod.skeleton) ||
        !(stage.posed = NEW(&bench->arena, float, 3 * (uint64_t)rings * AROUND)))
        return;
    bench_race(bench, &(struct race){.name = "186 motions, 60,000 vertices, a baseline as large",
                                     .ours = {check_all, &stage},
                                     .baseline = {skin_all, &stage},
                                     .baseline_name = "skinning the mod alone",
                                     .ratio = COST,
                                     .target = 4});
    double with_all = (double)stage.peak;
    stage.motions = 1;
    check_all(&stage);
    bench_figure(bench, "working memory for 186 motions over that for 1",
                 with_all / (double)stage.peak, "x", bench->quick ? 0 : 1.1);
    if (stage.failed)
        job_fail(bench->job, "the check did not find every frame of a sound actor ok");
}
