#include "builder/words.h"
#include "figure.h"

#include <math.h>

int find_bone(const figure *f, const char *name)
{
    for (size_t i = 0; i < f->bone_count; i++)
        if (same(f->bones[i].name, name))
            return (int)i;
    return NO_BONE;
}

static quat between(quat a, quat b, double fraction)
{
    double keep = 1 - fraction;
    double take = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -fraction : fraction;
    quat q = {keep * a.x + take * b.x, keep * a.y + take * b.y, keep * a.z + take * b.z,
              keep * a.w + take * b.w};
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static placement sample(const figure_motion *motion, const figure_track *track, double time)
{
    double frame = fmin(fmax(time * motion->fps, 0), (double)motion->key_count - 1);
    size_t before = (size_t)floor(frame), after = (size_t)ceil(frame);
    double fraction = frame - floor(frame);
    placement local = track->pose;
    if (track->positions)
        local.position = vec3_add(vec3_scale(track->positions[before], 1 - fraction),
                                  vec3_scale(track->positions[after], fraction));
    if (track->rotations)
        local.rotation = between(track->rotations[before], track->rotations[after], fraction);
    return local;
}

static placement bone_local(const figure_bone *bone, const figure_motion *motion, double time)
{
    for (size_t i = 0; motion && i < motion->track_count; i++)
        if (same(motion->tracks[i].name, bone->name))
            return sample(motion, &motion->tracks[i], time);
    return bone->bind;
}

static vec3 to_outer(placement frame, vec3 point)
{
    return vec3_add(frame.position, quat_turn(frame.rotation, point));
}

static vec3 to_inner(placement frame, vec3 point)
{
    quat q = frame.rotation;
    return quat_turn((quat){-q.x, -q.y, -q.z, q.w}, vec3_sub(point, frame.position));
}

placement bone_world(const figure *f, const figure_motion *motion, int bone, double time)
{
    placement local = bone_local(&f->bones[bone], motion, time);
    if (f->bones[bone].parent == NO_BONE)
        return local;
    placement parent = bone_world(f, motion, f->bones[bone].parent, time);
    return (placement){to_outer(parent, local.position),
                       quat_times(parent.rotation, local.rotation)};
}

vec3 posed_vertex(const figure *f, const figure_motion *motion, size_t vertex, double time)
{
    const figure_vertex *v = &f->vertices[vertex];
    vec3 sum = {0, 0, 0};
    for (int i = 0; i < VERTEX_WEIGHTS; i++) {
        vec3 on_bone = to_inner(bone_world(f, NULL, v->bones[i], 0), v->position);
        vec3 moved = to_outer(bone_world(f, motion, v->bones[i], time), on_bone);
        sum = vec3_add(sum, vec3_scale(moved, v->weights[i]));
    }
    return sum;
}

static double four_decimals(double value)
{
    return round(value * 1e4) / 1e4 + 0.0; /* the sum turns -0 into 0 */
}

static cJSON *point_json(vec3 p)
{
    double rounded[] = {four_decimals(p.x), four_decimals(p.y), four_decimals(p.z)};
    return cJSON_CreateDoubleArray(rounded, 3);
}

cJSON *expected_pose(const figure *f, const figure_motion *motion, double time)
{
    cJSON *result = cJSON_CreateObject(), *mesh = cJSON_CreateObject();
    cJSON *nodes = cJSON_AddArrayToObject(result, "nodes");
    for (size_t i = 0; i < f->bone_count; i++) {
        cJSON *node = cJSON_CreateObject();
        cJSON_AddStringToObject(node, "name", f->bones[i].name);
        cJSON_AddItemToObject(node, "world",
                              point_json(bone_world(f, motion, (int)i, time).position));
        cJSON_AddItemToArray(nodes, node);
    }
    cJSON_AddItemToArray(cJSON_AddArrayToObject(result, "meshes"), mesh);
    cJSON *positions = cJSON_AddArrayToObject(mesh, "positions");
    for (size_t i = 0; i < f->vertex_count; i++)
        cJSON_AddItemToArray(positions, point_json(posed_vertex(f, motion, i, time)));
    return result;
}
