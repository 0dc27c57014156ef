/* bem.md 1.3: the limit on reading a payload once for each mention. */
#include "bem/packages.h"
#include "core/files.h"

#include "bem/payload.h"
#include "modref/pose.h"

/* One mesh with so many draws, each of which names the same 1,200 indices. */
static modref_input package_with_draws(unsigned count)
{
    static const uint16_t indices[1200];
    struct text draws = {.arena = &test_job()->arena};
    for (unsigned i = 0; i < count; i++)
        text_add(&draws, ",{\"count\":1200,\"indices\":4,\"material_component\":0,"
                         "\"material_slot\":0,\"material_name\":\"M\",\"textures\":[]}");
    const char *manifest = triangle_manifest(
        ",\"composable-options\"",
        "\"textures\":[],\"option_groups\":[{\"id\":\"g\",\"name\":\"G\",\"default\":\"c\","
        "\"choices\":[{\"id\":\"c\",\"name\":\"C\"}]}],\"component_rules\":[{\"target\":0,"
        "\"candidates\":[{\"operation\":\"replace\",\"mesh\":0}]}]");
    const char *end = strstr(manifest, "[0]}");
    struct blob payloads[5] = {[4] = {indices, sizeof indices}};
    memcpy(payloads, TRIANGLE_PAYLOADS, 4 * sizeof *payloads);
    return binary_package(
        1, text_of("%.*s[]}%s%s", (int)(end - manifest), manifest, text_string(&draws), end + 4),
        payloads, 5);
}

/* The payloads take about 2,500 bytes, so with next to nothing from the limit, 66 times that. */
Test(bem_rereads, a_scene_is_refused_past_the_allowance_but_the_verdict_is_not)
{
    modref_options options = DEFAULT_OPTIONS;
    options.limits[MODREF_LIMIT_DECODED_BYTES] = MIB;
    modref_input few = package_with_draws(60), many = package_with_draws(80);
    const modref_pose_request still = {0};
    cr_assert_str_eq(string_at(json_of(modref_pose(&few, &still, &options)), "verdict"), "ok");
    cr_assert(
        strstr(string_at(json_of(modref_pose(&many, &still, &options)), "error"), "so often"));
    cr_assert_str_eq(string_at(json_of(modref_pose(&many, &still, NULL)), "verdict"), "ok");
    cr_assert_str_eq(string_at(json_of(modref_validate(&many, &options)), "verdict"), "ok");
}

Test(bem_rereads, the_allowance_follows_the_size_in_the_file)
{
    struct bem_payload payload = {.size = 1000, .compressed = true, .stored.size = 10};
    struct bem_container container = {.job = test_job(), .payloads = &payload, .payload_count = 1};
    cr_assert_not(bem_afford_reread(&container, 32 * MIB + 2641));
    cr_assert(bem_afford_reread(&container, 32 * MIB + 2640) && !test_job()->failed);
    cr_assert(!bem_charge_reread(&container, 1) && test_job()->over_limit);
}

Test(bem_rereads, a_project_may_list_a_file_again_up_to_a_limit)
{
    static const uint8_t filler[1000];
    const char *manifest = triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS);
    struct text files = {.arena = &test_job()->arena};
    for (unsigned i = 0; i < 5; i++) {
        write_bytes(text_of("%u", i), TRIANGLE_PAYLOADS[i].bytes, TRIANGLE_PAYLOADS[i].size);
        text_add(&files, "\"%u\",", i);
    }
    write_bytes("f", filler, sizeof filler);
    const char *project = write_text(
        "project.json", text_of("{\"manifest\":%s,\"payload_files\":[%s\"f\",\"./f\",\"f\"]}",
                                manifest, text_string(&files)));
    modref_options options = DEFAULT_OPTIONS;
    const char *output = scratch_path("a.bem");
    options.limits[MODREF_LIMIT_DECODED_BYTES] = 32000;
    cr_assert_eq(
        number_at(json_of(modref_pack(project, output, MODREF_BINARY, &options)), "payload_count"),
        6);
    options.limits[MODREF_LIMIT_DECODED_BYTES] = 31999;
    cr_assert(
        strstr(string_at(json_of(modref_pack(project, output, MODREF_BINARY, &options)), "error"),
               "repeats"));
}

Test(bem_rereads, settings_may_name_one_file_sixteen_times)
{
    const char *package = project_path("corpora/cases/runtime/undecided/catalog-alias/package.bem");
    const char *profile =
        project_path("corpora/cases/runtime/undecided/catalog-alias/profile.json");
    struct text ini = {.arena = &test_job()->arena};
    for (unsigned count = 1; count <= 17; count++) {
        text_add(&ini, "[Mod.m%u]\nenabled=true\npackage=%s/%.*s%s\n", count,
                 path_folder(ini.arena, package), (int)count % 2 * 2, "./", path_name(package));
        const char *path = write_text("runtime.ini", text_string(&ini));
        if (count < 16)
            continue;
        struct outcome load = run_modref("load", path, "--profile", profile);
        cr_assert_eq(strstr(load.err, "more than 16") != NULL, count == 17);
        cr_assert_eq(strstr(run_modref("drive", path).err, "more than 16") != NULL, count == 17);
    }
}
