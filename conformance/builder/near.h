/* The strings that a careless comparison takes for a word. */
#ifndef CONFORMANCE_NEAR_H
#define CONFORMANCE_NEAR_H

/* Rows for a `for`: (NAME TEXT) for each near miss of an ASCII word. TEXT belongs in quotes. */
char *near_misses(const char *word);

#endif
