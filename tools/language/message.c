/* to_chinese of translate.h. A message may be made of several formats, one inside or after another.
 * Of all the ways to read it so, the one that explains the most of it wins. */
#include "core/names.h"
#include "language/entry.h"
#include "language/translate.h"

enum {
    /* Fewer letters than this, as in "%s of %s", may well be a part of a file's name. */
    TELLING_LETTERS = 8,
    LINK_LETTERS = 4,
    LIST_ITEMS = 5,
    /* These three bound the work on a message whose names are full of modref's own phrases. */
    MOST_STEPS = 100000,
    LONGEST_MESSAGE = 4096,
    MOST_ITEMS = 64,
};

struct reading {
    struct span chinese;
    size_t explained; /* bytes of the English */
    size_t rank;      /* of its outermost entry, to settle a tie */
};

struct reader {
    struct arena *arena;
    const char *message;
    LIST(const struct entry *) candidates;
    struct names known; /* spans that were read, and their places in `readings` */
    LIST(struct reading) readings;
    size_t steps;
};

/* One entry, laid over one span. An entry that starts with a blank or a mark continues some other
 * text, and one that ends with a blank is continued: `before` and `after` are those. */
struct attempt {
    const struct entry *entry;
    struct span text, before, after, values[MOST_HOLES];
    struct reading *best;
};

static struct reading read_span(struct reader *reader, struct span text, bool is_guess);

static bool starts_hole(const char *english)
{
    return english[0] == '%' && (english[1] == 's' || english[1] == 'd');
}

/* The English up to the next hole. */
static struct span literal_at(const char *english)
{
    const char *end = english + strcspn(english, "%");
    while (*end && !starts_hole(end))
        end += 1 + strcspn(end + 1, "%");
    return (struct span){english, end};
}

static const char *find_literal(struct span text, struct span literal)
{
    size_t length = span_length(literal);
    for (const char *at = text.start; length && length <= (size_t)(text.end - at); at++) {
        if (*at == *literal.start && memcmp(at, literal.start, length) == 0)
            return at;
    }
    return length ? NULL : text.start;
}

static bool holds_literals(struct span text, const char *english)
{
    for (struct span literal = literal_at(english);; literal = literal_at(literal.end + 2)) {
        const char *found = find_literal(text, literal);
        if (!found || !*literal.end)
            return found != NULL;
        text.start = found + span_length(literal);
    }
}

static size_t count_letters(const char *english)
{
    size_t count = 0;
    for (const char *at = english; *at; at += starts_hole(at) ? 2 : 1)
        count += to_lower(*at) >= 'a' && to_lower(*at) <= 'z';
    return count;
}

static bool is_continuation(const char *english)
{
    return strchr(" ,;:", *english) != NULL;
}

static bool is_continued(const char *english)
{
    return ends_with(english, " ");
}

/* Such as " and " or "not ". */
static bool is_bare_link(const char *english)
{
    size_t letters = count_letters(english);
    if (!letters || strpbrk(english, ",;:("))
        return false;
    bool is_one_word = is_continued(english) && !strchr(english + 1, ' ')[1];
    return is_one_word || (*english == ' ' && letters <= LINK_LETTERS);
}

/* Whether to believe an entry where the text may also be a name. Mere marks join other entries. */
static bool is_telling(const char *english)
{
    size_t letters = count_letters(english);
    if (is_continuation(english) || is_continued(english))
        return !is_bare_link(english);
    return !letters ||
           (strchr(english, ' ') && (letters >= TELLING_LETTERS || strpbrk(english, ",;")));
}

/* Mere marks explain nothing. */
static size_t explained_by(const char *english)
{
    size_t count = 0;
    for (const char *at = english; *at; at += starts_hole(at) ? 2 : 1)
        count += !starts_hole(at);
    return count_letters(english) ? count : 0;
}

/* An entry that ends in a value would as soon swallow what follows it. */
static size_t rank_of(const char *english)
{
    bool is_open = ends_with(english, "%s") || is_continued(english);
    return explained_by(english) + (is_open ? 0 : LONGEST_MESSAGE);
}

/* NOLINTBEGIN(misc-no-recursion): each level reads a shorter span, and the steps are counted */
static size_t translate_part(struct reader *reader, struct span *part, bool is_guess)
{
    struct reading reading = read_span(reader, *part, is_guess);
    *part = reading.chinese;
    return reading.explained;
}

static void weigh(struct reader *reader, struct attempt attempt)
{
    size_t own = explained_by(attempt.entry->english), explained = own;
    size_t rank = own && !span_length(attempt.after) ? rank_of(attempt.entry->english) : own;
    explained += own && span_length(attempt.after) && *attempt.after.start == ' ';
    explained += translate_part(reader, &attempt.before, true);
    explained += translate_part(reader, &attempt.after, true);
    for (struct hole hole = first_hole(attempt.entry->chinese); is_hole(hole);
         hole = next_hole(hole)) {
        if (is_translated(hole, attempt.values[hole.value]))
            explained +=
                translate_part(reader, &attempt.values[hole.value], !own && hole.use == PHRASE);
    }
    /* Or it would cut a name in two, and leave the second half to the entry that holds it. */
    if (is_bare_link(attempt.entry->english))
        explained = MAX(explained - own, 2) - 1;
    if (explained < attempt.best->explained ||
        (explained == attempt.best->explained && rank <= attempt.best->rank))
        return;
    struct text chinese = {.arena = reader->arena};
    text_add_bytes(&chinese, attempt.before.start, span_length(attempt.before));
    fill_entry(&chinese, attempt.entry, attempt.values);
    text_add_bytes(&chinese, attempt.after.start, span_length(attempt.after));
    *attempt.best = (struct reading){whole(text_string(&chinese)), explained, rank};
}

