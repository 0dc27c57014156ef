#include "measures.h"

#include "builder/scratch.h"

#include <math.h>
#include <string.h>

typedef struct {
    double tear, stretch, feet, ground;
} measures;

static double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double distance(vec3 a, vec3 b)
{
    return sqrt(dot(vec3_sub(a, b), vec3_sub(a, b)));
}

/* Weights are compared as the file holds them. */
static int dominant(const figure_vertex *vertex)
{
    int best = 0;
    for (int i = 1; i < VERTEX_WEIGHTS; i++)
        if ((float)vertex->weights[i] > (float)vertex->weights[best])
            best = i;
    return vertex->bones[best];
}

static int first_child(const figure *f, int bone)
{
    for (int child = 0; child < (int)f->bone_count; child++)
        if (f->bones[child].parent == bone)
            return child;
    return NO_BONE;
}

static double mean_tear(const figure *f, const vec3 *joints, const vec3 *posed)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < f->vertex_count; i++) {
        int bone = dominant(&f->vertices[i]), child = first_child(f, bone);
        if (child == NO_BONE)
            continue;
        vec3 axis = vec3_sub(joints[child], joints[bone]);
        double along = dot(vec3_sub(posed[i], joints[bone]), axis) / dot(axis, axis);
        sum +=
            distance(posed[i], vec3_add(joints[bone], vec3_scale(axis, fmin(fmax(along, 0), 1))));
        count++;
    }
    return sum / count;
}

static double mean_foot_x(const figure *f, const vec3 *posed, const char *side)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < f->vertex_count; i++) {
        const char *name = f->bones[dominant(&f->vertices[i])].name;
        if (strstr(name, side) && (strstr(name, "Foot") || strstr(name, "Toe"))) {
            sum += posed[i].x;
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

static measures measure_figure(const figure *f, const figure_motion *motion, double time)
{
    vec3 *joints = scratch(f->bone_count * sizeof *joints);
    vec3 *posed = scratch(f->vertex_count * sizeof *posed);
    measures m = {.stretch = 1, .ground = INFINITY};
    for (size_t bone = 0; bone < f->bone_count; bone++)
        joints[bone] = bone_world(f, motion, (int)bone, time).position;
    for (size_t i = 0; i < f->vertex_count; i++) {
        posed[i] = posed_vertex(f, motion, i, time);
        m.ground = fmin(m.ground, posed[i].y);
    }
    for (size_t i = 0; i < f->index_count; i++) {
        uint32_t a = f->indices[i], b = f->indices[i - i % 3 + (i + 1) % 3];
        double rest = distance(f->vertices[a].position, f->vertices[b].position);
        m.stretch = fmax(m.stretch, distance(posed[a], posed[b]) / rest);
    }
    m.tear = mean_tear(f, joints, posed);
    m.feet = fabs(mean_foot_x(f, posed, " L ") - mean_foot_x(f, posed, " R "));
    return m;
}

static measures measure_motion(const character *c, const figure_motion *motion)
{
    measures all = {.ground = INFINITY};
    double frames = (double)motion->key_count;
    for (size_t key = 0; key < motion->key_count; key++) {
        double time = (double)key / motion->fps;
        measures head = measure_figure(&c->head, motion, time);
        measures body = measure_figure(&c->body, motion, time);
        all.tear += (head.tear + body.tear) / 2 / frames;
        all.stretch = fmax(all.stretch, fmax(head.stretch, body.stretch));
        all.feet += body.feet / frames;
        all.ground = fmin(all.ground, fmin(head.ground, body.ground));
    }
    return all;
}

static void add_metric(cJSON *metrics, const char *name, double mod, double baseline)
{
    cJSON *metric = cJSON_AddObjectToObject(metrics, name);
    cJSON_AddNumberToObject(metric, "mod", round(mod * 1000) / 1000 + 0.0);
    cJSON_AddNumberToObject(metric, "vanilla", round(baseline * 1000) / 1000 + 0.0);
}

cJSON *expected_animation(const char *name, const character *mod, const character *baseline,
                          const figure_motion *motion)
{
    measures own = measure_motion(mod, motion), stock = measure_motion(baseline, motion);
    cJSON *animation = cJSON_CreateObject();
    cJSON_AddStringToObject(animation, "name", name);
    cJSON_AddNumberToObject(animation, "duration_s", 1);
    cJSON_AddNumberToObject(animation, "frame_rate", motion->fps);
    cJSON_AddNumberToObject(animation, "matched", 1);
    cJSON *metrics = cJSON_AddObjectToObject(animation, "metrics");
    add_metric(metrics, "joint_tear_cm", own.tear, stock.tear);
    add_metric(metrics, "edge_stretch", own.stretch, stock.stretch);
    add_metric(metrics, "feet_gap_cm", own.feet, stock.feet);
    add_metric(metrics, "ground_gap_min_cm", own.ground, stock.ground);
    return animation;
}
