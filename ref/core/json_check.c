/* spec/bem.md 3.1: the grammar of a JSON text, checked strictly before cJSON reads it. */
#include "core/json_check.h"

#include "core/text.h"

#include <math.h>

/* Up to this many digits, a double holds the integer exactly. */
enum { PLAIN_DIGITS = 15 };

struct scanner {
    struct arena *scratch;
    const char *at, *end;
    size_t numbers_seen;
    struct json_survey *survey;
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

static void skip_space(struct scanner *scanner)
{
    while (peek(scanner) <= ' ' && next_is_one_of(scanner, " \t\r\n"))
        scanner->at++;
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
static bool check_escape(struct scanner *scanner)
{
    const char *start = scanner->at++;
    if (next_is_one_of(scanner, "\"\\/bfnrt")) {
        scanner->at++;
        return true;
    }
    scanner->at = start;
    int32_t unit = take_code_unit(scanner);
    if (unit < 0)
        return fail(scanner, "a backslash starts no valid escape");
    if (unit == 0)
        return fail_as(scanner, JSON_ESCAPED_NUL, "a string holds \\u0000");
    if (unit < 0xD800 || unit > 0xDFFF)
        return true;
    int32_t low = unit < 0xDC00 ? take_code_unit(scanner) : -1;
    return (low >= 0xDC00 && low <= 0xDFFF) || fail(scanner, "a surrogate escape has no partner");
}

/* bem.md 3.1: a string is well-formed UTF-8 without a raw control character. The opening quote has
 * been taken. */
static bool check_string(struct scanner *scanner)
{
    while (!take(scanner, "\"")) {
        if (!remaining(scanner))
            return fail(scanner, "the text ends inside a string");
        uint32_t code_point = (uint8_t)*scanner->at;
        size_t length =
            code_point < 0x80 ? 1 : utf8_decode(scanner->at, remaining(scanner), &code_point);
        if (!length)
            return fail(scanner, "a string is not UTF-8");
        if (code_point < ' ')
            return fail(scanner, "a string holds a raw control character");
        if (code_point != '\\')
            scanner->at += length;
        else if (!check_escape(scanner))
            return false;
    }
    return true;
}

/* bem.md 3.1: a number has RFC 8259's form, so no leading zeros, and is finite as an f64. */
static bool check_number(struct scanner *scanner)
{
    struct spelled_number number = {.ordinal = scanner->numbers_seen++, .text = scanner->at};
    while (is_digit(peek(scanner)))
        scanner->at++;
    size_t digits = (size_t)(scanner->at - number.text);
    bool padded = digits > 1 && *number.text == '0';
    if (digits && digits <= PLAIN_DIGITS && !padded && !next_is_one_of(scanner, ".eE"))
        return true;

    scanner->at = number.text;
    number.length = scan_number(scanner->at, remaining(scanner), &number.value);
    if (!number.length)
        return fail(scanner, "a number is malformed");
    if (!isfinite(number.value)) {
        fail(scanner, "a number is too large");
        scanner->fault.is_overflow = true;
        return false;
    }
    scanner->at += number.length;
    struct spelled_number *kept = LIST_ADD(scanner->scratch, scanner->survey->spelled);
    if (kept)
        *kept = number;
    return kept != NULL;
}

static bool check_key(struct scanner *scanner)
{
    skip_space(scanner);
    if (!take(scanner, "\""))
        return fail(scanner, "a key in double quotes is expected");
    if (!check_string(scanner))
        return false;
    skip_space(scanner);
    return take(scanner, ":") || fail(scanner, "a colon is expected");
}

static bool check_value(struct scanner *scanner, int depth);

/* bem.md 3.1: commas stand between items, and not after the last. The opening bracket has been
 * taken. */
static bool check_container(struct scanner *scanner, bool is_object, int depth)
{
    const char *close = is_object ? "}" : "]";
    skip_space(scanner);
    if (take(scanner, close))
        return true;
    do {
        if ((is_object && !check_key(scanner)) || !check_value(scanner, depth + 1))
            return false;
        skip_space(scanner);
    } while (take(scanner, ","));
    return take(scanner, close) ||
           fail(scanner, is_object ? "a comma or } is expected" : "a comma or ] is expected");
}

/* bem.md 3.1: no value, scalar or not, lies deeper than 48. */
static bool check_value(struct scanner *scanner, int depth)
{
    skip_space(scanner);
    scanner->survey->value_count++;
    if (depth > JSON_MAX_DEPTH) {
        scanner->fault =
            (struct json_fault){.kind = JSON_TOO_DEEP, .message = "a value lies deeper than 48"};
        return false;
    }
    if (peek(scanner) == '-' || is_digit(peek(scanner)))
        return check_number(scanner);
    if (take(scanner, "\""))
        return check_string(scanner);
    if (next_is_one_of(scanner, "{["))
        return check_container(scanner, *scanner->at++ == '{', depth);
    return take(scanner, "true") || take(scanner, "false") || take(scanner, "null") ||
           fail(scanner, "a value is expected");
}

/* bem.md 3.1: only white space follows the value. A NUL there breaks a rule of its own. */
static bool check_text(struct scanner *scanner, int root_depth)
{
    if (!check_value(scanner, root_depth))
        return false;
    skip_space(scanner);
    if (!remaining(scanner))
        return true;
    return *scanner->at ? fail(scanner, "text follows the value")
                        : fail_as(scanner, JSON_TRAILING_NUL, "a NUL byte follows the value");
}

bool json_check(struct arena *scratch, const char *text, size_t size, int root_depth,
                struct json_survey *survey, struct json_fault *fault)
{
    struct scanner scanner = {
        .scratch = scratch, .at = text + bom_length(text, size), .end = text + size};
    scanner.survey = survey;
    bool is_sound = check_text(&scanner, root_depth);
    *fault = scanner.fault;
    fault->offset = (size_t)(scanner.at - text);
    return is_sound;
}
