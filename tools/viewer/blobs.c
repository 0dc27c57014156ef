#include "viewer/blobs.h"

#include "core/output.h"
#include "core/text.h"

#include <sha2.h>

enum { GROUPS_AT_ONCE = 1024 };

void page_write(struct page *page, const char *text)
{
    output_write(page->output, text, strlen(text));
}

/* One to three bytes become four characters. */
static void encode_group(const uint8_t *bytes, size_t count, char *out)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint32_t)bytes[i] << (16 - 8 * i);
    for (size_t i = 0; i < 4; i++)
        out[i] = digits[i <= count ? bits >> (18 - 6 * i) & 63 : 64];
}

static void write_base64(struct page *page, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        char text[4 * GROUPS_AT_ONCE];
        size_t length = 0;
        for (; at < size && length < sizeof text; at += 3, length += 4)
            encode_group(&bytes[at], MIN(size - at, 3), &text[length]);
        output_write(page->output, text, length);
    }
}

uint32_t store_blob(struct page *page, const uint8_t *bytes, size_t size)
{
    char digest[SHA256_DIGEST_STRING_LENGTH];
    uint32_t known = names_find(&page->blob_digests, SHA256Data(bytes, size, digest));
    if (known != NONE)
        return known;
    names_add(&page->blob_digests, copy_string(page->arena, digest), page->blob_count);
    page_write(page, "<script type=\"text/plain\" class=\"blob\">");
    write_base64(page, bytes, size);
    page_write(page, "</script>\n");
    return page->blob_count++;
}

uint32_t add_blob(struct page *page, cJSON *parent, const char *key, const void *items,
                  size_t count, size_t item_size)
{
    /* Byte i of this number is i, so in memory it says which byte of an item lies where. */
    static const uint64_t ranks = 0x0706050403020100;
    uint8_t order[sizeof ranks];
    memcpy(order, &ranks, sizeof order);
    uint8_t *bytes = items ? arena_alloc(page->arena, count, item_size) : NULL;
    for (size_t at = 0; bytes && at < count * item_size; at += item_size) {
        for (size_t i = 0; i < item_size; i++)
            bytes[at + (order[i] & (item_size - 1))] = ((const uint8_t *)items)[at + i];
    }
    uint32_t blob = bytes ? store_blob(page, bytes, count * item_size) : NONE;
    add_index(parent, key, blob);
    arena_release(page->arena, bytes);
    return blob;
}

void add_index(cJSON *parent, const char *key, uint32_t index)
{
    if (index == NONE)
        json_add_string(parent, key, NULL);
    else
        json_add_count(parent, key, index);
}
