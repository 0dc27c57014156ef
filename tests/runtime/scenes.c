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

struct damage {
    cJSON *root;
    const char *file;
    void (*judge)(const char *path);
};

/* It makes no assertion that holds, since each is a message to another process. */
static void judge_with(const struct damage *damage, cJSON *value, cJSON other, const char *path)
{
    cJSON sound = *value;
    value->type = other.type;
    value->valuestring = other.valuestring;
    cJSON_SetNumberHelper(value, other.valuedouble);
    value->child = NULL;
    char *text = cJSON_PrintUnformatted(damage->root);
    FILE *file = fopen(damage->file, "wb");
    if (!file || fputs(text, file) < 0 || fclose(file))
        cr_assert_fail("cannot write %s", damage->file);
    cJSON_free(text);
    *value = sound;
    damage->judge(path);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a fixture */
static void damage_below(const struct damage *damage, cJSON *parent, const char *above)
{
    static char word[] = "x";
    const cJSON others[] = {{.type = cJSON_NULL},
                            {.type = cJSON_Number, .valuedouble = -1},
                            {.type = cJSON_Number, .valuedouble = 99},
                            {.type = cJSON_String, .valuestring = word},
                            {.type = cJSON_Array}};
    int index = 0;
    for (cJSON *value = parent->child; value && (value->string || index < 2);
         value = value->next, index++) {
        const char *path =
            value->string ? text_of("%s/%s", above, value->string) : text_of("%s/%d", above, index);
        for (size_t i = 0; i < COUNT_OF(others); i++)
            judge_with(damage, value, others[i], path);
        damage_below(damage, value, path);
    }
}

void damage_each_value(const char *file, const char *name, void (*judge)(const char *path))
{
    const char *text = read_bytes(file, NULL);
    struct damage damage = {parse_json(text), scratch_path(name), judge};
    damage_below(&damage, damage.root, "");
    write_text(name, text);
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
