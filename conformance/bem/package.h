/* Lays out BEM packages, and works out what a validator and a loader must say of a sound one. */
#ifndef CONFORMANCE_PACKAGE_H
#define CONFORMANCE_PACKAGE_H

#include "builder/draft.h"

typedef struct package package;

bytes package_render(const input *file);
const char *package_version(const package *p);
const char *package_container(const package *p);
bool package_has_zipped_textures(const input *file);

/* spec/bem.md 12. */
cJSON *package_figures(const input *file, const cJSON *request);
/* Also adds to the request the vertices whose positions are to be compared. */
cJSON *package_load(const input *file, cJSON *request);

#endif
