#include "near.h"

#include "scratch.h"

#include <ctype.h>
#include <string.h>

/* NFKC turns U+FF01 to U+FF5E into ASCII. */
enum { TO_FULL_WIDTH = 0xfee0 };

char *near_misses(const char *word)
{
    int length = (int)strlen(word);
    char *other_case = text_copy(word, (size_t)length);
    char *letter = other_case + length - 1;
    while (letter > other_case && !isalpha((unsigned char)*letter))
        letter--;
    if (length < 2 || !isalpha((unsigned char)*letter))
        die("'%s' has no near misses", word);
    *letter ^= 'a' ^ 'A';
    return text_format("(other-case %s) (without-end %.*s) (without-start %s) "
                       "(longer %s0) (prefixed x%s) (final-space %s\\u0020) "
                       "(first-space \\u0020%s) (line-feed %s\\n) (full-width \\u%04x%s)",
                       other_case, length - 1, word, word + 1, word, word, word, word, word,
                       (unsigned)(word[0] + TO_FULL_WIDTH), word + 1);
}
