/* What the studio's worker calls besides the command's `main`. Like a command, each prints one JSON
 * object a line, and gives an exit status. */
#ifndef MODREF_STUDIO_STUDIO_H
#define MODREF_STUDIO_STUDIO_H

#include "core/job.h"

/* Prints {path, kind} for all that the current folder holds. page/types.js lists the kinds. */
int studio_sort(void);

/* Gives the packages of a bundle to studio_append. */
int studio_extract(const char *bundle);

/* Prints {text}: the manifest of a package, or a member of an X4 mod; null if there is none. */
int studio_text(const char *path, const char *member);

/* Prints {translations}: [English, Chinese] for the text of the reports in a file, one a line. */
int studio_translate(const char *reports);

/* These three are in library.js. `share` runs from 0 to 1. */
void studio_show_progress(double share);
/* Adds to an output that the browser holds, outside the tab's memory. */
void studio_append(const char *name, const void *bytes, size_t size);
/* Whether a payload at this offset is left to this call, and not decoded by another. */
bool studio_has_to_decode(double offset);

void studio_print(const cJSON *json);
/* Prints {error} if the job has failed, ends it, and gives the exit status. */
int studio_finish(struct job *job);

#endif
