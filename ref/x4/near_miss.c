#include "x4/near_miss.h"

#include "core/text.h"

enum { MOST_EDITS = 3, LETTERS_FOR_AN_EDIT = 4, LONGEST_NAME = 256 };

/* x4.md 8.1: an edit adds, drops or changes a letter, or swaps two neighbours. */
static bool is_within(const char *a, const char *b, int edits)
{
    for (; *a && to_lower(*a) == to_lower(*b); a++)
        b++;
    if (!*a && !*b)
        return true;
    if (edits-- == 0)
        return false;
    bool is_swap = *a && *b && to_lower(a[1]) == to_lower(*b) && to_lower(b[1]) == to_lower(*a);
    return (*a && is_within(a + 1, b, edits)) || (*b && is_within(a, b + 1, edits)) ||
           (*a && *b && is_within(a + 1, b + 1, edits)) ||
           (is_swap && is_within(a + 2, b + 2, edits));
}

struct near_miss near_miss_of(const char *wanted)
{
    size_t length = strlen(wanted), edits = MIN(MAX(length / LETTERS_FOR_AN_EDIT, 1), MOST_EDITS);
    return (struct near_miss){wanted, NULL, length > LONGEST_NAME ? -1 : (int)edits};
}

bool near_miss_try(struct near_miss *miss, const char *candidate)
{
    for (int edits = 0; edits <= miss->most_edits; edits++) {
        if (is_within(miss->wanted, candidate, edits)) {
            miss->best = candidate;
            miss->most_edits = edits - 1;
            return true;
        }
    }
    return false;
}

const char *did_you_mean(struct arena *arena, const char *name)
{
    return name ? format_string(arena, "; did you mean %.300s?", name) : "";
}
