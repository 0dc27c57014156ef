/* The statement `again`: cases that are other cases with further steps. */
#ifndef CONFORMANCE_AGAIN_H
#define CONFORMANCE_AGAIN_H

#include "draft.h"

typedef struct seed seed;

/* Remembers a case of a source. The texts must outlive the case's scratch memory. */
seed *remember_seed(const char *id, const char *verdict, const char *rules, const char *use,
                    const char *steps);
/* Notes what became of the seed's steps. */
void describe_seed(seed *s, const draft *c);

/* `words` are the statement's VERDICT, HOW-MANY and PATTERNS. */
void plan_again(const char *group, const char *name, const char *words, const char *steps);
/* Runs the plans, once every source has been read. */
void run_again(void);

#endif
