/* Independent readers of glTF, for any test that reads or writes it. */
#ifndef MODREF_TESTS_GLTF_ORACLES_H
#define MODREF_TESTS_GLTF_ORACLES_H

#include "support/support.h"

/* Skips the test, saying so, where Node or the packages of tests/oracles/install are absent. The
 * others do so too. */
void need_oracles(void);

/* Khronos's validator must find no error in any of the files. */
void expect_valid_gltf(const char *const *paths, size_t count);

/* For each file, the poses that three.js gives it: see gltf.mjs. `times` is like "0.5,1". */
const cJSON *three_js_poses(const char *const *paths, size_t count, const char *times);

#endif
