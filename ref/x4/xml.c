#include "x4/xml.h"

#include "core/text.h"

#include <libxml/SAX2.h>
#include <libxml/globals.h>
#include <libxml/parser.h>

enum { MOST_ATTRIBUTES = 1000 };

/* libxml2 reports some faults only through handlers of the calling thread. While a trap is set
 * they go to it, and it keeps the first; afterwards the program's own are back. */
struct xml_trap {
    int code, line;
    char message[256];
    xmlGenericErrorFunc outer_printer;
    xmlStructuredErrorFunc outer_handler;
    void *outer_printer_data, *outer_handler_data;
};

#if LIBXML_VERSION >= 21200
#define TRAPPED_ERROR const xmlError
#else
#define TRAPPED_ERROR xmlError
#endif

static void keep_first(void *data, TRAPPED_ERROR *error)
{
    struct xml_trap *trap = data;
    if (trap->code || error->level < XML_ERR_ERROR || error->domain == XML_FROM_NAMESPACE)
        return;
    const char *message = error->message ? error->message : "";
    trap->code = error->code;
    trap->line = error->line;
    snprintf(trap->message, sizeof trap->message, "%.*s", (int)strcspn(message, "\n"), message);
}

static void print_nothing(void *data, const char *format, ...)
{
    (void)data, (void)format;
}

static void xml_trap_set(struct xml_trap *trap)
{
    xmlInitParser();
    *trap = (struct xml_trap){.outer_printer = xmlGenericError,
                              .outer_printer_data = xmlGenericErrorContext,
                              .outer_handler = xmlStructuredError,
                              .outer_handler_data = xmlStructuredErrorContext};
    xmlSetGenericErrorFunc(NULL, print_nothing);
    xmlSetStructuredErrorFunc(trap, keep_first);
}

static void xml_trap_lift(const struct xml_trap *trap)
{
    xmlResetLastError();
    xmlSetGenericErrorFunc(trap->outer_printer_data, trap->outer_printer);
    xmlSetStructuredErrorFunc(trap->outer_handler_data, trap->outer_handler);
}

/* Entities, external or explosive, can only be declared in a DOCTYPE, so parsing ends at one. */
static void stop_at_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                            const xmlChar *system_id)
{
    (void)name, (void)public_id, (void)system_id;
    xmlParserCtxt *parser = context;
    *(int *)parser->_private = xmlSAX2GetLineNumber(parser);
    xmlStopParser(parser);
}

/* An element's own `line` stops at 65,535, so the whole number goes where a schema's would. */
static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int defaulted_count, const xmlChar **attributes)
{
    xmlParserCtxt *parser = context;
    xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          defaulted_count, attributes);
    if (parser->node) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        parser->node->psvi = (void *)(uintptr_t)xmlSAX2GetLineNumber(parser);
}

uint64_t xml_line(const xmlNode *element)
{
    return (uintptr_t)element->psvi;
}

/* libxml2 compares each attribute of a tag with all before it. */
static bool has_crowded_tag(const char *text, uint64_t size)
{
    unsigned signs = 0;
    for (uint64_t i = 0; i < size && signs <= MOST_ATTRIBUTES; i++)
        signs = text[i] == '<' ? 0 : signs + (text[i] == '=');
    return signs > MOST_ATTRIBUTES;
}

static void free_parser(void *parser)
{
    xmlFreeParserCtxt(parser);
}

static void free_document(void *document)
{
    xmlFreeDoc(document);
}

/* x4.md 4.1: a library or a content.xml is well-formed XML without a DOCTYPE. */
xmlNode *xml_parse(struct arena *arena, const struct x4_file *file, const char *text)
{
    enum { OPTIONS = XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_NOCDATA };
    if (has_crowded_tag(text, file->size)) {
        job_over_limit(arena->job, "a tag in %s has more than %s attributes", file->path,
                       grouped(MOST_ATTRIBUTES));
        return NULL;
    }
    struct xml_trap trap;
    int doctype_line = 0;
    xmlDoc *document = NULL;
    xml_trap_set(&trap);
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (arena_adopt(arena, parser, free_parser)) {
        parser->_private = &doctype_line;
        parser->sax->internalSubset = stop_at_doctype;
        parser->sax->startElementNs = start_element;
        document = xmlCtxtReadMemory(parser, text, (int)file->size, NULL, NULL, OPTIONS);
        parser->_private = NULL;
    }
    xml_trap_lift(&trap);
    if (document && !arena_adopt(arena, document, free_document))
        return NULL;

    xmlNode *root = xmlDocGetRootElement(document);
    if (doctype_line) {
        x4_report(arena->job, file, X4_XML_DOCTYPE, at_line((uint64_t)doctype_line),
                  "the file has a DOCTYPE, so it was not read");
    } else if (!root) {
        x4_report(arena->job, file, X4_XML_SYNTAX, at_line((uint64_t)MAX(trap.line, 1)),
                  "the XML is malformed: %s", trap.code ? trap.message : "it is empty");
    } else if (parser->input && parser->input->cur < parser->input->end) {
        /* libxml2 takes a NUL after the root for the end of the file. */
        x4_report(arena->job, file, X4_XML_SYNTAX, at_line((uint64_t)parser->input->line),
                  "the XML is malformed: a NUL follows the root element");
        return NULL;
    }
    return root;
}

const char *xml_load(struct arena *arena, const struct x4_file *file)
{
    if (file->size > LARGEST_XML) {
        job_over_limit(arena->job, "%s is larger than the limit of %s", file->path,
                       size_text(LARGEST_XML));
        return NULL;
    }
    return (const char *)x4_load_or_report(arena, file);
}

xmlNode *xml_read(struct arena *arena, const struct x4_file *file)
{
    const char *text = xml_load(arena, file);
    return text ? xml_parse(arena, file, text) : NULL;
}

bool xml_is(const xmlNode *node, const char *tag)
{
    return node && node->type == XML_ELEMENT_NODE && equal((const char *)node->name, tag);
}

/* Without entities, an attribute's value is at most one text node. */
const char *xml_value(const xmlAttr *attribute)
{
    return attribute->children ? (const char *)attribute->children->content : "";
}

const char *xml_attribute(const xmlNode *node, const char *name)
{
    for (const xmlAttr *attribute = node ? node->properties : NULL; attribute;
         attribute = attribute->next) {
        if (equal((const char *)attribute->name, name))
            return xml_value(attribute);
    }
    return NULL;
}

static xmlNode *first_from(xmlNode *node, const char *tag)
{
    while (node && !xml_is(node, tag))
        node = node->next;
    return node;
}

xmlNode *xml_child(const xmlNode *node, const char *tag)
{
    return node ? first_from(node->children, tag) : NULL;
}

xmlNode *xml_next(const xmlNode *node, const char *tag)
{
    return first_from(node->next, tag);
}

xmlNode *xml_following(const xmlNode *node, const xmlNode *top)
{
    if (node->children)
        return node->children;
    while (node && node != top && !node->next)
        node = node->parent;
    return node && node != top ? node->next : NULL;
}

const char *xml_copy_attribute(struct arena *arena, const xmlNode *node, const char *name)
{
    const char *value = xml_attribute(node, name);
    return value ? copy_string(arena, value) : NULL;
}
