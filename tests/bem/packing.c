#include "bem/packages.h"
#include "core/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *triangle_project(const char *extra)
{
    return write_project("p", triangle_manifest("", text_of("%s%s", TRIANGLE_OPTIONS, extra)),
                         TRIANGLE_PAYLOADS, 5);
}

static cJSON *pack(const char *project, const char *name)
{
    modref_container kind = ends_with(name, ".zip") ? MODREF_ZIP : MODREF_BINARY;
    return json_of(modref_pack(project, scratch_path(name), kind, NULL));
}

static cJSON *inspect(const char *name)
{
    return json_of(modref_inspect(&(modref_input){.path = scratch_path(name)}, NULL));
}

Test(bem_packing, capabilities_are_filled_in_and_the_lowest_version_is_picked)
{
    static const char *const rows[][3] = {
        {"", "1.1", "composable-options"},
        {",\"texture_slots\":[{\"id\":\"s\",\"candidates\":[{\"texture\":0}]}]", "1.2",
         "texture-slots"},
        {",\"parameters\":[]", "1.3", "composable-options"},
        {",\"drivers\":[]", "1.5", "dynamic-drivers-v1"},
        {",\"root_offset\":{\"path\":\"Root\",\"translation\":[0,0.1,0]}", "1.5", "root-offset-v1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int zipped = 0; zipped < 2; zipped++) {
            const char *name = zipped ? "a.zip" : "a.bem";
            cr_assert_str_eq(string_at(pack(triangle_project(rows[i][0]), name), "verdict"),
                             zipped ? "warn" : "ok");
            cJSON *report = inspect(name),
                  *declared = json_at(report, "package/required_capabilities");
            cr_assert_str_eq(string_at(report, "format"), rows[i][1]);
            cr_assert_str_eq(
                cJSON_GetArrayItem(declared, cJSON_GetArraySize(declared) - 1)->valuestring,
                rows[i][2]);
            cr_assert_eq(json_at(report, "package/format_version") != NULL, zipped);
        }
    }
}

/* The example has textures, which the game misreads in a ZIP (bem.md 2.6). */
Test(bem_packing, every_writer_gives_the_verdict_of_what_it_wrote)
{
    const char *figure = project_path("corpora/examples/figure.bem");
    write_text("c.json", with_double_quotes(
                             "{'schema':1,'kind':'bem-character-catalog','character_id':'figure',"
                             "'world_resource':'figure_postmodel','ui_resource':'figure_uimodel',"
                             "'components':{'0':{'mesh_name':'panel_lod0','original_index_count':9,"
                             "'bone_names':['Root','Spine'],'materials':['M_panel']},"
                             "'1':{'mesh_name':'strip_lod0','original_index_count':3,"
                             "'bone_names':['Root'],'materials':['M_strip']}}}"));
    const char *const rows[][3] = {
        {"pack", project_path("corpora/examples/figure"), "--lang=en"},
        {"convert", figure, "--rgba32"},
        {"convert", figure, "--max-side=4"},
        {"retarget", figure, "--profile=c.json"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int zipped = 0; zipped < 2; zipped++) {
            const char *name = text_of("%zu.%s", i, zipped ? "zip" : "bem");
            struct outcome run = run_modref(rows[i][0], rows[i][1], rows[i][2], "-o", name);
            const char *warning = strstr(run.out, "[bem.zip.textures]");
            cr_expect_eq(run.status, zipped, "%s: %s%s", name, run.out, run.err);
            cr_expect_eq(warning != NULL, zipped, "%s: %s", name, run.out);
            cr_expect(!warning || !strstr(warning + 1, "[bem.zip.textures]"), "%s", run.out);
            cr_expect_eq(run_modref("validate", name).status, zipped, "%s", name);
        }
    }
}

Test(bem_packing, equal_payloads_merge_and_references_follow)
{
    static const uint8_t sound[20] = {1};
    struct blob payloads[8] = {[5] = TRIANGLE_PAYLOADS[0], {sound, 20}, {sound, 20}};
    memcpy(payloads, TRIANGLE_PAYLOADS, sizeof TRIANGLE_PAYLOADS);
    const char *driver = ",\"drivers\":[{\"id\":\"d\",\"sound\":{\"payload\":7},\"bindings\":"
                         "[{\"type\":\"material_float\",\"property\":\"_A\"}]}]";
    pack(write_project("p", triangle_manifest("", text_of("%s%s", TRIANGLE_OPTIONS, driver)),
                       payloads, 8),
         "a.bem");
    cr_assert_eq(number_at(inspect("a.bem"), "payload_count"), 6);
    cr_assert_eq(number_at(inspect("a.bem"), "package/drivers/0/sound/payload"), 5);
}

