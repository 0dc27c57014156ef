/* spec/bem.md 6.1, 6.5 and 6.6: what happens to each component. */
#include "bem/manifest/reader.h"

enum { MOST_KEEP_OVERRIDES = 256 };

const char *const BEM_OPERATION_NAMES[] = {"keep", "hide", "replace", NULL};

/* bem.md 6.1: the list has exactly as many items as the target has components. */
bool covers_components(const struct reader *reader, struct field list)
{
    uint32_t count = reader->package->target.component_count;
    return is_list(list, count, reader->broken.components ? ANY_LENGTH : count,
                   BEM_OPERATION_COVERAGE);
}

/* bem.md 6.1: each item's target equals its position in the list. */
bool is_in_position(struct field item)
{
    if (!is_object(item))
        return false;
    struct field target = member(&item, "target");
    uint32_t number;
    if (read_u32(target, &number) && number != item.index)
        report_field(target, BEM_OPERATION_TARGET, "item %u has the target %u", item.index, number);
    return true;
}

/* bem.md 6.6: an override names a material of its component, once, by slot and by name. It lists at
 * least one texture, and no more than a selection may bind. */
static void read_keep_override(struct reader *reader, struct field object,
                               const struct bem_name_table *materials, struct names *seen,
                               struct bem_keep_override *override)
{
    if (!is_object(object))
        return;
    struct field slot = member(&object, "material_slot"), name = member(&object, "material_name");
    override->material_slot =
        read_index(slot, table_size(materials), "material slot", BEM_KEEP_SLOT);
    if (override->material_slot != NONE &&
        !names_add(seen, format_string(seen->arena, "%u", override->material_slot), 0))
        report_field(slot, BEM_KEEP_IDENTITY, "material slot %u is overridden twice",
                     override->material_slot);
    override->material_name = read_str(name);
    check_table_name(name, override->material_name, materials, override->material_slot,
                     BEM_KEEP_IDENTITY);

    struct field textures = member(&object, "textures");
    if (is_list(textures, 1, reader->package->limits.bindings, BEM_KEEP_TEXTURES))
        read_texture_list(reader, textures, &override->textures);
}

/* bem.md 6.6: the material_overrides of a keep are an array of 1 to 256 objects. */
static void read_keep_overrides(struct reader *reader, struct field list, uint32_t component,
                                struct bem_candidate *candidate)
{
    static const struct bem_name_table unknown = {0};
    use_capability(reader, list, CAP_KEEP_TEXTURES);
    if (!is_list(list, 1, ANY_LENGTH, BEM_KEEP_LIST))
        return;
    is_within(list, field_size(&list), MOST_KEEP_OVERRIDES, BEM_KEEP_LIMIT);
    const struct bem_name_table *materials =
        reader->broken.components ? &unknown
                                  : &reader->package->target.components[component].materials;
    struct arena scratch = {.job = reader->job};
    struct names seen = {.arena = &scratch};
    candidate->overrides =
        NEW_ITEMS(reader->arena, struct bem_keep_override, &list, &candidate->override_count);
    JSON_FOR_EACH (item, &list)
        read_keep_override(reader, item, materials, &seen, &candidate->overrides[item.index]);
    arena_clear(&scratch);
}

/* bem.md 5.6: a mesh replaces only components of its donors' resource and of its own renderer
 * kind. */
static void check_replacement(const struct reader *reader, struct field field, uint32_t target,
                              uint32_t index)
{
    const struct bem_component *component = &reader->package->target.components[target];
    const struct bem_mesh *mesh = &reader->package->meshes[index];
    if (component->resource == NONE || mesh->resource == NONE)
        return;
    if (mesh->resource != component->resource)
        report_field(field, BEM_DONOR_REPLACEMENT,
                     "mesh %u borrows from another resource than that of component %u", index,
                     target);
    if (mesh->is_static != component->is_static) {
        report_field(field, BEM_DONOR_KIND, "mesh %u is %s, and component %u is not", index,
                     mesh->is_static ? "static" : "skinned", target);
    }
}

/* bem.md 6.1: an operation keeps, hides, or replaces by an existing mesh. Only a keep, and only
 * from 1.1, has material_overrides. */
void read_operation(struct reader *reader, struct field object, uint32_t component,
                    struct bem_candidate *candidate)
{
    candidate->mesh = candidate->texture = NONE;
    uint32_t operation =
        read_word(member(&object, "operation"), BEM_OPERATION_NAMES, BEM_OPERATION);
    if (operation == NONE)
        return;
    candidate->operation = (enum bem_operation)operation;

    if (operation == BEM_REPLACE) {
        struct field mesh = member(&object, "mesh");
        candidate->mesh =
            read_index(mesh, known(reader->package->mesh_count, reader->broken.meshes), "mesh",
                       BEM_OPERATION_MESH);
        if (candidate->mesh != NONE && !reader->broken.components)
            check_replacement(reader, mesh, component, candidate->mesh);
    }
    struct field overrides = member(&object, "material_overrides");
    if (!overrides.json)
        return;
    if (reader->minor == 0) {
        report_field(overrides, BEM_OPERATION_OVERRIDES, "version 1.0 has no material_overrides");
    } else if (operation != BEM_KEEP) {
        report_field(overrides, BEM_OPERATION_OVERRIDES, "a %s has material_overrides",
                     BEM_OPERATION_NAMES[operation]);
    } else {
        read_keep_overrides(reader, overrides, component, candidate);
    }
}

/* bem.md 6.5: a rule has at least one candidate, which is an operation with a condition. */
static void read_rule(struct reader *reader, struct field object, struct bem_rule *rule)
{
    struct field list = member(&object, "candidates");
    if (!is_in_position(object) || !is_list(list, 1, ANY_LENGTH, BEM_CANDIDATE_LIST))
        return;
    rule->candidates =
        NEW_ITEMS(reader->arena, struct bem_candidate, &list, &rule->candidate_count);
    reader->candidate_count += rule->candidate_count;
    JSON_FOR_EACH (item, &list) {
        struct bem_candidate *candidate = &rule->candidates[item.index];
        if (!is_object(item))
            continue;
        read_operation(reader, item, object.index, candidate);
        read_condition(reader, member(&item, "when"), reader->package->group_count,
                       &candidate->when);
    }
}

void read_rules(struct reader *reader, const struct field *root)
{
    struct field list = member(root, "component_rules");
    if (!covers_components(reader, list))
        return;
    uint32_t count;
    struct bem_rule *rules = reader->package->rules =
        NEW_ITEMS(reader->arena, struct bem_rule, &list, &count);
    JSON_FOR_EACH (item, &list)
        read_rule(reader, item, &rules[item.index]);
}
