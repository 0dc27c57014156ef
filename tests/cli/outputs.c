/* docs/outputs.md */
#include "bem/packages.h"
#include "core/files.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define FIGURE project_path("corpora/examples/figure.bem")
#define PROJECT project_path("corpora/examples/figure")
#define PROFILE project_path("corpora/cases/runtime/undecided/catalog-alias/profile.json")

static const char *files_in(const char *folder)
{
    struct path_list files = {0};
    struct text names = {.arena = &test_job()->arena};
    folder_files(names.arena, scratch_path(folder), &files);
    for (size_t i = 0; i < files.paths.count; i++)
        text_add(&names, "%s ", files.paths.items[i]);
    return text_string(&names);
}

enum { WRITERS = 7 };

static int write_kind(int kind, const char *path, const char *flag)
{
    const char *const rows[WRITERS][5] = {
        {"pack", PROJECT, "-o", path, "--json"},
        {"pack", PROJECT, "-o", path, "--zip"},
        {"bundle", FIGURE, "-o", path, "--json"},
        {"validate", FIGURE, "--report", path, "--json"},
        {"view", FIGURE, "-o", path, "--no-check"},
        {"render", FIGURE, "-o", path, "--width=16"},
        {"profile", PROFILE, "-o", path, "--json"},
    };
    const char *const *row = rows[kind];
    return run_modref(row[0], row[1], row[2], row[3], row[4], flag).status;
}

/* Each old file has a byte added, so that it is of its kind but not what would be written. */
Test(cli_outputs, replace_only_their_own_kind_and_never_a_profile)
{
    for (int old = 0; old < WRITERS; old++) {
        size_t size, size_now;
        const char *name = text_of("%d", old);
        cr_assert_lt(write_kind(old, name, NULL), 2);
        char *bytes = read_bytes(scratch_path(name), &size);
        bytes[size++] = '\n';
        for (int later = 0; later < WRITERS; later++) {
            const char *path = write_bytes(name, bytes, size);
            bool replaces = later == old && old != WRITERS - 1;
            cr_assert_eq(write_kind(later, name, NULL) != 3, replaces, "%d over %d", later, old);
            const char *now = read_bytes(path, &size_now);
            cr_assert_eq(size_now != size || memcmp(now, bytes, size) != 0, replaces);
        }
    }
    cr_assert_str_eq(files_in("."), "0 1 2 3 4 5 6 ");
}

Test(cli_outputs, replace_a_foreign_file_only_by_force)
{
    for (int kind = 0; kind < WRITERS; kind++) {
        const char *path = write_text("mine", "<!doctype html>{\"note\":1}");
        cr_assert_eq(write_kind(kind, "mine", NULL), 3);
        cr_assert(strstr(read_bytes(path, NULL), "note"));
        cr_assert_lt(write_kind(kind, "mine", "--force"), 2);
        cr_assert_lt(write_kind(kind, "mine", NULL), 2, "the same again");
        write_text("mine", "");
        cr_assert_lt(write_kind(kind, "mine", NULL), 2, "an empty file");
    }
}

Test(cli_outputs, replace_an_input_only_by_force)
{
    cr_assert_eq(write_kind(0, "a.bem", NULL), 0);
    cr_assert(strstr(run_modref("convert", "a.bem", "--rgba32", "-o", "./a.bem").err, "the input"));
    cr_assert_lt(run_modref("convert", "a.bem", "--rgba32", "-o", "a.bem", "--force").status, 2);
    write_text("u/project.json", "mine");
    cr_assert_eq(run_modref("unpack", "a.bem", "-o", "u").status, 3);
    cr_assert_eq(run_modref("unpack", "a.bem", "-o", "u", "--force").status, 0);
    cr_assert_eq(run_modref("validate", "u").status, 0);
}

static int check_into_r(const char *defect)
{
    const char *at = text_of("corpora/cases/motion/fixture/%s", defect);
    return run_modref("check", project_path(text_of("%s/mod", at)), "--baseline",
                      project_path(text_of("%s/baseline", at)), "--motion",
                      project_path(text_of("%s/motions", at)), "--samples=4", "--width=16",
                      "--height=16", "--shots=1", "--out", "r")
        .status;
}

