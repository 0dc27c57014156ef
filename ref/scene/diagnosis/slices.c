/* The surface around each limb, and where each bone's own lies (spec/motion.md 3.6). */
#include "core/job.h"
#include "scene/diagnosis/survey.h"

enum { QUADRANTS = 4 };

static const double SLICE_AT[SLICES] = {0.35, 0.5, 0.65};

#define SHORTEST_LIMB 0.02 /* of the size */

/* Twist bones and cloth bones may stand in for any limb. */
static bool follows(const struct anatomy *anatomy, uint32_t node, uint32_t limb)
{
    const struct bone *part = &anatomy->bones[anatomy->bones[node].part];
    return part == &anatomy->bones[limb] || (part->kind == NO_LIMB && !part->is_trunk);
}

/* Where an edge passes through the plane of a slice. */
struct crossing {
    double distance, following, strongest;
    uint32_t carrier;
};

struct knife {
    const struct survey *survey;
    uint32_t limb;
    struct vector centre, right, up;
    struct crossing nearest[QUADRANTS];
    bool has_own[QUADRANTS];
};

static void weigh_end(const struct knife *knife, struct crossing *crossing, uint32_t mesh,
                      uint32_t vertex, double share)
{
    struct pull pulls[MAX_INFLUENCES];
    uint32_t count = pulls_on(knife->survey, mesh, vertex, pulls);
    /* A vertex without weight is a fault of its own. */
    crossing->following += count ? 0 : share;
    for (const struct pull *pull = pulls; pull < pulls + count; pull++) {
        if (follows(knife->survey->anatomy, pull->node, knife->limb)) {
            crossing->following += share * pull->weight;
        } else if (share * pull->weight > crossing->strongest) {
            crossing->strongest = share * pull->weight;
            crossing->carrier = pull->node;
        }
    }
}

/* The face's cut runs from one crossing to the other, and may pass through several quadrants. */
static void cut_face(struct knife *knife, const struct face *face, const float *heights,
                     float level)
{
    struct vector ends[2];
    struct crossing weights[2];
    int found = 0;
    for (int corner = 0; corner < 3; corner++) {
        uint32_t from = face->corners[corner], to = face->corners[(corner + 1) % 3];
        if ((heights[from] < level) == (heights[to] < level))
            continue;
        double along = ((double)level - heights[from]) / ((double)heights[to] - heights[from]);
        ends[found] =
            minus(between(vertex_at(knife->survey, from), vertex_at(knife->survey, to), along),
                  knife->centre);
        weights[found] = (struct crossing){.carrier = NONE};
        weigh_end(knife, &weights[found], face->mesh, from, 1 - along);
        weigh_end(knife, &weights[found++], face->mesh, to, along);
    }
    for (int quadrant = 0; found == 2 && quadrant < QUADRANTS; quadrant++) {
        struct vector ray = scaled(quadrant % 2 ? knife->up : knife->right, quadrant < 2 ? 1 : -1);
        struct vector side = quadrant % 2 ? knife->right : knife->up;
        double a = dot(ends[0], side), b = dot(ends[1], side);
        if ((a < 0) == (b < 0))
            continue;
        double along = a / (a - b);
        struct crossing met = weights[along > 0.5];
        met.distance = dot(between(ends[0], ends[1], along), ray);
        met.following =
            weights[0].following + along * (weights[1].following - weights[0].following);
        if (met.distance > 0 && met.distance < knife->nearest[quadrant].distance)
            knife->nearest[quadrant] = met;
        knife->has_own[quadrant] |= met.distance > 0 && met.following > 0.5;
    }
}

static struct slice read_knife(const struct knife *knife)
{
    struct slice slice = {.is_clad = true, .carrier = NONE, .is_inside = true};
    double strongest = 0;
    for (int quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        const struct crossing *met = &knife->nearest[quadrant];
        slice.is_clad &= met->distance < CLOSE_TO_LIMB * knife->survey->anatomy->size;
        slice.is_inside &= knife->has_own[quadrant];
        slice.following += met->following / QUADRANTS;
        if (met->strongest > strongest) {
            strongest = met->strongest;
            slice.carrier = met->carrier;
        }
    }
    double right = knife->nearest[0].distance - knife->nearest[2].distance;
    double up = knife->nearest[1].distance - knife->nearest[3].distance;
    slice.middle = knife->centre;
    if (slice.is_clad)
        slice.middle =
            plus(slice.middle, plus(scaled(knife->right, right / 2), scaled(knife->up, up / 2)));
    return slice;
}

