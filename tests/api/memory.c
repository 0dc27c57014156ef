/* Every public operation under a counting allocator: one limit covers its inner jobs, its threads
 * and its results, and no failed allocation goes unnoticed. */
#include "api/api.h"
#include "bem/packages.h"
#include "modref/drivers.h"

#include <pthread.h>
#include <stdlib.h>

enum { LIMITS_TRIED = 60 };

static struct meter {
    uint64_t held, peak, allocations, failing;
} meter;
static pthread_mutex_t meter_lock = PTHREAD_MUTEX_INITIALIZER;

static bool next_allocation_fails(void)
{
    return ++meter.allocations == meter.failing;
}

static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    max_align_t *header = block ? (max_align_t *)block - 1 : NULL, *moved = NULL;
    size_t old_size = header ? *(size_t *)header : 0;
    pthread_mutex_lock(&meter_lock);
    if (!size) {
        free(header);
        meter.held -= old_size;
    } else if (!next_allocation_fails()) {
        moved = realloc(header, sizeof *header + size);
        *(size_t *)moved++ = size;
        meter.held += size - old_size;
        meter.peak = MAX(meter.peak, meter.held);
    }
    pthread_mutex_unlock(&meter_lock);
    return moved;
}

static bool collect(void *text, const char *bytes, size_t size)
{
    text_add_bytes(text, bytes, size);
    return true;
}

typedef modref_report *operation(const modref_options *options);

struct attempt {
    modref_verdict verdict;
    bool has_error, names_limit;
    struct text json;
};

static struct attempt attempt(operation *run, uint64_t limit, uint64_t failing, unsigned threads)
{
    modref_options *options = modref_options_new();
    modref_set_allocator(options, resize, NULL);
    modref_set_limit(options, MODREF_LIMIT_MEMORY, limit);
    modref_set_threads(options, threads);
    meter = (struct meter){.failing = failing};
    modref_report *report = run(options);
    const char *error = modref_report_error(report);
    struct attempt result = {modref_report_verdict(report),
                             error != NULL,
                             error && strstr(error, "--max-memory"),
                             {.arena = &test_job()->arena}};
    if (!error)
        modref_report_write(report, collect, &result.json);
    modref_report_free(report);
    modref_options_free(options);
    /* Each Criterion assertion is a message to another process: too slow for every step. */
    if (meter.held)
        cr_assert_fail("%" PRIu64 " bytes leaked at allocation %" PRIu64, meter.held, failing);
    return result;
}

static void hold_to_limits(operation *run, const struct attempt *whole, uint64_t peak,
                           unsigned threads)
{
    uint64_t least = sizeof(modref_report) + 512;
    for (uint64_t i = 0; i <= LIMITS_TRIED; i++) {
        uint64_t limit = least + (MAX(peak * 2, least) - least) * i / LIMITS_TRIED;
        struct attempt limited = attempt(run, limit, 0, threads);
        bool is_whole =
            !limited.has_error && equal(text_string(&limited.json), text_string(&whole->json));
        bool is_refused = limited.names_limit && limited.verdict == MODREF_UNJUDGED;
        if (meter.peak > limit || !(is_whole || is_refused)) {
            cr_assert_fail("under a limit of %" PRIu64 " it held %" PRIu64 ", with verdict %d",
                           limit, meter.peak, limited.verdict);
        }
    }
}

static void expect_one_limit_and_no_silence(operation *run)
{
    struct attempt whole = attempt(run, UINT64_MAX, 0, 1);
    cr_assert(!whole.has_error && whole.verdict <= MODREF_WARN, "%s", text_string(&whole.json));
    struct meter full = meter;
    for (uint64_t failing = 1; failing <= full.allocations; failing++) {
        struct attempt faulty = attempt(run, UINT64_MAX, failing, 1);
        if (faulty.verdict != MODREF_UNJUDGED || !faulty.has_error)
            cr_assert_fail("allocation %" PRIu64 " failed unnoticed", failing);
    }
    hold_to_limits(run, &whole, full.peak, 1);
}

/* Paths are made once, since each lives as long as the test. */
static const char *path_of(const char **kept, const char *relative)
{
    return *kept ? *kept : (*kept = project_path(text_of("corpora/%s", relative)));
}

#define PATH(slot, relative) path_of(&paths[slot], relative)
#define INPUT(slot, relative) (&(modref_input){.path = PATH(slot, relative)})
#define FIGURE INPUT(0, "examples/figure.bem")
#define HUMANOID "cases/motion/package/sound/"
#define X4_MOD "cases/motion/fixture/sound/"
#define SWITCHING "cases/runtime/switching/cached-resource-found/"

/* Each test has a process of its own. */
static const char *paths[4];

/* The body of an operation, and the test of it. */
#define OPERATION(name)                                                                            \
    static operation name;                                                                         \
    Test(api_memory, name)                                                                         \
    {                                                                                              \
        expect_one_limit_and_no_silence(name);                                                     \
    }                                                                                              \
    static modref_report *name(const modref_options *options)

OPERATION(validate_package)
{
    return modref_validate(FIGURE, options);
}

