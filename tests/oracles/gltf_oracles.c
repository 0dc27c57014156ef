#include "oracles/gltf_oracles.h"

void need_oracles(void)
{
    if (run_program(project_path("tests/oracles/gltf"), "--installed").status != 0)
        cr_skip_test("three.js and gltf-validator are absent; tests/oracles/install needs Node");
}

static const cJSON *ask(const char *command, const char *operand, const char *const *paths,
                        size_t count)
{
    need_oracles();
    const char **arguments = NEW(&test_job()->arena, const char *, count + 4), **next = arguments;
    *next++ = project_path("tests/oracles/gltf");
    *next++ = command;
    if (operand)
        *next++ = operand;
    for (size_t i = 0; i < count; i++)
        *next++ = paths[i];
    struct outcome outcome = run_arguments(arguments);
    cr_assert_eq(outcome.status, 0, "%.2000s", outcome.err);
    const cJSON *results = parse_json(outcome.out);
    cr_assert_eq((size_t)cJSON_GetArraySize(results), count);
    return results;
}

void expect_valid_gltf(const char *const *paths, size_t count)
{
    const cJSON *errors, *error, *results = ask("validate", NULL, paths, count);
    cJSON_ArrayForEach (errors, results) {
        cJSON_ArrayForEach (error, errors)
            cr_expect_fail("%s: %s", *paths, string_at(error, "message"));
        paths++;
    }
}

const cJSON *three_js_poses(const char *const *paths, size_t count, const char *times)
{
    return ask("pose", times, paths, count);
}
