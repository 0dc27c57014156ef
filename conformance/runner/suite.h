/* The index of cases, and the trials chosen from it. */
#ifndef CONFORM_SUITE_H
#define CONFORM_SUITE_H

#include "options.h"
#include "text.h"

#include <cJSON.h>

typedef enum {
    NOT_RUN,
    PASSED,
    FAILED,
    UNSCORED_AGREES,
    UNSCORED_DIFFERS,
    KNOWN_FAILURE,
    UNEXPECTED_PASS,
    SKIPPED,
    OUTCOME_COUNT
} outcome;

/* One case in one profile. */
typedef struct {
    const cJSON *entry;   /* The case's line of the index */
    const cJSON *check;   /* Its member of `profiles` */
    const cJSON *outlook; /* Whichever of the two holds the verdict, rules and notes */
    const char *id, *profile, *class_name, *rule;
    cJSON *request;
    bool known_to_fail;

    outcome outcome;
    text expected, got, diagnostics, reproduce;
    double seconds;
} trial;

typedef struct {
    char *folder;
    cJSON *entries;
    trial *trials;
    size_t count;
} suite;

suite load_suite(const options *o);
void free_suite(suite *s);
/* Gives up unless the case's files are the ones indexed: a lost file would pass as rejected. */
void verify_files(const suite *s, const trial *t);

const cJSON *member(const cJSON *object, const char *key);
/* "" where there is none. */
const char *string_member(const cJSON *object, const char *key);

#endif
