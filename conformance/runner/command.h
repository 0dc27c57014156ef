/* Fills in the placeholders of the implementation's command. */
#ifndef CONFORM_COMMAND_H
#define CONFORM_COMMAND_H

#include "text.h"

#include <cJSON.h>

/* 2 with {case}, 1 with {}, 0 with neither. */
int command_level(const char *pattern);
bool command_takes_selection(const char *pattern);
/* Whether a level-1 command's placeholders carry everything that the request states. */
bool command_can_ask(const char *pattern, const cJSON *request);
void put_command(text *to, const char *pattern, const cJSON *request, const char *request_path);

#endif
