/* Showing a finished job. */
#ifndef MODREF_CLI_SHOW_H
#define MODREF_CLI_SHOW_H

#include "cli/command.h"

/* Prints the job as a line of JSON, or as text: its findings, then what `print_result` makes of
 * job->result (unless it is NULL or the job failed), then its verdict. It also counts towards the
 * exit status and --report. */
void show(struct invocation *call, const struct job *job,
          void (*print_result)(const cJSON *result));

/* The same for an operation of the public API. Frees the report. */
void show_report(struct invocation *call, modref_report *report,
                 void (*print_result)(const cJSON *result));

/* One line, under --json and into --report: the job's report with the members of `json`, or without
 * a job (NULL) that alone. */
void show_json(struct invocation *call, const struct job *job, const cJSON *json);

/* For an operation with parts: its own failure ends the command. Frees the report. */
void finish_whole(struct invocation *call, modref_report *whole);

/* Counts towards the exit status and prints nothing. */
void count_job(struct invocation *call, const struct job *job);

void print_finding(const struct job *job, const modref_finding *finding);
/* All of that but its first line. */
void print_finding_details(const modref_finding *finding);

/* One line about what was written, if anything. */
void print_written(const cJSON *result);

/* Any result as an indented outline. */
void print_outline(const cJSON *result);

#endif
