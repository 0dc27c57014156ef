/* Vertices that lie far from all their neighbours (spec/motion.md 3.6). */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

/* Shares of the size. */
#define TWIN_SPIKE 0.04
#define SHORT_SPIKE 0.05
#define LONG_SPIKE 0.4

#define FEW_MOVED 0.02
/* Of a fan's slenderness in space to that in its texture. */
#define DRAWN_OUT 5
#define LAID_OUT 2
#define ONE_DIRECTION 0.9 /* a cosine */

/* The triangles around one vertex. Its legs are the edges that end in it, and its base the rest. */
struct fan {
    float shortest; /* leg; 0 if it has none */
    uint32_t triangles;
    float legs, base, uv_legs, uv_base;
    float spread;      /* the least cosine between the first leg and another */
    struct vector way; /* of the first leg */
};

static float uv_distance(const struct survey *survey, const struct face *face, uint32_t a,
                         uint32_t b)
{
    const float *uvs = survey->model->meshes[face->mesh].uvs;
    if (!uvs)
        return 0;
    const float *from = &uvs[2 * (size_t)(a - survey->first_vertex[face->mesh])];
    const float *to = &uvs[2 * (size_t)(b - survey->first_vertex[face->mesh])];
    return sqrtf((to[0] - from[0]) * (to[0] - from[0]) + (to[1] - from[1]) * (to[1] - from[1]));
}

static void add_leg(struct fan *fan, struct vector way, float length, float in_uvs)
{
    if (fan->legs == 0)
        *fan = (struct fan){length, .spread = 1, .way = way};
    fan->shortest = MIN(fan->shortest, length);
    fan->spread = MIN(fan->spread, (float)dot(way, fan->way));
    fan->legs += length;
    fan->uv_legs += in_uvs;
}

static struct fan *find_fans(const struct survey *survey, struct arena *scratch)
{
    struct fan *fans = NEW(scratch, struct fan, survey->vertex_count);
    for (uint32_t i = 0; fans && i < survey->face_count; i++) {
        const struct face *face = &survey->faces[i];
        float lengths[3], in_uvs[3];
        for (int side = 0; side < 3; side++) {
            uint32_t from = face->corners[(side + 1) % 3], to = face->corners[(side + 2) % 3];
            struct vector leg = minus(vertex_at(survey, to), vertex_at(survey, from));
            lengths[side] = (float)length_of(leg);
            in_uvs[side] = uv_distance(survey, face, from, to);
            if (lengths[side] > 0) {
                struct vector way = unit(leg);
                add_leg(&fans[from], way, lengths[side], in_uvs[side]);
                add_leg(&fans[to], scaled(way, -1), lengths[side], in_uvs[side]);
            }
        }
        for (int corner = 0; corner < 3; corner++) {
            fans[face->corners[corner]].triangles++;
            fans[face->corners[corner]].base += lengths[corner];
            fans[face->corners[corner]].uv_base += in_uvs[corner];
        }
    }
    return fans;
}

/* motion.md 3.6: a spike that was modelled is as slender in its texture; one that was pulled out
 * of the surface is not. NaN if the UVs do not tell. */
static double drawn_out(const struct fan *fan)
{
    bool tells = fan->base > 0 && fan->uv_base > 0 && fan->uv_legs > 0;
    return tells ? (double)fan->legs / fan->base * fan->uv_base / fan->uv_legs : NAN;
}

/* The point of a blade or a horn is often mapped without care, but such a piece is rigid. */
static bool is_short_spike(const struct survey *survey, const struct fan *fans, uint32_t vertex,
                           double least)
{
    const struct fan *fan = &fans[vertex];
    return survey->is_supple[vertex] && fan->triangles > 1 && fan->shortest > least &&
           fan->spread > 0 && drawn_out(fan) > DRAWN_OUT;
}