OPERATION(validate_project)
{
    return modref_validate(INPUT(0, "examples/figure/project.json"), options);
}

OPERATION(validate_mod)
{
    return modref_validate(INPUT(0, X4_MOD "mod"), options);
}

OPERATION(inspect)
{
    return modref_inspect(FIGURE, options);
}

OPERATION(explain)
{
    return modref_explain("bem.skin.weight-sum", options);
}

OPERATION(decode)
{
    return modref_decode(FIGURE, NULL, options);
}

OPERATION(pack)
{
    return modref_pack(PATH(0, "examples/figure"), scratch_path("out.bem"), MODREF_BINARY, options);
}

OPERATION(unpack)
{
    modref_report *report = modref_unpack(FIGURE, scratch_path("out"), options);
    if (file_facts(scratch_path("out/project.json")).kind != FILE_ABSENT)
        run_program("rm", "-r", "out");
    return report;
}

OPERATION(bundle)
{
    return modref_bundle(&FIGURE->path, 1, scratch_path("out.zip"), options);
}

OPERATION(drive)
{
    modref_drivers *drivers;
    return modref_drive(INPUT(0, "cases/drivers/morphs/moves-and-returns/package.bem"),
                        MODREF_UPLOAD_CHANNEL, options, &drivers);
}

OPERATION(pose_actor)
{
    modref_pose_request request = {.motion = PATH(1, X4_MOD "motions/walk.xsm"),
                                   .with_normals = true};
    return modref_pose(INPUT(0, X4_MOD "baseline/figure_head.xac"), &request, options);
}

OPERATION(pose_package)
{
    modref_pose_request request = {.motion = PATH(1, HUMANOID "motions/walk.xsm"),
                                   .rig = {.path = PATH(2, HUMANOID "rig.xac")}};
    return modref_pose(INPUT(0, HUMANOID "package.bem"), &request, options);
}

OPERATION(load_package)
{
    modref_load_request request = {.profile = PATH(1, SWITCHING "profile.json")};
    return modref_load(&INPUT(0, SWITCHING "package.bem")->path, 1, &request, options);
}

OPERATION(load_script)
{
    modref_load_request request = {.profile = PATH(1, SWITCHING "profile.json"),
                                   .script = PATH(2, SWITCHING "script.txt")};
    return modref_load(&INPUT(0, SWITCHING "runtime.ini")->path, 1, &request, options);
}

OPERATION(budget)
{
    modref_input team[] = {*FIGURE, *INPUT(1, "cases/upload/budget/morph-driver.bem")};
    return modref_budget(team, 2, &(modref_budget_request){.measure = true}, options);
}

OPERATION(convert)
{
    return modref_convert(INPUT(0, "cases/upload/convert/bc4.bem"), scratch_path("out.bem"),
                          &(modref_conversion){.rgba32 = true}, options);
}

OPERATION(pack_task)
{
    return modref_pack(PATH(0, "cases/task/targets-json"), scratch_path("out.bem"), MODREF_BINARY,
                       options);
}

OPERATION(explain_log)
{
    return modref_explain_log(INPUT(0, "fuzz/log/windows.log"), options);
}

/* The checks have tiny inputs, since each is run once for each of its allocations. */
OPERATION(check_package)
{
    modref_check_request request = {
        .scene = {.baseline = PATH(0, "cases/gltf/twin/turn/package.bem"),
                  .rig = {.path = PATH(2, "cases/gltf/twin/turn/rig.gltf")}},
        .samples = 1};
    return modref_check(INPUT(0, "cases/gltf/twin/turn/package.bem"), &request, options);
}

OPERATION(check_mod)
{
    const char *motion = PATH(1, "cases/xsm/chunk/track-v1.xsm");
    modref_check_request request = {
        .scene = {.motion_files = {&motion, 1},
                  .game.folder = PATH(2, "cases/x4/chain/loose-at-a-stock-path.game")},
        .samples = 1};
    return modref_check(INPUT(0, "cases/x4/chain/inherits-the-props.mod.zip"), &request, options);
}

static modref_report *check_three_motions(const modref_options *options)
{
    const char *motions = PATH(1, X4_MOD "motions");
    modref_check_request request = {
        .scene = {.motion_files = {&motions, 1}, .baseline = PATH(2, X4_MOD "baseline")},
        .samples = 1};
    return modref_check(INPUT(0, X4_MOD "mod"), &request, options);
}

Test(api_memory, threads_share_the_limit_and_do_not_change_what_fits_in_it)
{
    struct attempt alone = attempt(check_three_motions, UINT64_MAX, 0, 1);
    uint64_t peak = meter.peak;
    hold_to_limits(check_three_motions, &alone, peak, 3);
    for (int round = 0; round < 10; round++) {
        struct attempt together = attempt(check_three_motions, peak, 0, 3);
        cr_assert_str_eq(text_string(&together.json), text_string(&alone.json));
        cr_assert_leq(meter.peak, peak);
    }
}

