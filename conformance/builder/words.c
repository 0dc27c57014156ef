#include "words.h"

#include "bytes.h"
#include "scratch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) && same(text + strlen(text) - strlen(suffix), suffix);
}

bool listed(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static const char *closing_quote(const char *opening)
{
    const char *at = opening + 1;
    for (; *at != *opening; at++) {
        if (*at == '\0')
            die("unclosed quote at %.40s", opening);
        if (*opening == '"' && at[0] == '\\' && at[1])
            at++;
    }
    return at;
}

const char *find_outside(const char *text, const char *stops)
{
    int depth = 0;
    const char *at = text;
    for (; *at && (depth > 0 || !strchr(stops, *at)); at++) {
        if (*at == '"' || *at == '\'')
            at = closing_quote(at);
        else if (*at == '(' || *at == '[' || *at == '{')
            depth++;
        else if (*at == ')' || *at == ']' || *at == '}')
            depth--;
    }
    if (depth != 0)
        die("unbalanced brackets in %.60s", text);
    return at;
}

char *next_word(const char **cursor)
{
    const char *start = *cursor + strspn(*cursor, BLANKS);
    const char *end = find_outside(start, BLANKS);
    *cursor = end + strspn(end, BLANKS);
    return end == start ? NULL : text_copy(start, (size_t)(end - start));
}

char *need_word(const char **cursor)
{
    char *word = next_word(cursor);
    if (!word)
        die("an argument is missing");
    return word;
}

static uint64_t sum(const char **at);

static uint64_t operand(const char **at)
{
    if (**at == '-') {
        ++*at;
        return 0 - operand(at);
    }
    if (**at == '(') {
        ++*at;
        uint64_t inner = sum(at);
        if (*(*at)++ != ')')
            die("a closing bracket is missing");
        return inner;
    }
    if (!isdigit((unsigned char)**at))
        die("expected a number at '%.40s'", *at);
    char *end;
    uint64_t value = strtoull(*at, &end, starts_with(*at, "0x") ? 16 : 10);
    int shift = *end == 'K' ? 10 : *end == 'M' ? 20 : *end == 'G' ? 30 : 0;
    *at = shift ? end + 1 : end;
    return value << shift;
}

static uint64_t power(const char **at)
{
    uint64_t base = operand(at), value = 1;
    if (**at != '^')
        return base;
    ++*at;
    for (uint64_t exponent = operand(at); exponent > 0; exponent--)
        value *= base;
    return value;
}

static uint64_t product(const char **at)
{
    uint64_t value = power(at);
    while (**at == '*' || **at == '/' || **at == '%') {
        char sign = *(*at)++;
        uint64_t right = power(at);
        if (sign == '*')
            value *= right;
        else if (right == 0)
            die("division by zero");
        else
            value = sign == '/' ? value / right : value % right;
    }
    return value;
}

static uint64_t sum(const char **at)
{
    uint64_t value = product(at);
    while (**at == '+' || **at == '-')
        value = *(*at)++ == '+' ? value + product(at) : value - product(at);
    return value;
}

int64_t evaluate(const char *expression)
{
    const char *at = expression;
    uint64_t value = sum(&at);
    if (*at)
        die("'%s' is not arithmetic", expression);
    return (int64_t)value;
}

double real_number(const char *word)
{
    char *end;
    double value = strtod(word, &end);
    if (end == word || *end)
        die("'%s' is not a number", word);
    return value;
}

char *substitute(const char *text, const char *name, const char *value)
{
    bytes out = {0};
    size_t length = strlen(name);
    for (const char *sign; (sign = strchr(text, '$'));) {
        put(&out, text, (size_t)(sign - text));
        bool matches = starts_with(sign + 1, name) && !isalpha((unsigned char)sign[1 + length]);
        put_text(&out, matches ? value : "$");
        text = sign + 1 + (matches ? length : 0);
    }
    put_text(&out, text);
    return bytes_text(&out);
}

char *bind(const char *text, const char *names, const char *arguments)
{
    char *bound = text_copy(text, strlen(text));
    if (!*names && *arguments)
        die("unexpected arguments: %.60s", arguments);
    for (const char *name; (name = next_word(&names));)
        bound = substitute(bound, name, *names ? need_word(&arguments) : arguments);
    return bound;
}

/* Quotes do not count here: a repetition may stand inside a string. */
static const char *closing_bracket(const char *opening)
{
    char closer = *opening == '(' ? ')' : '}';
    int depth = 0;
    for (const char *at = opening; *at; at++) {
        depth += (*at == *opening) - (*at == closer);
        if (depth == 0)
            return at;
    }
    die("unclosed $%.40s", opening);
}

static void put_repetition(bytes *out, const char *inside)
{
    const char *space = strpbrk(inside, BLANKS);
    if (!space)
        die("${%s} has nothing to repeat", inside);
    char *head = expand(text_copy(inside, (size_t)(space - inside)));
    char *less = strchr(head, '<');
    int64_t count = evaluate(less ? less + 1 : head);
    const char *name = less ? text_copy(head, (size_t)(less - head)) : NULL;
    const char *unit = name ? space + 1 : expand(space + 1);
    for (long long i = 0; i < count; i++)
        put_text(out, name ? expand(substitute(unit, name, text_format("%lld", i))) : unit);
}

char *expand(const char *text)
{
    bytes out = {0};
    for (const char *sign; (sign = strchr(text, '$'));) {
        put(&out, text, (size_t)(sign - text));
        if (sign[1] != '(' && sign[1] != '{') {
            put_text(&out, "$");
            text = sign + 1;
            continue;
        }
        const char *end = closing_bracket(sign + 1);
        const char *inside = text_copy(sign + 2, (size_t)(end - sign - 2));
        if (sign[1] == '(')
            put_text(&out, text_format("%lld", (long long)evaluate(expand(inside))));
        else
            put_repetition(&out, inside);
        text = end + 1;
    }
    put_text(&out, text);
    return bytes_text(&out);
}
