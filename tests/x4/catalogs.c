#include "mods.h"

#include "api/api.h"
#include "x4/input.h"

#include <unistd.h>

#define ABC_MD5 "900150983cd24fb0d6963f7d28e17f72" /* RFC 1321 */
#define ZEROS "00000000000000000000000000000000"
#define ARENA (&test_job()->arena)

static void expect_only(const struct job *job, enum rule_id rule, const char *what)
{
    cr_expect(!job->failed, "%s: %s", what, job->failure);
    cr_expect_eq(job->findings.count, rule != NO_RULE, "%s", what);
    cr_expect(!rule || finding_of(job, rule), "%s", what);
}

Test(x4_catalogs, each_index_gets_its_one_finding)
{
    const struct {
        const char *index, *data;
        enum rule_id rule;
    } cases[] = {
        {"a 3 1 " ABC_MD5 "\n", "abc", NO_RULE},
        {"\xef\xbb\xbf"
         "a b 1 3 1 900150983CD24FB0D6963F7D28E17F72 \r\n\r\n",
         "abc", NO_RULE},
        {"a 0 1 " ZEROS "\n._b 3 1 " ABC_MD5, "abc", NO_RULE},
        {"", "", NO_RULE},
        {"a 3 1 " ZEROS, "abc", X4_CATALOG_MD5},
        {"a 0 1 " ABC_MD5, "", X4_CATALOG_MD5},
        {"a.xac 3 1 " ABC_MD5, "abd", X4_CATALOG_MD5},
        {"a 3 1 " ABC_MD5, "ab", X4_CATALOG_SHORT_DATA},
        {"a 3 1 " ABC_MD5, "xabc", X4_CATALOG_LONG_DATA},
        {"a 3 1 " ABC_MD5 "0", "abc", X4_CATALOG_LINE},
        {"a 0 1 " ZEROS "\rb 3 1 " ABC_MD5 "\r", "abc", X4_CATALOG_LINE},
        {"a 3 " ABC_MD5, "abc", X4_CATALOG_LINE},
        {"a x " ABC_MD5, "abc", X4_CATALOG_LINE},
        {" 3 1 " ABC_MD5, "abc", X4_CATALOG_LINE},
        {"a 18446744073709551619 1 " ABC_MD5, "abc", X4_CATALOG_LINE},
        {"..\\a.xac 3 1 " ABC_MD5, "abc", X4_PATH},
        {"C:/a 3 1 " ABC_MD5, "abc", X4_PATH},
        {text_of("%01024d 3 1 " ABC_MD5, 0), "abc", NO_RULE},
        {text_of("%01025d 3 1 " ABC_MD5, 0), "abc", X4_PATH},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *data = write_text("m.dat", cases[i].data);
        expect_only(validated(write_text("m.cat", cases[i].index)), cases[i].rule, cases[i].index);
        expect_only(validated(data), cases[i].rule, cases[i].index);
    }
    write_text("m.dat", "");
    struct job *job = validated(write_bytes("m.cat", "\n\na\0b\0", 6));
    cr_assert(strstr(finding_of(job, X4_CATALOG_LINE)->message, "UTF-16"));
    cr_assert_eq(finding_of(job, X4_CATALOG_LINE)->line, 3);
}

Test(x4_catalogs, a_lone_half_names_the_other)
{
    struct job *job = validated(write_text("a/mod.cat", "a 3 1 " ABC_MD5));
    cr_assert(strstr(finding_of(job, X4_CATALOG_NO_DATA)->message, "mod.dat"));
    job = validated(write_text("b/mod.dat", "abc"));
    cr_assert(strstr(finding_of(job, X4_CATALOG_NO_INDEX)->message, "mod.cat"));
    cr_assert_null(finding_of(job, X4_CATALOG_NO_INDEX)->member);
}

Test(x4_catalogs, content_and_neighbours_tell_the_form)
{
    static const struct {
        const char *name, *text;
        enum x4_form form;
    } cases[] = {
        {"01.dat", "XAC ", X4_PAIR},       {"ext_01.dat", "PK\3\4", X4_PAIR},
        {"SUBST_01.DAT", "XSM ", X4_PAIR}, {"paired.dat", "BEM", X4_PAIR},
        {"a.dat", "XAC ", X4_LONE_ACTOR},  {"b.dat", "BEM", X4_NO_MOD},
        {"version.dat", "710", X4_NO_MOD}, {"c.cat", "XSM ", X4_NO_MOD},
        {"d.zip", "PK\3\4", X4_NO_MOD},    {"e.xml", "<diff/>", X4_NO_MOD},
        {"f.xac", "", X4_LONE_ACTOR},      {"index.txt", "a 3 1 " ABC_MD5 "\r\n", X4_PAIR},
        {"Content.xml", "", X4_LONE_XML},
    };
    write_text("PAIRED.Cat", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = write_text(cases[i].name, cases[i].text);
        struct source source;
        cr_assert(source_open_file(&source, ARENA, path));
        cr_expect_eq(x4_form_of(test_job(), path, &source), cases[i].form, "%s", cases[i].name);
    }
    write_text("index.dat", "abc");
    expect_only(validated(scratch_path("index.txt")), NO_RULE, "index.txt");
    cr_assert(x4_is_skipped_in_folder(&test_job()->arena, scratch_path("paired.dat")));
    cr_assert(x4_is_skipped_in_folder(&test_job()->arena, scratch_path("01_sig.cat")));
    cr_assert_not(x4_is_skipped_in_folder(&test_job()->arena, scratch_path("01.dat")));
    cr_assert_not(x4_is_skipped_in_folder(&test_job()->arena, scratch_path("c.cat")));
    cr_assert_null(x4_open_mod(ARENA, scratch_path("e.xml"), NULL));
    cr_assert(strstr(test_job()->failure, "holds no X4 mod"));
}

