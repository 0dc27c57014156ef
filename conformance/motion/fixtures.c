/* The humanoid as a whole X4 mod: sound, and with one defect each (spec/motion.md). */
#include "animation/humanoid.h"
#include "builder/emit.h"
#include "measures.h"

#include <math.h>
#include <string.h>

enum { FPS = 15, ACTIONS = 3, ODD_KEY = 5, BANDS = 6, TEXTURE_SIDE = 24, RIBBON = HUMANOID_BONES };

typedef struct {
    character mod;
    figure_motion motions[ACTIONS];
} fixture;

static character new_character(unsigned sides, const char *prefix)
{
    humanoid_style style = {.part = HEAD_ONLY, .sides = sides, .rings = 3, .prefix = prefix};
    figure head = humanoid(style);
    style.part = BODY_ONLY;
    return (character){head, humanoid(style)};
}

/* The mod's mesh is finer than the baseline's. */
static fixture sound_fixture(void)
{
    fixture f = {.mod = new_character(8, NULL)};
    for (humanoid_action action = IDLE; action <= SIT; action++)
        f.motions[action] = humanoid_motion(&f.mod.body, action, FPS);
    return f;
}

/* An uncompressed DDS with a checkered band for each tube. */
static bytes banded_texture(void)
{
    static const uint32_t colours[BANDS] = {0xE8C9A0, 0x3F7FBF, 0xD98C3F,
                                            0xD98C3F, 0x59667A, 0x59667A};
    bytes dds = {0};
    put_notation(&dds, text_format("\"DDS \" u32 124 4111 %d %d %d 0 1 zeros 44 u32 32 65 0 32 "
                                   "16711680 65280 255 4278190080 4096 zeros 16",
                                   TEXTURE_SIDE, TEXTURE_SIDE, 4 * TEXTURE_SIDE));
    for (int y = 0; y < TEXTURE_SIDE; y++)
        for (int x = 0; x < TEXTURE_SIDE; x++)
            put_u32(&dds, 0xFF000000 + colours[y * BANDS / TEXTURE_SIDE] -
                              ((x / 3 + y) % 2 ? 0x181818 : 0));
    return dds;
}

static void add_character(draft *c, const char *folder, const character *figures)
{
    bytes head = write_xac(&figures->head, LITTLE_END),
          body = write_xac(&figures->body, LITTLE_END);
    case_file(c, text_format("%s/figure_head.xac", folder), &head);
    case_file(c, text_format("%s/figure_body.xac", folder), &body);
}

static draft *begin_fixture(const char *name, const char *verdict, const char *rules,
                            const fixture *f, bool is_measured)
{
    static const char *const actions[ACTIONS] = {"idle", "walk", "sit"};
    static const humanoid_action by_name[ACTIONS] = {IDLE, SIT, WALK};
    draft *c = case_begin(text_format("motion/fixture/%s", name), verdict, rules);
    character baseline = new_character(6, NULL);
    bytes texture = banded_texture();
    case_steps(c, "figure-mod");
    add_character(c, "mod/assets", &f->mod);
    case_file(c, "mod/assets/figure_surface.dds", &texture);
    add_character(c, "baseline", &baseline);
    cJSON *animations = cJSON_CreateArray();
    for (size_t i = 0; i < ACTIONS; i++) {
        const figure_motion *motion = &f->motions[by_name[i]];
        bytes file = write_xsm(motion, FORM_C, LITTLE_END);
        case_file(c, text_format("motions/%s.xsm", actions[by_name[i]]), &file);
        if (is_measured)
            cJSON_AddItemToArray(
                animations, expected_animation(actions[by_name[i]], &f->mod, &baseline, motion));
    }
    /* Form C rounds rotations, and the report rounds each frame. */
    case_steps(c,
               "check-request folder; main mod; role baseline baseline; role motion motions;"
               "tolerance 0.02; expect {status:%s, mod_variant:figure}",
               verdict);
    if (is_measured)
        case_expect(c, "/animations", animations);
    return c;
}

static void bind_to(figure_vertex *vertex, int bone)
{
    memset(vertex->weights, 0, sizeof vertex->weights);
    vertex->bones[0] = bone;
    vertex->weights[0] = 1;
}

static const figure_vertex *vertices_end(const figure *f)
{
    return f->vertices + f->vertex_count;
}

GENERATOR(sound_mod)
{
    fixture f = sound_fixture();
    draft *c = begin_fixture("sound", "ok", "motion.joint-tear motion.edge-stretch motion.feet-gap",
                             &f, true);
    case_steps(
        c,
        "no-notes motion.missing.texture; expect /static/budget {torso:{mod_verts:%zu, tris:%zu}}",
        f.mod.body.vertex_count, f.mod.body.index_count / 3);
    case_end(c);
}

/* The legs lean in, by 4 cm at the ankles, while the bones stay. */
GENERATOR(cat_walk)
{
    fixture f = sound_fixture();
    for (figure_vertex *v = f.mod.body.vertices; v < vertices_end(&f.mod.body); v++)
        if (v->bones[0] >= L_THIGH)
            v->position.x -= (v->bones[0] < R_THIGH ? 4 : -4) * fmin((92 - v->position.y) / 84, 1);
    case_end(begin_fixture("cat-walk", "warn", "motion.feet-gap", &f, true));
}

