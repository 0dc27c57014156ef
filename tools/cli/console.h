/* Printing. Text from a file stays text: control characters and bytes that are not UTF-8 are
 * shown as escapes, so each call prints exactly one line. Formats are translated: see
 * language.h. */
#ifndef MODREF_CLI_CONSOLE_H
#define MODREF_CLI_CONSOLE_H

#include "core/basics.h"

#include <stdarg.h>

enum colour { PLAIN = 0, RED = 31, GREEN = 32, YELLOW = 33, CYAN = 36 };

void console_start(void);

void say(const char *format, ...) PRINTF_LIKE(1, 2);
void say_in(enum colour colour, const char *format, ...) PRINTF_LIKE(2, 3);
void say_list(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
void say_blank_line(void);
void complain(const char *format, ...) PRINTF_LIKE(1, 2); /* to standard error */

/* One line that rewrites itself, on a terminal only. It goes when `done` reaches `total`. */
void show_progress(void *unused, const char *what, uint64_t done, uint64_t total);

#endif
