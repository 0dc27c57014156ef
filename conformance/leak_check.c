/* For the runner in test builds. When it gives up, it ends at once and leaves its memory to the
 * system. LeakSanitizer would call that a leak or not by what happens to lie on the stack, so it
 * checks only the runs that end in another way. */
#define _DEFAULT_SOURCE /* NOLINT: for on_exit */

#include "runner/text.h"

#include <stdlib.h>

static bool has_given_up;

static void note_status(int status, void *unused)
{
    (void)unused;
    has_given_up = status == EXIT_CANNOT_JUDGE;
}

__attribute__((constructor)) static void watch_exit(void)
{
    on_exit(note_status, NULL);
}

__attribute__((visibility("default"))) int __lsan_is_turned_off(void); /* NOLINT: its own name */

int __lsan_is_turned_off(void) /* NOLINT */
{
    return has_given_up;
}
