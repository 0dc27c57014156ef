/* spec/motion.md 8. */
#include "scene/check/check.h"

#include "cli/runtime_answer.h"
#include "core/json.h"
#include "scene/package/scene.h"
#include "scene/x4_scene.h"

static bool fill_from_package(struct scene *scene, const struct x4_scene_request *wanted,
                              const char *rig)
{
    struct package_request request = {.path = wanted->mod,
                                      .rig = rig_from_actor(scene->arena, rig),
                                      .baseline = wanted->baseline};
    if (!request.rig || !package_fill_scene(scene, &request))
        return false;
    if (wanted->motions.paths.count)
        scene_add_motion_file(scene, wanted->motions.paths.items[0]);
    return !scene->arena->job->failed;
}

void runtime_answer_check(struct job *job, const char *file, const cJSON *request)
{
    const cJSON *files = json_get(request, "files"), *samples = json_get(request, "samples");
    const char *motion = cJSON_GetStringValue(json_get(files, "motion"));
    struct x4_scene_request wanted = {.mod = file,
                                      .all_variants = true,
                                      .baseline = cJSON_GetStringValue(json_get(files, "baseline")),
                                      .motions.paths = {.items = &motion, .count = motion != NULL}};
    struct check_options options = {.samples =
                                        json_is_u32(samples) ? (uint32_t)samples->valuedouble : 0};
    struct scene scene = {.arena = &job->arena};
    const char *rig = cJSON_GetStringValue(json_get(files, "rig"));
    if (rig ? fill_from_package(&scene, &wanted, rig) : x4_fill_scene(&scene, &wanted))
        check_scene(&scene, &options);
}
