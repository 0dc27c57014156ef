/* One XML library while its patches are applied (spec/x4.md 4). */
#ifndef MODREF_X4_DOCUMENT_H
#define MODREF_X4_DOCUMENT_H

#include "x4/contents.h"
#include "x4/xpath/xpath.h"

struct x4_document {
    struct arena *arena;
    xmlDoc *xml;
    const char *root_tag;
    const char *entry_tag; /* macro, component, character or material */
    bool lacks_base;       /* the game's own file was not there to start from */
    bool lacks_extension;  /* one that the mod depends on, which may have added to the library */
    struct xpath_engine xpath;

    /* Of the mod's operations. An undecided one may or may not find its node in the game. */
    uint64_t applied, unmatched, undecided;
    uint64_t searches; /* for a near miss */
    uint64_t lost;     /* operations and files that had no effect, for any reason */
};

/* `base` is the game's file, or NULL. False means that the job has failed. */
bool x4_document_start(struct x4_document *document, struct arena *arena, enum x4_role library,
                       const struct x4_file *base);

/* Applies a file: a <diff>, or the library's own root with entries to add. */
void x4_document_patch(struct x4_document *document, const struct x4_file *file, xmlNode *root);

/* These take NULL for an element. */

/* The file of the mod that last added or changed this element or anything in it, or NULL. */
const struct x4_file *x4_changed_by(const xmlNode *element);
/* Where the mod wrote this attribute of the element; if `attribute` is NULL, the element. */
struct x4_origin x4_origin_of(const xmlNode *element, const char *attribute);
/* Whether the mod added the element, and not in the place of another. */
bool x4_is_new(const xmlNode *element);

/* For patch.c, from selector.c. */

struct x4_match {
    bool is_valid;     /* the selector is XPath, and gives nodes */
    bool is_undecided; /* it gives a stand-in, or nothing, for want of a file of the game */
    size_t count;
    xmlNode *node; /* if the count is 1 */
};
struct x4_match x4_select(struct x4_document *document, const char *selector);

/* For a selector that gives nothing: the tag or value that was probably meant, or NULL. */
const char *x4_selector_near_miss(struct x4_document *document, struct arena *arena,
                                  const char *selector);

/* The truth of an XPath expression; `is_valid` is cleared if it is none. */
bool x4_holds(struct x4_document *document, const char *expression, bool *is_valid);

#endif