/* Counts the runs that had a finding, and yet met the limit. */
static unsigned require_whole_findings(modref_report *report, uint64_t limit)
{
    const modref_finding *finding;
    size_t count = 0;
    for (; (finding = modref_report_finding(report, count)); count++) {
        if (!*finding->message || !*finding->advice || (finding->member && !*finding->member))
            cr_assert_fail("under a limit of %" PRIu64 ", %s has no text", limit, finding->rule);
    }
    bool was_cut_short = count > 0 && modref_report_error(report);
    modref_report_free(report);
    return was_cut_short;
}

Test(api_memory, a_finding_that_is_made_or_passed_on_as_the_limit_is_met_still_has_text)
{
    const char *package = project_path("corpora/cases/bem/mesh/index-size-3.bem");
    const char *warned = project_path("corpora/cases/bem/attribute/last-two-swapped.bem");
    modref_load_request request = {.profile = project_path("corpora/fuzz/profile/catalog.json")};
    modref_options *options = modref_options_new();
    unsigned judged = 0, loaded = 0;
    for (uint64_t limit = 8 * KIB; limit < 96 * KIB; limit += 64) {
        modref_set_limit(options, MODREF_LIMIT_MEMORY, limit);
        judged += require_whole_findings(modref_validate(&(modref_input){.path = package}, options),
                                         limit);
        loaded += require_whole_findings(modref_load(&warned, 1, &request, options), limit);
    }
    modref_options_free(options);
    cr_expect(judged > 0 && loaded > 0, "%u and %u runs were cut short", judged, loaded);
}

Test(api_memory, printing_never_changes_a_verdict)
{
    modref_options *options = modref_options_new();
    modref_set_allocator(options, resize, NULL);
    modref_report *report = inspect(options);
    meter.failing = meter.allocations + 2;
    cr_assert_null(modref_report_json(report));
    cr_assert_eq(modref_report_verdict(report), MODREF_OK);
    const char *json = modref_report_json(report);
    uint64_t held = meter.held;
    for (int i = 0; i < 2000; i++)
        json = modref_report_json(report) == json ? json : NULL;
    cr_assert(json && meter.held == held && modref_report_verdict(report) == MODREF_OK);
    modref_report_free(report);
    modref_options_free(options);
}

/* The text of a pose is several times its size in memory. */
Test(api_memory, a_report_whose_text_would_pass_the_limit_can_still_be_written)
{
    const char *whole = attempt(pose_package, UINT64_MAX, 0, 1).json.bytes;
    modref_options *options = modref_options_new();
    modref_report *report = pose_package(options);
    report->job.options.limits[MODREF_LIMIT_MEMORY] = report->job.total_memory + 1000;
    struct text json = {.arena = &test_job()->arena};
    cr_assert_null(modref_report_json(report));
    cr_assert(modref_report_write(report, collect, &json));
    cr_assert_str_eq(json.bytes, whole);
    cr_assert_eq(modref_report_verdict(report), MODREF_OK);
    modref_report_free(report);
    modref_options_free(options);
}

Test(api_memory, the_tree_of_a_manifest_counts)
{
    struct text zeros = {.arena = &test_job()->arena};
    for (int i = 0; i < 100000; i++)
        text_add(&zeros, "0,");
    const char *rest = text_of("\"extra\":[%s0],%s", zeros.bytes, TRIANGLE_OPTIONS);
    modref_input input =
        binary_package(1, triangle_manifest(",\"composable-options\"", rest), TRIANGLE_PAYLOADS, 5);
    modref_options *options = modref_options_new();
    modref_set_limit(options, MODREF_LIMIT_MEMORY, 100000 * sizeof(cJSON));
    cr_expect_str_eq(string_at(json_of(modref_validate(&input, options)), "verdict"), "unjudged");
    modref_set_limit(options, MODREF_LIMIT_MEMORY, 200000 * sizeof(cJSON));
    cr_expect_str_eq(string_at(json_of(modref_validate(&input, options)), "verdict"), "ok");
    modref_options_free(options);
}

Test(api_memory, a_limit_below_what_a_job_holds_is_met_at_once)
{
    struct job job;
    job_start(&job, NULL, NULL);
    cr_assert(NEW(&job.arena, char, 4096));
    job.options.limits[MODREF_LIMIT_MEMORY] = 100;
    cr_assert(!NEW(&job.arena, char, 1) && job.over_limit);
    job_end(&job);
    struct outcome outcome = run_modref("load", PATH(0, SWITCHING "package.bem"), "--profile",
                                        PATH(1, SWITCHING "profile.json"), "--max-memory", "1");
    cr_assert(outcome.status == 3 && strstr(outcome.err, "--max-memory"), "%s", outcome.err);
}

Test(api_memory, a_childs_limit_stays_a_limit_so_that_errors_found_before_it_stand)
{
    struct job job, child;
    job_start(&job, NULL, NULL);
    job.counts[MODREF_ERROR] = 1;
    job_start_child(&child, &job, NULL);
    job_over_limit(&child, "too much");
    cr_assert_not(job_end_child(&child, "the child"));
    cr_assert_str_eq(job.failure, "the child: too much");
    cr_assert_eq(job_verdict(&job), MODREF_FAIL);
    job_end(&job);
}
