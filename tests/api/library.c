/* The public interface, as a program sees it. */
#include "bem/packages.h"

#include <stdlib.h>

static modref_input triangle(void)
{
    return binary_package(1, triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS),
                          TRIANGLE_PAYLOADS, 5);
}

static bool read_from(void *user, uint64_t offset, void *buffer, size_t size)
{
    const modref_input *whole = user;
    if (offset + size > whole->size)
        return false;
    memcpy(buffer, (const uint8_t *)whole->data + offset, size);
    return true;
}

Test(api_library, a_callback_is_read_like_memory_and_its_failure_is_not_a_verdict)
{
    modref_input memory = triangle(),
                 callback = {.size = memory.size, .read = read_from, .user = &memory};
    cr_assert(cJSON_Compare(json_of(modref_validate(&memory, NULL)),
                            json_of(modref_validate(&callback, NULL)), true));
    memory.size--;
    cr_assert_str_eq(string_at(json_of(modref_validate(&callback, NULL)), "verdict"), "unjudged");
    cr_assert_str_eq(
        string_at(json_of(modref_validate(&(modref_input){0}, NULL)), "findings/0/rule"),
        "bem.container.file-size");
}

Test(api_library, decoded_buffers_are_handed_out_and_written)
{
    modref_input input = triangle();
    modref_report *report = modref_decode(&input, scratch_path("out"), NULL);
    size_t size;
    cr_assert_arr_eq(modref_decoded_indices(report, 0, &size), TRIANGLE_PAYLOADS[3].bytes, 6);
    cr_assert(modref_decoded_stream(report, 0, 1, &size) && size == 24);
    cr_assert(!modref_decoded_stream(report, 0, 3, &size) &&
              !modref_decoded_indices(report, 1, &size) && !size);
    cr_assert_null(modref_report_finding(report, 0));
    modref_report_free(report);
    cr_assert_arr_eq(read_bytes(scratch_path("out/component-0/indices.bin"), NULL),
                     TRIANGLE_PAYLOADS[3].bytes, 6);
    read_bytes(scratch_path("out/component-0/stream-2.bin"), &size);
    cr_assert_eq(size, 12);
}

static void *no_memory(void *user, void *block, size_t size)
{
    (void)user, (void)block, (void)size;
    return NULL;
}

Test(api_library, without_memory_every_operation_gives_a_report_that_reads_as_unjudged)
{
    modref_options *options = modref_options_new();
    modref_set_allocator(options, no_memory, NULL);
    modref_input input = triangle();
    cr_assert(!modref_validate(&input, options) && !modref_inspect(&input, options) &&
              !modref_decode(&input, NULL, options) && !modref_explain("x", options) &&
              !modref_pack("p", "o", MODREF_ZIP, options) && !modref_unpack(&input, "o", options) &&
              !modref_bundle(NULL, 0, "o", options));
    modref_options_free(options);
    size_t size;
    cr_assert_eq(modref_report_verdict(NULL), MODREF_UNJUDGED);
    cr_assert_str_eq(modref_report_error(NULL), "out of memory");
    cr_assert(!modref_report_finding(NULL, 0) && !modref_report_json(NULL) &&
              !modref_decoded_indices(NULL, 0, &size) && !modref_decoded_stream(NULL, 0, 0, &size));
    modref_report_free(NULL);
}

Test(api_library, settings_of_a_later_release_are_ignored)
{
    modref_options *options = modref_options_new();
    modref_set_limit(options, (modref_limit)7, 0);
    modref_select(options, (modref_selector)7, "x");
    modref_set_skip_validation(options, true);
    modref_input input =
        binary_package(1, triangle_manifest("", TRIANGLE_OPTIONS), TRIANGLE_PAYLOADS, 5);
    modref_report *report = modref_validate(&input, options);
    cr_assert_eq(modref_report_verdict(report), MODREF_OK);
    cr_assert_eq(modref_report_finding(report, 0)->severity, MODREF_NOTE);
    modref_report_free(report);
    modref_options_free(options);
}

Test(api_library, the_example_judges_a_file)
{
    cr_assert_eq(
        run_program(built_path("modref-example"), project_path("corpora/examples/figure.bem"))
            .status,
        0);
    struct outcome refused = run_program(built_path("modref-example"), write_text("a.bem", "text"));
    cr_assert_eq(refused.status, 2);
    cr_assert(starts_with(refused.out, "bem.container.signature: "));
}
