/* The lexical level of case sources: words, integer arithmetic, variables and repetition. */
#ifndef CONFORMANCE_WORDS_H
#define CONFORMANCE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

#define BLANKS " \n"

bool same(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
/* Whether a space-separated list holds the word. */
bool listed(const char *word, const char *list);

/* The first of the `stops` that stands outside quotes and brackets, or the end of the text. */
const char *find_outside(const char *text, const char *stops);
/* Takes one word, in which quoted and bracketed parts may hold spaces. NULL at the end. */
char *next_word(const char **cursor);
char *need_word(const char **cursor);

/* Integers with + - * / % ^ and brackets, in 64 bits that wrap. K, M and G are powers of 1024. */
int64_t evaluate(const char *expression);
double real_number(const char *word);

/* Replaces $name. */
char *substitute(const char *text, const char *name, const char *value);
/* Gives each of the names one word of the arguments, and the last name all that is left. */
char *bind(const char *text, const char *names, const char *arguments);
/* Carries out $(arithmetic), ${COUNT text} and ${i<COUNT text}. */
char *expand(const char *text);

#endif
