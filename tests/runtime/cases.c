/* The load cases, in this process. The runner compares their results; this checks what only the
 * reference promises: that explain knows each line, that profiles survive being written, and that
 * failures are clean. */
#include "api/api.h"
#include "core/json_write.h"
#include "runtime/profile/profile.h"
#include "runtime/scenes.h"
#include "support/faults.h"

static const char *text_in(const cJSON *json, const char *path)
{
    return cJSON_GetStringValue(json_at(json, path));
}

static const char *file_in(const cJSON *row, const char *path)
{
    const char *file = text_in(row, path);
    return file ? project_path(text_of("corpora/%s", file)) : NULL;
}

static bool explains(const char *line, const char *rule)
{
    modref_report *report = modref_explain(line, NULL);
    bool found = false;
    const cJSON *item;
    cJSON_ArrayForEach (item, json_get(report->job.result, "rules"))
        found |= equal(text_in(item, "rule"), rule);
    modref_report_free(report);
    return found;
}

static void check_messages(const struct job *job, const char *id, bool checked[RULE_COUNT])
{
    for (size_t i = 0; i < job->findings.count; i++) {
        const struct finding *finding = &job->findings.items[i];
        const char *line = finding->shown.game_message;
        if (line && (!checked[finding->rule] || finding->shown.severity == MODREF_ERROR))
            cr_expect(explains(line, finding->shown.rule), "%s: %s", id, line);
        checked[finding->rule] |= line != NULL;
    }
}

/* Gives the result as text. */
static const char *play_row(const cJSON *row, const char *profile, bool checked[RULE_COUNT])
{
    const cJSON *request = json_at(row, "profiles/runtime/request");
    struct load_scene scene = {file_in(row, "file"), profile, file_in(row, "files/script"),
                               text_in(request, "selection/platform"),
                               text_in(request, "device_formats")};
    modref_options options = DEFAULT_OPTIONS;
    options.skip_validation = cJSON_IsTrue(json_get(request, "skip_validation"));
    options.selection[MODREF_SELECT_OPTIONS] = text_in(request, "selection/options");
    modref_report *report = play_scene(scene, options);
    const char *id = text_in(row, "id");
    cr_expect_str_eq(verdict_name(modref_report_verdict(report)), text_in(row, "verdict"), "%s",
                     id);
    for (size_t i = 0; checked && i < report->parts.count; i++)
        check_messages(&report->parts.items[i]->job, id, checked);
    const char *result = text_of("%s", strstr(modref_report_json(report), "\"findings\""));
    modref_report_free(report);
    return result;
}

static const char *rewritten(const char *path)
{
    struct job job;
    job_start(&job, NULL, "profile");
    struct game_profile profile;
    cr_assert(profile_load(&profile, &job.arena, path), "%s", job.failure);
    path =
        write_text("rewritten.json", json_print(&job.arena, profile_write(&job.arena, &profile)));
    job_end(&job);
    return path;
}

Test(runtime_cases, log_lines_are_explained_and_a_rewritten_profile_predicts_the_same)
{
    size_t count = 0;
    bool checked[RULE_COUNT] = {0};
    char *text = read_bytes(project_path("corpora/index.jsonl"), NULL), *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (!strstr(line, "\"operation\":\"load\""))
            continue;
        const cJSON *row = parse_json(line);
        const char *profile = file_in(row, "files/profile");
        const char *result = play_row(row, profile, checked);
        if (!strstr(line, "/first-person/indices") && !equal(text_in(row, "verdict"), "unjudged"))
            cr_expect_str_eq(play_row(row, rewritten(profile), NULL), result);
        count++;
    }
    cr_assert_gt(count, 200);
}

Test(runtime_cases, explain_knows_the_lines_that_no_data_causes)
{
    static const char *const lines[][2] = {
        {"LOD prerequisite unavailable; original resource delivered: a", "delivery.failed"},
        {"Resource commit rejected and original bindings restored: a", "delivery.failed"},
        {"CRITICAL: resource restoration failed; potentially bound assets preserved: a",
         "delivery.failed"},
        {"C2 built geometry counts disagree", "delivery.failed"},
        {"C2 does not reproduce the BEM declaration", "delivery.failed"},
        {"C2 invalid skin weights at vertex 7 sum=0.5", "package.refused"},
        {"C2 bindpose palette too small", "package.refused"},
        {"Explicit receiver path disagrees with resource LOD", "package.refused"},
        {"Windows shadow takeover skipped: a", "shadow.windows"},
        {"[12:00:01] Developer mode: unmatched texture left unchanged.", "waived"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_expect(explains(lines[i][0], text_of("runtime.%s", lines[i][1])), "%s", lines[i][0]);
}

/* Gives the job the verdict of the load. */
static void load_in_job(struct job *job, const void *scene)
{
    modref_report *report = play_scene(*(const struct load_scene *)scene, job->options);
    modref_verdict verdict = modref_report_verdict(report);
    if (verdict == MODREF_UNJUDGED)
        job_fail(job, "%s", modref_report_error(report));
    job->counts[verdict == MODREF_FAIL ? MODREF_ERROR : MODREF_WARNING] += verdict != MODREF_OK;
    modref_report_free(report);
}

static modref_verdict replay(const char *name, const char *platform)
{
    bool scripted = starts_with(name, "switching/"), has_ini = starts_with(name, "settings/");
    struct load_scene scene = {
        scene_file(name, scripted || has_ini ? "runtime.ini" : "package.bem"),
        scene_file(name, "profile.json"), scripted ? scene_file(name, "script.txt") : NULL,
        platform, "both"};
    return replay_faults(NULL, load_in_job, &scene);
}

Test(runtime_faults, on_windows)
{
    cr_expect_eq(replay("matching/wrapper", NULL), MODREF_OK);
    cr_expect_eq(replay("first-person/head", NULL), MODREF_OK);
    cr_expect_eq(replay("undecided/catalog-count", NULL), MODREF_FAIL);
}

Test(runtime_faults, on_android)
{
    cr_expect_eq(replay("android/fur-in-table", "android-arm64"), MODREF_OK);
    cr_expect_eq(replay("android/explicit-proxy", "android-arm64"), MODREF_OK);
}

Test(runtime_faults, with_settings)
{
    cr_expect_eq(replay("settings/same-character", NULL), MODREF_FAIL);
    cr_expect_eq(replay("switching/lineage", NULL), MODREF_OK);
}
