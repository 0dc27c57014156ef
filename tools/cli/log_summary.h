/* What a log says, as text. */
#ifndef MODREF_CLI_LOG_SUMMARY_H
#define MODREF_CLI_LOG_SUMMARY_H

#include <cJSON.h>

/* `log` is that member of the result of `explain`. */
void print_log(const cJSON *log);

#endif
