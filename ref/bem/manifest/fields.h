/* spec/bem.md 3.2: typed fields. Each reader reports what is wrong with its field, and then gives
 * false, NULL or NONE, so that no other check uses the value (1.4).
 *
 * Where field.rule is set, that rule takes the place of all the general ones. */
#ifndef MODREF_BEM_MANIFEST_FIELDS_H
#define MODREF_BEM_MANIFEST_FIELDS_H

#include "core/json.h"
#include "core/names.h"
#include "core/text.h"

/* Reports a rule at the place of a field. */
#define report_field(field, rule, ...) report((field).job, rule, (field).at, __VA_ARGS__)

/* What a message calls the field: its key, or "item 3 of KEY". */
enum { FIELD_NAME_SIZE = 160 };
#define name_of(field) format_field_name((char[FIELD_NAME_SIZE]){0}, (field).at)
const char *format_field_name(char *buffer, struct place at);

bool is_object(struct field field);
bool read_u32(struct field field, uint32_t *value);
bool read_bool(struct field field, bool *value);
const char *read_string(struct field field);
const char *read_str(struct field field);
const char *read_id(struct field field);
bool is_str(const cJSON *json);

/* The position of a word in a NULL-ended list. */
uint32_t read_word(struct field field, const char *const *words, enum rule_id rule);

#define ANY_LENGTH UINT32_MAX
bool is_list(struct field field, uint32_t least, uint32_t most, enum rule_id rule);

/* True also if the limit's rule is waived. */
bool is_within(struct field field, uint64_t count, uint64_t most, enum rule_id rule);

/* The first key of an object that a NULL-ended list lacks, or NULL. */
const char *stray_key(const cJSON *object, const char *const *keys);
/* An object of the listed keys, of which the first `required` must be there. */
bool has_exactly(struct field field, const char *const *keys, uint32_t required, enum rule_id rule);
/* bem.md 3.3: warns of each key that is not listed. */
void warn_of_metadata(struct field object, const char *const *keys);

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The ids of a list's items. A broken list answers no look-ups (1.4). */
struct id_list {
    struct names *ids;
    bool *broken;
};

/* Reads the id of item `index`, which no earlier item may have. */
const char *read_new_id(struct field field, struct id_list list, uint32_t index,
                        enum rule_id duplicate);
uint32_t read_reference(struct field field, struct id_list list, const char *what,
                        enum rule_id rule);

/* A position in a list of `count` items; NONE as the count stands for a broken list. */
uint32_t read_index(struct field field, uint32_t count, const char *what, enum rule_id rule);

/* An item for each of the list's. Without memory the list becomes absent, so loops skip it. */
#define NEW_ITEMS(arena, type, list, count) ((type *)new_items(arena, list, count, sizeof(type)))
void *new_items(struct arena *arena, struct field *list, uint32_t *count, size_t size);

#endif
