/* `budget` of a team, and `convert`. A converted package is sound, and holds the bytes that a
 * conversion in memory hands out. */
#include "oracles/sandbox.h"

static modref_report *budget(struct sandbox *box, const modref_options *options)
{
    modref_input team[] = {*sandbox_input(box), {.path = sandbox_file(box, "teammate")}};
    modref_budget_request request = {.conversion = asked_conversion(box),
                                     .limits_upload =
                                         cJSON_IsNumber(loose_member(box->request, "max_upload")),
                                     .max_upload = loose_number(box->request, "max_upload"),
                                     .device_formats = asked_text(box, "device_formats")};
    return modref_budget(team, team[1].path ? 2 : 1, &request, options);
}

/* Its figures are times, which differ from run to run. */
static void measure(struct sandbox *box)
{
    modref_budget_request request = {.conversion = asked_conversion(box), .measure = true};
    modref_report_free(modref_budget(sandbox_input(box), 1, &request, &box->options));
}

static modref_report *convert(struct sandbox *box, const modref_options *options)
{
    modref_conversion conversion = asked_conversion(box);
    return modref_convert(sandbox_input(box), NULL, &conversion, options);
}

static modref_report *convert_to_file(struct sandbox *box, const modref_options *options)
{
    modref_conversion conversion = asked_conversion(box);
    return modref_convert(sandbox_input(box), sandbox_output(box, "phone.bem"), &conversion,
                          options);
}

static void require_written_alike(struct sandbox *box, const modref_report *in_memory)
{
    modref_report *report = run_operation(box, convert_to_file);
    struct trial written;
    struct bytes file =
        trial_of_output(&written, &box->folder, "out/phone.bem", has_passed(report));
    uint32_t index = 0;
    EACH (texture, written.drafted ? written.draft.manifest : NULL, "textures") {
        size_t size;
        const void *bytes = modref_converted_texture(in_memory, index++, &size);
        struct bytes stored = draft_payload(&written.draft, loose_member(texture, "payload"));
        FUZZ_REQUIRE(!bytes || bytes_equal(stored, bytes, size));
    }
    trial_end(&written);
    bytes_free(&file);
    modref_report_free(report);
}

static void run(struct sandbox *box)
{
    if (!sandbox_input(box))
        return;
    bool converts = loose_is(box->request, "operation", "convert");
    modref_report *report = run_operation(box, converts ? convert : budget);
    if (converts && asks(box, "writes") && !box->options.skip_validation)
        require_written_alike(box, report);
    if (asks(box, "measure"))
        measure(box);
    modref_report_free(report);
}

void fuzz_files_upload(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
