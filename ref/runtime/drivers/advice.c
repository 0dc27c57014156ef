#include "bem/payload.h"
#include "runtime/drivers/reach.h"

#include "core/text.h"
#include "runtime/drivers/materials.h"

struct overlap {
    const uint16_t *drivers; /* by vertex */
    uint32_t *counted_for;   /* by vertex: the last `channel` to move it */
    uint32_t channel;        /* counted from 1 */
    uint32_t shared[PLAYER_MAX_DRIVERS];
};

static void count_vertex(void *user, uint32_t vertex)
{
    struct overlap *overlap = user;
    if (overlap->counted_for[vertex] == overlap->channel)
        return;
    overlap->counted_for[vertex] = overlap->channel;
    for (unsigned drivers = overlap->drivers[vertex], i = 0; drivers; drivers >>= 1, i++)
        overlap->shared[i] += drivers & 1;
}

static void check_slider(struct bem_package *package, const struct bem_channel *slider,
                         struct overlap *overlap)
{
    overlap->channel++;
    memset(overlap->shared, 0, sizeof overlap->shared);
    visit_moved_vertices(package, slider, count_vertex, overlap);
    for (uint32_t i = 0; i < package->driver_count; i++) {
        uint32_t shared = overlap->shared[i];
        if (shared) {
            report(package->job, DRIVERS_SLIDER_OVERLAP, at_pointer("/drivers/%u", i),
                   "driver %s and slider %s both move %s %s of mesh %u", package->drivers[i].id,
                   package->parameters[slider->parameter].id, grouped(shared),
                   shared == 1 ? "vertex" : "vertices", slider->mesh);
        }
    }
}

/* bem.md 1.3: advice never costs the verdict, so past the limit it is left out. */
static bool can_read_deltas(struct bem_package *package, const struct bem_mesh *mesh)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < mesh->channels.count; i++) {
        for (uint32_t f = 0; f < mesh->channels.items[i]->frame_count; f++)
            bytes += (uint64_t)mesh->channels.items[i]->frames[f].count * BEM_DELTA_RECORD_SIZE;
    }
    return bem_afford_reread(&package->container, bytes / SCANS_PER_REREAD);
}

/* drivers.md 8.1: no vertex should be moved by both a driver and a plain slider. */
static void check_overlap(struct bem_package *package, const struct bem_mesh *mesh,
                          const uint16_t *of_parameters)
{
    struct arena scratch = {.job = package->job};
    struct overlap overlap = {0};
    if (!can_read_deltas(package, mesh))
        return;
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        if (of_parameters[channel->parameter])
            continue;
        if (!overlap.channel) {
            overlap.drivers = drivers_of_vertices(&scratch, package, mesh, of_parameters);
            overlap.counted_for = NEW(&scratch, uint32_t, mesh->vertex_count);
        }
        if (package->job->failed)
            break;
        check_slider(package, channel, &overlap);
    }
    arena_clear(&scratch);
}

/* drivers.md 8.2: a driver that plays pingpong or sine once ends where it began. */
static void check_ending(struct bem_package *package, uint32_t index)
{
    const struct bem_driver *driver = &package->drivers[index];
    bool returns = driver->waveform == BEM_PINGPONG || driver->waveform == BEM_SINE;
    if (driver->once && returns && driver->binding_count) {
        report(package->job, DRIVERS_ONCE_AT_REST, at_pointer("/drivers/%u/playback", index),
               "driver %s plays a %s wave once, so it ends at rest, where it began", driver->id,
               BEM_WAVEFORM_NAMES[driver->waveform]);
    }
}

/* drivers.md 8.3: stopping switches a keyword off on a kept component, and on a replacing mesh
 * without an override for it. */
static bool loses_keyword(const struct bem_package *package, const uint32_t *numbers,
                          const struct bem_binding *binding)
{
    for (uint32_t i = 0; i < package->target.component_count; i++) {
        const struct bem_rule *rule = &package->rules[i];
        for (uint32_t k = 0; numbers[i] == binding->component && k < rule->candidate_count; k++) {
            float value[4];
            if (rule->candidates[k].operation != BEM_HIDE &&
                !find_static_override(package, NULL, &rule->candidates[k], binding, value))
                return true;
        }
    }
    return false;
}

static void check_keywords(struct bem_package *package, const uint32_t *numbers, uint32_t index)
{
    const struct bem_driver *driver = &package->drivers[index];
    for (uint32_t i = 0; i < driver->binding_count; i++) {
        const struct bem_binding *binding = &driver->bindings[i];
        if (binding->kind == BIND_KEYWORD && loses_keyword(package, numbers, binding)) {
            report(package->job, DRIVERS_KEYWORD_OFF,
                   at_pointer("/drivers/%u/bindings/%u", index, i),
                   "stopping driver %s switches keyword %s off, even if the game had it on",
                   driver->id, binding->name);
        }
    }
}

void advise_on_drivers(struct bem_package *package)
{
    if (!package->driver_count)
        return;
    struct arena scratch = {.job = package->job};
    const uint16_t *of_parameters = drivers_of_parameters(&scratch, package);
    const uint32_t *numbers = binding_component_numbers(&scratch, &package->target);
    for (uint32_t i = 0; of_parameters && i < package->mesh_count; i++) {
        if (drivers_of_mesh(&package->meshes[i], of_parameters))
            check_overlap(package, &package->meshes[i], of_parameters);
    }
    for (uint32_t i = 0; numbers && i < package->driver_count; i++) {
        check_ending(package, i);
        check_keywords(package, numbers, i);
    }
    arena_clear(&scratch);
}
