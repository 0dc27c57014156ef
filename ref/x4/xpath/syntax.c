/* From the text of an XPath 1.0 expression to its tree (spec/x4.md 4.3). */
#include "core/text.h"
#include "x4/xpath/xpath.h"

#include <math.h>

enum { LONGEST_EXPRESSION = 65536, GREATEST_HEIGHT = 256, UNARY_RANK = 7, MANY = 255 };

static const char BLANKS[] = " \t\r\n";

static const struct {
    const char *sign;
    unsigned rank; /* a higher one binds tighter */
    enum xpath_type type;
} OPERATORS[] = {
    [XP_OR] = {"or", 1, XPATH_IS_BOOLEAN},       [XP_AND] = {"and", 2, XPATH_IS_BOOLEAN},
    [XP_EQUAL] = {"=", 3, XPATH_IS_BOOLEAN},     [XP_UNEQUAL] = {"!=", 3, XPATH_IS_BOOLEAN},
    [XP_AT_MOST] = {"<=", 4, XPATH_IS_BOOLEAN},  [XP_LESS] = {"<", 4, XPATH_IS_BOOLEAN},
    [XP_AT_LEAST] = {">=", 4, XPATH_IS_BOOLEAN}, [XP_GREATER] = {">", 4, XPATH_IS_BOOLEAN},
    [XP_PLUS] = {"+", 5, XPATH_IS_NUMBER},       [XP_MINUS] = {"-", 5, XPATH_IS_NUMBER},
    [XP_TIMES] = {"*", 6, XPATH_IS_NUMBER},      [XP_DIV] = {"div", 6, XPATH_IS_NUMBER},
    [XP_MOD] = {"mod", 6, XPATH_IS_NUMBER},      [XP_UNION] = {"|", 8, XPATH_IS_NODES},
};

static const struct function {
    const char *name;
    enum xpath_kind kind;
    enum xpath_type type;
    unsigned fewest, most; /* with 0 and 1, the operand is the context node by default */
    bool takes_nodes;
} FUNCTIONS[] = {
    {"last", XP_LAST, XPATH_IS_NUMBER, 0, 0, false},
    {"position", XP_POSITION, XPATH_IS_NUMBER, 0, 0, false},
    {"count", XP_COUNT, XPATH_IS_NUMBER, 1, 1, true},
    {"id", XP_ID, XPATH_IS_NODES, 1, 1, false},
    {"local-name", XP_LOCAL_NAME, XPATH_IS_STRING, 0, 1, true},
    {"namespace-uri", XP_NAMESPACE_URI, XPATH_IS_STRING, 0, 1, true},
    {"name", XP_NAME, XPATH_IS_STRING, 0, 1, true},
    {"string", XP_STRING, XPATH_IS_STRING, 0, 1, false},
    {"concat", XP_CONCAT, XPATH_IS_STRING, 2, MANY, false},
    {"starts-with", XP_STARTS_WITH, XPATH_IS_BOOLEAN, 2, 2, false},
    {"contains", XP_CONTAINS, XPATH_IS_BOOLEAN, 2, 2, false},
    {"substring-before", XP_SUBSTRING_BEFORE, XPATH_IS_STRING, 2, 2, false},
    {"substring-after", XP_SUBSTRING_AFTER, XPATH_IS_STRING, 2, 2, false},
    {"substring", XP_SUBSTRING, XPATH_IS_STRING, 2, 3, false},
    {"string-length", XP_STRING_LENGTH, XPATH_IS_NUMBER, 0, 1, false},
    {"normalize-space", XP_NORMALIZE_SPACE, XPATH_IS_STRING, 0, 1, false},
    {"translate", XP_TRANSLATE, XPATH_IS_STRING, 3, 3, false},
    {"boolean", XP_BOOLEAN, XPATH_IS_BOOLEAN, 1, 1, false},
    {"not", XP_NOT, XPATH_IS_BOOLEAN, 1, 1, false},
    {"true", XP_TRUE, XPATH_IS_BOOLEAN, 0, 0, false},
    {"false", XP_FALSE, XPATH_IS_BOOLEAN, 0, 0, false},
    {"number", XP_NUMBER, XPATH_IS_NUMBER, 0, 1, false},
    {"sum", XP_SUM, XPATH_IS_NUMBER, 1, 1, true},
    {"floor", XP_FLOOR, XPATH_IS_NUMBER, 1, 1, false},
    {"ceiling", XP_CEILING, XPATH_IS_NUMBER, 1, 1, false},
    {"round", XP_ROUND, XPATH_IS_NUMBER, 1, 1, false},
};

