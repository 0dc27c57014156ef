/* libxml2, kept silent and away from the network and the disk (spec/x4.md 4.1). */
#ifndef MODREF_X4_XML_H
#define MODREF_X4_XML_H

#include "x4/tree.h"

#include <libxml/tree.h>

#define LARGEST_XML (32 * MIB)
#define XML_TEXT(string) ((const xmlChar *)(string))

/* The root element of a document that the arena owns. NULL after a finding or a failure. */
xmlNode *xml_read(struct arena *arena, const struct x4_file *file);
/* The same for bytes that were loaded from the file. */
xmlNode *xml_parse(struct arena *arena, const struct x4_file *file, const char *text);
/* The file's text, if it is within the limit on XML. */
const char *xml_load(struct arena *arena, const struct x4_file *file);

/* These take NULL for a node, and give NULL if there is no such thing. */
bool xml_is(const xmlNode *node, const char *tag);
const char *xml_attribute(const xmlNode *node, const char *name); /* the document owns it */
const char *xml_value(const xmlAttr *attribute);
xmlNode *xml_child(const xmlNode *node, const char *tag);
xmlNode *xml_next(const xmlNode *node, const char *tag);
#define XML_FOR_EACH(child, parent, tag)                                                           \
    for (xmlNode * (child) = xml_child(parent, tag); child; (child) = xml_next(child, tag))

/* The node after this one in the document, without leaving `top`, which may be NULL. */
xmlNode *xml_following(const xmlNode *node, const xmlNode *top);

/* The line of an element in a document that was read and has not been searched. */
uint64_t xml_line(const xmlNode *element);

/* An attribute copied into the arena, or NULL. */
const char *xml_copy_attribute(struct arena *arena, const xmlNode *node, const char *name);

#endif
