#include "humanoid.h"

#include "builder/scratch.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    int parent;
    vec3 at;       /* in the world, in centimetres */
    double radius; /* of the tube there */
} joint;

/* The right side is the mirror of the left. */
static const joint JOINTS[HUMANOID_BONES] = {
    [BIP01] = {"", NO_BONE, {0, 92, 0}, 0},
    [PELVIS] = {" Pelvis", BIP01, {0, 92, 0}, 14},
    [SPINE] = {" Spine", PELVIS, {0, 108, 0}, 11},
    [SPINE1] = {" Spine1", SPINE, {0, 128, 0}, 14},
    [NECK] = {" Neck", SPINE1, {0, 148, 0}, 6},
    [HEAD] = {" Head", NECK, {0, 157, 0}, 9},
    [HEAD_NUB] = {" HeadNub", HEAD, {0, 175, 0}, 7},
    [L_CLAVICLE] = {" L Clavicle", SPINE1, {4, 141, 0}, 5},
    [L_UPPER_ARM] = {" L UpperArm", L_CLAVICLE, {18, 141, 0}, 5},
    [L_FOREARM] = {" L Forearm", L_UPPER_ARM, {46, 141, 0}, 4},
    [L_HAND] = {" L Hand", L_FOREARM, {70, 141, 0}, 3},
    [L_FINGER_NUB] = {" L Finger0Nub", L_HAND, {84, 141, 0}, 2},
    [L_THIGH] = {" L Thigh", PELVIS, {9, 92, 0}, 7},
    [L_CALF] = {" L Calf", L_THIGH, {10.5, 50, 0}, 5.5},
    [L_FOOT] = {" L Foot", L_CALF, {12, 8, 0}, 4},
    [L_TOE] = {" L Toe0", L_FOOT, {12, 3, -12}, 3},
    [L_TOE_NUB] = {" L Toe0Nub", L_TOE, {12, 3, -19}, 3},
};

enum { LIMB_BONES = 5, TUBE_COUNT = 6 };

/* A tube follows the consecutive bones from `first` to `last`, where it ends. */
static const struct tube {
    int first, last;
    vec3 across; /* any direction that no bone of it points in */
} TUBES[TUBE_COUNT] = {
    {NECK, HEAD_NUB, {1, 0, 0}},           {PELVIS, NECK, {1, 0, 0}},
    {L_CLAVICLE, L_FINGER_NUB, {0, 0, 1}}, {R_CLAVICLE, R_FINGER_NUB, {0, 0, 1}},
    {L_THIGH, L_TOE_NUB, {1, 0, 0}},       {R_THIGH, R_TOE_NUB, {1, 0, 0}},
};

static joint joint_of(int bone)
{
    if (JOINTS[bone].name)
        return JOINTS[bone];
    joint mirrored = JOINTS[bone - LIMB_BONES];
    mirrored.name = text_format(" R%s", mirrored.name + 2);
    mirrored.at.x = -mirrored.at.x;
    if (mirrored.parent > HEAD_NUB)
        mirrored.parent += LIMB_BONES;
    return mirrored;
}

static void add_bones(figure *f, const humanoid_style *style)
{
    f->bone_count = HUMANOID_BONES;
    f->bones = scratch(HUMANOID_BONES * sizeof *f->bones);
    for (int bone = 0; bone < MESH_NODE; bone++) {
        joint j = joint_of(bone);
        char *name = text_format("%s%s", style->prefix, j.name);
        for (char *c = name; *c; c++)
            if (*c == ' ')
                *c = style->separator;
        vec3 offset = j.parent == NO_BONE ? j.at : vec3_sub(j.at, joint_of(j.parent).at);
        f->bones[bone] = (figure_bone){name, j.parent, {vec3_scale(offset, style->unit), NO_TURN}};
    }
    f->bones[MESH_NODE] = (figure_bone){"figure", NO_BONE, {{0, 0, 0}, NO_TURN}};
    f->mesh_bone = MESH_NODE;
}

static vec3 bone_direction(int bone)
{
    return vec3_unit(vec3_sub(joint_of(bone + 1).at, joint_of(bone).at));
}

/* The middle of a ring: its place, its weights, and the tube's direction as its normal. Towards
 * each joint the neighbouring bone takes over up to half of the weight. */
