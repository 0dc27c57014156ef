/* spec/bem-motion.md 1.5 and 7: a preview pack as the rig of the example. In the pack, meshes are
 * Z-up under a turned node, and the spine does not rest in its bind pose. */
#include "package/fixtures.h"
#include "runtime/scenes.h"
#include "scene/package/scene.h"
#include "scene/rig_preview.h"
#include "support/faults.h"

#define FIGURE project_path("corpora/examples/figure.bem")
#define PACK_TEXT project_path("corpora/fuzz/profile/two-parts")
#define ROOT_OFFSET 0.02

enum { NOSE = 56 };

/* The fixture names each file by its size. */
static void write_pack(void)
{
    static const float positions[] = {-0.5F, -0.25F, 1, -0.75F, 0, 1, -0.5F, 0, 1.5F};
    static const float uvs[] = {0, 0, 1, 0, 0, 1};
    static const uint32_t indices[] = {0, 2, 1};
    static const uint8_t rows[] = {1, 0, 0, 255, 2, 0, 0, 255, 3, 0, 0, 255, 4, 0, 0, 255};
    uint8_t chain[84] = {[64] = 7, [72] = 9};
    write_bytes("pack/figure/36.bin", positions, sizeof positions);
    write_bytes("pack/figure/24.bin", uvs, sizeof uvs);
    write_bytes("pack/figure/12.bin", indices, sizeof indices);
    write_bytes("pack/figure/16.bin", rows, sizeof rows);
    write_bytes("pack/figure/84.bin", chain, sizeof chain);
    write_text("pack/figure/pack.json", read_bytes(PACK_TEXT, NULL));
    write_json("pack/characters.json",
               "{'schemaVersion':1,'characters':["
               "{'character':'other','path':'absent','resourceRoots':['other_postmodel']},"
               "{'character':'figure','path':'figure','resourceRoots':['figure_postmodel']}]}");
}

static void edit_pack(const char *path, const char *value)
{
    write_text("pack/figure/pack.json", read_bytes(edited_json(PACK_TEXT, path, value), NULL));
}

Test(package_preview, kept_and_replaced_parts_stand_together_whichever_part_of_the_pack_is_named)
{
    static const char *const ways[] = {"pack", "pack/characters.json", "pack/figure/",
                                       "pack/figure/pack.json"};
    write_pack();
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const cJSON *pose = posed(FIGURE, "--rig", ways[i]);
        expect_point(pose, text_of("meshes/0/positions/%d", NOSE),
                     (double[]){-0.025, 1.46 + ROOT_OFFSET, 0.17}, 1e-5);
        expect_point(pose, "meshes/1/positions/0", (double[]){-0.5, 1 + ROOT_OFFSET, 0.25}, 1e-5);
        cr_expect_null(json_at(pose, "missing_bones/0"));
    }
}

static struct image picture_of(const struct scene_texture *texture, uint32_t longest_side)
{
    struct image image;
    const char *fault;
    cr_assert(texture->load(texture, &image, &test_job()->arena, longest_side, &fault));
    return image;
}

Test(package_preview, a_part_shows_its_base_map_tiled_and_with_the_first_row_at_the_bottom)
{
    write_pack();
    const struct rig *rig =
        rig_from_preview(&test_job()->arena, scratch_path("pack"), "figure_postmodel", false);
    cr_assert(rig, "%s", test_job()->failure);
    const struct mesh *strip = &rig->model.meshes[1];
    /* (2u + 1/4, 1 - (v/2 + 1/8)) */
    cr_expect_arr_eq(strip->uvs, ((float[]){0.25F, 0.875F, 2.25F, 0.875F, 0.25F, 0.375F}),
                     6 * sizeof(float));
    cr_expect_arr_eq(strip->triangles, ((uint32_t[]){0, 2, 1}), 3 * sizeof(uint32_t));
    struct image whole = picture_of(rig->surfaces[strip->submeshes->material].diffuse, 2);
    cr_expect(image_at(&whole, 0, 1)->r == 1 && image_at(&whole, 1, 0)->r == 4);
    struct image second_level = picture_of(rig->surfaces[0].diffuse, 2);
    cr_expect(image_at(&second_level, 0, 1)->r == 7 && image_at(&second_level, 0, 0)->r == 9);
}

