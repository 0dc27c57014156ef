/* A package as the game's reader sees it. It is read under a job of its own, because what the
 * reader finds is not always a fault of the load: bad parameters, for one, only fall back. */
#ifndef MODREF_RUNTIME_READING_H
#define MODREF_RUNTIME_READING_H

#include "bem/selection.h"
#include "runtime/setup.h"

struct reading {
    struct job job;
    struct job *outer;
    size_t findings_seen;
    bool exists;
    struct source source;
    struct bem_package package;
    struct bem_selection selection;
};

/* True if the package is there and sound. Always pair it with reading_close. */
bool reading_open(struct reading *reading, struct job *outer, const struct game_setup *setup,
                  const char *path);
/* Hands a failure on to the outer job. */
void reading_close(struct reading *reading);

/* Of the findings not yet passed on or dropped, the first of this rule; for NO_RULE, the error
 * that the game would meet first. NULL if there is none. */
const struct finding *reading_fault(const struct reading *reading, enum rule_id rule);
/* The game's words for a fault where they are known, else ours. */
const char *fault_reason(const struct finding *fault);

void reading_pass_on(struct reading *reading);
void reading_drop(struct reading *reading);

#endif
