/* Where a case's files lie in corpora/cases/. */
#ifndef CONFORMANCE_STORED_FILES_H
#define CONFORMANCE_STORED_FILES_H

#include "draft.h"

/* Stores them, and gives the line its `file`, `files` and `sha256`. */
void store_case_files(const draft *c, cJSON *line);

#endif
