/* spec/bem-motion.md 2.2, 2.4 and 2.5, on the example: a Z-up figure with packed frames. */
#include "package/fixtures.h"
#include "scene/package/scene.h"
#include "support/faults.h"

#include <math.h>

/* Corners of the nose, at (-0.025, -0.17, 1.46) as stored, and of the left arm. */
enum { NOSE = 56, LEFT_ARM = 72, STRIDE = 16 };

#define ROOT_OFFSET 0.02

static const struct mesh *figure_on(const struct rig *rig, enum up_axis up)
{
    struct scene scene = {.arena = &test_job()->arena};
    struct package_request request = {
        .path = project_path("corpora/examples/figure.bem"), .rig = rig, .up = up};
    cr_assert(package_fill_scene(&scene, &request), "%s", job_first_fault(test_job()));
    return scene.variants.items[0]->actors.items->model->meshes;
}

/* Up is +Y, the nose points to +Z, and the left arm stays at -X. */
static void expect_standing(const struct mesh *mesh)
{
    expect_vector(mesh->positions, NOSE, -0.025F, 1.46F, 0.17F);
    expect_vector(mesh->normals, NOSE, 0, 0, 1);
    expect_vector(mesh->positions, LEFT_ARM, -0.31F, 0.78F, -0.05F);
}

/* The rig has one skinned mesh, in `space`, and a spine at that height in Y or in Z. */
static const struct rig *rig_of(struct matrix space, double spine_y, double spine_z)
{
    struct arena *arena = &test_job()->arena;
    struct node *nodes = NEW(arena, struct node, 2);
    struct rig_part *part = NEW(arena, struct rig_part, 1);
    struct rig *rig = NEW(arena, struct rig, 1);
    nodes[0] = (struct node){"Root", NONE, IDENTITY_TRANSFORM};
    nodes[1] = (struct node){"Spine", 0, IDENTITY_TRANSFORM};
    nodes[1].bind.position[1] = spine_y;
    nodes[1].bind.position[2] = spine_z;
    *part = (struct rig_part){"panel_lod0", space, {.arena = arena}};
    *rig = (struct rig){.path = "rig",
                        .model = {.skeleton = {.nodes = nodes, .count = 2},
                                  .meshes = NEW(arena, struct mesh, 1),
                                  .mesh_count = 1},
                        .parts = part,
                        .file_node_count = 2};
    rig->model.meshes->skin.width = 1;
    uint32_t looped;
    cr_assert(skeleton_prepare(&rig->model.skeleton, arena, &looped) && rig_index(rig, arena));
    return rig;
}

Test(package_upright, without_a_rig_the_extents_decide_unless_the_user_does)
{
    expect_standing(figure_on(NULL, UP_UNSTATED));
    expect_standing(figure_on(NULL, UP_Z));
    expect_vector(figure_on(NULL, UP_Y)->positions, NOSE, -0.025F, -0.17F, 1.46F);
    const char *path = project_path("corpora/examples/figure.bem");
    expect_point(posed(path), text_of("meshes/0/positions/%d", NOSE),
                 (double[]){-0.025, -0.17 + ROOT_OFFSET, 1.46}, 1e-6);
    expect_refusal(run_modref("check", path, "--up", "x"), "--up takes y or z");
    expect_refusal(run_modref("check", humanoid_file("sound/rig.xac"), "--up", "z"), "BEM package");
}

Test(package_upright, it_stands_on_a_rig_whose_mesh_is_turned_or_baked_or_that_lies_itself)
{
    expect_standing(figure_on(rig_of(Z_UP_TO_Y_UP, 1.1, 0), UP_UNSTATED));
    expect_standing(figure_on(rig_of(IDENTITY_MATRIX, 1.1, 0), UP_UNSTATED));
    expect_standing(figure_on(rig_of(IDENTITY_MATRIX, 0, 1.1), UP_UNSTATED));
    expect_standing(figure_on(rig_of(IDENTITY_MATRIX, 0, 1.1), UP_Z));
}

