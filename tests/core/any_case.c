#include "core/files.h"

#include "support/faults.h"
#include "support/support.h"

static const char *found(const char *relative)
{
    struct case_finder finder = {.arena = &test_job()->arena};
    return path_in_any_case(&finder, scratch_path(relative));
}

Test(core_any_case, each_segment_is_found_in_any_case_and_an_exact_name_wins)
{
    write_text("Data/Mesh/Skin.bin", "a");
    write_text("twins/aB", "a");
    write_text("twins/Ab", "a");
    write_text("Ä", "a");
    static const char *const rows[][2] = {
        {"Data/Mesh/Skin.bin", "Data/Mesh/Skin.bin"},
        {"Data/Mesh/SKIN.BIN", "Data/Mesh/Skin.bin"},
        {"data/Mesh/Skin.bin", "Data/Mesh/Skin.bin"},
        {"DATA/./mesh/skin.bin", "Data/./Mesh/Skin.bin"},
        {"data/mesh/", "Data/Mesh/"},
        {"TWINS/aB", "twins/aB"},
        {"twins/ab", "twins/Ab"},
        /* With nothing to find, the path stays as it was. */
        {"data/mesh/absent", "data/mesh/absent"},
        {"absent/skin.bin", "absent/skin.bin"},
        {"twins/ab/below-a-file", "twins/ab/below-a-file"},
        {"ä", "ä"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_assert_str_eq(found(rows[i][0]), scratch_path(rows[i][1]), "%s", rows[i][0]);
}

Test(core_any_case, only_the_last_32_segments_may_differ)
{
    const char *below = "x";
    for (int segments = 1; segments < 31; segments++)
        below = text_of("d/%s", below);
    write_text(text_of("Near/%s", below), "a");
    write_text(text_of("Far/d/%s", below), "a");
    cr_assert(strstr(found(text_of("near/%s", below)), "/Near/"));
    cr_assert(strstr(found(text_of("far/d/%s", below)), "/far/"));
}

Test(core_any_case, a_folder_is_listed_once_however_its_path_is_spelled)
{
    write_text("data/a", "a");
    write_text("data/b", "a");
    struct case_finder finder = {.arena = &test_job()->arena};
    static const char *const sought[] = {"data/A", "data/./B", "data//absent", "data/././A"};
    for (size_t i = 0; i < COUNT_OF(sought); i++)
        path_in_any_case(&finder, scratch_path(sought[i]));
    cr_assert_eq(finder.names.paths.count, 2);
}

static void seek(struct job *job, const void *path)
{
    path_in_any_case(&(struct case_finder){.arena = &job->arena}, path);
}

Test(core_any_case, each_failed_allocation_ends_cleanly)
{
    write_text("Data/Skin.bin", "a");
    cr_assert_eq(replay_faults(NULL, seek, scratch_path("data/skin.bin")), MODREF_OK);
}

Test(core_any_case, commands_find_the_file_that_a_folder_stands_for)
{
    run_program("cp", "-R", project_path("corpora/examples/figure"), "p");
    run_program("mv", "p/project.json", "p/Project.JSON");
    run_program("mv", "p/payloads", "p/PAYLOADS");
    cr_assert_eq(run_modref("pack", "p", "-o", "game/Figure.bem").status, 0);

    const char *profile = project_path("corpora/cases/runtime/settings/zip/profile.json");
    write_text("game/Runtime.INI", "[Mod.a]\nenabled=maybe\n");
    struct outcome loaded = run_modref("load", "game", "--profile", profile);
    cr_assert(strstr(loaded.out, "runtime.ini.enabled"), "%s%s", loaded.out, loaded.err);
}
