/* Small helpers around cJSON. */
#ifndef CONFORM_JSON_H
#define CONFORM_JSON_H

#include "text.h"

#include <cJSON.h>

/* NULL unless the text is one JSON value. Threads may call it at once, unlike cJSON's own. */
cJSON *parse_json(const char *json);
/* Gives up, naming the place, unless the content of the file at `path` is one JSON value. */
cJSON *parse_json_file(const char *path, const char *content);

cJSON *member(const cJSON *object, const char *key);
/* "" where there is none. */
const char *string_member(const cJSON *object, const char *key);
/* 0 where there is none. */
size_t count_member(const cJSON *object, const char *key);
bool holds(const cJSON *list, const cJSON *wanted);

/* Replaces a member of that name, if there is one. Returns the value. */
cJSON *set_member(cJSON *object, const char *key, cJSON *value);
void add_unless_empty(cJSON *object, const char *key, const char *value);
cJSON *append_object(cJSON *list);

/* Appends a value whole, and a line break. */
void put_json_line(text *to, const cJSON *value);
/* Appends a value as a short line of printable text. */
void put_json(text *to, const cJSON *value);
/* Appends the strings of a list as printable text, with commas. */
void put_strings(text *to, const cJSON *list);

#endif
