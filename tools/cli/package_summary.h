/* What `inspect` found in a BEM package or a bundle, as text. */
#ifndef MODREF_CLI_PACKAGE_SUMMARY_H
#define MODREF_CLI_PACKAGE_SUMMARY_H

#include <cJSON.h>

void print_package(const cJSON *result);
void print_project(const cJSON *result);

#endif
