/* What holds of every operation. See run_operation in sandbox.h. */
#include "oracles/sandbox.h"

#include <stdlib.h>
#include <unistd.h>

void require_readable(const void *bytes, size_t size)
{
    struct bytes copy = {0};
    bytes_add(&copy, bytes, size);
    FUZZ_REQUIRE(bytes_equal(copy, bytes, size));
    bytes_free(&copy);
}

static bool add_piece(void *user, const char *bytes, size_t size)
{
    bytes_add(user, bytes, size);
    return true;
}

static struct bytes json_of(const modref_report *report)
{
    struct bytes json = {0};
    FUZZ_REQUIRE(modref_report_write(report, add_piece, &json) == (report != NULL));
    return json;
}

/* Lines of JSON in UTF-8, with no control character for a terminal to act on. */
static void require_json_lines(struct bytes json)
{
    const char *text = (const char *)json.data;
    for (size_t at = 0, length; at < json.size; at += length) {
        uint32_t code_point = json.data[at];
        length = code_point < 0x80 ? 1 : utf8_decode(text + at, json.size - at, &code_point);
        FUZZ_REQUIRE(length && (code_point >= ' ' || code_point == '\n'));
    }
    while (text && *text) {
        cJSON *line = cJSON_ParseWithOpts(text, &text, false);
        FUZZ_REQUIRE(cJSON_IsObject(line) && (!*text || *text++ == '\n'));
        cJSON_Delete(line);
    }
}

static void require_sound_report(modref_report *report, struct bytes json)
{
    modref_verdict verdict = modref_report_verdict(report);
    const char *error = modref_report_error(report), *whole = modref_report_json(report);
    FUZZ_REQUIRE(!whole || bytes_equal(json, whole, strlen(whole)));
    require_json_lines(json);
    FUZZ_REQUIRE(error ? *error && verdict >= MODREF_FAIL : verdict != MODREF_UNJUDGED);
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++) {
        FUZZ_REQUIRE(*finding->rule && *finding->message && *finding->advice);
        FUZZ_REQUIRE((int)verdict >= (int)finding->severity);
    }
}

/* Starts without outputs. An operation with parts writes one for each part that passes. */
static modref_report *run_afresh(struct sandbox *box, sandbox_operation *run,
                                 const modref_options *options)
{
    struct folder outputs;
    snprintf(outputs.path, sizeof outputs.path, "%.500s/out", box->folder.path);
    if (*box->folder.path && file_facts(outputs.path).kind == FILE_FOLDER)
        folder_remove(&outputs);
    modref_report *report = run(box, options);
    if (*box->folder.path && modref_report_error(report) && !modref_report_part(report, 0)) {
        const char *left = folder_path(&box->folder, "out");
        FUZZ_REQUIRE(rmdir(left) == 0 || file_facts(left).kind == FILE_ABSENT);
    }
    return report;
}

struct outcome {
    struct bytes json;
    bool has_error, lacks_memory;
};

static bool lacks_memory(const modref_report *report)
{
    bool lacks = !report || report->job.lacks_memory;
    for (size_t i = 0; !lacks && modref_report_part(report, i); i++)
        lacks = lacks_memory(modref_report_part(report, i));
    return lacks;
}

static struct outcome outcome_of(modref_report *report)
{
    struct outcome outcome = {json_of(report), modref_report_error(report), lacks_memory(report)};
    modref_report_free(report);
    return outcome;
}

static void *resize_until(void *user, void *block, size_t size)
{
    uint32_t *calls_left = user;
    if (!size) {
        free(block);
        return NULL;
    }
    return --*calls_left ? realloc(block, size) : NULL;
}

static struct outcome run_starved(struct sandbox *box, sandbox_operation *run, uint32_t refused)
{
    modref_options options = box->options;
    modref_set_allocator(&options, resize_until, &refused);
    return outcome_of(run_afresh(box, run, &options));
}

static void note_progress(void *user, const char *what, uint64_t done, uint64_t total)
{
    (void)user;
    FUZZ_REQUIRE(*what && done <= total);
}

static struct outcome run_on_threads(struct sandbox *box, sandbox_operation *run, unsigned count)
{
    modref_options options = box->options;
    modref_set_threads(&options, count);
    modref_set_progress(&options, note_progress, NULL);
    return outcome_of(run_afresh(box, run, &options));
}

static void require_ignoring_works(struct sandbox *box, sandbox_operation *run)
{
    modref_options *options = modref_options_new();
    FUZZ_REQUIRE(options);
    *options = box->options;
    modref_report *first = run_afresh(box, run, options);
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(first, i)); i++)
        FUZZ_REQUIRE(modref_ignore_rule(options, finding->rule));
    modref_report *second = run_afresh(box, run, options);
    for (size_t i = 0; (finding = modref_report_finding(second, i)); i++)
        FUZZ_REQUIRE(!options->ignored[rule_named(finding->rule)]);
    modref_report_free(first);
    modref_report_free(second);
    modref_options_free(options);
}

static void require_same(struct bytes expected, struct bytes got)
{
    if (!bytes_equal(expected, got.data, got.size))
        fprintf(stderr, "expected: %s\ngot:      %s\n", expected.data, got.data);
    FUZZ_REQUIRE(bytes_equal(expected, got.data, got.size));
}

modref_report *run_operation(struct sandbox *box, sandbox_operation *run)
{
    uint32_t refused = loose_number(box->request, "refused_allocation");
    unsigned threads = (unsigned)asked_number(box, "threads", 1, 4);
    struct outcome starved = refused ? run_starved(box, run, refused) : (struct outcome){0};
    struct outcome shared = threads > 1 ? run_on_threads(box, run, threads) : (struct outcome){0};
    if (asks(box, "ignore_findings"))
        require_ignoring_works(box, run);

    modref_report *report = run_afresh(box, run, &box->options);
    struct bytes json = json_of(report);
    require_sound_report(report, json);
    if (refused && !starved.has_error)
        require_same(json, starved.json);
    /* Threads hold more at once, so they may meet the memory limit sooner. */
    if (threads > 1 && !shared.lacks_memory && !lacks_memory(report))
        require_same(json, shared.json);
    bytes_free(&json);
    bytes_free(&starved.json);
    bytes_free(&shared.json);
    return report;
}
