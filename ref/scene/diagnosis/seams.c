#include "scene/diagnosis/seams.h"

#include "core/job.h"
#include "scene/diagnosis/survey.h"

#include <stdlib.h>

enum { LEAST_STITCHES = 3, MOST_NEIGHBOURS = 256, MOST_SEAMS = 32, SAMPLES = 24 };

/* Shares of the size. */
#define MEETING 0.0005
#define OPEN 0.0015
#define REACH 0.2

#define OVERLAPPING 0.5 /* a cosine */

static struct vector place_of(const struct survey *const *surveys, struct seam_vertex at)
{
    return vertex_at(surveys[at.actor], surveys[at.actor]->first_vertex[at.mesh] + at.vertex);
}

static struct seam_vertex seam_vertex(const struct survey *const *surveys, uint32_t actor,
                                      uint32_t mesh, uint32_t vertex)
{
    return (struct seam_vertex){actor, mesh, vertex - surveys[actor]->first_vertex[mesh]};
}

static int compare_meshes(struct seam_vertex a, struct seam_vertex b)
{
    return a.actor != b.actor ? (a.actor > b.actor) - (a.actor < b.actor)
                              : (a.mesh > b.mesh) - (a.mesh < b.mesh);
}

static int compare_vertices(struct seam_vertex a, struct seam_vertex b)
{
    int order = compare_meshes(a, b);
    return order ? order : (a.vertex > b.vertex) - (a.vertex < b.vertex);
}

/* Vertices that meet are neighbours when sorted along any one direction. */
struct rim_vertex {
    double along;
    struct seam_vertex at;
};

struct rim_vertices {
    LIST(struct rim_vertex) vertices;
};

static int compare_along(const void *a, const void *b)
{
    const struct rim_vertex *left = a, *right = b;
    if (left->along != right->along)
        return left->along < right->along ? -1 : 1;
    return compare_vertices(left->at, right->at);
}

static void list_rim_vertices(struct rim_vertices *list, struct arena *scratch,
                              const struct survey *const *surveys, uint32_t actor)
{
    static const struct vector slant = {0.48, 0.6, 0.64};
    const struct survey *survey = surveys[actor];
    bool *is_listed = NEW(scratch, bool, survey->vertex_count);
    for (size_t i = 0; is_listed && i < 2 * survey->rims.count; i++) {
        const struct rim_edge *edge = &survey->rims.items[i / 2];
        uint32_t vertex = i % 2 ? edge->to : edge->from;
        struct rim_vertex *added = is_listed[vertex] ? NULL : LIST_ADD(scratch, list->vertices);
        is_listed[vertex] = true;
        if (added) {
            *added = (struct rim_vertex){dot(vertex_at(survey, vertex), slant),
                                         seam_vertex(surveys, actor, edge->mesh, vertex)};
        }
    }
}