static const char *end_of_integer(struct span text)
{
    const char *at = text.start + (text.start < text.end && *text.start == '-');
    while (at < text.end && is_digit(*at))
        at++;
    return at;
}

/* Tries every way in which the rest of the entry fits the text from `at`. */
static void lay(struct reader *reader, struct attempt *attempt, const char *english, const char *at,
                size_t hole)
{
    struct span literal = literal_at(english), rest = {at, attempt->text.end};
    size_t length = span_length(literal);
    if (length > span_length(rest) || memcmp(at, english, length) != 0 || hole == MOST_HOLES ||
        ++reader->steps > MOST_STEPS)
        return;
    rest.start += length;
    if (!*literal.end) {
        attempt->after = rest;
        if (!span_length(rest) || is_continued(attempt->entry->english) ||
            (*rest.start == ' ' && hole == 0 && !is_continuation(english) && is_telling(english)))
            weigh(reader, *attempt);
        return;
    }
    const char *following = literal.end + 2;
    struct span ends = rest; /* where the value may end */
    if (literal.end[1] == 'd') {
        ends.start = ends.end = end_of_integer(rest);
        if (ends.end == rest.start)
            return;
    } else if (!*following) {
        ends.start = ends.end;
    }
    /* Two values side by side part at a blank or a mark. In doubt the second is empty. */
    bool is_adjoined = starts_hole(following);
    for (size_t i = 0; i <= span_length(ends); i++) {
        const char *end = is_adjoined ? ends.end - i : ends.start + i;
        if (is_adjoined && ends.start < end && end < ends.end && !is_continuation(end))
            continue;
        attempt->values[hole] = (struct span){rest.start, end};
        lay(reader, attempt, following, end, hole + 1);
    }
}

static void try_entry(struct reader *reader, const struct entry *entry, struct span text,
                      struct reading *best)
{
    struct attempt attempt = {.entry = entry, .text = text, .best = best};
    const char *last = is_continuation(entry->english) ? text.end : text.start;
    for (const char *at = text.start; at <= last; at++) {
        attempt.before = (struct span){text.start, at};
        lay(reader, &attempt, entry->english, at, 0);
    }
}

static struct reading read_span(struct reader *reader, struct span text, bool is_guess)
{
    struct reading best = {text, 0, SIZE_MAX};
    if (!span_length(text) || reader->steps > MOST_STEPS)
        return best;
    const char *key = format_string(reader->arena, "%td %td %d", text.start - reader->message,
                                    text.end - reader->message, is_guess);
    uint32_t place = names_find(&reader->known, key);
    if (place < reader->readings.count)
        return reader->readings.items[place];
    place = (uint32_t)reader->readings.count;
    if (!LIST_ADD(reader->arena, reader->readings))
        return best;
    reader->readings.items[place] = best;
    names_add(&reader->known, key, place);
    for (size_t i = 0; i < reader->candidates.count; i++) {
        const struct entry *entry = reader->candidates.items[i];
        if ((!is_guess || is_telling(entry->english)) && holds_literals(text, entry->english))
            try_entry(reader, entry, text, &best);
    }
    return reader->readings.items[place] = best;
}
/* NOLINTEND(misc-no-recursion) */

/* Mere marks come last, since they take the most steps. */
static void gather_candidates(struct reader *reader, struct span message)
{
    size_t worded = 0;
    for (size_t i = 0; i < CATALOGUE_SIZE; i++) {
        if (!holds_literals(message, CATALOGUE[i].english) ||
            !LIST_ADD(reader->arena, reader->candidates))
            continue;
        const struct entry **entries = reader->candidates.items;
        size_t last = reader->candidates.count - 1;
        size_t place = count_letters(CATALOGUE[i].english) ? worded++ : last;
        entries[last] = entries[place];
        entries[place] = &CATALOGUE[i];
    }
}

static void add_reading(struct text *chinese, struct span english)
{
    struct arena scratch = {.job = chinese->arena->job};
    struct reader reader = {.arena = &scratch, .message = english.start, .known.arena = &scratch};
    struct span result = english;
    if (span_length(english) <= LONGEST_MESSAGE) {
        gather_candidates(&reader, english);
        result = read_span(&reader, english, false).chinese;
    }
    text_add_bytes(chinese, result.start, span_length(result));
    arena_clear(&scratch);
}

/* A list would take too many steps, so its items are read one by one. */
static bool is_list(const char *english)
{
    size_t items = 1;
    for (const char *at = english; items < LIST_ITEMS && (at = strstr(at, "; ")); at++)
        items++;
    return items == LIST_ITEMS;
}

const char *to_chinese(struct arena *arena, const char *english)
{
    const struct entry *entry = find_entry(english);
    if (entry && !is_hole(first_hole(entry->chinese)))
        return entry->chinese;
    struct text chinese = {.arena = arena};
    const char *end = is_list(english) ? strstr(english, "; ") : NULL;
    for (int item = 0; end && item < MOST_ITEMS; item++, end = strstr(english, "; ")) {
        add_reading(&chinese, (struct span){english, end});
        text_add(&chinese, "；");
        english = end + 1;
    }
    add_reading(&chinese, whole(english));
    return text_string(&chinese);
}
