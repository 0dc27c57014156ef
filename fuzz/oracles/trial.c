#include "oracles/oracles.h"

#include "api/api.h"
#include "bem/game/game.h"
#include "bem/validate.h"
#include "core/text.h"

#include <stdlib.h>

#define LABEL "package.bem"

static void require_findings_explain(const modref_report *report)
{
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++)
        FUZZ_REQUIRE(*finding->rule && *finding->message && *finding->advice);
    /* Nothing but a limit can keep bytes in memory from being judged. */
    FUZZ_REQUIRE(!report->job.failed || report->job.over_limit);
}

/* Indices and deltas name vertices that exist, whether or not any selection uses them. */
static void require_vertices_exist(const struct reference *reference, struct bytes payload)
{
    uint32_t vertices = loose_number(reference->mesh, "vertex_count");
    for (size_t from_end = 1; from_end <= reference->count; from_end++) {
        const uint8_t *record = payload.data + payload.size - from_end * reference->width;
        FUZZ_REQUIRE((reference->width == 2 ? load_u16(record) : load_u32(record)) < vertices);
    }
}

static void require_payloads_fit(const struct draft *draft)
{
    struct references references;
    find_references(&references, draft);
    for (uint32_t i = 0; i < references.count; i++) {
        const struct reference *reference = &references.items[i];
        struct bytes payload = draft_payload(draft, reference->id);
        FUZZ_REQUIRE(payload_fits(reference, payload));
        if (reference->use == USE_INDICES || reference->use == USE_DELTA)
            require_vertices_exist(reference, payload);
    }
}

/* Judges it as BEM whatever it looks like: the other formats have targets of their own. */
static modref_report *validate(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, LABEL);
    struct source source;
    if (source_open(&source, &report->job.arena, input))
        bem_validate(&source, NULL);
    return report;
}

static bool is_sound(const modref_report *report)
{
    return modref_report_verdict(report) <= MODREF_WARN;
}

static void judge(struct trial *trial, const uint8_t *data, size_t size)
{
    trial->input = (modref_input){.path = LABEL, .data = data, .size = size};
    trial->report = validate(&trial->input, fuzz_options());
    trial->sound = is_sound(trial->report);
    require_findings_explain(trial->report);
}

static void read_draft(struct trial *trial)
{
    const uint8_t *data = trial->input.data;
    enum draft_outcome outcome = draft_read(&trial->draft, data, (size_t)trial->input.size);
    trial->drafted = outcome == DRAFT_READ;
    if (trial->sound && !has_zip_signature(data))
        FUZZ_REQUIRE(outcome != DRAFT_MALFORMED);
    if (trial->sound && trial->drafted)
        require_payloads_fit(&trial->draft);
}

void trial_start(struct trial *trial, const uint8_t *data, size_t size)
{
    judge(trial, data, size);
    read_draft(trial);
}

void trial_end(struct trial *trial)
{
    modref_report_free(trial->report);
    draft_free(&trial->draft);
}

struct bytes trial_of_output(struct trial *trial, const struct folder *folder, const char *name,
                             bool has_passed)
{
    struct bytes file = folder_read(folder, name);
    FUZZ_REQUIRE(has_passed == (file.size > 0));
    *trial = (struct trial){0};
    if (has_passed) {
        trial_start(trial, file.data, file.size);
        FUZZ_REQUIRE(trial->sound || trial->report->job.over_limit);
    }
    return file;
}

static bool read_part(void *user, uint64_t offset, void *buffer, size_t size)
{
    const modref_input *whole = user;
    FUZZ_REQUIRE(offset <= whole->size && size <= whole->size - offset);
    memcpy(buffer, (const uint8_t *)whole->data + offset, size);
    return true;
}

void require_sources_agree(const struct trial *trial)
{
    modref_input whole = trial->input;
    struct folder folder = folder_make();
    folder_write(&folder, LABEL, whole.data, (size_t)whole.size);
    const modref_input others[] = {{.path = folder_path(&folder, LABEL)},
                                   {.read = read_part, .user = &whole, .size = whole.size}};
    const char *expected = modref_report_json(trial->report);
    for (size_t i = 0; expected && i < COUNT_OF(others); i++) {
        modref_report *report = validate(&others[i], fuzz_options());
        FUZZ_REQUIRE(equal(modref_report_json(report), expected));
        modref_report_free(report);
    }
    folder_remove(&folder);
}

