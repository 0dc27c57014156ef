/* Messages hold names from files, so any text may reach the translator. It ends soon, and UTF-8
 * stays UTF-8. A name without a blank comes through a message whole. */
#include "target.h"

#include "core/job.h"
#include "language/translate.h"

static bool is_utf8(const char *text)
{
    uint32_t code_point;
    for (size_t left = strlen(text), length; left; left -= length, text += length) {
        length = utf8_decode(text, left, &code_point);
        if (!length)
            return false;
    }
    return true;
}

void fuzz_translate(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const char *text = copy_text(&job.arena, (const char *)data, size);
    FUZZ_REQUIRE(!is_utf8(text) || is_utf8(to_chinese(&job.arena, text)));

    const char *name = copy_text(&job.arena, text, strcspn(text, " "));
    const char *message = format_string(&job.arena, "the new macro %s is in no pool", name);
    const char *chinese = to_chinese(&job.arena, message);
    FUZZ_REQUIRE(job.failed || strstr(chinese, name));
    job_end(&job);
}
