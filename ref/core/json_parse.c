/* spec/bem.md 3.1: the grammar of a JSON text, read strictly into a tree of cJSON nodes. cJSON's
 * own parser lets by much that the rules forbid, and loses how a number was written. */
#include "core/json_parse.h"

#include "core/text.h"

#include <math.h>

/* Up to this many digits, a double holds the integer exactly. */
enum { PLAIN_DIGITS = 15 };

struct scanner {
    const char *at, *end;
    struct arena *arena;
    struct pool pool;
    struct json_fault fault;
};

static bool fail_as(struct scanner *scanner, enum json_fault_kind kind, const char *message)
{
    scanner->fault = (struct json_fault){.kind = kind, .message = message};
    return false;
}

static bool fail(struct scanner *scanner, const char *message)
{
    return fail_as(scanner, JSON_SYNTAX, message);
}

static size_t remaining(const struct scanner *scanner)
{
    return (size_t)(scanner->end - scanner->at);
}

/* NUL at the end. */
static char peek(const struct scanner *scanner)
{
    return *(remaining(scanner) ? scanner->at : "");
}

static bool next_is_one_of(const struct scanner *scanner, const char *characters)
{
    while (*characters && *characters != peek(scanner))
        characters++;
    return *characters;
}

static inline bool take(struct scanner *scanner, const char *token)
{
    size_t length = strlen(token);
    if (remaining(scanner) < length || memcmp(scanner->at, token, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static inline void skip_space(struct scanner *scanner)
{
    while (peek(scanner) <= ' ' && next_is_one_of(scanner, " \t\r\n"))
        scanner->at++;
}

/* With a NUL after them. NULL if the job has no memory. */
static inline char *keep_bytes(struct scanner *scanner, const char *bytes, size_t length)
{
    char *copy = arena_cut(scanner->arena, &scanner->pool, length + 1);
    return copy ? memcpy(copy, bytes, length) : NULL;
}

/* The code unit of a \uXXXX escape, or -1. */
static int32_t take_code_unit(struct scanner *scanner)
{
    if (!take(scanner, "\\u"))
        return -1;
    int32_t unit = 0;
    for (int i = 0; i < 4; i++, scanner->at++) {
        if (!next_is_one_of(scanner, "0123456789abcdefABCDEF"))
            return -1;
        char digit = to_lower(*scanner->at);
        unit = unit * 16 + (is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return unit;
}

/* bem.md 3.1: an escape is one of RFC 8259's, is not \u0000, and is not half of a surrogate
 * pair. */
static bool read_escape(struct scanner *scanner, uint32_t *code_point)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = scanner->at++;
    if (next_is_one_of(scanner, letters)) {
        *code_point = (uint8_t)meanings[strchr(letters, *scanner->at++) - letters];
        return true;
    }
    scanner->at = start;
    int32_t unit = take_code_unit(scanner);
    if (unit < 0)
        return fail(scanner, "a backslash starts no valid escape");
    if (unit == 0)
        return fail_as(scanner, JSON_ESCAPED_NUL, "a string holds \\u0000");
    *code_point = (uint32_t)unit;
    if (unit < 0xD800 || unit > 0xDFFF)
        return true;
    int32_t low = unit < 0xDC00 ? take_code_unit(scanner) : -1;
    *code_point = (uint32_t)(0x10000 + (unit - 0xD800) * 0x400 + (low - 0xDC00));
    return (low >= 0xDC00 && low <= 0xDFFF) || fail(scanner, "a surrogate escape has no partner");
}

/* In place, since no escape is shorter than its meaning. All have been found valid. */
static void resolve_escapes(char *string)
{
    struct scanner scanner = {.at = string, .end = string + strlen(string)};
    while (remaining(&scanner)) {
        uint32_t code_point;
        if (*scanner.at == '\\' && read_escape(&scanner, &code_point))
            string += utf8_encode(string, code_point);
        else
            *string++ = *scanner.at++;
    }
    *string = '\0';
}

/* Skips the ASCII characters of a string that stand for themselves. */
static void skip_plain_characters(struct scanner *scanner)
{
    const char *at = scanner->at;
    while (at < scanner->end && (int8_t)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    scanner->at = at;
}

/* bem.md 3.1: a string is well-formed UTF-8 without a raw control character. The opening quote has
 * been taken. */
static bool read_quoted(struct scanner *scanner, char **string)
{
    const char *start = scanner->at;
    bool has_escape = false;
    for (skip_plain_characters(scanner); !take(scanner, "\""); skip_plain_characters(scanner)) {
        if (!remaining(scanner))
            return fail(scanner, "the text ends inside a string");
        uint32_t code_point;
        size_t length = utf8_decode(scanner->at, remaining(scanner), &code_point);
        if (!length)
            return fail(scanner, "a string is not UTF-8");
        if (code_point < ' ')
            return fail(scanner, "a string holds a raw control character");
        has_escape |= code_point == '\\';
        if (code_point != '\\')
            scanner->at += length;
        else if (!read_escape(scanner, &code_point))
            return false;
    }
    *string = keep_bytes(scanner, start, (size_t)(scanner->at - 1 - start));
    if (*string && has_escape)
        resolve_escapes(*string);
    return *string != NULL;
}

/* bem.md 3.1: a number has RFC 8259's form, so no leading zeros, and is finite as an f64. */
static bool read_number(struct scanner *scanner, cJSON *number)
{
    const char *start = scanner->at;
    int64_t integer = 0;
    while (is_digit(peek(scanner)) && scanner->at - start < PLAIN_DIGITS)
        integer = integer * 10 + (*scanner->at++ - '0');
    number->valuedouble = (double)integer;
    bool padded = scanner->at - start > 1 && *start == '0';
    char next = peek(scanner);
    if (*start != '-' && !padded && !is_digit(next) && next != '.' && to_lower(next) != 'e')
        return true;

    scanner->at = start;
    size_t length = scan_number(start, remaining(scanner), &number->valuedouble);
    if (!length)
        return fail(scanner, "a number is malformed");
    if (!isfinite(number->valuedouble)) {
        fail(scanner, "a number is too large");
        scanner->fault.is_overflow = true;
        return false;
    }
    scanner->at += length;
    number->valuestring = keep_bytes(scanner, start, length);
    return number->valuestring != NULL;
}

static bool read_key(struct scanner *scanner, char **key)
{
    skip_space(scanner);
    if (!take(scanner, "\""))
        return fail(scanner, "a key in double quotes is expected");
    if (!read_quoted(scanner, key))
        return false;
    skip_space(scanner);
    return take(scanner, ":") || fail(scanner, "a colon is expected");
}

/* As cJSON links them: the first item's `prev` is the last. */
static cJSON *add_item(struct scanner *scanner, cJSON *container)
{
    cJSON *item = arena_cut(scanner->arena, &scanner->pool, sizeof *item);
    if (!item)
        return NULL;
    if (container->child) {
        item->prev = container->child->prev;
        item->prev->next = item;
    } else {
        container->child = item;
    }
    return container->child->prev = item;
}

static bool read_value(struct scanner *scanner, cJSON *value, int depth);

/* bem.md 3.1: commas stand between items, and not after the last. The opening bracket has been
 * taken. */
static bool read_items(struct scanner *scanner, cJSON *container, int depth)
{
    bool is_object = container->type == cJSON_Object;
    skip_space(scanner);
    if (is_object ? take(scanner, "}") : take(scanner, "]"))
        return true;
    do {
        cJSON *item = add_item(scanner, container);
        if (!item || (is_object && !read_key(scanner, &item->string)) ||
            !read_value(scanner, item, depth + 1))
            return false;
        skip_space(scanner);
    } while (take(scanner, ","));
    return is_object ? take(scanner, "}") || fail(scanner, "a comma or } is expected")
                     : take(scanner, "]") || fail(scanner, "a comma or ] is expected");
}

/* Takes a literal, or the mark that opens a string, an object or an array. */
static int take_type(struct scanner *scanner)
{
    return peek(scanner) == '-' || is_digit(peek(scanner)) ? cJSON_Number
           : take(scanner, "\"")                           ? cJSON_String
           : take(scanner, "{")                            ? cJSON_Object
           : take(scanner, "[")                            ? cJSON_Array
           : take(scanner, "true")                         ? cJSON_True
           : take(scanner, "false")                        ? cJSON_False
           : take(scanner, "null")                         ? cJSON_NULL
                                                           : cJSON_Invalid;
}

/* bem.md 3.1: no value, scalar or not, lies deeper than 48. */
static bool read_value(struct scanner *scanner, cJSON *value, int depth)
{
    skip_space(scanner);
    if (depth > JSON_MAX_DEPTH) {
        scanner->fault =
            (struct json_fault){.kind = JSON_TOO_DEEP, .message = "a value lies deeper than 48"};
        return false;
    }
    value->type = take_type(scanner);
    if (value->type == cJSON_Number)
        return read_number(scanner, value);
    if (value->type == cJSON_String)
        return read_quoted(scanner, &value->valuestring);
    if (value->type == cJSON_Object || value->type == cJSON_Array)
        return read_items(scanner, value, depth);
    return value->type != cJSON_Invalid || fail(scanner, "a value is expected");
}

/* bem.md 3.1: only white space follows the value. A NUL there breaks a rule of its own. */
static bool read_end(struct scanner *scanner)
{
    skip_space(scanner);
    if (!remaining(scanner))
        return true;
    return *scanner->at ? fail(scanner, "text follows the value")
                        : fail_as(scanner, JSON_TRAILING_NUL, "a NUL byte follows the value");
}

cJSON *json_read_text(struct arena *arena, const char *text, size_t size, int root_depth,
                      struct json_fault *fault)
{
    struct scanner scanner = {
        .at = text + bom_length(text, size), .end = text + size, .arena = arena};
    cJSON *root = NEW(arena, cJSON, 1);
    bool is_sound = root && read_value(&scanner, root, root_depth) && read_end(&scanner);
    *fault = scanner.fault;
    fault->offset = (size_t)(scanner.at - text);
    return is_sound ? root : NULL;
}
