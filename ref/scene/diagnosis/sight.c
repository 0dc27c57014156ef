/* What is seen of an actor from all around (spec/motion.md 3.3): parallel lines of sight on a grid,
 * along seven axes and in both directions. */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

#include <stdlib.h>

enum {
    GRID = 160,
    LINES_A_FACE = 6,
    FEWEST_LINES = 400,
    AXES = 7,
    MOST_OVERDRAW = 64,
    SMALLEST_GRID = 5
};

/* Of the size. A face this close behind a back is the other side of the same sheet, or the skin
 * under an outline; one this close behind a front fights with it for the pixel. */
#define THIN 0.003
#define COINCIDENT 0.0002

/* Slanted a little, so that no line runs along the edges or the planes of a regular mesh. */
static const struct vector DIRECTIONS[AXES] = {{1, 0.03, 0.05}, {0.05, 1, 0.03}, {0.03, 0.05, 1},
                                               {1, 0.9, 1.1},   {-1.1, 1, 0.9},  {0.9, -1.1, 1},
                                               {1.05, 0.95, -1}};

struct hit {
    float depth;
    uint32_t face;
};

/* The nearest faces along one line, in one direction. */
struct line {
    struct hit front, next_front, back;
};

struct view {
    struct survey *survey;
    struct vector centre;
    double radius;
    int grid;
    float *projected; /* for each vertex: column, row and depth */
    struct line (*lines)[2];
};

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A few vertices that lie far out must not shrink the rest to a dot. */
static void frame(struct view *view)
{
    enum { SAMPLES = 512, OUTLIERS = 100 };
    const struct survey *survey = view->survey;
    float values[3][SAMPLES];
    uint32_t count = MIN(survey->face_count, SAMPLES);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = survey->faces[(uint64_t)i * survey->face_count / count].corners[i % 3];
        for (size_t axis = 0; axis < 3; axis++)
            values[axis][i] = survey->positions[3 * (size_t)vertex + axis];
    }
    for (int axis = 0; axis < 3; axis++)
        qsort(values[axis], count, sizeof(float), compare_floats);
    uint32_t first = count / OUTLIERS, last = count - 1 - first;
    struct vector low = {values[0][first], values[1][first], values[2][first]};
    struct vector high = {values[0][last], values[1][last], values[2][last]};
    view->centre = between(low, high, 0.5);
    view->radius = apart(low, high) / 2;
}

static void project(struct view *view, struct vector direction)
{
    struct vector right = across(direction), up = cross(direction, right);
    double half = view->grid / 2.0, zoom = half / view->radius;
    for (uint32_t vertex = 0; vertex < view->survey->vertex_count; vertex++) {
        struct vector at = minus(vertex_at(view->survey, vertex), view->centre);
        vector_store(view->projected, vertex,
                     (struct vector){dot(at, right) * zoom + half, dot(at, up) * zoom + half,
                                     dot(at, direction)});
    }
}

/* The lines that a face may meet, from `first` up to but not including `end`. */
struct span {
    int first, end;
};

static int next_line(double at, int grid)
{
    return at > 0 ? at < grid ? (int)at + 1 : grid + 1 : 0;
}

static struct span span_of(double a, double b, double c, int grid)
{
    double low = MIN(a, b), high = MAX(a, b);
    return (struct span){next_line(MIN(low, c), grid), next_line(MAX(high, c), grid)};
}

static void meet(struct line *line, struct hit hit, bool is_front)
{
    if (!is_front) {
        line->back = hit.depth < line->back.depth ? hit : line->back;
    } else if (hit.depth < line->front.depth) {
        line->next_front = line->front;
        line->front = hit;
    } else if (hit.depth < line->next_front.depth) {
        line->next_front = hit;
    }
}

