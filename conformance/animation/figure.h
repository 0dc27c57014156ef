/* An actor and a motion as plain data in scratch memory. A generator makes one, edits whatever it
 * likes, and then writes it as a file or asks where things end up. */
#ifndef CONFORMANCE_FIGURE_H
#define CONFORMANCE_FIGURE_H

#include "builder/bytes.h"

#include <cJSON.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} vec3;

typedef struct {
    double x, y, z, w;
} quat;

/* Relative to the parent. Figures have no scale; the rigs in poses.cases cover that. */
typedef struct {
    vec3 position;
    quat rotation;
} placement;

enum { NO_BONE = -1, VERTEX_WEIGHTS = 4 };

typedef struct {
    const char *name;
    int parent; /* an earlier bone, or NO_BONE */
    placement bind;
} figure_bone;

typedef struct {
    vec3 position, normal;
    double u, v;
    int bones[VERTEX_WEIGHTS];
    double weights[VERTEX_WEIGHTS]; /* unused ones are 0 */
} figure_vertex;

/* A figure has one skinned mesh with one material. */
typedef struct {
    figure_bone *bones;
    figure_vertex *vertices;
    uint32_t *indices;
    size_t bone_count, vertex_count, index_count;
    int mesh_bone;
    const char *material, *texture;
    const char *morph; /* or NULL: a target that moves every vertex by `morph_shift` */
    vec3 morph_shift;
} figure;

/* Key i of a channel is at i / fps seconds. A NULL channel has no keys, and gives `pose`. */
typedef struct {
    const char *name;
    placement pose;
    vec3 *positions;
    quat *rotations;
} figure_track;

typedef struct {
    figure_track *tracks;
    size_t track_count, key_count;
    unsigned fps;
} figure_motion;

/* geometry.c */
#define NO_TURN ((quat){0, 0, 0, 1})
vec3 vec3_add(vec3 a, vec3 b);
vec3 vec3_sub(vec3 a, vec3 b);
vec3 vec3_scale(vec3 a, double factor);
vec3 vec3_cross(vec3 a, vec3 b);
vec3 vec3_unit(vec3 a);
quat quat_about(vec3 unit_axis, double degrees);
quat quat_times(quat second, quat first);
vec3 quat_turn(quat q, vec3 point);

/* oracle.c: spec/posing.md in f64, with quaternions where the reference has matrices. Names must
 * match exactly. A NULL motion gives the bind pose. */
int find_bone(const figure *f, const char *name);
placement bone_world(const figure *f, const figure_motion *motion, int bone, double time);
vec3 posed_vertex(const figure *f, const figure_motion *motion, size_t vertex, double time);
/* The result that the animation profile expects, to four decimals. */
cJSON *expected_pose(const figure *f, const figure_motion *motion, double time);

/* write.c. The forms are those of spec/emfx.md 3.2; X4 mostly uses C. */
typedef enum { LITTLE_END, BIG_END } byte_order;
typedef enum { FORM_A, FORM_B, FORM_C } track_form;
bytes write_xac(const figure *f, byte_order order);
bytes write_xsm(const figure_motion *motion, track_form form, byte_order order);

#endif
