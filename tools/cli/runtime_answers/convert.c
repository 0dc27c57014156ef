/* spec/upload.md 6 */
#include "runtime/upload/convert.h"
#include "cli/conversion_flags.h"
#include "cli/runtime_answer.h"
#include "core/json_write.h"

enum { LEADING_BYTES = 64 };

static void add_leading_bytes(struct job *job, const struct converted_package *converted)
{
    const cJSON *stored = json_get(converted->manifest, "textures")->child;
    cJSON *texture;
    cJSON_ArrayForEach (texture, json_get(job->result, "textures")) {
        const struct bem_payload *payload =
            &converted->payloads[json_get(stored, "payload")->valueint];
        stored = stored->next;
        uint8_t bytes[LEADING_BYTES];
        size_t size = (size_t)MIN(payload->size, sizeof bytes);
        if (!cJSON_IsTrue(json_get(texture, "converted")) ||
            !source_read(&payload->stored, 0, bytes, size))
            continue;
        cJSON *list = json_add_array(texture, "leading_bytes");
        for (size_t i = 0; i < size; i++)
            json_add_count(list, NULL, bytes[i]);
    }
}

void runtime_answer_convert(struct job *job, const char *file, const cJSON *request)
{
    struct arena arena = {.job = job};
    struct conversion conversion;
    struct source source;
    struct bem_package package;
    struct converted_package converted;
    if (conversion_from_request(&conversion, job, request) &&
        source_open_file(&source, &arena, file) && bem_open(&package, &arena, &source) &&
        convert_package(&converted, &(struct converter){.package = &package}, &conversion) &&
        package.texture_count)
        add_leading_bytes(job, &converted);
    arena_clear(&arena);
}
