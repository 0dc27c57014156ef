/* What the studio's worker calls besides the command's `main`. Like a command, each prints one JSON
 * object a line, and gives an exit status. */
#ifndef MODREF_STUDIO_STUDIO_H
#define MODREF_STUDIO_STUDIO_H

#include "core/job.h"

/* Prints {path, kind} for all that the current folder holds. page/types.js lists the kinds. */
int studio_sort(void);

/* Copies the packages of a bundle to FOLDER/0, FOLDER/1, ..., and prints {member, output} for each.
 */
int studio_extract(const char *bundle, const char *folder);

/* Prints {text}: the manifest of a package, or a member of an X4 mod; null if there is none. */
int studio_text(const char *path, const char *member);

/* Prints {translations}: [English, Chinese] for the text of the reports in a file, one a line. */
int studio_translate(const char *reports);

/* Is defined in library.js. `share` runs from 0 to 1. */
void studio_show_progress(double share);

void studio_print(const cJSON *json);
/* Prints {error} if the job has failed, ends it, and gives the exit status. */
int studio_finish(struct job *job);

#endif