Test(package_preview, a_draw_without_a_base_colour_has_that_of_its_donor)
{
    write_pack();
    run_program("cp", "-R", project_path("corpora/examples/figure"), ".");
    const char *edited = edited_json(scratch_path("figure/project.json"),
                                     "manifest/meshes/0/draws/1/textures", "[]");
    write_text("figure/project.json", read_bytes(edited, NULL));
    cr_assert_eq(run_modref("pack", "figure", "-o", "bare.bem").status, 0);
    struct scene scene = {.arena = &test_job()->arena};
    cr_assert(
        package_fill_scene(&scene, &(struct package_request){.path = scratch_path("bare.bem"),
                                                             .preview = scratch_path("pack")}));
    const struct surface *surfaces = scene.variants.items[0]->actors.items->surfaces;
    cr_expect_eq(picture_of(surfaces[0].diffuse, 64).width, 8);
    cr_expect_eq(picture_of(surfaces[1].diffuse, 64).width, 4);
}

Test(package_preview, it_is_the_baseline_at_rest_and_none_in_motion)
{
    write_pack();
    const char *at_rest = run_modref("check", FIGURE, "--baseline", "pack", "--json").out;
    cr_expect(strstr(at_rest, "motion.budget") && !strstr(at_rest, "motion.missing.baseline"), "%s",
              at_rest);
    const char *motion = humanoid_file("sound/rig.glb");
    const char *moved =
        run_modref("check", FIGURE, "--rig", "pack", "--motion", motion, "--json").out;
    cr_expect(strstr(moved, "has no weights") && !strstr(moved, "motion.budget"), "%s", moved);
    const cJSON *pose = posed(FIGURE, motion, "--rig", "pack");
    cr_expect(json_at(pose, "meshes/0") && !json_at(pose, "meshes/1"));
}

/* The humanoid's rig as a preview pack, stretched along each axis. */
static void write_humanoid_pack(const double stretch[3])
{
    struct arena *arena = &test_job()->arena;
    const struct model *model = &rig_from_actor(arena, humanoid_file("sound/rig.xac"))->model;
    struct text nodes = {.arena = arena}, bones = {.arena = arena}, poses = {.arena = arena};
    const char **paths = NEW(arena, const char *, model->skeleton.count);
    static const char *const unturned =
        "'rotation':{'X':0,'Y':0,'Z':0,'W':1},'scale':{'X':1,'Y':1,'Z':1}";
    for (uint32_t i = 0; i < model->skeleton.count; i++) {
        const struct node *node = &model->skeleton.nodes[i];
        bool is_top = node->parent == NONE;
        double at[3], local[3];
        for (int k = 0; k < 3; k++) {
            const struct matrix *world = model->skeleton.bind_world;
            at[k] = stretch[k] * world[i].at[k][3];
            local[k] = at[k] - (is_top ? 0 : stretch[k] * world[node->parent].at[k][3]);
        }
        paths[i] = text_of("%s/%s", is_top ? "figure_postmodel" : paths[node->parent], node->name);
        text_add(&nodes,
                 ",{'id':'%s','name':'%s','parent':{'id':'%s'},"
                 "'position':{'X':%g,'Y':%g,'Z':%g},%s}",
                 paths[i], node->name, is_top ? "top" : paths[node->parent], local[0], local[1],
                 local[2], unturned);
        text_add(&bones, "%s{'index':%u,'path':'%s'}", i ? "," : "", i, paths[i]);
        text_add(&poses, "%s[1,0,0,%g,0,1,0,%g,0,0,1,%g,0,0,0,1]", i ? "," : "", -at[0], -at[1],
                 -at[2]);
    }
    const struct mesh *mesh = model->meshes;
    float *positions = NEW(arena, float, 3 * (uint64_t)mesh->vertex_count);
    for (uint32_t i = 0; i < 3 * mesh->vertex_count; i++)
        positions[i] = (float)(stretch[i % 3] * mesh->positions[i]);
    write_bytes("pack/positions", positions, 3 * sizeof(float) * mesh->vertex_count);
    write_bytes("pack/uvs", mesh->uvs, 2 * sizeof(float) * mesh->vertex_count);
    write_bytes("pack/indices", mesh->triangles, 3 * sizeof(uint32_t) * mesh->triangle_count);
    write_json("pack/pack.json",
               text_of("{'schema':1,'kind':'native-head-preview-prototype','character':'figure',"
                       "'geometryScope':'character','textures':[],'meshes':[{'name':'figure',"
                       "'vertex_count':%u,'submeshes':[{'index_count':%u}],'bindposes':[%s],"
                       "'payloads':{'positions':'positions','uvs':'uvs','indices':'indices'}}],"
                       "'skeleton':[{'id':'top','name':'figure_postmodel','parent':{'id':null},"
                       "'position':{'X':0,'Y':0,'Z':0},%s},{'id':'part','name':'part',"
                       "'parent':{'id':'top'},'position':{'X':0,'Y':0,'Z':0},%s}%s],"
                       "'renderers':[{'id':'part','resource_root':'figure_postmodel',"
                       "'path':'figure_postmodel/part','mesh_id':'m','mesh_name':'figure',"
                       "'original_index_count':%u,'previewMesh':0,'transform_ids':['top','part'],"
                       "'bones':[%s],'materials':[]}]}",
                       mesh->vertex_count, 3 * mesh->triangle_count, text_string(&poses), unturned,
                       unturned, text_string(&nodes), 3 * mesh->triangle_count,
                       text_string(&bones)));
}

