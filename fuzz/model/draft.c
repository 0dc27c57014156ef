#include "model/draft.h"

#include <stdlib.h>
#include <zstd.h>

static const char SIGNATURE[8] = "BEM\0PKG";

bool decode_frame(struct bytes *decoded, const uint8_t *frame, size_t frame_size, size_t size)
{
    if (frame_size < 4 || load_u32(frame) != ZSTD_MAGICNUMBER ||
        ZSTD_getFrameContentSize(frame, frame_size) != size ||
        ZSTD_findFrameCompressedSize(frame, frame_size) != frame_size)
        return false;
    bytes_resize(decoded, size);
    return ZSTD_decompress(decoded->data, size, frame, frame_size) == size;
}

static enum draft_outcome read_payloads(struct draft *draft, const uint8_t *data, size_t size,
                                        size_t directory)
{
    size_t position = directory + DRAFT_ENTRY * draft->payload_count;
    for (uint32_t i = 0; i < draft->payload_count; i++) {
        const uint8_t *entry = data + directory + DRAFT_ENTRY * i;
        uint64_t codec = load_u64(entry); /* with the reserved field */
        uint64_t stored = load_u64(entry + 16), decoded = load_u64(entry + 24);
        if (codec > 1 || load_u64(entry + 8) != position || !decoded || stored > size - position)
            return DRAFT_MALFORMED;
        if (decoded > DRAFT_PAYLOAD_SIZE)
            return DRAFT_TOO_LARGE;
        draft->compressed[i] = codec;
        if (!codec)
            bytes_add(&draft->payloads[i], data + position, (size_t)stored);
        else if (!decode_frame(&draft->payloads[i], data + position, (size_t)stored,
                               (size_t)decoded))
            return DRAFT_MALFORMED;
        if (draft->payloads[i].size != decoded)
            return DRAFT_MALFORMED;
        position += (size_t)stored;
    }
    return position == size ? DRAFT_READ : DRAFT_MALFORMED;
}

enum draft_outcome draft_read(struct draft *draft, const uint8_t *data, size_t size)
{
    *draft = (struct draft){0};
    if (size < DRAFT_HEADER || memcmp(data, SIGNATURE, sizeof SIGNATURE) != 0 ||
        load_u16(data + 8) != 1 || load_u16(data + 10) > 5 || load_u32(data + 12) != DRAFT_HEADER ||
        load_u64(data + 16) != size || load_u32(data + 36) != 0)
        return DRAFT_MALFORMED;
    uint64_t manifest_size = load_u64(data + 24);
    uint32_t count = load_u32(data + 32);
    if (manifest_size > size - DRAFT_HEADER ||
        count > (size - DRAFT_HEADER - manifest_size) / DRAFT_ENTRY)
        return DRAFT_MALFORMED;
    if (count > DRAFT_PAYLOADS)
        return DRAFT_TOO_LARGE;
    draft->minor = load_u16(data + 10);
    draft->payload_count = count;
    draft->manifest =
        cJSON_ParseWithLength((const char *)data + DRAFT_HEADER, (size_t)manifest_size);
    if (!cJSON_IsObject(draft->manifest))
        return DRAFT_MALFORMED;
    return read_payloads(draft, data, size, DRAFT_HEADER + (size_t)manifest_size);
}

struct bytes wrap_container(uint32_t minor, struct bytes manifest,
                            const struct stored_payload *payloads, uint32_t count)
{
    size_t directory = DRAFT_HEADER + manifest.size;
    struct bytes file = {0};
    bytes_resize(&file, DRAFT_HEADER);
    bytes_add(&file, manifest.data, manifest.size);
    bytes_resize(&file, directory + DRAFT_ENTRY * count);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *entry = file.data + directory + DRAFT_ENTRY * i;
        store_u32(entry, payloads[i].compressed);
        store_u64(entry + 8, file.size);
        store_u64(entry + 16, payloads[i].bytes.size);
        store_u64(entry + 24, payloads[i].decoded_size);
        bytes_add(&file, payloads[i].bytes.data, payloads[i].bytes.size);
    }
    memcpy(file.data, SIGNATURE, sizeof SIGNATURE);
    store_u32(file.data + 8, 1 | minor << 16);
    store_u32(file.data + 12, DRAFT_HEADER);
    store_u64(file.data + 16, file.size);
    store_u64(file.data + 24, manifest.size);
    store_u32(file.data + 32, count);
    return file;
}

struct stored_payload store_payload(struct bytes payload, int level)
{
    struct stored_payload stored = {.decoded_size = payload.size, .compressed = level != 0};
    if (!stored.compressed) {
        bytes_add(&stored.bytes, payload.data, payload.size);
        return stored;
    }
    bytes_resize(&stored.bytes, ZSTD_compressBound(payload.size));
    size_t size =
        ZSTD_compress(stored.bytes.data, stored.bytes.size, payload.data, payload.size, level);
    if (ZSTD_isError(size))
        abort();
    stored.bytes.size = size;
    return stored;
}

struct bytes draft_write(const struct draft *draft)
{
    struct stored_payload stored[DRAFT_PAYLOADS];
    /* A large payload is always compressed, so that inputs stay small. */
    for (uint32_t i = 0; i < draft->payload_count; i++)
        stored[i] = store_payload(draft->payloads[i],
                                  draft->compressed[i] || draft->payloads[i].size > KIB);
    char *text = cJSON_PrintUnformatted(draft->manifest);
    struct bytes file = wrap_container(draft->minor, (struct bytes){(uint8_t *)text, strlen(text)},
                                       stored, draft->payload_count);
    cJSON_free(text);
    for (uint32_t i = 0; i < draft->payload_count; i++)
        bytes_free(&stored[i].bytes);
    return file;
}

struct bytes draft_payload(const struct draft *draft, const cJSON *id)
{
    uint32_t number = loose_u32(id);
    return number < draft->payload_count ? draft->payloads[number] : (struct bytes){0};
}

void draft_copy(struct draft *copy, const struct draft *draft)
{
    *copy = (struct draft){.minor = draft->minor,
                           .manifest = cJSON_Duplicate(draft->manifest, true),
                           .payload_count = draft->payload_count};
    for (uint32_t i = 0; i < draft->payload_count; i++) {
        bytes_add(&copy->payloads[i], draft->payloads[i].data, draft->payloads[i].size);
        copy->compressed[i] = draft->compressed[i];
    }
}

void draft_free(struct draft *draft)
{
    cJSON_Delete(draft->manifest);
    for (uint32_t i = 0; i < DRAFT_PAYLOADS; i++)
        bytes_free(&draft->payloads[i]);
}
