#include "api/format.h"
#include "emfx/emfx.h"

static bool claims(const struct subject *subject)
{
    return memcmp(subject->head, XSM_MAGIC, EMFX_MAGIC_SIZE) == 0;
}

static void validate(const struct subject *subject)
{
    struct arena scratch = {.job = subject->job};
    xsm_read(&(struct motion){0}, &scratch, &subject->source);
    arena_clear(&scratch);
}

static void inspect(const struct subject *subject)
{
    xsm_describe(subject->job->result, &subject->source);
}

const struct format xsm_format = {claims, (const char *const[]){".xsm", NULL}, validate, inspect};
