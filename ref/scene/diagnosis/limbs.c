/* Limbs that lie off their bones, or follow the wrong ones (spec/motion.md 3.6). */
#include "core/findings.h"
#include "scene/diagnosis/survey.h"

enum { QUADRANTS = 4, LEAST_TWINS = 6 };

static const double SLICE_AT[SLICES] = {0.35, 0.5, 0.65};

/* Shares of the size. */
#define CLOSE 0.07 /* what is further from a limb is cloth, or another limb */
#define SHORTEST_LIMB 0.02
#define TWINS_MOVED 0.012
#define CENTRE_MOVED 0.025
#define FAR_OFF 0.08

#define TWINS_TURNED 8 /* degrees */
#define EXPLAINS 0.5
#define LOST_FOLLOWING 0.4
#define LOST_TO_TRUNK 0.8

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
        slice.is_clad &= met->distance < CLOSE * knife->survey->anatomy->size;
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

static void weigh_parts(struct survey *survey)
{
    for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
         face++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t part = part_at(survey, face->corners[corner]);
            if (part == NONE)
                continue;
            struct mass *mass = &survey->masses[part];
            mass->area += face->area;
            mass->centre =
                plus(mass->centre, scaled(vertex_at(survey, face->corners[corner]), face->area));
        }
    }
    for (struct mass *mass = survey->masses; mass < survey->masses + survey->model->skeleton.count;
         mass++)
        mass->centre = scaled(mass->centre, mass->area > 0 ? 1 / mass->area : 0);
}

void survey_limbs(struct survey *survey, struct arena *arena)
{
    survey->masses = NEW(arena, struct mass, survey->model->skeleton.count);
    float *heights = NEW(arena, float, survey->vertex_count);
    if (arena->job->failed)
        return;
    weigh_parts(survey);
    for (uint32_t i = 0; i < survey->anatomy->limb_count; i++)
        slice_limb(survey, i, heights);
    arena_release(arena, heights);
}

struct footing footing_of(const struct survey *survey)
{
    const struct anatomy *anatomy = survey->anatomy;
    double shins[2] = {NAN, NAN}, sole = NAN;
    for (uint32_t i = anatomy->limb_count; i-- > 0;) {
        const struct bone *limb = &anatomy->bones[anatomy->limbs[i]];
        const struct slice *lowest = &survey->slices[i][SLICES - 1];
        if (limb->kind == CALF && lowest->is_clad)
            shins[limb->side] = lowest->middle.x;
    }
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++) {
        if (is_in_limb(anatomy, survey->bones[vertex], FOOT))
            sole = fmin(sole, vertex_at(survey, vertex).y);
    }
    return (struct footing){fabs(shins[LEFT] - shins[RIGHT]), sole};
}

/* One limb of the actor beside its namesake. */
struct limb_pair {
    uint32_t node, other;
    const struct slice *own, *stock;
};

static bool pair_limb(const struct examination *exam, uint32_t index, struct limb_pair *pair)
{
    const struct anatomy *stock = exam->baseline->anatomy;
    *pair = (struct limb_pair){.node = exam->own->anatomy->limbs[index],
                               .own = exam->own->slices[index]};
    pair->other = namesake(exam->baseline, exam->own, pair->node);
    for (uint32_t i = 0; i < stock->limb_count; i++) {
        if (stock->limbs[i] == pair->other)
            pair->stock = exam->baseline->slices[i];
    }
    return pair->stock != NULL;
}

/* How far a limb lies off its bone; 0 if it does not. */
struct offset {
    double distance, degrees;
};

/* motion.md 3.6: the twins that follow a limb firmly have been turned or moved as one. */
static struct offset offset_of_twins(const struct examination *exam, uint32_t limb,
                                     const struct landmarks *twins, struct landmark *chosen)
{
    const struct bone *bones = exam->own->anatomy->bones;
    uint32_t count = 0;
    struct vector shift = {0};
    for (const struct landmark *twin = twins->items; twin < twins->items + twins->count; twin++) {
        if (twin->is_firm && bones[twin->bone].part == limb) {
            chosen[count++] = *twin;
            shift = plus(shift, minus(twin->own, twin->baseline));
        }
    }
    if (count < LEAST_TWINS)
        return (struct offset){0};
    struct fit fit = fit_landmarks(chosen, count, false);
    /* A hand that is made larger about its wrist, or about its middle, is still in its place. */
    double moved = fmin(length_of(shift) / count,
                        apart(bones[limb].joint, transformed(&fit.map, bones[limb].joint)));
    bool is_off = fit.degrees > TWINS_TURNED || moved > TWINS_MOVED * exam->size;
    return is_off && fit.after < EXPLAINS * fit.before ? (struct offset){fit.before, fit.degrees}
                                                       : (struct offset){0};
}

