#include "language/translate.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/source.h"
#include "studio/studio.h"

int studio_translate(const char *reports)
{
    struct job job;
    job_start(&job, NULL, NULL);
    cJSON *answer = json_new_object(&job.arena), *pairs = json_add_array(answer, "translations");
    size_t size;
    const char *lines = load_file(&job.arena, reports, SIZE_MAX, &size);
    for (const char *line = lines ? lines : ""; *line; line += strspn(line, "\n")) {
        struct arena scratch = {.job = &job};
        struct json_fault fault;
        size_t length = strcspn(line, "\n");
        add_translations(&scratch, pairs, json_parse(&scratch, line, length, &fault));
        arena_clear(&scratch);
        line += length;
    }
    if (!job.failed)
        studio_print(answer);
    return studio_finish(&job);
}