static figure_vertex tube_axis(const struct tube *tube, int bone, double along)
{
    const double reach = 0.4;
    int neighbour = along < 0.5 ? bone - 1 : bone + 1;
    double nearness = fmax(0, 1 - fmin(along, 1 - along) / reach);
    if (neighbour < tube->first || neighbour == tube->last)
        neighbour = bone;
    double share = neighbour == bone ? 0 : nearness * nearness * (3 - 2 * nearness) / 2;
    return (figure_vertex){
        .position = vec3_add(vec3_scale(joint_of(bone).at, 1 - along),
                             vec3_scale(joint_of(bone + 1).at, along)),
        .normal = vec3_unit(vec3_add(vec3_scale(bone_direction(bone), 1 - share),
                                     vec3_scale(bone_direction(neighbour), share))),
        .bones = {bone, neighbour},
        .weights = {1 - share, share},
    };
}

static uint32_t add_vertex(figure *f, const humanoid_style *style, figure_vertex vertex)
{
    vertex.position = vec3_scale(vertex.position, style->unit);
    f->vertices[f->vertex_count] = vertex;
    return (uint32_t)f->vertex_count++;
}

static void add_triangle(figure *f, uint32_t a, uint32_t b, uint32_t c)
{
    memcpy(&f->indices[f->index_count], (uint32_t[]){a, b, c}, 3 * sizeof a);
    f->index_count += 3;
}

/* The first vertex is repeated at the end, for the texture's seam. */
static void add_ring(figure *f, const humanoid_style *style, const struct tube *tube,
                     figure_vertex axis, double radius)
{
    vec3 first = vec3_unit(vec3_cross(axis.normal, tube->across));
    for (unsigned side = 0; side <= style->sides; side++) {
        figure_vertex vertex = axis;
        vertex.u = (double)side / style->sides;
        vertex.normal = quat_turn(quat_about(axis.normal, 360 * vertex.u), first);
        vertex.position = vec3_add(axis.position, vec3_scale(vertex.normal, radius));
        add_vertex(f, style, vertex);
    }
}

static void add_cap(figure *f, const humanoid_style *style, figure_vertex axis, uint32_t ring,
                    bool at_end)
{
    axis.normal = vec3_scale(axis.normal, at_end ? 1 : -1);
    axis.u = 0.5;
    uint32_t centre = add_vertex(f, style, axis);
    for (uint32_t corner = ring; corner < ring + style->sides; corner++)
        add_triangle(f, centre, corner + !at_end, corner + at_end);
}

/* Each tube takes one horizontal band of the texture. */
static void add_tube(figure *f, const humanoid_style *style, int band)
{
    const struct tube *tube = &TUBES[band];
    unsigned steps = (unsigned)(tube->last - tube->first) * style->rings, around = style->sides + 1;
    uint32_t start = (uint32_t)f->vertex_count;
    figure_vertex ends[2] = {0};
    for (unsigned step = 0; step <= steps; step++) {
        unsigned segment = (step - (step == steps)) / style->rings;
        int bone = tube->first + (int)segment;
        double along = (double)step / style->rings - segment;
        figure_vertex axis = tube_axis(tube, bone, along);
        axis.v = (band + (double)step / steps) / TUBE_COUNT;
        add_ring(f, style, tube, axis,
                 joint_of(bone).radius * (1 - along) + joint_of(bone + 1).radius * along);
        ends[step > 0] = axis;
    }
    for (uint32_t ring = start; ring < start + steps * around; ring += around) {
        for (uint32_t corner = ring; corner < ring + style->sides; corner++) {
            add_triangle(f, corner, corner + 1, corner + around);
            add_triangle(f, corner + 1, corner + around + 1, corner + around);
        }
    }
    add_cap(f, style, ends[0], start, false);
    add_cap(f, style, ends[1], start + steps * around, true);
}

figure humanoid(humanoid_style style)
{
    style.sides = style.sides ? style.sides : 8;
    style.rings = style.rings ? style.rings : 4;
    style.unit = style.unit > 0 ? style.unit : 1;
    style.prefix = style.prefix ? style.prefix : "Bip01";
    if (!style.separator)
        style.separator = ' ';

    size_t most_vertices = (size_t)2 * HUMANOID_BONES * style.rings * (style.sides + 1);
    figure f = {.material = "figure.surface", .texture = "figure_surface"};
    f.vertices = scratch(most_vertices * sizeof *f.vertices);
    f.indices = scratch(6 * most_vertices * sizeof *f.indices);
    add_bones(&f, &style);
    for (int band = 0; band < TUBE_COUNT; band++) {
        bool is_head = TUBES[band].last == HEAD_NUB;
        if (style.part != (is_head ? BODY_ONLY : HEAD_ONLY))
            add_tube(&f, &style, band);
    }
    return f;
}
