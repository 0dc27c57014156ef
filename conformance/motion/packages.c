/* The humanoid as a BEM package on its rig, with Endfield's bone names and in metres: sound, and
 * with one defect each (spec/bem-motion.md). A package has no skeleton, so no bone can be moved. */
#include "animation/gltf.h"
#include "animation/humanoid.h"
#include "builder/emit.h"

#include <math.h>
#include <string.h>

enum { FPS = 15, ACTIONS = 3 };
static const char *const ACTION_NAMES[ACTIONS] = {"idle", "walk", "sit"};
static const double CM = 0.01;

static figure upright(unsigned sides, const char *prefix)
{
    return humanoid((humanoid_style){
        .sides = sides, .rings = 3, .unit = CM, .prefix = prefix, .separator = '_'});
}

/* Endfield's characters face +Z, with their left at -X. */
static vec3 about_face(vec3 v)
{
    return (vec3){0 - v.x, v.y, 0 - v.z};
}

static figure endfield_figure(unsigned sides, const char *prefix)
{
    figure f = upright(sides, prefix);
    for (size_t bone = 0; bone < f.bone_count; bone++)
        f.bones[bone].bind.position = about_face(f.bones[bone].bind.position);
    for (figure_vertex *v = f.vertices; v < f.vertices + f.vertex_count; v++) {
        v->position = about_face(v->position);
        v->normal = about_face(v->normal);
    }
    f.material = "M_figure";
    return f;
}

/* The root only moves up and down. */
static figure_motion endfield_motion(humanoid_action action)
{
    figure f = upright(3, "Bip001");
    figure_motion motion = humanoid_motion(&f, action, FPS);
    for (figure_track *track = motion.tracks; track < motion.tracks + motion.track_count; track++) {
        track->pose.position = about_face(track->pose.position);
        for (quat *q = track->rotations; q < track->rotations + motion.key_count; q++)
            *q = (quat){0 - q->x, q->y, 0 - q->z, q->w};
    }
    return motion;
}

/* The package's mesh is finer than the rig's. */
static figure rig_figure(void)
{
    return endfield_figure(6, "Bip001");
}

static figure package_figure(void)
{
    return endfield_figure(8, "Bip001");
}

static void add_streams(draft *c, const figure *f)
{
    bytes shape = {0}, uvs = {0}, skin = {0}, indices = {0};
    for (const figure_vertex *v = f->vertices; v < f->vertices + f->vertex_count; v++) {
        vec3 p = v->position, n = v->normal;
        long first = lround(v->weights[0] * UINT16_MAX);
        put_text(&shape,
                 text_format(" %.7f %.7f %.7f %.5f %.5f %.5f", p.x, p.y, p.z, n.x, n.y, n.z));
        put_text(&uvs, text_format(" %.5f %.5f", v->u, 1 - v->v));
        /* The palette runs backwards, so that only names can pair it with the rig. */
        put_text(&skin, text_format(" u16 %ld %ld 0 0 u8 %d %d 0 0", first, UINT16_MAX - first,
                                    MESH_NODE - 1 - v->bones[0], MESH_NODE - 1 - v->bones[1]));
    }
    for (size_t i = 0; i < f->index_count; i++)
        put_text(&indices, text_format(" %u", (unsigned)f->indices[i]));
    case_steps(c, "set /meshes/0/vertex_count %zu", f->vertex_count);
    case_steps(c, "set /meshes/0/streams/0/payload (f32%s)", bytes_text(&shape));
    case_steps(c, "set /meshes/0/streams/1/payload (f32%s)", bytes_text(&uvs));
    case_steps(c, "set /meshes/0/streams/2/payload (%s)", bytes_text(&skin));
    case_steps(c, "merge /meshes/0/draws/0 {count:%zu indices:(u16%s)}", f->index_count,
               bytes_text(&indices));
}

