/* The linker puts this in the place of the command's show_progress. */
#include "studio/studio.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
void __wrap_show_progress(void *unused, const char *what, uint64_t done, uint64_t total);

void __wrap_show_progress(void *unused, const char *what, uint64_t done, uint64_t total)
{
    (void)unused;
    (void)what;
    studio_show_progress(total ? (double)done / (double)total : 1);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
