/* Skinning against a scalar loop, and how skinning and sampling grow with their input. */
#include "bench.h"
#include "packages/recipe.h"
#include "rig/pose.h"

#include <math.h>

enum { BONES = 128, INFLUENCES = 4, GROWTH = 10, FPS = 30 };

/* Ten times the work, with room for the larger input to fall out of a cache. */
static const double LINEAR_COST = 15;

#ifdef __wasm__
static const double LANES_TARGET = 2;
#else
static const double LANES_TARGET = 2.5;
#endif

struct skinning {
    struct skin skin;
    struct skin_matrix *matrices;
    uint32_t count;
    float *rest, *out;
    float *directions, *turned; /* the normals, then the tangents */
};

static float random_float(uint64_t *seed)
{
    return (float)(bench_random(seed) % 2001) / 1000 - 1;
}

/* Every vertex has four bones at random, which is the worst case for the caches. */
static bool make_skinning(struct skinning *work, struct arena *arena, uint32_t count)
{
    uint64_t seed = 1;
    work->count = count;
    work->matrices = skin_matrices_new(arena, BONES);
    work->rest = NEW(arena, float, 3 * (uint64_t)count);
    work->out = NEW(arena, float, 3 * (uint64_t)count);
    if (!skin_start(&work->skin, arena, count, INFLUENCES) || arena->job->failed)
        return false;
    for (size_t i = 0; i < (size_t)BONES * 12; i++)
        work->matrices[i / 12].columns[i % 4][i % 3] = random_float(&seed);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        struct influence influences[INFLUENCES];
        for (int i = 0; i < INFLUENCES; i++) {
            influences[i].weight = 1.5F + random_float(&seed);
            influences[i].node = (uint16_t)(bench_random(&seed) % BONES);
        }
        skin_set_vertex(&work->skin, vertex, influences, INFLUENCES);
        for (size_t axis = 0; axis < 3; axis++)
            work->rest[3 * (size_t)vertex + axis] = random_float(&seed);
    }
    return true;
}

/* The baseline. The bench preset builds it, like everything else, with -O2. */
static void transform_then_weight(void *state)
{
    const struct skinning *work = state;
    for (size_t vertex = 0; vertex < work->count; vertex++) {
        const float *p = &work->rest[3 * vertex];
        float x = 0, y = 0, z = 0;
        for (size_t slot = vertex * INFLUENCES; slot < (vertex + 1) * INFLUENCES; slot++) {
            float(*c)[4] = work->matrices[work->skin.nodes[slot]].columns;
            float weight = work->skin.weights[slot];
            x += weight * (c[0][0] * p[0] + c[1][0] * p[1] + c[2][0] * p[2] + c[3][0]);
            y += weight * (c[0][1] * p[0] + c[1][1] * p[1] + c[2][1] * p[2] + c[3][1]);
            z += weight * (c[0][2] * p[0] + c[1][2] * p[1] + c[2][2] * p[2] + c[3][2]);
        }
        work->out[3 * vertex] = x;
        work->out[3 * vertex + 1] = y;
        work->out[3 * vertex + 2] = z;
    }
}

static void skin_chosen(void *state)
{
    const struct skinning *work = state;
    skin_positions(&work->skin, work->matrices, work->rest, work->count, work->out);
}

static void skin_lanes(void *state)
{
    const struct skinning *work = state;
    skin_positions_lanes(&work->skin, work->matrices, work->rest, work->count, work->out);
}

static void skin_with_frames(void *state)
{
    const struct skinning *work = state;
    skin_chosen(state);
    for (size_t at = 0; at < 6 * (size_t)work->count; at += 3 * (size_t)work->count)
        skin_normals(&work->skin, work->matrices, work->directions + at, work->count,
                     work->turned + at);
}

static void skin_plain(void *state)
{
    const struct skinning *work = state;
    skin_positions_plain(&work->skin, work->matrices, work->rest, work->count, work->out);
}

static void check_agreement(struct bench *bench, struct skinning *work)
{
    struct skinning other = *work;
    other.out = NEW(&bench->arena, float, 3 * (uint64_t)work->count);
    if (!other.out)
        return;
    skin_chosen(work);
    transform_then_weight(&other);
    for (size_t i = 0; i < 3 * (size_t)work->count; i++) {
        if (!(fabsf(work->out[i] - other.out[i]) < 1e-5F))
            job_fail(bench->job, "the skinner and the scalar loop disagree on vertex %zu", i / 3);
    }
}

