#include "api/format.h"
#include "bem/validate.h"

static bool claims(const struct subject *subject)
{
    return memcmp(subject->head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0;
}

static void validate(const struct subject *subject)
{
    bem_validate(&subject->source, NULL);
}

static void inspect(const struct subject *subject)
{
    bem_inspect(&subject->source);
}

const struct format bem_format = {claims, (const char *const[]){".bem", ".zip", NULL}, validate,
                                  inspect};
