/* Each input is a side, and is listed as items of several kinds. Items are paired across the sides,
 * and a pair is compared detail by detail. Positions in a file's lists never count, so renumbering
 * is no change. No step needs a check for failure: once a job has failed, the result is dropped. */
#ifndef MODREF_REPAIR_DIFF_COMPARISON_H
#define MODREF_REPAIR_DIFF_COMPARISON_H

#include "bem/package.h"
#include "core/files.h"
#include "core/text.h"
#include "x4/mod.h"

/* Items pair by key and content, else by key, else by content, else as the last of a family. */
struct item {
    const char *key;
    const char *content, *family; /* or NULL */
    const char *name;             /* in the author's words; NULL takes the key */
    const char *summary;          /* shown if it is added or removed; or NULL */
    const void *subject;
    const struct item *owner; /* of an earlier kind; if that comes or goes, this is not listed */
    struct item *partner;
    size_t first_owned; /* for a kind that has to find the items that this one owns */
};

struct items {
    LIST(struct item) list;
};

enum { OLD_SIDE, NEW_SIDE, SIDES, MOST_KINDS = 16 };

struct side {
    struct job job; /* a child, so that the faults of an input stay apart */
    struct arena *arena;
    bool is_old;
    struct items items[MOST_KINDS];

    struct source source;
    struct bem_package package;
    const char **payload_digests;
    const struct x4_mod *mod;
};

enum detail_form { SHOWN, HIDDEN, REFERENCE, LISTED, LISTED_IN_ORDER, ORDER_ALONE };

struct detail {
    const char *name;
    enum detail_form form;
    const char *value; /* of the forms before LISTED */
    struct path_list entries;
    const char *basis; /* if it differs between the sides, another detail says all; or NULL */
};

struct details {
    struct arena *arena;
    LIST(struct detail) list;
    struct detail discarded;
};

struct kind {
    const char *name;
    /* May refer to the items of earlier kinds, which are paired by then. */
    void (*list)(struct side *side, struct items *items);
    void (*describe)(struct side *side, const struct item *item, struct details *details);
};

/* pairing.c */

void add_item(struct side *side, struct items *items, struct item item);
/* Also gives each item a name of its own. */
void pair_items(struct arena *arena, struct items *old, struct items *new);
/* What to refer to an item by: on the old side its partner, so that a renaming is told once. */
const struct item *current(const struct side *side, const struct item *item);

/* details.c. A value is shown unless it is long, and a hidden one only differs. */

struct detail *add_detail(struct details *details, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);
struct detail *add_hidden(struct details *details, const char *name, const char *value);
/* Which item something leads to. It is compared only if both sides have it. */
void add_reference(struct details *details, const char *name, const struct item *item);
/* For add_entry. */
struct detail *add_list(struct details *details, const char *name, enum detail_form form);
void add_entry(struct details *details, struct detail *list, const char *entry);
/* Adds those that differ to the array, and to the text. */
void compare_details(cJSON *array, struct text *text, const struct details *old,
                     const struct details *new);

/* changes.c */

/* Fills the result's `changes`. */
void compare_sides(struct job *job, struct side *sides, const struct kind *const *kinds,
                   size_t count);
/* Adds to its `lost`, and gives the entry. */
cJSON *add_loss(struct job *job, const char *effect, const char *format, ...) PRINTF_LIKE(3, 4);

/* In package.c and mod.c. Each takes two sides that are open. */
void compare_packages(struct job *job, struct side *sides);
void compare_mods(struct job *job, struct side *sides);

#endif
