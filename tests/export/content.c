/* What an export holds beside its pose, and how the command treats files. */
#include "export/exports.h"
#include "package/fixtures.h"
#include "support/faults.h"
#include "upload/packages.h"

#include <math.h>
#include <png.h>

#define FIGURE project_path("corpora/examples/figure.bem")
#define ATTRIBUTE(name) "meshes/0/primitives/0/attributes/" name

/* Corners of the example, as in package/upright.c. */
enum { NOSE = 56, LEFT_ARM = 72 };

/* In glTF a character stands in +Y and faces +Z, with its left at +X. */
Test(export_content, a_package_stands_upright_and_unmirrored)
{
    struct exported figure = export_of((struct subject){.path = FIGURE});
    expect_vector(floats_at(&figure, ATTRIBUTE("POSITION")), NOSE, 0.025F, 1.46F, 0.17F);
    expect_vector(floats_at(&figure, ATTRIBUTE("NORMAL")), NOSE, 0, 0, 1);
    expect_vector(floats_at(&figure, ATTRIBUTE("POSITION")), LEFT_ARM, 0.31F, 0.78F, -0.05F);
}

static const uint8_t *view_at(const struct exported *exported, const char *path, size_t *size)
{
    const cJSON *view =
        json_at(exported->json, text_of("bufferViews/%g", number_at(exported->json, path)));
    *size = (size_t)number_at(view, "byteLength");
    return exported->buffer + (size_t)number_at(view, "byteOffset");
}

