#include "api/format.h"
#include "bem/container.h"

static bool claims(const struct subject *subject)
{
    return memcmp(subject->head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0;
}

static void unfinished(const struct subject *subject)
{
    job_fail(subject->job, "this build does not read BEM packages");
}

const struct format bem_format = {claims, (const char *const[]){".bem", ".zip", NULL}, unfinished,
                                  unfinished};
