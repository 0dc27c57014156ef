/* A payload is bare texels (spec/bem.md 8.2), but authors hand in the files that they have. */
#include "bem/payload.h"
#include "core/text.h"

#define DECODE_IT                                                                                  \
    "a payload is bare texels, bottom row first: turn the picture upside down and save it as raw " \
    "RGBA for format 4, or compress it"

static const struct picture_kind KINDS[] = {
    {"\x89PNG", "a PNG file", DECODE_IT},
    {"\xFF\xD8\xFF", "a JPEG file", DECODE_IT},
    {"DDS ", "a DDS file",
     "a payload is bare texels, bottom row first: cut off the header (128 bytes, or 148 with "
     "DX10), and take width, height, mips and format from it"},
};

const struct picture_kind *bem_picture_kind(const struct bem_container *container, uint32_t id)
{
    char head[5] = "";
    struct job child;
    struct payload_reader reader;
    /* An entry of a ZIP reports its damage to the package's own job, so it is left alone. */
    if (container->kind != BEM_BINARY || container->payloads[id].size < sizeof head)
        return NULL;
    job_start_child(&child, container->job, NULL);
    struct bem_container own = *container;
    own.job = &child;
    own.arena = &child.arena;
    own.decoder = NULL;
    bool is_read = payload_open(&reader, &own, id) && payload_read(&reader, head, sizeof head - 1);
    arena_clear(&reader.scratch);
    if (child.lacks_memory)
        job_hand_over(&child, NULL);
    job_end(&child);
    for (size_t i = 0; is_read && i < COUNT_OF(KINDS); i++) {
        if (starts_with(head, KINDS[i].signature))
            return &KINDS[i];
    }
    return NULL;
}