static void race_copying(struct bench *bench, struct skinning *work)
{
    size_t vectors = work->count * sizeof(float[3]);
    size_t skin = (size_t)work->count * INFLUENCES * (sizeof(uint16_t) + sizeof(float));
    work->directions = NEW(&bench->arena, float, 6 * (uint64_t)work->count);
    work->turned = NEW(&bench->arena, float, 6 * (uint64_t)work->count);
    for (size_t i = 0; work->directions && i < 6 * (size_t)work->count; i++)
        work->directions[i] = work->rest[i / 2];
    bench_against_copying(bench, "120,000 vertices", (struct contender){skin_chosen, work},
                          skin + vectors, vectors);
    bench_against_copying(bench, "with normals and tangents",
                          (struct contender){skin_with_frames, work}, skin + 3 * vectors,
                          3 * vectors);
}

static void race_skinning(struct bench *bench)
{
    uint32_t count = bench->quick ? 100 : 120000;
    struct skinning work, larger;
    if (!make_skinning(&work, &bench->arena, count) ||
        !make_skinning(&larger, &bench->arena, GROWTH * count))
        return;
    check_agreement(bench, &work);
    bool has_avx2 = skin_positions_avx2(&work.skin, work.matrices, work.rest, count, work.out);
    struct race race = {.name = "120,000 vertices, plain path",
                        .ours = {skin_plain, &work},
                        .baseline = {transform_then_weight, &work},
                        .baseline_name = "a scalar loop"};
    bench_race(bench, &race);
    race.name = "120,000 vertices, 128-bit path";
    race.ours.run = skin_lanes;
    race.target = LANES_TARGET;
    bench_race(bench, &race);
    race.name = "120,000 vertices, AVX2";
    race.ours.run = skin_chosen;
    race.target = 5;
    if (has_avx2)
        bench_race(bench, &race);
    race_copying(bench, &work);
    bench_race(bench, &(struct race){.name = "ten times the vertices",
                                     .ours = {skin_chosen, &larger},
                                     .baseline = {skin_chosen, &work},
                                     .baseline_name = "120,000 vertices",
                                     .ratio = COST,
                                     .target = LINEAR_COST});
}

/* A chain of bones, each with a position key and a rotation key in every frame. */
struct playing {
    struct skeleton skeleton;
    struct motion motion;
    struct clip clip;
    struct pose pose;
    uint32_t frames;
};

static bool make_playing(struct playing *work, struct arena *arena, uint32_t frames)
{
    uint64_t seed = 1;
    struct node *nodes = NEW(arena, struct node, BONES);
    struct track *tracks = NEW(arena, struct track, BONES);
    struct key *keys = NEW(arena, struct key, 2 * (uint64_t)BONES * frames);
    if (arena->job->failed)
        return false;
    for (size_t i = 0; i < 2 * (size_t)BONES * frames; i++) {
        keys[i].time = (float)(i % frames) / FPS;
        for (int part = 0; part < 4; part++)
            keys[i].value[part] = random_float(&seed);
    }
    for (uint32_t bone = 0; bone < BONES; bone++, keys += 2 * (size_t)frames) {
        const char *name = format_string(arena, "bone %" PRIu32, bone);
        nodes[bone] = (struct node){name, bone ? bone - 1 : NONE, IDENTITY_TRANSFORM};
        tracks[bone] = (struct track){.name = name,
                                      .rest = IDENTITY_TRANSFORM,
                                      .channels = {{keys, frames}, {keys + frames, frames}}};
    }
    *work = (struct playing){.skeleton = {.nodes = nodes, .count = BONES},
                             .motion = {tracks, BONES, FPS},
                             .frames = frames};
    return skeleton_prepare(&work->skeleton, arena, &(uint32_t){0}) &&
           clip_bind(&work->clip, arena, &work->motion, &work->skeleton) &&
           pose_start(&work->pose, arena, &work->skeleton);
}

static void play(void *state)
{
    struct playing *work = state;
    for (uint32_t frame = 0; frame < work->frames; frame++)
        pose_at(&work->pose, &work->clip, (frame + 0.5) / FPS);
}

static void race_sampling(struct bench *bench)
{
    uint32_t frames = bench->quick ? 2 : 100;
    struct playing work, longer;
    if (!make_playing(&work, &bench->arena, frames) ||
        !make_playing(&longer, &bench->arena, GROWTH * frames))
        return;
    bench_race(bench, &(struct race){.name = "ten times the keys, every frame posed",
                                     .ours = {play, &longer},
                                     .baseline = {play, &work},
                                     .baseline_name = "100 keys a channel",
                                     .ratio = COST,
                                     .target = LINEAR_COST});
}

void bench_skinning(struct bench *bench)
{
    if (bench->package)
        return;
    race_skinning(bench);
    race_sampling(bench);
}
