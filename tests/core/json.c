#include "core/json.h"

#include "core/json_write.h"
#include "support/faults.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

static struct json_fault fault_of(const char *text)
{
    struct json_fault fault;
    const cJSON *json = json_parse(&test_job()->arena, text, strlen(text), &fault);
    cr_assert_eq(json == NULL, fault.kind != JSON_SOUND);
    return fault;
}

Test(core_json, all_that_cjson_would_let_by_is_refused)
{
    static const char *const texts[] = {"",
                                        "01",
                                        "1.",
                                        "-",
                                        "1e",
                                        "1e+",
                                        ".5",
                                        "+1",
                                        "1e999",
                                        "[1,]",
                                        "{\"a\":1,}",
                                        "{a:1}",
                                        "{\"a\" 1}",
                                        "[1 2]",
                                        "{\"a\":1 2}",
                                        "nul",
                                        "1 1",
                                        "\"a",
                                        "\"\t\"",
                                        "\"\\x\"",
                                        "\"\\u12G4\"",
                                        "\"\\uD800\"",
                                        "\"\\uDC00\"",
                                        "\"\\uD800\\u0041\"",
                                        "\"\\uD800\\uE000\"",
                                        "\"\xC0\x80\"",
                                        "\"\xED\xA0\x80\"",
                                        "\"\xF4\x90\x80\x80\"",
                                        "\"\xF8\x88\x80\x80\"",
                                        "\"\x80\"",
                                        "\"\xE4\xB8\"",
                                        "\"\xE4"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_assert_eq(fault_of(texts[i]).kind, JSON_SYNTAX, "%s", texts[i]);
    cr_assert_eq(
        fault_of("[\"\\uD83D\\uDE00\\uE000\\/\xF0\x9F\x98\x80\", -0.0E-1, true, false, null, {}]")
            .kind,
        JSON_SOUND);
}

/* cJSON's own parser is the oracle, for text that both accept. */
Test(core_json, sound_text_gives_the_tree_that_cjson_builds)
{
    const char *text = text_of(
        " {\"\\u0061\\n\":\"\\\"\\\\\\/"
        "\\b\\f\\n\\r\\t\",\"\":[[],{},true,false,null,\"%0600d\"],\r\n"
        "\"u\":"
        "\"\\u007F\\u0080\\u07ff\\u0800\\uFFFF\\uD800\\uDC00\\uDBFF\\uDFFF\\\\u0041\xE4\xB8\xAD\","
        "\"n\":[0,-0,7,999999999999999,1000000000000000,12345678901234567890,1.5,-2E3,1e-2]}\t",
        1);
    struct arena *arena = &test_job()->arena;
    const cJSON *ours = json_parse(arena, text, strlen(text), &(struct json_fault){0});
    cJSON *theirs = cJSON_Parse(text);
    cr_assert(cJSON_Compare(ours, theirs, true));
    cJSON_Delete(theirs);
    const cJSON *numbers = json_get(ours, "n");
    cr_assert_str_eq(json_spelling(numbers->child->prev), "1e-2");
    cr_assert_null(json_spelling(cJSON_GetArrayItem(numbers, 3)));
}

Test(core_json, a_repeated_key_is_found_among_few_keys_and_many)
{
    for (int count = 1; count < 20; count++) {
        for (int repeated = 0; repeated <= count; repeated++) {
            struct text text = {.arena = &test_job()->arena};
            for (int key = 0; key <= count; key++)
                text_add(&text, "%s\"k%d\":0", key ? "," : "{", key < count ? key : repeated);
            const char *pointer = fault_of(text_of("%s}", text.bytes)).pointer;
            if (!equal(pointer ? pointer : "", repeated < count ? text_of("/k%d", repeated) : ""))
                cr_assert_fail("%s", text.bytes);
        }
    }
}

Test(core_json, a_fault_says_where_it_is)
{
    cr_assert_str_eq(fault_of("{\n  \"a\": ?}").message, "a value is expected at line 2, column 8");
    cr_assert_str_eq(fault_of("[0,{\"a/~\":{\"k\":1,\"\\u006b\":2}}]").pointer, "/1/a~1~0/k");
    cr_assert_null(json_load(&test_job()->arena, write_text("a.json", "[1,]"), 100));
    cr_assert(strstr(test_job()->failure, "column 4"));
}

Test(core_json, numbers_round_as_strtod_does_however_long_they_are)
{
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        struct text text = {.arena = &test_job()->arena};
        text_add(&text, "%s%u.", round % 2 ? "-" : "", random_below(&seed, 1000));
        for (uint32_t digits = 1 + random_below(&seed, round % 10 ? 25 : 900); digits--;)
            text_add(&text, "%u", random_below(&seed, 10));
        text_add(&text, "e%d", (int)random_below(&seed, 600) - 320);
        double value;
        if (scan_number(text.bytes, text.length, &value) != text.length ||
            value != strtod(text.bytes, NULL))
            cr_assert_fail("%s", text.bytes);
    }
    /* Halfway between 2^53 and the next double, but for a digit far behind. */
    const char *above_tie = text_of("9007199254740993.%0800d", 1);
    double value;
    scan_number(above_tie, strlen(above_tie), &value);
    cr_assert_eq(value, 9007199254740994.0);
    cr_assert(scan_number("1e99999999999999999999", 22, &value) && isinf(value));
}

Test(core_json, an_f32_is_printed_with_the_fewest_digits_that_read_back)
{
    cJSON *array = json_new_array(&test_job()->arena);
    json_add_f32s(array, NULL, (float[]){0.1F, 16777216, 1.00000012F, NAN}, 4);
    cr_assert_str_eq(json_print(&test_job()->arena, array), "[[0.1,16777216,1.0000001,null]]");
}

static void load_and_print(struct job *job, const void *path)
{
    json_print_indented(&job->arena, json_load(&job->arena, path, KIB));
}

Test(core_json, failures_are_clean)
{
    cr_assert_eq(replay_faults(NULL, load_and_print,
                               write_text("a.json", "{\"a\":[1.5,{\"b\":\"\\u007f\"}]}")),
                 MODREF_OK);
    cr_assert_null(json_load(&test_job()->arena, scratch_path("a.json"), 4));
    cr_assert(test_job()->over_limit);
}
