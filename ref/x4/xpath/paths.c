/* The expressions that give nodes, and the limit on all work (spec/x4.md 4.3 and 9). */
#include "core/text.h"
#include "x4/xpath/xpath.h"

#define MOST_MEMORY (64 * MIB)

enum {
    FEW_CANDIDATES = 16 /* so few are tried sooner than the children of any element */
};

struct xpath_context xpath_begin(struct xpath_engine *engine, struct arena *scratch)
{
    engine->memory_before = engine->arena->job->memory_used;
    return (struct xpath_context){engine, scratch, (xmlNode *)engine->xml, 1, 1};
}

bool xpath_spend(struct xpath_engine *engine, uint64_t steps)
{
    struct job *job = engine->arena->job;
    engine->steps += steps;
    if (engine->steps > engine->most_steps && !job->failed) {
        job_over_limit(job, "the selectors of the patches take more than %s steps",
                       grouped(engine->most_steps));
    }
    if (job->memory_used > engine->memory_before + MOST_MEMORY && !job->failed)
        job_over_limit(job, "a selector needs more than %s of memory", size_text(MOST_MEMORY));
    return !job->failed;
}

/* libxml2 leaves `psvi` to schemas, and there are none here. */
static void **stamp_of(xmlNode *node)
{
    return node->type == XML_ATTRIBUTE_NODE  ? &((xmlAttr *)node)->psvi
           : node->type == XML_DOCUMENT_NODE ? &((xmlDoc *)node)->psvi
                                             : &node->psvi;
}

static bool is_stamped(const struct xpath_engine *engine, xmlNode *node)
{
    return (uintptr_t)*stamp_of(node) == engine->last_stamp;
}

bool xpath_stamp(const struct xpath_engine *engine, xmlNode *node)
{
    bool is_new = !is_stamped(engine, node);
    *stamp_of(node) = (void *)engine->last_stamp; /* NOLINT(performance-no-int-to-ptr) */
    return is_new;
}

void xpath_add_node(const struct xpath_context *context, struct xpath_nodes *nodes, xmlNode *node)
{
    bool grows = nodes->list.count == nodes->list.capacity;
    xmlNode **item = xpath_spend(context->engine, grows ? STEPS_TO_ALLOCATE : 1)
                         ? LIST_ADD(context->scratch, nodes->list)
                         : NULL;
    if (item)
        *item = node;
}

/* Stamps every node, and drops those that are there twice. */
static void drop_repeats(struct xpath_engine *engine, struct xpath_nodes *nodes)
{
    size_t kept = 0;
    engine->last_stamp++;
    xpath_spend(engine, nodes->list.count);
    for (size_t i = 0; i < nodes->list.count; i++) {
        if (xpath_stamp(engine, nodes->list.items[i]))
            nodes->list.items[kept++] = nodes->list.items[i];
    }
    nodes->list.count = kept;
}

static xmlNode *first_attribute(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE ? (xmlNode *)node->properties : NULL;
}

void xpath_put_in_order(struct xpath_engine *engine, struct xpath_nodes *nodes)
{
    if (!nodes->is_unordered || nodes->list.count < 2)
        return;
    drop_repeats(engine, nodes);
    size_t placed = 0;
    for (xmlNode *node = (xmlNode *)engine->xml;
         node && placed < nodes->list.count && xpath_spend(engine, STEPS_TO_VISIT);
         node = xml_following(node, NULL)) {
        if (is_stamped(engine, node))
            nodes->list.items[placed++] = node;
        for (xmlNode *attribute = first_attribute(node); attribute && xpath_spend(engine, 2);
             attribute = attribute->next) {
            if (is_stamped(engine, attribute))
                nodes->list.items[placed++] = attribute;
        }
    }
    nodes->is_unordered = false;
}

static bool passes_test(const struct xpath_context *context, const struct xpath_step *step,
                        const xmlNode *node)
{
    static const xmlElementType types[] = {[TEST_TEXT] = XML_TEXT_NODE,
                                           [TEST_COMMENT] = XML_COMMENT_NODE,
                                           [TEST_INSTRUCTION] = XML_PI_NODE,
                                           [TEST_NAME] = XML_ELEMENT_NODE};
    if (step->test == TEST_NODE)
        return true;
    bool wants_attribute = step->test == TEST_NAME && step->axis == AXIS_ATTRIBUTE;
    if (node->type != (wants_attribute ? XML_ATTRIBUTE_NODE : types[step->test]))
        return false;
    return !step->name || (xpath_spend(context->engine, strlen(step->name) / 16) && !node->ns &&
                           equal((const char *)node->name, step->name));
}

