/* What a C generator uses to add cases. See "Generators" in conformance/README.md. */
#ifndef CONFORMANCE_EMIT_H
#define CONFORMANCE_EMIT_H

#include "bytes.h"
#include "scratch.h"

#include <cJSON.h>

typedef struct draft draft;

/* `verdict` is ok, warn, fail or unjudged. `rules` holds space-separated ids: the findings that
 * decide the verdict or, in a case that is ok, the rule whose legal side it shows. */
draft *case_begin(const char *id, const char *verdict, const char *rules);
/* Runs steps, written as in a source file. */
void case_steps(draft *c, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds a file with a copy of the content, and makes it the one that steps edit. */
void case_file(draft *c, const char *name, const bytes *content);
/* The steps `request` and `expect`, for a value built with cJSON. */
void case_request(draft *c, const char *pointer, cJSON *value);
void case_expect(draft *c, const char *pointer, cJSON *value);
void case_end(draft *c);

void register_generator(void (*generate)(void), const char *path, int line);

/* GENERATOR(name) { ... } defines a function that the builder calls once. */
#define GENERATOR(name)                                                                            \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_generator(name, __FILE__, __LINE__);                                              \
    }                                                                                              \
    static void name(void)

#endif
