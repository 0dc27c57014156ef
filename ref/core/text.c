#include "core/text.h"

#include <stdlib.h>

static bool reserve(struct text *text, size_t extra)
{
    size_t needed = text->length + MIN(extra, SIZE_MAX / 2) + 1;
    if (needed <= text->capacity) {
        ASAN_UNPOISON_MEMORY_REGION(text->bytes + text->length, needed - text->length);
        return true;
    }
    size_t capacity = MAX(needed, text->capacity * 2);
    char *bytes = arena_resize(text->arena, text->bytes, capacity, 1);
    if (!bytes)
        return false;
    text->bytes = fence_after(bytes, needed, capacity);
    text->capacity = capacity;
    return true;
}

void text_add_list(struct text *text, const char *format, va_list arguments)
{
    char usual[256];
    va_list first;
    va_copy(first, arguments);
    size_t length = (size_t)vsnprintf(usual, sizeof usual, format, first);
    va_end(first);
    if (length < sizeof usual)
        text_add_bytes(text, usual, length);
    else if (reserve(text, length))
        text->length +=
            (size_t)vsnprintf(text->bytes + text->length, length + 1, format, arguments);
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

void text_add_bytes(struct text *text, const void *bytes, size_t size)
{
    if (!reserve(text, size))
        return;
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
}

const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

const char *format_string(struct arena *arena, const char *format, ...)
{
    struct text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *copy_text(struct arena *arena, const char *bytes, size_t length)
{
    struct text text = {.arena = arena};
    text_add_bytes(&text, bytes, length);
    return text_string(&text);
}

const char *copy_string(struct arena *arena, const char *string)
{
    return copy_text(arena, string, strlen(string));
}

const char *lower_case(struct arena *arena, const char *string)
{
    struct text text = {.arena = arena};
    text_add_bytes(&text, string, strlen(string));
    for (size_t i = 0; i < text.length; i++)
        text.bytes[i] = to_lower(text.bytes[i]);
    return text_string(&text);
}

bool equal_ignoring_case(const char *a, const char *b)
{
    for (; to_lower(*a) == to_lower(*b); a++, b++) {
        if (!*a)
            return true;
    }
    return false;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static const char *tail(const char *string, size_t length)
{
    size_t whole = strlen(string);
    return string + whole - MIN(whole, length);
}

bool ends_with(const char *string, const char *suffix)
{
    return equal(tail(string, strlen(suffix)), suffix);
}

bool ends_with_ignoring_case(const char *string, const char *suffix)
{
    return equal_ignoring_case(tail(string, strlen(suffix)), suffix);
}

int word_index(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++) {
        if (equal(word, words[i]))
            return i;
    }
    return -1;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_strings(const char **strings, size_t count)
{
    if (count > 1)
        qsort(strings, count, sizeof *strings, compare_strings);
}

const char *scan_decimal(const char *text, uint64_t *value)
{
    for (*value = 0; is_digit(*text); text++) {
        unsigned digit = (unsigned)(*text - '0');
        *value = *value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : *value * 10 + digit;
    }
    return text;
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point)
{
    static const uint32_t shortest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || length > size)
        return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    *code_point = value;
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < shortest[length] || value > 0x10FFFF || surrogate ? 0 : length;
}

size_t utf8_encode(char *bytes, uint32_t code_point)
{
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(leads[length] | code_point);
    return length;
}

bool is_utf8(const char *bytes, size_t size)
{
    size_t length = 1;
    for (size_t at = 0; length && at < size && bytes[at]; at += length)
        length = utf8_decode(bytes + at, size - at, &(uint32_t){0});
    return length > 0;
}

size_t bom_length(const char *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

const char *format_grouped(char *buffer, uint64_t number)
{
    char *start = buffer + NUMBER_SIZE - 1;
    for (int digits = 0; number || !digits; digits++, number /= 10) {
        if (digits && digits % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + number % 10);
    }
    return start;
}

const char *format_size(char *buffer, uint64_t bytes)
{
    if (bytes < KIB) {
        snprintf(buffer, NUMBER_SIZE, "%" PRIu64 " B", bytes);
        return buffer;
    }
    uint64_t unit = bytes < MIB ? KIB : MIB;
    uint64_t tenths = bytes / unit * 10 + (bytes % unit * 10 + unit / 2) / unit;
    snprintf(buffer, NUMBER_SIZE, "%" PRIu64 ".%" PRIu64 " %s", tenths / 10, tenths % 10,
             unit == KIB ? "KiB" : "MiB");
    return buffer;
}