/* The node before this one in the document, ancestors included. */
static xmlNode *preceding(struct xpath_engine *engine, xmlNode *node)
{
    if (node->type == XML_ATTRIBUTE_NODE || !node->prev)
        return node->parent;
    for (node = node->prev; node->last && xpath_spend(engine, 1);)
        node = node->last;
    return node;
}

/* The first node after this one that is not inside it. The walk from there climbs past every
 * ancestor, which is paid for here. */
static xmlNode *first_following(struct xpath_engine *engine, xmlNode *from)
{
    bool is_attribute = from->type == XML_ATTRIBUTE_NODE;
    xmlNode *first = is_attribute ? from->parent->children : NULL;
    for (xmlNode *node = is_attribute ? from->parent : from;
         node && xpath_spend(engine, STEPS_TO_VISIT); node = node->parent)
        first = first ? first : node->next;
    return first;
}

/* The node after `node` on an axis from `from`; the first if `node` is NULL. */
static xmlNode *next_on_axis(struct xpath_engine *engine, enum xpath_axis axis, xmlNode *from,
                             xmlNode *node)
{
    bool is_attribute = from->type == XML_ATTRIBUTE_NODE;
    switch (axis) {
    case AXIS_CHILD:
        return node ? node->next : is_attribute ? NULL : from->children;
    case AXIS_ATTRIBUTE:
        return node ? node->next : first_attribute(from);
    case AXIS_SELF:
        return node ? NULL : from;
    case AXIS_PARENT:
        return node ? NULL : from->parent;
    case AXIS_FOLLOWING_SIBLING:
        return is_attribute ? NULL : (node ? node : from)->next;
    case AXIS_PRECEDING_SIBLING:
        return is_attribute ? NULL : (node ? node : from)->prev;
    case AXIS_DESCENDANT:
        return is_attribute ? NULL : xml_following(node ? node : from, from);
    case AXIS_DESCENDANT_OR_SELF:
        return !node ? from : is_attribute ? NULL : xml_following(node, from);
    case AXIS_ANCESTOR:
        return (node ? node : from)->parent;
    case AXIS_ANCESTOR_OR_SELF:
        return node ? node->parent : from;
    case AXIS_PRECEDING:
        return preceding(engine, node ? node : from);
    default:
        return node ? xml_following(node, NULL) : first_following(engine, from);
    }
}

/* Of the nodes from `start` on, keeps those for which the predicate holds. */
static void apply_predicate(const struct xpath_context *outer, struct xpath_nodes *nodes,
                            size_t start, const struct xpath *predicate)
{
    struct arena scratch = {.job = outer->scratch->job};
    struct xpath_context context = {outer->engine, &scratch, .size = nodes->list.count - start};
    size_t kept = start;
    for (size_t i = 0; i < context.size && xpath_spend(context.engine, 1); i++) {
        context.node = nodes->list.items[start + i];
        context.position = i + 1;
        if (predicate->type == XPATH_IS_NUMBER
                ? xpath_number(&context, predicate) == (double)context.position
                : xpath_boolean(&context, predicate))
            nodes->list.items[kept++] = context.node;
        arena_clear(&scratch);
    }
    nodes->list.count = kept;
}

/* Adds what the step gives from one node, leaving aside whether it is deep. */
static void walk_axis(const struct xpath_context *context, struct xpath_nodes *nodes,
                      const struct xpath_step *step, xmlNode *from)
{
    size_t start = nodes->list.count;
    xmlNode *ancestor = from->parent;
    for (xmlNode *node = NULL; xpath_spend(context->engine, STEPS_TO_VISIT) &&
                               (node = next_on_axis(context->engine, step->axis, from, node));) {
        if (step->axis == AXIS_PRECEDING && node == ancestor)
            ancestor = node->parent;
        else if (passes_test(context, step, node))
            xpath_add_node(context, nodes, node);
    }
    for (const struct xpath *predicate = step->predicates; predicate && nodes->list.count > start;
         predicate = predicate->next)
        apply_predicate(context, nodes, start, predicate);
}

/* The same through the index, which knows no order. So it adds nothing, and gives false, if a
 * predicate has to count among several nodes. */
