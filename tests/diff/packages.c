/* `diff` of packages, on edits of the example and of the suite's sound cases. */
#include "core/json.h"
#include "core/json_write.h"
#include "diff/diffs.h"
#include "package/fixtures.h"
#include "support/faults.h"

#define FIGURE project_path("corpora/examples/figure.bem")

/* Unpacks it to the folder `project`, and gives project.json without its blanks. */
static const char *unpack(const char *package)
{
    cr_assert_leq(run_modref("unpack", package, "-o", "project", "--force").status, 1);
    return json_print(&test_job()->arena,
                      parse_json(read_bytes(scratch_path("project/project.json"), NULL)));
}

/* NULL if that is no sound package. */
static const char *pack(const char *project, const char *name)
{
    write_text("project/project.json", project);
    modref_report *report =
        modref_pack(scratch_path("project"), scratch_path(name), MODREF_BINARY, NULL);
    bool is_sound = modref_report_verdict(report) <= MODREF_WARN;
    modref_report_free(report);
    return is_sound ? scratch_path(name) : NULL;
}

static const struct edit {
    const char *from, *to, *changes, *lost;
} EDITS[] = {
    {"'version':'1'", "'version':'2'", "changed package Figure: \"version\" \"1\" -> \"2\"", ""},
    {"'name':'Hat'", "'name':'帽子'", "changed option 帽子 (lids): name Hat -> 帽子", ""},
    {"'open'", "'off2'", "changed choice Off (lids:off2): id open -> off2",
     "the choice Off (lids:open) is now lids:off2"},
    {"'tint'", "'hue'", "changed option Tint (hue): id tint -> hue",
     "the option Tint (tint) is now hue"},
    {"'size'", "'height'", "changed slider Height (height): id size -> height",
     "the slider Height (size) is now height"},
    {"'step':10", "'step':5",
     "changed slider Height (size): range 0 to 1000 in steps of 10 -> 0 to 1000 in steps of 5", ""},
    {"'step':10", "'step':20",
     "changed slider Height (size): range 0 to 1000 in steps of 10 -> 0 to 1000 in steps of 20",
     "the slider Height (size) no longer takes 10"},
    {"{'id':'on','name':'Shown'},{'id':'off','name':'Hidden'}",
     "{'id':'off','name':'Hidden'},{'id':'on','name':'Shown'}",
     "changed option Body (panel): choices reordered", ""},
    {"{'id':'open','name':'Off'}", "{'id':'open','name':'Off'},{'id':'half','name':'Half'}",
     "added choice Half (lids:half)", ""},
    {"{'eq':['lids','open']}", "{'eq':['lids','closed']}",
     "changed package Figure: constraints (removed not (lids:open and tint:b)) (added not "
     "(lids:closed and tint:b))",
     "a combination that was legal breaks the constraint not (lids:closed and tint:b)"},
    {"'_Glow':0.25", "'_Glow':0.5",
     "changed draw M_panel, in the mesh for panel_lod0 when panel:on: _Glow in floats 0.25 -> 0.5",
     ""},
    {"'operation':'hide'", "'operation':'keep'",
     "changed part panel_lod0: operations (removed hide when panel:off) (added keep when "
     "panel:off)",
     ""},
    {"'original_index_count':6", "'original_index_count':174",
     "changed part panel_lod0: original index count 6 -> 174", ""},
    {"'example.figure'", "'other'",
     "changed package Figure: \"package_id\" \"example.figure\" -> \"other\"",
     "the package_id was example.figure, and is other"},
    {"'character_id':'figure'", "'character_id':'other'",
     "changed package Figure: target \"character_id\" \"figure\" -> \"other\"",
     "the target was figure, and is other"},
};

Test(diff_packages, an_edit_is_told_once_in_the_authors_words)
{
    const char *project = unpack(FIGURE);
    for (const struct edit *edit = EDITS; edit < EDITS + COUNT_OF(EDITS); edit++) {
        const char *new = pack(replaced(project, edit->from, edit->to), "new.bem");
        cr_assert(new, "%s", edit->to);
        const cJSON *report = diff_of(FIGURE, new);
        const char *changes = messages_of(report, "changes"), *lost = messages_of(report, "lost");
        cr_expect_str_eq(changes, edit->changes, "%s", changes);
        cr_expect_str_eq(lost, edit->lost, "%s", lost);
        cr_expect_str_eq(string_at(report, "verdict"), *edit->lost ? "warn" : "ok");
    }
}

