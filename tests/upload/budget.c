#include "packages.h"

#include "image/pictures.h"
#include "runtime/upload/budget.h"
#include "support/faults.h"
#include "support/schema.h"

static void run_budget(struct job *job, const char *path, bool measure, uint64_t limit)
{
    struct budget_request request = {.conversion = {.phone_has_astc = true}, .measure = measure};
    struct team team = {0};
    if (budget_package(job, &(modref_input){.path = path}, &request, &team)) {
        describe_team(job, &team);
        check_upload_limit(job, &team, limit);
    }
}

static const cJSON *budget_of(const char *path)
{
    struct job job;
    job_start(&job, NULL, path);
    run_budget(&job, path, false, UINT64_MAX);
    const cJSON *result = parse_json(job_json(&test_job()->arena, &job));
    cr_assert_eq(job_verdict(&job), MODREF_OK, "%s", job_json(&test_job()->arena, &job));
    job_end(&job);
    return result;
}

#define assert_number(json, path, expected)                                                        \
    cr_assert_eq(number_at(json, path), (double)(expected), "%s is %.0f", path,                    \
                 number_at(json, path))

Test(upload_budget, the_size_table_needs_no_payload)
{
    const struct test_texture textures[] = {{SHAPE(RGBA32, 2048, 2048, 12)},
                                            {SHAPE(RGBA32, 4096, 4096, 13)},
                                            {SHAPE(BC7, 2048, 2048, 12), .srgb = true},
                                            {SHAPE(BC7, 4096, 4096, 13), .srgb = true},
                                            {SHAPE(BC7, 8192, 8192, 14), .srgb = true}};
    static const double stored[] = {22369620, 89478484, 5592432, 22369648, 89478512};
    static const double phone[] = {5592432, 22369648, 2497712, 9961536, 39816832};
    const cJSON *result = budget_of(package_of("a.bem", textures));
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        assert_number(result, text_of("textures/%zu/upload_bytes", i), stored[i]);
        assert_number(result, text_of("platforms/android-arm64/textures/%zu/upload_bytes", i),
                      phone[i]);
    }
}

Test(upload_budget, seven_8k_textures_come_to_448_mib)
{
    struct test_texture textures[7];
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        textures[i] = (struct test_texture){SHAPE(BC7, 8192, 8192, 1)};
    const cJSON *result = budget_of(package_of("a.bem", textures));
    assert_number(result, "texture_bytes", 448 * MIB);
    assert_number(result, "mesh_bytes", PANEL_BYTES);
    assert_number(result, "render_syncs", 7);
    assert_number(result, "render_syncs_fast", 3);
    assert_number(result, "peak_staging_bytes", 64 * MIB);
    assert_number(result, "largest/0/saves_bytes", 60 * MIB);
}

Test(upload_budget, a_package_that_blurred_scenery_shows_its_share_and_the_teams)
{
    /* 14 x 16 + 2 x 4 + 9 x 1 = 241 MiB. */
    struct test_texture textures[25];
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        uint32_t side = i < 14 ? 4096 : i < 16 ? 2048 : 1024;
        textures[i] = (struct test_texture){SHAPE(BC7, side, side, 1)};
    }
    const char *path = package_of("a.bem", textures);
    struct outcome run = run_modref("budget", path, path, "--json", "--platform", "android-arm64");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const cJSON *second = parse_json(strchr(run.out, '\n') + 1);
    cr_assert_str_eq(string_at(second, "findings/0/rule"), "budget.pool-share");
    cr_assert_float_eq(number_at(second, "pool_share"), 241.0 / 600, 1e-6);
    cr_assert_float_eq(number_at(second, "team/pool_share"), 482.0 / 600, 1e-6);
    run = run_modref("budget", path, path);
    cr_assert(strstr(run.out, "40.2% of a phone's pool") &&
                  strstr(run.out, "80.3% of a phone's pool"),
              "%s", run.out);
}

enum { GROUPS = 4, COMBINATIONS = 81, DRAWS = 10, TEXTURES = 6 };

struct test_condition {
    uint32_t group, choice;
};