Test(package_preview, its_lack_of_weights_raises_no_alarm_and_hides_no_gross_fault)
{
    static const struct {
        double stretch[3];
        const char *rule;
        int findings;
    } cases[] = {{{1, 1, 1}, "motion.missing.motion", 1},
                 {{100, 100, 100}, "motion.scale", 2},
                 {{0.01, 0.01, 0.01}, "motion.scale", 2},
                 {{-1, 1, 1}, "motion.sides-swapped", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_humanoid_pack(cases[i].stretch);
        const char *out =
            run_modref("check", humanoid_file("sound/package.bem"), "--rig", "pack", "--json").out;
        int faults = 0;
        const cJSON *finding;
        cJSON_ArrayForEach (finding, json_at(parse_json(out), "findings"))
            faults += !equal(string_at(finding, "severity"), "note");
        cr_expect(faults == cases[i].findings && strstr(out, cases[i].rule) &&
                      strstr(out, "no weights were compared"),
                  "%zu: %.2000s", i, out);
    }
}

Test(package_preview, a_shadow_overlay_is_not_drawn_and_a_lost_texture_voids_nothing)
{
    write_pack();
    edit_pack("renderers/1/materials/0/shader/asset_paths/0", "\"a/overlayshadow.shader\"");
    cr_expect_null(json_at(posed(FIGURE, "--rig", "pack"), "meshes/1"));
    static const char *const losses[][2] = {{"\"gone.bin\"", "lacks its file"},
                                            {"\"16.bin\"", "has not the size"}};
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        edit_pack("textures/0/payload", losses[i][0]);
        const struct rig *rig =
            rig_from_preview(&test_job()->arena, scratch_path("pack"), "figure_postmodel", false);
        const struct scene_texture *texture = rig->surfaces[0].diffuse;
        const char *fault;
        cr_expect(!texture->load(texture, NULL, &test_job()->arena, 2, &fault) &&
                  strstr(fault, losses[i][1]));
    }
}

Test(package_preview, a_shape_that_differs_is_refused_by_name)
{
    static const char *const faults[][3] = {
        {"kind", "\"other\"", "/kind must be"},
        {"meshes/0/vertex_count", "4", "/meshes/0/payloads/positions must be a file of 48 bytes"},
        {"meshes/0/payloads/uvs", "\"gone.bin\"", "/meshes/0/payloads/uvs must be a file of 24"},
        {"meshes/0/payloads/uvs", "\"../figure/24.bin\"", "must be a file inside the pack"},
        {"meshes/0/payloads/uvs", "\"link.bin\"", "must be a file inside the pack"},
        {"meshes/0/payloads/indices", "\"far.bin\"", "indices below vertex_count"},
        {"meshes/0/payloads/positions", "\"nan.bin\"", "finite positions"},
        {"meshes/0/submeshes/0/topology", "\"Quads\"", "topology must be Triangles"},
        {"textures/0/format", "\"DXT1\"", "/textures/0/format must be BC7"},
        {"textures/0/width", "0", "/textures/0/width must be from 1 to 16384"},
        {"textures/0/mips", "16", "/textures/0/mips must be from 1 to 15"},
        {"renderers/0/materials/0/textures/0/scale", "[1,1]", "/scale/X is missing"},
    };
    write_pack();
    write_bytes("pack/figure/far.bin", (uint32_t[]){0, 1, 3}, 12);
    write_bytes("pack/figure/nan.bin", (uint32_t[9]){[8] = 0x7FC00000}, 36);
    run_program("ln", "-s", write_bytes("outside.bin", (float[6]){0}, 24), "pack/figure/link.bin");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        edit_pack(faults[i][0], faults[i][1]);
        expect_refusal(run_modref("pose", FIGURE, "--rig", "pack"), faults[i][2]);
    }
    write_text("pack/characters.json", "{\"schemaVersion\":1,\"characters\":[]}");
    expect_refusal(run_modref("check", FIGURE, "--rig", "pack"), "has no model figure_postmodel");
}