/* Below the left elbow, the arm follows the collar bone. */
GENERATOR(torn_elbow)
{
    fixture f = sound_fixture();
    for (figure_vertex *v = f.mod.body.vertices; v < vertices_end(&f.mod.body); v++)
        if (v->bones[0] == L_FOREARM || v->bones[0] == L_HAND)
            bind_to(v, L_CLAVICLE);
    case_end(begin_fixture("torn-elbow", "fail", "motion.weights.wrong-bone", &f, true));
}

/* Cloth far from its bone raises joint tear, but stretches nothing. */
GENERATOR(wide_skirt)
{
    fixture f = sound_fixture();
    for (figure_vertex *v = f.mod.body.vertices; v < vertices_end(&f.mod.body); v++)
        if (v->bones[0] == PELVIS || v->bones[0] == SPINE)
            v->position = (vec3){6 * v->position.x, v->position.y - 20, 6 * v->position.z};
    draft *c = begin_fixture("wide-skirt", "ok", "motion.joint-tear", &f, true);
    case_steps(c, "notes");
    case_end(c);
}

/* The legs are 5 cm too long. */
GENERATOR(sunk_feet)
{
    fixture f = sound_fixture();
    for (figure_vertex *v = f.mod.body.vertices; v < vertices_end(&f.mod.body); v++)
        if (v->bones[0] >= L_THIGH)
            v->position.y -= 5 * fmin(fmax((50 - v->position.y) / 42, 0), 1);
    case_end(begin_fixture("sunk-feet", "warn", "motion.ground-gap", &f, true));
}

GENERATOR(flipped_winding)
{
    fixture f = sound_fixture();
    for (uint32_t *corner = f.mod.head.indices;
         corner < f.mod.head.indices + f.mod.head.index_count; corner += 3)
        memcpy(corner, (uint32_t[]){corner[1], corner[0]}, 2 * sizeof *corner);
    draft *c = begin_fixture("flipped-winding", "fail", "motion.winding", &f, false);
    case_steps(c, "expect /static/winding {head:{mod:1, vanilla:0}, torso:{mod:0}}");
    case_end(c);
}

GENERATOR(moved_bone)
{
    fixture f = sound_fixture();
    f.mod.body.bones[L_FOREARM].bind.position.x += 2;
    draft *c = begin_fixture("moved-bone", "fail", "motion.skeleton", &f, true);
    case_steps(c,
               "expect /static/skeleton {head:{ok:true}, torso:{ok:false, max_pos_diff_cm:2,"
               "worst_pos_bone:\"Bip01 L Forearm\", shared_bones:%d}}",
               MESH_NODE);
    case_end(c);
}

GENERATOR(foreign_bone_names)
{
    fixture f = sound_fixture();
    f.mod = new_character(8, "Armature");
    draft *c = begin_fixture("foreign-bone-names", "fail", "motion.skeleton", &f, false);
    case_steps(c,
               "expect /static/skeleton/torso {ok:false, shared_bones:0, missing_count:%d};"
               "expect /animations [{matched:0} {matched:0} {matched:0}]",
               MESH_NODE);
    case_end(c);
}

/* One vertex of the chest hangs on a bone that the baseline lacks, and that leaps in one key. */
static fixture leaping_fixture(void)
{
    fixture f = sound_fixture();
    figure *body = &f.mod.body;
    figure_bone *bones = scratch((HUMANOID_BONES + 1) * sizeof *bones);
    memcpy(bones, body->bones, HUMANOID_BONES * sizeof *bones);
    bones[RIBBON] = (figure_bone){"ribbon", SPINE1, {{0, 0, 0}, NO_TURN}};
    body->bones = bones;
    body->bone_count++;
    for (figure_vertex *v = body->vertices; v < vertices_end(body); v++)
        if (v->bones[0] == SPINE1 && v->weights[0] > 0.9) {
            bind_to(v, RIBBON);
            break;
        }
    for (humanoid_action action = IDLE; action <= SIT; action++) {
        figure_motion *motion = &f.motions[action];
        figure_track *tracks = scratch(HUMANOID_BONES * sizeof *tracks);
        memcpy(tracks, motion->tracks, MESH_NODE * sizeof *tracks);
        tracks[MESH_NODE] = (figure_track){"ribbon", bones[RIBBON].bind,
                                           scratch(motion->key_count * sizeof(vec3)), NULL};
        tracks[MESH_NODE].positions[ODD_KEY].z = action == WALK ? -40 : 0;
        motion->tracks = tracks;
        motion->track_count = HUMANOID_BONES;
    }
    return f;
}

GENERATOR(one_frame)
{
    fixture f = leaping_fixture();
    draft *c = begin_fixture("one-frame", "warn", "motion.edge-stretch", &f, true);
    case_steps(c, "expect /spots [{motion:walk, time_s:%.4f, bone:\"Bip01 Spine1\", mesh:figure}]",
               (double)ODD_KEY / FPS);
    case_end(c);
}