static const char *payload_file(const char *project, const char *path)
{
    const cJSON *json = parse_json(project);
    double id = number_at(json, text_of("manifest/%s", path));
    return text_of("project/%s", string_at(json, text_of("payload_files/%g", id)));
}

Test(diff_packages, a_changed_byte_is_traced_to_what_it_holds)
{
    static const struct {
        const char *payload;
        size_t offset;
        const char *changes;
    } rows[] = {
        {"meshes/0/streams/0/payload", 16, "mesh for panel_lod0 when panel:on: positions"},
        {"meshes/0/streams/0/payload", 28, "mesh for panel_lod0 when panel:on: normals"},
        {"meshes/0/streams/1/payload", 0, "mesh for panel_lod0 when panel:on: UV0"},
        {"meshes/0/draws/1/indices", 0,
         "draw M_panel when lids:closed, in the mesh for panel_lod0 when panel:on: indices"},
        {"textures/1/payload", 0, "texture T_panel_D when tint:b: pixels"},
        {"mesh_deformations/0/frames/1/payload", 54,
         "shape of slider size, in the mesh for panel_lod0 when panel:on: the frame at 1000"}};
    const char *project = unpack(FIGURE);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t size;
        const char *file = payload_file(project, rows[i].payload);
        char *bytes = read_bytes(scratch_path(file), &size);
        bytes[rows[i].offset] ^= 1;
        write_bytes(file, bytes, size);
        cr_assert(pack(project, "new.bem"), "%s", rows[i].payload);
        const char *changes = messages_of(diff_of(FIGURE, scratch_path("new.bem")), "changes");
        cr_expect_str_eq(changes, text_of("changed %s changed", rows[i].changes), "%s", changes);
        bytes[rows[i].offset] ^= 1;
        write_bytes(file, bytes, size);
    }
}

Test(diff_packages, numbers_and_containers_are_no_change)
{
    cJSON *json = parse_json(unpack(FIGURE));
    cJSON *textures = json_at(json, "manifest/textures");
    cJSON_AddItemToArray(textures, cJSON_DetachItemFromArray(textures, 0));
    json_at(json, "manifest/texture_slots/0/candidates/0/texture")->valuedouble = 1;
    json_at(json, "manifest/texture_slots/0/candidates/1/texture")->valuedouble = 0;
    const char *project = json_print(&test_job()->arena, json);
    const char *renumbered = pack(replaced(project, "'textures':[0]", "'textures':[1]"), "a.bem");
    cr_expect_str_empty(messages_of(diff_of(FIGURE, renumbered), "changes"));
    cr_expect_str_not_empty(messages_of(diff_of(FIGURE, pack(project, "b.bem")), "changes"));

    const char *binary = case_path("sound/zstd-1.0.bem");
    unpack(binary);
    cr_assert_leq(run_modref("pack", "project", "-o", "c.zip", "--zip").status, 1);
    cr_expect_str_empty(messages_of(diff_of(binary, scratch_path("c.zip")), "changes"));
}

struct trial {
    const char *old;
    const cJSON *project;
    size_t tried;
};

static void expect_a_change(struct trial *trial, const cJSON *value, const cJSON *parent)
{
    const char *new = pack(json_print(&test_job()->arena, trial->project), "new.bem");
    trial->tried += new != NULL;
    cr_expect(!new || json_at(diff_of(trial->old, new), "changes/0"), "%s: %s in %.200s",
              trial->old, value->string ? value->string : "an item",
              json_print(&test_job()->arena, parent));
}

static void edit_each_value(struct trial *trial, cJSON *parent)
{
    for (cJSON *value = parent->child; value; value = value->next) {
        cJSON kept = *value;
        if (cJSON_IsString(value)) {
            value->valuestring = (char *)text_of("%sx", value->valuestring);
        } else if (cJSON_IsNumber(value)) {
            value->valuestring = NULL;
            value->valuedouble += value->valuedouble == 1 ? -1 : 1;
        } else if (cJSON_IsBool(value)) {
            value->type ^= cJSON_True | cJSON_False;
        } else {
            edit_each_value(trial, value);
            continue;
        }
        expect_a_change(trial, value, parent);
        *value = kept;
    }
}

