/* Telling the kind of an input by its content. Each file of formats/ defines one NAME_format. */
#ifndef MODREF_API_FORMAT_H
#define MODREF_API_FORMAT_H

#include "core/source.h"

enum { HEAD_SIZE = 512 };

struct subject {
    struct job *job;
    const char *path; /* NULL unless the input is on disk */
    bool is_folder;   /* then there is no source */
    struct source source;
    uint8_t head[HEAD_SIZE + 1]; /* the first bytes, padded with zeros */
};

struct format {
    /* Reports nothing. X4 is asked first, and no two others claim one subject; what none claims
     * goes by its name, or else to BEM. */
    bool (*claims)(const struct subject *subject);
    /* In a folder, files with these endings are judged even if no format claims them. */
    const char *const *extensions;
    /* Both report findings and add members to job->result. */
    void (*validate)(const struct subject *subject);
    void (*inspect)(const struct subject *subject);
};

#define ENTRY(name) extern const struct format name##_format;
#include "formats.inc"
#undef ENTRY

void validate_input(struct job *job, const modref_input *input);
void inspect_input(struct job *job, const modref_input *input);

/* Whether a file met in a folder is one that validate_input knows. */
bool is_judged_in_folder(const char *path);

#endif
