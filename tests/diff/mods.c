/* `diff` of X4 mods. */
#include "x4/mods.h"
#include "diff/diffs.h"
#include "support/faults.h"

#define SOUND(path) project_path("corpora/cases/motion/fixture/sound/" path)

static const char *copy_of_mod(void)
{
    cr_assert_eq(run_program("sh", "-c", "rm -rf new && cp -R \"$0\" new", SOUND("mod")).status, 0);
    return scratch_path("new");
}

static void edit_file(const char *file, const char *from, const char *to)
{
    const char *relative = text_of("new/%s", file);
    write_text(relative, replaced(read_bytes(scratch_path(relative), NULL), from, to));
}

Test(diff_mods, libraries_are_compared_by_what_they_say)
{
    static const char *const rows[][5] = {
        {MACROS_XML, "figure_head", "other",
         "assets/figure_head) (added extensions/figure/assets/other)", ""},
        {MACROS_XML, "female_figure", "female_other",
         "added macro character_argon_female_other_macro",
         "the macro character_argon_female_figure_macro is gone"},
        {MATERIALS_XML, "NONE", "ALPHA1",
         "changed material figure.surface: blend mode NONE -> ALPHA1", ""},
        {POOLS_XML, "name='figure'", "name='crew'",
         "added pool entry character_argon_female_figure_macro in crew", ""},
        {"content.xml", "id='figure'", "id='other'", "changed extension other: id figure -> other",
         "no extension has the id figure any more"},
        {"content.xml", "100", "101", "changed file content.xml: content changed", ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *new = copy_of_mod();
        edit_file(rows[i][0], rows[i][1], rows[i][2]);
        const cJSON *report = diff_of(SOUND("mod"), new);
        const char *changes = messages_of(report, "changes");
        cr_expect(strstr(changes, rows[i][3]), "%s", changes);
        cr_expect_str_eq(messages_of(report, "lost"), rows[i][4]);
    }
}

Test(diff_mods, packing_line_ends_and_letter_case_are_no_change)
{
    const char *new = copy_of_mod();
    edit_file(MACROS_XML, "\n", "\r\n");
    edit_file(MACROS_XML, "<?xml", "\xEF\xBB\xBF<?xml");
    cr_assert_eq(run_program("mv", "new/assets", "new/Assets").status, 0);
    cr_expect_str_empty(messages_of(diff_of(SOUND("mod"), new), "changes"));
    cr_expect_str_empty(
        messages_of(diff_of(SOUND("mod"), write_zip("新.zip", FILES("new"))), "changes"));
    const char *const *files = FILES("assets/a.xac", ACTOR, "notes.txt", "text");
    const cJSON *packed = diff_of(write_folder("loose", files), write_pair("packed/ext_01", files));
    cr_expect_str_empty(messages_of(packed, "changes"));
}

Test(diff_mods, files_are_followed_by_content_and_looked_into)
{
    const char *new = copy_of_mod();
    cr_assert_eq(run_program("mv", "new/assets/figure_head.xac", "new/assets/head.xac").status, 0);
    cr_expect_str_eq(
        messages_of(diff_of(SOUND("mod"), new), "changes"),
        "changed file assets/head.xac: path assets/figure_head.xac -> assets/head.xac");
    write_text("new/assets/figure_body.xac", "XAC damaged");
    cr_expect(strstr(messages_of(diff_of(SOUND("mod"), new), "changes"), "readable yes -> no"));

    const char *morphed = project_path("corpora/cases/animation/morph/unused.xac");
    const char *plain = project_path("corpora/cases/animation/skinning/two-bones/actor.xac");
    const char *changes = messages_of(diff_of(plain, morphed), "changes");
    cr_expect(strstr(changes, "weights changed; morphs (added lift)"), "%s", changes);

    cr_assert_eq(run_program("cp", SOUND("motions/walk.xsm"), "new/a.xsm").status, 0);
    cr_assert_eq(run_program("cp", "-R", "new", "old").status, 0);
    cr_assert_eq(run_program("cp",
                             project_path("corpora/cases/animation/skinning/two-bones/motion.xsm"),
                             "new/a.xsm")
                     .status,
                 0);
    changes = messages_of(diff_of(scratch_path("old"), new), "changes");
    cr_expect(strstr(changes, "changed file a.xsm") && strstr(changes, "(added limb)"), "%s",
              changes);
}

Test(diff_mods, a_library_that_cannot_be_read_is_not_taken_for_an_empty_one)
{
    const char *new = copy_of_mod();
    edit_file(MACROS_XML, "</diff>", "");
    cr_expect(strstr(string_at(diff_of(SOUND("mod"), new), "error"), "is not sound"));
}

static void diff_with_faults(struct job *job, const void *user)
{
    const char *const *paths = user;
    diff_inputs(job, &(modref_input){.path = paths[0]}, &(modref_input){.path = paths[1]}, NULL);
}

Test(diff_mods, any_allocation_or_read_may_fail)
{
    const char *paths[] = {
        write_folder("old", FILES("a.xac", ACTOR, "content.xml", "<content id='a'/>", MACROS_XML,
                                  "<macros>" MACRO("name='m'", MODEL("head", "a")) "</macros>")),
        write_folder("new", FILES("a.xac", "XAC ", "content.xml", "<content id='b'/>"))};
    cr_expect_eq(replay_faults(NULL, diff_with_faults, paths), MODREF_WARN);
}

Test(diff_mods, a_zip_in_memory_is_read_from_there_whatever_its_label)
{
    const char *path = project_path("corpora/cases/x4/chain/all-its-own.mod.zip");
    const char *const labels[] = {NULL, "absent.zip", write_text("other.zip", "PK")};
    size_t size;
    const char *bytes = read_bytes(path, &size);
    const modref_input other = {.path = project_path("corpora/cases/x4/patch/two-matches.mod.zip")};
    const char *expected = messages_of(diff_of(other.path, path), "changes");
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        struct job job;
        job_start(&job, NULL, "new");
        diff_inputs(&job, &other, &(modref_input){.path = labels[i], .data = bytes, .size = size},
                    NULL);
        cr_assert_not(job.failed, "%s", job.failure);
        cr_expect_str_eq(messages_of(job.result, "changes"), expected);
        job_end(&job);
    }
}
