#include "runtime/upload/budget.h"

#include "bem/payload.h"

static bool stage_payload(struct staging *staging, struct bem_container *container, uint32_t id,
                          uint64_t memory_before)
{
    struct arena scratch = {.job = container->job};
    bool sound = bem_load_payload(container, &scratch, id) != NULL;
    staging->payloads++;
    staging->bytes += container->payloads[id].size;
    staging->peak_bytes = MAX(staging->peak_bytes, container->job->memory_used - memory_before);
    arena_clear(&scratch);
    return sound;
}

bool stage_upload(struct staging *staging, const struct upload *upload)
{
    struct bem_package *package = upload->selection->package;
    uint64_t before = package->job->memory_used;
    *staging = (struct staging){0};
    for (size_t i = 0; i < upload->mesh_payloads.count; i++) {
        if (!stage_payload(staging, &package->container, upload->mesh_payloads.items[i], before))
            return false;
    }
    for (size_t i = 0; i < upload->textures.count; i++) {
        uint32_t id = package->textures[upload->textures.items[i].index].payload;
        if (!stage_payload(staging, &package->container, id, before))
            return false;
    }
    return true;
}