static bool is_long_spike(const struct survey *survey, const struct fan *fans, uint32_t vertex,
                          double least)
{
    const struct fan *fan = &fans[vertex];
    bool may_be_modelled = survey->is_supple[vertex]
                               ? drawn_out(fan) < LAID_OUT
                               : fan->triangles == 1 || drawn_out(fan) < DRAWN_OUT;
    return fan->shortest > least && fan->spread > ONE_DIRECTION && !may_be_modelled;
}

/* What the baseline has too is no fault: a spike must be longer than its own of that kind. */
static void find_plain_spikes(const struct examination *exam, const struct fan *fans,
                              bool *is_spike)
{
    const struct fan *usual = exam->baseline ? find_fans(exam->baseline, exam->scratch) : NULL;
    double longer = LONG_SPIKE * exam->size,
           shorter = has_fault(exam, MOTION_UV_COLLAPSED) ? INFINITY : SHORT_SPIKE * exam->size;
    for (uint32_t vertex = 0; usual && vertex < exam->baseline->vertex_count; vertex++) {
        longer = fmax(longer, 1.5 * usual[vertex].shortest);
        if (is_short_spike(exam->baseline, usual, vertex, SHORT_SPIKE * exam->size))
            shorter = fmax(shorter, 1.5 * usual[vertex].shortest);
    }
    for (uint32_t vertex = 0; vertex < exam->own->vertex_count; vertex++) {
        is_spike[vertex] = is_long_spike(exam->own, fans, vertex, longer) ||
                           is_short_spike(exam->own, fans, vertex, shorter);
    }
}

/* motion.md 3.6: among twins that have stayed, one has left all its neighbours behind. A hem that
 * was let down has taken them along. */
static void find_moved_twins(const struct examination *exam, const struct landmarks *twins,
                             const struct fan *fans, bool *is_spike)
{
    const struct survey *own = exam->own;
    double least = TWIN_SPIKE * exam->size;
    double *moves = NEW(exam->scratch, double, own->vertex_count);
    bool *has_company = NEW(exam->scratch, bool, own->vertex_count);
    if (exam->scratch->job->failed)
        return;
    uint32_t moved = 0;
    for (uint32_t index = 0; index < twins->count; index++) {
        const struct landmark *twin = &twins->items[index];
        moves[twin->vertex] = apart(twin->own, twin->baseline);
        moved += moves[twin->vertex] > least / 4;
    }
    if (moved > MAX(FEW_MOVED * twins->count, 1))
        return;
    for (size_t corner = 0; corner < 3 * (size_t)own->face_count; corner++) {
        const uint32_t *corners = own->faces[corner / 3].corners;
        has_company[corners[corner % 3]] |=
            fmax(moves[corners[(corner + 1) % 3]], moves[corners[(corner + 2) % 3]]) > least / 4;
    }
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++)
        is_spike[vertex] |=
            moves[vertex] > least && !has_company[vertex] && fans[vertex].shortest > least / 2;
}

void diagnose_spikes(const struct examination *exam, const struct landmarks *landmarks)
{
    const struct survey *own = exam->own;
    const struct fan *fans = find_fans(own, exam->scratch);
    bool *is_spike = NEW(exam->scratch, bool, own->vertex_count);
    if (exam->scratch->job->failed)
        return;
    find_plain_spikes(exam, fans, is_spike);
    if (landmarks->are_twins)
        find_moved_twins(exam, landmarks, fans, is_spike);
    uint32_t count = 0, worst = 0;
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
        if (is_spike[vertex] && (count++ == 0 || fans[vertex].shortest > fans[worst].shortest))
            worst = vertex;
    }
    if (!count || count > MAX(FEW_MOVED * own->vertex_count, 1))
        return;
    struct fault_location *fault = add_fault(
        exam, MOTION_STRAY_VERTEX, count, own->bones[worst],
        "%s astray, as a spike of up to %s cm%s", vertices_text(exam, count, "lies", "lie"),
        in_cm(exam, fans[worst].shortest), near_text(exam, own->bones[worst]));
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
        if (is_spike[vertex])
            mark_vertex(exam, fault, vertex);
    }
}
