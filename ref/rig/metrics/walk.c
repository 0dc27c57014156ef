#include "rig/metrics/walk.h"

#include "core/job.h"
#include "core/names.h"

/* Edge e has the ends 2e and 2e + 1. The ends at each vertex form a list, which holds their numbers
 * plus 1, so that 0 closes it. */
struct graph {
    const struct edge *edges;
    size_t *first_end, *next_end; /* by vertex, and by end */
    bool *is_walked;              /* by edge */
};

static uint32_t vertex_at(const struct graph *graph, size_t end)
{
    return end % 2 ? graph->edges[end / 2].to : graph->edges[end / 2].from;
}

/* Takes the vertex's first edge that is left, and gives its other vertex; or NONE. */
static uint32_t leave(struct graph *graph, uint32_t vertex)
{
    while (graph->first_end[vertex]) {
        size_t end = graph->first_end[vertex] - 1;
        graph->first_end[vertex] = graph->next_end[end];
        if (!graph->is_walked[end / 2]) {
            graph->is_walked[end / 2] = true;
            return vertex_at(graph, end ^ 1);
        }
    }
    return NONE;
}

/* Walks until no edge is left at the vertex reached. Gives the new number of vertices. */
static size_t add_trail(struct walk *walk, size_t length, struct graph *graph, size_t edge)
{
    if (length)
        walk->is_jump[length - 1] = true;
    graph->is_walked[edge] = true;
    walk->vertices[length++] = graph->edges[edge].from;
    for (uint32_t vertex = graph->edges[edge].to; vertex != NONE; vertex = leave(graph, vertex))
        walk->vertices[length++] = vertex;
    return length;
}

/* Earlier edges are always preferred, which keeps the reads of a frame as close as they were. */
struct walk walk_edges(struct arena *arena, const struct edge *edges, size_t count,
                       uint32_t vertex_count)
{
    struct arena scratch = {.job = arena->job};
    uint64_t ends = 2 * (uint64_t)count;
    struct graph graph = {edges, NEW(&scratch, size_t, vertex_count), NEW(&scratch, size_t, ends),
                          NEW(&scratch, bool, count)};
    struct walk walk = {0, NEW(arena, uint32_t, ends), NEW(arena, bool, ends)};
    if (count && !arena->job->failed) {
        for (size_t end = (size_t)ends; end-- > 0;) {
            graph.next_end[end] = graph.first_end[vertex_at(&graph, end)];
            graph.first_end[vertex_at(&graph, end)] = end + 1;
        }
        size_t length = 0;
        for (size_t edge = 0; edge < count; edge++)
            length = graph.is_walked[edge] ? length : add_trail(&walk, length, &graph, edge);
        walk.steps = length - 1;
        walk.vertices = arena_resize(arena, walk.vertices, length, sizeof *walk.vertices);
        walk.is_jump = arena_resize(arena, walk.is_jump, walk.steps, sizeof *walk.is_jump);
    }
    arena_clear(&scratch);
    return arena->job->failed ? (struct walk){0} : walk;
}
