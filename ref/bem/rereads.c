/* The allowance of bem/payload.h for reading payloads again. */
#include "bem/payload.h"

#include "core/text.h"

enum { PART_OF_LIMIT = 512, TIMES_DECODED = 2, TIMES_STORED = 64 };

/* bem.md 1.3: a 512th of the limit on decoded bytes, twice the payloads' decoded size, and 64 times
 * their size in the file. */
static uint64_t allowance_of(const struct bem_container *container)
{
    uint64_t decoded = 0, stored = 0;
    for (uint32_t id = 0; id < container->payload_count; id++) {
        const struct bem_payload *payload = &container->payloads[id];
        decoded += payload->size;
        stored += payload->compressed ? payload->stored.size : payload->name ? 0 : payload->size;
    }
    for (uint32_t i = 0; i < container->archive.count; i++)
        stored += container->archive.entries[i].stored_size;
    return container->job->options.limits[MODREF_LIMIT_DECODED_BYTES] / PART_OF_LIMIT +
           TIMES_DECODED * decoded + TIMES_STORED * stored;
}

bool bem_afford_reread(struct bem_container *container, uint64_t bytes)
{
    if (!container->reread_allowance)
        container->reread_allowance = allowance_of(container);
    if (bytes > container->reread_allowance - container->reread_bytes)
        return false;
    container->reread_bytes += bytes;
    return true;
}

bool bem_charge_reread(struct bem_container *container, uint64_t bytes)
{
    return bem_afford_reread(container, bytes) ||
           job_over_limit(container->job,
                          "the package names its payloads so often that reading each mention is "
                          "over the limit for its size, %s (a higher --max-decoded raises it)",
                          size_text(container->reread_allowance));
}
