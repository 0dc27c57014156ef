/* Edits of conditions, and of the strings that select among them. */
#include "mutator/mutator.h"

static cJSON *any_of(struct dice *dice, const cJSON *owner, const char *list)
{
    return loose_any_item(dice, loose_member(owner, list));
}

static void add_constraint(cJSON *manifest, cJSON *condition)
{
    if (!cJSON_IsArray(loose_member(manifest, "selection_constraints")))
        loose_set(manifest, "selection_constraints", cJSON_CreateArray());
    cJSON_AddItemToArray(loose_member(manifest, "selection_constraints"), condition);
}

void edit_conditions(struct dice *dice, cJSON *manifest)
{
    const cJSON *groups = loose_member(manifest, "option_groups");
    const cJSON *rule =
        any_of(dice, manifest, ONE_IN(dice, 3) ? "texture_slots" : "component_rules");
    uint32_t kind = roll(dice, 8), count = loose_count(groups);
    if (kind < 2) {
        cJSON *added = split_candidate(dice, groups, loose_member(rule, "candidates"));
        if (loose_member(added, "operation") && kind == 0) {
            uint32_t mesh = roll(dice, loose_count(loose_member(manifest, "meshes")));
            loose_set(added, "operation", cJSON_CreateString(ONE_IN(dice, 2) ? "hide" : "replace"));
            loose_set(added, "mesh", cJSON_CreateNumber(mesh));
        }
        return;
    }
    if (kind == 2)
        count = roll(dice, count); /* a group may only depend on earlier ones */
    cJSON *condition = generate_condition(dice, groups, count);
    if (kind == 2)
        loose_set(loose_item(groups, count), "available_when", condition);
    else if (kind == 3)
        loose_set(any_of(dice, manifest, "parameters"), "available_when", condition);
    else if (kind == 4)
        loose_set(any_of(dice, rule, "candidates"), "when", condition);
    else if (kind == 5)
        add_constraint(manifest, condition);
    else
        loose_set(any_of(dice, any_of(dice, manifest, "meshes"), "draws"), "when", condition);
}

static const char *id_of(const cJSON *item)
{
    return loose_string(loose_member(item, "id"));
}

void compose_request(struct dice *dice, struct bytes *request, const cJSON *manifest)
{
    static const char *const platforms[] = {"", "", "windows-x64", "android-arm64"};
    bytes_print(request, "%s\n", id_of(any_of(dice, manifest, "appearances")));
    for (uint32_t left = roll(dice, 3); left > 0; left--) {
        const cJSON *group = any_of(dice, manifest, "option_groups");
        if (group)
            bytes_print(request, "%s:%s%s", id_of(group), id_of(any_of(dice, group, "choices")),
                        left > 1 ? "&" : "");
    }
    bytes_print(request, "\n");
    for (uint32_t left = roll(dice, 3); left > 0; left--) {
        const cJSON *parameter = any_of(dice, manifest, "parameters");
        uint32_t tick = loose_number(parameter, ONE_IN(dice, 2) ? "min" : "max");
        tick += (roll(dice, 5) - 2) * loose_number(parameter, "step");
        if (parameter)
            bytes_print(request, "%s:%" PRIu32 "%s", id_of(parameter), tick, left > 1 ? "&" : "");
    }
    const cJSON *resource = any_of(dice, loose_member(manifest, "target"), "resources");
    const char *platform = ONE_OF(dice, platforms);
    bytes_print(request, "\n%s\n%s", ONE_IN(dice, 2) ? id_of(resource) : "", platform);
}

/* The input of bem_selection: the request, a NUL and a package. */
struct bytes mutate_request(struct mutator *mutator, struct bytes input)
{
    struct bytes output = {0};
    uint8_t *end = input.size ? memchr(input.data, 0, input.size) : NULL;
    if (!end)
        return output;
    size_t length = (size_t)(end - input.data);
    struct bytes package = {end + 1, input.size - length - 1}, changed = {0};
    if (ONE_IN(&mutator->dice, 3)) {
        struct draft draft;
        draft_read(&draft, package.data, package.size);
        compose_request(&mutator->dice, &output, draft.manifest);
        draft_free(&draft);
    } else {
        bytes_add(&output, input.data, length);
        if (ONE_IN(&mutator->dice, 10))
            changed = mutate_package(mutator, package);
        else
            edit_bytes(mutator, &output);
    }
    bytes_resize(&output, strlen((const char *)output.data) + 1);
    package = changed.data ? changed : package;
    bytes_add(&output, package.data, package.size);
    bytes_free(&changed);
    return output;
}