/* In the order of their enums. */
static const char *const AXES[] = {
    "child",      "attribute",          "self",      "parent",   "following-sibling",
    "descendant", "descendant-or-self", "following", "ancestor", "ancestor-or-self",
    "preceding",  "preceding-sibling",  NULL};
static const char *const NODE_TESTS[] = {"node", "text", "comment", "processing-instruction", NULL};

/* A function that gives NULL or false has met a fault of syntax, or the job has failed. */
struct parser {
    struct arena *arena;
    const char *at; /* never at a blank */
    unsigned depth;
};

static void advance(struct parser *parser, size_t length)
{
    parser->at += length + strspn(parser->at + length, BLANKS);
}

static bool take(struct parser *parser, const char *sign)
{
    bool is_there = starts_with(parser->at, sign);
    if (is_there)
        advance(parser, strlen(sign));
    return is_there;
}

static size_t name_length(const char *text)
{
    for (size_t length = 0;; length++) {
        char c = to_lower(text[length]);
        bool may_start = (c >= 'a' && c <= 'z') || c == '_' || (unsigned char)c > 127;
        if (!may_start && !(length && (is_digit(c) || c == '-' || c == '.')))
            return length;
    }
}

/* The name that comes next, if `sign` follows it; else "". */
static const char *name_before(struct parser *parser, const char *sign)
{
    struct parser ahead = *parser;
    size_t length = name_length(parser->at);
    advance(&ahead, length);
    return starts_with(ahead.at, sign) ? copy_text(parser->arena, parser->at, length) : "";
}

static const char *take_literal(struct parser *parser)
{
    const char *start = parser->at;
    const char *end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (!end)
        return NULL;
    advance(parser, (size_t)(end - start) + 1);
    return copy_text(parser->arena, start + 1, (size_t)(end - start) - 1);
}

/* Digits with at most one point. Gives their length, or 0. */
static size_t scan_numeral(const char *text, double *value)
{
    double digits = 0, divisor = 1;
    size_t length = 0;
    for (; is_digit(text[length]); length++)
        digits = digits * 10 + (text[length] - '0');
    if (text[length] == '.' && (length || is_digit(text[1]))) {
        for (length++; is_digit(text[length]); length++) {
            digits = digits * 10 + (text[length] - '0');
            divisor *= 10;
        }
    }
    *value = digits / divisor;
    return length;
}

double xpath_string_to_number(const char *text)
{
    text += strspn(text, BLANKS);
    bool is_negative = *text == '-';
    double value;
    size_t length = scan_numeral(text + is_negative, &value);
    text += is_negative + length;
    if (!length || text[strspn(text, BLANKS)])
        return NAN;
    return is_negative ? -value : value;
}

static struct xpath *new_expression(struct parser *parser, enum xpath_kind kind,
                                    enum xpath_type type)
{
    struct xpath *expression = NEW(parser->arena, struct xpath, 1);
    if (expression)
        *expression = (struct xpath){.kind = kind, .type = type};
    return expression;
}

static bool is_too_deep(struct parser *parser, unsigned depth)
{
    return depth > GREATEST_HEIGHT &&
           !job_over_limit(parser->arena->job, "a selector is nested more than %d deep",
                           GREATEST_HEIGHT);
}

/* Puts `part` at the end of a list that belongs to `whole`. */
static bool attach(struct parser *parser, struct xpath *whole, struct xpath ***end,
                   struct xpath *part)
{
    if (!part)
        return false;
    **end = part;
    *end = &part->next;
    whole->height = MAX(whole->height, part->height + 1);
    return !is_too_deep(parser, whole->height);
}

