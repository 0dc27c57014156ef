/* The page's arrays. Each is stored once, little-endian and in Base64, and JSON names it by its
 * number. A NULL array becomes null. */
#ifndef MODREF_VIEWER_BLOBS_H
#define MODREF_VIEWER_BLOBS_H

#include "core/json_write.h"
#include "viewer/page.h"

void page_write(struct page *page, const char *text);

uint32_t store_blob(struct page *page, const uint8_t *bytes, size_t size);

/* `items` are integers or floats of `item_size` bytes each, in the machine's byte order. Gives the
 * number that it has added. */
uint32_t add_blob(struct page *page, cJSON *parent, const char *key, const void *items,
                  size_t count, size_t item_size);
#define ADD_BLOB(page, parent, key, items, count)                                                  \
    add_blob(page, parent, key, items, count, sizeof *(items))

/* NONE becomes null. */
void add_index(cJSON *parent, const char *key, uint32_t index);

#endif