static bool condition_holds(struct test_condition condition, uint32_t combination)
{
    static const uint32_t powers[GROUPS] = {1, 3, 9, 27};
    return combination / powers[condition.group] % 3 == condition.choice;
}

static const char *condition_json(struct test_condition condition)
{
    return text_of("{\"eq\":[\"g%u\",\"c%u\"]}", condition.group, condition.choice);
}

/* Draws that each bind one of a few shared textures, and two choices that exclude each other. */
struct random_package {
    struct test_texture textures[TEXTURES];
    struct test_condition when[DRAWS], clash[2];
    uint32_t bound[DRAWS];
};

static const char *write_random_package(struct random_package *made, uint64_t seed)
{
    const char *draws = test_draw("true", ""), *groups = test_group(0);
    for (unsigned i = 1; i < GROUPS; i++)
        groups = text_of("%s,%s", groups, test_group(i));
    for (int i = 0; i < TEXTURES; i++)
        made->textures[i] = (struct test_texture){SHAPE(R8, 1 + random_below(&seed, 40), 1, 1)};
    for (int i = 0; i < DRAWS; i++) {
        made->when[i] =
            (struct test_condition){random_below(&seed, GROUPS), random_below(&seed, 3)};
        made->bound[i] = random_below(&seed, TEXTURES);
        draws = text_of("%s,%s", draws,
                        test_draw(condition_json(made->when[i]), text_of("%u", made->bound[i])));
    }
    made->clash[0] = (struct test_condition){0, 1 + random_below(&seed, 2)};
    made->clash[1] = made->when[0];
    const char *constraint = text_of("{\"not\":{\"all\":[%s,%s]}}", condition_json(made->clash[0]),
                                     condition_json(made->clash[1]));
    return write_test_package(
        "a.bem", (struct test_package){made->textures, TEXTURES, groups, draws, constraint});
}

static uint32_t most_by_trying_all(const struct random_package *made)
{
    uint32_t most = 0;
    for (uint32_t combination = 0; combination < COMBINATIONS; combination++) {
        uint32_t bytes = PANEL_BYTES;
        bool uploaded[TEXTURES] = {0};
        for (int i = 0; i < DRAWS; i++) {
            if (condition_holds(made->when[i], combination)) {
                bytes += 6 + (uploaded[made->bound[i]] ? 0 : made->textures[made->bound[i]].width);
                uploaded[made->bound[i]] = true;
            }
        }
        if (!condition_holds(made->clash[0], combination) ||
            !condition_holds(made->clash[1], combination))
            most = MAX(most, bytes);
    }
    return most;
}

Test(upload_budget, the_worst_selection_is_the_one_that_trying_all_finds)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct random_package made;
        const cJSON *result = budget_of(write_random_package(&made, seed));
        assert_number(result, "worst/upload_bytes", most_by_trying_all(&made));
        assert_number(result, "team/worst/upload_bytes", most_by_trying_all(&made));
    }
}

Test(upload_budget, without_enough_work_the_worst_is_a_bound_and_the_limit_is_not_guessed)
{
    struct random_package made;
    const char *path = write_random_package(&made, 1);
    uint32_t most = most_by_trying_all(&made), bounds = 0;
    modref_options options = DEFAULT_OPTIONS;
    for (uint64_t work = 1; work < 20000; work += work / 8 + 1) {
        options.limits[MODREF_LIMIT_PROOF_WORK] = work;
        struct job job;
        job_start(&job, &options, path);
        run_budget(&job, path, false, most);
        cr_assert_neq(job_verdict(&job), MODREF_FAIL);
        if (cJSON_IsFalse(json_at(job.result, "worst/exact"))) {
            bounds++;
            cr_assert(number_at(job.result, "worst/upload_bytes") > most && job.over_limit);
            cr_assert(cJSON_IsFalse(json_at(job.result, "team/worst/exact")));
        }
        job_end(&job);
    }
    cr_assert_gt(bounds, 0);
}

