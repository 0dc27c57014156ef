/* Small packages for tests, laid out by the spec and not by the writer under test. */
#ifndef MODREF_TESTS_BEM_PACKAGES_H
#define MODREF_TESTS_BEM_PACKAGES_H

#include "support/support.h"

struct blob {
    const void *bytes;
    size_t size;
};

/* The manifest of one triangle over the payloads below, as the example of spec/bem.md has it.
 * `rest` is its further members: groups, rules and textures at least. */
const char *triangle_manifest(const char *capabilities, const char *rest);
extern const struct blob TRIANGLE_PAYLOADS[5];
extern const char *const TRIANGLE_OPTIONS;

modref_input binary_package(uint16_t minor, const char *manifest, const struct blob *payloads,
                            uint32_t count);

/* Writes FOLDER/project.json and its payloads to the scratch folder; returns the folder. */
const char *write_project(const char *folder, const char *manifest, const struct blob *payloads,
                          uint32_t count);

/* Frees the report when the test ends, and gives its JSON. */
cJSON *json_of(modref_report *report);

/* A committed conformance case, by its path below corpora/cases/bem. */
const char *case_path(const char *name);

#endif
