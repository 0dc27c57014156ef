/* The bindings of drivers. By spec/drivers.md 5.1, `component` counts within each resource, and
 * `material_slot` is one of the game's slots in a kept part, but a draw in a replaced one. */
#include "repair/retarget/state.h"

/* The numbers that everything a binding reaches needs from now on. */
struct address {
    uint32_t component, slot;
    bool is_set, is_contested;
};

static void require(struct address *address, uint32_t component, uint32_t slot)
{
    address->is_contested |=
        address->is_set && (address->component != component || address->slot != slot);
    *address = (struct address){component, slot, true, address->is_contested};
}

static void reach_part(struct retargeting *work, struct address *address,
                       const struct target_part *part, uint32_t position, uint32_t slot,
                       struct place place)
{
    const struct bem_rule *rule = &work->package->rules[part->old_id];
    bool is_used[BEM_REPLACE + 1] = {0};
    for (uint32_t i = 0; i < rule->candidate_count; i++)
        is_used[rule->candidates[i].operation] = true;
    if (is_used[BEM_REPLACE])
        require(address, position, slot);
    if ((is_used[BEM_REPLACE] && !is_used[BEM_KEEP]) || slot >= part->component->materials.count)
        return;
    if (part->materials.new_slots[slot] == NONE)
        ask_for_slot(work, ASK_MATERIAL, part, slot, place);
    else
        require(address, position, part->materials.new_slots[slot]);
}

static void update_binding(struct retargeting *work, const struct bem_driver *driver,
                           const struct bem_binding *binding, cJSON *json, struct place place)
{
    const struct bem_target *target = &work->package->target;
    struct address address = {.component = binding->component, .slot = binding->material_slot};
    for (uint32_t resource = 0; resource < MAX(target->resource_count, 1); resource++) {
        uint32_t before = 0, after = 0;
        for (uint32_t i = 0; i < target->component_count; i++) {
            const struct target_part *part = &work->parts[i];
            if (target->is_explicit && part->component->resource != resource)
                continue;
            if (before++ == binding->component) {
                if (part->state == PART_DROPPED)
                    job_fail(work->job, "%s cannot be dropped, since the driver %s animates it",
                             part->component->mesh_name, driver->id);
                reach_part(work, &address, part, after, binding->material_slot, place);
            }
            after += part->state != PART_DROPPED;
        }
    }
    if (address.is_contested) {
        leave_unchecked(work, place,
                        "give each material that the driver means a binding of its own",
                        format_string(work->arena,
                                      "a binding of the driver %s reaches several materials that "
                                      "no longer have one number, so it is left as it is",
                                      driver->id));
    } else if (address.component != binding->component || address.slot != binding->material_slot) {
        json_set_count(json, "component", address.component);
        json_set_count(json, "material_slot", address.slot);
        note_change(work, "driver", NULL,
                    "the driver %s follows its material to component %" PRIu32 ", slot %" PRIu32,
                    driver->id, address.component, address.slot);
    }
}

void update_drivers(struct retargeting *work)
{
    const cJSON *json = cJSON_GetArrayItem(json_get(work->manifest, "drivers"), 0);
    for (uint32_t i = 0; i < work->package->driver_count; i++, json = json->next) {
        const struct bem_driver *driver = &work->package->drivers[i];
        cJSON *binding = cJSON_GetArrayItem(json_get(json, "bindings"), 0);
        for (uint32_t k = 0; k < driver->binding_count; k++, binding = binding->next) {
            if (driver->bindings[k].kind != BIND_MORPH)
                update_binding(work, driver, &driver->bindings[k], binding,
                               at_pointer("/drivers/%" PRIu32 "/bindings/%" PRIu32, i, k));
        }
    }
}