Test(upload_budget, each_of_the_largest_items_gets_the_advice_that_suits_it)
{
    const struct test_texture textures[] = {
        {SHAPE(R8, 1, 1, 1)},
        {SHAPE(RGBA32, 64, 64, 1)},
        {SHAPE(BC7, 256, 256, 2), .name = "T_twin"},
        {SHAPE(BC7, 256, 256, 2), .name = "T_twin", .shares_previous_payload = true},
        {SHAPE(BC1, 4096, 4096, 1)}};
    static const struct {
        const char *name, *advice;
        double saved;
    } expected[] = {{"T_4", "2048", 6 * MIB},
                    {"T_twin", "halve", 65536},
                    {"T_twin", "earlier entry", 65536 + 16384},
                    {"T_1", "BC7", 16384 - 4096},
                    {"panel_lod0", "decimate", (PANEL_BYTES + 6) / 2.0}};
    const char *draws = text_of("%s,%s", test_draw("true", "0,1,2"), test_draw("true", "3,4"));
    const char *path = write_test_package(
        "a.bem", (struct test_package){textures, COUNT_OF(textures), .draws = draws});
    const cJSON *largest = json_at(budget_of(path), "largest");
    cr_assert_eq(cJSON_GetArraySize(largest), COUNT_OF(expected));
    for (int i = 0; i < (int)COUNT_OF(expected); i++) {
        const cJSON *item = cJSON_GetArrayItem(largest, i);
        cr_assert_str_eq(string_at(item, "name"), expected[i].name);
        cr_assert(strstr(string_at(item, "advice"), expected[i].advice), "item %d", i);
        assert_number(item, "saves_bytes", expected[i].saved);
    }
}

static const char *case_package(const char *name)
{
    return project_path(text_of("corpora/cases/upload/budget/%s.bem", name));
}

Test(upload_budget, meshes_are_advised_to_narrow_their_indices_and_skins)
{
    assert_number(budget_of(case_package("wide-indices")), "largest/0/saves_bytes", 3 * 2);
    assert_number(budget_of(case_package("wide-skin")), "largest/0/saves_bytes", 3 * 20);
}

static void budget_in_job(struct job *job, const void *path)
{
    run_budget(job, path, true, UINT64_MAX);
}

Test(upload_budget, a_morph_driver_costs_every_position_on_every_frame)
{
    const char *path = case_package("morph-driver");
    assert_number(budget_of(path), "drivers/0/android-arm64/bytes_per_second", 3 * 12 * 60);
    cr_assert(strstr(run_modref("budget", path).out,
                     "36 B a frame, 2.1 KiB a second at 60 fps, even when paused"));
    cr_assert_eq(replay_faults(NULL, budget_in_job, path), MODREF_OK);

    /* The file ends with the last delta, which this turns into NaN. */
    size_t size;
    char *bytes = read_bytes(path, &size);
    memset(bytes + size - 4, 0xff, 4);
    const cJSON *result = budget_of(write_bytes("damaged.bem", bytes, size));
    cr_assert(cJSON_IsNull(json_at(result, "drivers")));
    assert_number(result, "mesh_bytes", PANEL_BYTES);
}

Test(upload_budget, a_platform_without_a_resource_has_no_figures)
{
    const char *path = project_path("corpora/cases/upload/convert/resources/windows-only.bem");
    cr_assert_not_null(json_at(budget_of(path), "platforms/android-arm64/unavailable"));
    cr_assert_eq(run_modref("budget", path, "--platform", "android-arm64").status, 2);
}

Test(upload_budget, both_commands_print_what_their_schemas_say)
{
    const char *path = case_package("morph-driver");
    const cJSON *schema = read_schema("budget");
    cr_assert(fits_schema(schema, budget_of(path)));
    cr_assert_not(fits_schema(schema, parse_json("{\"report_version\":1}")));
    struct outcome run = run_modref("convert", path, "--json", "-o", "out.zip");
    cr_assert(run.status == 1 && fits_schema(read_schema("convert"), parse_json(run.out)));
    cr_assert(starts_with(read_bytes(scratch_path("out.zip"), NULL), "PK"));
}

