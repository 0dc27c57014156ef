/* Applying the operations of a <diff> (spec/x4.md 4.2). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/near_miss.h"

enum { MOST_SELECTOR_STEPS = 150000000, MOST_NEAR_MISSES = 20 };

/* What the mod did to an element or an attribute, which keeps this in its `_private`. */
struct mark {
    const struct x4_file *changed_by;
    struct x4_origin origin;
    bool is_new;
};

struct operation {
    struct x4_document *document;
    const struct x4_file *file;
    xmlNode *element; /* add, replace or remove */
    xmlNode *target;
};

static void free_document(void *document)
{
    xmlFreeDoc(document);
}

static void free_node(void *node)
{
    xmlFreeNode(node);
}

bool x4_document_start(struct x4_document *document, struct arena *arena, enum x4_role library,
                       const struct x4_file *base)
{
    static const char *const tags[][2] = {[X4_MACROS] = {"macros", "macro"},
                                          [X4_COMPONENTS] = {"components", "component"},
                                          [X4_POOLS] = {"characters", "character"},
                                          [X4_MATERIALS] = {"materiallibrary", "material"}};
    xmlNode *root = base ? xml_read(arena, base) : NULL;
    *document = (struct x4_document){.arena = arena,
                                     .root_tag = tags[library][0],
                                     .entry_tag = tags[library][1],
                                     .lacks_base = !xml_is(root, tags[library][0])};
    if (!root || document->lacks_base) {
        xmlInitParser();
        document->xml = xmlNewDoc(NULL);
        if (!arena_adopt(arena, document->xml, free_document))
            return false;
        xmlDocSetRootElement(
            document->xml, xmlNewDocNode(document->xml, NULL, XML_TEXT(document->root_tag), NULL));
    } else {
        document->xml = root->doc;
    }
    /* Whoever allows fewer bytes to be decoded wants less time spent, so that limit binds too. The
     * stamps start above every number of a line, which is kept in the same place. */
    document->xpath = (struct xpath_engine){
        .arena = arena,
        .xml = document->xml,
        .most_steps =
            MIN(MOST_SELECTOR_STEPS, arena->job->options.limits[MODREF_LIMIT_DECODED_BYTES]),
        .last_stamp = LARGEST_XML + 1};
    return !arena->job->failed;
}

static const struct mark *mark_of(const xmlNode *node)
{
    static const struct mark none = {0};
    return node && node->_private ? node->_private : &none;
}

const struct x4_file *x4_changed_by(const xmlNode *element)
{
    return mark_of(element)->changed_by;
}

struct x4_origin x4_origin_of(const xmlNode *element, const char *attribute)
{
    const xmlAttr *found = element && attribute ? xmlHasProp(element, XML_TEXT(attribute)) : NULL;
    if (attribute && !found)
        return (struct x4_origin){0};
    return mark_of(found && found->_private ? (const xmlNode *)found : element)->origin;
}

bool x4_is_new(const xmlNode *element)
{
    return mark_of(element)->is_new;
}

/* NULL for a patch of the game's, and if the job has failed. */
static struct mark *mark_to_change(const struct operation *operation, xmlNode *node)
{
    if (node && !node->_private && operation->file->owner != X4_IN_GAME)
        node->_private = NEW(operation->document->arena, struct mark, 1);
    return node && operation->file->owner != X4_IN_GAME ? node->_private : NULL;
}

/* Above a marked node all are marked, which keeps this short in a deep tree. */
static void mark_upwards(const struct operation *operation, xmlNode *node)
{
    for (struct mark *mark;
         (mark = mark_to_change(operation, node)) && mark->changed_by != operation->file;
         node = node->parent)
        mark->changed_by = operation->file;
}

/* Indexes and marks the copy of an element of the patch, and all below it. */
static void enter_copy(const struct operation *operation, xmlNode *copy, xmlNode *original)
{
    xpath_index_element(&operation->document->xpath, copy);
    mark_upwards(operation, copy);
    struct mark *mark = mark_to_change(operation, copy);
    if (mark) {
        mark->origin = (struct x4_origin){operation->file, xml_line(original)};
        mark->is_new = !xml_is(operation->element, "replace");
    }
    for (copy = xmlFirstElementChild(copy), original = xmlFirstElementChild(original); copy;
         copy = xmlNextElementSibling(copy), original = xmlNextElementSibling(original))
        enter_copy(operation, copy, original);
}

