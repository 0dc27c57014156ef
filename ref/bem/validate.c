#include "bem/validate.h"

#include "bem/proof/proof.h"
#include "core/text.h"

/* The item of a list that a pointer leads into, or NONE. */
static uint32_t item_under(const char *pointer, const char *list, uint32_t count)
{
    uint64_t index;
    if (!starts_with(pointer, list))
        return NONE;
    scan_decimal(pointer + strlen(list), &index);
    return index < count ? (uint32_t)index : NONE;
}

static node_id when_in_use(const struct proof *proof, const char *pointer)
{
    const struct bem_package *package = proof->package;
    uint32_t texture = item_under(pointer, "/textures/", package->texture_count);
    uint32_t channel = item_under(pointer, "/mesh_deformations/", package->channel_count);
    uint32_t mesh = channel != NONE ? package->channels[channel].mesh
                                    : item_under(pointer, "/meshes/", package->mesh_count);
    return texture != NONE ? proof->reach.textures[texture]
           : mesh != NONE  ? proof->reach.meshes[mesh]
                           : ALWAYS;
}

/* The game looks into a mesh or a texture only when a selection uses it. */
static void excuse_unused_items(struct proof *proof, size_t first_finding)
{
    struct job *job = proof->job;
    for (size_t i = first_finding; i < job->findings.count && !job->failed; i++) {
        modref_finding *finding = &job->findings.items[i].shown;
        if ((RULES[job->findings.items[i].rule].flags & ON_USE) && finding->pointer &&
            !bem_legal_example(&proof->space, when_in_use(proof, finding->pointer)) && !job->failed)
            finding->game_refuses = false;
    }
}

/* bem.md 1.5: a validator judges every payload, used or not, and every legal selection. */
bool bem_check_package(struct bem_package *package, cJSON *result)
{
    struct job *job = package->job;
    uint64_t errors = job->errors;
    /* Payloads come first, so that their faults are known even if the proof meets its limit. */
    bem_check_payloads(package, NULL);
    struct arena scratch = {.job = job};
    struct proof proof;
    if (package->provable && bem_prove(&proof, &scratch, package, NULL, NULL, result))
        excuse_unused_items(&proof, package->first_finding);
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
