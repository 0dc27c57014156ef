/* The public operations above the readers, as a program sees them. */
#include "modref/check.h"
#include "modref/runtime.h"
#include "package/fixtures.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

static modref_input in_memory(const char *path)
{
    size_t size;
    const char *bytes = read_bytes(path, &size);
    return (modref_input){.data = bytes, .size = size};
}

static void expect_near(const float *found, const cJSON *wanted)
{
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(found[axis] - cJSON_GetArrayItem(wanted, axis)->valuedouble) > 1e-4)
            cr_assert_fail("%g is not what the oracle says", found[axis]);
    }
}

static const cJSON *oracles_walk(void)
{
    return parse_json(read_bytes(humanoid_file("sound/walk-pose.json"), NULL));
}

Test(api_operations, a_package_in_memory_is_posed_as_the_oracle_says)
{
    modref_input input = in_memory(humanoid_file("sound/package.bem"));
    modref_pose_request request = {.motion = humanoid_file("sound/motions/walk.xsm"),
                                   .time = 0.4,
                                   .with_normals = true,
                                   .rig = {.path = humanoid_file("sound/rig.xac")}};
    modref_report *report = modref_pose(&input, &request, NULL);
    const cJSON *walk = oracles_walk(), *item;
    const modref_posed_mesh *mesh = modref_posed_mesh_at(report, 0);
    cr_assert(mesh && mesh->target == 0 && mesh->is_visible && mesh->normals && mesh->uvs);
    size_t count = 0;
    cJSON_ArrayForEach (item, json_at(walk, "meshes/0/positions"))
        expect_near(&mesh->positions[3 * count++], item);
    cr_expect_eq(count, mesh->vertex_count);
    const modref_posed_draw *last = &mesh->draws[mesh->draw_count - 1];
    cr_expect(last->first_triangle + last->triangle_count == mesh->triangle_count &&
              last->material);
    count = 0;
    cJSON_ArrayForEach (item, json_at(walk, "nodes")) {
        const modref_posed_node *node = modref_posed_node_at(report, count++);
        cr_assert_str_eq(node->name, string_at(item, "name"));
        expect_near(&node->world[12], json_at(item, "world"));
    }
    cr_expect(!modref_posed_node_at(report, 1000) && !modref_posed_mesh_at(report, 1000));
    cr_expect(!modref_posed_node_at(NULL, 0) && !modref_posed_mesh_at(NULL, 0));
    modref_report_free(report);
}

Test(api_operations, the_example_skins_a_package_as_the_oracle_says)
{
    struct outcome outcome =
        run_program(built_path("modref-example-skin"), humanoid_file("sound/package.bem"),
                    humanoid_file("sound/rig.xac"), humanoid_file("sound/motions/walk.xsm"), "0.4");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    char *line = (char *)outcome.out;
    const cJSON *wanted;
    cJSON_ArrayForEach (wanted, json_at(oracles_walk(), "meshes/0/positions")) {
        line = strstr(line, "v ") + 1;
        float found[3];
        for (int axis = 0; axis < 3; axis++)
            found[axis] = strtof(line, &line);
        expect_near(found, wanted);
    }
    cr_expect(starts_with(line, "\nf "));
}

static void expect_error(modref_report *report, const char *words)
{
    const char *error = modref_report_error(report);
    cr_expect(error && strstr(error, words), "\"%s\" lacks \"%s\"", error ? error : "", words);
    cr_expect_str_eq(string_at(json_of(report), "verdict"), "unjudged");
}

Test(api_operations, a_request_that_lacks_something_says_so)
{
    modref_input package = {.path = humanoid_file("sound/package.bem")};
    modref_input actor = in_memory(humanoid_file("sound/rig.xac"));
    const modref_rig rig = {.path = humanoid_file("sound/rig.xac")};
    expect_error(modref_load(NULL, 0, NULL, NULL), "nothing to load");
    expect_error(modref_load(&package.path, 1, NULL, NULL), "--profile");
    expect_error(modref_budget(NULL, 0, NULL, NULL), "no package");
    expect_error(modref_check(NULL, NULL, NULL), "name a model");
    expect_error(modref_check(NULL, &(modref_check_request){.scene.rig = rig}, NULL),
                 "none is named");
    expect_error(modref_check(&actor, NULL, NULL), "not from memory");
    expect_error(modref_pose(&actor, &(modref_pose_request){.rig = rig}, NULL),
                 "for a BEM package");
    expect_error(modref_convert(&actor, NULL, NULL, NULL), "the input is an X4 actor");
    cr_expect_str_eq(string_at(json_of(modref_pose(&actor, NULL, NULL)), "verdict"), "ok");
    size_t size;
    cr_expect(!modref_converted_texture(NULL, 0, &size) && !modref_report_part(NULL, 0) &&
              !modref_report_write(NULL, NULL, NULL));
}

