#include "cli/runtime_answer.h"
#include "core/json_write.h"
#include "runtime/load/game.h"

static const char *file_of(const cJSON *request, const char *role)
{
    return cJSON_GetStringValue(json_get(json_get(request, "files"), role));
}

static void play_script(struct job *job, struct game *game, const char *path)
{
    struct game_script script;
    if (!game_script_load(&script, &job->arena, path))
        return;
    cJSON *steps = json_add_array(job->result, "steps");
    for (size_t i = 0; i < script.events.count && !job->failed; i++)
        game_script_play(game, &script, i, job, json_add_object(steps, NULL));
}

/* spec/runtime.md 10 */
void runtime_answer_load(struct job *job, const char *file, const cJSON *request)
{
    const char *profile = file_of(request, "profile"), *script = file_of(request, "script");
    if (!profile) {
        job_fail(job, "the request names no profile");
        return;
    }
    struct profile_set profiles;
    struct game_setup setup;
    struct game game = {.arena = &job->arena, .setup = &setup};
    if (!profile_set_load(&profiles, &job->arena, profile) ||
        !game_setup_init(&setup, job, &profiles, job->options.selection[MODREF_SELECT_PLATFORM],
                         cJSON_GetStringValue(json_get(request, "device_formats"))))
        return;
    if (is_package_file(job, file))
        settings_add_package(&game.saved, &job->arena, file);
    else
        game.saved.ini_path = file;
    if (script)
        play_script(job, &game, script);
    else
        predict_launch(job, &setup, &game.saved);
}