Test(bem_packing, metadata_that_a_zip_counts_as_a_missing_payload_rules_out_only_the_zip)
{
    /* One has "indices": 99 on a draw, and the other on a mesh. */
    static const char *const names[] = {"later-keys-in-1.0", "earlier-keys-in-1.1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *file = project_path(text_of("corpora/cases/bem/metadata/%s.bem", names[i]));
        const char *project = scratch_path(names[i]);
        cr_assert_eq(run_modref("unpack", file, "-o", project).status, 0);
        cr_assert_str_eq(string_at(pack(project, "a.bem"), "verdict"), "ok", "%s", names[i]);
        cr_assert_str_eq(string_at(pack(project, "a.zip"), "findings/0/rule"),
                         "bem.zip.missing-payload", "%s", names[i]);
        cr_assert(!exists("a.zip"));
    }
}

Test(bem_packing, a_payload_is_compressed_only_if_that_gains)
{
    enum { SIZE = 300000 };
    static uint8_t noise[SIZE], flat[SIZE];
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE; i++)
        noise[i] = (uint8_t)next_random(&seed);
    struct blob payloads[7] = {[5] = {flat, SIZE}, {noise, SIZE}};
    memcpy(payloads, TRIANGLE_PAYLOADS, sizeof TRIANGLE_PAYLOADS);
    pack(write_project("p", triangle_manifest("", TRIANGLE_OPTIONS), payloads, 7), "a.bem");
    size_t size;
    const uint8_t *file = (uint8_t *)read_bytes(scratch_path("a.bem"), &size);
    const uint8_t *directory = file + 40 + load_u64(file + 24);
    cr_assert_eq(load_u32(directory + 5 * 32), 1);
    cr_assert_eq(load_u32(directory + 6 * 32), 0);
    cr_assert_arr_eq(file + size - SIZE, noise, SIZE);
    cr_assert_eq(run_modref("unpack", "a.bem", "-o", "q").status, 0);
    cr_assert_arr_eq(read_bytes(scratch_path("q/payloads/0005.bin"), NULL), flat, SIZE);
}

Test(bem_packing, the_bytes_depend_on_neither_time_zone_nor_umask)
{
    triangle_project("");
    for (int run = 0; run < 2; run++) {
        setenv("TZ", run ? "XST-9" : "YST8", 1);
        umask(run ? 077 : 022);
        cr_assert_eq(run_modref("pack", "p", "-o", text_of("%d.bem", run)).status, 0);
        cr_assert_eq(
            run_modref("pack", "p/project.json", "--zip", "-o", text_of("%d.model", run)).status,
            1);
        cr_assert_eq(run_modref("bundle", "0.bem", "-o", text_of("%d.zip", run)).status, 0);
    }
    cr_assert_eq(
        run_program("sh", "-c", "cmp 0.bem 1.bem && cmp 0.model 1.model && cmp 0.zip 1.zip").status,
        0);
    cr_assert_eq(run_program("unzip", "-t", "0.model").status, 0);
}

Test(bem_packing, metadata_survives_as_it_was_written)
{
    const char *deep = "0";
    for (int depth = 1; depth < 48; depth++)
        deep = text_of("[%s]", deep);
    const char *metadata = text_of(
        "\"floats\":[12345678901234567890123,1.0,0.1000000000000000055,-0],\"deep\":%s", deep);
    cr_assert_str_eq(
        string_at(pack(triangle_project(text_of(",%s", metadata)), "a.bem"), "verdict"), "ok");
    cr_assert_eq(run_modref("unpack", "a.bem", "-o", "q").status, 0);
    pack(scratch_path("q"), "b.bem");
    cr_assert(strstr(read_bytes(scratch_path("b.bem"), NULL) + 40, metadata));
}

Test(bem_packing, a_project_as_windows_saves_it_packs_the_same)
{
    pack(triangle_project(""), "clean.bem");
    write_text("p/project.json",
               text_of("\xEF\xBB\xBF{\r\n\"payload_files\": "
                       "[\"data\\\\0.bin\",\"./data/1.bin\",\"data/2.bin\","
                       "\"data/3.bin\",\"data/4.bin\"],\r\n\"manifest\": %s\r\n}\r\n",
                       triangle_manifest("", TRIANGLE_OPTIONS)));
    pack(scratch_path("p"), "saved.bem");
    cr_assert_eq(run_program("cmp", "clean.bem", "saved.bem").status, 0);
    cr_assert_eq(run_modref("validate", "p").status, 0);
    cr_assert_eq(number_at(inspect("p/project.json"), "payload_count"), 5);
}

