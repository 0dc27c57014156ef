/* Writing a single-model ZIP (spec/bem.md 2.6). */
#include "bem/payload.h"
#include "bem/writer.h"
#include "core/text.h"

/* The archive reads its entries in turn, so one reader serves them all. */
struct relay {
    struct bem_container *container;
    struct payload_reader *reader;
};

static bool read_payload(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const struct relay *relay = source->origin;
    if (offset == 0) {
        payload_close(relay->reader);
        payload_open(relay->reader, relay->container, (uint32_t)source->start);
    }
    return payload_read(relay->reader, buffer, size);
}

struct output *bem_write_zip(struct bem_container *container, const char *path)
{
    struct job *job = container->job;
    struct relay relay = {container, &(struct payload_reader){0}};
    struct archive_entry *entries =
        NEW(container->arena, struct archive_entry, container->payload_count + 1);
    if (!entries)
        return NULL;
    entries[0].path = "manifest.json";
    entries[0].source = source_from_memory(job, container->manifest_text, container->manifest_size);
    for (uint32_t id = 0; id < container->payload_count; id++) {
        entries[id + 1].path = format_string(container->arena, "payloads/%04u.bin", id);
        entries[id + 1].source =
            (struct source){job, container->payloads[id].size, read_payload, &relay, id};
    }
    struct output *output = archive_write(job, path, entries, container->payload_count + 1, true);
    payload_close(relay.reader);
    return output;
}