static double turn_of(struct vector a, struct vector b, double x, double y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

/* Gives how many lines it tried. */
static uint64_t draw(struct view *view, uint32_t index)
{
    const struct face *face = &view->survey->faces[index];
    struct vector a = vector_at(view->projected, face->corners[0]);
    struct vector b = vector_at(view->projected, face->corners[1]);
    struct vector c = vector_at(view->projected, face->corners[2]);
    struct span columns = span_of(a.x, b.x, c.x, view->grid);
    struct span rows = span_of(a.y, b.y, c.y, view->grid);
    double whole = turn_of(a, b, c.x, c.y);
    if (columns.first >= columns.end || rows.first >= rows.end || whole == 0)
        return 0;
    bool is_two_sided =
        face->material != NONE && (view->survey->surfaces[face->material].is_two_sided ||
                                   view->survey->model->materials[face->material].two_sided);
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            double u = turn_of(b, c, x, y) / whole, v = turn_of(c, a, x, y) / whole;
            double w = turn_of(a, b, x, y) / whole;
            if (!(u > 0 && v > 0 && w > 0))
                continue;
            float depth = (float)(u * a.z + v * b.z + w * c.z);
            struct line *both_ways = view->lines[y * (view->grid + 1) + x];
            meet(&both_ways[0], (struct hit){depth, index}, whole < 0 || is_two_sided);
            meet(&both_ways[1], (struct hit){-depth, index}, whole > 0 || is_two_sided);
        }
    }
    return (uint64_t)(rows.end - rows.first) * (uint64_t)(columns.end - columns.first);
}

/* The same triangle drawn again with another material is a second pass, not a second layer. */
static bool is_second_pass(const struct face *a, const struct face *b)
{
    return a->material != b->material && !memcmp(a->corners, b->corners, sizeof a->corners);
}

/* motion.md 3.3: a line that meets only backs shows nothing inside out: every sheet has one. */
static void count_line(struct survey *survey, const struct line *line)
{
    double size = survey->anatomy->size;
    if (line->front.face == NONE) {
        if (line->back.face != NONE)
            survey->faces[line->back.face].lone_back++;
    } else if (line->back.depth + THIN * size < line->front.depth) {
        survey->faces[line->back.face].back++;
    } else {
        struct face *face = &survey->faces[line->front.face];
        face->front++;
        face->doubled += line->next_front.depth - line->front.depth < COINCIDENT * size &&
                         !is_second_pass(face, &survey->faces[line->next_front.face]);
    }
}

/* False if the faces lie too deep on one another for this grid. */
static bool look_along(struct view *view, struct vector direction)
{
    static const struct hit nothing = {INFINITY, NONE};
    struct survey *survey = view->survey;
    int count = (view->grid + 1) * (view->grid + 1);
    uint64_t tried = 0, most = MOST_OVERDRAW * ((uint64_t)GRID * GRID + survey->face_count);
    project(view, direction);
    for (int i = 0; i < count; i++)
        view->lines[i][0] = view->lines[i][1] = (struct line){nothing, nothing, nothing};
    for (uint32_t face = 0; face < survey->face_count; face++) {
        if ((tried += draw(view, face)) > most)
            return false;
    }
    for (int i = 0; i < 2 * count; i++)
        count_line(survey, &view->lines[i / 2][i % 2]);
    return true;
}

void survey_sight(struct survey *survey, struct arena *scratch)
{
    int grid = (int)fmin(sqrt(fmax((double)LINES_A_FACE * survey->face_count, FEWEST_LINES)), GRID);
    struct view view = {survey, .grid = grid,
                        .projected = NEW(scratch, float, 3 * (uint64_t)survey->vertex_count),
                        .lines = arena_alloc(scratch, (uint64_t)(grid + 1) * (uint64_t)(grid + 1),
                                             sizeof *view.lines)};
    if (scratch->job->failed || !survey->face_count)
        return;
    frame(&view);
    for (int axis = 0; axis < AXES && view.radius > 0; axis++) {
        /* At the smallest grid a face tries fewer lines than it is allowed. */
        while (!look_along(&view, unit(DIRECTIONS[axis])))
            view.grid = MAX(view.grid / 2, SMALLEST_GRID);
    }
}
