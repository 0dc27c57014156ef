/* The library's part, on the humanoid's actor. */
#include "scene/package/scene.h"

#include "bem/decode.h"
#include "package/fixtures.h"
#include "scene/player.h"
#include "scene/rig.h"
#include "support/faults.h"

#include <math.h>

static struct rig *humanoid_rig(void)
{
    struct rig *rig = rig_from_actor(&test_job()->arena, humanoid_file("sound/rig.xac"));
    cr_assert(rig);
    return rig;
}

static const struct actor *fill(struct scene *scene, struct package_request request)
{
    *scene = (struct scene){.arena = &test_job()->arena};
    cr_assert(package_fill_scene(scene, &request), "%s", job_first_fault(test_job()));
    return scene->variants.items[0]->actors.items;
}

static const float *posed_mesh(const struct actor *actor, uint32_t mesh, double time)
{
    struct actor_player player;
    float *out = NEW(&test_job()->arena, float, 3 * actor->model->meshes[mesh].vertex_count);
    cr_assert(actor_player_start(&player, &test_job()->arena, actor, NULL));
    actor_player_seek(&player, time);
    actor_player_positions(&player, mesh, out);
    return out;
}

Test(package_scene, packed_attributes_and_textures_are_decoded)
{
    struct scene scene;
    const char *path = hinge_package((struct hinge){"bip001 head", "Tip", "figure", NULL});
    const struct actor *actor =
        fill(&scene, (struct package_request){.path = path, .rig = humanoid_rig()});
    const struct mesh *mesh = actor->model->meshes;
    cr_expect_arr_eq(mesh->positions, TRIANGLE_CORNERS, sizeof TRIANGLE_CORNERS);
    cr_expect(mesh->normals[1] == -1 && mesh->normals[4] == -1);
    cr_expect_str_eq(actor->model->skeleton.nodes[mesh->skin.nodes[0]].name, "Bip001_Head");
    cr_assert_eq(scene.missing.count, 1);
    cr_expect_str_eq(scene.missing.items[0].name, "Tip");

    /* The package's v = 1 is its last row, and that is the top. */
    const struct scene_texture *texture = actor->surfaces[0].diffuse;
    struct image image;
    const char *fault;
    cr_assert(texture->load(texture, &image, scene.arena, USUAL_TEXTURE_SIDE, &fault));
    cr_expect(mesh->uvs[1] == 0 && image.pixels[0].r == 4 && image.pixels[1].r == 1);
    cr_expect_eq(actor->surfaces[1].diffuse, texture, "the kept mesh takes its override");
}

static bool read_from(void *bytes, uint64_t offset, void *buffer, size_t size)
{
    memcpy(buffer, (const char *)bytes + offset, size);
    return true;
}

Test(package_scene, textures_load_from_memory_and_from_a_callback)
{
    size_t size;
    char *bytes = read_bytes(hinge_package((struct hinge){"A", "B", "figure", NULL}), &size);
    const modref_input inputs[] = {{.path = "label.bem", .data = bytes, .size = size},
                                   {.read = read_from, .user = bytes, .size = size}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct scene scene;
        modref_input input = inputs[i];
        const struct actor *actor = fill(&scene, (struct package_request){.input = &input});
        input = (modref_input){0};
        const struct scene_texture *texture = actor->surfaces[0].diffuse;
        struct image image;
        const char *fault;
        cr_assert(texture->load(texture, &image, scene.arena, USUAL_TEXTURE_SIDE, &fault));
        cr_expect(image.pixels[0].r == 4 && image.pixels[1].r == 1);
        cr_expect_not_null(figure_alternatives(scene.arena, scene.variants.items[0]));
    }
}

Test(package_scene, an_offset_that_the_rig_cannot_place_moves_everything)
{
    const char *path = hinge_package((struct hinge){"Bip001", "Bip001_Head", "strip", "X/aBip001"});
    const struct rig *rigs[] = {NULL, humanoid_rig()};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        struct scene scene;
        const float *out =
            posed_mesh(fill(&scene, (struct package_request){.path = path, .rig = rigs[i]}), 0, 0);
        cr_expect(fabsf(out[6] - 0.0625F) < 1e-6F && fabsf(out[7] - 2.125F) < 1e-6F);
        cr_expect_eq(scene.missing.count, i);
    }
}

