#include "core/files.h"

#include "core/archive.h"
#include "core/names.h"
#include "core/output.h"
#include "support/faults.h"
#include "support/support.h"

#include <sys/stat.h>
#include <unistd.h>

static void list(struct job *job, const void *folder)
{
    folder_files(&job->arena, folder, &(struct path_list){0});
}

Test(core_files, a_walk_is_sorted_and_survives_loops_pipes_and_dangling_links)
{
    write_text("t/b/2", "");
    write_text("t/a", "");
    cr_assert(!symlink("..", scratch_path("t/b/up")) && !symlink("none", scratch_path("t/gone")) &&
              !mkfifo(scratch_path("t/pipe"), 0600));
    struct path_list files;
    cr_assert(folder_files(&test_job()->arena, scratch_path("t"), &files));
    cr_assert(files.paths.count == 2 && equal(files.paths.items[0], "a") &&
              equal(files.paths.items[1], "b/2"));
    cr_assert_eq(replay_faults(NULL, list, scratch_path("t")), MODREF_OK);
    cr_assert_eq(run_modref("validate", "t/pipe").status, 3);
}

Test(core_files, paths_as_text)
{
    struct arena *arena = &test_job()->arena;
    cr_assert(equal(path_folder(arena, "a"), ".") && equal(path_folder(arena, "/a"), "/") &&
              equal(path_folder(arena, "a/b/c"), "a/b"));
    cr_assert(path_stays_inside("a/..b/c..") && path_stays_inside("./a"));
    static const char *const outside[] = {"..", "../a", "a/..", "a/../b", "/a", "c:a"};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        cr_assert(!path_stays_inside(outside[i]), "%s", outside[i]);
}

Test(core_files, outputs_appear_together_and_leave_another_writers_file_alone)
{
    write_text("a.0.part", "theirs");
    struct job job;
    job_start(&job, NULL, "");
    cr_assert(output_file(&job, scratch_path("a"), "1", 1) &&
              output_file(&job, scratch_path("new/./deep//b"), "2", 1));
    cr_assert_eq(file_facts(scratch_path("a")).kind, FILE_ABSENT);
    cr_assert(outputs_commit(&job));
    job_end(&job);
    cr_assert_str_eq(read_bytes(scratch_path("new/deep/b"), NULL), "2");
    cr_assert_str_eq(read_bytes(scratch_path("a.0.part"), NULL), "theirs");
}

Test(core_files, archives_of_common_tools_are_read_in_any_order)
{
    enum { SIZE = 100000 };
    static uint8_t bytes[SIZE];
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (uint8_t)(i * i >> 7);
    write_bytes("in/data", bytes, SIZE);
    static const char *const commands[] = {"zip -qr a.zip in", "zip -qr0 a.zip in",
                                           "zip -qr -fz a.zip in", "zip -qr - in | cat >a.zip",
                                           "cmake -E tar cf a.zip --format=zip in"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        cr_assert_eq(run_program("sh", "-c", text_of("rm -f a.zip; %s", commands[i])).status, 0);
        struct arena arena = {.job = test_job()};
        struct source source;
        struct archive archive;
        cr_assert(source_open_file(&source, &arena, scratch_path("a.zip")) &&
                  archive_open(&archive, &arena, &source));
        cr_assert(archive.count == 1 && equal(archive.entries->path, "in/data"));
        static const size_t offsets[] = {50000, 10, SIZE - 16, 70000, 70020};
        for (size_t k = 0; k < COUNT_OF(offsets); k++) {
            uint8_t piece[16];
            cr_assert(source_read(&archive.entries->source, offsets[k], piece, sizeof piece), "%s",
                      commands[i]);
            cr_assert_arr_eq(piece, bytes + offsets[k], sizeof piece);
        }
        arena_clear(&arena);
    }
}

/* 左 is D7 F3 in GBK, and 衆 is D0 5C, whose second byte is no backslash. FF is in neither. */
Test(core_files, names_in_an_archive_are_shown_from_utf8_or_gbk)
{
    static const char *const rows[][2] = {
        {"\xD7\xF3", "左"}, {"左", "左"}, {"\xD0\x5C", "衆"}, {"\xFF", "\xEF\xBF\xBD"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *name = text_of("%s.bem", rows[i][0]), *zip = text_of("%zu.zip", i);
        write_text(name, "damaged");
        cr_assert_eq(run_program("env", "LC_ALL=C", "zip", "-q", "-nw", zip, name).status, 0);
        cJSON *report = parse_json(run_modref("validate", zip, "--json").out);
        cr_assert_str_eq(string_at(report, "members/0/member"), text_of("%s.bem", rows[i][1]));
        cr_assert_str_eq(string_at(report, "findings/1/member"), text_of("%s.bem", rows[i][1]));
    }
}

Test(core_names, sorted_names_are_all_found_again)
{
    struct names names = {.arena = &test_job()->arena};
    enum { COUNT = 50000 };
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < COUNT; i++)
        wrong += !names_add(&names, text_of("%06u", i % 2 ? COUNT + i : COUNT - i), i);
    for (uint32_t i = 0; i < COUNT; i++)
        wrong += names_find(&names, text_of("%06u", i % 2 ? COUNT + i : COUNT - i)) != i;
    cr_assert_eq(wrong, 0);
    cr_assert(!names_add(&names, "050000", 9) && names_find(&names, "050000") == 0 &&
              names_find(&names, "x") == NONE);
}

Test(core_text, numbers_for_people)
{
    cr_assert_str_eq(grouped(UINT64_MAX), "18,446,744,073,709,551,615");
    cr_assert_str_eq(grouped(0), "0");
    cr_assert_str_eq(size_text(1023), "1023 B");
    cr_assert_str_eq(size_text(1536), "1.5 KiB");
    cr_assert_str_eq(size_text(448 * MIB - 1), "448.0 MiB");
}
