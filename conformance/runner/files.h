/* Reading and writing the runner's own files. */
#ifndef CONFORM_FILES_H
#define CONFORM_FILES_H

#include "json.h"

bool read_file(const char *path, text *content);
/* Without its byte-order mark. Gives up unless the file is there and is text. */
text read_text_file(const char *path);
/* For temporary files. Gives up if it cannot. */
void write_file(const char *path, const void *content, size_t size);

/* "-" stands for standard output. */
bool is_standard_output(const char *path);
/* Gives up if the file holds something, and `mark` is not near its start. The path may be NULL. */
void refuse_other_kind(const char *path, const char *mark);
/* Writes the file whole or not at all, and frees the content. */
void deliver(const char *path, text content);
void deliver_json(const char *path, const cJSON *json);

/* The allocated path of the first of the places that exists beside the program, or NULL. */
char *find_beside_program(const char *invoked_as, const char *places);

#endif
