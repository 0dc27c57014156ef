/* Simplified Chinese for modref's own text. The library and JSON speak English, so a message is
 * translated where it is shown: by finding the formats of the catalogue that made it. */
#ifndef MODREF_LANGUAGE_TRANSLATE_H
#define MODREF_LANGUAGE_TRANSLATE_H

#include "core/text.h"

#include <cJSON.h>

/* What the catalogue does not know stays as it is, and so do the names in a message. */
const char *to_chinese(struct arena *arena, const char *english);

/* Like text_add_list, with the format's entry in its place if it has one. */
void add_in_chinese(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds [English, Chinese] to an array for each message, advice and reason in a report. */
void add_translations(struct arena *arena, cJSON *pairs, const cJSON *report);

#endif
