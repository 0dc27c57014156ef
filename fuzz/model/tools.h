/* Bytes, dice and loose JSON for the mutator and the oracles. Neither uses the library's reader,
 * so that a fault in it cannot hide itself. Running out of memory aborts. */
#ifndef MODREF_FUZZ_MODEL_TOOLS_H
#define MODREF_FUZZ_MODEL_TOOLS_H

#include "core/basics.h"

#include <cJSON.h>

/* A zeroed one is empty. Once it has been resized, a NUL follows the data. */
struct bytes {
    uint8_t *data;
    size_t size;
};

void bytes_resize(struct bytes *bytes, size_t size); /* new bytes are 0 */
void bytes_add(struct bytes *bytes, const void *data, size_t size);
void bytes_add_number(struct bytes *bytes, uint64_t value, size_t width); /* little-endian */
void bytes_print(struct bytes *bytes, const char *format, ...) PRINTF_LIKE(2, 3);
bool bytes_equal(struct bytes bytes, const void *data, size_t size);
/* Takes over `edited`, unless that has no data: then this gives false. */
bool replace_bytes(struct bytes *bytes, struct bytes edited);
void bytes_free(struct bytes *bytes);

struct dice {
    uint64_t state;
};

/* A number below `bound`, or 0 if that is 0. */
uint32_t roll(struct dice *dice, size_t bound);
#define ONE_IN(dice, count) (roll(dice, count) == 0)
#define ONE_OF(dice, array) ((array)[roll(dice, COUNT_OF(array))])

/* These take any JSON, or NULL, and give NULL, "" or 0 for what is not there. */
cJSON *loose_member(const cJSON *object, const char *key);
cJSON *loose_first_member(const cJSON *object);
cJSON *loose_item(const cJSON *array, uint32_t index);
cJSON *loose_any_item(struct dice *dice, const cJSON *array);
uint32_t loose_count(const cJSON *array);
uint32_t loose_u32(const cJSON *number);
uint32_t loose_number(const cJSON *object, const char *key);
const char *loose_string(const cJSON *string);
bool loose_is(const cJSON *object, const char *key, const char *string);
/* The position of the item with that "id", or the length of the array. */
uint32_t loose_find(const cJSON *array, const char *id);
/* Takes over `value`. */
void loose_set(cJSON *object, const char *key, cJSON *value);

#define EACH(item, object, key)                                                                    \
    for (cJSON * (item) = loose_item(loose_member(object, key), 0); item; (item) = (item)->next)

#endif
