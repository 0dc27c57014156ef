#include "language/entry.h"

const struct entry *find_entry(const char *english)
{
    for (size_t i = 0; i < CATALOGUE_SIZE; i++) {
        if (*CATALOGUE[i].english == *english && equal(CATALOGUE[i].english, english))
            return &CATALOGUE[i];
    }
    return NULL;
}

static struct hole hole_from(const char *text, size_t value)
{
    for (const char *start = strchr(text, '%'); start; start = strchr(start + 1, '%')) {
        uint64_t number;
        const char *end = scan_decimal(start + 1, &number);
        bool is_numbered = number && *end == '$';
        end = is_numbered ? end + 1 : start + 1;
        struct hole hole = {.value = (size_t)MIN(is_numbered ? number - 1 : value, MOST_HOLES - 1)};
        hole.use = *end == '#'              ? PHRASE
                   : *end == '+'            ? WORD_OR_PHRASE
                   : starts_with(end, ".0") ? LEFT_OUT
                                            : COPIED;
        end += hole.use == COPIED ? 0 : hole.use == LEFT_OUT ? 2 : 1;
        hole.text = (struct span){start, end + 1};
        if (*end == 's' || *end == 'd')
            return hole;
    }
    const char *end = text + strlen(text);
    return (struct hole){.text = {end, end}};
}

struct hole first_hole(const char *chinese)
{
    return hole_from(chinese, 0);
}

struct hole next_hole(struct hole hole)
{
    return hole_from(hole.text.end, hole.value + 1);
}

bool is_translated(struct hole hole, struct span value)
{
    return hole.use == WORD_OR_PHRASE ||
           (hole.use == PHRASE && value.start && memchr(value.start, ' ', span_length(value)));
}

void fill_entry(struct text *text, const struct entry *entry, const struct span values[MOST_HOLES])
{
    const char *at = entry->chinese;
    for (struct hole hole = first_hole(at); is_hole(hole); hole = next_hole(hole)) {
        text_add_bytes(text, at, (size_t)(hole.text.start - at));
        if (hole.use != LEFT_OUT && values[hole.value].start)
            text_add_bytes(text, values[hole.value].start, span_length(values[hole.value]));
        at = hole.text.end;
    }
    text_add(text, "%s", at);
}
