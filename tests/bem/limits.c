/* spec/bem.md 1.3 and 1.4: limits, folding, and what the game would do. */
#include "api/api.h"
#include "bem/packages.h"

#define COMPOSABLE ",\"composable-options\""

static modref_input triangle(void)
{
    return binary_package(1, triangle_manifest(COMPOSABLE, TRIANGLE_OPTIONS), TRIANGLE_PAYLOADS, 5);
}

static cJSON *validate_within(modref_input input, modref_limit limit, uint64_t value)
{
    modref_options options = DEFAULT_OPTIONS;
    modref_set_limit(&options, limit, value);
    modref_report *report = modref_validate(&input, &options);
    report->job.options = DEFAULT_OPTIONS;
    return json_of(report);
}

Test(bem_limits, each_limit_gives_unjudged_and_names_its_flag)
{
    cr_assert_str_eq(
        string_at(validate_within(triangle(), MODREF_LIMIT_DECODED_BYTES, 142), "verdict"), "ok");
    cr_assert(
        strstr(string_at(validate_within(triangle(), MODREF_LIMIT_DECODED_BYTES, 141), "error"),
               "--max-decoded"));
    cr_assert(strstr(string_at(validate_within(triangle(), MODREF_LIMIT_PROOF_WORK, 10), "error"),
                     "--max-proof-work"));
    cr_assert(strstr(string_at(validate_within(triangle(), MODREF_LIMIT_MEMORY, 9000), "error"),
                     "--max-memory"));
    modref_input compressed = {.path = project_path("corpora/examples/figure.bem")};
    cr_assert(strstr(string_at(validate_within(compressed, MODREF_LIMIT_ZSTD_WINDOW, 16), "error"),
                     "--max-window"));
}

Test(bem_limits, declared_sizes_cost_no_memory)
{
    struct blob payloads[40];
    for (size_t id = 0; id < COUNT_OF(payloads); id++)
        payloads[id] = TRIANGLE_PAYLOADS[id % 5];
    for (uint32_t count = 8; count <= 40; count += 32) {
        modref_input input =
            binary_package(1, triangle_manifest(COMPOSABLE, TRIANGLE_OPTIONS), payloads, count);
        uint8_t *directory = (uint8_t *)input.data + 40 + load_u64((uint8_t *)input.data + 24);
        for (size_t id = 5; id < count; id++) {
            store_u32(directory + 32 * id, 1);
            store_u64(directory + 32 * id + 24, 512 * MIB);
        }
        modref_report *report = modref_validate(&input, NULL);
        cr_assert_eq(modref_report_verdict(report), count == 8 ? MODREF_FAIL : MODREF_UNJUDGED);
        cr_assert_lt(report->job.memory_peak, MIB);
        modref_report_free(report);
    }
}

/* Texture i is bound when group i agrees with group i + pairs. In the declared order a search
 * must remember every choice of the first half. With `exclusive`, a second texture is bound in one
 * of the other cases, which doubles the sum of the terms and leaves the maximum as it is. */
static modref_input entangled(unsigned pairs, bool exclusive)
{
    struct arena *arena = &test_job()->arena;
    struct text groups = {.arena = arena}, textures = {.arena = arena}, slots = {.arena = arena},
                list = {.arena = arena};
    for (unsigned g = 0; g < 2 * pairs; g++) {
        text_add(&groups,
                 "%s{\"id\":\"g%u\",\"name\":\"G\",\"default\":\"a\",\"choices\":"
                 "[{\"id\":\"a\",\"name\":\"A\"},{\"id\":\"b\",\"name\":\"B\"}]}",
                 g ? "," : "", g);
        text_add(&textures,
                 "%s{\"width\":4,\"height\":4,\"mips\":1,\"format\":4,\"srgb\":true,"
                 "\"original_name\":\"T%u\",\"payload\":%u}",
                 g ? "," : "", g % pairs, 4 + g);
    }
    for (unsigned i = 0; i < pairs; i++) {
        const char *agree =
            text_of("{\"any\":[{\"all\":[{\"eq\":[\"g%u\",\"a\"]},{\"eq\":[\"g%u\",\"a\"]}]},"
                    "{\"all\":[{\"eq\":[\"g%u\",\"b\"]},{\"eq\":[\"g%u\",\"b\"]}]}]}",
                    i, i + pairs, i, i + pairs);
        const char *first = text_of("{\"eq\":[\"g%u\",\"a\"]}", i);
        text_add(&slots,
                 "%s{\"id\":\"s%u\",\"candidates\":[{\"when\":%s,\"texture\":%u},"
                 "{\"when\":{\"all\":[{\"not\":%s},%s]},\"texture\":%s},"
                 "{\"when\":{\"not\":{\"any\":[%s,%s]}},\"texture\":null}]}",
                 i ? "," : "", i, agree, i, agree, first,
                 exclusive ? text_of("%u", i + pairs) : "null", agree, first);
        text_add(&list, "%s{\"slot\":\"s%u\"}", i ? "," : "", i);
    }
    for (unsigned i = 0; exclusive && i < 10; i++) {
        text_add(&textures,
                 ",{\"width\":4,\"height\":4,\"mips\":1,\"format\":4,\"srgb\":true,\"original_"
                 "name\":\"F%u\",\"payload\":4}",
                 i);
        text_add(&list, ",%u", 2 * pairs + i);
    }
    const char *rest = text_of(
        "\"option_groups\":[%s],\"textures\":[%s],\"texture_slots\":[%s],\"component_rules\":[{"
        "\"target\":0,"
        "\"candidates\":[{\"operation\":\"keep\",\"material_overrides\":[{\"material_slot\":0,"
        "\"material_name\":\"M\",\"textures\":[%s]}]}]}]",
        groups.bytes, textures.bytes, slots.bytes, list.bytes);
    struct blob payloads[64];
    for (size_t id = 0; id < COUNT_OF(payloads); id++)
        payloads[id] = TRIANGLE_PAYLOADS[MIN(id, 4)];
    return binary_package(
        2, triangle_manifest(COMPOSABLE ",\"texture-slots\",\"keep-material-textures\"", rest),
        payloads, COUNT_OF(payloads));
}

