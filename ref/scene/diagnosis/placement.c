/* A mesh or a skeleton that is out of place as a whole (spec/motion.md 3.5). */
#include "core/findings.h"
#include "scene/diagnosis/survey.h"

#include <stdlib.h>

enum { LEAST_LANDMARKS = 6, LEAST_ROUGH_LANDMARKS = 4, GROSS_SCALE = 4 };

/* A fit counts if it leaves under this share of the distances, and under LOOSEST of the size. */
#define EXPLAINS 0.5
#define EXPLAINS_TWINS 0.25
#define LOOSEST 0.04
#define EXACT 0.001
#define STRETCH_LEFT 0.002
/* How far a fit must move a joint, as a share of the size. */
#define TWINS_MOVED 0.015
#define CENTRES_MOVED 0.025
/* These are faults even about a joint that stays in place, as in a head. */
#define PLAIN_SCALE 1.3
#define PLAIN_DEGREES 10
#define FAR_OFF 0.25
/* These are faults even in a mesh that fits only roughly. */
#define ROUGH_SCALE 2
#define ROUGH_DEGREES 45

struct ranked {
    double distance;
    uint32_t index;
};

static int compare_ranks(const void *a, const void *b)
{
    const struct ranked *left = a, *right = b;
    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    return (left->index > right->index) - (left->index < right->index);
}

/* Fits again without the fifth that fitted worst: a shield or a hat is no part of the question. */
static struct fit refit(const struct examination *exam, const struct landmarks *all,
                        const struct fit *first)
{
    struct ranked *ranks = NEW(exam->scratch, struct ranked, all->count);
    struct landmark *kept = NEW(exam->scratch, struct landmark, all->count);
    if (!ranks || !kept)
        return *first;
    for (uint32_t i = 0; i < all->count; i++) {
        double distance =
            apart(all->items[i].own, transformed(&first->map, all->items[i].baseline));
        ranks[i] = (struct ranked){isnan(distance) ? INFINITY : distance, i};
    }
    qsort(ranks, all->count, sizeof *ranks, compare_ranks);
    uint32_t count = all->count - all->count / 5;
    for (uint32_t i = 0; i < count; i++)
        kept[i] = all->items[ranks[i].index];
    return fit_landmarks(kept, count, first->is_mirrored);
}

static bool explains(const struct examination *exam, const struct landmarks *landmarks,
                     const struct fit *fit)
{
    return fit->after < (landmarks->are_twins ? EXPLAINS_TWINS : EXPLAINS) * fit->before &&
           fit->after <= LOOSEST * exam->size * fit->scale;
}

static bool is_plain_scale(double scale)
{
    return scale > PLAIN_SCALE || scale < 1 / PLAIN_SCALE;
}

/* The furthest that the fit moves a joint of the landmarks. */
static double joints_moved(const struct examination *exam, const struct landmarks *landmarks,
                           const struct fit *fit)
{
    double most = 0;
    for (uint32_t i = 0; i < landmarks->count; i++) {
        struct vector joint = exam->own->anatomy->bones[landmarks->items[i].bone].joint;
        most = fmax(most, apart(joint, transformed(&fit->map, joint)));
    }
    return most;
}

static const char *axis_name(struct vector v)
{
    double x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
    return x >= y && x >= z ? "X" : y >= z ? "Y" : "Z";
}

static const char *scale_hint(double scale)
{
    static const struct {
        double factor;
        const char *text;
    } units[] = {{100, " (metres and centimetres)"},
                 {2.54, " (inches and centimetres)"},
                 {39.37, " (metres and inches)"},
                 {1000, " (metres and millimetres)"}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (fabs(fmax(scale, 1 / scale) / units[i].factor - 1) < 0.05)
            return units[i].text;
    }
    return "";
}

static void add_scale(const struct examination *exam, const char *what, double scale)
{
    /* A mesh in a single point has no scale to divide by. */
    double factor = fmax(scale, 1 / fmax(scale, 1e-9));
    add_fault(exam, MOTION_SCALE, factor, NONE,
              "the %s has the wrong scale, %s: it is %s times too %s%s", what,
              significant(scale, 3), decimals(factor, factor < 10 ? 2 : 0),
              scale > 1 ? "large" : "small", scale_hint(scale));
}

static void add_shift(const struct examination *exam, const char *what, struct vector shift)
{
    add_fault(exam, MOTION_SHIFTED, length_of(shift) * exam->centimetres, NONE,
              "the %s is moved off its place by %s cm: X %s, Y %s, Z %s", what,
              in_cm(exam, length_of(shift)), in_cm(exam, shift.x), in_cm(exam, shift.y),
              in_cm(exam, shift.z));
}

static void add_mirror(const struct examination *exam, const char *what, const struct fit *fit,
                       bool may_be_swapped)
{
    const double(*m)[4] = fit->map.at;
    struct vector reversal = {fit->scale - m[0][0], fit->scale - m[1][1], fit->scale - m[2][2]};
    add_fault(exam, MOTION_MIRRORED, 1, NONE, "the %s is mirrored along %s%s", what,
              axis_name(reversal),
              may_be_swapped ? ", or its left and right weights are swapped" : "");
}

