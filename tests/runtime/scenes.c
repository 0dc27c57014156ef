#include "runtime/scenes.h"

#include "core/json_write.h"
#include "runtime/load/game.h"

const char *scene_file(const char *scene, const char *name)
{
    return project_path(text_of("corpora/cases/runtime/%s/%s", scene, name));
}

void play_scene(struct job *job, const void *user)
{
    const struct scene *scene = user;
    struct profile_set profiles;
    struct game_setup setup;
    struct game game = {.arena = &job->arena, .setup = &setup, .saved.ini_path = scene->file};
    if (!profile_set_load(&profiles, &job->arena, scene->profile) ||
        !game_setup_init(&setup, job, &profiles, scene->platform, scene->device_formats))
        return;
    if (is_package_file(job, scene->file)) {
        game.saved.ini_path = NULL;
        settings_add_package(&game.saved, &job->arena, scene->file);
    }
    struct game_script script;
    if (!scene->script) {
        predict_launch(job, &setup, &game.saved);
    } else if (game_script_load(&script, &job->arena, scene->script)) {
        cJSON *steps = json_add_array(job->result, "steps");
        for (size_t i = 0; i < script.events.count && !job->failed; i++)
            game_script_play(&game, &script, i, job, json_add_object(steps, NULL));
    }
}
