/* The result of `load` as text. */
#ifndef MODREF_CLI_LOAD_SUMMARY_H
#define MODREF_CLI_LOAD_SUMMARY_H

#include "cli/command.h"

/* Like show(), but the text says each thing once, and leaves out what needs no action. */
void show_prediction(void *invocation, const modref_report *part);

#endif
