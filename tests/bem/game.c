/* game_refuses and game_message, against what the game's reader was recorded to do. */
#include "bem/game/game.h"

#include "api/api.h"
#include "bem/packages.h"

struct score {
    unsigned files, wrong_claims, quoted, wrong_messages, undecided;
};

/* Ends the text at its first `separator`, and moves `*text` past that. */
static char *take_until(char **text, const char *separator)
{
    char *start = *text;
    *text += strcspn(start, separator);
    if (**text)
        *(*text)++ = '\0';
    return start;
}

/* Splits the next line of a table at its tabs. */
static bool next_row(char **text, const char *cells[9])
{
    char *line = take_until(text, "\n");
    for (size_t i = 0; i < 9; i++)
        cells[i] = take_until(&line, "\t");
    return *cells[0];
}

static char *rows_of(const char *table)
{
    return strchr(read_bytes(sample_path(text_of("upstream/%s", table)), NULL), '\n') + 1;
}

static const struct finding *quoting_finding(const struct job *job)
{
    for (size_t i = 0; i < job->findings.count; i++) {
        if (job->findings.items[i].shown.game_refuses && job->findings.items[i].shown.game_message)
            return &job->findings.items[i];
    }
    return NULL;
}

/* `logged` is "-" for a file that loads. Unless `is_of_all_selections`, that is known only of the
 * default options and ticks. */
static void score_file(struct score *score, const char *path, bool skips, const char *logged,
                       bool is_of_all_selections)
{
    modref_options options = DEFAULT_OPTIONS;
    options.skip_validation = skips;
    modref_report *report = modref_validate(&(modref_input){.path = path}, &options);
    const struct finding *claim = quoting_finding(&report->job);
    bool is_refused = !equal(logged, "-");
    cr_expect(!is_refused || modref_report_verdict(report) >= MODREF_FAIL, "%s passes", path);
    /* A later stage of the game, which was not run, refuses a texture that is replaced twice. */
    bool is_undecided =
        claim && !is_refused &&
        (claim->rule == BEM_TEXTURE_ORIGINAL ||
         (!is_of_all_selections && (claim->shown.selection || claim->rule == BEM_DELTA_BASE ||
                                    claim->rule == BEM_DELTA_OVERFLOW)));
    if (is_undecided) {
        score->undecided++;
    } else {
        const char *message = claim ? claim->shown.game_message : "-";
        bool is_right = *message == '[' ? starts_with(logged, message) : equal(logged, message);
        if (!is_right)
            cr_log_info("%s: %s, but the game logged %s", path, message, logged);
        score->files++;
        score->wrong_claims += is_refused != (claim != NULL);
        score->quoted += claim != NULL;
        score->wrong_messages += claim && !is_right;
    }
    modref_report_free(report);
}

static void expect_on_target(struct score score, unsigned least_files)
{
    cr_log_info("game_refuses is wrong for %u of %u files, and %u of %u messages are; %u undecided",
                score.wrong_claims, score.files, score.wrong_messages, score.quoted,
                score.undecided);
    cr_expect_geq(score.files, least_files);
    cr_expect_leq(score.wrong_claims * 200, score.files);
    cr_expect_leq(score.wrong_messages * 100, score.quoted);
}

Test(bem_game, the_claims_hold_for_the_recorded_mutants)
{
    struct score score = {0};
    const char *cells[9];
    for (char *text = rows_of("mutants/verdicts.tsv"); next_row(&text, cells);)
        score_file(&score, sample_path(text_of("upstream/mutants/%s", cells[0])),
                   strstr(cells[1], "skip_validation"), cells[3], true);
    expect_on_target(score, 55);
}

/* The reference never asks the model about a sound package, so this does. */
static void expect_to_load(const char *path, bool skips)
{
    struct job job;
    job_start(&job, &DEFAULT_OPTIONS, path);
    job.options.skip_validation = skips;
    struct source source;
    struct bem_package package;
    cr_assert(source_open_file(&source, &job.arena, path) &&
              bem_open(&package, &job.arena, &source));
    struct bem_game_result result = bem_read_as_the_game(&job.arena, &package, 0);
    if (result.outcome == GAME_REFUSES)
        cr_expect_fail("%s: %s", path, result.message);
    job_end(&job);
}

/* The rest of a case's line of the index, if the case still has the bytes that were recorded. */
static const char *unchanged_case(const struct names *ids, char **lines, const char *cells[9])
{
    uint32_t number = names_find(ids, cells[0]);
    return number != NONE && strstr(lines[number], cells[1]) ? lines[number] : NULL;
}

