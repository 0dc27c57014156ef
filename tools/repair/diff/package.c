/* A package as a whole. */
#include "repair/diff/package.h"

#include "bem/payload.h"
#include "core/json_write.h"

const char *payload_digest(struct side *side, uint32_t payload)
{
    if (payload == NONE)
        return "";
    if (!side->payload_digests[payload]) {
        char digest[DIGEST_SIZE];
        bem_digest_payload(&side->package.container, payload, digest);
        side->payload_digests[payload] = copy_string(side->arena, digest);
    }
    return side->payload_digests[payload];
}

const char *numbers_text(struct arena *arena, const float *numbers, size_t count)
{
    struct text text = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        text_add(&text, "%s%s", i ? " " : "", significant(json_f32_as_printed(numbers[i]), 9));
    return text_string(&text);
}

void add_names(struct details *details, const char *name, enum detail_form form,
               const struct bem_name_table *table)
{
    struct detail *list = add_list(details, name, form);
    for (uint32_t i = 0; i < table->count; i++)
        add_entry(details, list, table->names[i]);
}

static void list_package(struct side *side, struct items *items)
{
    add_item(side, items, (struct item){.key = "", .name = side->package.name});
}

/* Each member by its key, but for those that other details and items stand for. */
static void add_members(struct details *details, const char *prefix, const cJSON *object)
{
    static const char *const covered[] = {"required_capabilities",
                                          "target",
                                          "meshes",
                                          "textures",
                                          "appearances",
                                          "default_appearance_id",
                                          "option_groups",
                                          "component_rules",
                                          "selection_constraints",
                                          "texture_slots",
                                          "parameters",
                                          "mesh_deformations",
                                          "root_offset",
                                          "drivers",
                                          "components",
                                          "resources",
                                          "format_version",
                                          NULL};
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        if (word_index(member->string, covered) >= 0)
            continue;
        const char *value = json_print(details->arena, member);
        add_detail(details, format_string(details->arena, "%s\"%s\"", prefix, member->string), "%s",
                   value ? value : "");
    }
}

static void add_constraints(const struct side *side, struct details *details, struct detail *list,
                            const struct bem_condition *condition)
{
    for (uint32_t i = 0; condition->kind == WHEN_ALL && i < condition->operand_count; i++)
        add_constraints(side, details, list, &condition->operands[i]);
    if (condition->kind != WHEN_ALL && condition->kind != WHEN_TRUE)
        add_entry(details, list, condition_text(side, details->arena, condition));
}

static void add_order(const struct side *side, struct details *details, const char *name,
                      enum package_kind kind)
{
    struct detail *list = add_list(details, name, ORDER_ALONE);
    for (size_t i = 0; i < side->items[kind].list.count; i++)
        add_entry(details, list, referred(side, kind, i)->key);
}

static void describe_package(struct side *side, const struct item *item, struct details *details)
{
    (void)item;
    const struct bem_package *package = &side->package;
    add_detail(details, "format", "1.%" PRIu32, package->container.minor);
    add_members(details, "", package->container.manifest);
    add_members(details, "target ", json_get(package->container.manifest, "target"));
    struct detail *list = add_list(details, "capabilities", LISTED);
    for (int i = 0; i < CAP_COUNT; i++) {
        if (package->declared[i])
            add_entry(details, list, BEM_CAPABILITY_NAMES[i]);
    }
    add_constraints(side, details, add_list(details, "constraints", LISTED), &package->constraints);
    if (package->root_offset.path)
        add_detail(details, "root offset", "%s by %s", package->root_offset.path,
                   numbers_text(details->arena, package->root_offset.translation, 3));
    add_order(side, details, "options", OPTION_ITEM);
    add_order(side, details, "sliders", SLIDER_ITEM);
    add_order(side, details, "drivers", DRIVER_ITEM);
}

void compare_packages(struct job *job, struct side *sides)
{
    static const struct kind package_kind = {"package", list_package, describe_package};
    static const struct kind *const kinds[PACKAGE_KINDS] = {
        &package_kind, &OPTION_KIND, &CHOICE_KIND, &SLIDER_KIND, &RESOURCE_KIND, &PART_KIND,
        &TEXTURE_KIND, &SLOT_KIND,   &MESH_KIND,   &DRAW_KIND,   &SHAPE_KIND,    &DRIVER_KIND};
    for (struct side *side = sides; side < sides + SIDES; side++)
        side->payload_digests =
            NEW(side->arena, const char *, side->package.container.payload_count);
    compare_sides(job, sides, kinds, PACKAGE_KINDS);
    if (!job->failed && !sides[OLD_SIDE].job.failed && !sides[NEW_SIDE].job.failed)
        find_losses(job, sides);
}