static void add_package(draft *c, const figure *f, const figure *rig)
{
    case_steps(c, "figure-package; set /target/components/0/original_index_count %zu",
               rig->index_count);
    for (int bone = 0; bone < MESH_NODE; bone++) {
        int listed = MESH_NODE - 1 - bone;
        case_steps(c,
                   "add /target/components/0/bone_names %s;"
                   "add /meshes/0/bones {component:0 index:%d name:%s}",
                   f->bones[bone].name, listed, f->bones[listed].name);
    }
    add_streams(c, f);
    /* A band for each tube, from the bottom row up: legs, arms, trunk, head. */
    case_steps(c, "set /textures/0/payload "
                  "(2*(89 102 122 255) 2*(217 140 63 255) 63 127 191 255 232 201 160 255)");
}

/* Later steps edit the package. */
static draft *begin_fixture(const char *name, const char *verdict, const char *rules,
                            const figure *f)
{
    draft *c = case_begin(text_format("motion/package/%s", name), verdict, rules);
    figure rig = rig_figure();
    add_package(c, f, &rig);
    bytes actor = write_xac(&rig, LITTLE_END);
    case_file(c, "rig.xac", &actor);
    for (humanoid_action action = IDLE; action <= SIT; action++) {
        figure_motion motion = endfield_motion(action);
        bytes file = write_xsm(&motion, FORM_B, LITTLE_END);
        case_file(c, text_format("motions/%s.xsm", ACTION_NAMES[action]), &file);
    }
    case_steps(c, "share sound torn-elbow");
    case_steps(c,
               "profiles runtime; request {operation:check}; role rig rig.xac; role motion motions;"
               "expect {status:%s}; file package.bem",
               verdict);
    return c;
}

/* At its end, the slider makes the trunk half as wide and as deep again. */
static void end_fixture(draft *c, const figure *f)
{
    bytes moves = {0};
    size_t count = 0;
    for (const figure_vertex *v = f->vertices; v < f->vertices + f->vertex_count; v++)
        if (v->bones[0] == SPINE || v->bones[0] == SPINE1) {
            put_text(&moves, text_format(" u32 %td f32 %.7f 0 %.7f", v - f->vertices,
                                         v->position.x / 2, v->position.z / 2));
            count++;
        }
    case_steps(c, "frame 1000 %zu%s", count, bytes_text(&moves));
    case_end(c);
}

/* The case also holds the rig as glTF, and where the package's vertices are 0.4 s into the walk. */
GENERATOR(sound_package)
{
    figure f = package_figure(), rig = rig_figure();
    figure_motion motions[ACTIONS] = {endfield_motion(IDLE), endfield_motion(WALK),
                                      endfield_motion(SIT)};
    draft *c = begin_fixture("sound", "ok", "motion.ground-gap motion.match-rate", &f);
    bytes glb = write_glb(&rig, motions, ACTION_NAMES, ACTIONS), pose = {0};
    put_text(&pose, cJSON_PrintUnformatted(expected_pose(&f, &motions[WALK], 0.4)));
    case_file(c, "rig.glb", &glb);
    case_file(c, "walk-pose.json", &pose);
    case_steps(c, "file package.bem; no-notes motion.missing.bone");
    end_fixture(c, &f);
}

/* The legs lean in, by 4 cm at the ankles. */
GENERATOR(cat_walk_package)
{
    figure f = package_figure();
    for (figure_vertex *v = f.vertices; v < f.vertices + f.vertex_count; v++)
        if (v->bones[0] >= L_THIGH)
            v->position.x +=
                (v->bones[0] < R_THIGH ? 4 : -4) * CM * fmin((92 - v->position.y / CM) / 84, 1);
    end_fixture(begin_fixture("cat-walk", "warn", "motion.feet-gap", &f), &f);
}

/* Below the left elbow, the arm follows the collar bone. */
GENERATOR(torn_elbow_package)
{
    figure f = package_figure();
    for (figure_vertex *v = f.vertices; v < f.vertices + f.vertex_count; v++)
        if (v->bones[0] == L_FOREARM || v->bones[0] == L_HAND)
            v->bones[0] = v->bones[1] = L_CLAVICLE;
    end_fixture(begin_fixture("torn-elbow", "fail", "motion.weights.wrong-bone", &f), &f);
}

