/* Fills in the placeholders of the implementation's command. */
#ifndef CONFORM_COMMAND_H
#define CONFORM_COMMAND_H

#include "text.h"

#include <cJSON.h>

/* 2 with {case}, 1 with {}, 0 with neither. */
int command_level(const char *pattern);
bool command_takes_selection(const char *pattern);
/* What a level-1 command lacks to carry all that the request states: a placeholder, "level 2", or
 * NULL. */
const char *command_needs(const char *pattern, const cJSON *request);
void put_command(text *to, const char *pattern, const cJSON *request, const char *request_path);

#endif
