#include "builder/scratch.h"
#include "humanoid.h"

#include <math.h>

/* A positive turn about X swings a hanging limb forwards. */
static const vec3 X_AXIS = {1, 0, 0}, Y_AXIS = {0, 1, 0}, Z_AXIS = {0, 0, 1};

/* In degrees. */
typedef struct {
    double arm_swing, elbow, hip, knee, ankle;
} limbs;

/* `phase` runs from 0 to 1 over the motion. */
static limbs limbs_at(humanoid_action action, double phase, bool is_left)
{
    double wave = sin(2 * M_PI * phase), cycle = 2 * M_PI * (phase + (is_left ? 0 : 0.5));
    double seated = phase * phase * (3 - 2 * phase);
    if (action == IDLE)
        return (limbs){.arm_swing = 2 * wave, .elbow = 15 + 4 * wave};
    if (action == SIT)
        return (limbs){20 * seated, 15 + 55 * seated, 85 * seated, 85 * seated, 0};
    double lift = fmax(0, cos(cycle));
    return (limbs){-22 * sin(cycle), 35 - 15 * sin(cycle), 4 + 24 * sin(cycle),
                   6 + 44 * lift * lift, 10 * lift * lift};
}

static void turn_side(quat *turns, limbs angles, bool is_left)
{
    int shift = is_left ? 0 : R_THIGH - L_THIGH;
    double outwards = is_left ? 1 : -1;
    turns[L_UPPER_ARM + shift] =
        quat_times(quat_about(X_AXIS, angles.arm_swing), quat_about(Z_AXIS, -72 * outwards));
    turns[L_FOREARM + shift] = quat_about(Y_AXIS, angles.elbow * outwards);
    turns[L_THIGH + shift] = quat_about(X_AXIS, angles.hip);
    turns[L_CALF + shift] = quat_about(X_AXIS, -angles.knee);
    turns[L_FOOT + shift] = quat_about(X_AXIS, angles.ankle);
}

static void set_key(figure_motion *motion, humanoid_action action, size_t key)
{
    double phase = (double)key / motion->fps, wave = sin(2 * M_PI * phase);
    quat turns[MESH_NODE];
    for (int bone = 0; bone < MESH_NODE; bone++)
        turns[bone] = NO_TURN;
    turn_side(turns, limbs_at(action, phase, true), true);
    turn_side(turns, limbs_at(action, phase, false), false);
    turns[SPINE] = action == SIT ? quat_about(X_AXIS, -20 * sin(M_PI * phase))
                                 : quat_about(Y_AXIS, (action == WALK ? -6 : 2) * wave);
    turns[HEAD] = quat_about(Y_AXIS, 6 * wave);
    for (int bone = 0; bone < MESH_NODE; bone++)
        motion->tracks[bone].rotations[key] = turns[bone];
}

/* How far the lowest joint of the feet is above its height in the bind pose. */
static double clearance(const figure *f, const figure_motion *motion, double time)
{
    static const int soles[] = {L_FOOT, L_TOE_NUB, R_FOOT, R_TOE_NUB};
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(soles); i++)
        least = fmin(least, bone_world(f, motion, soles[i], time).position.y -
                                bone_world(f, NULL, soles[i], 0).position.y);
    return least;
}

figure_motion humanoid_motion(const figure *f, humanoid_action action, unsigned fps)
{
    figure_motion motion = {scratch(MESH_NODE * sizeof(figure_track)), MESH_NODE, fps + 1, fps};
    for (int bone = 0; bone < MESH_NODE; bone++)
        motion.tracks[bone] = (figure_track){f->bones[bone].name, f->bones[bone].bind, NULL,
                                             scratch(motion.key_count * sizeof(quat))};
    for (size_t key = 0; key < motion.key_count; key++)
        set_key(&motion, action, key);

    vec3 *root = scratch(motion.key_count * sizeof *root);
    for (size_t key = 0; key < motion.key_count; key++) {
        root[key] = f->bones[BIP01].bind.position;
        root[key].y -= clearance(f, &motion, (double)key / fps);
    }
    motion.tracks[BIP01].positions = root;
    return motion;
}
