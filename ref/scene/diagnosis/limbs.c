/* Limbs that lie off their bones, or follow the wrong ones (spec/motion.md 3.6). */
#include "core/findings.h"
#include "scene/diagnosis/survey.h"

enum { LEAST_TWINS = 6, MOST_FINGER_BONES = 32 };

/* Shares of the size. */
#define TWINS_MOVED 0.012
#define CENTRE_MOVED 0.025
#define FAR_OFF 0.08
#define FAR_CARRIER 0.3

/* Degrees. */
#define TWINS_TURNED 8
#define FINGERS_TURNED 20

#define EXPLAINS 0.5
#define EXPLAINS_FINGERS 0.75
#define LOST_FOLLOWING 0.4
#define LOST_TO_TRUNK 0.8
#define LOST_TO_FAR_TRUNK 0.26
#define LOST_TO_FAR_LIMB 0.05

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
    for (uint32_t index = 0; index < twins->count; index++) {
        const struct landmark *twin = &twins->items[index];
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

/* motion.md 3.6: in another mesh, what the finger bones carry is turned as one. */
static struct offset offset_of_fingers(const struct examination *exam, uint32_t limb)
{
    const struct survey *own = exam->own, *stock = exam->baseline;
    struct landmark fingers[MOST_FINGER_BONES];
    uint32_t count = 0;
    for (uint32_t node = 0; node < own->model->skeleton.count && count < MOST_FINGER_BONES;
         node++) {
        uint32_t other = own->anatomy->bones[node].part == limb ? namesake(stock, own, node) : NONE;
        if (other != NONE && own->bone_masses[node].area > 0 && stock->bone_masses[other].area > 0)
            fingers[count++] = (struct landmark){
                own->bone_masses[node].centre, stock->bone_masses[other].centre, node, NONE, true};
    }
    if (count < LEAST_TWINS)
        return (struct offset){0};
    struct fit fit = fit_landmarks(fingers, count, false);
    return fit.degrees > FINGERS_TURNED && fit.after < EXPLAINS_FINGERS * fit.before
               ? (struct offset){fit.before, fit.degrees}
               : (struct offset){0};
}

/* motion.md 3.6: shoes differ in length and height, but each is as wide to the left as to the
 * right. */
static struct offset offset_of_foot(const struct examination *exam, const struct limb_pair *pair)
{
    const struct mass *own = &exam->own->masses[pair->node];
    const struct mass *stock = &exam->baseline->masses[pair->other];
    double ankle = exam->own->anatomy->bones[pair->node].joint.x;
    double aside = fabs(own->centre.x - stock->centre.x);
    bool is_off = own->area < 3 * stock->area && own->area > stock->area / 4 &&
                  fabs(own->centre.y - stock->centre.y) < CLOSE_TO_LIMB * exam->size &&
                  aside > CENTRE_MOVED * exam->size &&
                  fabs(own->centre.x - ankle) > fabs(stock->centre.x - ankle);
    return (struct offset){is_off ? aside : 0, NAN};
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

void diagnose_bind_pose(const struct examination *exam, const struct landmarks *landmarks)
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
        else if (exam->own->anatomy->bones[pair.node].kind == HAND)
            offset = offset_of_fingers(exam, pair.node);
        if (offset.distance == 0)
            offset = offset_of_centre(exam, &pair);
        if (offset.distance == 0 && exam->own->anatomy->bones[pair.node].kind == FOOT)
            offset = offset_of_foot(exam, &pair);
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
            along < 1 && distance_to_bone(own->anatomy, limb, at) < CLOSE_TO_LIMB * exam->size)
            mark_vertex(exam, fault, vertex);
    }
}

/* Riggers differ most in how far the trunk reaches into a limb, and not in what is out of reach.
 * But single vertices on a far bone are named as such. */
static double allowed_loss(const struct examination *exam, uint32_t limb, const struct slice *slice)
{
    const struct anatomy *anatomy = exam->own->anatomy;
    if (slice->carrier == NONE)
        return INFINITY;
    bool is_trunk = anatomy->bones[slice->carrier].is_trunk;
    if (!has_fault(exam, MOTION_WEIGHTS_FAR) &&
        distance_to_bone(anatomy, slice->carrier, slice->middle) >
            fmax(reach_of_bone(anatomy, slice->carrier, limb), FAR_CARRIER * anatomy->size))
        return is_trunk ? LOST_TO_FAR_TRUNK : LOST_TO_FAR_LIMB;
    return is_trunk ? LOST_TO_TRUNK : LOST_FOLLOWING;
}

/* motion.md 3.6: the surface close around a limb follows it much less than the baseline's does. */
void diagnose_following(const struct examination *exam)
{
    const struct slice *worst = NULL;
    uint32_t limb = NONE, count = 0;
    double most = 0, sum = 0, usual = 0;
    bool is_in_leg = false;
    for (uint32_t i = 0; i < exam->own->anatomy->limb_count; i++) {
        struct limb_pair pair;
        double lost = 0;
        for (int k = pair_limb(exam, i, &pair) ? SLICES : 0; k-- > 0;) {
            double loss = pair.stock[k].following - pair.own[k].following;
            if (!pair.own[k].is_clad || !pair.stock[k].is_clad ||
                loss <= allowed_loss(exam, pair.node, &pair.own[k]))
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
        is_in_leg |= lost > 0 && leg_of(exam->own->anatomy, pair.node) != NO_SIDE;
    }
    if (!worst)
        return;
    struct fault_location *fault =
        add_fault(exam, MOTION_WEIGHTS_WRONG_BONE, 100 * sum, limb,
                  "the mesh around %s is weighted to the wrong bone, %s: the right bone has "
                  "%s%% of the weight there, but %s%% in the baseline%s",
                  bone_name(exam->own, limb), bone_name(exam->own, worst->carrier),
                  decimals(100 * worst->following, 0), decimals(100 * usual, 0),
                  also_in(count, count == 2 ? "limb" : "limbs"));
    mark_strangers(exam, fault, limb, worst->carrier);
    if (fault)
        fault->is_in_leg |= is_in_leg;
}
