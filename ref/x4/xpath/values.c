/* The expressions that give a truth, a number or a string (XPath 1.0, sections 3.4, 3.5 and 4). */
#include "core/text.h"
#include "x4/xpath/xpath.h"

#include <math.h>

enum { STEPS_TO_PRINT = 64 };

/* Every string is paid for when it is obtained, which covers whatever goes through it once. */
static const char *paid_for(const struct xpath_context *context, const char *string)
{
    return xpath_spend(context->engine, 1 + strlen(string) / BYTES_IN_A_STEP) ? string : "";
}

static void append(const struct xpath_context *context, struct text *text, const char *bytes,
                   size_t size)
{
    if (xpath_spend(context->engine,
                    (text->length ? 2 : STEPS_TO_ALLOCATE) + size / BYTES_IN_A_STEP))
        text_add_bytes(text, bytes, size);
}

static const char *string_value(const struct xpath_context *context, const xmlNode *top)
{
    if (top->type == XML_ATTRIBUTE_NODE)
        return paid_for(context, xml_value((const xmlAttr *)top));
    if (top->type != XML_ELEMENT_NODE && top->type != XML_DOCUMENT_NODE)
        return paid_for(context, top->content ? (const char *)top->content : "");
    struct text text = {.arena = context->scratch};
    for (const xmlNode *node = top;
         node && xpath_spend(context->engine, 2 * (uint64_t)STEPS_TO_VISIT);
         node = xml_following(node, top)) {
        if (node->type == XML_TEXT_NODE)
            append(context, &text, (char *)node->content, strlen((char *)node->content));
    }
    return paid_for(context, text_string(&text));
}

static const xmlNode *first_node(const struct xpath_context *context,
                                 const struct xpath *expression)
{
    struct xpath_nodes nodes = xpath_nodes(context, expression);
    xpath_put_in_order(context->engine, &nodes);
    const xmlNode *first = nodes.list.count ? nodes.list.items[0] : NULL;
    arena_release(context->scratch, nodes.list.items);
    return first;
}

/* The value of @NAME, or NULL. Most predicates are about one, and it needs no list of nodes. */
static const char *attribute_value(const struct xpath_context *context, const char *name)
{
    const xmlNode *node = context->node;
    uint64_t cost = 1 + strlen(name) / BYTES_IN_A_STEP;
    for (const xmlAttr *attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL;
         attribute && xpath_spend(context->engine, cost); attribute = attribute->next) {
        if (!attribute->ns && equal((const char *)attribute->name, name))
            return paid_for(context, xml_value(attribute));
    }
    return NULL;
}

/* One side of a comparison, which holds if it does for any of the values. */
struct side {
    struct xpath_nodes nodes;
    size_t count;
    const char *string; /* or NULL; without it and without nodes, the value is the number */
    double number;
};

static struct side read_side(const struct xpath_context *context, const struct xpath *expression,
                             bool as_boolean)
{
    struct side side = {.count = 1};
    const char *name = xpath_lone_attribute(expression);
    if (as_boolean) {
        side.number = xpath_boolean(context, expression);
    } else if (name) {
        side.string = attribute_value(context, name);
        side.count = side.string != NULL;
    } else if (expression->type == XPATH_IS_NODES) {
        side.nodes = xpath_nodes(context, expression);
        side.count = side.nodes.list.count;
    } else if (expression->type == XPATH_IS_STRING) {
        side.string = xpath_string(context, expression);
    } else {
        side.number = xpath_number(context, expression);
    }
    return side;
}

static double number_in(const struct xpath_context *context, const char *string)
{
    return xpath_spend(context->engine, strlen(string) / 2) ? xpath_string_to_number(string) : NAN;
}

static bool compare_values(const struct xpath_context *context, enum xpath_kind kind,
                           const struct side sides[2])
{
    if (kind <= XP_UNEQUAL && sides[0].string && sides[1].string)
        return equal(sides[0].string, sides[1].string) == (kind == XP_EQUAL);
    double left = sides[0].string ? number_in(context, sides[0].string) : sides[0].number;
    double right = sides[1].string ? number_in(context, sides[1].string) : sides[1].number;
    return kind == XP_EQUAL      ? left == right
           : kind == XP_UNEQUAL  ? left != right
           : kind == XP_AT_MOST  ? left <= right
           : kind == XP_LESS     ? left < right
           : kind == XP_AT_LEAST ? left >= right
                                 : left > right;
}