struct meter {
    size_t held, cap;
};

/* Keeps its own count, in a header before each block. */
static void *resize_metered(void *user, void *block, size_t size)
{
    struct meter *meter = user;
    union header {
        size_t size;
        _Alignas(16) char aligned;
    } *header = block ? (union header *)block - 1 : NULL;
    meter->held += size - (header ? header->size : 0);
    FUZZ_REQUIRE(meter->held <= MAX(meter->cap, sizeof(modref_report) + sizeof LABEL));
    if (!size) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    FUZZ_REQUIRE(header);
    header->size = size;
    return header + 1;
}

void require_memory_is_capped(const struct trial *trial)
{
    /* The input decides where the cap lies, so that it is met at every stage of the work. */
    struct dice dice = {trial->input.size};
    uint64_t peak = trial->report->job.memory_peak;
    struct meter meter = {.cap =
                              roll(&dice, (size_t)(ONE_IN(&dice, 2) ? peak : MIN(peak, 16 * KIB)))};
    modref_options options = *fuzz_options();
    modref_set_limit(&options, MODREF_LIMIT_MEMORY, meter.cap);
    modref_set_allocator(&options, resize_metered, &meter);
    modref_report *report = validate(&trial->input, &options);
    FUZZ_REQUIRE(modref_report_error(report));
    FUZZ_REQUIRE(!trial->sound || modref_report_verdict(report) == MODREF_UNJUDGED);
    modref_report_free(report);
    FUZZ_REQUIRE(meter.held == 0);
}

/* Nothing passes that the model of the game's reader refuses. */
static void require_game_loads(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, LABEL);
    struct arena *arena = &report->job.arena;
    struct source source;
    struct bem_package package;
    if (source_open(&source, arena, input) && bem_open(&package, arena, &source))
        FUZZ_REQUIRE(bem_read_as_the_game(arena, &package, 0).outcome != GAME_REFUSES);
    modref_report_free(report);
}

void require_lenience_is_safe(const struct trial *trial)
{
    modref_options options = *fuzz_options();
    modref_set_skip_validation(&options, true);
    modref_report *judged = validate(&trial->input, &options);
    modref_report *inspected = modref_inspect(&trial->input, &options);
    modref_report *decoded = modref_decode(&trial->input, NULL, &options);
    require_findings_explain(judged);
    FUZZ_REQUIRE(!trial->sound || modref_report_verdict(judged) != MODREF_FAIL);
    if (trial->sound)
        require_game_loads(&trial->input, fuzz_options());
    if (is_sound(judged)) {
        require_game_loads(&trial->input, &options);
        FUZZ_REQUIRE(modref_report_verdict(inspected) != MODREF_FAIL);
        FUZZ_REQUIRE(modref_report_verdict(decoded) != MODREF_FAIL ||
                     loose_is(judged->job.result, "container", "bundle"));
    }
    modref_report_free(judged);
    modref_report_free(inspected);
    modref_report_free(decoded);
}

void run_oracles(const uint8_t *data, size_t size, unsigned oracles)
{
    struct trial trial;
    judge(&trial, data, size);
    if (!trial.sound && !fuzz_is_sampled(data, size)) {
        modref_report_free(trial.report);
        return;
    }
    read_draft(&trial);
    /* First, while the report's peak is still that of validating alone. */
    if (oracles & ORACLE_MEMORY)
        require_memory_is_capped(&trial);
    if (oracles & ORACLE_PROOF)
        require_proof_is_exact(&trial);
    if (oracles & ORACLE_DECODE)
        require_selections_decode(&trial);
    if (oracles & ORACLE_SOURCES)
        require_sources_agree(&trial);
    if (oracles & ORACLE_LENIENCE)
        require_lenience_is_safe(&trial);
    if (oracles & ORACLE_REPACK)
        require_repack_keeps_meaning(&trial);
    trial_end(&trial);
}
