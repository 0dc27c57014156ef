/* X4 mods: a folder, a catalog, a release ZIP or an XML library. A lone actor is not taken here. */
#include "api/format.h"
#include "core/json_write.h"
#include "x4/input.h"
#include "x4/mod.h"

static const struct source *source_of(const struct subject *subject)
{
    return subject->is_folder ? NULL : &subject->source;
}

static bool claims(const struct subject *subject)
{
    enum x4_form form = x4_form_of(subject->job, subject->path, source_of(subject));
    return form != X4_NO_MOD && form != X4_LONE_ACTOR;
}

static const struct x4_mod *open_mod(const struct subject *subject)
{
    return x4_read_mod(&subject->job->arena, subject->path, source_of(subject), NULL);
}

static void validate(const struct subject *subject)
{
    const struct x4_mod *mod = open_mod(subject);
    if (!mod)
        return;
    json_add_string(subject->job->result, "kind", "x4-mod");
    x4_verify(subject->job, mod);
}

static void inspect(const struct subject *subject)
{
    const struct x4_mod *mod = open_mod(subject);
    if (mod)
        x4_describe(subject->job, mod, NULL);
}

const struct format x4_format = {claims, (const char *const[]){NULL}, validate, inspect};
