/* spec/bem.md 6.4: conditions on the user's choices. */
#include "bem/manifest/reader.h"

enum { DEEPEST_CONDITION = 16, MOST_OPERANDS = 32 };

static void read_node(struct reader *reader, struct field field, uint32_t visible_groups, int depth,
                      struct bem_condition *condition);

/* bem.md 6.4: `eq` names a group and one of its choices. In a group's available_when it names an
 * earlier group. */
static void read_eq(struct reader *reader, struct field pair, uint32_t visible_groups,
                    struct bem_condition *condition)
{
    struct bem_package *package = reader->package;
    if (!is_list(pair, 2, 2, BEM_CONDITION_EQ))
        return;
    uint32_t group = read_reference(element(&pair, 0),
                                    (struct id_list){&package->group_ids, &reader->broken.groups},
                                    "group", BEM_CONDITION_CHOICE);
    if (group == NONE || reader->broken.groups) {
        read_string(element(&pair, 1));
        return;
    }
    uint32_t choice = read_reference(
        element(&pair, 1),
        (struct id_list){&package->groups[group].choice_ids, &reader->broken.choices},
        "such choice as", BEM_CONDITION_CHOICE);
    if (choice != NONE && group >= visible_groups)
        report_field(pair, BEM_CONDITION_ORDER, "a group's availability depends on %s",
                     group > visible_groups ? "a later group" : "itself");
    *condition = (struct bem_condition){.kind = WHEN_EQ, .group = group, .choice = choice};
}

static void read_operands(struct reader *reader, struct field list, uint32_t visible_groups,
                          int depth, struct bem_condition *condition)
{
    condition->operands =
        NEW_ITEMS(reader->arena, struct bem_condition, &list, &condition->operand_count);
    JSON_FOR_EACH (item, &list)
        read_node(reader, item, visible_groups, depth, &condition->operands[item.index]);
}

/* bem.md 6.4: a condition is a boolean, or an object whose one key is eq, not, all or any. The last
 * two take 1 to 32 operands, and nothing lies deeper than 16. */
static void read_node(struct reader *reader, struct field field, uint32_t visible_groups, int depth,
                      struct bem_condition *condition)
{
    if (depth > DEEPEST_CONDITION) {
        report_field(field, BEM_CONDITION_DEPTH, "this condition lies at depth %d", depth);
        return;
    }
    if (cJSON_IsBool(field.json)) {
        condition->kind = cJSON_IsTrue(field.json) ? WHEN_TRUE : WHEN_FALSE;
        return;
    }
    if (!cJSON_IsObject(field.json) || field_size(&field) != 1) {
        report_field(field, BEM_CONDITION_NODE, "%s is neither a boolean nor an object of one key",
                     name_of(field));
        return;
    }
    struct field operand = field_first(&field);
    const char *key = field.json->child->string;
    if (equal(key, "eq")) {
        read_eq(reader, operand, visible_groups, condition);
    } else if (equal(key, "not")) {
        *condition = (struct bem_condition){.kind = WHEN_NOT, .operand_count = 1};
        condition->operands = NEW(reader->arena, struct bem_condition, 1);
        if (condition->operands)
            read_node(reader, operand, visible_groups, depth + 1, condition->operands);
    } else if (!equal(key, "all") && !equal(key, "any")) {
        report_field(operand, BEM_CONDITION_OPERATOR, "\"%.120s\" is no operator", key);
    } else if (is_list(operand, 1, MOST_OPERANDS, BEM_CONDITION_OPERANDS)) {
        condition->kind = equal(key, "all") ? WHEN_ALL : WHEN_ANY;
        read_operands(reader, operand, visible_groups, depth + 1, condition);
    }
}

void read_condition(struct reader *reader, struct field field, uint32_t visible_groups,
                    struct bem_condition *condition)
{
    uint64_t errors = reader->job->errors;
    if (field.json)
        read_node(reader, field, visible_groups, 0, condition);
    reader->package->provable &= reader->job->errors == errors;
}

/* bem.md 6.4: selection_constraints, if present, is an array of any number of conditions. */
void read_constraints(struct reader *reader, const struct field *root)
{
    struct field list = member(root, "selection_constraints");
    struct bem_package *package = reader->package;
    if (!list.json || !is_list(list, 0, ANY_LENGTH, BEM_CONSTRAINTS))
        return;
    package->constraints.kind = WHEN_ALL;
    read_operands(reader, list, package->group_count, 0, &package->constraints);
}
