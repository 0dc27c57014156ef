/* Real numbers from text and to it, for core/text.h. The C library does the rounding, but its
 * decimal point, whose spelling depends on the locale, is neither given to it nor taken from it. */
#include "core/text.h"

#include <math.h>
#include <stdlib.h>

/* No decimal needs more digits than this to round correctly, given a last sticky one. */
enum { SIGNIFICANT_DIGITS = 770, LARGEST_EXPONENT = 100000000 };

struct decimal {
    char digits[SIGNIFICANT_DIGITS + NUMBER_SIZE];
    size_t count;
    int64_t exponent;
};

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && is_digit(*at))
        at++;
    return at;
}

static void add_digits(struct decimal *decimal, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (decimal->count == SIGNIFICANT_DIGITS) {
            decimal->exponent++;
            if (*at != '0')
                decimal->digits[SIGNIFICANT_DIGITS - 1] = '1';
        } else if (decimal->count || *at != '0') {
            decimal->digits[decimal->count++] = *at;
        }
    }
}

/* `at` follows the letter e. Returns NULL if no digit does. */
static const char *add_exponent(struct decimal *decimal, const char *at, const char *end)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *last = skip_digits(at, end);
    if (last == at)
        return NULL;
    int64_t exponent = 0;
    for (; at < last; at++)
        exponent = MIN(exponent * 10 + (*at - '0'), LARGEST_EXPONENT);
    decimal->exponent += negative ? -exponent : exponent;
    return last;
}

size_t scan_number(const char *text, size_t size, double *value)
{
    const char *end = text + size;
    bool negative = size && *text == '-';
    const char *first = text + negative;
    const char *at = skip_digits(first, end);
    if (at == first || (*first == '0' && at - first > 1))
        return 0;

    struct decimal decimal;
    decimal.count = 0;
    decimal.exponent = 0;
    add_digits(&decimal, first, at);
    if (at < end && *at == '.') {
        first = at + 1;
        at = skip_digits(first, end);
        if (at == first)
            return 0;
        add_digits(&decimal, first, at);
        decimal.exponent -= at - first;
    }
    if (at < end && to_lower(*at) == 'e')
        at = add_exponent(&decimal, at + 1, end);
    if (!at)
        return 0;

    snprintf(decimal.digits + decimal.count, NUMBER_SIZE, "0e%" PRId64, decimal.exponent - 1);
    double magnitude = strtod(decimal.digits, NULL);
    *value = negative ? -magnitude : magnitude;
    return (size_t)(at - text);
}

static const char *with_plain_point(char *printed)
{
    char *point = printed + strspn(printed, "-0123456789");
    if (point > printed && is_digit(point[-1]) && *point && *point != 'e') {
        const char *fraction = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    return printed;
}

const char *format_significant(char *buffer, double value, int count)
{
    snprintf(buffer, REAL_SIZE, "%.*g", count, value);
    return with_plain_point(buffer);
}

const char *format_decimals(char *buffer, double value, int count)
{
    /* The buffer has no room for the digits of the largest values. */
    if (fabs(value) > 1e39)
        return format_significant(buffer, value, count + 1);
    snprintf(buffer, REAL_SIZE, "%.*f", count, value);
    return with_plain_point(buffer);
}