Test(cli_outputs, a_second_check_removes_all_of_the_first_and_nothing_else)
{
    cr_assert_neq(check_into_r("cat-walk"), 3);
    cr_assert(strstr(files_in("r"), "_heat.png"));
    write_text("r/shots/kept_heat.png", "\x89PNG");
    write_text("r/notes.txt", "mine");
    cr_assert_eq(check_into_r("sound"), 0);
    cr_assert(!rename(scratch_path("r/shots/kept_heat.png"), scratch_path("r/shots/kept.png")));
    cr_assert(!strstr(files_in("r"), "_heat.png") && exists("r/index.html"));
    cr_assert_eq(check_into_r("absent"), 3);
    cr_assert_str_eq(files_in("r"), "notes.txt shots/kept.png ");

    write_text("r/summary.txt", "mine");
    cr_assert_eq(check_into_r("sound"), 3);
    cr_assert_str_eq(files_in("r"), "notes.txt shots/kept.png summary.txt ");
}

Test(cli_outputs, a_planted_report_gets_nothing_outside_removed)
{
    write_text("private/a.png", "\x89PNG");
    write_text("r/report.json", "{\"report_version\":1,\"tool\":\"modref check\",\"shots\":["
                                "{\"file\":\"shots/a.png\"},{\"file\":\"../private/a.png\"},7]}");
    cr_assert(!symlink("../private", scratch_path("r/shots")));
    cr_assert_eq(run_modref("check", "--no-such-flag", "--out", "r").status, 3);
    cr_assert(exists("private/a.png") && !exists("r/report.json"));
}

Test(cli_outputs, a_second_decode_leaves_no_component_of_the_first)
{
    cr_assert_eq(run_modref("decode", FIGURE, "-o", "d").status, 0);
    cr_assert(exists("d/component-0/indices.bin"));
    write_text("d/component-9/notes.bin", "mine");
    cr_assert_eq(run_modref("decode", FIGURE, "-o", "d").status, 0);
    cr_assert_eq(run_modref("decode", FIGURE, "-o", "d", "--options=panel:off").status, 0);
    cr_assert(!exists("d/component-0") && exists("d/component-9/notes.bin"));
}

Test(cli_outputs, any_failure_has_its_json_line_and_replaces_the_last_report)
{
    const char *const rows[][4] = {
        {"validate", "--wrong", FIGURE, "--"},       {"validate", "--jobs=0", FIGURE, "--"},
        {"load", FIGURE, "--profile", "absent"},     {"drive", FIGURE, "--script", "absent"},
        {"budget", "absent", "absent", "--"},        {"pose", "absent", "absent", "--"},
        {"profile", "absent", "--output", "p.json"}, {"view", "absent", "--rig", "absent"},
        {"render", "absent", "--heat", "nothing"},   {"answer", "absent", "absent", "--"},
        {"explain", "nothing", "at all", "like it"}, {"unpack", "absent", "-o", "u"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *const *row = rows[i];
        const char *path = write_text("r.json", "{\"report_version\":1,\"verdict\":\"ok\"}");
        struct outcome run =
            run_modref(row[0], row[1], row[2], equal(row[3], "--") ? "--json" : row[3], "--json",
                       "--report", "r.json");
        cr_assert_eq(run.status, 3, "%s", row[0]);
        cr_assert_str_eq(string_at(parse_json(run.out), "verdict"), "unjudged", "%s", row[0]);
        cr_assert_str_eq(read_bytes(path, NULL), run.out);
    }
    cr_assert(json_at(parse_json(run_modref("valdate", "--json").out), "error"));
    cr_assert(json_at(parse_json(run_modref("validate", "a", "--report", "--json").out), "error"));
}

/* `view` prints a line for each mod of a folder while its page is unfinished. Into a full pipe, it
 * waits there for the signal. */
static int interrupt_view(int number)
{
    int ends[2], status;
    cr_assert(!pipe(ends));
    const char *program = built_path("modref"), *mods = scratch_path("mods");
    const char *page = scratch_path("new/folder/page.html");
    pid_t child = fork();
    if (child == 0) {
        signal(number, SIG_DFL);
        dup2(ends[1], STDOUT_FILENO);
        close(ends[0]);
        execl(program, program, "view", mods, "-o", page, "--json", (char *)NULL);
        _exit(127);
    }
    char first;
    close(ends[1]);
    cr_assert(read(ends[0], &first, 1) == 1 && exists("new/folder/page.html.0.part"));
    cr_assert(number == SIGPIPE ? !close(ends[0]) : !kill(child, number));
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

Test(cli_outputs, a_signal_leaves_no_partial_file_and_no_new_folder)
{
    for (int i = 0; i < 300; i++)
        write_text(text_of("mods/%0200d.bem", i), "");
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        cr_assert_eq(interrupt_view(numbers[i]), numbers[i]);
        cr_assert(!exists("new"));
    }
}
