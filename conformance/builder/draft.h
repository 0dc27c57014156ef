/* A case while its steps run. */
#ifndef CONFORMANCE_DRAFT_H
#define CONFORMANCE_DRAFT_H

#include "emit.h"

#include <stdbool.h>

/* An edit that waits until the bytes it applies to have been laid out. */
typedef struct patch {
    struct patch *next;
    const char *name, *arguments;
} patch;

typedef struct input {
    struct input *next;
    const char *name;
    bytes content;
    cJSON *json;             /* A JSON file's tree, or a package's manifest */
    struct package *package; /* Set when the file is a BEM package */
    cJSON *entry;            /* How the file is stored, if it goes into a ZIP */
    patch *patches;
} input;

struct draft {
    const char *id, *verdict, *rules;
    const char *source;
    cJSON *written, *expanded; /* Its steps: as the source has them, and as they were run */
    bool in_shared_base;
    const char *last_edit; /* Where the document was last edited */
    const char *place;     /* Where `among` puts what a list holds */
    const char *class_name, *profiles, *notes, *absent_notes, *tolerance;
    const char *format, *container, *version, *main;
    cJSON *roles, *request, *result;
    input *inputs, *current;
    const char *final_step; /* Runs after all others */
    bool large;
    enum {
        KEEPS_APART,
        LENDS, /* Has a folder of its own, whose files others may share */
        SHARES,
        LIES_FLAT /* In the folder of its group */
    } sharing;
    bool bare;                  /* No result is to be computed */
    const char *loader_verdict; /* With its rules, where a loader's differs */
    bool outside;               /* The fault lies outside the loader's selection */
};

typedef struct {
    const char *name;
    void (*run)(draft *c, const char *arguments);
} step;

/* Tables of steps, each ended by an entry without a name. */
extern const step file_steps[], expectation_steps[], place_steps[], zip_steps[], catalog_steps[],
    package_steps[];

void run_steps(draft *c, const char *text);
/* Runs a case's own steps, which the index repeats. */
void run_stated_steps(draft *c, const char *text);
/* The bases defined so far, newest first. A later one hides an earlier one of its name. */
extern struct base *bases;
void define_base(const char *name, const char *parameters, const char *steps);

input *open_input(draft *c, const char *name);
input *current_input(draft *c);
/* Takes the files out of the case whose names match one of the patterns. */
input *take_inputs(draft *c, const char *patterns);
/* The file's final bytes. */
bytes render_input(const input *file);

/* `edit` is a step such as "cut -1". */
void add_patch(patch **list, const char *edit);
void apply_patches(const patch *list, bytes *content);

#endif