Test(package_scene, options_replace_keep_and_hide)
{
    static const char *const options[] = {"body:new", "body:original", "body:none"};
    const struct rig *rig = humanoid_rig();
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        struct scene scene;
        test_job()->options.selection[MODREF_SELECT_OPTIONS] = options[i];
        const struct model *model =
            fill(&scene,
                 (struct package_request){.path = humanoid_file("sound/package.bem"), .rig = rig})
                ->model;
        const struct figure *variant = scene.variants.items[0];
        cr_assert_eq(model->mesh_count, i < 2);
        cr_expect(i == 2 || (model->meshes->positions == rig->model.meshes->positions) == (i == 1));
        cr_expect(i == 2 || package_mesh_origin(&scene, 0)->candidate->operation ==
                                (i ? BEM_KEEP : BEM_REPLACE));
        cr_expect_eq(figure_alternatives(scene.arena, variant)->actor.model->mesh_count, 2);
        cr_expect_null(figure_alternatives(scene.arena, variant->baseline));
    }
}

Test(package_scene, a_driver_follows_time_in_any_order)
{
    static const double times[] = {0.75, 0, 3.25, 0.5};
    struct scene scene;
    const char *driver = "breath";
    const struct actor *actor =
        fill(&scene, (struct package_request){.path = humanoid_file("sound/package.bem"),
                                              .play.paths = {&driver, 1, 1}});
    const struct mesh *mesh = actor->model->meshes;
    struct actor_player player;
    cr_assert(actor_player_start(&player, scene.arena, actor, NULL));
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        actor_player_seek(&player, times[i]);
        /* The trunk widens by half at the end of the cycle, and nothing else moves. */
        double widest = 1;
        for (size_t x = 0; x < 3 * (size_t)mesh->vertex_count; x += 3) {
            if (mesh->positions[x] > 0.05F)
                widest = fmax(widest, player.shape.positions[0][x] / mesh->positions[x]);
        }
        cr_expect_float_eq(widest, 1 + fmod(times[i], 1) / 2, 1e-5);
    }
}

Test(package_scene, a_baseline_that_cannot_be_had_is_listed)
{
    struct rig *bare = humanoid_rig();
    bare->model.mesh_count = 0;
    cr_assert(rig_index(bare, &test_job()->arena));
    const char *baselines[] = {NULL, scratch_path("absent.bem"), write_text("cut.bem", "BEM")};
    for (size_t i = 0; i < COUNT_OF(baselines); i++) {
        struct scene scene;
        fill(&scene, (struct package_request){.path = humanoid_file("sound/package.bem"),
                                              .rig = bare,
                                              .baseline = baselines[i]});
        cr_expect(!scene.variants.items[0]->baseline && scene_lacks(&scene, MISSING_BASELINE));
        cr_expect_eq(test_job()->errors, 0);
    }
}

static void expect_decoded_positions(const struct scene *scene, const struct bem_decoded *decoded)
{
    const struct model *model = scene->variants.items[0]->actors.items->model;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        uint32_t index = package_mesh_origin(scene, i)->candidate->mesh;
        if (index == NONE)
            continue;
        const struct bem_mesh *mesh = &decoded->package->meshes[index];
        const struct bem_attribute *at = bem_find_attribute(mesh, BEM_POSITION);
        cr_assert_eq(decoded->meshes[index].indices.size,
                     3 * (size_t)model->meshes[i].triangle_count * mesh->index_size);
        if (!at || at->format != BEM_F32)
            continue;
        const uint8_t *last = decoded->meshes[index].streams[at->stream].bytes + at->offset +
                              (size_t)(mesh->vertex_count - 1) * mesh->streams[at->stream].stride;
        float x = model->meshes[i].positions[3 * (size_t)(mesh->vertex_count - 1)];
        cr_assert(x == load_f32(last) || !isfinite(x), "%s", scene->path);
    }
}

Test(package_scene, whatever_decodes_can_be_shown_with_the_decoded_positions)
{
    const struct rig *rig = humanoid_rig();
    const char *folder = project_path("corpora/cases/bem");
    struct path_list files = {0};
    size_t shown = 0;
    cr_assert(folder_files(&test_job()->arena, folder, &files));
    for (size_t i = 0; i < files.paths.count; i++) {
        struct job job;
        job_start(&job, NULL, "");
        const char *path = path_join(&job.arena, folder, files.paths.items[i]);
        job.options.limits[MODREF_LIMIT_DECODED_BYTES] = MIB;
        const struct bem_decoded *decoded =
            file_facts(path).size < 8 * KIB ? bem_decode(&job.arena, &(modref_input){.path = path})
                                            : NULL;
        job.options = DEFAULT_OPTIONS;
        struct scene scene = {.arena = &job.arena};
        if (decoded) {
            cr_assert(
                package_fill_scene(
                    &scene, &(struct package_request){.path = path, .rig = i % 4 ? rig : NULL}),
                "%s", path);
            expect_decoded_positions(&scene, decoded);
            cr_assert(figure_alternatives(&job.arena, scene.variants.items[0]) || job.errors, "%s",
                      path);
            shown++;
        }
        job_end(&job);
    }
    cr_expect_gt(shown, 200);
}

