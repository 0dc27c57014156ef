/* The report of `check` as text. */
#ifndef MODREF_CLI_CHECK_SUMMARY_H
#define MODREF_CLI_CHECK_SUMMARY_H

#include "core/job.h"

/* A few lines for each variant; under --skeleton-only, a line for each bone too. */
void print_check(const cJSON *result);

/* The same with the findings and a line for each motion, for summary.txt. */
const char *check_summary(struct job *job);

#endif