Test(diff_packages, no_value_of_a_manifest_changes_unseen)
{
    static const char *const cases[] = {"zstd-1.0", "zstd-1.4", "zstd-1.5", "driver",
                                        "static-mesh"};
    for (size_t i = 0; i <= COUNT_OF(cases); i++) {
        struct trial trial = {
            .old = i < COUNT_OF(cases) ? case_path(text_of("sound/%s.bem", cases[i])) : FIGURE};
        trial.project = parse_json(unpack(trial.old));
        edit_each_value(&trial, json_at(trial.project, "manifest"));
        cr_expect_gt(trial.tried, 10);
    }
}

Test(diff_packages, the_upload_follows_the_textures)
{
    const char *project = unpack(FIGURE);
    static const uint8_t larger[16 * 16 * 4];
    write_bytes(payload_file(project, "textures/1/payload"), larger, sizeof larger);
    cJSON *json = parse_json(project);
    json_at(json, "manifest/textures/1/width")->valuedouble = 16;
    json_at(json, "manifest/textures/1/height")->valuedouble = 16;
    const cJSON *report = diff_of(FIGURE, pack(json_print(&test_job()->arena, json), "new.bem"));
    cr_expect_str_eq(messages_of(report, "changes"),
                     "changed texture T_panel_D when tint:b: size 8x8 RGBA32 with 1 mip -> 16x16 "
                     "RGBA32 with 1 mip");
    const cJSON *upload = json_at(report, "upload/0");
    cr_expect_eq(number_at(upload, "new_bytes"), number_at(upload, "old_bytes"));
    cr_expect_eq(number_at(upload, "new_worst_bytes") - number_at(upload, "old_worst_bytes"),
                 (16 * 16 - 8 * 8) * 4);
}

Test(diff_packages, the_command_leads_with_what_players_lose)
{
    const char *new = pack(replaced(unpack(FIGURE), "'open'", "'up'"), "新.bem");
    struct outcome same = run_modref("diff", FIGURE, FIGURE),
                   renamed = run_modref("diff", FIGURE, new);
    cr_expect(same.status == 0 && strstr(same.out, "nothing that the game reads has changed"));
    cr_expect_eq(renamed.status, 1);
    cr_expect(starts_with(renamed.out, "players' saved selections do not survive"));
    cr_expect(strstr(renamed.out, "options=panel:on&lids:open&tint:a"), "%s", renamed.out);
    cr_expect(strstr(renamed.out, "the game logs: Unknown option choice"));
}

Test(diff_packages, what_cannot_be_compared_is_named)
{
    const char *mod = project_path("corpora/cases/motion/fixture/sound/mod");
    const char *broken =
        project_path("corpora/cases/runtime/first-person/weights-abort/package.bem");
    expect_refusal(run_modref("diff", FIGURE, mod), "two of a kind");
    expect_refusal(run_modref("diff", mod, "absent"), "absent");
    expect_refusal(run_modref("diff", "absent.bem", FIGURE), "absent.bem");
    expect_refusal(run_modref("diff", write_text("a.bem", "text"), FIGURE), "a.bem is not sound");
    expect_refusal(run_modref("diff", FIGURE, broken), "package.bem is not sound");
    cr_expect_eq(run_modref("diff", broken, FIGURE).status, 1, "an update may mend a fault");
}

static void diff_with_faults(struct job *job, const void *user)
{
    const modref_input *inputs = user;
    diff_inputs(job, &inputs[0], &inputs[1], NULL);
}

Test(diff_packages, any_allocation_or_read_may_fail)
{
    const modref_input inputs[] = {{.path = case_path("sound/zstd-1.1.bem")},
                                   {.path = case_path("sound/zstd-1.0.bem")}};
    cr_expect_eq(replay_faults(NULL, diff_with_faults, inputs), MODREF_WARN);
}

Test(diff_packages, no_option_lets_a_waived_fault_be_compared)
{
    int refused = 0;
    char *index = read_bytes(project_path("corpora/index.jsonl"), NULL), *rest;
    for (char *line = strtok_r(index, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (!strstr(line, "\"skip_validation\":true") || !strstr(line, "\"container\":\"binary\""))
            continue;
        const char *path = project_path(text_of("corpora/%s", string_at(parse_json(line), "file")));
        const char *as_old = messages_of(lenient_diff_of(path, FIGURE), "changes");
        const char *as_new = messages_of(lenient_diff_of(FIGURE, path), "changes");
        cr_expect_str_eq(as_old, messages_of(diff_of(path, FIGURE), "changes"));
        cr_expect_str_eq(as_new, messages_of(diff_of(FIGURE, path), "changes"));
        refused += strstr(as_new, "is not sound") != NULL;
    }
    cr_expect_gt(refused, 100);
}
