/* The result of `inspect` on an X4 mod as text: a line for each thing, and no empty section. */
#ifndef MODREF_CLI_MOD_SUMMARY_H
#define MODREF_CLI_MOD_SUMMARY_H

#include <cJSON.h>

void print_mod(const cJSON *result);

#endif
