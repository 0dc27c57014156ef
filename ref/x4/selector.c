/* Finding what a patch selects (spec/x4.md 4.3 and 4.4). */
#include "core/text.h"
#include "x4/document.h"

enum { MOST_STEPS = 16 };

/* The usual kind of selector: steps such as /tag or //tag[@key='value'], then perhaps /@key. */
struct plain_selector {
    struct step {
        bool is_deep;
        const char *tag, *key, *value;
        const char *rest; /* the text after this step */
    } steps[MOST_STEPS];
    size_t count;
    const char *attribute;
};

static const char *take_name(struct arena *scratch, const char **text)
{
    const char *start = *text;
    if (!is_digit(*start))
        *text += strspn(start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return *text > start ? copy_text(scratch, start, (size_t)(*text - start)) : NULL;
}

static bool take(const char **text, const char *word)
{
    bool is_there = starts_with(*text, word);
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

static bool take_step(struct arena *scratch, const char **text, struct step *step)
{
    step->is_deep = take(text, "/");
    step->tag = take_name(scratch, text);
    if (take(text, "[@")) {
        step->key = take_name(scratch, text);
        if (!step->key || !(take(text, "='") || take(text, "=\"")))
            return false;
        const char *end = strchr(*text, (*text)[-1]);
        if (!end || end[1] != ']')
            return false;
        step->value = copy_text(scratch, *text, (size_t)(end - *text));
        *text = end + 2;
    }
    step->rest = *text;
    return step->tag != NULL;
}

/* x4.md 4.4: a plain selector is tags with at most one [@key='value'] each, and may end in an
 * attribute. */
static bool parse_plain(struct arena *scratch, const char *text, struct plain_selector *plain)
{
    *plain = (struct plain_selector){0};
    while (plain->count < MOST_STEPS && !starts_with(text, "/@") && take(&text, "/")) {
        if (!take_step(scratch, &text, &plain->steps[plain->count++]))
            return false;
    }
    if (take(&text, "/@") && !(plain->attribute = take_name(scratch, &text)))
        return false;
    return plain->count && !*text && !scratch->job->failed;
}

static bool is_indexed(const struct x4_document *document, const char *tag)
{
    return equal(tag, document->entry_tag) || equal(tag, "collection");
}

void x4_index_element(struct x4_document *document, xmlNode *element)
{
    const char *tag = (const char *)element->name, *name = xml_attribute(element, "name");
    if (!name || !is_indexed(document, tag))
        return;
    const char *key = format_string(document->arena, "%s %s", tag, name);
    uint32_t list = names_find(&document->named, key);
    if (list == NONE) {
        list = (uint32_t)document->lists.count;
        if (!LIST_ADD(document->arena, document->lists))
            return;
        names_add(&document->named, key, list);
    }
    xmlNode **item = LIST_ADD(document->arena, document->lists.items[list].elements);
    if (item)
        *item = element;
}

void x4_index_tree(struct x4_document *document, xmlNode *node)
{
    if (node->type != XML_ELEMENT_NODE)
        return;
    x4_index_element(document, node);
    for (xmlNode *child = node->children; child; child = child->next)
        x4_index_tree(document, child);
}

/* Work outside libxml2 counts against the same limit as work inside. */
static bool spend(struct x4_document *document, unsigned long steps)
{
    xmlXPathContext *xpath = document->xpath;
    xpath->opCount += steps;
    return xpath->opCount < xpath->opLimit ||
           job_over_limit(document->arena->job,
                          "the selectors of the patches to <%s> take more than %s steps",
                          document->root_tag, grouped(xpath->opLimit));
}

static xmlXPathObject *evaluate(struct x4_document *document, xmlNode *from, const char *expression)
{
    struct xml_trap trap;
    xml_trap_set(&trap);
    document->xpath->depth = 0; /* a failed evaluation can leave it raised */
    xmlXPathObject *result = xmlXPathNodeEval(from, XML_TEXT(expression), document->xpath);
    xml_trap_lift(&trap);
    spend(document, 1);
    return result;
}

bool x4_holds(struct x4_document *document, const char *expression, bool *is_valid)
{
    xmlXPathObject *result = evaluate(document, (xmlNode *)document->xml, expression);
    bool holds = xmlXPathCastToBoolean(result);
    *is_valid = result != NULL;
    xmlXPathFreeObject(result);
    return holds;
}

static void add_matches(struct x4_match *match, struct x4_document *document, xmlNode *from,
                        const char *expression)
{
    xmlXPathObject *result = evaluate(document, from, expression);
    match->is_valid = result && result->type == XPATH_NODESET;
    int count = match->is_valid ? xmlXPathNodeSetGetLength(result->nodesetval) : 0;
    for (int i = 0; i < count; i++) {
        xmlNode *node = result->nodesetval->nodeTab[i];
        /* A namespace node dies with the result, and nothing here can be done to one. */
        if (node->type == XML_NAMESPACE_DECL)
            match->is_valid = false;
        else if (node != match->node && match->count++ == 0)
            match->node = node;
    }
    xmlXPathFreeObject(result);
}

static bool step_fits(const struct step *step, const xmlNode *element)
{
    if (!xml_is(element, step->tag) || element->ns)
        return false;
    const char *value = step->key ? xml_attribute(element, step->key) : NULL;
    return !step->key || (value && equal(value, step->value));
}

static bool is_in_document(struct x4_document *document, const xmlNode *node)
{
    while (node->parent && spend(document, 1))
        node = node->parent;
    return node == (xmlNode *)document->xml;
}

/* The step that names an entry, in //macro[@name='x']... or /macros/macro[@name='x']... */
static const struct step *anchor_of(const struct x4_document *document,
                                    const struct plain_selector *plain)
{
    const struct step *step = plain->steps;
    if (!step->is_deep && step_fits(step, xmlDocGetRootElement(document->xml)))
        step++;
    else if (!step->is_deep)
        return NULL;
    bool names_entry = step->key && equal(step->key, "name") && is_indexed(document, step->tag);
    return names_entry ? step : NULL;
}

/* The elements that the anchor selects; gives the next, or NULL. */
static xmlNode *next_anchored(struct x4_document *document, struct arena *scratch,
                              const struct step *anchor, size_t *position)
{
    uint32_t list =
        names_find(&document->named, format_string(scratch, "%s %s", anchor->tag, anchor->value));
    while (list != NONE && *position < document->lists.items[list].elements.count &&
           spend(document, 1)) {
        xmlNode *element = document->lists.items[list].elements.items[(*position)++];
        if (step_fits(anchor, element) && is_in_document(document, element) &&
            (anchor->is_deep || element->parent == xmlDocGetRootElement(document->xml)))
            return element;
    }
    return NULL;
}

/* Elements that were parsed have a line; the empty root and stand-ins have none. */
static bool is_stand_in(const xmlNode *element)
{
    return element->line == 0;
}

/* x4.md 4.4: stand-ins go only into the empty root and other stand-ins. */
static xmlNode *child_or_stand_in(struct x4_document *document, xmlNode *parent,
                                  const struct step *step, bool search)
{
    for (xmlNode *child = search ? parent->children : NULL; child && spend(document, 1);
         child = child->next) {
        if (step_fits(step, child))
            return child;
    }
    if (!is_stand_in(parent))
        return NULL;
    xmlNode *child = xmlNewChild(parent, NULL, XML_TEXT(step->tag), NULL);
    if (step->key)
        xmlSetProp(child, XML_TEXT(step->key), XML_TEXT(step->value));
    if (child)
        x4_index_element(document, child);
    return child;
}

/* x4.md 4.4: without the game, what a plain selector spells out is taken to be there. */
static void make_stand_ins(struct x4_document *document, struct arena *scratch,
                           const struct plain_selector *plain, const struct step *anchor)
{
    xmlNode *node = next_anchored(document, scratch, anchor, &(size_t){0});
    if (!node)
        node = child_or_stand_in(document, xmlDocGetRootElement(document->xml), anchor, false);
    for (const struct step *step = anchor + 1; node && step < plain->steps + plain->count; step++)
        node = child_or_stand_in(document, node, step, true);
    if (node && plain->attribute && is_stand_in(node) && !xml_attribute(node, plain->attribute))
        xmlSetProp(node, XML_TEXT(plain->attribute), XML_TEXT(""));
}

static struct x4_match select_from_anchor(struct x4_document *document, struct arena *scratch,
                                          const struct step *anchor)
{
    struct x4_match match = {.is_valid = true};
    const char *relative = format_string(scratch, ".%s", anchor->rest);
    size_t position = 0;
    for (xmlNode *element;
         match.count < 2 && (element = next_anchored(document, scratch, anchor, &position));)
        add_matches(&match, document, element, relative);
    return match;
}

/* x4.md 4.3 and 4.4: `sel` is XPath 1.0 on the library as it now stands. Without the game, a plain
 * selector that finds nothing is tried again on stand-ins. */
struct x4_match x4_select(struct x4_document *document, const char *selector)
{
    struct arena scratch = {.job = document->arena->job};
    struct plain_selector plain;
    struct x4_match match = {0};
    const struct step *anchor =
        parse_plain(&scratch, selector, &plain) ? anchor_of(document, &plain) : NULL;
    if (anchor) {
        match = select_from_anchor(document, &scratch, anchor);
        if (!match.count && document->lacks_base) {
            make_stand_ins(document, &scratch, &plain, anchor);
            match = select_from_anchor(document, &scratch, anchor);
        }
    } else {
        add_matches(&match, document, (xmlNode *)document->xml, selector);
        match.is_undecided = !match.count && document->lacks_base;
    }
    arena_clear(&scratch);
    return match;
}