static bool look_up(const struct xpath_context *context, struct xpath_nodes *nodes,
                    const struct xpath_step *step, struct xpath_clue clue, xmlNode *from)
{
    size_t start = nodes->list.count, kept = start;
    xpath_add_candidates(context, nodes, clue, from, step->is_deep);
    for (size_t i = start; i < nodes->list.count; i++) {
        if (passes_test(context, step, nodes->list.items[i]))
            nodes->list.items[kept++] = nodes->list.items[i];
    }
    nodes->list.count = kept;
    for (const struct xpath *predicate = step->predicates; predicate && nodes->list.count > start;
         predicate = predicate->next) {
        if (xpath_is_positional(predicate) && nodes->list.count > start + 1) {
            nodes->list.count = start;
            return false;
        }
        apply_predicate(context, nodes, start, predicate);
    }
    nodes->is_unordered = true;
    return true;
}

static bool suits_index(const struct xpath_step *step, struct xpath_clue clue, const xmlNode *from)
{
    bool is_at_top = !from->parent || !from->parent->parent;
    return clue.elements &&
           (clue.elements->list.count <= FEW_CANDIDATES || (step->is_deep && is_at_top));
}

struct xpath_nodes xpath_follow(const struct xpath_context *context, const struct xpath_nodes *from,
                                const struct xpath_step *step)
{
    struct xpath_engine *engine = context->engine;
    bool from_several = from->list.count > 1, goes_down = step->axis <= AXIS_SELF;
    bool may_repeat = step->is_deep ? from_several || !goes_down : from_several && !goes_down;
    struct xpath_nodes nodes = {
        .is_unordered = step->is_deep || step->axis >= AXIS_ANCESTOR ||
                        (from_several && (from->is_unordered || from->is_nested || !goes_down)),
        .is_nested = step->is_deep || step->axis >= AXIS_DESCENDANT ||
                     (from_several && (from->is_nested || !goes_down))};
    /* A predicate is evaluated for many nodes, and looking for a clue each time would not pay. */
    bool is_in_predicate = context->node != (xmlNode *)engine->xml;
    bool is_from_document = from->list.count == 1 && !from->list.items[0]->parent;
    struct xpath_clue clue = {0};
    if (from->list.count && (is_from_document ? step->is_deep : !is_in_predicate))
        clue = xpath_find_clue(context, step);

    for (size_t i = 0, distinct = 0; i < from->list.count; i++) {
        xmlNode *top = from->list.items[i];
        if (suits_index(step, clue, top) && look_up(context, &nodes, step, clue, top))
            continue;
        enum xpath_axis spread = step->is_deep ? AXIS_DESCENDANT_OR_SELF : AXIS_SELF;
        for (xmlNode *node = NULL;
             xpath_spend(engine, 1) && (node = next_on_axis(engine, spread, top, node));) {
            walk_axis(context, &nodes, step, node);
            if (may_repeat && nodes.list.count > 2 * distinct) {
                drop_repeats(engine, &nodes);
                distinct = nodes.list.count;
            }
        }
    }
    if (may_repeat)
        drop_repeats(engine, &nodes);
    return nodes;
}

static struct xpath_nodes path_nodes(const struct xpath_context *context, const struct xpath *path)
{
    struct xpath_nodes nodes = {0};
    if (path->operands)
        nodes = xpath_nodes(context, path->operands);
    else
        xpath_add_node(context, &nodes,
                       path->is_absolute ? (xmlNode *)context->engine->xml : context->node);
    for (const struct xpath_step *step = path->steps; step && nodes.list.count; step = step->next) {
        struct xpath_nodes next = xpath_follow(context, &nodes, step);
        arena_release(context->scratch, nodes.list.items);
        nodes = next;
    }
    return nodes;
}

struct xpath_nodes xpath_nodes(const struct xpath_context *context, const struct xpath *expression)
{
    if (expression->kind == XP_PATH)
        return path_nodes(context, expression);
    /* Without a DOCTYPE no attribute is an ID. */
    if (expression->kind == XP_ID || !xpath_spend(context->engine, 1))
        return (struct xpath_nodes){0};
    struct xpath_nodes nodes = xpath_nodes(context, expression->operands);
    const struct xpath *rest = expression->operands->next;
    if (expression->kind == XP_UNION) {
        struct xpath_nodes more = xpath_nodes(context, rest);
        for (size_t i = 0; i < more.list.count; i++)
            xpath_add_node(context, &nodes, more.list.items[i]);
        arena_release(context->scratch, more.list.items);
        drop_repeats(context->engine, &nodes);
        nodes.is_unordered = nodes.is_nested = true;
        return nodes;
    }
    for (; rest && nodes.list.count; rest = rest->next) {
        if (xpath_is_positional(rest))
            xpath_put_in_order(context->engine, &nodes);
        apply_predicate(context, &nodes, 0, rest);
    }
    return nodes;
}
