/* spec/bem.md 6.2 and 6.3: what the user chooses between. */
#include "bem/manifest/reader.h"

enum { MOST_APPEARANCES = 64, MOST_GROUPS = 64 };

static struct id_list choices_of(struct reader *reader, struct bem_group *group)
{
    group->choice_ids.arena = reader->arena;
    return (struct id_list){&group->choice_ids, &reader->broken.choices};
}

/* bem.md 6.2 and 6.3: a choice or an appearance has a name, and an id that none beside it has. */
static bool read_choice(struct reader *reader, struct field object, struct bem_group *group,
                        enum rule_id duplicate)
{
    struct bem_choice *choice = &group->choices[object.index];
    choice->preview = NONE;
    if (!is_object(object)) {
        reader->broken.choices = true;
        return false;
    }
    choice->id =
        read_new_id(member(&object, "id"), choices_of(reader, group), object.index, duplicate);
    choice->name = read_str(member(&object, "name"));
    return true;
}

/* bem.md 6.2: a preview is optional, and has at most 8 MiB. */
static uint32_t read_preview(const struct reader *reader, struct field field)
{
    uint32_t id = field.json ? read_pid(reader, field) : NONE;
    uint64_t size = id == NONE ? 0 : reader->package->container.payloads[id].size;
    if (size <= 8 * MIB)
        return id;
    report_field(field, BEM_PREVIEW, "the preview has %s bytes", grouped(size));
    return NONE;
}

/* bem.md 6.2: an appearance has one operation for each component. Gives each component's rule one
 * more candidate, true for this appearance alone. */
static void read_appearance(struct reader *reader, struct field object)
{
    struct bem_package *package = reader->package;
    if (!read_choice(reader, object, package->groups, BEM_APPEARANCE_ID))
        return;
    package->groups->choices[object.index].preview =
        read_preview(reader, member(&object, "preview"));
    struct field list = member(&object, "components");
    if (!covers_components(reader, list))
        return;
    JSON_FOR_EACH (item, &list) {
        if (!is_in_position(item))
            continue;
        struct bem_candidate candidate = {.when = {.kind = WHEN_EQ, .choice = object.index}};
        read_operation(reader, item, item.index, &candidate);
        if (reader->broken.components)
            continue;
        /* Grown as they are read: a count that the text does not back must cost no memory. */
        struct bem_rule *rule = &package->rules[item.index];
        struct bem_candidate *candidates = rule->candidates;
        if ((rule->candidate_count & (rule->candidate_count + 1)) == 0)
            candidates = arena_resize(reader->arena, candidates, rule->candidate_count * 2 + 1,
                                      sizeof candidate);
        if (candidates) {
            candidates[rule->candidate_count++] = candidate;
            rule->candidates = candidates;
        }
    }
}

/* bem.md 6.2: a 1.0 package has 1 to 64 appearances, and its default is one of them. */
void read_appearances(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct bem_group *group = package->groups = NEW(reader->arena, struct bem_group, 1);
    package->rules = NEW(reader->arena, struct bem_rule, package->target.component_count);
    if (!group || !package->rules)
        return;
    package->group_count = 1;
    group->id = group->name = "appearance";

    struct field list = member(root, "appearances");
    reader->broken.choices = !is_list(list, 1, ANY_LENGTH, BEM_APPEARANCE_LIST);
    if (!reader->broken.choices) {
        is_within(list, field_size(&list), MOST_APPEARANCES, BEM_APPEARANCE_LIMIT);
        group->choices = NEW_ITEMS(reader->arena, struct bem_choice, &list, &group->choice_count);
        JSON_FOR_EACH (item, &list)
            read_appearance(reader, item);
    }
    group->default_choice =
        read_reference(member(root, "default_appearance_id"), choices_of(reader, group),
                       "appearance", BEM_APPEARANCE_DEFAULT);
}

/* bem.md 6.3: a group has an id of its own and 1 to 16 choices, or up to 64 from 1.2. Its default
 * is one of them. */
static void read_group(struct reader *reader, struct field object)
{
    struct bem_package *package = reader->package;
    struct bem_group *group = &package->groups[object.index];
    if (!is_object(object)) {
        reader->broken.groups = true;
        return;
    }
    struct id_list ids = {&package->group_ids, &reader->broken.groups};
    group->id = read_new_id(member(&object, "id"), ids, object.index, BEM_GROUP_ID);
    group->name = read_str(member(&object, "name"));

    struct field list = member(&object, "choices");
    if (is_list(list, 1, ANY_LENGTH, BEM_CHOICE_LIST)) {
        is_within(list, field_size(&list), package->limits.choices, BEM_CHOICE_LIMIT);
        group->choices = NEW_ITEMS(reader->arena, struct bem_choice, &list, &group->choice_count);
        JSON_FOR_EACH (item, &list)
            read_choice(reader, item, group, BEM_CHOICE_ID);
    } else {
        reader->broken.choices = true;
    }
    group->default_choice = read_reference(member(&object, "default"), choices_of(reader, group),
                                           "such choice as", BEM_GROUP_DEFAULT);
}

/* bem.md 6.3: there are at most 64 groups and, before 1.3, at least one. */
void read_groups(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct field list = member(root, "option_groups");
    reader->broken.groups = !is_list(list, reader->minor < 3, ANY_LENGTH, BEM_GROUP_LIST);
    if (reader->broken.groups)
        return;
    package->groups = NEW_ITEMS(reader->arena, struct bem_group, &list, &package->group_count);
    if (is_within(list, package->group_count, MOST_GROUPS, BEM_GROUP_LIMIT) &&
        package->group_count > BEM_MOST_GROUPS_READ)
        job_over_limit(reader->job, "the proof takes at most 256 option groups");
    JSON_FOR_EACH (item, &list)
        read_group(reader, item);
    JSON_FOR_EACH (item, &list) {
        read_condition(reader, member(&item, "available_when"), item.index,
                       &package->groups[item.index].available_when);
    }
}
