#include "runtime/drivers/materials.h"

#include "core/text.h"

uint32_t *binding_component_numbers(struct arena *arena, const struct bem_target *target)
{
    uint32_t *numbers = NEW(arena, uint32_t, target->component_count);
    uint32_t *counts = NEW(arena, uint32_t, target->resource_count);
    if (arena->job->failed)
        return NULL;
    for (uint32_t i = 0; i < target->component_count; i++)
        numbers[i] = target->is_explicit ? counts[target->components[i].resource]++ : i;
    return numbers;
}

static bool has_name(const struct bem_name_table *table, const char *name)
{
    for (uint32_t i = 0; i < table->count; i++) {
        if (equal(table->names[i], name))
            return true;
    }
    return false;
}

static bool find_value(const struct bem_overrides *overrides, const struct bem_binding *binding,
                       float value[4])
{
    if (binding->kind == BIND_KEYWORD) {
        bool on = has_name(&overrides->enable_keywords, binding->name);
        value[0] = on ? 1 : 0;
        return on || has_name(&overrides->disable_keywords, binding->name);
    }
    bool is_color = binding->kind == BIND_COLOR;
    const struct bem_property_list *list =
        &overrides->properties[is_color ? BEM_COLORS : BEM_FLOATS];
    for (uint32_t i = 0; i < list->count; i++) {
        if (equal(list->items[i].name, binding->name)) {
            memcpy(value, list->items[i].value, (is_color ? 4 : 1) * sizeof *value);
            return true;
        }
    }
    return false;
}

bool find_static_override(const struct bem_package *package, const struct bem_selection *selection,
                          const struct bem_candidate *candidate, const struct bem_binding *binding,
                          float value[4])
{
    if (candidate->operation != BEM_REPLACE)
        return false;
    const struct bem_mesh *mesh = &package->meshes[candidate->mesh];
    for (uint32_t i = 0, position = 0; i < mesh->draw_count; i++) {
        const struct bem_draw *draw = &mesh->draws[i];
        if (bem_has_draw(selection, draw) && position++ == binding->material_slot)
            return draw->overrides && find_value(draw->overrides, binding, value);
    }
    return false;
}

/* drivers.md 5.1: a replaced component has a material for each true draw, and a kept or hidden one
 * its original ones. */
static uint32_t live_material_count(const struct bem_selection *selection, uint32_t component)
{
    const struct bem_candidate *candidate = selection->candidates[component];
    if (!candidate)
        return 0;
    if (candidate->operation != BEM_REPLACE)
        return selection->package->target.components[component].materials.count;
    const struct bem_mesh *mesh = &selection->package->meshes[candidate->mesh];
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->draw_count; i++)
        count += bem_holds(selection, &mesh->draws[i].when);
    return count;
}

struct linker {
    struct driven_materials *materials;
    struct arena *arena, scratch;
    const struct bem_selection *selection;
    const uint32_t *numbers;
    struct names targets, misses;
};

static void link_to(struct linker *linker, uint32_t driver, const struct bem_binding *binding,
                    uint32_t component)
{
    struct driven_materials *materials = linker->materials;
    const struct bem_selection *selection = linker->selection;
    modref_material_write write = {.target = component,
                                   .material_slot = binding->material_slot,
                                   .kind = binding_material_kind(binding),
                                   .name = binding->name};
    const char *key = format_string(&linker->scratch, "%u %u %u %s", component, write.material_slot,
                                    write.kind, write.name);
    if (names_add(&linker->targets, key, (uint32_t)materials->targets.count)) {
        struct material_target *target = LIST_ADD(linker->arena, materials->targets);
        if (!target)
            return;
        target->write = write;
        target->has_override =
            find_static_override(selection->package, selection, selection->candidates[component],
                                 binding, target->override);
    }
    struct material_link *link = LIST_ADD(linker->arena, materials->links);
    if (link)
        *link = (struct material_link){driver, names_find(&linker->targets, key), binding};
}

static void link_binding(struct linker *linker, uint32_t driver, uint32_t index)
{
    const struct bem_package *package = linker->selection->package;
    const struct bem_binding *binding = &package->drivers[driver].bindings[index];
    bool live = false;
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        if (linker->numbers[i] == binding->component &&
            binding->material_slot < live_material_count(linker->selection, i)) {
            link_to(linker, driver, binding, i);
            live = true;
        }
    }
    if (live)
        return;
    const char *line = format_string(&package->job->arena,
                                     "[AnimDriver] No live material for component %u slot %u",
                                     binding->component, binding->material_slot);
    if (names_add(&linker->misses, line, 0)) {
        report(
            package->job, DRIVERS_NO_MATERIAL, at_pointer("/drivers/%u/bindings/%u", driver, index),
            "driver %s writes %s to slot %u of component %u, where this selection has no material",
            package->drivers[driver].id, binding->name, binding->material_slot, binding->component)
            ->game_message = line;
    }
}

bool materials_open(struct driven_materials *materials, struct arena *arena,
                    const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    *materials = (struct driven_materials){0};
    struct linker linker = {.materials = materials,
                            .arena = arena,
                            .scratch = {.job = arena->job},
                            .selection = selection,
                            .targets = {.arena = &linker.scratch},
                            .misses = {.arena = &linker.scratch}};
    linker.numbers = binding_component_numbers(&linker.scratch, &package->target);
    for (uint32_t i = 0; linker.numbers && i < package->driver_count; i++) {
        for (uint32_t k = 0; k < package->drivers[i].binding_count; k++) {
            if (package->drivers[i].bindings[k].kind != BIND_MORPH)
                link_binding(&linker, i, k);
        }
    }
    arena_clear(&linker.scratch);
    materials->writes = NEW(arena, modref_material_write, materials->targets.count);
    return !arena->job->failed;
}

/* drivers.md 5.3: a value of 0 gives the start of a range, and is above no threshold. */
static void restore(struct material_target *target)
{
    if (target->has_override)
        memcpy(target->write.value, target->override, sizeof target->override);
    else
        binding_material_value(target->writer, 0, target->write.value);
    target->writer = NULL;
}

/* drivers.md 5.2: outputs are written driver by driver and binding by binding, and the last one
 * wins. */
void materials_update(struct driven_materials *materials, const struct player *player)
{
    for (size_t i = 0; i < materials->links.count; i++) {
        const struct material_link *link = &materials->links.items[i];
        const struct driver_run *run = &player->runs[link->driver];
        if (!driver_delivers(run))
            continue;
        struct material_target *target = &materials->targets.items[link->target];
        binding_material_value(link->binding, run->shown.value, target->write.value);
        target->writer = link->binding;
        target->written = true;
    }
    materials->write_count = 0;
    for (size_t i = 0; i < materials->targets.count; i++) {
        struct material_target *target = &materials->targets.items[i];
        if (!target->writer)
            continue;
        target->write.restores = !target->written;
        if (!target->written)
            restore(target);
        target->written = false;
        materials->writes[materials->write_count++] = target->write;
    }
}
