/* Upstream's own files as profiles: what they tell, and the shapes that are refused. */
#include "core/json_write.h"
#include "runtime/profile/profile.h"
#include "runtime/scenes.h"
#include "support/faults.h"

#include <math.h>

static const char *description(const char *name)
{
    return scene_file(text_of("descriptions/%s", name), "profile.json");
}

static void load_set(struct job *job, const void *path)
{
    struct profile_set set;
    profile_set_load(&set, &job->arena, path);
}

static void expect_refusal(const char *path, const char *words)
{
    struct job job;
    job_start(&job, NULL, NULL);
    load_set(&job, path);
    cr_expect(job.failed && strstr(job.failure, words), "wanted %s, got %s", words, job.failure);
    job_end(&job);
}

static struct profile_set loaded(const char *path)
{
    struct profile_set set;
    cr_assert(profile_set_load(&set, &test_job()->arena, path), "%s", test_job()->failure);
    return set;
}

Test(runtime_descriptions, a_shape_that_differs_is_refused_by_the_name_of_the_field)
{
    /* The case, the field, its new value or NULL to remove it, and the place named if another. */
    static const char *const faults[][4] = {
        {"target-profile", "target", "[]"},
        {"target-profile", "target/resources", NULL},
        {"target-profile", "target/resources/0/platforms/0", "\"ios\""},
        {"target-profile", "target/components/1/resource", "\"other\""},
        {"target-profile", "target/components/1/renderer_kind", "\"sprite\""},
        {"target-profile", "target/components/1/bone_names", NULL},
        {"metadata", "schema", "2"},
        {"metadata", "meshes", "[]"},
        {"metadata", "meshes/panel/bindposes/0", "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]"},
        {"metadata", "meshes/panel/submeshes/0/index_count", NULL},
        {"metadata", "renderers/0/path", "\"Mesh_all/lod0/panel_lod0\""},
        {"metadata", "renderers/0/path", "\"figure_postmodel2/panel_lod0\""},
        {"metadata", "renderers/0/resource_root", "\"a/b\""},
        {"metadata", "renderers/0/mesh_id", "\"gone\""},
        {"metadata", "renderers/0/mesh_name", "\"other\""},
        {"metadata", "renderers/0/original_index_count", "7"},
        {"metadata", "renderers/0/bones/1/index", "0"},
        {"metadata", "renderers/0/materials/1/slot", "2"},
        {"metadata", "renderers/0/materials/0/textures/0/name", NULL},
        {"metadata", "renderers/0/runtime_layout/attributes/0", "[0]"},
        {"metadata", "renderers/0/runtime_layout/attributes/0", "0"},
        {"metadata", "resources/figure_uimodel/0", "\"figure_postmodel.panel\""},
        {"metadata", "resources/figure_uimodel/0", "\"gone\""},
        {"metadata", "resources/figure_uimodel", "[]", "resources"},
        {"preview", "geometryScope", "\"hand\""},
        {"preview", "skeleton/0/position", "[0,0,0]", "skeleton/0/position/X"},
        {"preview", "skeleton/0/rotation/W", "1e300"},
        {"preview", "skeleton/0/name", "\"a/b\""},
        {"preview", "skeleton/0/name", "\"\""},
        {"preview", "skeleton/1/id", "\"figure_postmodel.panel\""},
        {"preview", "skeleton/0/parent/id", "\"gone\"", "skeleton/0/parent"},
        {"preview", "renderers/0/previewMesh", "2"},
        {"preview", "renderers/0/transform_ids", "[]"},
        {"preview", "renderers/0/transform_ids", "[\"figure_postmodel.strip\"]"},
        {"preview", "textures/0/srgb", "1"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *const *fault = faults[i];
        expect_refusal(edited_json(description(fault[0]), fault[1], fault[2]),
                       text_of("edited.json: /%s %s", fault[3] ? fault[3] : fault[1],
                               fault[2] && !strstr(fault[1], "position") ? "must" : "is missing"));
    }
}

Test(runtime_descriptions, reading_fails_cleanly)
{
    static const char *const names[] = {"target-profile", "metadata", "preview"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_eq(replay_faults(NULL, load_set, description(names[i])), MODREF_OK);
    write_text("all/a.json", read_bytes(scene_file("catalogs/layer", "profile.json"), NULL));
    write_text("all/b.json", read_bytes(description("preview"), NULL));
    write_json("all/c.json",
               "{'schema':1,'kind':'bem-game-baseline-map','batches':[{'revision':'r',"
               "'windows-x64':'1','android-arm64':'1','hotfix':0}]}");
    cr_expect_eq(replay_faults(NULL, load_set, scratch_path("all")), MODREF_OK);
}

static void load_or_name_the_field(const char *changed)
{
    static const char *path;
    path = path ? path : scratch_path("damaged.json");
    struct job job;
    job_start(&job, NULL, NULL);
    load_set(&job, path);
    if (job.failed &&
        !strstr(job.failure, equal(changed, "/kind") ? "\"kind\"" : "damaged.json: /"))
        cr_assert_fail("with another %s: %s", changed, job.failure);
    job_end(&job);
}

Test(runtime_descriptions, with_any_one_value_damaged_it_is_read_or_a_field_is_named)
{
    const char *files[] = {description("target-profile"), description("metadata"),
                           scene_file("catalogs/layer", "profile.json"),
                           scene_file("catalogs/space-of-the-original", "profile.json")};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        damage_each_value(files[i], "damaged.json", load_or_name_the_field);
}

static void write_pack(const char *platform, const char *folder)
{
    write_text("pack/manifest.json",
               text_of("{\"schemaVersion\":1,\"kind\":\"betterendfield-resource-pack\","
                       "\"packageType\":\"preview\",\"platform\":\"%s\"}",
                       platform));
    write_text("pack/characters.json",
               text_of("{\"schemaVersion\":1,\"characters\":[{\"character\":\"figure\","
                       "\"path\":\"%s\",\"resourceRoots\":[]}]}",
                       folder));
    write_text("pack/figure/pack.json", read_bytes(description("preview"), NULL));
}

Test(runtime_descriptions,
     any_part_of_a_preview_pack_stands_for_it_and_its_manifest_has_the_platform)
{
    static const char *const ways[] = {"pack", "pack/manifest.json", "pack/characters.json",
                                       "pack/figure", "pack/figure/pack.json"};
    for (enum bem_platform platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        write_pack(platform == BEM_ANDROID ? "android" : "windows", "figure");
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            struct profile_set set = loaded(scratch_path(ways[i]));
            cr_assert_eq(set.profiles.count, 1, "%s", ways[i]);
            cr_expect(profile_resource(set.profiles.items, "figure_uimodel", platform));
            cr_expect_null(profile_resource(set.profiles.items, "figure_uimodel", !platform));
            struct path_list packs = {0};
            cr_assert(preview_pack_paths(&test_job()->arena, scratch_path(ways[i]), &packs));
            cr_expect(packs.paths.count == 1 &&
                      ends_with(packs.paths.items[0], "figure/pack.json"));
        }
    }
    write_pack("switch", "figure");
    expect_refusal(scratch_path("pack"), "manifest.json: /platform must be windows or android");
    write_pack("windows", "../figure");
    expect_refusal(scratch_path("pack"), "/characters/0/path must be a folder inside the pack");
    write_pack("windows", "gone");
    expect_refusal(scratch_path("pack/manifest.json"), "gone/pack.json, which is missing");
}

Test(runtime_descriptions, the_fullest_description_in_a_folder_is_chosen)
{
    static const char *const worst_first[] = {"target-profile", "preview", "metadata"};
    static const enum profile_kind kinds[] = {TARGET_PROFILE, PREVIEW_PACK, NATIVE_METADATA};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_text(text_of("all/%zu.json", i), read_bytes(description(worst_first[i]), NULL));
        struct profile_set set = loaded(scratch_path("all"));
        cr_expect_eq(profile_set_choose(&set, "figure", "figure_postmodel", BEM_WINDOWS)->kind,
                     kinds[i]);
    }
}