/* motion.md 3.6: from three points of a limb, four rays go out at right angles to it. */
static void slice_limb(struct survey *survey, uint32_t index, float *heights)
{
    uint32_t limb = survey->anatomy->limbs[index];
    const struct bone *bone = &survey->anatomy->bones[limb];
    double length = apart(bone->joint, bone->end);
    if (!(length > SHORTEST_LIMB * survey->anatomy->size))
        return;
    struct vector axis = unit(minus(bone->end, bone->joint)), right = across(axis);
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++)
        heights[vertex] =
            (float)(dot(minus(vertex_at(survey, vertex), bone->joint), axis) / length);
    for (int slice = 0; slice < SLICES; slice++) {
        float level = (float)SLICE_AT[slice];
        struct knife knife = {survey, limb, between(bone->joint, bone->end, level), right,
                              .up = cross(axis, right)};
        for (int quadrant = 0; quadrant < QUADRANTS; quadrant++)
            knife.nearest[quadrant].distance = INFINITY;
        for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
             face++) {
            int below = (heights[face->corners[0]] < level) + (heights[face->corners[1]] < level) +
                        (heights[face->corners[2]] < level);
            if (below % 3)
                cut_face(&knife, face, heights, level);
        }
        survey->slices[index][slice] = read_knife(&knife);
    }
}

static void weigh(const struct survey *survey, struct mass *masses, bool by_part)
{
    for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
         face++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = face->corners[corner];
            if (survey->bones[vertex] == NONE)
                continue;
            struct mass *mass = &masses[by_part ? part_at(survey, vertex) : survey->bones[vertex]];
            mass->area += face->area;
            mass->centre = plus(mass->centre, scaled(vertex_at(survey, vertex), face->area));
        }
    }
    for (struct mass *mass = masses; mass < masses + survey->model->skeleton.count; mass++)
        mass->centre = scaled(mass->centre, mass->area > 0 ? 1 / mass->area : 0);
}

void survey_limbs(struct survey *survey, struct arena *arena)
{
    survey->masses = NEW(arena, struct mass, survey->model->skeleton.count);
    survey->bone_masses = NEW(arena, struct mass, survey->model->skeleton.count);
    float *heights = NEW(arena, float, survey->vertex_count);
    if (arena->job->failed)
        return;
    weigh(survey, survey->masses, true);
    weigh(survey, survey->bone_masses, false);
    for (uint32_t i = 0; i < survey->anatomy->limb_count; i++)
        slice_limb(survey, i, heights);
    arena_release(arena, heights);
}

struct footing footing_of(const struct survey *survey)
{
    const struct anatomy *anatomy = survey->anatomy;
    double shins[2] = {NAN, NAN}, feet[2] = {NAN, NAN}, sole = NAN, instep = NAN;
    for (uint32_t i = anatomy->limb_count; i-- > 0;) {
        const struct bone *limb = &anatomy->bones[anatomy->limbs[i]];
        const struct slice *lowest = &survey->slices[i][SLICES - 1];
        if (limb->kind == CALF && lowest->is_clad)
            shins[limb->side] = lowest->middle.x;
        if (limb->kind == FOOT && survey->masses[anatomy->limbs[i]].area > 0)
            feet[limb->side] = survey->masses[anatomy->limbs[i]].centre.x;
    }
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++) {
        if (is_in_limb(anatomy, survey->bones[vertex], FOOT)) {
            sole = fmin(sole, vertex_at(survey, vertex).y);
            instep = fmax(instep, vertex_at(survey, vertex).y);
        }
    }
    return (struct footing){fabs(shins[LEFT] - shins[RIGHT]), fabs(feet[LEFT] - feet[RIGHT]), sole,
                            instep};
}