Test(upload_budget, the_limit_gates_the_worst_the_named_and_the_team)
{
    const struct test_texture textures[] = {{SHAPE(R8, 940, 1, 1)}};
    const char *draws =
        text_of("%s,%s", test_draw("true", ""), test_draw("{\"eq\":[\"g0\",\"c2\"]}", "0"));
    const char *path =
        write_test_package("a.bem", (struct test_package){textures, 1, .draws = draws});
    cr_assert_eq(run_modref("budget", path, "--max-upload", "1K").status, 0);
    struct outcome over = run_modref("budget", path, "--max-upload", "1023");
    cr_assert(over.status == 2 && strstr(over.out, "(1,024 bytes) in its worst selection"), "%s",
              over.out);
    cr_assert_eq(run_modref("budget", path, "--max-upload", "78", "--options", "g0:c1").status, 0);
    cr_assert_eq(run_modref("budget", path, path, "--max-upload", "2047").status, 2);
    cr_assert_eq(run_modref("budget", path, "--max-upload", "lots").status, 3);
    cr_assert_eq(run_modref("budget", path, "--platform", "ios").status, 3);
    cr_assert_eq(run_modref("budget", path, "missing.bem").status, 3);
}

Test(upload_budget, a_texture_that_cannot_be_converted_fails_only_the_phone)
{
    const struct test_texture textures[] = {
        {SHAPE(BC5, 4, 4, 1), .members = ",\"semantic\":\"normal\""}};
    const char *path = package_of("a.bem", textures);
    const cJSON *result = budget_of(path);
    cr_assert(strstr(string_at(result, "platforms/android-arm64/unavailable"), "no-encoding"));
    assert_number(result, "team/platforms/android-arm64/packages", 0);
    cr_assert_eq(run_modref("budget", path, "--platform", "android-arm64").status, 2);
    cr_assert_eq(
        run_modref("budget", path, "--platform", "android-arm64", "--normal", "T_0=xy-unorm")
            .status,
        0);
}

Test(upload_budget, the_text_explains_its_words_and_gives_a_pool_to_phones_only)
{
    const struct test_texture textures[] = {{SHAPE(RGBA32, 2048, 2048, 1)}};
    const char *path = package_of("a.bem", textures);
    const char *desktop = run_modref("budget", path, "--platform", "windows-x64").out;
    cr_assert(strstr(desktop, "render syncs: times that") && !strstr(desktop, "pool"), "%s",
              desktop);
    const char *both = run_modref("budget", path).out;
    cr_assert(strstr(both, "windows-x64: 16.0 MiB (textures 16.0 MiB, meshes 78 B)\n") &&
                  strstr(both, "android-arm64: 16.0 MiB (textures 16.0 MiB, meshes 78 B), 2.7% of "
                               "a phone's pool") &&
                  strstr(both, "as they are"),
              "%s", both);
    cr_assert_eq(run_modref("budget", path, "--device-formats", "etc").status, 3);
}

Test(upload_budget, staging_holds_one_payload_at_a_time)
{
    const uint8_t *zeros = NEW(TEST_ARENA, uint8_t, 4 * MIB);
    const struct test_texture textures[] = {{SHAPE(BC7, 2048, 1024, 1), .bytes = zeros},
                                            {SHAPE(BC7, 2048, 2048, 1), .bytes = zeros},
                                            {SHAPE(BC7, 2048, 1024, 1), .bytes = zeros}};
    struct job *job = test_job();
    run_budget(job, package_of("a.bem", textures), true, UINT64_MAX);
    assert_number(job->result, "measured/staged_bytes", 8 * MIB + PANEL_BYTES);
    assert_number(job->result, "peak_staging_bytes", 4 * MIB);
    double peak = number_at(job->result, "measured/peak_staging_bytes");
    cr_assert(peak >= 4 * MIB && peak < 5 * MIB, "%.0f", peak);

    const struct test_texture damaged[] = {{SHAPE(BC7, 4, 4, 1)}};
    cr_assert_eq(run_modref("budget", "--measure", package_of("b.bem", damaged)).status, 2);
}