/* The legs are 5 cm too long. */
static figure long_legged_figure(void)
{
    figure f = package_figure();
    for (figure_vertex *v = f.vertices; v < f.vertices + f.vertex_count; v++)
        if (v->bones[0] >= L_THIGH)
            v->position.y -= 5 * CM * fmin(fmax((50 - v->position.y / CM) / 42, 0), 1);
    return f;
}

GENERATOR(sunk_feet_package)
{
    figure f = long_legged_figure();
    end_fixture(begin_fixture("sunk-feet", "warn", "motion.ground-gap", &f), &f);
}

/* The same legs, and a root offset that lifts them out of the floor again. */
GENERATOR(raised_package)
{
    figure f = long_legged_figure();
    draft *c = begin_fixture("raised", "ok", "motion.ground-gap", &f);
    case_steps(c, "cap root-offset-v1; set /root_offset {path:Bip001 translation:[0 0.05 0]}");
    end_fixture(c, &f);
}

GENERATOR(flipped_winding_package)
{
    figure f = package_figure();
    for (uint32_t *corner = f.indices; corner < f.indices + f.index_count; corner += 3)
        memcpy(corner, (uint32_t[]){corner[1], corner[0]}, 2 * sizeof *corner);
    end_fixture(begin_fixture("flipped-winding", "fail", "motion.winding", &f), &f);
}

/* Along a ring, u rises from each vertex to the next. */
static void add_tangents(const char *name, double sign)
{
    figure f = endfield_figure(5, "Bip001");
    draft *c = begin_fixture(name, "ok", "motion.tangents", &f);
    bytes shape = {0};
    for (const figure_vertex *v = f.vertices; v < f.vertices + f.vertex_count; v++) {
        const figure_vertex *from = v > f.vertices && v[-1].u < v->u ? v - 1 : v;
        const figure_vertex *to = from + 1 < f.vertices + f.vertex_count ? from + 1 : from - 1;
        vec3 p = v->position, n = v->normal;
        vec3 t = vec3_scale(vec3_unit(vec3_sub(to->position, from->position)), sign);
        put_text(&shape, text_format(" %.7f %.7f %.7f %.5f %.5f %.5f %.5f %.5f %.5f 1", p.x, p.y,
                                     p.z, n.x, n.y, n.z, t.x, t.y, t.z));
    }
    case_steps(c, "merge /meshes/0/streams/0 {stride:40 payload:(f32%s)}", bytes_text(&shape));
    case_steps(c,
               "set /meshes/0/attributes [[0 0 3 0 0] [1 0 3 0 12] [2 0 4 0 24] [4 0 2 1 0] "
               "[12 4 4 2 0] [13 6 4 2 8]]; %s motion.tangents",
               sign < 0 ? "notes" : "no-notes");
    end_fixture(c, &f);
}

GENERATOR(tangents_of_packages)
{
    add_tangents("tangents-with-the-uvs", 1);
    add_tangents("tangents-against-the-uvs", -1);
}

GENERATOR(foreign_bone_names_package)
{
    figure f = endfield_figure(5, "Armature");
    draft *c = begin_fixture("foreign-bone-names", "warn", "motion.match-rate", &f);
    case_steps(c, "notes motion.missing.bone");
    end_fixture(c, &f);
}

/* A driver that starts by itself pushes a toe through the floor, in the fifth frame alone. */
GENERATOR(one_frame_package)
{
    figure f = package_figure();
    draft *c = begin_fixture("one-frame", "warn", "motion.ground-gap", &f);
    static const int ticks[] = {300, 333, 366, 1000};
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        case_steps(c, "frame %d 1 u32 %zu f32 0 %g 0", ticks[i], f.vertex_count - 1,
                   i == 1 ? -0.3 : 0);
    case_steps(c, "set /drivers/0/default_playing true; tolerance 0.001;"
                  "expect /spots [{time_s:0.3333} {time_s:0.3333} {time_s:0.3333}]");
    case_end(c);
}
