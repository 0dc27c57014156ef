/* Every allocation, read and write fails in turn. */
#include "support/faults.h"

#include "api/api.h"
#include "bem/decode.h"
#include "bem/packages.h"
#include "bem/writer.h"
#include "core/files.h"
#include "core/output.h"

static void validate(struct job *job, const void *path)
{
    validate_input(job, &(modref_input){.path = path});
}

static void decode(struct job *job, const void *path)
{
    struct bem_decoded *decoded = bem_decode(&job->arena, &(modref_input){.path = path});
    if (decoded)
        bem_describe_decoded(decoded);
}

Test(bem_faults, validating_and_decoding_one_case_in_forty)
{
    struct path_list files;
    cr_assert(folder_files(&test_job()->arena, case_path(""), &files));
    size_t replayed = 0;
    for (size_t i = 0; i < files.paths.count; i += 40) {
        const char *path = case_path(files.paths.items[i]);
        modref_options options = DEFAULT_OPTIONS;
        options.limits[MODREF_LIMIT_DECODED_BYTES] = 64 * KIB;
        modref_report *report = modref_validate(&(modref_input){.path = path}, &options);
        bool is_small = !modref_report_error(report) && file_facts(path).size < 3 * KIB;
        modref_report_free(report);
        if (is_small) {
            replay_faults(NULL, replayed++ % 4 ? validate : decode, path);
        }
    }
    cr_assert_gt(replayed, 20);
}

Test(bem_faults, a_package_with_every_feature)
{
    const char *path = project_path("corpora/examples/figure.bem");
    modref_options options = DEFAULT_OPTIONS;
    modref_select(&options, MODREF_SELECT_OPTIONS, "panel:on&tint:b");
    modref_select(&options, MODREF_SELECT_PARAMETERS, "size:250");
    cr_assert_eq(replay_faults(NULL, validate, path), MODREF_OK);
    cr_assert_eq(replay_faults(&options, decode, path), MODREF_OK);
}

static struct {
    const char *project, *package, *folder, *output;
    modref_container kind;
} paths;

static void pack(struct job *job, const void *unused)
{
    (void)unused;
    struct bem_project project;
    if (bem_read_project(&project, &job->arena, paths.project))
        bem_write_package(job, project.manifest, project.payloads, project.payload_count,
                          paths.output, paths.kind);
}

static void unpack(struct job *job, const void *unused)
{
    (void)unused;
    struct source source;
    char folder[1024];
    static unsigned attempt;
    snprintf(folder, sizeof folder, "%s/%u", paths.folder, attempt++);
    if (source_open_file(&source, &job->arena, paths.package))
        bem_unpack(&source, folder);
}

static void bundle(struct job *job, const void *unused)
{
    (void)unused;
    bem_write_bundle(job, &paths.package, 1, paths.output);
}

static size_t count_files(const char *folder)
{
    struct path_list files;
    cr_assert(folder_files(&test_job()->arena, folder, &files));
    return files.paths.count;
}

static void prepare(void)
{
    paths.project =
        write_project("p", triangle_manifest("", TRIANGLE_OPTIONS), TRIANGLE_PAYLOADS, 5);
    paths.package = scratch_path("p.bem");
    paths.folder = scratch_path("out");
    paths.output = scratch_path("out/result");
    cr_assert(folder_create(paths.folder));
    cr_assert_str_eq(
        string_at(json_of(modref_pack(paths.project, paths.package, MODREF_BINARY, NULL)),
                  "verdict"),
        "ok");
}

Test(bem_faults, packing_leaves_nothing_behind, .init = prepare)
{
    /* A ZIP with textures is a warning. */
    for (paths.kind = MODREF_BINARY; paths.kind <= MODREF_ZIP; paths.kind++)
        cr_assert_eq(replay_faults(NULL, pack, NULL),
                     paths.kind == MODREF_ZIP ? MODREF_WARN : MODREF_OK);
    cr_assert_eq(count_files(paths.folder), 0);
}

Test(bem_faults, only_the_run_without_a_fault_unpacks_anything, .init = prepare)
{
    cr_assert_eq(replay_faults(NULL, unpack, NULL), MODREF_OK);
    cr_assert_eq(count_files(paths.folder), 6);
}

Test(bem_faults, bundling_and_reading_the_bundle, .init = prepare)
{
    cr_assert_eq(replay_faults(NULL, bundle, NULL), MODREF_OK);
    cr_assert_eq(count_files(paths.folder), 1);
    cr_assert_eq(replay_faults(NULL, validate, paths.output), MODREF_OK);
}
