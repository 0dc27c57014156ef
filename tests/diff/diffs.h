/* Comparing without the command. */
#ifndef MODREF_TESTS_DIFF_DIFFS_H
#define MODREF_TESTS_DIFF_DIFFS_H

#include "repair/diff/diff.h"
#include "support/support.h"

/* The report, which must follow its schema. */
const cJSON *diff_of(const char *old, const char *new);
/* The same under skip_validation, with every rule ignored. */
const cJSON *lenient_diff_of(const char *old, const char *new);

/* The messages of `changes` or `lost`, a line each; or the error. */
const char *messages_of(const cJSON *report, const char *list);

/* The text with each `from` replaced. Both are written with ' for ", and `from` must occur. */
const char *replaced(const char *text, const char *from, const char *to);

#endif
