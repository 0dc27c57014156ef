/* Finding the few elements that a step can give without a search of the whole library. The index
 * only narrows the search: the step's test and predicates still decide. */
#include "core/text.h"
#include "x4/xpath/xpath.h"

enum { STEPS_TO_LOOK_UP = 16, MOST_STEPS_AHEAD = 8 };

void xpath_index_word(struct xpath_engine *engine, xmlNode *element, const char *word)
{
    if (!engine->is_indexed)
        return;
    uint32_t number = names_find(&engine->words, word);
    if (number == NONE) {
        number = (uint32_t)engine->elements.count;
        if (!LIST_ADD(engine->arena, engine->elements))
            return;
        names_add(&engine->words, copy_string(engine->arena, word), number);
    }
    xmlNode **item = LIST_ADD(engine->arena, engine->elements.items[number].list);
    if (item)
        *item = element;
}

void xpath_index_element(struct xpath_engine *engine, xmlNode *element)
{
    xpath_index_word(engine, element, (const char *)element->name);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        xpath_index_word(engine, element, xml_value(attribute));
}

static void make_index(struct xpath_engine *engine)
{
    const struct job *job = engine->arena->job;
    uint64_t memory = job->memory_used;
    engine->is_indexed = true;
    engine->words.arena = engine->arena;
    LIST_ADD(engine->arena, engine->elements); /* the first list is for words that nothing has */
    for (xmlNode *node = engine->xml->children; node && !job->failed;
         node = xml_following(node, NULL)) {
        if (node->type == XML_ELEMENT_NODE)
            xpath_index_element(engine, node);
    }
    engine->memory_before += job->memory_used - memory;
}

struct search {
    struct xpath_engine *engine;
    struct xpath_clue best;
};

static void consider_word(struct search *search, const char *word, unsigned depth)
{
    struct xpath_engine *engine = search->engine;
    if (!engine->is_indexed)
        make_index(engine);
    if (!xpath_spend(engine, STEPS_TO_LOOK_UP + strlen(word)))
        return;
    uint32_t number = names_find(&engine->words, word);
    struct xpath_elements *elements = &engine->elements.items[number == NONE ? 0 : number];
    if (!search->best.elements || elements->list.count < search->best.elements->list.count)
        search->best = (struct xpath_clue){elements, depth};
}

static bool leads_to_children(const struct xpath_step *step)
{
    return step && step->axis == AXIS_CHILD && step->test == TEST_NAME;
}

static void consider_predicate(struct search *search, const struct xpath *predicate,
                               unsigned depth);

/* The steps must give a node, and if `value` is not NULL, one with that value. */
static void consider_steps(struct search *search, const struct xpath_step *step, unsigned depth,
                           const char *value)
{
    for (; leads_to_children(step) && !step->is_deep && depth < MOST_STEPS_AHEAD;
         step = step->next) {
        depth++;
        if (step->name)
            consider_word(search, step->name, depth);
        for (const struct xpath *predicate = step->predicates; predicate;
             predicate = predicate->next)
            consider_predicate(search, predicate, depth);
    }
    if (value && step && step->axis == AXIS_ATTRIBUTE && !step->is_deep && !step->next)
        consider_word(search, value, depth);
}

static void consider_predicate(struct search *search, const struct xpath *predicate, unsigned depth)
{
    const struct xpath *path = predicate;
    const char *value = NULL;
    xpath_spend(search->engine, 1);
    if (predicate->kind == XP_AND) {
        consider_predicate(search, predicate->operands, depth);
        consider_predicate(search, predicate->operands->next, depth);
    } else if (predicate->kind == XP_EQUAL) {
        const struct xpath *left = predicate->operands, *right = left->next;
        value = right->text ? right->text : left->text;
        path = !value ? predicate : right->text ? left : right;
    }
    if (path->kind == XP_PATH && !path->is_absolute && !path->operands)
        consider_steps(search, path->steps, depth, value);
}

struct xpath_clue xpath_find_clue(struct xpath_engine *engine, const struct xpath_step *step)
{
    struct search search = {engine, {0}};
    if (!leads_to_children(step) || engine->avoids_index)
        return search.best;
    if (step->name)
        consider_word(&search, step->name, 0);
    /* A predicate that counts must see every node that passed those before it. */
    const struct xpath *predicate = step->predicates;
    for (; predicate && !xpath_is_positional(predicate); predicate = predicate->next)
        consider_predicate(&search, predicate, 0);
    if (!predicate)
        consider_steps(&search, step->next, 0, NULL);
    return search.best;
}

void xpath_add_candidates(const struct xpath_context *context, struct xpath_nodes *nodes,
                          struct xpath_clue clue, const xmlNode *from, bool is_deep)
{
    struct xpath_engine *engine = context->engine;
    struct xpath_elements *elements = clue.elements;
    size_t kept = 0;
    engine->last_stamp++;
    for (size_t i = 0; i < elements->list.count; i++) {
        xmlNode *element = elements->list.items[i], *candidate = NULL, *node = element;
        bool is_below = false;
        for (unsigned height = 0; node->parent && xpath_spend(engine, 1);
             height++, node = node->parent) {
            candidate = height == clue.depth ? node : candidate;
            is_below |= candidate && node->parent == from && (is_deep || node == candidate);
        }
        /* An element that was removed need not be met again. */
        if (node == (xmlNode *)engine->xml)
            elements->list.items[kept++] = element;
        if (is_below && xpath_stamp(engine, candidate))
            xpath_add_node(context, nodes, candidate);
    }
    elements->list.count = kept;
}
