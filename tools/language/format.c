/* add_in_chinese of translate.h. Here the format is known, so no value is mistaken for text. */
#include "language/entry.h"
#include "language/translate.h"

/* How much the format prints before `end`. */
static size_t printed_length(struct arena *arena, const char *format, const char *end,
                             va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    int length = vsnprintf(NULL, 0, copy_text(arena, format, (size_t)(end - format)), copy);
#pragma GCC diagnostic pop
    va_end(copy);
    return (size_t)MAX(length, 0);
}

/* The format as the catalogue has it: %d for an integer, %s for any other value. */
static const char *with_plain_holes(struct arena *arena, const char *format,
                                    struct span conversions[MOST_HOLES])
{
    struct text english = {.arena = arena};
    size_t count = 0;
    for (const char *at; count < MOST_HOLES && (at = strchr(format, '%'));) {
        const char *letter = at + 1 + strspn(at + 1, "-+#0123456789.*hlzI");
        const char *hole = *letter == '%' ? "" : strchr("diu", *letter) ? "d" : "s";
        text_add(&english, "%.*s%%%s", (int)(at - format), format, hole);
        format = letter + 1;
        if (*hole)
            conversions[count++] = (struct span){at, format};
    }
    text_add(&english, "%s", format);
    return text_string(&english);
}

void add_in_chinese(struct text *text, const char *format, va_list arguments)
{
    struct arena scratch = {.job = text->arena->job};
    size_t indent = starts_with(format, "  ") ? strspn(format, " ") : 0;
    struct span conversions[MOST_HOLES] = {0}, values[MOST_HOLES] = {0};
    const struct entry *entry =
        find_entry(with_plain_holes(&scratch, format + indent, conversions));
    struct text english = {.arena = &scratch};
    va_list copy;
    va_copy(copy, arguments);
    text_add_list(entry ? &english : text, format, copy);
    va_end(copy);
    for (struct hole hole = first_hole(english.length ? entry->chinese : ""); is_hole(hole);
         hole = next_hole(hole)) {
        struct span conversion = conversions[hole.value];
        if (!conversion.start)
            continue;
        size_t start = printed_length(&scratch, format, conversion.start, arguments);
        size_t end = printed_length(&scratch, format, conversion.end, arguments);
        const char *value = copy_text(&scratch, english.bytes + start, MAX(start, end) - start);
        values[hole.value] =
            whole(is_translated(hole, whole(value)) ? to_chinese(&scratch, value) : value);
    }
    if (entry) {
        text_add_bytes(text, format, indent);
        fill_entry(text, entry, values);
    }
    arena_clear(&scratch);
}
