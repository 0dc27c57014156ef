/* JSON as case sources write it, and edits by JSON Pointer.
 *
 * Commas are optional and plain words need no quotes. Scalars are kept as the text that was
 * written (cJSON's "raw" nodes), so 1.0 stays distinct from 1 and a bad escape stays bad. */
#ifndef CONFORMANCE_TREE_H
#define CONFORMANCE_TREE_H

#include <cJSON.h>
#include <stdint.h>

cJSON *tree_parse(const char *notation);

/* NULL where there is no such value. "/" is the root, and /list/-1 a list's last item. */
cJSON *tree_find(const cJSON *root, const char *pointer);
cJSON *tree_need(const cJSON *root, const char *pointer);
/* Replaces or adds a value, making the objects on the way. At "/" it merges members. */
void tree_set(cJSON *root, const char *pointer, cJSON *value);
void tree_delete(cJSON *root, const char *pointer);
/* Moves the members of `members` into the object, over those of the same name. */
void tree_merge(cJSON *object, cJSON *members);

/* A scalar's value. The fallback stands in for one that is absent. */
const char *tree_text(const cJSON *root, const char *pointer, const char *fallback);
int64_t tree_integer(const cJSON *root, const char *pointer, int64_t fallback);
/* An override is arithmetic, in which $true stands for what the field should hold. */
uint64_t tree_override(const cJSON *root, const char *pointer, uint64_t right);
/* The inside of a value in round brackets, or NULL for any other value. */
const char *tree_bracketed(const cJSON *value);

#endif
