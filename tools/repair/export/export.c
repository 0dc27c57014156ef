#include "repair/export/export.h"

#include "core/findings.h"
#include "gltf/gltf.h"
#include "repair/export/exporter.h"
#include "scene/package/rigged_package.h"
#include "viewer/style.h"

struct loaded_motion {
    const char *name;
    const struct motion *motion;
};

struct loaded_motions {
    LIST(struct loaded_motion) list;
};

/* A component of the game has hundreds of motions, so it gives them only when asked. */
static void load_motions(struct loaded_motions *loaded, struct exporter *exporter,
                         const struct scene *scene, const modref_scene *request)
{
    for (size_t i = 0; i < scene->motions.count && !exporter->job->failed; i++) {
        const struct scene_motion *source = &scene->motions.items[i];
        if (source->component && !request->animations.count) {
            leave_out(exporter, "give --anim for some, or --component for all",
                      "the motions of component %s", source->component);
            continue;
        }
        const char *fault;
        const struct motion *motion = load_motion(exporter->arena, source, &fault);
        struct loaded_motion *item = motion ? LIST_ADD(exporter->arena, loaded->list) : NULL;
        if (item)
            *item = (struct loaded_motion){source->name, motion};
        else
            report(exporter->job, MOTION_MISSING_MOTION, AT_ROOT, "missing motion %s: %s",
                   source->name, fault);
    }
}

static void add_actor(struct exporter *exporter, struct exported_actor *exported,
                      const struct actor *actor, const struct loaded_motions *motions)
{
    const struct model *model = actor->model;
    *exported = (struct exported_actor){
        .actor = actor,
        .model = model,
        .package = actor->package ? &actor->package->alternatives : NULL,
        .nodes = NEW(exporter->arena, struct exported_node, model->skeleton.count),
        .meshes = NEW(exporter->arena, struct exported_mesh, model->mesh_count)};
    for (size_t i = 0; i < motions->list.count && !exporter->job->failed; i++) {
        struct arena scratch = {.job = exporter->job};
        struct clip clip;
        if (clip_bind(&clip, &scratch, motions->list.items[i].motion, &model->skeleton))
            find_scale_axes(exported, &clip);
        arena_clear(&scratch);
    }
    if (exporter->job->failed)
        return;
    add_skeleton(exporter, exported);
    add_skin(exporter, exported);
    list_shape_keys(exporter, exported);
    add_meshes(exporter, exported);
    name_omissions(exporter, exported);
}

static void name_scene_omissions(struct exporter *exporter, const struct scene *scene,
                                 const struct figure *variant)
{
    for (size_t i = 0; i < scene->variant_names.count; i++) {
        if (!equal(scene->variant_names.items[i], variant->name))
            leave_out(exporter, "a file holds one; give --variant", "variant %s",
                      scene->variant_names.items[i]);
    }
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind == MISSING_TEXTURE)
            leave_out(exporter,
                      format_string(exporter->arena, "%s, and it was not found", missing->why),
                      "texture %s", missing->name);
        if (missing->kind == MISSING_BONE)
            report(exporter->job, MOTION_MISSING_BONE, AT_ROOT, "missing bone %s: %s",
                   missing->name, missing->why);
    }
}

static void start_result(const struct exporter *exporter, const struct figure *variant)
{
    cJSON *result = exporter->job->result;
    json_add_string(result, "name", variant->name);
    json_add_string(result, "options", variant->options);
    json_add_string(result, "parameters", variant->parameters);
    json_add_string(result, "resource", variant->resource);
    json_add_f64(result, "metres_per_unit", exporter->metres);
    json_add_string(result, "negated_axis", exporter->mirrored_axis == 0 ? "x" : "z");
    json_add_array(result, "meshes");
    json_add_array(result, "textures");
    json_add_array(result, "animations");
    json_add_array(result, "left_out");
}

static void add_scene(struct exporter *exporter, const struct scene *scene,
                      const modref_scene *request)
{
    const struct figure *variant = scene->variants.items[0];
    start_result(exporter, variant);
    json_add_count(exporter->glb.json, "scene", 0);
    cJSON *json = json_add_object(json_add_array(exporter->glb.json, "scenes"), NULL);
    json_add_string(json, "name", exported_name(exporter, variant->name));
    exporter->roots = json_add_array(json, "nodes");

    struct loaded_motions motions = {0};
    load_motions(&motions, exporter, scene, request);
    size_t count = variant->actors.count;
    struct exported_actor *actors = NEW(exporter->arena, struct exported_actor, count);
    for (size_t i = 0; actors && i < count; i++)
        add_actor(exporter, &actors[i], &variant->actors.items[i], &motions);
    for (size_t i = 0; i < motions.list.count && !exporter->job->failed; i++)
        add_animation(exporter, actors, count, motions.list.items[i].name,
                      motions.list.items[i].motion);
    name_scene_omissions(exporter, scene, variant);
}

static bool reads_back(struct job *job, const uint8_t *bytes, size_t size)
{
    struct job reader;
    job_start_child(&reader, job, "");
    struct source source = source_from_memory(&reader, bytes, size);
    struct gltf file;
    bool is_read = gltf_read(&file, &reader.arena, &source, NULL);
    for (uint32_t i = 0; is_read && i < file.animation_count; i++) {
        struct arena scratch = {.job = &reader};
        struct motion motion;
        is_read = gltf_read_animation(&file, i, &motion, &scratch);
        arena_clear(&scratch);
    }
    return job_end_child(&reader, "the GLB cannot be read back");
}

static bool open_for_export(struct scene *scene, struct exporter *exporter,
                            const modref_input *input, const struct export_request *request)
{
    struct job *job = exporter->job;
    if (request->scene.variants.count > 1)
        return job_fail(job, "a GLB holds one variant; give --variant once");
    if (!read_conversion(&exporter->labels, job, &request->labels) ||
        !open_scene(scene, job, input, &request->scene, (struct scene_choice){.for_export = true}))
        return false;
    const struct rigged_package *package = scene->variants.items[0]->actors.items->package;
    if (request->labels.normal_count && !package)
        return job_fail(job, "--normal is for a BEM package");
    report_missing_inputs(scene, &request->scene, false);
    return (!package || check_labels(package->request.selection->package, &request->labels)) &&
           job->counts[MODREF_ERROR] == 0;
}

const uint8_t *export_glb(struct job *job, const modref_input *input,
                          const struct export_request *request, size_t *size)
{
    struct arena *arena = &job->arena;
    struct exporter exporter = {.job = job,
                                .arena = arena,
                                .longest_side =
                                    request->longest_side ? request->longest_side : UINT32_MAX,
                                .materials.arena = arena,
                                .textures.arena = arena,
                                .omissions.arena = arena};
    struct scene *scene = NEW(arena, struct scene, 1);
    if (!scene || !open_for_export(scene, &exporter, input, request))
        return NULL;
    /* An X4 character faces -Z (posing.md 1.1), and one of Endfield +Z (bem-motion.md 2.4). */
    exporter.mirrored_axis = scene->family == &X4_FAMILY ? 2 : 0;
    exporter.metres = scene->family->centimetres / 100;
    glb_start(&exporter.glb, arena);
    add_scene(&exporter, scene, &request->scene);
    const uint8_t *bytes = glb_finish(&exporter.glb, size);
    if (!bytes || job->counts[MODREF_ERROR] > 0 || !reads_back(job, bytes, *size))
        return NULL;
    json_add_count(job->result, "size", *size);
    return job->failed ? NULL : bytes;
}