/* Packs the example after `change` has had one of its payloads, and checks it. */
static struct outcome check_changed(const char *payload,
                                    void (*change)(uint8_t *bytes, size_t size))
{
    size_t size;
    run_program("cp", "-R", project_path("corpora/examples/figure"), ".");
    const char *name = text_of("figure/payloads/%s", payload);
    uint8_t *bytes = (uint8_t *)read_bytes(scratch_path(name), &size);
    change(bytes, size);
    write_bytes(name, bytes, size);
    cr_assert_eq(run_modref("pack", "figure", "-o", "changed.bem").status, 0);
    return run_modref("check", "changed.bem");
}

static void reverse_winding(uint8_t *indices, size_t size)
{
    for (uint8_t *corners = indices; corners < indices + size; corners += 6)
        store_u32(corners, (uint32_t)load_u16(corners) << 16 | load_u16(corners + 2));
}

/* Half a turn round the diamond negates a tangent. */
static void negate_tangents(uint8_t *stream, size_t size)
{
    for (uint8_t *word = stream + 12; word < stream + size; word += STRIDE)
        store_u32(word, load_u32(word) ^ 1U << 29);
}

static void negate_half_the_tangents(uint8_t *stream, size_t size)
{
    negate_tangents(stream, size / 2);
}

static void unmark_frames(uint8_t *stream, size_t size)
{
    for (uint8_t *word = stream + 12; word < stream + size; word += STRIDE)
        store_u32(word, 0);
}

Test(package_upright, packed_normals_show_the_winding)
{
    struct outcome sound = run_modref("check", project_path("corpora/examples/figure.bem"));
    cr_expect(sound.status < 2 && !strstr(sound.out, "motion.tangents"), "%s", sound.out);
    struct outcome flipped = check_changed("sides.bin", reverse_winding);
    cr_expect(flipped.status == 2 && strstr(flipped.out, "motion.winding"), "%s", flipped.out);
    cr_expect_lt(check_changed("positions.bin", unmark_frames).status, 2);
}

Test(package_upright, tangents_get_a_note_only_if_they_oppose_the_uvs_throughout)
{
    const char *all = check_changed("positions.bin", negate_tangents).out;
    const char *note = strstr(all, "120 of 120 triangles");
    cr_expect(note && !strstr(strchr(note, '\n'), "motion.tangents"), "%s", all);
    cr_expect_null(
        strstr(check_changed("positions.bin", negate_half_the_tangents).out, "motion.tangents"));
}

/* The humanoid's rig, lying on its back or hanging head down. */
static const struct rig *humanoid_turned(int turns)
{
    struct arena *arena = &test_job()->arena;
    struct rig *rig = rig_from_actor(arena, humanoid_file("sound/rig.xac"));
    struct skeleton *skeleton = &rig->model.skeleton;
    struct matrix turn = IDENTITY_MATRIX;
    for (int i = 0; i < turns; i++)
        turn = matrix_product(&Z_UP_TO_Y_UP, &turn);
    for (uint32_t i = 0; i < skeleton->count; i++) {
        struct matrix world = matrix_product(&turn, &skeleton->bind_world[i]);
        if (skeleton->nodes[i].parent == NONE)
            matrix_decompose(&world, &skeleton->nodes[i].bind);
    }
    uint32_t looped;
    cr_assert(skeleton_prepare(skeleton, arena, &looped));
    move_points(&turn, rig->model.meshes->positions, rig->model.meshes->vertex_count);
    return rig;
}

static struct stance stand_humanoid(struct job *job, const struct rig *rig)
{
    static const char *path;
    path = path ? path : humanoid_file("sound/package.bem");
    struct stance stance;
    find_stance(
        &stance, &job->arena,
        &(struct stance_request){&(modref_input){.path = path}, NONE, rig, UP_UNSTATED, false});
    return stance;
}

static void stand(struct job *job, const void *rig)
{
    stand_humanoid(job, rig);
}

Test(package_upright, a_rig_stands_by_its_leg_with_its_own_mesh_however_it_lies)
{
    const float *upright = humanoid_turned(0)->model.meshes->positions;
    for (int turns = 1; turns < 4; turns++) {
        const struct rig *stood = stand_humanoid(test_job(), humanoid_turned(turns)).rig;
        expect_vector(stood->model.meshes->positions, 0, upright[0], upright[1], upright[2]);
    }
    cr_expect_eq(replay_faults(NULL, stand, humanoid_turned(1)), MODREF_OK);
}
