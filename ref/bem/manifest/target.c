/* spec/bem.md 5: the target and its components. */
#include "bem/manifest/reader.h"

enum { MOST_COMPONENTS = 64, MOST_BONE_NAMES = 65536, MOST_MATERIALS = 256 };

/* bem.md 5.1: no key of a legacy target appears in an explicit one, nor the other way round. */
void forbid_other_form(struct field object, const char *const *keys)
{
    for (; *keys; keys++) {
        if (json_get(object.json, *keys)) {
            report_field(member(&object, *keys), BEM_TARGET_MIXED,
                         "%s belongs to the other form of target", *keys);
        }
    }
}

/* bem.md 5.4: renderer_kind is skinned or static. */
bool read_renderer_kind(struct reader *reader, struct field field, bool *is_static)
{
    uint32_t kind = read_word(field, KEYS("skinned", "static"), BEM_RENDERER_KIND);
    *is_static = kind == 1;
    if (*is_static)
        use_capability(reader, field, CAP_STATIC_MESHES);
    return kind != NONE;
}

uint32_t read_component_index(const struct reader *reader, struct field field, enum rule_id rule)
{
    uint32_t count = known(reader->package->target.component_count, reader->broken.components);
    return read_index(field, count, "component", rule);
}

uint32_t table_size(const struct bem_name_table *table)
{
    return known(table->count, !table->names);
}

/* bem.md 6.6, 7.3 and 7.4: a borrowed bone or material has the name that its component gives it. */
void check_table_name(struct field field, const char *name, const struct bem_name_table *table,
                      uint32_t index, enum rule_id rule)
{
    const char *expected = index == NONE ? NULL : table->names[index];
    if (name && expected && !equal(name, expected))
        report_field(field, rule, "the name is \"%s\", but the target has \"%s\" there", name,
                     expected);
}

/* bem.md 5.4: a component lists at most 65536 bone names and 256 materials, each a str. In a legacy
 * target an entry that is no str is only a warning. */
static void read_name_table(struct reader *reader, struct field list, uint32_t most,
                            struct bem_name_table *table)
{
    bool is_explicit = reader->package->target.is_explicit;
    if (!is_list(list, 0, ANY_LENGTH, BEM_COMPONENT_TABLES))
        return;
    is_within(list, field_size(&list), most,
              is_explicit ? BEM_COMPONENT_TABLES : BEM_COMPONENT_TABLE_LIMIT);
    table->names = NEW_ITEMS(reader->arena, const char *, &list, &table->count);
    JSON_FOR_EACH (item, &list) {
        if (is_explicit || is_str(item.json)) {
            table->names[item.index] = read_str(item);
        } else {
            report_field(item, BEM_COMPONENT_TABLE_NAME, "%s is not a string of 1 to 256 bytes",
                         name_of(item));
            table->names[item.index] = "";
        }
    }
}

/* bem.md 5.5: an alias gives one of the component's bones a different name in the world or the ui
 * model, once for each. */
static void read_alias(struct reader *reader, struct field object, struct bem_component *component,
                       struct names *seen)
{
    if (!has_exactly(object, KEYS("index", "resource", "name"), 3, BEM_ALIAS))
        return;
    uint32_t index =
        read_index(member(&object, "index"), table_size(&component->bones), "bone", BEM_ALIAS);
    uint32_t side = read_word(member(&object, "resource"), KEYS("world", "ui"), BEM_ALIAS);
    const char *name = read_str(member(&object, "name"));
    component->aliases[object.index] = (struct bem_alias){index, side == 1, name};
    if (index == NONE)
        return;
    if (name && equal(name, component->bones.names[index]))
        report_field(member(&object, "name"), BEM_ALIAS, "the alias %s is the bone's own name",
                     name);
    if (side != NONE && !names_add(seen, format_string(reader->arena, "%u %u", index, side), 0))
        report_field(object, BEM_ALIAS, "bone %u already has an alias in that resource", index);
}

static void read_aliases(struct reader *reader, struct field list, struct bem_component *component)
{
    if (!list.json || !is_list(list, 0, ANY_LENGTH, BEM_ALIAS))
        return;
    struct names seen = {.arena = reader->arena};
    component->aliases = NEW_ITEMS(reader->arena, struct bem_alias, &list, &component->alias_count);
    if (component->alias_count)
        use_capability(reader, list, CAP_BONE_ALIASES);
    JSON_FOR_EACH (item, &list)
        read_alias(reader, item, component, &seen);
}

