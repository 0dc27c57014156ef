#include "bem/validate.h"

#include "bem/proof/proof.h"

/* bem.md 1.5: a validator judges every payload, used or not, and every legal selection. */
bool bem_check_package(struct bem_package *package, cJSON *result)
{
    struct job *job = package->job;
    uint64_t errors = job->errors;
    /* Payloads come first, so that their faults are known even if the proof meets its limit. */
    bem_check_payloads(package, NULL);
    struct arena scratch = {.job = job};
    struct proof proof;
    if (package->provable)
        bem_prove(&proof, &scratch, package, NULL, NULL, result);
    arena_clear(&scratch);
    return job->errors == errors && !job->failed;
}

static void validate_package(struct bem_package *package, cJSON *result, void *user)
{
    bem_adviser *advise = *(bem_adviser **)user;
    bem_describe_identity(package, result);
    if (bem_check_package(package, result) && package->sound && advise)
        advise(package);
}

void bem_validate(const struct source *source, bem_adviser *advise)
{
    bem_for_each_package(source, validate_package, &advise);
}