/* Copies the operation's elements into `parent`, before `next` or else at the end. The libraries
 * hold no text, so none is copied. */
static void insert_content(const struct operation *operation, xmlNode *parent, xmlNode *next)
{
    struct x4_document *document = operation->document;
    for (xmlNode *child = xmlFirstElementChild(operation->element); child;
         child = xmlNextElementSibling(child)) {
        xmlNode *copy = xmlDocCopyNode(child, document->xml, 1);
        if (!(next ? xmlAddPrevSibling(next, copy) : xmlAddChild(parent, copy))) {
            job_out_of_memory(document->arena->job);
            return;
        }
        enter_copy(operation, copy, child);
    }
}

static void set_attribute(const struct operation *operation, xmlNode *element, const xmlChar *name)
{
    struct xpath_engine *engine = &operation->document->xpath;
    /* libxml2 goes through them to find the one. */
    for (const xmlAttr *other = element->properties; other; other = other->next)
        engine->steps += STEPS_TO_VISIT;
    xmlChar *value = xmlNodeGetContent(operation->element);
    xmlAttr *attribute = xmlSetProp(element, name, value);
    xmlFree(value);
    mark_upwards(operation, element);
    struct mark *mark = mark_to_change(operation, (xmlNode *)attribute);
    if (mark)
        mark->origin = (struct x4_origin){operation->file, xml_line(operation->element)};
    if (attribute)
        xpath_index_word(engine, element, xml_value(attribute));
}

static bool has_parent_element(const xmlNode *node)
{
    return node->parent && node->parent->type == XML_ELEMENT_NODE;
}

/* x4.md 4.2: `add` puts its content inside or beside the target, or sets an attribute. Like the
 * other two operations, it gives its fault, or NULL. */
static const char *add(const struct operation *operation)
{
    static const char *const positions[] = {"prepend", "before", "after", NULL};
    enum { PREPEND, BEFORE, AFTER, APPEND };
    xmlNode *target = operation->target;
    const char *type = xml_attribute(operation->element, "type");
    const char *pos = xml_attribute(operation->element, "pos");
    int position = pos ? word_index(pos, positions) : APPEND;
    if (position < 0)
        return "has a pos other than prepend, before or after";
    if (type && (*type != '@' || xmlValidateNCName(XML_TEXT(type + 1), 0) != 0))
        return "has a type that is not @ and a name";

    if (!type && (position == BEFORE || position == AFTER)) {
        if (target->type == XML_ATTRIBUTE_NODE || !has_parent_element(target))
            return "adds beside an attribute or the root";
        insert_content(operation, target->parent, position == BEFORE ? target : target->next);
    } else if (target->type != XML_ELEMENT_NODE) {
        return "adds to something that is not an element";
    } else if (type) {
        set_attribute(operation, target, XML_TEXT(type + 1));
    } else {
        insert_content(operation, target, position == PREPEND ? target->children : NULL);
    }
    return NULL;
}

/* The index may still point into the node, so it is freed only with the document. */
static void take_out(const struct operation *operation, xmlNode *node)
{
    mark_upwards(operation, node->parent);
    xmlUnlinkNode(node);
    arena_adopt(operation->document->arena, node, free_node);
}

/* x4.md 4.2: `remove` takes out an attribute or a child of an element. */
static const char *remove_target(const struct operation *operation)
{
    if (!has_parent_element(operation->target))
        return "removes the root";
    take_out(operation, operation->target);
    return NULL;
}

/* x4.md 4.2: replacing the root takes a root of the same name, which supplies all children. */
static const char *replace_root(const struct operation *operation)
{
    xmlNode *root = operation->target, *new_root = xmlFirstElementChild(operation->element);
    if (root->type != XML_ELEMENT_NODE || !xml_is(new_root, operation->document->root_tag))
        return "replaces the root with something of another kind";
    while (root->children)
        take_out(operation, root->children);
    insert_content(&(struct operation){operation->document, operation->file, new_root, root}, root,
                   NULL);
    return NULL;
}