static bool refuse(void *calls, const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    return ++*(int *)calls < 0;
}

Test(api_operations, a_whole_covers_all_of_its_parts)
{
    modref_input team[] = {{.path = humanoid_file("sound/package.bem")},
                           {.path = write_text("cut.bem", "BEM")},
                           {.path = scratch_path("absent.bem")}};
    static const modref_verdict verdicts[] = {MODREF_OK, MODREF_FAIL, MODREF_UNJUDGED};
    for (size_t count = 1; count <= COUNT_OF(team); count++) {
        modref_report *whole = modref_budget(team, count, NULL, NULL);
        cr_expect_eq(modref_report_verdict(whole), verdicts[count - 1]);
        cr_expect_eq(modref_report_error(whole) != NULL, count == 3);
        cr_expect_eq(modref_report_finding(whole, 0) != NULL, count > 1);
        cr_expect_null(modref_report_part(whole, count));
        const char *line = modref_report_json(whole);
        for (size_t i = 0; i < count;
             i++, line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
            cr_expect_eq(modref_report_verdict(modref_report_part(whole, i)), verdicts[i]);
            cr_expect_str_eq(string_at(parse_json(line), "file"), team[i].path);
        }
        cr_expect_null(line);
        int calls = 0;
        cr_expect(!modref_report_write(whole, refuse, &calls) && calls == 1);
        modref_report_free(whole);
    }
}

static void note_progress(void *user, const char *what, uint64_t done, uint64_t total)
{
    text_add(user, "%s %" PRIu64 "/%" PRIu64 ";", what, done, total);
}

static const char *check_torn_elbow(const modref_options *options)
{
    const char *motions = humanoid_file("sound/motions");
    modref_check_request request = {
        .scene = {.motion_files = {&motions, 1}, .rig = {.path = humanoid_file("sound/rig.xac")}}};
    modref_report *report = modref_check(
        &(modref_input){.path = humanoid_file("torn-elbow/package.bem")}, &request, options);
    cr_assert_eq(modref_report_verdict(report), MODREF_FAIL);
    const char *json = text_of("%s", modref_report_json(report));
    modref_report_free(report);
    return json;
}

Test(api_operations, threads_report_progress_in_order_and_change_nothing)
{
    struct text progress = {.arena = &test_job()->arena};
    modref_options *options = modref_options_new();
    modref_set_threads(options, 1000);
    modref_set_progress(options, note_progress, &progress);
    cr_expect_str_eq(check_torn_elbow(options), check_torn_elbow(NULL));
    cr_expect_str_eq(text_string(&progress),
                     "checking motions 1/3;checking motions 2/3;checking motions 3/3;");
    modref_options_free(options);
}

Test(api_operations, the_hosts_locale_changes_no_report)
{
    const char *plain = check_torn_elbow(NULL);
    write_text("locales/made", "");
    if (run_program("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "locales/comma").status)
        cr_skip_test("localedef cannot make a German locale here");
    setenv("LOCPATH", scratch_path("locales"), 1);
    cr_assert(setlocale(LC_NUMERIC, "comma"));
    cr_assert_str_eq(text_of("%.1f", 1.5), "1,5");
    cr_expect_str_eq(check_torn_elbow(NULL), plain);
    cr_expect_str_eq(decimals(-1234.5, 2), "-1234.50");
    cr_expect_str_eq(decimals(1.5e300, 2), "1.5e+300");
    cr_expect_str_eq(significant(1e-7, 6), "1e-07");
    cr_expect_str_eq(significant(-INFINITY, 6), "-inf");
    setlocale(LC_NUMERIC, "C");
}

Test(api_operations, only_one_file_of_the_library_prints_a_decimal_point)
{
    struct outcome found = run_program("grep", "-rlE", "%[-+0-9]*(\\.([1-9][0-9]*|\\*))?l?[efg]",
                                       "--include=*.[ch]", project_path("ref"));
    cr_expect_str_eq(found.out, text_of("%s\n", project_path("ref/core/number.c")));
}
