/* The file of accepted findings (spec/motion.md 5.5). */
#ifndef MODREF_SCENE_CHECK_ACCEPTED_H
#define MODREF_SCENE_CHECK_ACCEPTED_H

#include "core/job.h"

#define ACCEPTED_NAME "modref-accepted.json"
enum { ACCEPTED_VERSION = 1 };

struct acceptance {
    enum rule_id rule;
    const char *variant, *slot; /* NULL for any */
    double up_to;
    const char *why; /* or NULL */
    bool is_used;
};

struct accepted {
    const char *path;
    LIST(struct acceptance) entries;
};

/* Where a mod, a package or an actor keeps the file, whether or not it is there. */
const char *accepted_path(struct arena *arena, const char *mod);

/* A fault of the file fails the job, and gives false. `path` only names it. */
bool accepted_parse(struct accepted *accepted, struct arena *arena, const char *path,
                    const char *text, size_t size);
bool accepted_load(struct accepted *accepted, struct arena *arena, const char *path);

/* Of the entries for a finding, the one that allows most; or NULL. `slot` may be NULL. */
struct acceptance *accepted_find(const struct accepted *accepted, enum rule_id rule,
                                 const char *variant, const char *slot);

/* Whether findings of a rule have a figure, and so can be accepted. */
bool can_be_accepted(enum rule_id rule);

/* The file's text; NULL if the job has failed. */
const char *accepted_text(struct arena *arena, const struct accepted *accepted);

#endif