/* x4.md 4.2: `replace` gives an attribute a new value, or puts its content in a node's place. */
static const char *replace(const struct operation *operation)
{
    xmlNode *target = operation->target;
    if (!has_parent_element(target))
        return replace_root(operation);
    if (target->type == XML_ATTRIBUTE_NODE) {
        set_attribute(operation, target->parent, target->name);
        return NULL;
    }
    insert_content(operation, target->parent, target);
    return remove_target(operation);
}

static struct place place_of(const xmlNode *element)
{
    return at_line(xml_line(element));
}

/* x4.md 4.3: a selector gives exactly one node, unless it is silent. */
static void report_unmatched(const struct operation *operation, const char *selector,
                             const struct x4_match *match)
{
    static const char *const yes[] = {"true", "1", NULL};
    struct x4_document *document = operation->document;
    const char *silent = xml_attribute(operation->element, "silent");
    document->unmatched++;
    document->lost++;
    if (match->is_undecided || (silent && word_index(silent, yes) >= 0))
        return;
    struct arena scratch = {.job = document->arena->job};
    const char *meant = !match->count && document->searches++ < MOST_NEAR_MISSES
                            ? x4_selector_near_miss(document, &scratch, selector)
                            : NULL;
    x4_report(scratch.job, operation->file, X4_PATCH_NO_MATCH, place_of(operation->element),
              "<%s> has no effect: %.300s matches %s%s", (const char *)operation->element->name,
              selector, match->count ? "more than one node" : "nothing",
              did_you_mean(&scratch, meant));
    arena_clear(&scratch);
}

/* x4.md 4.2 and 4.3: an operation takes effect if its `if` holds and its `sel` gives exactly one
 * node. */
static const char *perform(struct operation *operation)
{
    static const char *const tags[] = {"add", "replace", "remove", NULL};
    static const char *(*const actions[])(const struct operation *) = {add, replace, remove_target};
    struct x4_document *document = operation->document;
    int action = word_index((const char *)operation->element->name, tags);
    const char *selector = xml_attribute(operation->element, "sel");
    const char *condition = xml_attribute(operation->element, "if");
    bool is_valid;
    if (action < 0)
        return "is none of add, replace and remove";
    if (!selector)
        return "has no sel";
    bool is_own = operation->file->owner != X4_IN_GAME;
    if (condition && !x4_holds(document, condition, &is_valid)) {
        bool is_undecided = is_own && (document->lacks_base || document->lacks_extension);
        document->undecided += is_undecided;
        document->lost += is_undecided;
        return is_valid ? NULL : "has an if that is not XPath";
    }

    struct x4_match match = x4_select(document, selector);
    if (!match.is_valid)
        return "has a sel that is not an XPath to nodes";
    document->undecided += is_own && match.is_undecided;
    if (match.count != 1) {
        if (is_own)
            report_unmatched(operation, selector, &match);
        return NULL;
    }
    operation->target = match.node;
    const char *fault = actions[action](operation);
    document->applied += !fault && is_own;
    return fault;
}

/* x4.md 4.2: a file with the library's own root is appended, and a diff is applied in order. Any
 * other root leaves it without effect. */
void x4_document_patch(struct x4_document *document, const struct x4_file *file, xmlNode *root)
{
    struct job *job = document->arena->job;
    if (xml_is(root, document->root_tag)) {
        insert_content(&(struct operation){document, file, root, NULL},
                       xmlDocGetRootElement(document->xml), NULL);
        return;
    }
    if (!xml_is(root, "diff")) {
        x4_report(job, file, X4_XML_ROOT, place_of(root), "the root is <%s>, not <%s> or <diff>",
                  (const char *)root->name, document->root_tag);
        document->lost += file->owner != X4_IN_GAME;
        return;
    }
    for (xmlNode *element = xmlFirstElementChild(root); element && !job->failed;
         element = xmlNextElementSibling(element)) {
        const char *fault = perform(&(struct operation){document, file, element, NULL});
        if (fault) {
            document->lost += file->owner != X4_IN_GAME;
            x4_report(job, file, X4_PATCH_OPERATION, place_of(element), "<%s> %s",
                      (const char *)element->name, fault);
        }
    }
}