/* A seam is between two actors, or between two meshes of one. */
static int compare_seams(const struct stitch *a, const struct stitch *b)
{
    bool is_inside = a->own.actor == a->from.actor;
    const uint32_t keys[][2] = {{a->own.actor, b->own.actor},
                                {a->from.actor, b->from.actor},
                                {a->own.mesh, b->own.mesh},
                                {a->from.mesh, b->from.mesh}};
    for (int i = 0; i < (is_inside ? 4 : 2); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static int compare_stitches(const void *a, const void *b)
{
    const struct stitch *left = a, *right = b;
    int order = compare_seams(left, right);
    order = order ? order : compare_vertices(left->own, right->own);
    return order ? order : compare_vertices(left->from, right->from);
}

static size_t seam_end(const struct seams *seams, size_t first)
{
    size_t end = first + 1;
    while (end < seams->stitches.count &&
           !compare_seams(&seams->stitches.items[first], &seams->stitches.items[end]))
        end++;
    return end;
}

static void add_stitch(struct seams *seams, struct arena *arena, struct stitch stitch)
{
    struct stitch *added = LIST_ADD(arena, seams->stitches);
    if (added)
        *added = stitch;
}

static void drop_touches(struct seams *seams)
{
    size_t kept = 0;
    for (size_t first = 0, end; first < seams->stitches.count; first = end) {
        end = seam_end(seams, first);
        for (size_t i = first; i < end && end - first >= LEAST_STITCHES; i++)
            seams->stitches.items[kept++] = seams->stitches.items[i];
    }
    seams->stitches.count = kept;
}

/* motion.md 3.8: two meshes meet where at least three vertices of their rims do. */
static void find_meetings(struct seams *seams, struct arena *arena,
                          const struct survey *const *surveys, uint32_t count)
{
    struct arena scratch = {.job = arena->job};
    struct rim_vertices list = {0};
    for (uint32_t actor = 0; actor < count; actor++) {
        if (surveys[actor])
            list_rim_vertices(&list, &scratch, surveys, actor);
    }
    struct rim_vertex *all = list.vertices.items;
    if (all)
        qsort(all, list.vertices.count, sizeof *all, compare_along);
    for (size_t i = 0; all && i < list.vertices.count; i++) {
        double near = MEETING * surveys[all[i].at.actor]->anatomy->size;
        size_t end = MIN(list.vertices.count, i + MOST_NEIGHBOURS);
        for (size_t k = i + 1; k < end && all[k].along - all[i].along <= near; k++) {
            int order = compare_meshes(all[i].at, all[k].at);
            struct seam_vertex own = all[order < 0 ? i : k].at, other = all[order < 0 ? k : i].at;
            double rest =
                order ? apart(place_of(surveys, own), place_of(surveys, other)) : INFINITY;
            if (rest <= near) {
                add_stitch(seams, arena, (struct stitch){own, other, other, 0, rest});
                break;
            }
        }
    }
    arena_clear(&scratch);
    if (seams->stitches.count)
        qsort(seams->stitches.items, seams->stitches.count, sizeof(struct stitch),
              compare_stitches);
    drop_touches(seams);
}

/* What stands in the variant for one side of a seam of the baseline: a range of its vertices. */
struct piece {
    const struct survey *survey;
    uint32_t actor, first, end;
};

static struct piece piece_for(const struct seam_figures *figures, struct seam_vertex at,
                              bool is_whole)
{
    const struct survey *own = figures->own[at.actor];
    const char *name = mesh_name(figures->baseline[at.actor]->model, at.mesh);
    for (uint32_t mesh = 0; !is_whole && mesh < own->model->mesh_count; mesh++) {
        if (mesh_is_visible(&own->model->meshes[mesh]) && equal(mesh_name(own->model, mesh), name))
            return (struct piece){own, at.actor, own->first_vertex[mesh],
                                  own->first_vertex[mesh + 1]};
    }
    return (struct piece){own, at.actor, 0, is_whole ? own->vertex_count : 0};
}

struct rim_point {
    const struct rim_edge *edge; /* NULL if the piece has no rim within reach */
    double along;
    struct vector at;
};

static struct rim_point nearest_rim(const struct piece *piece, struct vector to, bool is_vertex)
{
    const struct survey *survey = piece->survey;
    struct rim_point nearest = {0};
    double least = REACH * survey->anatomy->size;
    for (size_t i = 0; i < survey->rims.count; i++) {
        const struct rim_edge *edge = &survey->rims.items[i];
        if (edge->from < piece->first || edge->from >= piece->end)
            continue;
        struct vector a = vertex_at(survey, edge->from), b = vertex_at(survey, edge->to);
        double along = is_vertex ? round(nearest_along(a, b, to)) : nearest_along(a, b, to);
        struct vector at = between(a, b, along);
        if (apart(at, to) < least) {
            least = apart(at, to);
            nearest = (struct rim_point){edge, along, at};
        }
    }
    return nearest;
}

/* motion.md 3.8: a point is covered if it lies back over the rim's own face, or if some vertex of
 * the piece is clearly nearer to it than the rim is. */
static bool covers(const struct piece *piece, const struct rim_point *rim, struct vector point)
{
    const struct survey *survey = piece->survey;
    struct vector from = vertex_at(survey, rim->edge->from), gap = minus(point, rim->at);
    struct vector side = minus(vertex_at(survey, rim->edge->to), from);
    struct vector normal = cross(side, minus(vertex_at(survey, rim->edge->inner), from));
    if (dot(unit(cross(normal, side)), unit(gap)) > OVERLAPPING)
        return true;
    for (uint32_t vertex = piece->first; vertex < piece->end; vertex++) {
        struct vector way = minus(point, vertex_at(survey, vertex));
        if (dot(way, way) < dot(gap, gap) / 4 && survey->is_used[vertex])
            return true;
    }
    return false;
}

/* False where the pieces overlap, or one has no rim. */
static bool stitch_near(struct stitch *stitch, const struct survey *const *surveys,
                        const struct piece pieces[2], struct vector place)
{
    struct rim_point own = nearest_rim(&pieces[0], place, true);
    struct rim_point other = own.edge ? nearest_rim(&pieces[1], own.at, false) : own;
    if (!other.edge)
        return false;
    *stitch =
        (struct stitch){seam_vertex(surveys, pieces[0].actor, own.edge->mesh,
                                    own.along > 0 ? own.edge->to : own.edge->from),
                        seam_vertex(surveys, pieces[1].actor, other.edge->mesh, other.edge->from),
                        seam_vertex(surveys, pieces[1].actor, other.edge->mesh, other.edge->to),
                        other.along, apart(own.at, other.at)};
    return stitch->rest <= OPEN * pieces[0].survey->anatomy->size ||
           !(covers(&pieces[0], &own, other.at) || covers(&pieces[1], &other, own.at));
}

static int compare_widths(const void *a, const void *b)
{
    const struct stitch *left = a, *right = b;
    return left->rest != right->rest ? left->rest < right->rest ? -1 : 1 : compare_stitches(a, b);
}

/* motion.md 3.8: a seam is open if a third of its samples are. Gives the middle one of those. */
static struct stitch follow_seam(struct seams *seams, struct arena *arena,
                                 const struct seam_figures *figures, const struct stitch *stock,
                                 size_t count)
{
    bool is_whole = stock->own.actor != stock->from.actor;
    const struct piece pieces[2] = {piece_for(figures, stock->own, is_whole),
                                    piece_for(figures, stock->from, is_whole)};
    struct stitch open[SAMPLES], stitch;
    size_t samples = MIN(count, SAMPLES), open_count = 0;
    for (size_t i = 0; i < samples; i++) {
        struct vector place = place_of(figures->baseline, stock[i * count / samples].own);
        if (!stitch_near(&stitch, figures->own, pieces, place))
            continue;
        if (stitch.rest > OPEN * pieces[0].survey->anatomy->size)
            open[open_count++] = stitch;
        else
            add_stitch(seams, arena, stitch);
    }
    if (3 * open_count < samples)
        return (struct stitch){0};
    for (size_t i = 0; i < open_count; i++)
        add_stitch(seams, arena, open[i]);
    qsort(open, open_count, sizeof *open, compare_widths);
    return open[open_count / 2];
}

struct stitch find_seams(struct seams *own, struct seams *baseline, struct arena *arena,
                         const struct seam_figures *figures)
{
    struct stitch widest = {0};
    find_meetings(own, arena, figures->own, figures->count);
    find_meetings(baseline, arena, figures->baseline, figures->count);
    for (size_t first = 0, end, seam = 0; first < baseline->stitches.count && seam < MOST_SEAMS;
         first = end, seam++) {
        end = seam_end(baseline, first);
        struct stitch open =
            follow_seam(own, arena, figures, &baseline->stitches.items[first], end - first);
        widest = open.rest > widest.rest ? open : widest;
    }
    return widest;
}

static struct vector posed(const struct actor_player *player, struct seam_vertex at)
{
    struct mesh one = player->actor->model->meshes[at.mesh];
    float point[3];
    one.vertex_count = 1;
    if (one.skin.width) {
        one.skin.nodes += (size_t)at.vertex * one.skin.width;
        one.skin.weights += (size_t)at.vertex * one.skin.width;
    }
    pose_positions(&player->pose, &one, &player->shape.positions[at.mesh][3 * (size_t)at.vertex],
                   point);
    return vector_at(point, 0);
}

double stitch_opening(const struct stitch *stitch, const struct actor_player *own,
                      const struct actor_player *other)
{
    struct vector place = posed(other, stitch->from);
    if (stitch->along > 0)
        place = between(place, posed(other, stitch->to), stitch->along);
    return apart(posed(own, stitch->own), place) - stitch->rest;
}
