#include "api/format.h"
#include "bem/validate.h"
#include "runtime/drivers/reach.h"

static bool claims(const struct subject *subject)
{
    return memcmp(subject->head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0 ||
           has_zip_signature(subject->head);
}

static void validate(const struct subject *subject)
{
    bem_validate(&subject->source, advise_on_drivers);
}

static void inspect(const struct subject *subject)
{
    bem_inspect(&subject->source);
}

const struct format bem_format = {claims, (const char *const[]){".bem", ".zip", NULL}, validate,
                                  inspect};
