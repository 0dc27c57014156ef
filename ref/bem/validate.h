/* Judging a package as a whole. */
#ifndef MODREF_BEM_VALIDATE_H
#define MODREF_BEM_VALIDATE_H

#include "bem/selection.h"

/* Judges a package or a bundle, and adds its figures to the job's result. `advise`, if given, may
 * add notes to each package that has no error. */
typedef void bem_adviser(struct bem_package *package);
void bem_validate(const struct source *source, bem_adviser *advise);

/* The proof, the budgets and every payload of a package whose manifest has been read. The proof's
 * figures go into `result`, which may be NULL. True if they found no error. */
bool bem_check_package(struct bem_package *package, cJSON *result);

/* The content of the payloads that a selection reads, or of all if it is NULL. True if sound.
 * In content/content.c. */
bool bem_check_payloads(struct bem_package *package, const struct bem_selection *selection);

/* The members that several results share. These and bem_inspect are in inspect.c. */
void bem_describe_identity(const struct bem_package *package, cJSON *result);
void bem_describe_texture(const struct bem_texture *texture, cJSON *json);
void bem_describe_root_offset(const struct bem_package *package, cJSON *result);

/* Says what is inside a package or a bundle, without decoding a payload. */
void bem_inspect(const struct source *source);

/* spec/bem.md 2.8: the packages of a file, be it one package or a bundle. In bundle.c. */

enum { BUNDLE_MOST_MEMBERS = 256 };
#define BUNDLE_MOST_BYTES (4 * GIB)

typedef void bem_visitor(struct bem_package *package, cJSON *result, void *user);

/* Calls `visit` for each package whose manifest could be read, sound or not, with the part of the
 * job's result that is its own. */
void bem_for_each_package(const struct source *source, bem_visitor *visit, void *user);

/* Reports a package_id that the bundle already has. `seen` owns its names. */
void bem_check_bundled_id(struct job *job, struct names *seen, const char *package_id);

#endif
