/* Building and printing JSON. The trees are cJSON's to read, but their nodes live in an arena, so
 * that they count against the memory limit and a failed allocation fails the job. Never give one to
 * a function of cJSON that adds or frees, nor a parsed tree to an adder here.
 *
 * Each adder takes a key for an object, or NULL for an array, and does nothing to a NULL parent,
 * so a result is built without a check at every step. */
#ifndef MODREF_CORE_JSON_WRITE_H
#define MODREF_CORE_JSON_WRITE_H

#include "core/arena.h"
#include "modref/modref.h"

#include <cJSON.h>

/* All that is added below these goes into the same arena. NULL if the job has no memory. */
cJSON *json_new_object(struct arena *arena);
cJSON *json_new_array(struct arena *arena);
/* A deep copy of a parsed tree. Its numbers stay as they were written. */
cJSON *json_new_copy(struct arena *arena, const cJSON *tree);

cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
void json_add_null(cJSON *parent, const char *key);
void json_add_string(cJSON *parent, const char *key, const char *string); /* NULL gives null */
void json_add_strings(cJSON *parent, const char *key, const char *const *strings, size_t count);
void json_add_bool(cJSON *parent, const char *key, bool value);
void json_add_count(cJSON *parent, const char *key, uint64_t count);
/* Printed to within one unit in the last place; as null if it is not finite. */
void json_add_number(cJSON *parent, const char *key, double value);
/* With the fewest digits that read back as the same f64, or f32. */
void json_add_f64(cJSON *parent, const char *key, double value);
void json_add_f32(cJSON *parent, const char *key, float value);
void json_add_f32s(cJSON *parent, const char *key, const float *values, size_t count);
void json_add_sha256(cJSON *parent, const char *key, const void *bytes, size_t size);
/* A deep copy; NULL gives null. */
cJSON *json_add_copy(cJSON *parent, const char *key, const cJSON *tree);
/* A second place for a tree that is finished and outlives the parent. */
void json_add_shared(cJSON *parent, const char *key, const cJSON *tree);

/* An array of [x, y, z], kept as packed floats where nodes would take forty times the memory.
 * Gives them, zeroed, for the caller to fill; NULL if the job has no memory. */
float *json_add_vectors(cJSON *parent, const char *key, size_t count);
/* NULL, with a count of 0, unless the value was made by that. */
const float *json_vectors(const cJSON *json, size_t *count);

void json_remove(cJSON *object, const char *key);
void json_set_number(cJSON *number, double value);
/* Give a member a value. It moves to the end of the object, unless it has that value already. */
void json_set_count(cJSON *object, const char *key, uint64_t count);
void json_set_string(cJSON *object, const char *key, const char *string);

/* The f64 that is printed for an f32: the one with the fewest digits that read back as it. */
double json_f32_as_printed(float value);

/* Printing gives valid UTF-8 without a control character, whatever bytes the strings hold. */

/* Prints piece by piece and allocates nothing. It stops once `write` has given false. */
struct json_printer {
    modref_writer write;
    void *user;
    bool indents, failed;
    size_t used;
    char buffer[1024];
};

/* Punctuation, as it stands. */
void json_put_text(struct json_printer *printer, const char *text);
void json_put_string(struct json_printer *printer, const char *string); /* NULL gives null */
void json_put_number(struct json_printer *printer, double value);
void json_put(struct json_printer *printer, const cJSON *json);
/* False if any piece could not be written. */
bool json_flush(struct json_printer *printer);

/* What `put` prints, in the arena and no larger than it needs; NULL if the job has no memory. */
const char *json_capture(struct arena *arena,
                         void (*put)(struct json_printer *printer, const void *subject),
                         const void *subject);

/* One line, or several; NULL for a NULL tree, or if the job has no memory. */
const char *json_print(struct arena *arena, const cJSON *json);
const char *json_print_indented(struct arena *arena, const cJSON *json);

#endif
