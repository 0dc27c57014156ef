/* `pose`: an actor (spec/posing.md), or a package on a rig (spec/bem-motion.md). */
#include "api/api.h"
#include "core/findings.h"
#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "scene/package/scene.h"
#include "scene/player.h"
#include "scene/posed.h"

/* emfx.md 1.3: an actor and a motion in each other's place have the wrong signature, which is a
 * finding and not a refusal. */
#define EMFX_KINDS (ONLY(KIND_ACTOR) | ONLY(KIND_MOTION))

static const struct posed *pose_actor(struct job *job, const modref_input *input,
                                      const modref_pose_request *request)
{
    if (request->rig.path)
        job_fail(job, "--rig is for a BEM package, and %s is none",
                 job->label ? job->label : "this");
    if (request->animation)
        job_fail(job, "an actor takes one motion file, as the second operand or as --motion; "
                      "--anim is for a package's rig");
    if (request->motion)
        accept_kind(job, request->motion, identify_path(job, request->motion), EMFX_KINDS,
                    "an X4 motion");
    struct source source;
    if (job->failed || !source_open(&source, &job->arena, input))
        return NULL;
    struct model model;
    struct motion motion = {0};
    bool is_sound = xac_read(&model, &job->arena, &source);
    if (request->motion) {
        job->member = request->motion;
        is_sound &= xsm_read_file(&motion, &job->arena, request->motion);
        job->member = NULL;
    }
    return is_sound ? pose_model(job, &model, &motion, request) : NULL;
}

static uint32_t find_motion(struct scene *scene, const char *name, double unit)
{
    if (file_facts(name).kind != FILE_REGULAR)
        return scene_find_motion(scene, name);
    size_t index = scene->motions.count;
    add_motion_path(scene, name, unit);
    return scene->motions.count > index ? (uint32_t)index : NONE;
}

/* The motion of that name; without one, the scene's first if `takes_first`, or else none. */
static bool load_motion(struct motion *motion, struct scene *scene, const char *name,
                        bool takes_first, double unit)
{
    struct job *job = scene->arena->job;
    uint32_t index = name ? find_motion(scene, name, unit) : 0;
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind == MISSING_MOTION)
            return job_fail(job, "missing motion %s: %s", missing->name, missing->why);
    }
    if (index == NONE) {
        struct text names = {.arena = scene->arena};
        for (size_t i = 0; i < scene->motions.count; i++)
            text_add(&names, "%s%s", i ? ", " : "; there are: ", scene->motions.items[i].name);
        return job_fail(job, "no file or animation is named %s%s", name, text_string(&names));
    }
    if (!scene->motions.count || !(name || takes_first))
        return true;
    const struct scene_motion *chosen = &scene->motions.items[index];
    json_add_string(job->result, "motion", chosen->name);
    job->member = chosen->path;
    bool is_loaded = chosen->load(chosen, motion, scene->arena);
    job->member = NULL;
    return is_loaded;
}

/* The actor's model with the shape that its drivers give it at that time. */
static bool shape_at_time(struct model *model, struct arena *arena, const struct actor *actor,
                          double time)
{
    struct actor_player player;
    *model = *actor->model;
    model->meshes = NEW(arena, struct mesh, model->mesh_count);
    if (!model->meshes || !actor_player_start(&player, arena, actor, NULL))
        return false;
    actor_player_seek(&player, time);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        model->meshes[i] = actor->model->meshes[i];
        model->meshes[i].positions = (float *)player.shape.positions[i];
    }
    return true;
}

static void add_origins(struct job *job, const struct scene *scene, const struct posed *posed)
{
    uint32_t index = 0;
    cJSON *mesh;
    cJSON_ArrayForEach (mesh, json_get(job->result, "meshes")) {
        const struct alternative_mesh *origin = package_mesh_origin(scene, index);
        posed->meshes[index++].target = origin->component;
        json_add_count(mesh, "target", origin->component);
        json_add_string(mesh, "operation", BEM_OPERATION_NAMES[origin->candidate->operation]);
    }
}

static void report_missing_bones(struct job *job, const struct scene *scene)
{
    cJSON *names = json_add_array(job->result, "missing_bones");
    for (size_t i = 0; i < scene->missing.count; i++) {
        const struct missing *missing = &scene->missing.items[i];
        if (missing->kind != MISSING_BONE)
            continue;
        json_add_string(names, NULL, missing->name);
        report(job, MOTION_MISSING_BONE, AT_ROOT, "missing bone %s: %s", missing->name,
               missing->why);
    }
}

static const struct posed *pose_package(struct job *job, const modref_input *input,
                                        const modref_pose_request *request)
{
    bool has_file =
        request->motion && (request->animation || file_facts(request->motion).kind != FILE_ABSENT);
    const char *name = has_file || request->animation ? request->animation : request->motion;
    if (name && !request->rig.path) {
        job_fail(job, "a package has no skeleton to move; give --rig");
        return NULL;
    }
    modref_scene wanted = {.rig = request->rig, .motion_files = {&request->motion, has_file}};
    struct scene *scene = NEW(&job->arena, struct scene, 1);
    struct motion motion = {0};
    struct model model;
    if (!scene ||
        !open_scene(scene, job, input, &wanted, (struct scene_choice){.keeps_axes = true}) ||
        !load_motion(&motion, scene, name, has_file || request->takes_first_animation,
                     request->rig.unit) ||
        !shape_at_time(&model, &job->arena, scene->variants.items[0]->actors.items, request->time))
        return NULL;
    const struct posed *posed = pose_model(job, &model, &motion, request);
    if (posed) {
        add_origins(job, scene, posed);
        report_missing_bones(job, scene);
    }
    return posed;
}

modref_report *modref_pose(const modref_input *input, const modref_pose_request *request,
                           const modref_options *options)
{
    static const modref_pose_request defaults = {0};
    modref_report *report = report_new(options, input->path);
    if (!report)
        return NULL;
    struct job *job = &report->job;
    enum input_kind kind = identify(job, input);
    request = request ? request : &defaults;
    unsigned taken = ONLY(KIND_PACKAGE) | (request->motion ? EMFX_KINDS : ONLY(KIND_ACTOR));
    if (accept_kind(job, input->path, kind, taken, "an actor or a package"))
        report->posed = (kind == KIND_PACKAGE ? pose_package : pose_actor)(job, input, request);
    return report;
}

const modref_posed_node *modref_posed_node_at(const modref_report *report, size_t index)
{
    const struct posed *posed = report ? report->posed : NULL;
    return posed && index < posed->node_count ? &posed->nodes[index] : NULL;
}

const modref_posed_mesh *modref_posed_mesh_at(const modref_report *report, size_t index)
{
    const struct posed *posed = report ? report->posed : NULL;
    return posed && index < posed->mesh_count ? &posed->meshes[index] : NULL;
}