#define SMALL_MOD                                                                                  \
    FILES(                                                                                         \
        "assets/My Heads/Cube_Head.xac", ACTOR, "notes.txt", "read me", MACROS_XML,                \
        "<macros>" MACRO(                                                                          \
            "name='m'", MODEL("head", "extensions\\id\\assets\\my heads\\cube_head")) "</macros>", \
        "content.xml", "<content id='id'/>")

Test(x4_catalogs, every_form_of_a_mod_reads_alike)
{
    const char *pair = write_pair("packed/模组 1/ext_01", SMALL_MOD);
    write_folder("packed/模组 1", FILES("ext_01_sig.cat", "junk", "ext_01_sig.dat", "junk"));
    const char *folder = write_folder("loose", SMALL_MOD);
    write_text("loose/assets/._cube_head.xac", "litter");
    const char *forms[] = {folder,
                           pair,
                           scratch_path("packed/模组 1/ext_01.dat"),
                           scratch_path("packed"),
                           write_zip("loose.zip", FILES("loose")),
                           write_zip("packed.zip", FILES("packed"))};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct x4_mod *mod = open_mod(forms[i], NULL);
        cr_assert(mod->actors.files.count == 1 && mod->variants.count == 1, "%s", forms[i]);
        cr_assert_str_eq(mod->variants.items[0].macro, "m");
        cr_assert_str_eq(text_in(x4_find_file(ARENA, mod, "\\NOTES.txt")), "read me");
        cr_expect_eq(job_verdict(validated(forms[i])), MODREF_OK, "%s", forms[i]);

        struct job other;
        job_start(&other, NULL, "another thread's");
        cr_assert_str_eq((char *)x4_load(&other.arena, x4_find_file(ARENA, mod, "notes.txt")),
                         "read me");
        job_end(&other);
    }
}

Test(x4_catalogs, later_catalogs_and_then_loose_files_win)
{
    write_pair("m/ext_v710", FILES("c", "versioned"));
    write_pair("m/EXT_02", FILES("B", "second", "c", "second", "d", "second"));
    write_pair("m/ext_01", FILES("a", "first", "b", "first", "e", "first"));
    write_pair("m/subst_01", FILES("e", "substitute", "f", "substitute"));
    const struct x4_mod *mod = open_mod(write_folder("m", FILES("d", "loose", "f", "loose")), NULL);
    const char *expected[] = {"first",      "second", "versioned", "loose",
                              "substitute", "loose",  "absent"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_str_eq(text_in(x4_find_file(ARENA, mod, text_of("%c", 'a' + (int)i))),
                         expected[i]);
}

Test(x4_catalogs, members_are_judged_under_their_own_names)
{
    write_pair("m/ext_01", FILES("a.xac", ACTOR, "bad.xac", "XAC "));
    write_text("m/bad.xsm", "XSM ");
    struct job *job = validated(write_zip("m.zip", FILES("m")));
    cr_assert_eq(job->counts[MODREF_ERROR], 2);
    cr_assert_str_eq(job->findings.items[0].shown.member, "m/bad.xac");
    cr_assert_str_eq(job->findings.items[1].shown.member, "m/bad.xsm");
    cr_assert_eq(job_verdict(job), MODREF_FAIL);
}

Test(x4_catalogs, a_zip_with_bem_content_or_no_mod_is_not_claimed)
{
    write_folder(".", FILES("a.xac", ACTOR, "manifest.json", "{}", "p.BEM", "", "t.dds", ""));
    const char *zips[] = {write_zip("1.zip", FILES("a.xac", "manifest.json")),
                          write_zip("2.zip", FILES("a.xac", "p.BEM")),
                          write_zip("3.zip", FILES("t.dds"))};
    for (size_t i = 0; i < COUNT_OF(zips); i++) {
        struct source source;
        source_open_file(&source, ARENA, zips[i]);
        cr_expect_eq(x4_form_of(test_job(), zips[i], &source), X4_NO_MOD);
    }
}

Test(x4_catalogs, a_locked_zip_entry_is_one_error)
{
    static const char *const members[] = {"m/ext_01.cat", "m/ext_01.dat", "m/a.xac", "m/t.dds",
                                          "m/content.xml"};
    write_pair("m/ext_01", FILES("b.xac", ACTOR, "c", "text"));
    write_folder("m", FILES("a.xac", ACTOR, "t.dds", "DDS ", "content.xml", "<content/>", "e", ""));
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *zip = write_zip(text_of("%zu.zip", i), FILES("m"));
        cr_assert_eq(run_program("zip", "-qP", "word", zip, members[i]).status, 0);
        struct job *job = validated(zip);
        cr_expect(job->counts[MODREF_ERROR] == 1 && job->listed[X4_ZIP_ENTRY] == 1, "%s",
                  members[i]);
        cr_assert_str_eq(finding_of(job, X4_ZIP_ENTRY)->member, members[i]);
    }
    cr_assert_null(x4_load(ARENA, open_mod(scratch_path("2.zip"), NULL)->actors.files.items[0]));
    cr_assert(strstr(test_job()->failure, "damaged"));
}