/* `load` of a case of catalogs, with its catalog changed and beside a fuller description. */
static struct outcome load_beside(const char *scene, const char *fuller, const char *path,
                                  const char *value)
{
    const char *name = text_of("catalogs/%s", scene);
    const char *catalog =
        edited_json(scene_file(name, "profile.json"), "components/0/evidence", NULL);
    write_text("all/catalog.json", read_bytes(edited_json(catalog, path, value), NULL));
    write_text("all/fuller.json", read_bytes(description(fuller), NULL));
    return run_modref("load", scene_file(name, "package.bem"), "--profile", "all");
}

Test(runtime_descriptions, a_fuller_description_loses_nothing_that_its_catalog_tells)
{
    static const char *const told[][2] = {{"rigid-original", "[runtime.skin.rigid]"},
                                          {"no-normals", "[runtime.mesh.normals]"},
                                          {"older-hotfix", "[runtime.baseline.older]"}};
    for (size_t i = 0; i < 2 * COUNT_OF(told); i++) {
        const char *out =
            load_beside(told[i / 2][0], i % 2 ? "preview" : "metadata", "name", NULL).out;
        cr_expect(strstr(out, told[i / 2][1]) && !strstr(out, "[bind-poses]") &&
                      !strstr(out, "[dispute]"),
                  "%s", out);
    }
    const char *out =
        load_beside("same-build", "metadata", "textures",
                    "{\"a\":{\"name\":\"T_panel_D\",\"evidence\":{\"runtime_graphics_format\":8}}}")
            .out;
    cr_expect(strstr(out, "[runtime.texture.colour-space]"), "%s", out);
}

