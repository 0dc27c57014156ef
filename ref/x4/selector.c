/* Finding what a patch selects (spec/x4.md 4.3 and 4.4). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/near_miss.h"

enum { STEPS_TO_PARSE_A_BYTE = 4, STEPS_TO_TRY_A_NAME = 16 };

static const struct xpath *parse(struct x4_document *document, struct xpath_context *context,
                                 struct arena *scratch, const char *text)
{
    const struct xpath *expression = xpath_parse(scratch, text);
    *context = xpath_begin(&document->xpath, scratch);
    return xpath_spend(context->engine, STEPS_TO_PARSE_A_BYTE * strlen(text)) ? expression : NULL;
}

bool x4_holds(struct x4_document *document, const char *expression, bool *is_valid)
{
    struct arena scratch = {.job = document->arena->job};
    struct xpath_context context;
    const struct xpath *parsed = parse(document, &context, &scratch, expression);
    bool holds = parsed && xpath_boolean(&context, parsed);
    *is_valid = parsed != NULL;
    arena_clear(&scratch);
    return holds;
}

static bool names_child(const struct xpath_step *step)
{
    return step && step->axis == AXIS_CHILD && step->test == TEST_NAME && step->name;
}

/* The steps of a selector that is one path from the document; else NULL. */
static const struct xpath_step *steps_of(const struct xpath *selector)
{
    return selector->kind == XP_PATH && !selector->operands ? selector->steps : NULL;
}

/* x4.md 4.4: a plain selector is tags with at most one [@key='value'] each, and may end in an
 * attribute. */
static bool is_plain(const struct xpath_step *step)
{
    for (; names_child(step); step = step->next) {
        const struct xpath *predicate = step->predicates;
        if (predicate && (predicate->next || !xpath_required_value(predicate, &(const char *){0})))
            return false;
    }
    return !step || (step->axis == AXIS_ATTRIBUTE && step->test == TEST_NAME && step->name &&
                     !step->is_deep && !step->predicates && !step->next);
}

/* The step of a plain selector that names an entry, as in //macro[@name='x']... or
 * /macros/macro[@name='x']...; NULL for any other selector. */
static const struct xpath_step *anchor_of(const struct x4_document *document,
                                          const struct xpath_step *step)
{
    if (!names_child(step) || !is_plain(step))
        return NULL;
    if (equal(step->name, document->root_tag) && !step->predicates)
        step = step->next;
    else if (!step->is_deep)
        return NULL;
    const char *key = NULL;
    if (names_child(step) && step->predicates)
        xpath_required_value(step->predicates, &key);
    bool names_entry = key && equal(key, "name") &&
                       (equal(step->name, document->entry_tag) || equal(step->name, "collection"));
    return names_entry ? step : NULL;
}

/* Elements that were parsed have a line; the empty root and stand-ins have none. */
static bool is_stand_in(const xmlNode *element)
{
    return element->line == 0;
}

static xmlNode *add_stand_in(struct x4_document *document, xmlNode *parent,
                             const struct xpath_step *step)
{
    if (step->axis == AXIS_ATTRIBUTE) {
        xpath_index_word(&document->xpath, parent, "");
        return (xmlNode *)xmlSetProp(parent, XML_TEXT(step->name), XML_TEXT(""));
    }
    const char *key,
        *value = step->predicates ? xpath_required_value(step->predicates, &key) : NULL;
    xmlNode *child = xmlNewChild(parent, NULL, XML_TEXT(step->name), NULL);
    if (value)
        xmlSetProp(child, XML_TEXT(key), XML_TEXT(value));
    if (child)
        xpath_index_element(&document->xpath, child);
    return child;
}

/* x4.md 4.4: without the game, what a plain selector spells out is taken to be there. Stand-ins go
 * only into the empty root and other stand-ins. */
static void make_stand_ins(struct x4_document *document, const struct xpath_context *context,
                           const struct xpath_step *anchor)
{
    xmlNode *node = xmlDocGetRootElement(document->xml);
    for (const struct xpath_step *step = anchor; node && step; step = step->next) {
        struct xpath_step alone = *step;
        alone.next = NULL;
        struct xpath_nodes found =
            xpath_follow(context, &(struct xpath_nodes){.list = {&node, 1, 1}}, &alone);
        if (found.list.count)
            node = found.list.items[0];
        else
            node = is_stand_in(node) ? add_stand_in(document, node, step) : NULL;
    }
}

/* x4.md 4.3 and 4.4: `sel` is XPath 1.0 on the library as it now stands. Without the game, a plain
 * selector that finds nothing is tried again on stand-ins. One that starts at another root finds
 * nothing in any game. */
struct x4_match x4_select(struct x4_document *document, const char *selector)
{
    struct arena scratch = {.job = document->arena->job};
    struct xpath_context context;
    struct x4_match match = {0};
    const struct xpath *parsed = parse(document, &context, &scratch, selector);
    if (parsed && parsed->type == XPATH_IS_NODES) {
        struct xpath_nodes nodes = xpath_nodes(&context, parsed);
        const struct xpath_step *first = steps_of(parsed), *anchor = anchor_of(document, first);
        bool has_other_root =
            names_child(first) && !first->is_deep && !equal(first->name, document->root_tag);
        if (!nodes.list.count && document->lacks_base && anchor) {
            make_stand_ins(document, &context, anchor);
            nodes = xpath_nodes(&context, parsed);
            match.is_undecided = nodes.list.count > 0;
        } else if (!nodes.list.count && !has_other_root) {
            match.is_undecided = document->lacks_base || document->lacks_extension;
        }
        match.is_valid = true;
        match.count = scratch.job->failed ? 0 : nodes.list.count;
        match.node = match.count == 1 ? nodes.list.items[0] : NULL;
    }
    arena_clear(&scratch);
    return match;
}

/* What the step would have to say to give a node: another value, or else another name. */
static const char *near_miss_in_step(const struct xpath_context *context,
                                     const struct xpath_nodes *from, struct xpath_step step)
{
    const char *key, *value = step.predicates ? xpath_required_value(step.predicates, &key) : NULL;
    const char *name = step.name;
    step.predicates = NULL;
    struct xpath_nodes nodes = xpath_follow(context, from, &step);
    if (!nodes.list.count) {
        step.name = value = NULL;
        nodes = xpath_follow(context, from, &step);
    } else if (!value) {
        return NULL;
    }
    if (!value && !name)
        return NULL;
    struct near_miss miss = near_miss_of(value ? value : name);
    for (size_t i = 0; i < nodes.list.count && xpath_spend(context->engine, STEPS_TO_TRY_A_NAME);
         i++) {
        const xmlNode *node = nodes.list.items[i];
        const char *candidate = value ? xml_attribute(node, key) : (const char *)node->name;
        if (candidate)
            near_miss_try(&miss, candidate);
    }
    return miss.best && !equal(miss.best, miss.wanted) ? miss.best : NULL;
}

const char *x4_selector_near_miss(struct x4_document *document, struct arena *arena,
                                  const char *selector)
{
    struct xpath_context context;
    const struct xpath *parsed = parse(document, &context, arena, selector);
    struct xpath_nodes nodes = {.list = {&context.node, 1, 1}};
    for (const struct xpath_step *step = parsed ? steps_of(parsed) : NULL; step;
         step = step->next) {
        struct xpath_step alone = *step;
        alone.next = NULL;
        struct xpath_nodes next = xpath_follow(&context, &nodes, &alone);
        if (!next.list.count)
            return near_miss_in_step(&context, &nodes, alone);
        nodes = next;
    }
    return NULL;
}
