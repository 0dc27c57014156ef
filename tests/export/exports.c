#include "export/exports.h"

#include "core/json.h"
#include "core/json_write.h"

#include <sha2.h>

enum { JSON_LENGTH_AT = 12, JSON_AT = 20, CHUNK_HEADER_SIZE = 8 };

static void keep_file(struct exported *exported, const uint8_t *bytes, size_t size)
{
    char digest[SHA256_DIGEST_STRING_LENGTH];
    const char *name = text_of("%.16s.glb", SHA256Data(bytes, size, digest));
    exported->is_new = file_facts(scratch_path(name)).kind == FILE_ABSENT;
    exported->path = write_bytes(name, bytes, size);
    const char *kept = read_bytes(exported->path, NULL);
    uint32_t length = load_u32(bytes + JSON_LENGTH_AT);
    exported->json = parse_json(text_of("%.*s", (int)length, kept + JSON_AT));
    exported->buffer = (const uint8_t *)kept + MIN(size, JSON_AT + length + CHUNK_HEADER_SIZE);
}

struct exported export_of(struct subject subject)
{
    struct export_request request = {
        .scene = {.rig.path = subject.rig,
                  .motion_files = {&subject.motion, subject.motion != NULL},
                  .animations = {&subject.animation, subject.animation != NULL},
                  .game.folder = subject.game}};
    struct job job;
    size_t size;
    job_start(&job, NULL, subject.path);
    job.options.selection[MODREF_SELECT_OPTIONS] = subject.options;
    job.options.selection[MODREF_SELECT_PARAMETERS] = subject.parameters;
    if (subject.most_memory)
        job.options.limits[MODREF_LIMIT_MEMORY] = subject.most_memory;
    const uint8_t *bytes = export_glb(&job, &(modref_input){.path = subject.path}, &request, &size);
    struct exported exported = {.verdict = job_verdict(&job),
                                job.lacks_memory,
                                text_of("%s", job_first_fault(&job)),
                                parse_json(job_json(&test_job()->arena, &job))};
    if (bytes)
        keep_file(&exported, bytes, size);
    job_end(&job);
    return exported;
}

const float *floats_at(const struct exported *exported, const char *path)
{
    const cJSON *file = exported->json;
    double view = number_at(file, text_of("accessors/%g/bufferView", number_at(file, path)));
    size_t offset = (size_t)number_at(file, text_of("bufferViews/%g/byteOffset", view));
    size_t count = (size_t)number_at(file, text_of("bufferViews/%g/byteLength", view)) / 4;
    float *floats = NEW(&test_job()->arena, float, count);
    for (size_t i = 0; i < count; i++)
        floats[i] = load_f32(exported->buffer + offset + 4 * i);
    return floats;
}

static const char *text_at(const cJSON *json, const char *path)
{
    return cJSON_GetStringValue(json_at(json, path));
}

static const char *file_at(const cJSON *json, const char *path)
{
    const char *relative = text_at(json, path);
    return relative ? project_path(text_of("corpora/%s", relative)) : NULL;
}

static bool holds_a_model(const cJSON *line)
{
    static const char *const containers[] = {"binary", "zip",     "xac", "actor",
                                             "folder", "catalog", NULL};
    const char *container = text_at(line, "container"), *file = text_at(line, "file");
    return container && file && word_index(container, containers) >= 0 && !ends_with(file, ".ini");
}

struct subjects sound_cases(const char *id_prefix)
{
    struct subjects subjects = {0};
    const char *start = text_of("{\"id\":\"%s", id_prefix);
    char *index = read_bytes(project_path("corpora/index.jsonl"), NULL);
    for (char *at = index, *end; (end = strchr(at, '\n')); at = end + 1) {
        *end = '\0';
        if (!starts_with(at, start) || !strstr(at, "\"class\":\"accept\"") ||
            strstr(at, "skip_validation"))
            continue;
        const cJSON *line = parse_json(at);
        if (!holds_a_model(line) || equal(string_at(line, "verdict"), "fail"))
            continue;
        struct subject *subject = LIST_ADD(&test_job()->arena, subjects.list);
        *subject = (struct subject){.path = file_at(line, "file"),
                                    file_at(line, "files/rig"),
                                    file_at(line, "files/motion"),
                                    file_at(line, "files/game"),
                                    text_at(line, "profiles/runtime/request/selection/options"),
                                    text_at(line, "profiles/runtime/request/animation")};
    }
    return subjects;
}