Test(runtime_descriptions, a_description_of_another_build_yields_to_the_catalog_and_is_named)
{
    static const char *const updates[][2] = {{"components/0/original_index_count", "9"},
                                             {"components/0/bone_names/1", "\"Neck\""},
                                             {"components/0/materials/0", "\"M_new\""}};
    for (size_t i = 0; i < COUNT_OF(updates); i++) {
        struct outcome run = load_beside("same-build", "preview", updates[i][0], updates[i][1]);
        cr_expect(run.status == 2 && strstr(run.out, "they differ in panel_lod0 [dispute]"), "%s",
                  run.out);
    }
    const char *out = load_beside("same-build", "preview", "components/1/mesh_name", "\"new\"").out;
    cr_expect(strstr(out, "they differ in new [dispute]"), "%s", out);
}

static void expect_elements(const struct game_matrix *matrix, const float expected[16])
{
    for (size_t i = 0; i < 16; i++)
        cr_expect(fabsf(matrix->elements[i] - expected[i]) < 1e-6f, "element %zu", i);
}

/* The samples' bind pose has the rows (1 0 0 0), (0 0 1 -1) and (0 -1 0 0). Their renderer is
 * turned by -90 degrees about X, which takes Y to -Z and Z to Y. */
Test(runtime_samples, native_metadata_and_a_preview_pack_describe_one_model)
{
    static const float pose[16] = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, -1, 0, 1};
    static const float turned[16] = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    for (int is_preview = 0; is_preview <= 1; is_preview++) {
        struct profile_set set = loaded(sample_path(
            is_preview ? "authoring/preview" : "authoring/native-character-metadata.json"));
        const struct game_profile *profile = set.profiles.items;
        cr_expect_str_eq(profile->id, "chr_0099_demo");
        cr_assert_eq(profile->resources.count, 2);
        const struct game_resource *ui =
            profile_resource(profile, "chr_0099_demo_uimodel", BEM_WINDOWS);
        const struct game_renderer *body = ui->renderers.items;
        cr_expect_eq(ui->complete, !is_preview);
        cr_expect_str_eq(body->path, "Mesh_all/lod0/S_actor_demo_body_01_lod0");
        cr_expect_eq(mesh_index_count(&body->mesh), 3);
        cr_expect_str_eq(body->bones.list.items[0], "Bip001_Pelvis");
        expect_elements(body->mesh.bind_poses.items, pose);
        const struct game_texture *texture = body->materials.items[0].textures.items;
        cr_expect_str_eq(texture->asset.name, "T_actor_demo_body_01_D");
        cr_expect_eq(texture->colour_space, is_preview ? SPACE_SRGB : SPACE_UNKNOWN);
        cr_assert_eq(body->has_matrix, is_preview);
        if (is_preview) {
            expect_elements(&body->matrix, turned);
            cr_expect_eq(resource_transform(ui, "Bip001_Pelvis")->position[1], 1);
        }
    }
}

Test(runtime_samples, the_folder_of_authoring_files_reads_whole)
{
    struct profile_set set = loaded(sample_path("authoring"));
    cr_assert_eq(set.profiles.count, 4);
    const struct game_profile *catalog = &set.profiles.items[0], *weapon = &set.profiles.items[3];
    cr_expect_str_eq(catalog->baseline.versions[BEM_ANDROID], "9.0.2");
    const struct game_resource *world = catalog->resources.items;
    cr_assert_eq(world->layers.count, 2);
    cr_expect_str_eq(world->layers.items[0].name, "S_actor_demo_vfxpart_01_lod0");
    cr_expect_str_eq(world->layers.items[0].mesh_name, "S_actor_demo_body_01_lod0");
    cr_expect_eq(world->layers.items[1].index_count, 6);

    const struct game_resource *blade = profile_resource(weapon, "wpn_0099_demo", BEM_WINDOWS);
    cr_assert(blade && !blade->complete && blade->renderers.count == 1);
    cr_expect(blade->renderers.items->is_static);
    cr_expect_eq(mesh_index_count(&blade->renderers.items->mesh), 36);
    cr_assert_eq(set.batches.count, 2);
    cr_expect_eq(set.batches.items[1].baseline.hotfix, 1);
}