static void cross(const float a[3], const float b[3], float out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static int side_of(const float a[3], const float b[3])
{
    float dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    return (dot > 0) - (dot < 0);
}

/* glTF's triangles run anticlockwise round their normal; its tangent points to rising u, and its
 * bitangent to falling v. Nine tenths of the triangles that tell must agree. */
static void expect_frames_to_follow_the_triangles(const char *path)
{
    struct exported file = export_of((struct subject){.path = path});
    const float *positions = floats_at(&file, ATTRIBUTE("POSITION")),
                *normals = floats_at(&file, ATTRIBUTE("NORMAL")),
                *tangents = floats_at(&file, ATTRIBUTE("TANGENT")),
                *uvs = floats_at(&file, ATTRIBUTE("TEXCOORD_0"));
    size_t size;
    double accessor = number_at(file.json, "meshes/0/primitives/0/indices");
    const uint8_t *indices = view_at(&file, text_of("accessors/%g/bufferView", accessor), &size);
    int votes[3][3] = {0};
    for (const uint8_t *at = indices; at < indices + size; at += 6) {
        size_t a = load_u16(at), b = load_u16(at + 2), c = load_u16(at + 4);
        float u1 = uvs[2 * b] - uvs[2 * a], v1 = uvs[2 * b + 1] - uvs[2 * a + 1];
        float u2 = uvs[2 * c] - uvs[2 * a], v2 = uvs[2 * c + 1] - uvs[2 * a + 1];
        float edges[2][3], right[3], up[3], face[3], bitangent[3], area = u1 * v2 - u2 * v1;
        for (size_t i = 0; i < 3; i++) {
            edges[0][i] = positions[3 * b + i] - positions[3 * a + i];
            edges[1][i] = positions[3 * c + i] - positions[3 * a + i];
            right[i] = (edges[0][i] * v2 - edges[1][i] * v1) * area;
            up[i] = (edges[0][i] * u2 - edges[1][i] * u1) * area * tangents[4 * a + 3];
        }
        cross(edges[0], edges[1], face);
        cross(&normals[3 * a], &tangents[4 * a], bitangent);
        votes[0][1 + side_of(face, &normals[3 * a])]++;
        votes[1][1 + side_of(right, &tangents[4 * a])]++;
        votes[2][1 + side_of(up, bitangent)]++;
    }
    for (int i = 0; i < 3; i++)
        cr_expect_gt(votes[i][2], 9 * votes[i][0], "%s, vector %d: %d for and %d against", path, i,
                     votes[i][2], votes[i][0]);
}

Test(export_content, the_frames_of_a_package_follow_its_triangles)
{
    expect_frames_to_follow_the_triangles(FIGURE);
}

Test(export_content, the_frames_of_real_actors_follow_their_triangles)
{
    expect_frames_to_follow_the_triangles(sample_path("emfx/paradox/Zulu_Infantry.xac"));
    expect_frames_to_follow_the_triangles(sample_path("emfx/paradox/Horse.xac"));
}

Test(export_content, a_slider_is_a_shape_key_over_the_neutral_shape)
{
    struct exported rest = export_of((struct subject){.path = FIGURE});
    struct exported tall = export_of((struct subject){.path = FIGURE, .parameters = "size:250"});
    cr_expect_str_eq(string_at(tall.json, "meshes/0/extras/targetNames/0"), "size:1000");
    cr_expect_eq(number_at(rest.json, "meshes/0/weights/0"), 0);
    cr_expect_eq(number_at(tall.json, "meshes/0/weights/0"), 0.25);
    cr_expect_arr_eq(floats_at(&rest, ATTRIBUTE("POSITION")),
                     floats_at(&tall, ATTRIBUTE("POSITION")), 240 * sizeof(float[3]));
}

/* The case lifts one corner by 4 in Y and draws it back by 1 in X, in centimetres. */
Test(export_content, a_morph_is_a_shape_key_in_metres)
{
    const char *path = project_path("corpora/cases/animation/morph/unused.xac");
    struct exported actor = export_of((struct subject){.path = path});
    cr_expect_str_eq(string_at(actor.json, "meshes/0/extras/targetNames/0"), "lift");
    double accessor = number_at(actor.json, "meshes/0/primitives/0/targets/0/POSITION");
    expect_point(actor.json, text_of("accessors/%g/max", accessor), (double[]){0, 0.04, 0}, 1e-6);
    expect_point(actor.json, text_of("accessors/%g/min", accessor), (double[]){-0.01, 0, 0}, 1e-6);
}

/* The humanoid ends with its 390 influences and the range of each vertex. Every vertex gets
 * seven, of which the last two name one bone. */
Test(export_content, weights_past_four_are_kept_with_the_heaviest_first)
{
    enum { INFLUENCES = 390, VERTICES = 300 };
    static const float given[] = {1, 2, 3, 4, 6, 8, 8}, kept[8] = {16, 6, 4, 3, 2, 1};
    size_t size;
    uint8_t *bytes = (uint8_t *)read_bytes(
        project_path("corpora/cases/animation/humanoid/walk-form-a/actor.xac"), &size);
    uint8_t *ranges = bytes + size - 8 * VERTICES, *influences = ranges - 8 * INFLUENCES;
    cr_assert_eq(load_u32(influences - 8), INFLUENCES);
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        store_f32(influences + 8 * i, given[i]);
        store_u16(influences + 8 * i + 4, (uint16_t)MIN(i, 5));
    }
    for (size_t i = 0; i < VERTICES; i++) {
        store_u32(ranges + 8 * i, 0);
        store_u32(ranges + 8 * i + 4, COUNT_OF(given));
    }
    struct exported actor = export_of((struct subject){.path = write_bytes("a.xac", bytes, size)});
    for (int i = 0; i < 8; i++)
        cr_expect_eq(floats_at(&actor, text_of(ATTRIBUTE("WEIGHTS_%d"), i / 4))[i % 4],
                     kept[i] / 32);
}

static const uint8_t *pixels_of(const struct exported *exported, int image)
{
    size_t size;
    const uint8_t *bytes = view_at(exported, text_of("images/%d/bufferView", image), &size);
    png_image png = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_memory(&png, bytes, size));
    png.format = PNG_FORMAT_RGBA;
    uint8_t *pixels = NEW(&test_job()->arena, uint8_t, PNG_IMAGE_SIZE(png));
    cr_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    return pixels;
}

static bool leaves_out(const struct exported *exported, const char *what)
{
    const cJSON *item;
    bool is_named = false;
    cJSON_ArrayForEach (item, json_at(exported->result, "left_out"))
        is_named |= strstr(string_at(item, "what"), what) != NULL;
    return is_named;
}

