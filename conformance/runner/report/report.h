/* The JSON report of a run (spec/schemas/conformance-report.schema.json), and the other forms,
 * which are all made from it. */
#ifndef CONFORM_REPORT_H
#define CONFORM_REPORT_H

#include "suite.h"

enum { REPORT_VERSION = 1 };

extern const struct outcome_words {
    const char *key, *label, *counted;
} outcome_words[OUTCOME_COUNT];

/* OUTCOME_COUNT for one that is not known. */
outcome outcome_of(const cJSON *result);
size_t count_of(const cJSON *report, outcome kind);
/* The implementation's name, or else its command. */
const char *name_of(const cJSON *report);

cJSON *report_of_run(const options *o, const suite *s);
/* Derives the counts, the score, what was left out and the claim from the scope and the results. */
void settle_claim(cJSON *report);
int exit_status(const cJSON *report);
/* "validator; bem in binary, zip; versions 1.0, 1.1" */
void put_scope(text *to, const cJSON *report);

/* Returns NULL and says why, unless the JSON is a report. Takes over the JSON. */
cJSON *accept_report(cJSON *json, text *problem);
cJSON *load_report(const char *path);
/* Moves the results of `shard` into `whole`. False, and why, if they are not of one run. */
bool merge_report(cJSON *whole, cJSON *shard, text *problem);

/* Results with one cause: for a failure, one rule and one symptom. */
typedef struct {
    const cJSON **results;
    size_t count;
} failure_group;

typedef struct {
    failure_group *groups; /* The largest first */
    size_t count;
    const cJSON **storage;
} failure_groups;

failure_groups group_failures(const cJSON *report, outcome kind);
void free_groups(failure_groups *found);
/* "bem.skin.weight-sum (bem.md 7.6): accepted in 14 trials" */
void put_cause(text *to, const failure_group *group);

void put_details(text *to, const cJSON *result);
/* The lines on the suite, the scope, what was left out and the score. */
void put_terms(text *to, const cJSON *report);
text text_report(const cJSON *report, bool verbose);
text junit_report(const cJSON *report);
/* `reports` is an array. */
text html_report(const cJSON *reports);
void put_badge(text *to, const cJSON *report);

#endif
