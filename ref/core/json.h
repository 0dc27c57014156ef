/* Reading JSON strictly. The trees are cJSON's to read, but their nodes live in an arena: never
 * give one to a function of cJSON that adds or frees. A number has no `valueint`. */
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

/* As cJSON_IsNumber and its kin, without their call into another library. */
static inline bool json_is(const cJSON *json, int type)
{
    return json && json->type & type;
}

/* True for a number written without a fraction or an exponent. */
static inline bool json_is_integer(const cJSON *json)
{
    return json_is(json, cJSON_Number) &&
           (!json_spelling(json) || !strpbrk(json_spelling(json), ".eE"));
}

static inline bool json_is_u32(const cJSON *json)
{
    return json_is_integer(json) && json->valuedouble >= 0 && json->valuedouble <= UINT32_MAX;
}

cJSON *json_get(const cJSON *object, const char *key);
/* Whether that member is that string. */
bool json_says(const cJSON *object, const char *key, const char *word);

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

static inline struct field field_first(const struct field *container)
{
    const cJSON *json = container->json ? container->json->child : NULL;
    const char *key = json ? json->string : NULL;
    return (struct field){container->job,
                          json,
                          {key ? AT_KEY : AT_INDEX, &container->at, key, 0},
                          0,
                          container->rule};
}

/* Member by member, since copying a place that has just been made stalls the processor. */
static inline void field_next(struct field *item)
{
    item->json = item->json->next;
    item->at.number = ++item->index;
    item->at.text = item->json ? item->json->string : NULL;
    item->at.kind = item->at.text ? AT_KEY : AT_INDEX;
}

#endif
