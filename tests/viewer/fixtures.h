/* What the tests of sheets and of the page share. */
#ifndef MODREF_TESTS_VIEWER_FIXTURES_H
#define MODREF_TESTS_VIEWER_FIXTURES_H

#include "support/support.h"
#include "texture/image.h"

/* A file of our humanoid with that defect, or "sound". */
const char *humanoid_path(const char *defect, const char *file);
#define HUMANOID_RIG                                                                               \
    "--baseline", humanoid_path("sound", "baseline"), "--motion", humanoid_path("sound", "motions")

/* Into the scratch folder. */
const char *copy_file(const char *from, const char *relative);
void copy_humanoid(const char *defect, const char *folder);

/* Each packs its project, of this folder, and gives the path of the package. */
const char *flag_package(void);
const char *pair_package(void);

struct image read_png(const char *path);
size_t pixels_of_colour(const struct image *image, struct rgba colour);

/* The data of the index-th mod of a page. */
cJSON *mod_of_page(const char *path, int index);

#endif
