#ifndef MODREF_CLI_WRITTEN_H
#define MODREF_CLI_WRITTEN_H

#include <cJSON.h>

/* One line about what pack, unpack or bundle wrote, if anything. */
void print_written(const cJSON *result);

#endif
