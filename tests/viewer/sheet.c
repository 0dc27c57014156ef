/* Sheets and the page's data, from a scene of one square. */
#include "viewer/sheet.h"
#include "core/findings.h"
#include "core/output.h"
#include "support/faults.h"
#include "viewer/fixtures.h"
#include "viewer/page.h"

#include <math.h>

enum { SIDE = 100, NEAR = 35, FAR = 65 };
static const struct rgba BACKGROUND = {38, 41, 48, 255}, BONE = {60, 255, 110, 255};

/* Two units wide, facing -Z, with u along +X and v down. Its texture's quarters are red and green
 * above, blue and clear below. */
struct stage {
    struct scene scene;
    struct style style;
    struct node nodes[3];
    struct mesh meshes[2];
    struct submesh submesh;
    struct model model;
    struct surface finish;
    struct scene_texture texture;
    struct figure *variant;
};

static bool load_quarters(const struct scene_texture *texture, struct image *image,
                          struct arena *arena, uint32_t longest_side, const char **fault)
{
    (void)longest_side;
    static const struct rgba quarters[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 0}};
    *fault = "it is torn";
    if (equal(texture->name, "torn") || !image_create(image, arena, 2, 2))
        return false;
    memcpy(image->pixels, quarters, sizeof quarters);
    return true;
}

static bool load_slide(const struct scene_motion *motion, struct motion *loaded,
                       struct arena *arena)
{
    static struct key keys[] = {{0, {0, 0, 0}}, {1, {2, 0, 0}}, {2, {2000, 0, 0}}};
    static struct key turn = {0, {0, 0, 0, 1}};
    struct track *track = equal(motion->name, "torn") ? NULL : NEW(arena, struct track, 1);
    if (track)
        *track = (struct track){
            .name = "Root", .rest = IDENTITY_TRANSFORM, .channels = {{keys, 3}, {&turn, 1}}};
    *loaded = (struct motion){track, 1, 0};
    return track != NULL;
}

static bool build_square(struct stage *stage, struct arena *arena)
{
    static float positions[] = {-1, 1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 0, NAN, 0, 0};
    static float normals[] = {0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1};
    static float uvs[] = {0, 0, 1, 0, 1, 1, 0, 1, 0, 0};
    static uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    static struct material material = {.name = "cloth"};
    stage->nodes[0] = (struct node){"root", NONE, IDENTITY_TRANSFORM};
    stage->nodes[1] = (struct node){"limb", 0, IDENTITY_TRANSFORM};
    stage->nodes[2] = (struct node){"tip", 1, IDENTITY_TRANSFORM};
    stage->nodes[2].bind.position[1] = 0.5;
    stage->submesh = (struct submesh){.triangle_count = 2};
    stage->meshes[0] = (struct mesh){.vertex_count = 5,
                                     .positions = positions,
                                     .normals = normals,
                                     .uvs = uvs,
                                     .triangle_count = 2,
                                     .triangles = triangles,
                                     .submesh_count = 1,
                                     .submeshes = &stage->submesh};
    stage->meshes[1] = stage->meshes[0];
    stage->meshes[1].is_collision = true;
    stage->model = (struct model){{.nodes = stage->nodes, .count = 3},
                                  stage->meshes,
                                  &material,
                                  .mesh_count = 2,
                                  .material_count = 1};
    uint32_t looped;
    return skeleton_prepare(&stage->model.skeleton, arena, &looped);
}

static bool set_stage(struct stage *stage, struct arena *arena)
{
    *stage = (struct stage){.scene = {.arena = arena, .name = "</script>", .family = &X4_FAMILY},
                            .style = {SIDE, SIDE, 180, 0, .textures = true},
                            .finish = {.diffuse = &stage->texture},
                            .texture = {"quarters", NULL, load_quarters}};
    stage->variant = build_square(stage, arena) ? scene_add_variant(&stage->scene, "a") : NULL;
    struct actor *actor = stage->variant ? figure_add_actor(&stage->scene, stage->variant, "torso",
                                                            "a", &stage->model)
                                         : NULL;
    if (actor)
        actor->surfaces = &stage->finish;
    return actor != NULL;
}

