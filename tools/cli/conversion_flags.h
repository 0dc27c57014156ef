/* What `budget` and `convert` are told about the phone, so that both plan alike. */
#ifndef MODREF_CLI_CONVERSION_FLAGS_H
#define MODREF_CLI_CONVERSION_FLAGS_H

#include "cli/command.h"
#include "runtime/upload/convert.h"

extern const struct flag CONVERSION_FLAGS[]; /* --rgba32, --normal */

/* False after a usage error. */
bool conversion_from_flags(struct conversion *conversion, struct invocation *call);

/* Fails the package's job if a --normal names none of its textures. */
bool check_normal_names(const struct invocation *call, const struct bem_package *package);

/* From the members "astc" and "normals" of a conformance request. */
bool conversion_from_request(struct conversion *conversion, struct job *job, const cJSON *request);

#endif
