/* Knowing the command's own files again, by their content. */
#ifndef MODREF_CLI_OUTPUT_KINDS_H
#define MODREF_CLI_OUTPUT_KINDS_H

#include "core/files.h"

enum output_kind {
    OUTPUT_EMPTY,
    OUTPUT_FOREIGN,
    OUTPUT_FOREIGN_ZIP,
    OUTPUT_PROFILE,
    /* Nobody edits these by hand, so a new one may replace an old one. */
    OUTPUT_PACKAGE,
    OUTPUT_ZIP_PACKAGE,
    OUTPUT_BUNDLE,
    OUTPUT_REPORT,
    OUTPUT_SUMMARY,
    OUTPUT_PAGE,
    OUTPUT_PICTURE,
    OUTPUT_EXPORT,
    OUTPUT_KINDS,
    FIRST_REMADE_KIND = OUTPUT_PACKAGE
};

extern const char *const OUTPUT_KIND_NAMES[OUTPUT_KINDS];

/* What cannot be read is foreign. It leaves the job as it is. */
enum output_kind output_kind_of(struct job *job, const char *path);

/* For `list_earlier` of struct command. */
void list_check_outputs(struct arena *arena, const char *folder, struct path_list *files);
void list_decode_outputs(struct arena *arena, const char *folder, struct path_list *files);

#endif
