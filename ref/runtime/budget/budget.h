/* spec/upload.md 2: what a package costs to upload, from its manifest and directory. */
#ifndef MODREF_RUNTIME_BUDGET_BUDGET_H
#define MODREF_RUNTIME_BUDGET_BUDGET_H

#include "runtime/budget/team.h"

struct budget_request {
    struct conversion conversion;
    bool measure; /* also stage the chosen selection */
};

/* Describes the selection that the job's options name in the job's result, and adds it to the
 * team. False after an error, and then the team is as it was. */
bool budget_package(struct job *job, const modref_input *input,
                    const struct budget_request *request, struct team *team);

#endif