static bool compare(const struct xpath_context *outer, const struct xpath *comparison)
{
    const struct xpath *left = comparison->operands, *right = left->next;
    bool has_nodes = left->type == XPATH_IS_NODES || right->type == XPATH_IS_NODES;
    bool as_boolean = (left->type == XPATH_IS_BOOLEAN || right->type == XPATH_IS_BOOLEAN) &&
                      (has_nodes || comparison->kind <= XP_UNEQUAL);
    struct side sides[2];
    sides[0] = read_side(outer, left, as_boolean);
    sides[1] = read_side(outer, right, as_boolean);

    struct arena scratch = {.job = outer->scratch->job};
    struct xpath_context context = {.engine = outer->engine, .scratch = &scratch};
    bool holds = false;
    for (uint64_t pair = 0; !holds && pair < (uint64_t)sides[0].count * sides[1].count &&
                            xpath_spend(context.engine, 4);
         pair++) {
        size_t places[2] = {(size_t)(pair / sides[1].count), (size_t)(pair % sides[1].count)};
        for (int i = 0; i < 2; i++) {
            if (sides[i].nodes.list.count)
                sides[i].string = string_value(&context, sides[i].nodes.list.items[places[i]]);
        }
        holds = compare_values(&context, comparison->kind, sides);
        arena_clear(&scratch);
    }
    return holds;
}

/* Not every C library searches in linear time, so a long part costs more. */
const char *xpath_search(struct xpath_engine *engine, const char *whole, const char *part)
{
    uint64_t worst = (uint64_t)strlen(whole) * (1 + strlen(part) / 256) / BYTES_IN_A_STEP / 8;
    return xpath_spend(engine, 2 + worst) ? strstr(whole, part) : NULL;
}

/* Where the second operand first occurs in the first, which is left in `whole`; or NULL. */
static const char *search(const struct xpath_context *context, const struct xpath *call,
                          const char **whole, size_t *length)
{
    *whole = xpath_string(context, call->operands);
    const char *part = xpath_string(context, call->operands->next);
    *length = strlen(part);
    if (call->kind == XP_STARTS_WITH)
        return starts_with(*whole, part) ? *whole : NULL;
    return xpath_search(context->engine, *whole, part);
}

bool xpath_boolean(const struct xpath_context *context, const struct xpath *expression)
{
    const struct xpath *first = expression->operands;
    if (!xpath_spend(context->engine, 1))
        return false;
    if (expression->type == XPATH_IS_NODES)
        return read_side(context, expression, false).count > 0;
    if (expression->type == XPATH_IS_STRING)
        return *xpath_string(context, expression);
    if (expression->type == XPATH_IS_NUMBER)
        return fabs(xpath_number(context, expression)) > 0;
    switch (expression->kind) {
    case XP_OR:
        return xpath_boolean(context, first) || xpath_boolean(context, first->next);
    case XP_AND:
        return xpath_boolean(context, first) && xpath_boolean(context, first->next);
    case XP_STARTS_WITH:
    case XP_CONTAINS:
        return search(context, expression, &(const char *){0}, &(size_t){0}) != NULL;
    case XP_BOOLEAN:
    case XP_NOT:
        return xpath_boolean(context, first) == (expression->kind == XP_BOOLEAN);
    case XP_TRUE:
    case XP_FALSE:
        return expression->kind == XP_TRUE;
    default:
        return compare(context, expression);
    }
}

/* libxml2 gives UTF-8, and no operation cuts a character in two. */
static size_t character_size(const char *string)
{
    size_t size = 1;
    while (((unsigned char)string[size] & 0xc0) == 0x80)
        size++;
    return size;
}

static double length_of(const struct xpath_context *context, const char *string)
{
    size_t length = 0;
    xpath_spend(context->engine, strlen(string) / 2);
    for (; *string; string += character_size(string))
        length++;
    return (double)length;
}

static double sum_of(const struct xpath_context *context, const struct xpath *expression)
{
    struct xpath_nodes nodes = xpath_nodes(context, expression);
    xpath_put_in_order(context->engine, &nodes);
    double sum = 0;
    for (size_t i = 0; i < nodes.list.count; i++)
        sum += number_in(context, string_value(context, nodes.list.items[i]));
    return sum;
}

static double nearest_integer(double number)
{
    return copysign(floor(number + 0.5), number);
}

static double calculate(const struct xpath_context *context, const struct xpath *expression)
{
    const struct xpath *second = expression->operands->next;
    double left = xpath_number(context, expression->operands);
    double right = second ? xpath_number(context, second) : 0;
    switch (expression->kind) {
    case XP_PLUS:
        return left + right;
    case XP_MINUS:
        return left - right;
    case XP_TIMES:
        return left * right;
    case XP_DIV:
        return left / right;
    case XP_MOD: /* it takes a turn for each bit by which the two differ in size */
        xpath_spend(context->engine, fabs(left) > 1e9 * fabs(right) ? 256 : 4);
        return fmod(left, right);
    case XP_NEGATE:
        return -left;
    case XP_FLOOR:
        return floor(left);
    case XP_CEILING:
        return ceil(left);
    case XP_ROUND:
        return nearest_integer(left);
    default:
        return left;
    }
}

