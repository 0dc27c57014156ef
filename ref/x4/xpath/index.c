/* Finding the few elements that a step can give without a search of the whole library. The index
 * only narrows the search: the step's test and predicates still decide. */
#include "core/text.h"
#include "x4/xpath/xpath.h"

enum { STEPS_TO_LOOK_UP = 16, MOST_STEPS_AHEAD = 8, MANY_ELEMENTS = 64 };

void xpath_index_word(struct xpath_engine *engine, xmlNode *element, const char *word)
{
    if (!engine->is_indexed)
        return;
    uint32_t number = names_find(&engine->words, word);
    if (number == NONE) {
        number = (uint32_t)engine->elements.count;
        struct xpath_elements *fresh = LIST_ADD(engine->arena, engine->elements);
        if (!fresh)
            return;
        fresh->word_offset = engine->all_words.length;
        text_add_bytes(&engine->all_words, word, strlen(word));
        text_add_bytes(&engine->all_words, "\1", 1); /* which XML cannot hold */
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
    engine->words.arena = engine->all_words.arena = engine->arena;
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
    struct arena *scratch;
    bool tries_parts; /* of words, which takes a pass over all of them */
    struct xpath_clue best;
};

static bool is_better(const struct search *search, size_t count)
{
    return !search->best.elements || count < search->best.elements->list.count;
}

/* Adds to a clue of several words. False once it is no better than the best. */
static bool gather(struct search *search, struct xpath_elements *all,
                   const struct xpath_elements *more)
{
    if (!all || !is_better(search, all->list.count + more->list.count))
        return false;
    for (size_t i = 0; i < more->list.count && xpath_spend(search->engine, 2); i++) {
        xmlNode **item = LIST_ADD(search->scratch, all->list);
        if (item)
            *item = more->list.items[i];
    }
    return true;
}

static void consider_word(struct search *search, const char *word, unsigned depth)
{
    struct xpath_engine *engine = search->engine;
    if (!xpath_spend(engine, STEPS_TO_LOOK_UP + strlen(word)))
        return;
    uint32_t number = names_find(&engine->words, word);
    struct xpath_elements *elements = &engine->elements.items[number == NONE ? 0 : number];
    if (is_better(search, elements->list.count))
        search->best = (struct xpath_clue){elements, depth};
}

static void consider_part(struct search *search, const char *part, unsigned depth)
{
    struct xpath_engine *engine = search->engine;
    struct xpath_elements *all = NEW(search->scratch, struct xpath_elements, 1);
    const char *words = text_string(&engine->all_words);
    for (const char *at = words; (at = xpath_search(engine, at, part)); at += strcspn(at, "\1")) {
        size_t low = 1, high = engine->elements.count;
        while (high - low > 1) {
            size_t middle = low + (high - low) / 2;
            *(engine->elements.items[middle].word_offset <= (size_t)(at - words) ? &low : &high) =
                middle;
        }
        if (!gather(search, all, &engine->elements.items[low]) || all->list.count > MANY_ELEMENTS)
            return;
    }
    search->best = all ? (struct xpath_clue){all, depth} : search->best;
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

static void consider_either(struct search *search, const struct xpath *operands, unsigned depth)
{
    struct search left = *search, right = *search;
    left.best = right.best = (struct xpath_clue){0};
    consider_predicate(&left, operands, depth);
    consider_predicate(&right, operands->next, depth);
    if (!left.best.elements || !right.best.elements || left.best.depth != right.best.depth)
        return;
    struct xpath_elements *all = NEW(search->scratch, struct xpath_elements, 1);
    if (gather(search, all, left.best.elements) && gather(search, all, right.best.elements))
        search->best = (struct xpath_clue){all, left.best.depth};
}

static void consider_predicate(struct search *search, const struct xpath *predicate, unsigned depth)
{
    const struct xpath *path = predicate;
    const char *value = NULL;
    xpath_spend(search->engine, 1);
    if (predicate->kind == XP_AND) {
        consider_predicate(search, predicate->operands, depth);
        consider_predicate(search, predicate->operands->next, depth);
    } else if (predicate->kind == XP_OR) {
        consider_either(search, predicate->operands, depth);
    } else if (predicate->kind == XP_CONTAINS || predicate->kind == XP_STARTS_WITH) {
        const char *part = predicate->operands->next->text;
        if (search->tries_parts && part && *part && xpath_lone_attribute(predicate->operands))
            consider_part(search, part, depth);
    } else if (predicate->kind == XP_EQUAL) {
        const struct xpath *left = predicate->operands, *right = left->next;
        value = right->text ? right->text : left->text;
        path = !value ? predicate : right->text ? left : right;
    }
    if (path->kind == XP_PATH && !path->is_absolute && !path->operands)
        consider_steps(search, path->steps, depth, value);
}

static void consider_step(struct search *search, const struct xpath_step *step)
{
    if (step->name)
        consider_word(search, step->name, 0);
    /* A predicate that counts must see every node that passed those before it. */
    const struct xpath *predicate = step->predicates;
    for (; predicate && !xpath_is_positional(predicate); predicate = predicate->next)
        consider_predicate(search, predicate, 0);
    if (!predicate)
        consider_steps(search, step->next, 0, NULL);
}

struct xpath_clue xpath_find_clue(const struct xpath_context *context,
                                  const struct xpath_step *step)
{
    struct search search = {.engine = context->engine, .scratch = context->scratch};
    if (!leads_to_children(step) || search.engine->avoids_index)
        return search.best;
    if (!search.engine->is_indexed)
        make_index(search.engine);
    consider_step(&search, step);
    search.tries_parts = is_better(&search, MANY_ELEMENTS);
    if (search.tries_parts)
        consider_step(&search, step);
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
        for (unsigned height = 0;
             node->parent && xpath_spend(engine, height ? 2 : 2 * STEPS_TO_VISIT);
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
