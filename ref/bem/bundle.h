/* spec/bem.md 2.8: the packages of a file, be it one package or a bundle. */
#ifndef MODREF_BEM_BUNDLE_H
#define MODREF_BEM_BUNDLE_H

#include "bem/validate.h"

enum { BUNDLE_MOST_MEMBERS = 256 };
#define BUNDLE_MOST_BYTES (4 * GIB)

typedef void bem_visitor(struct bem_package *package, cJSON *result, void *user);

/* Calls `visit` for each package whose manifest could be read, sound or not, with the part of the
 * job's result that is its own. */
void bem_for_each_package(const struct source *source, bem_visitor *visit, void *user);

/* Reports a package_id that the bundle already has. `seen` owns its names. */
void bem_check_bundled_id(struct job *job, struct names *seen, const char *package_id);

#endif