/* An expression of this kind around one or two operands. */
static struct xpath *combine(struct parser *parser, enum xpath_kind kind, enum xpath_type type,
                             struct xpath *first, struct xpath *second)
{
    struct xpath *whole = new_expression(parser, kind, type);
    if (!whole)
        return NULL;
    struct xpath **end = &whole->operands;
    if (!attach(parser, whole, &end, first) || (second && !attach(parser, whole, &end, second)))
        return NULL;
    for (const struct xpath *operand = first; operand; operand = operand->next) {
        whole->uses_position |= operand->uses_position;
        if (type == XPATH_IS_NODES && operand->type != XPATH_IS_NODES)
            return NULL;
    }
    return whole;
}

static struct xpath *parse_expression(struct parser *parser, unsigned least_rank);

static bool parse_predicates(struct parser *parser, struct xpath *whole, struct xpath **end)
{
    while (take(parser, "[")) {
        if (!attach(parser, whole, &end, parse_expression(parser, 0)) || !take(parser, "]"))
            return false;
    }
    return true;
}

static bool parse_node_test(struct parser *parser, struct xpath_step *step)
{
    step->test = TEST_NAME;
    if (take(parser, "*"))
        return true;
    const char *name = name_before(parser, "");
    advance(parser, strlen(name));
    if (!take(parser, "(")) {
        step->name = name;
        return *name;
    }
    int test = word_index(name, NODE_TESTS);
    step->test = (enum xpath_test)MAX(test, 0);
    step->name = test == TEST_INSTRUCTION ? take_literal(parser) : NULL;
    return test >= 0 && take(parser, ")");
}

static bool parse_step(struct parser *parser, struct xpath *path, struct xpath_step *step)
{
    if (*parser->at == '.') {
        step->axis = take(parser, "..") ? AXIS_PARENT : AXIS_SELF;
        return step->axis == AXIS_PARENT || take(parser, ".");
    }
    const char *axis_name = name_before(parser, "::");
    if (*axis_name) {
        int axis = word_index(axis_name, AXES);
        if (axis < 0)
            return false;
        step->axis = (enum xpath_axis)axis;
        advance(parser, strlen(axis_name));
        take(parser, "::");
    } else if (take(parser, "@")) {
        step->axis = AXIS_ATTRIBUTE;
    }
    return parse_node_test(parser, step) && parse_predicates(parser, path, &step->predicates);
}

static struct xpath *parse_steps(struct parser *parser, struct xpath *path)
{
    if (!path)
        return NULL;
    struct xpath_step **end = &path->steps;
    do {
        struct xpath_step *step = NEW(parser->arena, struct xpath_step, 1);
        if (!step)
            return NULL;
        step->is_deep = take(parser, "//");
        if (!step->is_deep)
            take(parser, "/");
        if (!parse_step(parser, path, step))
            return NULL;
        *end = step;
        end = &step->next;
    } while (*parser->at == '/');
    return path;
}

static struct xpath *parse_location(struct parser *parser)
{
    struct xpath *path = new_expression(parser, XP_PATH, XPATH_IS_NODES);
    struct parser ahead = *parser;
    if (path && take(&ahead, "/")) {
        path->is_absolute = true;
        if (!name_length(ahead.at) && !(*ahead.at && strchr("/.@*", *ahead.at))) {
            *parser = ahead;
            return path;
        }
    }
    return parse_steps(parser, path);
}

static struct xpath *parse_call(struct parser *parser, const struct function *function)
{
    struct xpath *call = new_expression(parser, function->kind, function->type);
    if (!call)
        return NULL;
    struct xpath **end = &call->operands;
    unsigned count = 0;
    advance(parser, strlen(function->name));
    take(parser, "(");
    call->uses_position = call->kind == XP_LAST || call->kind == XP_POSITION;
    for (; !take(parser, ")"); count++) {
        struct xpath *operand = !count || take(parser, ",") ? parse_expression(parser, 0) : NULL;
        if (!attach(parser, call, &end, operand) ||
            (function->takes_nodes && operand->type != XPATH_IS_NODES))
            return NULL;
        call->uses_position |= operand->uses_position;
    }
    if (!count && function->most == 1)
        attach(parser, call, &end, new_expression(parser, XP_PATH, XPATH_IS_NODES));
    return count >= function->fewest && (count <= function->most || function->most == MANY) ? call
                                                                                            : NULL;
}