static const char *text_after(const char *line, const char *key)
{
    const char *start = strstr(line, key) + strlen(key);
    return copy_text(&test_job()->arena, start, strcspn(start, "\""));
}

Test(bem_game, the_claims_hold_for_the_recorded_cases)
{
    struct arena *arena = &test_job()->arena;
    struct names ids = {.arena = arena}, claimed = {.arena = arena};
    LIST(char *) lines = {0};
    LIST(const char *) messages = {0};
    const char *cells[9];
    for (char *text = rows_of("claims.tsv"); next_row(&text, cells);) {
        names_add(&claimed, cells[0], (uint32_t)messages.count);
        *(const char **)LIST_ADD(arena, messages) = equal(cells[5], "(loads)") ? "-" : cells[5];
    }
    char *index = read_bytes(project_path("corpora/index.jsonl"), NULL);
    while (*index) {
        char *line = take_until(&index, "\n");
        if (starts_with(line, "{\"id\":"))
            names_add(&ids, text_after(line, "{\"id\":\""), (uint32_t)lines.count);
        *(char **)LIST_ADD(arena, lines) = line;
    }

    struct score score = {0};
    for (char *text = rows_of("suite.tsv"); next_row(&text, cells);) {
        const char *line = unchanged_case(&ids, lines.items, cells);
        bool skips = equal(cells[2], "skip_validation");
        if (!line || !starts_with(cells[0], "bem/") || (!skips && !equal(cells[2], "-")) ||
            strstr(line, "\"container\":\"bundle\"") || strstr(cells[4], "bad_alloc"))
            continue;
        const char *path = project_path(text_of("corpora/%s", text_after(line, "\"file\":\"")));
        const char *verdict = text_after(line, "\"verdict\":\"");
        uint32_t claim = names_find(&claimed, cells[0]);
        const char *logged = claim != NONE                           ? messages.items[claim]
                             : strstr(line, "\"container\":\"zip\"") ? cells[8]
                                                                     : cells[4];
        if (equal(logged, "-") && (equal(verdict, "ok") || equal(verdict, "warn"))) {
            expect_to_load(path, skips);
            score.files++;
        } else if (!equal(verdict, "unjudged")) {
            score_file(&score, path, skips, logged, claim != NONE);
        }
    }
    expect_on_target(score, 2000);
}

static const cJSON *findings_of(const char *from, const char *to)
{
    const char *manifest = triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS),
               *at = strstr(manifest, from);
    cr_assert(at, "%s", from);
    manifest = text_of("%.*s%s%s", (int)(at - manifest), manifest, to, at + strlen(from));
    modref_input input = binary_package(1, manifest, TRIANGLE_PAYLOADS, 5);
    return json_at(json_of(modref_validate(&input, NULL)), "findings");
}

/* The game reads a texture's payload id on opening, and its format only when it is bound. */
Test(bem_game, only_the_fault_that_the_game_meets_first_has_a_message)
{
    const cJSON *findings =
        findings_of("\"payload\":4}", "\"payload\":4},{\"width\":4,\"height\":4,"
                                      "\"mips\":1,\"format\":5,\"srgb\":true,"
                                      "\"original_name\":\"U\",\"payload\":9}");
    cr_assert_str_eq(string_at(findings, "0/rule"), "bem.texture.format");
    cr_expect(cJSON_IsNull(json_at(findings, "0/game_message")));
    cr_expect_str_eq(string_at(findings, "1/game_message"), "Missing texture payload");
}

Test(bem_game, an_escaped_nul_is_refused_only_in_a_string_that_the_game_reads)
{
    static const struct {
        const char *member, *logged;
    } rows[] = {{"\"author\":\"a\\u0000\",\"x\":", "Invalid string"},
                {"\"author\":\"a\\\\u0000\",\"y\":\"\\u0000\",\"x\":", NULL},
                {"\"author\":\"a\",\"x\\u0000\":", NULL},
                {"\"author\\u0000\":", "[json.exception.out_of_range.403]"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const cJSON *finding = json_at(findings_of("\"author\":", rows[i].member), "0");
        cr_assert_str_eq(string_at(finding, "rule"), "bem.json.nul");
        cr_expect_eq(cJSON_IsTrue(json_at(finding, "game_refuses")), rows[i].logged != NULL);
        if (rows[i].logged)
            cr_expect_str_eq(string_at(finding, "game_message"), rows[i].logged);
    }
}