/* motion.md 3.6: the bone runs outside what it carries, where the baseline's runs inside. */
static struct offset offset_of_centre(const struct examination *exam, const struct limb_pair *pair)
{
    const struct mass *own = &exam->own->masses[pair->node];
    const struct mass *stock = &exam->baseline->masses[pair->other];
    int inside = 0, usually = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        inside += pair->own[slice].is_inside || pair->own[slice].is_clad;
        usually += pair->stock[slice].is_inside && pair->stock[slice].is_clad;
    }
    const struct anatomy *anatomy = exam->own->anatomy;
    double further = distance_to_bone(anatomy, pair->node, own->centre) -
                     distance_to_bone(anatomy, pair->node, stock->centre);
    bool is_off = inside == 0 && usually >= 2 && own->area > stock->area / 4 && stock->area > 0 &&
                  further > CENTRE_MOVED * exam->size;
    return (struct offset){is_off ? apart(own->centre, stock->centre) : 0, NAN};
}

static void diagnose_bind_pose(const struct examination *exam, const struct landmarks *landmarks)
{
    struct landmark *chosen = NEW(exam->scratch, struct landmark, landmarks->count);
    uint32_t off[MOST_LIMBS], count = 0, worst = NONE;
    struct offset most = {0};
    double sum = 0;
    for (uint32_t i = 0; chosen && i < exam->own->anatomy->limb_count; i++) {
        struct limb_pair pair;
        if (!pair_limb(exam, i, &pair))
            continue;
        struct offset offset = {0};
        if (landmarks->are_twins)
            offset = offset_of_twins(exam, pair.node, landmarks, chosen);
        if (offset.distance == 0)
            offset = offset_of_centre(exam, &pair);
        if (offset.distance > 0)
            off[count++] = pair.node;
        if (offset.distance > most.distance) {
            most = offset;
            worst = pair.node;
        }
        sum += offset.distance;
    }
    if (!count)
        return;
    const char *turn = most.degrees >= 1 ? format_string(exam->scratch, " and turned by %s degrees",
                                                         decimals(most.degrees, 0))
                                         : "";
    struct fault_location *fault = add_fault(
        exam, most.distance > FAR_OFF * exam->size ? MOTION_BIND_POSE_FAR : MOTION_BIND_POSE_OFF,
        sum * exam->centimetres, worst, "the limb at %s is off the bind pose, moved by %s cm%s%s",
        bone_name(exam->own, worst), in_cm(exam, most.distance), turn,
        and_more(count, count == 2 ? "limb" : "limbs"));
    mark_part(exam, fault, worst);
    for (uint32_t i = 0; i < count; i++)
        mark_part(exam, fault, off[i]);
}

/* The vertices beside a limb that follow something else. */
static void mark_strangers(const struct examination *exam, struct fault_location *fault,
                           uint32_t limb, uint32_t carrier)
{
    const struct survey *own = exam->own;
    const struct bone *bone = &own->anatomy->bones[limb];
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
        struct vector at = vertex_at(own, vertex);
        double along = nearest_along(bone->joint, bone->end, at);
        if ((own->bones[vertex] == carrier || own->bones[vertex] == limb) && along > 0 &&
            along < 1 && distance_to_bone(own->anatomy, limb, at) < CLOSE * exam->size)
            mark_vertex(exam, fault, vertex);
    }
}

/* Riggers differ most in how far the trunk reaches into a limb. */
static double allowed_loss(const struct anatomy *anatomy, uint32_t carrier)
{
    return carrier == NONE                    ? INFINITY
           : anatomy->bones[carrier].is_trunk ? LOST_TO_TRUNK
                                              : LOST_FOLLOWING;
}

/* motion.md 3.6: the surface close around a limb follows it much less than the baseline's does. */
static void diagnose_following(const struct examination *exam)
{
    const struct slice *worst = NULL;
    uint32_t limb = NONE, count = 0;
    double most = 0, sum = 0, usual = 0;
    for (uint32_t i = 0; i < exam->own->anatomy->limb_count; i++) {
        struct limb_pair pair;
        double lost = 0;
        for (int k = pair_limb(exam, i, &pair) ? SLICES : 0; k-- > 0;) {
            double loss = pair.stock[k].following - pair.own[k].following;
            if (!pair.own[k].is_clad || !pair.stock[k].is_clad ||
                loss <= allowed_loss(exam->own->anatomy, pair.own[k].carrier))
                continue;
            lost = fmax(lost, loss);
            if (loss > most) {
                most = loss;
                worst = &pair.own[k];
                limb = pair.node;
                usual = pair.stock[k].following;
            }
        }
        sum += lost;
        count += lost > 0;
    }
    if (!worst)
        return;
    mark_strangers(exam,
                   add_fault(exam, MOTION_WEIGHTS_WRONG_BONE, 100 * sum, limb,
                             "the limb at %s is weighted to the wrong bone, %s: it follows its own "
                             "by %s%%, and the baseline's by %s%%%s",
                             bone_name(exam->own, limb), bone_name(exam->own, worst->carrier),
                             decimals(100 * worst->following, 0), decimals(100 * usual, 0),
                             and_more(count, count == 2 ? "limb" : "limbs")),
                   limb, worst->carrier);
}

void diagnose_limbs(const struct examination *exam, const struct landmarks *landmarks)
{
    diagnose_bind_pose(exam, landmarks);
    diagnose_following(exam);
}