Test(x4_catalogs, only_a_zip_can_be_read_from_memory)
{
    const char *paths[] = {write_pair("m/ext_01", SMALL_MOD), write_zip("m.zip", FILES("m"))};
    for (int is_zip = 0; is_zip <= 1; is_zip++) {
        size_t size;
        const char *bytes = read_bytes(paths[is_zip], &size);
        modref_report *report = modref_inspect(&(modref_input){.data = bytes, .size = size}, NULL);
        cr_assert(strstr(modref_report_json(report), is_zip ? "Cube_Head.xac" : "from memory"));
        modref_report_free(report);
    }
}

Test(x4_catalogs, a_file_that_changes_after_opening_is_not_misread)
{
    write_pair("m/ext_01", SMALL_MOD);
    const struct x4_mod *mods[] = {open_mod(scratch_path("m"), NULL),
                                   open_mod(write_zip("m.zip", FILES("m")), NULL)};
    write_pair("m/ext_01", FILES("a", "shorter"));
    write_text("m/more", "");
    write_text("m/still-more", "");
    /* In place: a ZIP is held open, so one that is only replaced still reads as it was. */
    write_zip("later.zip", FILES("m"));
    cr_assert_eq(run_program("sh", "-c", "dd if=later.zip of=m.zip conv=notrunc").status, 0);
    for (size_t i = 0; i < COUNT_OF(mods); i++) {
        struct job job;
        job_start(&job, NULL, "later");
        cr_assert_null(x4_load(&job.arena, mods[i]->actors.files.items[0]));
        cr_assert(strstr(job.failure, "has changed"), "%s", job.failure);
        job_end(&job);
    }
}

Test(x4_catalogs, a_huge_index_or_library_is_refused_unread)
{
    const char *paths[] = {write_text("a.cat", ""), write_text(MACROS_XML, "")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        cr_assert_eq(truncate(paths[i], (off_t)(256 * MIB + 1)), 0);
        struct job *job = validated(paths[i]);
        cr_assert(job->over_limit && job->memory_peak < MIB);
    }
}

static const char *names_in(const struct path_list *list)
{
    struct text text = {.arena = ARENA};
    for (size_t i = 0; i < list->paths.count; i++)
        text_add(&text, "%s%s", i ? " " : "", path_name(list->paths.items[i]));
    return text_string(&text);
}

Test(x4_catalogs, watching_covers_what_is_read_and_not_what_is_written)
{
    static const char *const cases[][2] = {{"m", "a.xac ext_01.cat ext_01.dat t.gz x.xml"},
                                           {"m/ext_01.cat", "ext_01.cat ext_01.dat"},
                                           {"m/ext_01.dat", "ext_01.dat ext_01.cat"},
                                           {"m/a.xac", "a.xac t.gz"},
                                           {"being saved.zip", "being saved.zip"}};
    write_pair("m/ext_01", FILES("a", ""));
    write_folder("m", FILES("a.xac", ACTOR, "t.gz", "", "x.xml", "", "view.html", ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct path_list files;
        cr_assert(x4_watched_files(ARENA, scratch_path(cases[i][0]), &files));
        cr_expect_str_eq(names_in(&files), cases[i][1]);
    }
}

Test(x4_catalogs, a_folder_of_mods_lists_them)
{
    write_pair("all/b/ext_01", FILES("a", ""));
    write_folder("all", FILES("a/content.xml", "<content/>", "a/inner/content.xml", "<content/>",
                              "docs/x.txt", "", "d.zip", "junk", "e.txt", ""));
    write_zip("all/c.zip", FILES("all/b"));
    static const char *const cases[][2] = {{"all", "a b c.zip"}, {"all/a", ""}, {"all/c.zip", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct path_list mods;
        cr_assert(x4_mods_in_folder(ARENA, scratch_path(cases[i][0]), &mods));
        cr_expect_str_eq(names_in(&mods), cases[i][1]);
    }
    cr_assert(validated(scratch_path("all/docs"))->failed);
}