/* A package stores the bottom row first, and a PNG the top one. */
Test(export_content, textures_are_turned_and_a_normal_map_gets_its_z)
{
    static const uint8_t colours[] = {1, 2, 3, 4, 5, 6, 7, 8}, flat[] = {128, 128, 0, 0};
    static const uint8_t turned[] = {5, 6, 7, 8, 1, 2, 3, 4}, rebuilt[] = {128, 128, 255, 255};
    const struct test_texture textures[] = {
        {SHAPE(RGBA32, 1, 2, 1), .bytes = colours, .srgb = true},
        {SHAPE(RGBA32, 1, 1, 1), .bytes = flat,
         .members = ",\"semantic\":\"normal\",\"normal_encoding\":\"xy-unorm\""},
        {SHAPE(RGBA32, 1, 1, 1), .bytes = flat, .name = "T_guess_N"}};
    struct exported package = export_of((struct subject){.path = package_of("a.bem", textures)});
    cr_assert(package.path, "%s", package.fault);
    cr_expect_eq(number_at(package.json, "materials/0/pbrMetallicRoughness/baseColorTexture/index"),
                 0);
    cr_expect_arr_eq(pixels_of(&package, 0), turned, sizeof turned);
    cr_expect_arr_eq(pixels_of(&package, 1), rebuilt, sizeof rebuilt);
    cr_expect_arr_eq(pixels_of(&package, 2), flat, sizeof flat);
    cr_expect(leaves_out(&package, "the use of T_guess_N as a normal map"));
}

Test(export_content, what_the_file_lacks_is_named)
{
    struct exported figure = export_of((struct subject){.path = FIGURE});
    static const char *const lacking[] = {"kept mesh strip_lod0", "driver pulse", "the skeleton",
                                          "other selections", "overrides of material M_panel"};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        cr_expect(leaves_out(&figure, lacking[i]), "%s", lacking[i]);
    struct exported tiny = export_of(
        (struct subject){.path = project_path("corpora/cases/animation/skinning/tiny-scales.xac")});
    cr_expect(leaves_out(&tiny, "the bind pose of limb"));
}

Test(export_command, replaces_only_its_own_files_and_writes_nothing_after_an_error)
{
    size_t size;
    const char *rig = read_bytes(humanoid_file("sound/rig.glb"), &size);
    write_bytes("rig.glb", rig, size);
    cr_expect_eq(run_modref("export", FIGURE, "-o", "rig.glb").status, 3);
    cr_expect_arr_eq(read_bytes(scratch_path("rig.glb"), NULL), rig, size);

    cr_expect_eq(run_modref("export", FIGURE, "-o", "外套.glb").status, 0);
    cr_expect_eq(run_modref("export", FIGURE, "--options", "tint:b", "-o", "外套.glb").status, 0);
    cr_expect_eq(run_modref("export", FIGURE, "--rig", "外套.glb", "-o", "外套.glb").status, 3);

    cr_expect_eq(run_modref("export", FIGURE, "--options", "tint:c", "-o", "b.glb").status, 2);
    cr_expect_eq(file_facts(scratch_path("b.glb")).kind, FILE_ABSENT);
    expect_refusal(run_modref("export", FIGURE, "-o", "b.gltf"), "name it .glb");
}

static void export_with_faults(struct job *job, const void *user)
{
    const struct subject *subject = user;
    struct export_request request = {.scene.motion_files = {&subject->motion, !!subject->motion}};
    size_t size;
    export_glb(job, &(modref_input){.path = subject->path}, &request, &size);
}

Test(export_faults, any_allocation_or_read_may_fail)
{
    const char *folder = "corpora/cases/animation/sampling/scale-rotation-keys";
    struct subject actor = {project_path(text_of("%s/actor.xac", folder)),
                            .motion = project_path(text_of("%s/motion.xsm", folder))};
    cr_expect_leq(replay_faults(NULL, export_with_faults, &actor), MODREF_WARN);
    cr_expect_eq(replay_faults(NULL, export_with_faults, &(struct subject){.path = FIGURE}),
                 MODREF_OK);
}
