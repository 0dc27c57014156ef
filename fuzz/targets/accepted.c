/* Whatever is read as a file of accepted findings is written as one that reads back the same. */
#include "scene/check/accepted.h"

#include "core/text.h"
#include "target.h"

/* NULL if the text is refused. */
static const char *rewrite(struct arena *arena, const char *text, size_t size)
{
    struct accepted accepted;
    if (!accepted_parse(&accepted, arena, "fuzz", text, size))
        return NULL;
    for (size_t i = 0; i < accepted.entries.count; i++) {
        const struct acceptance *entry = &accepted.entries.items[i];
        const struct acceptance *found =
            accepted_find(&accepted, entry->rule, entry->variant, entry->slot);
        FUZZ_REQUIRE(found && found->up_to >= entry->up_to && can_be_accepted(found->rule));
    }
    return accepted_text(arena, &accepted);
}

void fuzz_accepted(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const char *first = rewrite(&job.arena, (const char *)data, size);
    const char *second = first ? rewrite(&job.arena, first, strlen(first)) : NULL;
    if (first && !job.over_limit)
        FUZZ_REQUIRE(second && equal(first, second));
    FUZZ_REQUIRE(first || (job.failed && *job.failure));
    job_end(&job);
}
