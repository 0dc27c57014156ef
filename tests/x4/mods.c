#include "mods.h"

#include "api/api.h"

#include <md5.h>

const char ACTOR[] = "";

static void add_content(struct text *text, const char *content)
{
    if (content != ACTOR) {
        text_add(text, "%s", content);
        return;
    }
    enum { NODE = 28, SIZE = 192 };
    uint8_t bytes[SIZE] = {'X',
                           'A',
                           'C',
                           ' ',
                           1,
                           [8] = 11,
                           [12] = SIZE - 20,
                           [16] = 1,
                           [20] = 1,
                           [24] = 1,
                           [NODE + 156] = 4,
                           [NODE + 160] = 'r',
                           'o',
                           'o',
                           't'};
    static const size_t ones[] = {12, 28, 44, 48, 52}; /* each rotation's w, and the scale */
    for (size_t i = 0; i < COUNT_OF(ones); i++)
        store_f32(bytes + NODE + ones[i], 1);
    store_u32(bytes + NODE + 76, UINT32_MAX);
    text_add_bytes(text, bytes, SIZE);
}

const char *write_folder(const char *folder, const char *const *files)
{
    for (; *files; files += 2) {
        struct text content = {.arena = &test_job()->arena};
        add_content(&content, files[1]);
        write_bytes(text_of("%s/%s", folder, files[0]), text_string(&content), content.length);
    }
    return scratch_path(folder);
}

const char *write_pair(const char *stem, const char *const *files)
{
    struct text index = {.arena = &test_job()->arena}, data = index;
    for (; *files; files += 2) {
        size_t start = data.length;
        char digits[MD5_DIGEST_STRING_LENGTH];
        add_content(&data, files[1]);
        MD5Data((const uint8_t *)text_string(&data) + start, data.length - start, digits);
        text_add(&index, "%s %zu 1700000000 %s\n", files[0], data.length - start, digits);
    }
    write_bytes(text_of("%s.dat", stem), text_string(&data), data.length);
    return write_text(text_of("%s.cat", stem), text_string(&index));
}

const char *write_zip(const char *name, const char *const *members)
{
    const char *arguments[16] = {"zip", "-qry", name};
    for (size_t i = 0; members[i]; i++)
        arguments[3 + i] = members[i];
    cr_assert_eq(run_arguments(arguments).status, 0);
    return scratch_path(name);
}

const struct x4_mod *open_mod(const char *path, const char *game)
{
    struct arena *arena = &test_job()->arena;
    const struct x4_mod *mod =
        x4_open_mod(arena, path, game ? x4_open_game(arena, scratch_path(game)) : NULL);
    cr_assert(mod, "%s", test_job()->failure);
    return mod;
}

static void end_job(void *job)
{
    job_end(job);
}

struct job *validated(const char *path)
{
    struct job *job = NEW(&test_job()->arena, struct job, 1);
    job_start(job, NULL, path);
    arena_adopt(&test_job()->arena, job, end_job);
    validate_input(job, &(modref_input){.path = path});
    return job;
}

static void free_report(void *report)
{
    modref_report_free(report);
}

struct job *validated_in(const char *path, const char *game)
{
    modref_report *report =
        modref_validate_with_game(&(modref_input){.path = path},
                                  &(modref_game){.folder = game ? scratch_path(game) : NULL}, NULL);
    arena_adopt(&test_job()->arena, report, free_report);
    return &report->job;
}

const char *text_in(const struct x4_file *file)
{
    return file ? (const char *)x4_load(&test_job()->arena, file) : "absent";
}

const char *variants_of(const struct x4_mod *mod)
{
    struct text text = {.arena = &test_job()->arena};
    for (size_t i = 0; i < mod->variants.count; i++) {
        const struct x4_variant *variant = &mod->variants.items[i];
        text_add(&text, "%s%s:", i ? "; " : "", variant->name);
        for (size_t k = 0; k < variant->parts.count; k++) {
            const struct x4_part *part = &variant->parts.items[k];
            text_add(&text, " %s=%s", part->slot, part->actor->path);
        }
    }
    return text_string(&text);
}

const char *macros_of(const struct x4_mod *mod)
{
    struct text text = {.arena = &test_job()->arena};
    for (size_t i = 0; i < mod->macros.count; i++) {
        const struct x4_macro *macro = &mod->macros.items[i];
        text_add(&text, "%s%s:", i ? "; " : "", macro->name);
        for (size_t k = 0; k < macro->slots.count; k++) {
            const struct x4_slot *slot = macro->slots.items[k];
            text_add(&text, " %s=", slot->type);
            for (size_t c = 0; c < slot->choices.count; c++) {
                const char *ref = slot->choices.items[c].ref;
                text_add(&text, "%s%s", c ? "|" : "", ref ? ref : "empty");
            }
        }
    }
    return text_string(&text);
}
