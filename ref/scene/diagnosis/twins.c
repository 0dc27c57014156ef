/* Which places of an actor are which of its baseline (spec/motion.md 3.5). */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

#include <stdlib.h>

enum { LEAST_TWINS = 12 };
#define TWIN_SHARE 0.5
#define FIRM_WEIGHT 0.75

struct keyed_vertex {
    uint64_t uv;
    const char *bone;
    uint32_t vertex;
    bool is_firm;
};

static int compare_places(const struct keyed_vertex *a, const struct keyed_vertex *b)
{
    return a->uv != b->uv ? (a->uv > b->uv) - (a->uv < b->uv) : strcmp(a->bone, b->bone);
}

static int compare_keys(const void *a, const void *b)
{
    const struct keyed_vertex *left = a, *right = b;
    int order = compare_places(left, right);
    return order ? order : (left->vertex > right->vertex) - (left->vertex < right->vertex);
}

static bool is_firm(const struct survey *survey, uint32_t mesh, uint32_t vertex)
{
    struct pull pulls[MAX_INFLUENCES];
    double weight = 0;
    for (uint32_t i = pulls_on(survey, mesh, vertex, pulls); i-- > 0;) {
        if (survey->anatomy->bones[pulls[i].node].part == part_at(survey, vertex))
            weight += pulls[i].weight;
    }
    return weight >= FIRM_WEIGHT;
}

/* To 1/4096, which an exporter's rounding seldom changes. */
static uint64_t uv_key(float value)
{
    return fabsf(value) < 1000 ? (uint64_t)((value + 1000.0) * 4096 + 0.5) : 0;
}

void survey_keys(struct survey *survey, struct arena *arena)
{
    survey->keys = NEW(arena, struct keyed_vertex, survey->vertex_count);
    for (uint32_t mesh = 0; survey->keys && mesh < survey->model->mesh_count; mesh++) {
        const float *uv = survey->model->meshes[mesh].uvs;
        for (uint32_t vertex = survey->first_vertex[mesh];
             uv && vertex < survey->first_vertex[mesh + 1]; vertex++, uv += 2) {
            if (survey->is_used[vertex] && survey->bones[vertex] != NONE) {
                survey->keys[survey->key_count++] = (struct keyed_vertex){
                    uv_key(uv[0]) << 32 | uv_key(uv[1]), survey->names[survey->bones[vertex]],
                    vertex, is_firm(survey, mesh, vertex)};
            }
        }
    }
    if (survey->keys)
        qsort(survey->keys, survey->key_count, sizeof *survey->keys, compare_keys);
}

/* Passes the run of equal keys at *next, and gives its mean position. */
static struct vector take_run(const struct survey *survey, uint32_t *next)
{
    uint32_t first = *next;
    struct vector sum = {0};
    while (*next < survey->key_count && !compare_places(&survey->keys[first], &survey->keys[*next]))
        sum = plus(sum, vertex_at(survey, survey->keys[(*next)++].vertex));
    return scaled(sum, 1.0 / (*next - first));
}

/* motion.md 3.5: twins are vertices with the same UV and dominant bone, as many on either side. */
static struct landmarks find_twins(const struct examination *exam)
{
    const struct survey *own = exam->own, *stock = exam->baseline;
    struct landmarks twins = {NEW(exam->scratch, struct landmark, own->key_count), 0, false};
    uint32_t paired = 0;
    for (uint32_t a = 0, b = 0; twins.items && a < own->key_count && b < stock->key_count;) {
        const struct keyed_vertex *key = &own->keys[a];
        int order = compare_places(key, &stock->keys[b]);
        if (order) {
            ++*(order < 0 ? &a : &b);
            continue;
        }
        uint32_t first_a = a, first_b = b;
        struct vector here = take_run(own, &a), there = take_run(stock, &b);
        if (a - first_a == b - first_b) {
            twins.items[twins.count++] =
                (struct landmark){here, there, own->bones[key->vertex], key->vertex, key->is_firm};
            paired += a - first_a;
        }
    }
    twins.are_twins =
        twins.count >= LEAST_TWINS && paired >= TWIN_SHARE * MIN(own->key_count, stock->key_count);
    return twins;
}

/* bem-motion.md 6: where the baseline's weights are unknown, a limb's middle is its centre. */
static struct landmarks limb_landmarks(const struct examination *exam)
{
    const struct survey *own = exam->own, *stock = exam->baseline;
    struct landmarks centres = {NEW(exam->scratch, struct landmark, MOST_LIMBS), 0, false};
    for (uint32_t i = 0; centres.items && i < own->anatomy->limb_count; i++) {
        uint32_t limb = own->anatomy->limbs[i], other = namesake(stock, own, limb);
        if (other == NONE || !(own->masses[limb].area > 0))
            continue;
        const struct bone *bone = &stock->anatomy->bones[other];
        bool is_carrying = stock->masses[other].area > 0;
        if (is_carrying || stock->lacks_weights) {
            struct vector there =
                is_carrying ? stock->masses[other].centre : between(bone->joint, bone->end, 0.5);
            centres.items[centres.count++] =
                (struct landmark){own->masses[limb].centre, there, limb, NONE, true};
        }
    }
    return centres;
}

struct landmarks find_landmarks(const struct examination *exam)
{
    struct landmarks twins =
        exam->baseline->lacks_weights ? (struct landmarks){0} : find_twins(exam);
    return twins.are_twins ? twins : limb_landmarks(exam);
}