uint32_t bem_lod_of_path(const char *path)
{
    if (!starts_with(path, "Mesh_all/lod"))
        return NONE;
    const char *digit = path + strlen("Mesh_all/lod");
    bool names_lod = *digit >= '0' && *digit <= '3' && (digit[1] == '/' || !digit[1]);
    return names_lod ? (uint32_t)(*digit - '0') : NONE;
}

/* bem.md 5.4: within a resource, no two components share a mesh_name or a renderer_path. */
static void check_unique_receiver(struct reader *reader, struct field field, struct names *seen,
                                  uint32_t resource, const char *value)
{
    if (value &&
        !names_add(seen, format_string(reader->arena, "%u %s %s", resource, field.at.text, value),
                   0))
        report_field(field, BEM_COMPONENT_RECEIVER, "the resource already has the %s \"%.200s\"",
                     field.at.text, value);
}

/* bem.md 5.4: a component of an explicit target belongs to an existing resource, whose lod its
 * renderer_path does not contradict. A static one names no bones. */
static void read_receiver(struct reader *reader, const struct field *object,
                          struct bem_component *component, struct names *seen)
{
    struct id_list resources = {&reader->resource_ids, &reader->broken.resources};
    component->resource =
        read_reference(member(object, "resource"), resources, "resource", BEM_COMPONENT_RESOURCE);
    bool kind_known =
        read_renderer_kind(reader, member(object, "renderer_kind"), &component->is_static);
    if (component->is_static && component->bones.count)
        report_field(member(object, "bone_names"), BEM_COMPONENT_STATIC_BONES,
                     "a static component names bones");

    struct field path_field = member(object, "renderer_path");
    const char *path = read_string(path_field);
    component->renderer_path = path =
        path && (!*path || check_path(path_field, path)) ? path : NULL;
    if (component->resource != NONE && !reader->broken.resources) {
        uint32_t lod = reader->package->target.resources[component->resource].lod;
        uint32_t path_lod = path ? bem_lod_of_path(path) : NONE;
        if (lod != NONE && path_lod != NONE && path_lod != lod)
            report_field(path_field, BEM_COMPONENT_LOD,
                         "the path is in LOD %u, but its resource has lod %u", path_lod, lod);
        check_unique_receiver(reader, path_field, seen, component->resource, path);
        check_unique_receiver(reader, member(object, "mesh_name"), seen, component->resource,
                              component->mesh_name);
    }
    /* With either in doubt, nothing is asked of this component as a donor or a receiver (5.6). */
    if (!kind_known || reader->broken.resources)
        component->resource = NONE;
}

/* bem.md 5.4: original_index_count is a multiple of 3 and not 0. */
static void read_index_count(struct field field, uint32_t *count)
{
    if (!read_u32(field, count))
        return;
    if (*count == 0)
        report_field(field, BEM_COMPONENT_NO_INDICES, "original_index_count is 0");
    if (*count % 3 != 0)
        report_field(field, BEM_COMPONENT_TRIANGLES, "%u indices are no whole number of triangles",
                     *count);
}

/* bem.md 5.4: a component's id is its position. In a legacy target no other has its mesh_name. */
static void read_component(struct reader *reader, struct field object, struct names *seen)
{
    bool is_explicit = reader->package->target.is_explicit;
    struct bem_component *component = &reader->package->target.components[object.index];
    component->resource = NONE;
    if (!is_object(object))
        return;
    struct field id = member(&object, "id"), mesh_name = member(&object, "mesh_name");
    uint32_t number;
    if (read_u32(id, &number) && number != object.index) {
        report_field(id, BEM_COMPONENT_ID, "component %u has the id %u", object.index, number);
    }
    component->mesh_name = read_str(mesh_name);
    read_index_count(member(&object, "original_index_count"), &component->original_index_count);
    read_name_table(reader, member(&object, "bone_names"), MOST_BONE_NAMES, &component->bones);
    read_name_table(reader, member(&object, "materials"), MOST_MATERIALS, &component->materials);

    if (is_explicit) {
        forbid_other_form(object, KEYS("bone_name_aliases"));
        read_receiver(reader, &object, component, seen);
        return;
    }
    forbid_other_form(object, KEYS("resource", "renderer_kind", "renderer_path"));
    if (component->mesh_name && !names_add(seen, component->mesh_name, object.index)) {
        report_field(mesh_name, BEM_COMPONENT_NAME, "component %u has the mesh name %s too",
                     names_find(seen, component->mesh_name), component->mesh_name);
    }
    read_aliases(reader, member(&object, "bone_name_aliases"), component);
}

