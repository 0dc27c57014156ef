/* Reading JSON strictly. The trees are cJSON's to read, but their nodes live in an arena: never give
 * one to a function of cJSON that adds or frees. A number has no `valueint`. */
#ifndef MODREF_CORE_JSON_H
#define MODREF_CORE_JSON_H

#include "core/findings.h"

enum { JSON_MAX_DEPTH = 48 };

enum json_fault_kind {
    JSON_SOUND,
    JSON_SYNTAX,
    JSON_ESCAPED_NUL,
    JSON_TRAILING_NUL,
    JSON_TOO_DEEP,
    JSON_DUPLICATE_KEY
};

struct json_fault {
    enum json_fault_kind kind;
    bool is_overflow;    /* the syntax error is a number too large for an f64 */
    size_t offset;       /* in the text; a duplicate key has `pointer` instead */
    const char *pointer; /* NULL for the other kinds */
    const char *message; /* says what and where */
};

/* Parses RFC 8259 text, after a byte-order mark if there is one. The arena owns the tree. NULL
 * means a fault, or a failed job if fault->kind is JSON_SOUND. */
cJSON *json_parse(struct arena *arena, const char *text, size_t size, struct json_fault *fault);

/* The same for a text that wraps a document in one more level, which does not count as depth. */
cJSON *json_parse_wrapper(struct arena *arena, const char *text, size_t size,
                          struct json_fault *fault);

/* Parses a file of at most `limit` bytes; any fault fails the job with a message. */
cJSON *json_load(struct arena *arena, const char *path, uint64_t limit);

/* How a parsed number was written, unless that was as up to 15 plain digits: then NULL. */
static inline const char *json_spelling(const cJSON *number)
{
    return number->valuestring;
}

/* True for a number written without a fraction or an exponent. */
bool json_is_integer(const cJSON *json);
bool json_is_u32(const cJSON *json);

cJSON *json_get(const cJSON *object, const char *key);

/* Where a fault is, in a text that starts at `offset` of its file. */
struct place json_fault_place(const struct json_fault *fault, uint64_t offset);

/* A value, which may be absent, and its place. A child must not outlive its parent. */
struct field {
    struct job *job;
    const cJSON *json;
    struct place at;
    uint32_t index;    /* the position in the parent, inside JSON_FOR_EACH */
    enum rule_id rule; /* for a reader's own use; children inherit it */
};

struct field field_root(struct job *job, const cJSON *json);
struct field member(const struct field *object, const char *key);
struct field element(const struct field *array, uint32_t index);
uint32_t field_size(const struct field *container);

/* Visits the items of an array or the members of an object; a member's key is item.at.text. */
#define JSON_FOR_EACH(item, container)                                                             \
    for (struct field item = field_first(container); (item).json; field_next(&(item)))

static inline struct place item_place(const struct place *parent, const cJSON *json, uint32_t index)
{
    return json && json->string ? at_key(parent, json->string) : at_index(parent, index);
}

static inline struct field field_first(const struct field *container)
{
    const cJSON *json = container->json ? container->json->child : NULL;
    return (struct field){container->job, json, item_place(&container->at, json, 0), 0,
                          container->rule};
}

static inline void field_next(struct field *item)
{
    item->json = item->json->next;
    item->at = item_place(item->at.parent, item->json, ++item->index);
}

#endif
