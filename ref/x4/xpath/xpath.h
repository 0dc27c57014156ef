/* XPath 1.0 for the selectors of patches (spec/x4.md 4.3). libxml2 has an evaluator, but counts a
 * string function or a union as one step however large its operands are. Here all work is counted,
 * so one limit bounds any expression. */
#ifndef MODREF_X4_XPATH_XPATH_H
#define MODREF_X4_XPATH_XPATH_H

#include "core/text.h"
#include "x4/xml.h"

/* What the dearer kinds of work count as. A node is seldom in the processor's cache. */
enum { STEPS_TO_VISIT = 6, STEPS_TO_ALLOCATE = 6, BYTES_IN_A_STEP = 8 };

/* syntax.c: an expression as a tree. Without variables, every type is known from the text. */

enum xpath_type { XPATH_IS_NODES, XPATH_IS_BOOLEAN, XPATH_IS_NUMBER, XPATH_IS_STRING };

enum xpath_kind {
    /* The operators. */
    XP_OR,
    XP_AND,
    XP_EQUAL,
    XP_UNEQUAL,
    XP_AT_MOST,
    XP_LESS,
    XP_AT_LEAST,
    XP_GREATER,
    XP_PLUS,
    XP_MINUS,
    XP_TIMES,
    XP_DIV,
    XP_MOD,
    XP_UNION,
    /* The functions. */
    XP_LAST,
    XP_POSITION,
    XP_COUNT,
    XP_ID,
    XP_LOCAL_NAME,
    XP_NAMESPACE_URI,
    XP_NAME,
    XP_STRING,
    XP_CONCAT,
    XP_STARTS_WITH,
    XP_CONTAINS,
    XP_SUBSTRING_BEFORE,
    XP_SUBSTRING_AFTER,
    XP_SUBSTRING,
    XP_STRING_LENGTH,
    XP_NORMALIZE_SPACE,
    XP_TRANSLATE,
    XP_BOOLEAN,
    XP_NOT,
    XP_TRUE,
    XP_FALSE,
    XP_NUMBER,
    XP_SUM,
    XP_FLOOR,
    XP_CEILING,
    XP_ROUND,
    /* The rest. */
    XP_NEGATE,
    XP_LITERAL,
    XP_NUMERAL,
    XP_PATH,
    XP_FILTER /* nodes, then predicates, as its operands */
};

/* Those from AXIS_ANCESTOR on run against the order of the document. */
enum xpath_axis {
    AXIS_CHILD,
    AXIS_ATTRIBUTE,
    AXIS_SELF,
    AXIS_PARENT,
    AXIS_FOLLOWING_SIBLING,
    AXIS_DESCENDANT,
    AXIS_DESCENDANT_OR_SELF,
    AXIS_FOLLOWING,
    AXIS_ANCESTOR,
    AXIS_ANCESTOR_OR_SELF,
    AXIS_PRECEDING,
    AXIS_PRECEDING_SIBLING
};

struct xpath_step {
    bool is_deep; /* it follows // */
    enum xpath_axis axis;
    enum xpath_test { TEST_NODE, TEST_TEXT, TEST_COMMENT, TEST_INSTRUCTION, TEST_NAME } test;
    const char *name; /* NULL for any */
    struct xpath *predicates;
    struct xpath_step *next;
};

struct xpath {
    enum xpath_kind kind;
    enum xpath_type type;
    struct xpath *operands; /* a path may have one, from whose nodes it starts */
    struct xpath *next;     /* among operands or predicates */
    struct xpath_step *steps;
    const char *text;
    double number;
    bool is_absolute;
    bool uses_position; /* position() or last(), outside its own predicates */
    unsigned height;
};

/* NULL if the text is not XPath, or if the job has failed. */
const struct xpath *xpath_parse(struct arena *arena, const char *text);

double xpath_string_to_number(const char *text);

/* Whether a predicate depends on a node's place among the others. */
bool xpath_is_positional(const struct xpath *predicate);

/* The value of a predicate [@KEY='VALUE'], and its key; NULL for any other. */
const char *xpath_required_value(const struct xpath *predicate, const char **key);

/* The name in an expression that is just @NAME, or NULL. */
const char *xpath_lone_attribute(const struct xpath *expression);

/* The document that expressions are evaluated on. */
struct xpath_engine {
    struct arena *arena;
    xmlDoc *xml;
    uint64_t steps, most_steps;
    uint64_t memory_before; /* the job's, when the present evaluation began */
    uintptr_t last_stamp;

    /* Elements by their tag and by the value of each attribute, made when first needed. A listed
     * element may since have changed, or have been removed. */
    bool is_indexed;
    bool avoids_index; /* for showing that it changes no result */
    struct names words;
    struct text all_words; /* in the order of `elements`, for finding a part of one */
    LIST(struct xpath_elements {
        LIST(xmlNode *) list;
        size_t word_offset;
    })
    elements;
};

/* No node is in it twice. An attribute is there as an xmlNode, whose first members it shares. */
struct xpath_nodes {
    LIST(xmlNode *) list;
    bool is_unordered; /* it may not be in the order of the document */
    bool is_nested;    /* one may lie inside another */
};

struct xpath_context {
    struct xpath_engine *engine;
    struct arena *scratch; /* for results */
    xmlNode *node;
    size_t position, size;
};

/* paths.c */

/* The context for evaluating one expression on the whole document. */
struct xpath_context xpath_begin(struct xpath_engine *engine, struct arena *scratch);

/* Counts work. False means that the job has failed, and results mean nothing. */
bool xpath_spend(struct xpath_engine *engine, uint64_t steps);

struct xpath_nodes xpath_nodes(const struct xpath_context *context, const struct xpath *expression);
struct xpath_nodes xpath_follow(const struct xpath_context *context, const struct xpath_nodes *from,
                                const struct xpath_step *step);
void xpath_put_in_order(struct xpath_engine *engine, struct xpath_nodes *nodes);

/* Stamps tell which nodes were seen. This gives false if the node had the engine's last already. */
bool xpath_stamp(const struct xpath_engine *engine, xmlNode *node);

/* values.c: an expression of any type, converted. */

bool xpath_boolean(const struct xpath_context *context, const struct xpath *expression);
double xpath_number(const struct xpath_context *context, const struct xpath *expression);
const char *xpath_string(const struct xpath_context *context, const struct xpath *expression);

/* strstr, paid for. */
const char *xpath_search(struct xpath_engine *engine, const char *whole, const char *part);

/* index.c */

/* Whoever changes the document tells of each new element, and of each new value of an attribute. */
void xpath_index_element(struct xpath_engine *engine, xmlNode *element);
void xpath_index_word(struct xpath_engine *engine, xmlNode *element, const char *word);

/* A step gives only nodes that have, `depth` levels below them, one of these elements. */
struct xpath_clue {
    struct xpath_elements *elements; /* NULL if the step has no clue */
    unsigned depth;
};

/* The clue with the fewest elements, from the step and those after it. */
struct xpath_clue xpath_find_clue(const struct xpath_context *context,
                                  const struct xpath_step *step);

/* Adds the children of `from`, or for a deep step its descendants, that the clue leaves. */
void xpath_add_candidates(const struct xpath_context *context, struct xpath_nodes *nodes,
                          struct xpath_clue clue, const xmlNode *from, bool is_deep);

/* paths.c, for index.c. */
void xpath_add_node(const struct xpath_context *context, struct xpath_nodes *nodes, xmlNode *node);

#endif