/* motion.md 3.5: of scale, turn and shift, the fault is the first that is plain, else the one that
 * moves the landmarks furthest. */
static void add_fit(const struct examination *exam, const char *what,
                    const struct landmarks *landmarks, const struct fit *fit)
{
    struct vector centre = {0};
    double spread = 0;
    for (uint32_t i = 0; i < landmarks->count; i++)
        centre = plus(centre, scaled(landmarks->items[i].baseline, 1.0 / landmarks->count));
    for (uint32_t i = 0; i < landmarks->count; i++)
        spread += apart(landmarks->items[i].baseline, centre) / landmarks->count;
    struct vector shift = minus(transformed(&fit->map, centre), centre);
    /* Both are mostly made about the origin, and then they shift the centre as well. */
    double lever = spread + length_of(centre), by_scale = fabs(fit->scale - 1) * lever;
    double by_turn = fit->degrees / DEGREES_IN_A_RADIAN * lever, by_shift = length_of(shift);
    if (is_plain_scale(fit->scale) || (by_scale > by_turn && by_scale > by_shift))
        add_scale(exam, what, fit->scale);
    else if (fit->degrees > PLAIN_DEGREES || by_turn > by_shift)
        add_fault(exam, MOTION_TURNED, fit->degrees, NONE,
                  "the %s is turned by %s degrees about %s", what, decimals(fit->degrees, 0),
                  axis_name(fit->axis));
    else
        add_shift(exam, what, shift);
}

void diagnose_skeleton_placement(const struct examination *exam)
{
    const struct anatomy *own = exam->own->anatomy;
    struct landmark items[MOST_LIMBS];
    struct landmarks joints = {items, 0, true};
    for (uint32_t i = 0; i < own->limb_count; i++) {
        uint32_t limb = own->limbs[i], other = namesake(exam->baseline, exam->own, limb);
        if (other != NONE) {
            items[joints.count++] =
                (struct landmark){own->bones[limb].joint,
                                  exam->baseline->anatomy->bones[other].joint, limb, NONE, true};
        }
    }
    if (joints.count < LEAST_LANDMARKS)
        return;
    struct fit fit = fit_landmarks(items, joints.count, false);
    struct fit mirror = fit_landmarks(items, joints.count, true);
    if (fit.before < EXACT * exam->size)
        return;
    if (fit.after < EXACT * exam->size * fit.scale)
        add_fit(exam, "whole actor", &joints, &fit);
    else if (mirror.after < EXACT * exam->size * mirror.scale)
        add_mirror(exam, "whole actor", &mirror, false);
}

/* The limb of the same kind on the other side that is nearest in the order of nodes, or NONE. */
static uint32_t opposite(const struct anatomy *anatomy, uint32_t limb)
{
    uint32_t found = NONE;
    for (uint32_t i = 0; i < anatomy->limb_count; i++) {
        uint32_t other = anatomy->limbs[i];
        if (anatomy->bones[other].kind == anatomy->bones[limb].kind &&
            anatomy->bones[other].side != anatomy->bones[limb].side &&
            (found == NONE || llabs((int64_t)other - limb) < llabs((int64_t)found - limb)))
            found = other;
    }
    return found;
}

static bool lies_opposite(const struct survey *survey, uint32_t limb)
{
    uint32_t other = limb == NONE ? NONE : opposite(survey->anatomy, limb);
    if (other == NONE || survey->masses[limb].area <= 0)
        return false;
    struct vector centre = survey->masses[limb].centre;
    return distance_to_bone(survey->anatomy, other, centre) <
           distance_to_bone(survey->anatomy, limb, centre) / 2;
}

/* motion.md 3.5: two limbs are swapped if what each carries lies at the other. */
static bool is_swapped(const struct examination *exam, uint32_t limb)
{
    return lies_opposite(exam->own, limb) &&
           lies_opposite(exam->own, opposite(exam->own->anatomy, limb)) &&
           !lies_opposite(exam->baseline, namesake(exam->baseline, exam->own, limb));
}

static uint32_t list_swapped(const struct examination *exam, uint32_t *swapped)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < exam->own->anatomy->limb_count; i++) {
        if (is_swapped(exam, exam->own->anatomy->limbs[i]))
            swapped[count++] = exam->own->anatomy->limbs[i];
    }
    return count;
}

/* motion.md 3.5: a scale along one axis, where no even scale explains as much. */
static bool diagnose_stretch(const struct examination *exam, const struct landmarks *landmarks,
                             const struct fit *even)
{
    struct fit fit = fit_stretch(landmarks->items, landmarks->count);
    if (!(fit.after < EXPLAINS_TWINS * even->after) || fit.after > STRETCH_LEFT * exam->size ||
        joints_moved(exam, landmarks, &fit) <= CENTRES_MOVED * exam->size || fit.scale <= 0)
        return false;
    add_scale(exam, format_string(exam->scratch, "mesh along %s", axis_name(fit.axis)), fit.scale);
    return true;
}

