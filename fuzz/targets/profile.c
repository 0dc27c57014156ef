/* Whatever is read as a game profile, or as one of upstream's descriptions, is written as a profile
 * that reads back the same. The corpus holds every kind. */
#include "target.h"

#include "core/json_write.h"
#include "core/text.h"
#include "runtime/profile/profile.h"

/* NULL if the text is refused. */
static const char *rewrite(struct arena *arena, const char *text, size_t size)
{
    struct json_fault fault;
    struct game_profile profile;
    const cJSON *json = json_parse(arena, text, size, &fault);
    if (!json || !profile_read(&profile, arena, json, "fuzz"))
        return NULL;
    return json_print(arena, profile_write(arena, &profile));
}

void fuzz_profile(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const char *first = rewrite(&job.arena, (const char *)data, size);
    const char *second = first ? rewrite(&job.arena, first, strlen(first)) : NULL;
    if (first && !job.over_limit)
        FUZZ_REQUIRE(second && equal(first, second));
    FUZZ_REQUIRE(!job.failed || *job.failure);
    job_end(&job);
}