static void show_everything(struct job *job, const void *user)
{
    struct scene scene = {.arena = &job->arena};
    if (!package_fill_scene(&scene, user))
        return;
    const struct actor *actor = scene.variants.items[0]->actors.items;
    const struct scene_texture *texture = actor->surfaces[0].diffuse;
    struct actor_player player;
    struct image image;
    const char *fault;
    if (actor_player_start(&player, scene.arena, actor, NULL) &&
        figure_alternatives(scene.arena, scene.variants.items[0]))
        texture->load(texture, &image, scene.arena, USUAL_TEXTURE_SIDE, &fault);
}

Test(package_scene, every_failure_unwinds)
{
    const char *path = hinge_package((struct hinge){"Bip001", "Tip", "figure", "Bip001"});
    struct package_request request = {.path = path, .rig = humanoid_rig(), .baseline = path};
    cr_expect_eq(replay_faults(NULL, show_everything, &request), MODREF_OK);
}

Test(package_scene, every_failure_with_drivers_unwinds)
{
    struct package_request request = {.path = humanoid_file("one-frame/package.bem"),
                                      .rig = humanoid_rig()};
    cr_expect_eq(replay_faults(NULL, show_everything, &request), MODREF_OK);
}

static const char *humanoid_profile(const char *resource, const char *renderer)
{
    return write_text(
        "profile.json",
        with_double_quotes(text_of(
            "{'format':'modref-game-profile','version':1,'id':'figure','resources':[{'name':'%s',"
            "'renderers':[{'path':'%s','mesh':{'name':'figure','submeshes':[3]},'materials':[],"
            "'bones':['Bip001','Bip001_Pelvis','Bip001_Spine',null]}]},"
            "{'name':'known','renderers':[],'transforms':[]},"
            "{'name':'other','renderers':[{'path':'a','mesh':{'name':'a','submeshes':[3]},"
            "'materials':[],'bones':['Tail','Tail','Wing']}]}]}",
            resource, renderer)));
}

Test(package_scene, a_profile_takes_paths_from_below_the_resource)
{
    static const struct {
        const char *resource, *renderer, *bones[3];
    } roots[] = {
        {"world",
         "Mesh/figure",
         {"Bip001", "Bip001/Bip001_Pelvis", "Bip001/Bip001_Pelvis/Bip001_Spine"}},
        {"Bip001_Pelvis", "figure", {"../Bip001", "", "Bip001_Spine"}},
        {"world",
         "Bip001_Pelvis/Bip001_Spine",
         {"", "Bip001_Pelvis", "Bip001_Pelvis/Bip001_Spine"}},
    };
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        struct game_profile profile;
        struct arena *arena = &test_job()->arena;
        cr_assert(
            profile_load(&profile, arena, humanoid_profile(roots[i].resource, roots[i].renderer)),
            "%s", test_job()->failure);
        cr_assert_eq(profile_add_rig(&profile, arena, humanoid_rig()), 1);
        const struct game_renderer *renderer = profile.resources.items->renderers.items;
        for (size_t bone = 0; bone < 3; bone++)
            cr_expect_str_eq(renderer->bones.list.items[bone], roots[i].bones[bone]);
        /* The spine stands 1.08 m high, 0.16 m above the pelvis. */
        cr_expect_float_eq(renderer->mesh.bind_poses.items[2].elements[13], -1.08, 1e-6);
        cr_expect_float_eq(
            resource_transform(profile.resources.items, roots[i].bones[2])->position[1], 0.16,
            1e-6);
    }
    cr_expect(strstr(finding_of(test_job(), MOTION_MISSING_BONE)->message, "Tail, and 1 more"));
}

static void add_rig(struct job *job, const void *path)
{
    struct game_profile profile;
    const struct rig *rig = rig_from_actor(&job->arena, humanoid_file("sound/rig.xac"));
    if (rig && profile_load(&profile, &job->arena, path))
        profile_add_rig(&profile, &job->arena, rig);
}

Test(package_scene, every_failure_of_a_rig_for_a_profile_unwinds)
{
    cr_expect_eq(replay_faults(NULL, add_rig, humanoid_profile("world", "figure")), MODREF_OK);
}
