/* Showing a finished job. */
#ifndef MODREF_CLI_SHOW_H
#define MODREF_CLI_SHOW_H

#include "cli/command.h"

/* Prints the job as a line of JSON, or as text: its findings, then what `print_result` makes of
 * job->result (unless it is NULL or the job failed), then its verdict. It also counts towards the
 * exit status and --report. */
void show(struct invocation *call, struct job *job, void (*print_result)(const cJSON *result));

/* The same for an operation of the public API. Frees the report. */
void show_report(struct invocation *call, modref_report *report,
                 void (*print_result)(const cJSON *result));

/* For commands that print several objects: one line under --json, and into --report. */
void show_json_line(struct invocation *call, const char *line);

/* Counts towards the exit status and prints nothing. */
void count_job(struct invocation *call, const struct job *job);

void print_findings(const struct job *job);

/* Any result as an indented outline. */
void print_outline(const cJSON *result);

#endif
