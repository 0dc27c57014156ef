#include "support/vertex_buffer.h"

void apply_upload(const struct live_morph *morph, uint8_t *stream)
{
    for (size_t i = 0; i < morph->ranges.count; i++) {
        modref_byte_range range = morph->ranges.items[i];
        if (morph->path == MODREF_UPLOAD_BYTE_RANGE) {
            memcpy(stream + range.offset, morph->buffer + range.offset, range.size);
            continue;
        }
        for (size_t vertex = 0; vertex < morph->vertex_count; vertex++)
            memcpy(stream + morph->offset + vertex * morph->stride,
                   morph->buffer + vertex * POSITION_SIZE, POSITION_SIZE);
    }
}
