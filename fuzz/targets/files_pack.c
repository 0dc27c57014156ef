/* `pack` of a project or an export task, `unpack` and `bundle`. What they write is there if and
 * only if they pass, and then passes `validate`, as does what it was made from. */
#include "oracles/sandbox.h"

static const char *input_path(struct sandbox *box)
{
    return sandbox_path(box, asked_text(box, "file"));
}

static modref_report *pack(struct sandbox *box, const modref_options *options)
{
    bool names_own = asks(box, "own_output") && !sandbox_may_be_left(box);
    return modref_pack(input_path(box), names_own ? NULL : sandbox_output(box, "made"),
                       asks(box, "zip") ? MODREF_ZIP : MODREF_BINARY, options);
}

static modref_report *unpack(struct sandbox *box, const modref_options *options)
{
    return modref_unpack(sandbox_input(box), sandbox_output(box, "made"), options);
}

static modref_report *bundle(struct sandbox *box, const modref_options *options)
{
    const char *members[] = {input_path(box), sandbox_file(box, "teammate")};
    return modref_bundle(members, members[1] ? 2 : 1, sandbox_output(box, "made"), options);
}

static void require_valid(struct sandbox *box, const char *path)
{
    modref_report *judged = modref_validate(&(modref_input){.path = path}, &box->options);
    FUZZ_REQUIRE(modref_report_verdict(judged) != MODREF_FAIL);
    modref_report_free(judged);
}

static void run(struct sandbox *box)
{
    if (!input_path(box))
        return;
    sandbox_operation *operation = loose_is(box->request, "operation", "unpack")   ? unpack
                                   : loose_is(box->request, "operation", "bundle") ? bundle
                                                                                   : pack;
    modref_report *report = run_operation(box, operation);
    const char *made = sandbox_output(box, "made");
    if (operation != pack || !asks(box, "own_output"))
        FUZZ_REQUIRE(has_passed(report) == (file_facts(made).kind != FILE_ABSENT));
    if (has_passed(report)) {
        require_valid(box, input_path(box));
        require_valid(box, operation == unpack ? sandbox_output(box, "made/project.json") : made);
    }
    modref_report_free(report);
}

void fuzz_files_pack(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
