/* runtime.ini is either rejected with one finding, or gives sorted sections; and another line
 * ending changes nothing. */
#include "target.h"

#include "core/text.h"
#include "runtime/load/ini.h"

static void require_same(const struct runtime_ini *a, const struct runtime_ini *b)
{
    FUZZ_REQUIRE(!a->rejection == !b->rejection && a->mods.count == b->mods.count);
    FUZZ_REQUIRE(memcmp(a->flags, b->flags, sizeof a->flags) == 0);
    for (size_t i = 0; i < a->mods.count; i++) {
        const struct ini_mod *mod = &a->mods.items[i], *twin = &b->mods.items[i];
        FUZZ_REQUIRE(starts_with(mod->section, "Mod.") && equal(mod->section, twin->section));
        FUZZ_REQUIRE(i == 0 || strcmp(mod[-1].section, mod->section) < 0);
        FUZZ_REQUIRE(equal(mod->path, twin->path) && equal(mod->options, twin->options));
    }
}

void fuzz_ini(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct runtime_ini ini, with_crlf;
    bool sound = ini_parse(&ini, &job.arena, (const char *)data, size, ".");
    FUZZ_REQUIRE(job.failed || (sound == !ini.rejection && job.errors == !sound));

    struct text text = {.arena = &job.arena};
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\n')
            text_add(&text, " \r");
        text_add_bytes(&text, &data[i], 1);
    }
    ini_parse(&with_crlf, &job.arena, text_string(&text), text.length, ".");
    if (!job.failed && text.length <= INI_MAX_SIZE)
        require_same(&ini, &with_crlf);
    job_end(&job);
}
