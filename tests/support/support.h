/* What most tests need: paths, scratch files, commands and JSON. Everything returned lives until
 * the test ends. A failure here fails the test. */
#ifndef MODREF_TESTS_SUPPORT_H
#define MODREF_TESTS_SUPPORT_H

#include "core/job.h"
#include "core/text.h"

#include <criterion/criterion.h>

/* A job with the default options, for tests that only need an arena. */
struct job *test_job(void);
#define text_of(...) format_string(&test_job()->arena, __VA_ARGS__)

/* corpora/cases/ID/NAME also finds a file that the case shares with another. */
const char *project_path(const char *relative);
const char *built_path(const char *program);
/* A path under ../shared/samples. Skips the test, saying so, where that folder is absent. */
const char *sample_path(const char *relative);
/* A path in a folder of this test's own, whose name has a space and Chinese in it. */
const char *scratch_path(const char *relative);

/* Whether there is a scratch file or folder of that name. */
bool exists(const char *relative);
/* Writes a scratch file, with the folders on its way, and returns its path. */
const char *write_bytes(const char *relative, const void *bytes, size_t size);
const char *write_text(const char *relative, const char *text);
/* `size` may be NULL. The bytes end with a NUL. */
char *read_bytes(const char *path, size_t *size);

struct outcome {
    int status; /* 128 and up for a signal */
    const char *out, *err;
};

/* Runs a program, with no shell between, in the scratch folder. */
#define run_program(...) run_arguments((const char *[]){__VA_ARGS__, NULL})
#define run_modref(...) run_program(built_path("modref"), __VA_ARGS__)
struct outcome run_arguments(const char *const *arguments);

/* JSON in a test is written with ' for ". */
const char *with_double_quotes(const char *text);
cJSON *parse_json(const char *text);
/* Follows keys and indices: json_at(report, "findings/0/rule"). NULL if there is no such value. */
cJSON *json_at(const cJSON *json, const char *path);
const char *string_at(const cJSON *json, const char *path);
double number_at(const cJSON *json, const char *path);

/* The first finding of that rule, or NULL. */
const modref_finding *finding_of(const struct job *job, enum rule_id rule);

/* One of an array of [x, y, z] is within 1e-4 of these. */
void expect_vector(const float *vectors, size_t index, float x, float y, float z);

/* SplitMix64. */
uint64_t next_random(uint64_t *state);
uint32_t random_below(uint64_t *state, uint32_t bound);

#endif
