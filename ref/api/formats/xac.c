#include "api/format.h"
#include "emfx/emfx.h"

static bool claims(const struct subject *subject)
{
    return memcmp(subject->head, XAC_MAGIC, EMFX_MAGIC_SIZE) == 0;
}

static void validate(const struct subject *subject)
{
    struct arena scratch = {.job = subject->job};
    xac_read(&(struct model){0}, &scratch, &subject->source);
    arena_clear(&scratch);
}

static void inspect(const struct subject *subject)
{
    xac_describe(subject->job->result, &subject->source);
}

const struct format xac_format = {claims, (const char *const[]){".xac", NULL}, validate, inspect};