Test(bem_packing, a_faulty_project_is_named_and_writes_nothing)
{
    static const char *const rows[][2] = {
        {"[\"../secret\"]", "bem.project.path"},
        {"[\"data\\\\..\\\\..\\\\secret\"]", "bem.project.path"},
        {"[\"/secret\"]", "bem.project.path"},
        {"[\"C:secret\"]", "bem.project.path"},
        {"[\"link\"]", "bem.project.path"},
        {"[\"LINK\"]", "bem.project.path"},
        {"[\"twin\"]", "bem.project.path"},
        {"[\"absent\"]", "bem.project.file"},
        {"[\"data\"]", "bem.project.file"},
        {"[\".\"]", "bem.project.file"},
        {"[\"empty\"]", "bem.project.file"},
        {"[7]", "bem.project.form"},
        {"{}", "bem.project.form"},
        {"[,]", "bem.project.form"},
        {"[]", "bem.payload.id"},
    };
    const char *project = triangle_project("");
    write_text("p/empty", "");
    cr_assert_eq(symlink(write_text("secret", "x"), scratch_path("p/link")), 0);
    cr_assert_eq(symlink(write_text("p2/secret", "x"), scratch_path("p/twin")), 0);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_text("p/project.json", text_of("{\"manifest\":%s,\"payload_files\":%s}",
                                             triangle_manifest("", TRIANGLE_OPTIONS), rows[i][0]));
        cJSON *report = pack(project, "new/a.bem");
        cr_assert_str_eq(string_at(report, "verdict"), "fail", "%s", rows[i][0]);
        cr_assert_str_eq(string_at(report, "findings/0/rule"), rows[i][1], "%s", rows[i][0]);
        cr_assert(!exists("new"));
    }
}

Test(bem_packing, no_output_replaces_an_input_or_a_folder_in_use)
{
    pack(triangle_project(""), "a.bem");
    static const char *const rows[][7] = {
        {"pack", "p", "-o", "p/project.json"},
        {"pack", "p", "-o", "p/data/3.bin"},
        {"pack", "p", "-o", "p"},
        {"pack", "p", "-o", "a.bem/b.bem"},
        {"pack", "p", "-o", "b.bem", "--report", "./b.bem"},
        {"bundle", "a.bem", "-o", "a.bem"},
        {"unpack", "a.bem", "-o", "p"},
        {"unpack", "a.bem", "-o", "a.bem"},
        {"validate", "a.bem", "--report", "p/../a.bem"},
        {"validate", "p", "--report", "p/data/0.bin"},
    };
    const char *listing = "find . -type f | sort | xargs cksum",
               *before = run_program("sh", "-c", listing).out;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *const *row = rows[i];
        cr_assert_eq(run_modref(row[0], row[1], row[2], row[3], row[4], row[5]).status, 3,
                     "row %zu", i);
    }
    cr_assert_str_eq(run_program("sh", "-c", listing).out, before);
}

Test(bem_packing, a_refused_package_unpacks_only_when_its_rule_is_ignored)
{
    modref_input input =
        binary_package(1, triangle_manifest("", TRIANGLE_OPTIONS), TRIANGLE_PAYLOADS, 5);
    write_bytes("a.bem", input.data, (size_t)input.size);
    cr_assert_eq(run_modref("unpack", "a.bem", "-o", "q").status, 2);
    cr_assert(!exists("q"));
    cr_assert_eq(
        run_modref("unpack", "a.bem", "-o", "q", "--ignore", "bem.capability.selection-model")
            .status,
        0);
    cr_assert_eq(run_modref("pack", "q", "-o", "b.bem", "--report", "r.json").status, 0);
    cr_assert_str_eq(string_at(parse_json(read_bytes(scratch_path("r.json"), NULL)), "format"),
                     "1.1");
}

Test(bem_packing, a_bundle_holds_sound_distinct_binary_packages)
{
    pack(triangle_project(""), "a.bem");
    pack(scratch_path("p"), "a.zip");
    const char *other = project_path("corpora/examples/figure.bem");
    cr_assert(
        strstr(run_modref("bundle", "a.bem", "a.bem", "-o", "b.zip").out, "bem.bundle.package-id"));
    cr_assert(strstr(run_modref("bundle", "a.zip", "-o", "b.zip").out, "bem.container.signature"));
    cr_assert_str_eq(
        string_at(json_of(modref_bundle(NULL, 0, scratch_path("b.zip"), NULL)), "verdict"), "fail");
    cr_assert(!exists("b.zip"));
    cr_assert_eq(run_modref("bundle", "a.bem", other, "-o", "b.zip").status, 0);
    cr_assert_str_eq(string_at(inspect("b.zip"), "members/0/member"), "triangle.bem");
    cr_assert_eq(run_modref("unpack", "b.zip", "-o", "q").status, 0);
    cr_assert(exists("q/triangle/project.json") && exists("q/example.figure/payloads/0000.bin"));
}

Test(bem_packing, a_bundle_names_the_archives_that_are_not_judged)
{
    run_modref("pack", triangle_project(""), "-o", "a.bem");
    write_text("extras/more.ZIP", "");
    write_text("old.rar", "");
    write_text("readme.txt", "");
    run_program("zip", "-q", "all.zip", "a.bem", "extras/more.ZIP", "readme.txt", "old.rar");
    const cJSON *report = parse_json(run_modref("validate", "all.zip", "--json").out);
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "unopened_archives")), 2);
    cr_expect_str_eq(string_at(report, "unopened_archives/1"), "old.rar");
    cr_expect(strstr(run_modref("validate", "all.zip").out, "extras/more.ZIP in it is neither"));
}