static struct sheet new_sheet(struct stage *stage, enum metric heat)
{
    struct sheet sheet = {stage->scene.arena, &stage->scene, &stage->style, .heat = heat};
    sheet_add_variant(&sheet, stage->variant);
    return sheet;
}

static struct image draw_ring(struct stage *stage, enum metric heat)
{
    struct sheet sheet = new_sheet(stage, heat);
    struct image image;
    sheet_add_ring(&sheet, "rest", NULL, 0, 2);
    cr_assert(sheet_draw(&sheet, &image));
    return image;
}

/* Which of red, green and blue are bright there, or "-" for the background. */
static const char *hue_at(const struct image *image, uint32_t x, uint32_t y)
{
    struct rgba pixel = *image_at(image, x, y);
    if (memcmp(&pixel, &BACKGROUND, sizeof pixel) == 0)
        return "-";
    return text_of("%s%s%s", pixel.r > 70 ? "r" : "", pixel.g > 70 ? "g" : "",
                   pixel.b > 70 ? "b" : "");
}

static const char *quarters_of(const struct image *image, uint32_t cell)
{
    uint32_t left = cell * SIDE + NEAR, right = cell * SIDE + FAR;
    return text_of("%s %s %s %s", hue_at(image, left, NEAR), hue_at(image, right, NEAR),
                   hue_at(image, left, FAR), hue_at(image, right, FAR));
}

static struct image draw_named(const char *variant, const char *motion)
{
    struct stage stage;
    cr_assert(set_stage(&stage, &test_job()->arena));
    stage.variant->name = variant;
    struct scene_motion *listed = LIST_ADD(stage.scene.arena, stage.scene.motions);
    listed->name = motion;
    struct sheet sheet = new_sheet(&stage, NO_HEAT);
    struct image image;
    sheet_add_ring(&sheet, motion, NULL, 0, 1);
    cr_assert(sheet_draw(&sheet, &image));
    return image;
}

Test(viewer_sheet, a_name_that_the_font_lacks_goes_by_its_number)
{
    struct image chinese = draw_named("外套", "走路"),
                 numbered = draw_named("variant 1", "motion 1");
    size_t size = (size_t)SIDE * SIDE * sizeof *chinese.pixels;
    cr_expect(memcmp(chinese.pixels, numbered.pixels, size) == 0);
    cr_expect(memcmp(chinese.pixels, draw_named("coat", "motion 1").pixels, size) != 0);
    cr_expect(memcmp(chinese.pixels, draw_named("variant 1", "walk").pixels, size) != 0);
}

Test(viewer_sheet, is_not_mirrored_and_follows_the_alpha_and_side_rules)
{
    struct stage stage;
    cr_assert(set_stage(&stage, &test_job()->arena));
    struct image image = draw_ring(&stage, NO_HEAT);
    cr_expect(image.width == 2 * SIDE && image.height == SIDE);
    cr_expect_str_eq(quarters_of(&image, 0), "r g b rgb");
    cr_expect_str_eq(quarters_of(&image, 1), "- - - -");

    stage.finish.cuts_out = stage.finish.is_two_sided = true;
    image = draw_ring(&stage, NO_HEAT);
    cr_expect_str_eq(quarters_of(&image, 0), "r g b -");
    cr_expect_str_eq(quarters_of(&image, 1), "g r - b");
}

