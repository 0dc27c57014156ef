/* Faces, normals and UVs (spec/motion.md 3.3 and 3.4). */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

#define CLEARLY 0.5      /* a cosine: of 60 degrees */
#define PARALLEL 0.99999 /* and of a quarter of a degree */
#define SHORTEST_NORMAL 0.1
#define TILED_UV 8
#define WILD_UV 32
#define LEAST_CLOTH 0.02

/* Fewer triangles than this are no part of a body, however large they are. */
enum { LEAST_TRIANGLES = 4 };

static const struct limit {
    enum rule_id rule;
    double overall; /* the share of the whole actor, beyond the baseline's */
    double of_part; /* or: the share of a part, where the baseline's has under half of that, */
    double parts;   /* if such parts' blemishes make up this share of the whole */
    const char *text;
} LIMITS[BLEMISH_COUNT] = {
    [AGAINST_NORMALS] = {MOTION_WINDING, 0.1, 0.5, 0.005,
                         "has a flipped winding: its faces are against their normals, and vanish"},
    [SEEN_FROM_BEHIND] = {MOTION_INSIDE_OUT, 0.3, 0.75, 0.005,
                          "is inside out: its faces point inwards, and are see-through"},
    [VOID_NORMALS] = {MOTION_NORMALS_BROKEN, 0.01, 0.5, 0.005,
                      "has normals that are zero or not finite"},
    [ASKEW_NORMALS] = {MOTION_NORMALS_ASKEW, 0.25, 1, 1,
                       "has normals that lie along their faces instead of across them"},
    [FACETED] = {MOTION_FLATNESS, 0.5, 1, 1, "has flat shading, with one normal for each face"},
    [UV_NOT_FINITE] = {MOTION_UV_NOT_FINITE, 0, 1, 1, "has UVs that are not finite"},
    [UV_COLLAPSED] =
        {MOTION_UV_COLLAPSED, 0.4, 0.9, 0.03,
         "has UVs that are zero, or all in one point or line, and so one flat colour or stripes"},
    [UV_WILD] = {MOTION_UV_WILD, 0.02, 0.5, 0.005, "has UVs far outside 0 to 1"},
    [UV_TILED] = {MOTION_UV_WILD, 0.25, 1, 1, "has UVs far outside 0 to 1"},
    [NORMALS_NOT_FINITE] = {MOTION_NORMALS_BROKEN, 0, 1, 1, "has normals that are not finite"},
    [DOUBLED] = {MOTION_LAYERS, 0.1, 0.6, 0.02,
                 "has two coincident layers, which flicker in the same place"},
};

static struct tally *whole_of(const struct survey *survey, enum blemish kind)
{
    return &survey->tallies[survey->model->skeleton.count + 1][kind];
}

static void count(struct survey *survey, const struct face *face, enum blemish kind, double bad,
                  double all)
{
    uint32_t part = part_at(survey, face->corners[0]);
    struct tally *tallies[] = {
        &survey->tallies[part == NONE ? survey->model->skeleton.count : part][kind],
        whole_of(survey, kind)};
    bool is_bad = bad > all / 2;
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        tallies[i]->bad += bad;
        tallies[i]->all += all;
        tallies[i]->triangles += is_bad;
    }
    for (int corner = 0; is_bad && corner < 3; corner++)
        survey->blemishes[face->corners[corner]] |= (uint16_t)(1U << kind);
}

static void count_area(struct survey *survey, const struct face *face, enum blemish kind, bool has)
{
    count(survey, face, kind, has ? face->area : 0, face->area);
}

/* Gives whether the face is against its normals. */
static bool survey_normals(struct survey *survey, const struct face *face)
{
    const struct mesh *mesh = &survey->model->meshes[face->mesh];
    struct vector normals[3];
    bool is_void = false, is_finite = true;
    for (int corner = 0; corner < 3; corner++) {
        struct vector normal =
            vector_at(mesh->normals, face->corners[corner] - survey->first_vertex[face->mesh]);
        double length = length_of(normal);
        is_finite &= isfinite(length) != 0;
        is_void |= !is_finite || length < SHORTEST_NORMAL;
        normals[corner] = is_void ? normal : scaled(normal, 1 / length);
    }
    count_area(survey, face, NORMALS_NOT_FINITE, !is_finite);
    count_area(survey, face, VOID_NORMALS, is_void);
    if (is_void)
        return false;
    double cosine = face_agreement(mesh, face->triangle);
    count_area(survey, face, AGAINST_NORMALS, cosine < -CLEARLY);
    /* Triangles count alike here, since the large ones of any mesh are its planes, whose corners
     * often have the normals of the faces around them. */
    count(survey, face, ASKEW_NORMALS, fabs(cosine) < CLEARLY, 1);
    count(survey, face, FACETED,
          dot(normals[0], normals[1]) > PARALLEL && dot(normals[0], normals[2]) > PARALLEL, 1);
    return cosine < -CLEARLY;
}

