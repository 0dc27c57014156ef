/* The open edges of an actor's meshes (spec/motion.md 3.8). */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

#include <stdlib.h>

static struct rim_edge edge_at(const struct survey *survey, size_t corner)
{
    const struct face *face = &survey->faces[corner / 3];
    uint32_t a = face->corners[corner % 3], b = face->corners[(corner + 1) % 3];
    return (struct rim_edge){face->mesh, MIN(a, b), MAX(a, b), face->corners[(corner + 2) % 3]};
}

/* An edge by the places of its ends, since a mesh splits its vertices wherever its UVs part. */
struct placed_edge {
    const float *ends[2];
    uint32_t mesh, corner;
};

static int compare_points(const float *a, const float *b)
{
    int axis = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static int compare_edges(const void *a, const void *b)
{
    const struct placed_edge *left = a, *right = b;
    if (left->mesh != right->mesh)
        return left->mesh < right->mesh ? -1 : 1;
    int order = compare_points(left->ends[0], right->ends[0]);
    return order ? order : compare_points(left->ends[1], right->ends[1]);
}

/* False for an edge of no length. */
static bool place_edge(struct placed_edge *placed, const struct survey *survey, uint32_t corner)
{
    struct rim_edge edge = edge_at(survey, corner);
    const float *from = &survey->positions[3 * (size_t)edge.from];
    const float *to = &survey->positions[3 * (size_t)edge.to];
    int order = compare_points(from, to);
    *placed =
        (struct placed_edge){{order < 0 ? from : to, order < 0 ? to : from}, edge.mesh, corner};
    return order != 0;
}

/* Fills `corners` with those whose edge one face alone has, by the numbers of its ends, and gives
 * their number. A counting sort by the lower end brings repeats together. */
static size_t list_lone_edges(uint32_t *corners, struct arena *scratch, const struct survey *survey)
{
    size_t count = 3 * (size_t)survey->face_count, lone = 0;
    size_t *ends = NEW(scratch, size_t, (uint64_t)survey->vertex_count + 1);
    uint32_t *uses = NEW(scratch, uint32_t, survey->vertex_count);
    if (scratch->job->failed)
        return 0;
    for (size_t corner = 0; corner < count; corner++)
        ends[edge_at(survey, corner).from + 1]++;
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++)
        ends[vertex + 1] += ends[vertex];
    for (size_t corner = 0; corner < count; corner++)
        corners[ends[edge_at(survey, corner).from]++] = (uint32_t)corner;
    for (size_t first = 0, vertex = 0; vertex < survey->vertex_count; first = ends[vertex++]) {
        for (size_t i = first; i < ends[vertex]; i++)
            uses[edge_at(survey, corners[i]).to]++;
        for (size_t i = first; i < ends[vertex]; i++) {
            uint32_t to = edge_at(survey, corners[i]).to;
            if (uses[to] == 1)
                corners[lone++] = corners[i];
            uses[to] = 0;
        }
    }
    return lone;
}

void survey_rims(struct survey *survey, struct arena *arena)
{
    struct arena scratch = {.job = arena->job};
    uint32_t *corners = NEW(&scratch, uint32_t, 3 * (uint64_t)survey->face_count);
    size_t lone = list_lone_edges(corners, &scratch, survey), count = 0;
    struct placed_edge *edges = NEW(&scratch, struct placed_edge, lone);
    for (size_t i = 0; edges && i < lone; i++)
        count += place_edge(&edges[count], survey, corners[i]);
    if (count)
        qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        bool is_shared = (i > 0 && !compare_edges(&edges[i - 1], &edges[i])) ||
                         (i + 1 < count && !compare_edges(&edges[i], &edges[i + 1]));
        struct rim_edge *rim = is_shared ? NULL : LIST_ADD(arena, survey->rims);
        if (rim)
            *rim = edge_at(survey, edges[i].corner);
    }
    arena_clear(&scratch);
}
