/* Khronos's validator, on the export of every sound case and sample. */
#include "export/exports.h"
#include "oracles/gltf_oracles.h"

static void expect_valid_exports(struct subjects subjects, size_t least)
{
    need_oracles();
    struct path_list files = {0};
    size_t made = 0;
    for (size_t i = 0; i < subjects.list.count; i++) {
        /* That leaves out the large cases, some of which take minutes. */
        subjects.list.items[i].most_memory = 8 * MIB;
        struct exported exported = export_of(subjects.list.items[i]);
        /* A mod of libraries alone has nothing to export. */
        cr_expect(exported.path || exported.lacks_memory || strstr(exported.fault, "no actor"),
                  "%s: %s", subjects.list.items[i].path, exported.fault);
        made += exported.path != NULL;
        if (exported.is_new)
            path_list_add(&test_job()->arena, &files, exported.path);
    }
    cr_assert_geq(made, least);
    expect_valid_gltf(files.paths.items, files.paths.count);
}

Test(export_validator, finds_no_error_in_any_sound_case, .timeout = 300)
{
    expect_valid_exports(sound_cases(""), 1000);
}

static void add_sound_samples(struct subjects *subjects, const char *folder, const char *ending,
                              const char *motion)
{
    struct path_list files = {0};
    cr_assert(folder_files(&test_job()->arena, sample_path(folder), &files));
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *path = sample_path(text_of("%s/%s", folder, files.paths.items[i]));
        if (!ends_with(path, ending))
            continue;
        modref_report *report = modref_validate(&(modref_input){.path = path}, NULL);
        bool is_bundle = json_at(report->job.result, "members") != NULL;
        if (modref_report_verdict(report) <= MODREF_WARN && !is_bundle)
            *(struct subject *)LIST_ADD(&test_job()->arena, subjects->list) =
                (struct subject){path, .motion = motion ? sample_path(motion) : NULL};
        modref_report_free(report);
    }
}

Test(export_validator, finds_no_error_in_any_sound_sample)
{
    struct subjects subjects = {0};
    add_sound_samples(&subjects, "bem", ".bem", NULL);
    add_sound_samples(&subjects, "bem", ".zip", NULL);
    add_sound_samples(&subjects, "authoring", ".bem", NULL);
    add_sound_samples(&subjects, "upstream", ".bem", NULL);
    add_sound_samples(&subjects, "emfx/paradox", ".xac", "emfx/paradox/infantry_attack.xsm");
    add_sound_samples(&subjects, "emfx/tos", ".xac", "emfx/tos/npc_lecifer_run.xsm");
    expect_valid_exports(subjects, 30);
}