static bool diagnose_fit(const struct examination *exam, const struct landmarks *landmarks,
                         bool has_swapped)
{
    struct fit fit = fit_landmarks(landmarks->items, landmarks->count, false);
    struct fit mirror = fit_landmarks(landmarks->items, landmarks->count, true);
    /* To a symmetric body a mirror does what swapped weights do, but for its faces. */
    bool is_reversed = has_fault(exam, MOTION_WINDING) || has_fault(exam, MOTION_INSIDE_OUT);
    if (mirror.after < (is_reversed ? 1 : EXPLAINS) * fit.after &&
        explains(exam, landmarks, &mirror) &&
        (is_reversed || !has_swapped || mirror.after < EXACT * exam->size)) {
        add_mirror(exam, "mesh", &mirror, has_swapped && !is_reversed);
        return true;
    }
    if (has_swapped && mirror.after < fit.after)
        return false;
    if (landmarks->are_twins && diagnose_stretch(exam, landmarks, &fit))
        return true;
    fit = refit(exam, landmarks, &fit);
    double least = (landmarks->are_twins ? TWINS_MOVED : CENTRES_MOVED) * exam->size;
    if (!explains(exam, landmarks, &fit) ||
        !(joints_moved(exam, landmarks, &fit) > least || is_plain_scale(fit.scale) ||
          fit.degrees > PLAIN_DEGREES))
        return false;
    add_fit(exam, "mesh", landmarks, &fit);
    return true;
}

/* motion.md 3.5, bem-motion.md 6: limbs lie nearly in a plane, so a rough fit cannot tell a mirror
 * from half a turn. Both show as swapped sides. */
static bool diagnose_rough_fit(const struct examination *exam, const struct landmarks *landmarks,
                               bool has_swapped)
{
    struct fit fit = fit_landmarks(landmarks->items, landmarks->count, false);
    bool is_scaled = fit.scale > ROUGH_SCALE || fit.scale < 1.0 / ROUGH_SCALE;
    if (!(is_scaled || (fit.degrees > ROUGH_DEGREES && !has_swapped)) ||
        !(fit.after < EXPLAINS * fit.before))
        return false;
    add_fit(exam, "mesh", landmarks, &fit);
    return true;
}

struct bulk {
    struct vector centre;
    double radius;    /* the mean distance from the centre */
    double off_bones; /* and from the dominant bone */
};

static struct bulk bulk_of(const struct survey *survey)
{
    struct bulk bulk = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
             face++) {
            struct vector at = vertex_at(survey, face->corners[0]);
            uint32_t bone = survey->bones[face->corners[0]];
            if (pass == 0) {
                bulk.centre = plus(bulk.centre, scaled(at, 1.0 / survey->face_count));
            } else if (bone != NONE) {
                bulk.radius += apart(at, bulk.centre) / survey->face_count;
                bulk.off_bones += distance_to_bone(survey->anatomy, bone, at) / survey->face_count;
            }
        }
    }
    return bulk;
}

/* motion.md 3.5: a head or a hat has too few limbs to fit, so only gross faults show. */
static bool diagnose_bulk(const struct examination *exam)
{
    struct bulk own = bulk_of(exam->own), stock = bulk_of(exam->baseline);
    if (!(stock.radius > 0) || own.off_bones < 2 * stock.off_bones + FAR_OFF * exam->size)
        return false;
    double scale = own.radius / stock.radius, from = length_of(stock.centre);
    double reach = from > 0 ? length_of(own.centre) / from : scale;
    bool agree = reach < 2 * scale && scale < 2 * reach;
    if (agree && is_plain_scale(reach) && is_plain_scale(scale))
        add_scale(exam, "mesh", reach);
    else if (scale > GROSS_SCALE || scale < 1.0 / GROSS_SCALE)
        add_scale(exam, "mesh", scale);
    else
        add_shift(exam, "mesh", minus(own.centre, stock.centre));
    return true;
}

bool diagnose_placement(const struct examination *exam, const struct landmarks *landmarks)
{
    uint32_t swapped[MOST_LIMBS], count = list_swapped(exam, swapped);
    if (landmarks->count >= LEAST_LANDMARKS && !exam->baseline->lacks_weights &&
        diagnose_fit(exam, landmarks, count > 0))
        return true;
    if (landmarks->count >= LEAST_ROUGH_LANDMARKS && diagnose_rough_fit(exam, landmarks, count > 0))
        return true;
    if (!count)
        return landmarks->count < LEAST_LANDMARKS && diagnose_bulk(exam);
    struct fault_location *fault =
        add_fault(exam, MOTION_SIDES_SWAPPED, count, swapped[0],
                  "left and right are swapped: the vertices of %s lie at %s%s",
                  bone_name(exam->own, swapped[0]),
                  bone_name(exam->own, opposite(exam->own->anatomy, swapped[0])),
                  and_more(count, count == 2 ? "limb" : "limbs"));
    for (uint32_t i = 0; i < count; i++)
        mark_part(exam, fault, swapped[i]);
    return true;
}
