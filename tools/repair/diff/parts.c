/* The target's resources and components, and what is done to each component. */
#include "repair/diff/package.h"

static void list_resources(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.target.resource_count; i++) {
        const struct bem_resource *resource = &side->package.target.resources[i];
        add_item(side, items,
                 (struct item){.key = resource->id,
                               .content = resource->asset_path,
                               .summary = resource->asset_path,
                               .subject = resource});
    }
}

static void describe_resource(struct side *side, const struct item *item, struct details *details)
{
    (void)side;
    const struct bem_resource *resource = item->subject;
    add_detail(details, "id", "%s", resource->id);
    add_detail(details, "name", "%s", resource->name);
    add_detail(details, "asset path", "%s", resource->asset_path);
    add_detail(details, "level of detail", "%" PRIu32, resource->lod);
    struct detail *list = add_list(details, "platforms", LISTED);
    for (int i = 0; i < BEM_PLATFORM_COUNT; i++) {
        if (resource->platforms[i])
            add_entry(details, list, BEM_PLATFORM_NAMES[i]);
    }
}

static void list_parts(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.target.component_count; i++) {
        const struct bem_component *part = &side->package.target.components[i];
        struct item item = {.key = part->mesh_name, .family = part->mesh_name, .subject = part};
        if (part->resource != NONE) {
            item.key = format_string(side->arena, "%s in %s", part->mesh_name,
                                     referred(side, RESOURCE_ITEM, part->resource)->key);
        }
        item.content = format_string(side->arena, "%s %" PRIu32 " %s",
                                     item.key + strlen(part->mesh_name), part->original_index_count,
                                     part->renderer_path ? part->renderer_path : "");
        add_item(side, items, item);
    }
}

static const char *operation_text(const struct side *side, struct arena *arena,
                                  const struct bem_candidate *candidate)
{
    struct text text = {.arena = arena};
    text_add(&text, "%s%s", BEM_OPERATION_NAMES[candidate->operation],
             when_text(side, arena, &candidate->when));
    for (uint32_t i = 0; i < candidate->override_count; i++) {
        const struct bem_keep_override *override = &candidate->overrides[i];
        text_add(&text, " and give %s in slot %" PRIu32, override->material_name,
                 override->material_slot);
        for (uint32_t k = 0; k < override->textures.count; k++)
            text_add(&text, " %s", texture_entry_text(side, arena, override->textures.entries[k]));
    }
    return text_string(&text);
}

/* A mesh is named after its first use, so that most operations need not name theirs. */
static void add_operations(const struct side *side, struct details *details,
                           const struct bem_rule *rule)
{
    struct detail *list = add_list(details, "operations", LISTED);
    for (uint32_t i = 0; i < rule->candidate_count; i++)
        add_entry(details, list, operation_text(side, details->arena, &rule->candidates[i]));
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        const struct bem_candidate *candidate = &rule->candidates[i];
        if (candidate->mesh != NONE)
            add_reference(details,
                          format_string(details->arena, "the mesh%s",
                                        when_text(side, details->arena, &candidate->when)),
                          referred(side, MESH_ITEM, candidate->mesh));
    }
}

static void describe_part(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_target *target = &side->package.target;
    const struct bem_component *part = item->subject;
    add_detail(details, "mesh name", "%s", part->mesh_name);
    add_detail(details, "original index count", "%s", grouped(part->original_index_count));
    if (part->resource != NONE) {
        add_detail(details, "resource", "%s", referred(side, RESOURCE_ITEM, part->resource)->key);
        add_detail(details, "renderer", "%s %s", part->is_static ? "static" : "skinned",
                   part->renderer_path);
    }
    add_names(details, "bones", LISTED_IN_ORDER, &part->bones);
    add_names(details, "materials", LISTED_IN_ORDER, &part->materials);
    struct detail *list = add_list(details, "aliases", LISTED);
    for (uint32_t i = 0; i < part->alias_count; i++) {
        const struct bem_alias *alias = &part->aliases[i];
        add_entry(details, list,
                  format_string(details->arena, "%s for %s in %s", alias->name,
                                part->bones.names[alias->index], alias->in_ui ? "ui" : "world"));
    }
    add_operations(side, details, &side->package.rules[part - target->components]);
}

const struct kind RESOURCE_KIND = {"resource", list_resources, describe_resource};
const struct kind PART_KIND = {"part", list_parts, describe_part};
