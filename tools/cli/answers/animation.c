/* spec/posing.md 8. */
#include "api/format.h"
#include "cli/answer.h"
#include "cli/posing.h"
#include "core/json.h"

static void answer_pose(struct job *job, const char *file, const cJSON *request)
{
    struct pose_request wanted = {.time = json_get(request, "time")->valuedouble,
                                  .with_normals = cJSON_IsTrue(json_get(request, "normals"))};
    const cJSON *given;
    cJSON_ArrayForEach (given, json_get(request, "morphs")) {
        struct morph_weight *morph = given->string ? LIST_ADD(&job->arena, wanted.morphs) : NULL;
        if (morph)
            *morph = (struct morph_weight){given->string, (float)given->valuedouble};
    }
    const char *motion = cJSON_GetStringValue(json_get(json_get(request, "files"), "motion"));
    pose_actor_file(job, file, motion, &wanted);
}

void answer_animation(struct job *job, const char *file, const cJSON *request)
{
    if (cJSON_IsNumber(json_get(request, "time")))
        answer_pose(job, file, request);
    else if (cJSON_IsTrue(json_get(request, "counts")))
        inspect_input(job, &(modref_input){.path = file});
    else
        validate_input(job, &(modref_input){.path = file});
}
