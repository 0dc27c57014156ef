/* `convert --fit` and `--max-side`: shrinking a package's textures (docs/repair.md). The platform
 * is that of the options. For android-arm64 textures are converted too; otherwise formats stay. */
#ifndef MODREF_REPAIR_FIT_FIT_H
#define MODREF_REPAIR_FIT_FIT_H

#include "api/api.h"

enum { SHORTEST_MAX_SIDE = 4 };

/* 0 is no limit. */
struct fit_limits {
    uint64_t upload_bytes; /* of the worst selection */
    uint32_t side;
};

/* The result is as spec/schemas/convert.schema.json has it. */
void fit_package(struct job *job, const modref_input *input, const char *output,
                 const modref_conversion *request, struct fit_limits limits);

/* modref_budget of the packages that fit_package would write. It cannot `measure` them. */
modref_report *budget_fitted(const modref_input *inputs, size_t count,
                             const modref_budget_request *request, struct fit_limits limits,
                             const modref_options *options);

#endif