double xpath_number(const struct xpath_context *context, const struct xpath *expression)
{
    if (!xpath_spend(context->engine, 1))
        return NAN;
    if (expression->type == XPATH_IS_BOOLEAN)
        return xpath_boolean(context, expression);
    if (expression->type != XPATH_IS_NUMBER)
        return number_in(context, xpath_string(context, expression));
    switch (expression->kind) {
    case XP_NUMERAL:
        return expression->number;
    case XP_LAST:
        return (double)context->size;
    case XP_POSITION:
        return (double)context->position;
    case XP_COUNT:
        return (double)read_side(context, expression->operands, false).count;
    case XP_STRING_LENGTH:
        return length_of(context, xpath_string(context, expression->operands));
    case XP_SUM:
        return sum_of(context, expression->operands);
    default:
        return calculate(context, expression);
    }
}

static const char *number_as_string(const struct xpath_context *context, double number)
{
    if (!isfinite(number))
        return isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    xpath_spend(context->engine, STEPS_TO_PRINT);
    return number == 0 ? "0" : copy_string(context->scratch, significant(number, 15));
}

static const char *name_of(const struct xpath_context *context, const struct xpath *call)
{
    const xmlNode *node = first_node(context, call->operands);
    if (!node || (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE &&
                  node->type != XML_PI_NODE))
        return "";
    if (call->kind == XP_NAMESPACE_URI)
        return node->ns && node->ns->href ? (const char *)node->ns->href : "";
    if (call->kind == XP_LOCAL_NAME || !node->ns || !node->ns->prefix)
        return (const char *)node->name;
    xpath_spend(context->engine, STEPS_TO_PRINT);
    return format_string(context->scratch, "%s:%s", (const char *)node->ns->prefix,
                         (const char *)node->name);
}

static void add_substring(const struct xpath_context *context, struct text *text,
                          const struct xpath *operands)
{
    const struct xpath *length = operands->next->next;
    const char *string = xpath_string(context, operands);
    double start = nearest_integer(xpath_number(context, operands->next));
    double end = length ? start + nearest_integer(xpath_number(context, length)) : INFINITY;
    for (size_t place = 1; *string && xpath_spend(context->engine, 1);
         place++, string += character_size(string)) {
        if ((double)place >= start && (double)place < end)
            append(context, text, string, character_size(string));
    }
}

static void add_words(const struct xpath_context *context, struct text *text, const char *string)
{
    static const char blanks[] = " \t\r\n";
    while (*(string += strspn(string, blanks))) {
        size_t size = strcspn(string, blanks);
        if (text->length)
            append(context, text, " ", 1);
        append(context, text, string, size);
        string += size;
    }
}

static void add_translation(const struct xpath_context *context, struct text *text,
                            const struct xpath *operands)
{
    const char *string = xpath_string(context, operands);
    const char *before = xpath_string(context, operands->next);
    const char *after = xpath_string(context, operands->next->next);
    uint64_t cost = 1 + strlen(before) / 2;
    for (; *string && xpath_spend(context->engine, cost); string += character_size(string)) {
        const char *from = before, *to = after;
        for (; *from && strncmp(from, string, character_size(string)) != 0;
             from += character_size(from))
            to += *to ? character_size(to) : 0;
        const char *character = *from ? to : string;
        if (*character)
            append(context, text, character, character_size(character));
    }
}

static const char *call_string_function(const struct xpath_context *context,
                                        const struct xpath *call)
{
    struct text text = {.arena = context->scratch};
    if (call->kind == XP_SUBSTRING_BEFORE || call->kind == XP_SUBSTRING_AFTER) {
        size_t length;
        const char *whole, *found = search(context, call, &whole, &length);
        if (found && call->kind == XP_SUBSTRING_AFTER)
            return found + length;
        append(context, &text, whole, found ? (size_t)(found - whole) : 0);
    } else if (call->kind == XP_SUBSTRING) {
        add_substring(context, &text, call->operands);
    } else if (call->kind == XP_NORMALIZE_SPACE) {
        add_words(context, &text, xpath_string(context, call->operands));
    } else if (call->kind == XP_TRANSLATE) {
        add_translation(context, &text, call->operands);
    } else if (call->kind == XP_STRING || call->kind == XP_CONCAT) {
        for (const struct xpath *operand = call->operands; operand; operand = operand->next) {
            const char *string = xpath_string(context, operand);
            append(context, &text, string, strlen(string));
        }
    } else {
        return name_of(context, call);
    }
    return text_string(&text);
}

const char *xpath_string(const struct xpath_context *context, const struct xpath *expression)
{
    if (!xpath_spend(context->engine, 1))
        return "";
    if (expression->type == XPATH_IS_BOOLEAN)
        return xpath_boolean(context, expression) ? "true" : "false";
    if (expression->type == XPATH_IS_NUMBER)
        return number_as_string(context, xpath_number(context, expression));
    if (expression->type == XPATH_IS_STRING) {
        return paid_for(context, expression->text ? expression->text
                                                  : call_string_function(context, expression));
    }
    const char *name = xpath_lone_attribute(expression);
    const xmlNode *node = name ? NULL : first_node(context, expression);
    const char *value = name   ? attribute_value(context, name)
                        : node ? string_value(context, node)
                               : NULL;
    return value ? value : "";
}