static void survey_uvs(struct survey *survey, const struct face *face)
{
    static const float none[2] = {0, 0};
    const float *uvs = survey->model->meshes[face->mesh].uvs, *corners[3];
    bool is_finite = true, is_constant[2] = {true, true};
    float furthest = 0;
    for (size_t i = 0; i < 6; i++) {
        size_t vertex = face->corners[i / 2] - survey->first_vertex[face->mesh];
        corners[i / 2] = uvs ? &uvs[2 * vertex] : none;
        float value = corners[i / 2][i % 2];
        is_finite &= isfinite(value) != 0;
        furthest = fmaxf(furthest, fabsf(value));
        is_constant[i % 2] &= value == corners[0][i % 2];
    }
    count_area(survey, face, UV_NOT_FINITE, !is_finite);
    count_area(survey, face, UV_WILD, is_finite && furthest > WILD_UV);
    count_area(survey, face, UV_TILED, is_finite && furthest > TILED_UV);
    count_area(survey, face, UV_COLLAPSED, is_finite && (is_constant[0] || is_constant[1]));
}

void survey_surface(struct survey *survey, struct arena *arena)
{
    survey->blemishes = NEW(arena, uint16_t, survey->vertex_count);
    survey->tallies =
        arena_alloc(arena, (uint64_t)survey->model->skeleton.count + 2, sizeof *survey->tallies);
    double fronts = 0, backs = 0;
    for (uint32_t i = 0; i < survey->face_count && !arena->job->failed; i++) {
        const struct face *face = &survey->faces[i];
        if (face->area == 0)
            continue;
        count(survey, face, SEEN_FROM_BEHIND, face->back, (double)face->front + face->back);
        count(survey, face, DOUBLED, face->doubled, (double)face->front + face->back);
        survey_uvs(survey, face);
        if (survey->model->meshes[face->mesh].normals && survey_normals(survey, face)) {
            fronts += face->front;
            backs += face->back + face->lone_back;
        }
    }
    survey->faces_outwards = fronts > 3 * backs;
}

static double share_of(const struct tally *tally)
{
    return tally->all > 0 ? tally->bad / tally->all : 0;
}

static bool is_part_bad(const struct examination *exam, enum blemish kind, uint32_t part)
{
    const struct tally *own = &exam->own->tallies[part][kind];
    uint32_t other = namesake(exam->baseline, exam->own, part);
    const struct bone *bone = &exam->own->anatomy->bones[part];
    if (part == 0 && exam->own->lacks_weights)
        return false;
    /* Of a sheet of cloth whose front is covered, only the back is seen. */
    if (kind == SEEN_FROM_BEHIND && bone->kind == NO_LIMB && !bone->is_trunk &&
        own->bad < LEAST_CLOTH * whole_of(exam->own, kind)->all)
        return false;
    return share_of(own) > LIMITS[kind].of_part && own->triangles >= LEAST_TRIANGLES &&
           (!exam->baseline || other == NONE ||
            share_of(&exam->baseline->tallies[other][kind]) < LIMITS[kind].of_part / 2);
}

static void mark_blemish(const struct examination *exam, struct fault_location *fault,
                         enum blemish kind, bool is_overall)
{
    for (uint32_t vertex = 0; vertex < exam->own->vertex_count; vertex++) {
        uint32_t part = part_at(exam->own, vertex);
        if (exam->own->blemishes[vertex] >> kind & 1 &&
            (is_overall || (part != NONE && is_part_bad(exam, kind, part))))
            mark_vertex(exam, fault, vertex);
    }
}

/* motion.md 3.3: a blemish is a fault if it covers much of the actor, or most of some parts. */
static void diagnose_blemish(const struct examination *exam, enum blemish kind)
{
    const struct survey *own = exam->own;
    struct limit limit = LIMITS[kind];
    const struct tally *whole = whole_of(own, kind);
    double usual = exam->baseline ? share_of(whole_of(exam->baseline, kind)) : 0, in_parts = 0;
    uint32_t worst = NONE;
    double beyond = share_of(whole) - usual;
    bool is_overall = (limit.overall > 0 ? rounded(beyond, 4) : beyond) > limit.overall &&
                      (kind != FACETED || exam->baseline); /* a box is flat by right */
    for (uint32_t part = 0; part < own->model->skeleton.count; part++) {
        double bad = is_overall || is_part_bad(exam, kind, part) ? own->tallies[part][kind].bad : 0;
        in_parts += bad;
        if (bad > (worst == NONE ? 0 : own->tallies[worst][kind].bad))
            worst = part;
    }
    if ((!is_overall && in_parts <= limit.parts * whole->all) || has_fault(exam, limit.rule))
        return;
    /* motion.md 3.3: where faces and normals disagree, sight tells which of them is wrong. */
    if (kind == AGAINST_NORMALS && own->faces_outwards && !has_fault(exam, MOTION_NORMALS_BROKEN))
        limit = (struct limit){MOTION_NORMALS_BROKEN, .text = "has normals that point inwards"};
    double percent = 100 * (is_overall ? whole->bad : in_parts) / whole->all;
    bool is_placed = worst != NONE && percent < 50;
    mark_blemish(exam,
                 add_fault(exam, limit.rule, percent, is_placed ? worst : NONE,
                           "%s%% of the surface %s%s%s", significant(percent, 3), limit.text,
                           is_placed ? "; most at bone " : "",
                           is_placed ? bone_name(own, worst) : ""),
                 kind, is_overall);
}

void diagnose_surface(const struct examination *exam)
{
    for (enum blemish kind = 0; kind < BLEMISH_COUNT; kind++)
        diagnose_blemish(exam, kind);
}