static unsigned refusals;

static void read_or_name_the_field(const char *changed)
{
    static const char *pack;
    pack = pack ? pack : scratch_path("pack");
    struct job job;
    job_start(&job, NULL, NULL);
    rig_from_preview(&job.arena, pack, "figure_postmodel", false);
    if (job.failed && !strstr(job.failure, "pack.json: /"))
        cr_assert_fail("with another %s: %s", changed, job.failure);
    refusals += job.failed;
    job_end(&job);
}

Test(package_preview, with_any_one_value_damaged_it_is_read_or_a_field_is_named)
{
    write_pack();
    damage_each_value(PACK_TEXT, "pack/figure/pack.json", read_or_name_the_field);
    cr_expect_gt(refusals, 0);
}

static void read_rig(struct job *job, const void *path)
{
    rig_from_preview(&job->arena, path, "figure_postmodel", false);
}

Test(package_preview, reading_fails_cleanly)
{
    write_pack();
    cr_expect_eq(replay_faults(NULL, read_rig, scratch_path("pack")), MODREF_OK);
}

static const char *undecided_with(const char *profile)
{
    const char *path = sample_path("authoring/task/expected");
    cr_assert_leq(run_modref("pack", path, "-o", "demo.bem").status, 1);
    return run_modref("load", "demo.bem", "--profile", profile, "--json").out;
}

Test(package_preview, it_decides_what_a_catalog_leaves_open)
{
    const char *catalog = sample_path("authoring/chr_0099_demo.catalog.json");
    struct outcome made = run_modref("profile", catalog, "--rig", sample_path("authoring/preview"),
                                     "-o", "both.json", "--json");
    cr_assert_eq(number_at(parse_json(made.out), "resources_from_rig"), 2, "%s", made.out);
    const char *before = undecided_with(catalog), *after = undecided_with("both.json");
    static const char *const checks[] = {"\"bones-under-root\"", "\"bind-poses\""};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        cr_expect(strstr(before, checks[i]) && !strstr(after, checks[i]), "%s\n%s", before, after);
}

Test(package_preview, a_resource_that_differs_takes_nothing_from_it)
{
    write_pack();
    write_json(
        "catalog.json",
        "{'format':'modref-game-profile','version':1,'id':'figure','resources':["
        "{'name':'figure_postmodel','renderers':[{'path':'Mesh_all/lod0/panel_lod0',"
        "'mesh':{'name':'panel_lod0','submeshes':[3]},'materials':[],'bones':['Root','Neck']}]},"
        "{'name':'figure_uimodel','renderers':[]}]}");
    struct outcome made =
        run_modref("profile", "catalog.json", "--rig", "pack", "-o", "p.json", "--json");
    cr_expect(strstr(made.out, "\"resources_from_rig\":0") && strstr(made.out, "no such model") &&
                  strstr(made.out, "has no Mesh_all/lod0/panel_lod0 with the same mesh and bones"),
              "%s", made.out);
}

static void graft_pack(struct job *job, const void *catalog)
{
    struct game_profile profile;
    if (profile_load(&profile, &job->arena, catalog) &&
        profile_add_preview(&profile, &job->arena, scratch_path("pack")) != 1 && !job->failed)
        job_fail(job, "it took nothing");
}

Test(package_preview, completing_a_profile_bears_a_part_without_bones_and_fails_cleanly)
{
    write_pack();
    const char *catalog = write_json(
        "catalog.json",
        "{'format':'modref-game-profile','version':1,'id':'figure','resources':["
        "{'name':'figure_postmodel','renderers':[{'path':'Mesh_all/lod0/panel_lod0',"
        "'mesh':{'name':'panel_lod0','submeshes':[3]},'materials':[],'bones':['Root','Spine']},"
        "{'path':'prop','mesh':{'name':'prop','submeshes':[3]},'materials':[],'bones':[]}]},"
        "{'name':'figure_uimodel','transforms':[],'renderers':[]}]}");
    cr_expect_eq(replay_faults(NULL, graft_pack, catalog), MODREF_OK);
}
