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

/* The content of the payloads that a selection reads, or of all if it is NULL. True if sound. */
bool bem_check_payloads(struct bem_package *package, const struct bem_selection *selection);

/* The members that several results share. */
void bem_describe_identity(const struct bem_package *package, cJSON *result);
void bem_describe_texture(const struct bem_texture *texture, cJSON *json);
void bem_describe_root_offset(const struct bem_package *package, cJSON *result);

/* Says what is inside a package or a bundle, without decoding a payload. */
void bem_inspect(const struct source *source);

#endif
