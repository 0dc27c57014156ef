#include "studio/studio.h"

#include "core/json_write.h"

static bool write_out(void *unused, const char *bytes, size_t size)
{
    (void)unused;
    return fwrite(bytes, 1, size, stdout) == size;
}

void studio_print(const cJSON *json)
{
    struct json_printer printer = {.write = write_out};
    json_put(&printer, json);
    json_put_text(&printer, "\n");
    json_flush(&printer);
}

int studio_finish(struct job *job)
{
    int status = job->failed ? MODREF_UNJUDGED : MODREF_OK;
    struct json_printer printer = {.write = write_out};
    if (job->failed) {
        job_put_json(&printer, job, NULL);
        json_put_text(&printer, "\n");
        json_flush(&printer);
    }
    job_end(job);
    fflush(stdout);
    return status;
}
