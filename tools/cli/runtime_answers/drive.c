/* spec/drivers.md 9.2 */
#include "cli/drive_frame.h"
#include "cli/runtime_answer.h"
#include "core/json_write.h"

#include <math.h>

void runtime_answer_drive(struct job *job, const char *file, const cJSON *request)
{
    const char *path = cJSON_GetStringValue(json_get(json_get(request, "files"), "script"));
    if (!path) {
        job_fail(job, "the request names no script");
        return;
    }
    float cap = cJSON_IsFalse(json_get(request, "cap")) ? INFINITY : GAME_STEP_CAP;
    struct drive_script script;
    struct drive_session session;
    if (!drive_script_read(&script, &job->arena, path) || !session_open(&session, job, file, cap))
        return;
    cJSON *frames = json_add_array(job->result, "frames");
    for (size_t i = 0; i < script.steps.count; i++) {
        if (!session_step(&session, &script, &script.steps.items[i]))
            return;
        if (script.steps.items[i].kind == DRIVE_TICK)
            describe_frame(json_add_object(frames, NULL), &session,
                           (struct frame_style){.positions = true});
    }
}
