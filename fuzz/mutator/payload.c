/* Edits of decoded payloads, by what the manifest says they hold, and of Zstandard frames. */
#include "mutator/mutator.h"

#include <float.h>
#include <math.h>
#include <zstd.h>

static void edit_float(struct dice *dice, uint8_t *place)
{
    static const float values[] = {0,     -0.0F,   1,        -1,     0.5F,     0.99F,     1.01F,
                                   2e38F, FLT_MAX, -FLT_MAX, 1e-45F, INFINITY, -INFINITY, NAN};
    store_f32(place, ONE_OF(dice, values));
    if (ONE_IN(dice, 4))
        edit_integer(dice, place, 1);
}

/* An index at or next to the end of a list, or anywhere in it. */
static void edit_index(struct dice *dice, uint8_t *place, size_t width, uint32_t length)
{
    uint8_t stored[4];
    store_u32(stored, ONE_IN(dice, 2) ? length + roll(dice, 3) - 1 : roll(dice, length));
    /* Negative to a signed reader, or in range to a narrower one. */
    if (ONE_IN(dice, 4))
        stored[ONE_IN(dice, 2) ? width - 1 : width / 2] |= 0x80;
    memcpy(place, stored, width);
}

static void edit_skin(struct dice *dice, uint8_t *vertex, const struct reference *reference)
{
    static const uint16_t sums[] = {64879, 64880, 65535};
    size_t width = reference->width == 32 ? 4 : 1;
    uint32_t influence = roll(dice, 4);
    if (reference->width == 4 || ONE_IN(dice, 2)) {
        edit_index(dice, vertex + reference->width - width * (4 - influence), width,
                   loose_count(loose_member(reference->mesh, "bones")));
    } else if (reference->width == 32) {
        edit_float(dice, vertex + 4 * influence);
    } else {
        memset(vertex, 0, 8);
        store_u16(vertex + 2 * roll(dice, 4), (uint16_t)(655 + roll(dice, 2)));
        store_u16(vertex + 2 * influence, ONE_OF(dice, sums));
    }
}

/* Changes the JSON header of a delta payload, and keeps its length field true. */
static void edit_delta_header(struct mutator *mutator, struct bytes *payload)
{
    struct bytes old = {payload->data + 4, load_u32(payload->data)}, header = {0}, edited = {0};
    if (ONE_IN(&mutator->dice, 2))
        header = mutate_json_text(mutator, old);
    if (!header.data) {
        bytes_add(&header, old.data, old.size);
        if (ONE_IN(&mutator->dice, 8)) {
            bytes_resize(&header, MAX(old.size, 4096) + roll(&mutator->dice, 2));
            memset(header.data + old.size, ' ', header.size - old.size);
        } else {
            edit_bytes(mutator, &header);
        }
    }
    bytes_add_number(&edited, header.size, 4);
    bytes_add(&edited, header.data, header.size);
    bytes_add(&edited, old.data + old.size, payload->size - 4 - old.size);
    bytes_free(&header);
    bytes_free(payload);
    *payload = edited;
}

static void edit_record(struct dice *dice, struct bytes *payload, const struct reference *reference)
{
    /* Counted from the end, where a delta's records are. The ends are the likeliest to be missed.
     */
    size_t width = reference->width;
    size_t count = (size_t)reference->count, end = roll(dice, 6);
    size_t from_end = end < 2 ? 1 : end == 2 ? count : 1 + roll(dice, count);
    uint8_t *record = payload->data + payload->size - width * from_end;
    uint32_t vertices = loose_number(reference->mesh, "vertex_count");
    if (reference->use == USE_SKIN && (width == 4 || width == 12 || width == 32))
        edit_skin(dice, record, reference);
    else if (reference->use == USE_INDICES || (reference->use == USE_DELTA && ONE_IN(dice, 2)))
        edit_index(dice, record, MIN(width, 4), vertices);
    else if (width >= 4 && !ONE_IN(dice, 4))
        edit_float(dice, record + 4 * roll(dice, width / 4));
    else
        edit_integer(dice, record + roll(dice, width), 1);
}

void edit_referenced_payload(struct mutator *mutator, struct draft *draft,
                             const struct reference *reference)
{
    struct dice *dice = &mutator->dice;
    if (!reference || loose_u32(reference->id) >= draft->payload_count)
        return;
    uint32_t id = loose_u32(reference->id), kind = roll(dice, 12);
    struct bytes *payload = &draft->payloads[id];
    bool fits = payload_fits(reference, *payload);
    if (kind == 0)
        draft->compressed[id] = !draft->compressed[id];
    else if (kind == 1)
        bytes_resize(payload, ONE_IN(dice, 2) ? payload->size + 1 : roll(dice, payload->size));
    else if (kind == 2 || !fits || !reference->count)
        edit_bytes(mutator, payload);
    else if (kind < 5 && reference->use == USE_DELTA)
        edit_delta_header(mutator, payload);
    else
        edit_record(dice, payload, reference);
}

void edit_payload(struct mutator *mutator, struct draft *draft, unsigned uses)
{
    struct dice *dice = &mutator->dice;
    struct references references;
    find_references(&references, draft);
    const struct reference *reference = NULL;
    for (uint32_t i = 0, seen = 0; i < references.count; i++) {
        if (uses >> references.items[i].use & 1 && ONE_IN(dice, ++seen))
            reference = &references.items[i];
    }
    edit_referenced_payload(mutator, draft, reference);
}

/* Compresses in two flushed parts, with any of the header's forms. */
static void add_frame(struct dice *dice, struct bytes *output, struct bytes content)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, ONE_IN(dice, 2));
    ZSTD_CCtx_setParameter(context, ZSTD_c_contentSizeFlag, !ONE_IN(dice, 20));
    ZSTD_CCtx_setParameter(context, ZSTD_c_windowLog, 10 + (int)roll(dice, 10));
    ZSTD_CCtx_setPledgedSrcSize(context, content.size);
    size_t start = output->size;
    bytes_resize(output, start + 2 * content.size + KIB);
    ZSTD_outBuffer to = {output->data, output->size, start};
    ZSTD_inBuffer from = {content.data, roll(dice, content.size), 0};
    ZSTD_compressStream2(context, &to, &from, ZSTD_e_flush);
    from.size = content.size;
    ZSTD_compressStream2(context, &to, &from, ZSTD_e_end);
    bytes_resize(output, to.pos);
    ZSTD_freeCCtx(context);
}

/* The input of bem_zstd: the size that the directory declares, as a u32, and the stored bytes. */
struct bytes mutate_frame(struct mutator *mutator, struct bytes input)
{
    struct dice *dice = &mutator->dice;
    struct bytes content = {0}, output = {0};
    if (input.size > 4 && load_u32(input.data) <= DRAFT_PAYLOAD_SIZE && ONE_IN(dice, 2) &&
        decode_frame(&content, input.data + 4, input.size - 4, load_u32(input.data))) {
        if (ONE_IN(dice, 4)) {
            size_t size = (size_t)1 << roll(dice, 19);
            bytes_resize(&content, size + roll(dice, 3) - 1);
        }
        edit_bytes(mutator, &content);
        bytes_add_number(&output, content.size, 4);
        add_frame(dice, &output, content);
        if (ONE_IN(dice, 20))
            add_frame(dice, &output, content);
    }
    bytes_free(&content);
    return output;
}
