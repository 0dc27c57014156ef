/* One XML library while its patches are applied (spec/x4.md 4). */
#ifndef MODREF_X4_DOCUMENT_H
#define MODREF_X4_DOCUMENT_H

#include "x4/contents.h"
#include "x4/xml.h"

#include <libxml/xpath.h>

struct x4_document {
    struct arena *arena;
    xmlDoc *xml;
    const char *root_tag;
    const char *entry_tag; /* macro, component or material */
    bool lacks_base;       /* the game's own file was not there to start from */
    xmlXPathContext *xpath;

    /* Entries and collections by "tag name", so that a patch need not search the whole library. A
     * listed element may since have been renamed or removed. */
    struct names named;
    LIST(struct x4_named { LIST(xmlNode *) elements; }) lists;

    uint64_t applied, unmatched;
};

/* `base` is the game's file, or NULL. False means that the job has failed. */
bool x4_document_start(struct x4_document *document, struct arena *arena, enum x4_role library,
                       const struct x4_file *base);

/* Applies a file: a <diff>, or the library's own root with entries to add. */
void x4_document_patch(struct x4_document *document, const struct x4_file *file, xmlNode *root);

/* The file of the mod that last added or changed this entry, or NULL. */
const struct x4_file *x4_changed_by(const xmlNode *entry);

/* For patch.c, from selector.c. */

/* Lists an element under its name; x4_index_tree does so for all below it too. */
void x4_index_element(struct x4_document *document, xmlNode *element);
void x4_index_tree(struct x4_document *document, xmlNode *node);

struct x4_match {
    bool is_valid;     /* the selector is XPath, and gives nodes */
    bool is_undecided; /* it gives none, but might with the game's file */
    size_t count;
    xmlNode *node; /* the first */
};
struct x4_match x4_select(struct x4_document *document, const char *selector);

/* The truth of an XPath expression; `is_valid` is cleared if it is none. */
bool x4_holds(struct x4_document *document, const char *expression, bool *is_valid);

#endif