/* bem.md 5.3: every resource has a component. A component with a broken resource may be that
 * one. */
static void check_resources_are_used(const struct reader *reader)
{
    const struct bem_target *target = &reader->package->target;
    for (uint32_t resource = 0; resource < target->resource_count; resource++) {
        bool used = false;
        for (uint32_t i = 0; i < target->component_count; i++)
            used |= target->components[i].resource == resource ||
                    target->components[i].resource == NONE;
        if (!used) {
            report(reader->job, BEM_RESOURCE_EMPTY, at_pointer("/target/resources/%u", resource),
                   "no component belongs to resource %u", resource);
        }
    }
}

/* bem.md 5.4: a target has 1 to 64 components. */
static void read_components(struct reader *reader, struct field list)
{
    struct bem_target *target = &reader->package->target;
    if (!is_list(list, 1, target->is_explicit ? MOST_COMPONENTS : ANY_LENGTH, BEM_COMPONENT_LIST))
        return;
    is_within(list, field_size(&list), MOST_COMPONENTS, BEM_COMPONENT_LIMIT);
    struct names seen = {.arena = reader->arena};
    target->components =
        NEW_ITEMS(reader->arena, struct bem_component, &list, &target->component_count);
    reader->broken.components = !target->components;
    JSON_FOR_EACH (item, &list)
        read_component(reader, item, &seen);
    check_resources_are_used(reader);
}

/* bem.md 5.2: a legacy target names a character and two different models. It should have a
 * snapshot, and should not be of version 1.4. */
static void read_legacy_target(struct reader *reader, const struct field *object)
{
    struct bem_package *package = reader->package;
    struct bem_target *target = &package->target;
    forbid_other_form(*object, KEYS("kind", "id"));
    /* bem.md 4.2: before 1.4 they are unknown, which is enough unless that is waived. */
    if ((reader->minor >= 4 || waived(reader->job, BEM_CAPABILITY_UNKNOWN)) &&
        (package->declared[CAP_MULTI_RESOURCE] || package->declared[CAP_STATIC_MESHES])) {
        report_field(
            *object, BEM_CAPABILITY_TARGET,
            "multi-resource-targets or static-meshes is declared, but the target has no resources");
    }
    target->id = read_id(member(object, "character_id"));
    target->world_resource = read_id(member(object, "world_resource"));
    target->ui_resource = read_id(member(object, "ui_resource"));
    if (target->world_resource && target->ui_resource &&
        equal(target->world_resource, target->ui_resource))
        report_field(member(object, "ui_resource"), BEM_TARGET_ROOTS, "both resources are %s",
                     target->ui_resource);
    if (!json_get(object->json, "snapshot"))
        report_field(member(object, "snapshot"), BEM_TARGET_SNAPSHOT, "the target has no snapshot");
    if (reader->minor == 4)
        report_field(*object, BEM_TARGET_LEGACY_14,
                     "the package is version 1.4, but its target has no resources");
}

/* bem.md 5.3: an explicit target is a character or a weapon, with an id, a snapshot and
 * resources. */
static void read_explicit_target(struct reader *reader, const struct field *object)
{
    struct bem_target *target = &reader->package->target;
    use_capability(reader, member(object, "resources"), CAP_MULTI_RESOURCE);
    target->is_weapon =
        read_word(member(object, "kind"), KEYS("character", "weapon"), BEM_TARGET_KIND) == 1;
    target->id = read_id(member(object, "id"));
    read_str(member(object, "snapshot"));
    forbid_other_form(*object, KEYS("character_id", "world_resource", "ui_resource"));
    read_resources(reader, object);
}

/* bem.md 5.1: a target with the key `resources` is explicit, and any other is legacy. The platform
 * of both is windows-x64. */
void read_target(struct reader *reader, const struct field *root)
{
    struct bem_target *target = &reader->package->target;
    struct field object = member(root, "target");
    reader->broken.components = true;
    reader->broken.target = !is_object(object);
    if (reader->broken.target)
        return;
    read_word(member(&object, "platform"), KEYS("windows-x64"), BEM_TARGET_PLATFORM);
    read_id(member(&object, "profile_id"));
    target->revision = read_id(member(&object, "revision"));
    target->is_explicit = json_get(object.json, "resources") != NULL;
    if (target->is_explicit)
        read_explicit_target(reader, &object);
    else
        read_legacy_target(reader, &object);
    read_components(reader, member(&object, "components"));
}