/* Nodes in brackets or from a function may have predicates, and steps after those. */
static struct xpath *parse_filter(struct parser *parser, struct xpath *start)
{
    if (start && *parser->at == '[') {
        struct xpath *filter = combine(parser, XP_FILTER, XPATH_IS_NODES, start, NULL);
        start = filter && parse_predicates(parser, filter, &start->next) ? filter : NULL;
    }
    if (start && *parser->at == '/')
        return parse_steps(parser, combine(parser, XP_PATH, XPATH_IS_NODES, start, NULL));
    return start;
}

static struct xpath *parse_operand(struct parser *parser)
{
    if (take(parser, "-")) {
        return combine(parser, XP_NEGATE, XPATH_IS_NUMBER, parse_expression(parser, UNARY_RANK),
                       NULL);
    }
    if (take(parser, "(")) {
        struct xpath *inner = parse_expression(parser, 0);
        return take(parser, ")") ? parse_filter(parser, inner) : NULL;
    }
    double number;
    size_t length = scan_numeral(parser->at, &number);
    const char *text = take_literal(parser);
    if (text || length) {
        struct xpath *constant = text ? new_expression(parser, XP_LITERAL, XPATH_IS_STRING)
                                      : new_expression(parser, XP_NUMERAL, XPATH_IS_NUMBER);
        advance(parser, length);
        if (constant) {
            constant->text = text;
            constant->number = number;
        }
        return constant;
    }
    const char *name = name_before(parser, "(");
    for (size_t i = 0; *name && i < COUNT_OF(FUNCTIONS); i++) {
        if (equal(name, FUNCTIONS[i].name))
            return parse_filter(parser, parse_call(parser, &FUNCTIONS[i]));
    }
    return parse_location(parser);
}

/* Takes the next operator if it binds at least so tightly; else gives -1. */
static int take_operator(struct parser *parser, unsigned least_rank)
{
    for (int kind = 0; kind < (int)COUNT_OF(OPERATORS); kind++) {
        if (OPERATORS[kind].rank >= least_rank && take(parser, OPERATORS[kind].sign))
            return kind;
    }
    return -1;
}

static struct xpath *parse_expression(struct parser *parser, unsigned least_rank)
{
    struct xpath *left = is_too_deep(parser, ++parser->depth) ? NULL : parse_operand(parser);
    for (int kind; left && (kind = take_operator(parser, least_rank)) >= 0;) {
        struct xpath *right = parse_expression(parser, OPERATORS[kind].rank + 1);
        left = right ? combine(parser, (enum xpath_kind)kind, OPERATORS[kind].type, left, right)
                     : NULL;
    }
    parser->depth--;
    return left;
}

const struct xpath *xpath_parse(struct arena *arena, const char *text)
{
    if (strlen(text) > LONGEST_EXPRESSION) {
        job_over_limit(arena->job, "a selector is longer than the limit of %s",
                       size_text(LONGEST_EXPRESSION));
        return NULL;
    }
    struct parser parser = {.arena = arena, .at = text};
    advance(&parser, 0);
    const struct xpath *expression = parse_expression(&parser, 0);
    return *parser.at || arena->job->failed ? NULL : expression;
}

bool xpath_is_positional(const struct xpath *predicate)
{
    return predicate->type == XPATH_IS_NUMBER || predicate->uses_position;
}

const char *xpath_lone_attribute(const struct xpath *expression)
{
    const struct xpath_step *step = expression->steps;
    bool is_lone = step && !expression->is_absolute && !expression->operands && !step->is_deep &&
                   step->axis == AXIS_ATTRIBUTE && step->test == TEST_NAME && !step->predicates &&
                   !step->next;
    return is_lone ? step->name : NULL;
}

const char *xpath_required_value(const struct xpath *predicate, const char **key)
{
    *key = predicate->kind == XP_EQUAL ? xpath_lone_attribute(predicate->operands) : NULL;
    return *key ? predicate->operands->next->text : NULL;
}
