/* The index of cases, and the trials chosen from it. */
#ifndef CONFORM_SUITE_H
#define CONFORM_SUITE_H

#include "json.h"
#include "options.h"

#include <sha2.h>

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

/* The options that leave out cases of the stated profiles, formats and containers. */
typedef enum { BY_CASE, BY_FILTER, BY_VERSION, BY_MEMBER, NARROWING_COUNT } narrowing;

typedef enum {
    SCOPE_PROFILES,
    SCOPE_FORMATS,
    SCOPE_CONTAINERS,
    SCOPE_VERSIONS,
    SCOPE_LIST_COUNT
} scope_list;

extern const char *const scope_list_names[SCOPE_LIST_COUNT];

/* One case in one profile. */
typedef struct {
    size_t number;        /* Its place in the scope, from 1 */
    const cJSON *entry;   /* The case's line of the index */
    const cJSON *check;   /* Its member of `profiles` */
    const cJSON *outlook; /* Whichever of the two holds the verdict, rules and notes */
    const char *id, *profile, *class_name, *rule;
    cJSON *request;
    bool known_to_fail;

    outcome outcome;
    const char *needs; /* Why it was skipped: see command_needs */
    text expected, got, symptom, diagnostics, reproduce;
    int status;
    double seconds;
} trial;

typedef struct {
    const char *id;
    const cJSON *entry;
    trial *first, *end; /* Those of its trials that were chosen */
} listed_case;

typedef struct {
    char *folder;
    char digest[SHA256_DIGEST_STRING_LENGTH]; /* Of the index, which has that of every file */
    cJSON *entries;
    listed_case *by_id;
    size_t case_count;
    trial *trials;
    size_t count, in_suite, in_scope, left_out[NARROWING_COUNT];
    cJSON *covered[SCOPE_LIST_COUNT]; /* What the trials of all shards have, sorted */
    bool abandoned;                   /* The command itself was broken, so the run stopped */
} suite;

/* The allocated path of --cases, or of those that came with the program. */
char *find_cases(const options *o);
/* Takes over `folder`. */
suite load_suite(const options *o, char *folder);
void free_suite(suite *s);
const listed_case *find_case(const suite *s, const char *id);
/* Gives up unless the case's files are the ones indexed: a lost file would pass as rejected. */
void verify_files(const suite *s, const trial *t);

cJSON *new_request(const char *id, const char *profile, const char *file);

#endif
