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
    float ends[2][3];
    struct rim_edge edge;
};

static int compare_points(const float *a, const float *b)
{
    int axis = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static int compare_edges(const void *a, const void *b)
{
    const struct placed_edge *left = a, *right = b;
    if (left->edge.mesh != right->edge.mesh)
        return left->edge.mesh < right->edge.mesh ? -1 : 1;
    int order = compare_points(left->ends[0], right->ends[0]);
    return order ? order : compare_points(left->ends[1], right->ends[1]);
}

struct placed_edges {
    LIST(struct placed_edge) edges;
};

static void place_edge(struct placed_edges *list, struct arena *arena, const struct survey *survey,
                       struct rim_edge edge)
{
    const float *from = &survey->positions[3 * (size_t)edge.from];
    const float *to = &survey->positions[3 * (size_t)edge.to];
    int order = compare_points(from, to);
    struct placed_edge *placed = order ? LIST_ADD(arena, list->edges) : NULL;
    if (placed) {
        placed->edge = edge;
        memcpy(placed->ends[order > 0], from, sizeof placed->ends[0]);
        memcpy(placed->ends[order < 0], to, sizeof placed->ends[0]);
    }
}

/* The edges that one face alone has, by the numbers of their ends. A counting sort by the lower end
 * brings repeats together. */
static void list_lone_edges(struct placed_edges *lone, struct arena *scratch,
                            const struct survey *survey)
{
    size_t corners = 3 * (size_t)survey->face_count;
    size_t *ends = NEW(scratch, size_t, (uint64_t)survey->vertex_count + 1);
    uint32_t *uses = NEW(scratch, uint32_t, survey->vertex_count);
    struct rim_edge *edges = NEW(scratch, struct rim_edge, corners);
    if (scratch->job->failed)
        return;
    for (size_t corner = 0; corner < corners; corner++)
        ends[edge_at(survey, corner).from + 1]++;
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++)
        ends[vertex + 1] += ends[vertex];
    for (size_t corner = 0; corner < corners; corner++)
        edges[ends[edge_at(survey, corner).from]++] = edge_at(survey, corner);
    for (size_t first = 0, vertex = 0; vertex < survey->vertex_count; first = ends[vertex++]) {
        for (size_t i = first; i < ends[vertex]; i++)
            uses[edges[i].to]++;
        for (size_t i = first; i < ends[vertex]; i++) {
            if (uses[edges[i].to] == 1)
                place_edge(lone, scratch, survey, edges[i]);
            uses[edges[i].to] = 0;
        }
    }
}

void survey_rims(struct survey *survey, struct arena *arena)
{
    struct arena scratch = {.job = arena->job};
    struct placed_edges lone = {0};
    list_lone_edges(&lone, &scratch, survey);
    const struct placed_edge *edges = lone.edges.items;
    if (edges)
        qsort(lone.edges.items, lone.edges.count, sizeof *edges, compare_edges);
    for (size_t i = 0; edges && i < lone.edges.count; i++) {
        bool is_shared = (i > 0 && !compare_edges(&edges[i - 1], &edges[i])) ||
                         (i + 1 < lone.edges.count && !compare_edges(&edges[i], &edges[i + 1]));
        struct rim_edge *rim = is_shared ? NULL : LIST_ADD(arena, survey->rims);
        if (rim)
            *rim = edges[i].edge;
    }
    arena_clear(&scratch);
}