Test(viewer_sheet, is_plain_without_a_texture_and_names_one_that_cannot_be_read)
{
    for (int lack = 0; lack < 4; lack++) {
        struct stage stage;
        cr_assert(set_stage(&stage, &test_job()->arena));
        stage.style.textures = lack != 0;
        stage.finish.diffuse = lack == 1 ? NULL : &stage.texture;
        stage.submesh.material = lack == 2 ? NONE : 0;
        stage.meshes[0].normals = lack == 2 ? NULL : stage.meshes[0].normals;
        stage.texture.name = lack == 3 ? "torn" : "quarters";
        struct image image = draw_ring(&stage, NO_HEAT);
        cr_expect_str_eq(quarters_of(&image, 0), "rgb rgb rgb rgb");
        cr_expect_eq(test_job()->findings.count, lack == 3);
    }
    cr_expect(strstr(finding_of(test_job(), MOTION_MISSING_TEXTURE)->message, "torn"));
}

Test(viewer_sheet, heat_of_winding_shows_faces_from_behind_too)
{
    struct stage stage;
    cr_assert(set_stage(&stage, &test_job()->arena));
    struct image image = draw_ring(&stage, METRIC_WINDING);
    cr_expect_str_eq(hue_at(&image, NEAR, FAR), "b");
    cr_expect_str_eq(hue_at(&image, SIDE + NEAR, FAR), "b");
}

Test(viewer_sheet, draws_the_bones_that_carry_weight)
{
    struct stage stage;
    cr_assert(set_stage(&stage, &test_job()->arena));
    struct image plain = draw_ring(&stage, NO_HEAT);
    stage.style.bones = true;
    struct image boned = draw_ring(&stage, NO_HEAT);
    cr_expect_eq(pixels_of_colour(&plain, BONE), 0);
    cr_expect_str_eq(hue_at(&boned, SIDE + SIDE / 2, SIDE / 2), "gb");

    cr_assert(skin_start(&stage.meshes[0].skin, &test_job()->arena, 5, 2));
    skin_set_vertex(&stage.meshes[0].skin, 0, &(struct influence){1, 1}, 1);
    const bool *drawn = drawn_bones(&test_job()->arena, &stage.model);
    cr_expect(!drawn[0] && drawn[1] && !drawn[2]);
    boned = draw_ring(&stage, NO_HEAT);
    cr_expect_eq(pixels_of_colour(&boned, BONE), 2 * 3 * 3, "one dot in each cell");
}

Test(viewer_sheet, one_camera_follows_a_motion_unless_it_flies_off)
{
    for (int end = 1; end <= 2; end++) {
        struct stage stage;
        struct motion motion;
        struct image image;
        cr_assert(set_stage(&stage, &test_job()->arena));
        load_slide(&(struct scene_motion){.name = "slide"}, &motion, &test_job()->arena);
        struct sheet sheet = new_sheet(&stage, NO_HEAT);
        sheet_add_strip(&sheet, "slide", &motion, (double[]){0, end}, 2);
        cr_assert(sheet_draw(&sheet, &image));
        cr_expect_str_eq(quarters_of(&image, 0), end == 1 ? "g - rgb -" : "r g b rgb");
        cr_expect_str_eq(quarters_of(&image, 1), end == 1 ? "- r - b" : "- - - -");
    }
}

Test(viewer_sheet, variants_share_a_baseline_and_a_huge_sheet_is_refused)
{
    struct stage stage;
    struct image image;
    cr_assert(set_stage(&stage, &test_job()->arena));
    stage.variant->baseline = stage.variant;
    stage.style.width = stage.style.height = 8192;
    struct sheet sheet = new_sheet(&stage, NO_HEAT);
    sheet_add_variant(&sheet, stage.variant);
    sheet_add_ring(&sheet, "rest", NULL, 0, 2);
    cr_expect_eq(sheet.columns, 2 * 3);
    cr_expect(!sheet_draw(&sheet, &image) && test_job()->over_limit);
}

Test(viewer_sheet, a_motion_that_cannot_be_read_is_no_finding)
{
    const char *fault = NULL;
    struct scene_motion torn = {.name = "torn", .load = load_slide};
    cr_expect_null(load_motion(&test_job()->arena, &torn, &fault));
    cr_expect(fault && job_verdict(test_job()) == MODREF_OK);
}

