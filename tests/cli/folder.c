/* `validate FOLDER` accounts for every file. */
#include "api/api.h"
#include "core/json_write.h"
#include "support/faults.h"
#include "support/schema.h"

#include <sys/stat.h>
#include <unistd.h>

static void copy_in(const char *source, const char *name)
{
    write_text("m/readme.txt", "hello");
    cr_assert_eq(run_program("cp", "-r", project_path(source), name).status, 0);
}

/* "file=verdict " for each line. `last` gets the last one. */
static const char *verdicts_in(const char *lines, const cJSON **last)
{
    struct text found = {.arena = &test_job()->arena};
    for (; *lines; lines = strchr(lines, '\n') + 1) {
        *last = parse_json(lines);
        text_add(&found, "%s=%s ", string_at(*last, "file"), string_at(*last, "verdict"));
    }
    return text_string(&found);
}

Test(cli_folder, what_cannot_be_judged_is_named_and_the_rest_is_judged)
{
    copy_in("corpora/examples/figure.bem", "m/a.bem");
    write_text("m/b/project.json", "// mine\n{}");
    write_text("m/b/x.project.json", "\xFF\xFE{");
    write_text("m/c.dat1", "7z\xBC\xAF\x27\x1C");
    write_text("m/d.RAR", "");
    write_text("m/e.7z.002", "more");
    write_text("outside/secret.bem", "");
    cr_assert(!symlink("none", scratch_path("m/f")) &&
              !symlink("../outside", scratch_path("m/g")) &&
              !symlink(".", scratch_path("m/loop")) && !mkfifo(scratch_path("m/pipe"), 0600));
    cr_assert_eq(
        run_program("sh", "-c", "zip -q m/h.z_ip m/a.bem && zip -q m/i.docx m/readme.txt").status,
        0);
    const cJSON *last;
    struct outcome run = run_modref("validate", "m", "--json");
    cr_assert_eq(run.status, 3);
    cr_assert_str_eq(verdicts_in(run.out, &last),
                     "m/a.bem=ok m/b/project.json=fail m/b/x.project.json=fail m/c.dat1=unjudged "
                     "m/d.RAR=unjudged m/e.7z.002=unjudged m/f=unjudged m/g=unjudged m/h.z_ip=ok ");
    cr_assert_eq(number_at(last, "folder/inputs"), 9);
    cr_assert_str_eq(json_print(&test_job()->arena, json_at(last, "folder/not_mod_files")),
                     "[\"m/i.docx\",\"m/pipe\",\"m/readme.txt\"]");
    cr_assert(strstr(run_modref("validate", "m").out, "m/i.docx, m/pipe, m/readme.txt"));
    cr_assert_eq(run_modref("validate", "m/g").status, 2);
}

Test(cli_folder, the_files_of_a_project_or_an_x4_mod_are_judged_with_it)
{
    copy_in("corpora/examples/figure", "m/p");
    copy_in("corpora/cases/motion/fixture/sound/mod", "m/x");
    copy_in("corpora/examples/figure.bem", "m/x/stray.bem");
    write_text("m/p/payloads/unused.bin", "1");
    struct path_list files;
    cr_assert(folder_files(&test_job()->arena, scratch_path("m"), &files));
    const cJSON *last;
    cr_assert_str_eq(verdicts_in(run_modref("validate", "m", "--json").out, &last),
                     "m/p/project.json=ok m/x=ok m/x/stray.bem=ok ");
    cr_assert_str_eq(json_print(&test_job()->arena, json_at(last, "folder/not_mod_files")),
                     "[\"m/p/payloads/unused.bin\",\"m/readme.txt\"]");
    /* All but those two, the project's JSON and the package. */
    cr_assert_eq(number_at(last, "folder/parts"), (double)files.paths.count - 4);
    cr_assert_null(closed_schema_fault(json_at(read_schema("report"), "properties/folder"),
                                       json_at(last, "folder")));
}

/* Every input here is unjudged, so only a lack of memory or a failed read counts. */
static void take_lack(void *job, const modref_report *report, size_t count)
{
    if (count == 2 && report->job.lacks_memory)
        job_out_of_memory(job);
}

static void validate_folder(struct job *job, const void *folder)
{
    validate_paths(job, &(struct validate_request){
                            {&(const char *){folder}, 1}, NULL, &job->options, take_lack, job});
}

Test(cli_folder, every_failed_allocation_and_read_is_noticed)
{
    write_text("m/a.7z", "7z");
    write_text("m/deep/b.rar", "Rar!");
    write_text("m/deep/notes.txt", "hello");
    cr_assert_eq(replay_faults(NULL, validate_folder, scratch_path("m")), MODREF_OK);
}