Test(bem_limits, a_maximum_is_found_in_an_order_that_suits_it)
{
    for (unsigned pairs = 4; pairs <= 30; pairs += 26) {
        cJSON *report = validate_within(entangled(pairs, true), MODREF_LIMIT_PROOF_WORK, 1000000);
        cr_assert_eq(number_at(report, "proof/worst/bindings/value"), pairs + 10);
        cr_assert(cJSON_IsTrue(json_at(report, "proof/worst/bindings/exact")));
    }
}

/* The terms of the first sum to 30 and of the second to 70, against a limit of 64. */
Test(bem_limits, a_maximum_out_of_reach_passes_on_its_bound_or_is_not_judged)
{
    for (int exclusive = 0; exclusive <= 1; exclusive++) {
        modref_input input = entangled(30, exclusive);
        unsigned bounded = 0, unjudged = 0;
        for (uint64_t work = 10000; work < 400000; work += work / 4) {
            cJSON *report = validate_within(input, MODREF_LIMIT_PROOF_WORK, work);
            if (equal(string_at(report, "verdict"), "unjudged")) {
                unjudged++;
                cr_assert_null(json_at(report, "proof"));
                continue;
            }
            cr_assert_str_eq(string_at(report, "verdict"), "ok");
            cr_assert_eq(number_at(report, "proof/worst/bindings/value"), exclusive ? 40 : 30);
            bounded += !cJSON_IsTrue(json_at(report, "proof/worst/bindings/exact"));
        }
        cr_assert_gt(unjudged, 0);
        cr_assert_eq(bounded > 0, !exclusive);
    }
}

static modref_input triangle_with(const char *old, const char *new)
{
    const char *manifest = triangle_manifest(COMPOSABLE, TRIANGLE_OPTIONS),
               *at = strstr(manifest, old);
    return binary_package(
        1, text_of("%.*s%s%s", (int)(at - manifest), manifest, new, at + strlen(old)),
        TRIANGLE_PAYLOADS, 5);
}

Test(bem_findings, a_counterexample_fails_when_it_is_decoded)
{
    modref_input input = triangle_with("{\"eq\":[\"panel\",\"off\"]}", "false");
    cJSON *finding = json_at(json_of(modref_validate(&input, NULL)), "findings/0");
    cr_assert_str_eq(string_at(finding, "pointer"), "/component_rules/0");
    cr_assert_str_eq(string_at(finding, "options"), "panel:off");
    modref_options options = DEFAULT_OPTIONS;
    cr_assert_str_eq(string_at(json_of(modref_decode(&input, NULL, &options)), "verdict"), "ok");
    modref_select(&options, MODREF_SELECT_OPTIONS, "panel:off");
    cr_assert_str_eq(string_at(json_of(modref_decode(&input, NULL, &options)), "findings/0/rule"),
                     "bem.options.no-candidate");
}

Test(bem_findings, the_game_refuses_a_bad_texture_only_if_a_selection_binds_it)
{
    modref_input bound = triangle_with("\"format\":4", "\"format\":5");
    modref_input unused = triangle_with(
        "\"payload\":4}", "\"payload\":4},{\"width\":4,\"height\":4,\"mips\":1,\"format\":5,"
                          "\"srgb\":true,\"original_name\":\"U\",\"payload\":4}");
    cr_assert(
        cJSON_IsTrue(json_at(json_of(modref_validate(&bound, NULL)), "findings/0/game_refuses")));
    cr_assert(
        cJSON_IsFalse(json_at(json_of(modref_validate(&unused, NULL)), "findings/0/game_refuses")));
}

Test(bem_findings, independent_faults_are_all_reported_and_repeats_are_folded)
{
    static const uint8_t wild[] = {9, 0, 9, 0, 9, 0};
    struct blob payloads[5];
    memcpy(payloads, TRIANGLE_PAYLOADS, sizeof payloads);
    payloads[3].bytes = wild;
    const char *unknown = COMPOSABLE;
    for (int i = 0; i < 25; i++)
        unknown = text_of("%s,\"x%d\"", unknown, i);
    modref_input input =
        binary_package(1, triangle_manifest(unknown, TRIANGLE_OPTIONS), payloads, 5);
    cJSON *findings = json_at(json_of(modref_validate(&input, NULL)), "findings");
    cr_assert_eq(cJSON_GetArraySize(findings), 21);
    cr_assert_eq(number_at(findings, "19/more"), 5);
    cr_assert_str_eq(string_at(findings, "20/message"),
                     "the mesh has 3 vertices, but index 0 is 9, and 2 more indices");
}

Test(bem_findings, ignoring_an_error_that_ends_the_reading_is_not_ok)
{
    modref_options options = DEFAULT_OPTIONS;
    cr_assert(modref_ignore_rule(&options, "bem.json.syntax") &&
              modref_ignore_rule(&options, "bem.field.string"));
    modref_input broken = triangle_with("{", "{,"), unnamed = triangle_with("\"a\"", "\"\"");
    cr_assert_str_eq(string_at(json_of(modref_validate(&broken, &options)), "verdict"), "unjudged");
    cJSON *report = json_of(modref_validate(&unnamed, &options));
    cr_assert_str_eq(string_at(report, "verdict"), "ok");
    cr_assert_eq(number_at(report, "ignored"), 1);
}