Test(viewer_sheet, the_front_depends_on_the_rig_family)
{
    struct style style = {.azimuth = NAN};
    cr_expect_eq(style_azimuth(&style, &(struct scene){.family = &X4_FAMILY}), 200);
    cr_expect_eq(style_azimuth(&style, &(struct scene){.family = &ENDFIELD_FAMILY}), 20);
}

static void draw_everything(struct job *job, const void *user)
{
    (void)user;
    struct stage stage;
    struct image image;
    if (!set_stage(&stage, &job->arena))
        return;
    stage.style = (struct style){16, 16, 180, 0, .textures = true, .bones = true};
    struct sheet sheet = new_sheet(&stage, METRIC_GROUND_GAP);
    sheet_add_ring(&sheet, "rest", NULL, 0, 1);
    sheet_draw(&sheet, &image);
}

static void write_everything(struct job *job, const void *path)
{
    struct stage stage;
    struct page page;
    struct scene_motion motions[] = {{"slide", "slide.xsm", .load = load_slide},
                                     {"torn", "torn.xsm", .load = load_slide}};
    struct fault_location found[] = {
        {METRIC_WINDING, MOTION_WINDING, "flipped", 0, NONE, 0, 0, 0, .node = NONE},
        {METRIC_GROUND_GAP, MOTION_GROUND_GAP, "sunk", 0, 0, 0.5, 0, 0, .node = 1},
        {METRIC_GROUND_GAP, MOTION_GROUND_GAP, "gone", 0, 1, 0, 0, 0, .node = 1}};
    if (!set_stage(&stage, &job->arena))
        return;
    stage.variant->baseline = stage.variant;
    stage.scene.motions.items = motions;
    stage.scene.motions.count = COUNT_OF(motions);
    report(job, MOTION_MISSING_TEXTURE, AT_ROOT, "silk is lost");
    page_start(&page, &job->arena, &stage.style, path);
    page_watch(&page, 1);
    page_add_mod(&page, &stage.scene, &(struct fault_locations){{found, COUNT_OF(found), 0}}, job);
    page_add_unreadable_mod(&page,
                            &(struct job){.label = "<<!--", .failed = true, .failure = "torn"});
    page_end(&page);
    outputs_commit(job);
}

Test(viewer_sheet, survives_every_fault)
{
    cr_expect_eq(replay_faults(NULL, draw_everything, NULL), MODREF_OK);
}

Test(viewer_data, survives_every_fault)
{
    cr_expect_eq(replay_faults(NULL, write_everything, scratch_path("page.html")), MODREF_OK);
}

Test(viewer_data, holds_names_as_text_and_each_array_once)
{
    const char *path = scratch_path("page.html");
    write_everything(test_job(), path);
    const cJSON *mod = mod_of_page(path, 0);
    cr_expect_str_eq(string_at(mod, "name"), "</script>");
    cr_expect_str_eq(string_at(mod_of_page(path, 1), "name"), "<<!--");
    cr_expect_str_eq(string_at(mod, "findings/0/message"), "silk is lost");
    cr_expect_str_eq(string_at(mod_of_page(path, 1), "failure"), "torn");
    cr_expect(cJSON_IsFalse(json_at(mod, "motions/1/readable")));
    cr_expect(json_at(mod, "places/1/heat")->child && !json_at(mod, "places/2/heat")->child);
    cr_expect_null(json_at(mod, "figures/0/actors/0/meshes/1"), "a collision mesh");
    cr_expect_eq(number_at(mod, "figures/0/actors/0/meshes/0/positions"),
                 number_at(mod, "figures/1/actors/0/meshes/0/positions"));
    /* The nodes 0, 1, 2 as little-endian u32. */
    cr_expect(strstr(read_bytes(path, NULL), ">AAAAAAEAAAACAAAA<"));
}
