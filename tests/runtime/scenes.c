#include "runtime/scenes.h"

#include "modref/runtime.h"

const char *scene_file(const char *scene, const char *name)
{
    return project_path(text_of("corpora/cases/runtime/%s/%s", scene, name));
}

modref_report *play_scene(struct load_scene scene, modref_options options)
{
    modref_load_request request = {
        .profile = scene.profile, .script = scene.script, .device_formats = scene.device_formats};
    modref_select(&options, MODREF_SELECT_PLATFORM, scene.platform);
    return modref_load(&scene.file, 1, &request, &options);
}
