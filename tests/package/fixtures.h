/* What the tests of packages on rigs share. */
#ifndef MODREF_TESTS_PACKAGE_FIXTURES_H
#define MODREF_TESTS_PACKAGE_FIXTURES_H

#include "bem/packages.h"

/* "sound/package.bem", "sound/rig.glb" and so on. */
const char *humanoid_file(const char *relative);

/* Skips the test, saying so, in a build without Assimp. */
void need_assimp(void);

/* A package whose component `panel` becomes one triangle, TRIANGLE_CORNERS. */
struct hinge {
    const char *root;   /* the bone of the first corner */
    const char *tip;    /* that of the others; its alias is End */
    const char *kept;   /* the mesh of a second component */
    const char *offset; /* NULL, or the path that moves by (0.0625, 0.125, 0) */
};
extern const float TRIANGLE_CORNERS[3][3];
const char *hinge_package(struct hinge hinge);

/* The report of `pose --json ARGUMENTS...`, which must be ok. */
#define posed(...) sound_report(run_modref("pose", "--json", __VA_ARGS__))
cJSON *sound_report(struct outcome outcome);

void expect_point(const cJSON *json, const char *path, const double point[3], double tolerance);

/* The command must end with status 3, and say this. */
void expect_refusal(struct outcome outcome, const char *words);

#endif
