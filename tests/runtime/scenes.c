#include "runtime/scenes.h"

#include "core/json_write.h"
#include "modref/runtime.h"

const char *scene_file(const char *scene, const char *name)
{
    return project_path(text_of("corpora/cases/runtime/%s/%s", scene, name));
}

const char *edited_json(const char *file, const char *path, const char *value)
{
    cJSON *json = parse_json(read_bytes(file, NULL)), *old = json_at(json, path);
    const char *slash = strrchr(path, '/'), *key = slash ? slash + 1 : path;
    cJSON *parent = slash ? json_at(json, text_of("%.*s", (int)(slash - path), path)) : json;
    cJSON *copy = cJSON_Duplicate(json, true);
    cr_assert(parent && copy, "%s", path);
    parent = slash ? json_at(copy, text_of("%.*s", (int)(slash - path), path)) : copy;
    if (old && cJSON_IsArray(parent)) {
        cJSON_ReplaceItemViaPointer(parent, json_at(copy, path), cJSON_CreateRaw(value));
    } else {
        cJSON_DeleteItemFromObjectCaseSensitive(parent, key);
        if (value)
            cJSON_AddRawToObject(parent, key, value);
    }
    char *text = cJSON_PrintUnformatted(copy);
    const char *edited = write_text("edited.json", text);
    cJSON_free(text);
    cJSON_Delete(copy);
    return edited;
}

const char *write_json(const char *name, const char *text)
{
    return write_text(name, with_double_quotes(text));
}

modref_report *play_scene(struct load_scene scene, modref_options options)
{
    modref_load_request request = {
        .profile = scene.profile, .script = scene.script, .device_formats = scene.device_formats};
    modref_select(&options, MODREF_SELECT_PLATFORM, scene.platform);
    return modref_load(&scene.file, 1, &request, &options);
}
