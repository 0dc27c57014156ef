/* Finding an entry, and putting values into its holes. */
#ifndef MODREF_LANGUAGE_ENTRY_H
#define MODREF_LANGUAGE_ENTRY_H

#include "core/text.h"
#include "language/catalogue.h"

enum { MOST_HOLES = 16 };

/* A piece of a longer text. */
struct span {
    const char *start, *end;
};

/* NULL if no entry has just this English. */
const struct entry *find_entry(const char *english);

/* A hole of an entry's Chinese: %s or %d, with 2$ for the second value, and #, + or .0 for its use.
 */
struct hole {
    struct span text; /* empty, at the end of the entry, if there are no more holes */
    size_t value;     /* from 0; below MOST_HOLES */
    enum { COPIED, PHRASE, WORD_OR_PHRASE, LEFT_OUT } use;
};

struct hole first_hole(const char *chinese);
struct hole next_hole(struct hole hole);

static inline bool is_hole(struct hole hole)
{
    return hole.text.start < hole.text.end;
}

/* A single word may well be a name or a JSON key, so it is translated only where a hole says so. */
bool is_translated(struct hole hole, struct span value);

/* Adds the entry's Chinese, with the values as they are given. */
void fill_entry(struct text *text, const struct entry *entry, const struct span values[MOST_HOLES]);

static inline struct span whole(const char *text)
{
    return (struct span){text, text + strlen(text)};
}

static inline size_t span_length(struct span span)
{
    return (size_t)(span.end - span.start);
}

#endif
