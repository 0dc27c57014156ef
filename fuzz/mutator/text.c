/* Edits of a text by its own units, elements or lines, which byte edits seldom keep whole. */
#include "mutator/mutator.h"

struct span {
    size_t start, end;
};

static bool opens_element(struct bytes text, size_t at)
{
    return at + 1 < text.size && text.data[at] == '<' && text.data[at + 1] != '/';
}

/* A line; or in XML, the element that a tag opens, with all that it holds. */
static struct span any_unit(struct dice *dice, struct bytes text)
{
    bool is_xml = text.data[0] == '<';
    size_t start = roll(dice, text.size);
    while (start > 0 && (is_xml ? !opens_element(text, start) : text.data[start - 1] != '\n'))
        start--;
    size_t end = start + 1;
    for (int depth = 1; end < text.size; end++) {
        uint8_t last = text.data[end - 1], next = text.data[end];
        depth += last == '<' && end > start + 1 ? (next == '/' ? -1 : 1) : 0;
        depth -= last == '/' && next == '>';
        if (is_xml ? next == '>' && depth <= 0 : next == '\n')
            return (struct span){start, end + 1};
    }
    return (struct span){start, text.size};
}

/* The text with `copies` of a piece in place of a span. */
static struct bytes with_copies(struct bytes text, struct span place, struct bytes source,
                                struct span piece, size_t copies)
{
    size_t length = piece.end - piece.start;
    struct bytes output = {0};
    bytes_add(&output, text.data, place.start);
    bytes_resize(&output, place.start + copies * length);
    for (size_t i = 0; i < copies; i++)
        memcpy(output.data + place.start + i * length, source.data + piece.start, length);
    bytes_add(&output, text.data + place.end, text.size - place.end);
    return output;
}

struct bytes mutate_text(struct mutator *mutator, struct bytes input)
{
    struct dice *dice = &mutator->dice;
    /* The engine's byte edits get half of the inputs that come without another to borrow from. */
    if (!input.size || (!mutator->other.size && ONE_IN(dice, 2)))
        return (struct bytes){0};
    struct span place = any_unit(dice, input);
    uint32_t kind = roll(dice, 16);
    if (kind == 0) {
        /* A few bytes, so often that a name or a line outgrows a buffer. */
        size_t start = roll(dice, input.size), length = 1 + roll(dice, MIN(8, input.size - start));
        struct span piece = {start, start + length};
        return with_copies(input, piece, input, piece, (64U << roll(dice, 9)) / length);
    }
    struct bytes source = mutator->other.size && !ONE_IN(dice, 4) ? mutator->other : input;
    struct span piece = any_unit(dice, source);
    if (kind >= 8)
        place.start = place.end = ONE_IN(dice, 2) ? place.start : place.end;
    return with_copies(input, place, source, piece, kind >= 3);
}
