/* Messages hold names from files, so any text may reach the translator. It ends soon, and UTF-8
 * stays UTF-8. A name without a blank comes through a message whole. */
#include "target.h"

#include "core/job.h"
#include "language/translate.h"

void fuzz_translate(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const char *text = copy_text(&job.arena, (const char *)data, size);
    const char *translated = to_chinese(&job.arena, text);
    FUZZ_REQUIRE(!is_utf8(text, strlen(text)) || is_utf8(translated, strlen(translated)));

    const char *name = copy_text(&job.arena, text, strcspn(text, " "));
    const char *message = format_string(&job.arena, "the new macro %s is in no pool", name);
    const char *chinese = to_chinese(&job.arena, message);
    FUZZ_REQUIRE(job.failed || strstr(chinese, name));
    job_end(&job);
}
