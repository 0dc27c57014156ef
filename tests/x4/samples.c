/* Real catalogs and libraries, against the counts that come with them. */
#include "mods.h"

#include "modref/check.h"
#include "x4/mod.h"

#define ARENA (&test_job()->arena)

static const char *sample(const char *path)
{
    return sample_path(text_of("emfx/x4/%s", path));
}

static double expected(const char *file, const char *path)
{
    static const cJSON *files;
    if (!files)
        files = json_at(parse_json(read_bytes(sample_path("emfx/expected.json"), NULL)), "files");
    return number_at(cJSON_GetObjectItem(files, text_of("x4/%s", file)), path);
}

Test(x4_samples, catalogs_have_their_entries_and_verdicts)
{
    static const struct {
        const char *path;
        enum rule_id rule;
    } cases[] = {{"cat_good/subst_01.cat", NO_RULE},
                 {"cat_short_dat/ext_01.cat", X4_CATALOG_SHORT_DATA},
                 {"cat_stale/ext_01.cat", X4_CATALOG_LONG_DATA},
                 {"cat_spaces/subst_01.cat", X4_CATALOG_NO_DATA}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = cases[i].path;
        const struct x4_catalog *catalog = open_mod(sample(path), NULL)->contents.catalogs.items;
        cr_expect_eq((double)catalog->entries.count, expected(path, "entries"));
        cr_expect_eq((double)catalog->indexed_bytes, expected(path, "indexed_bytes"));
        struct job *job = validated(sample(path));
        cr_expect_eq(job->findings.count, cases[i].rule != NO_RULE);
        cr_expect(!cases[i].rule || finding_of(job, cases[i].rule));
    }
}

Test(x4_samples, the_base_libraries_are_read_whole)
{
    const struct x4_mod *mod = open_mod(sample("base_2020"), NULL);
    size_t stated_slots = 0;
    for (size_t i = 0; i < mod->macros.count; i++) {
        const struct x4_macro *macro = &mod->macros.items[i];
        for (size_t k = 0; k < macro->slots.count; k++)
            stated_slots += macro->slots.items[k]->macro == macro->name;
    }
    cr_expect_eq((double)stated_slots, expected("base_2020/" MACROS_XML, "elements/model"));
    cr_expect_eq((double)mod->materials.count,
                 expected("base_2020/" MATERIALS_XML, "elements/material"));
    cr_expect_eq((double)mod->components.count,
                 expected("base_2020/" COMPONENTS_XML, "elements/component"));
    cr_expect_eq(x4_find_component(ARENA, mod, X4_DEFAULT_COMPONENT)->animations.count, 181);
    x4_describe(test_job(), mod, NULL);
    cr_expect_eq(job_verdict(test_job()), MODREF_OK);
}

Test(x4_samples, real_patches_apply_to_the_base)
{
    const struct x4_game *game = x4_open_game(ARENA, sample("base_2020"));
    const struct x4_mod *qol = x4_open_mod(ARENA, sample("qol"), game);
    cr_expect_eq((double)qol->patches_applied,
                 expected("qol/" MACROS_XML, "elements/replace") +
                     expected("qol/" MACROS_XML, "elements/remove") +
                     expected("qol/" MATERIALS_XML, "elements/replace"));
    cr_expect(strstr(macros_of(qol), "character_argon_female_pilot_03_macro: head="
                                     "assets/characters/argon/heads/char_arg_f_head_afr_02"));
    const struct x4_mod *amarr = x4_open_mod(ARENA, sample("amarr"), game);
    cr_expect_eq((double)(amarr->macros.count - qol->macros.count),
                 expected("amarr/" MACROS_XML, "elements/macro"));
    cr_expect_eq((double)(amarr->materials.count - qol->materials.count),
                 expected("amarr/" MATERIALS_XML, "elements/material"));
    cr_expect_eq(x4_open_mod(ARENA, sample("yaki"), NULL)->patches_applied, 4);
    cr_expect_eq(test_job()->findings.count, 0);
}

/* The samples are the XML of mods without their other files, so textures are truly absent. */
Test(x4_samples, real_mods_have_no_error_with_or_without_the_base)
{
    static const char *const mods[] = {"qol", "amarr", "yaki", "base_2020"};
    modref_game base = {.folder = sample("base_2020")};
    for (size_t i = 0; i < 2 * COUNT_OF(mods); i++) {
        modref_report *report = modref_validate_with_game(
            &(modref_input){.path = sample(mods[i / 2])}, i % 2 ? &base : NULL, NULL);
        cr_expect_leq(modref_report_verdict(report), MODREF_WARN, "%s", modref_report_json(report));
        modref_report_free(report);
    }
}
