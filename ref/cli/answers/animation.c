/* spec/posing.md 8. */
#include "api/format.h"
#include "cli/answer.h"
#include "cli/posing.h"
#include "core/json.h"

void answer_animation(struct job *job, const char *file, const cJSON *request)
{
    const cJSON *time = json_get(request, "time"), *given;
    if (!cJSON_IsNumber(time)) {
        inspect_input(job, &(modref_input){.path = file});
        return;
    }
    struct pose_request wanted = {.time = time->valuedouble,
                                  .with_normals = cJSON_IsTrue(json_get(request, "normals"))};
    cJSON_ArrayForEach (given, json_get(request, "morphs")) {
        struct morph_weight *morph = given->string ? LIST_ADD(&job->arena, wanted.morphs) : NULL;
        if (morph)
            *morph = (struct morph_weight){given->string, (float)given->valuedouble};
    }
    const char *motion = cJSON_GetStringValue(json_get(json_get(request, "files"), "motion"));
    pose_actor_file(job, file, motion, &wanted);
}
