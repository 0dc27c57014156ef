#include "runtime/drivers/reach.h"

#include "bem/validate.h"
#include "core/json_write.h"
#include "runtime/drivers/morph.h"
#include "runtime/drivers/player.h"

enum { FRAMES_PER_SECOND = 60 };

struct driver_cost {
    uint64_t vertices, channel_bytes[BEM_PLATFORM_COUNT], range_bytes;
};

static void add_mesh(struct driver_cost *cost, const struct bem_package *package,
                     const struct bem_mesh *mesh, const uint16_t *of_vertices, uint32_t driver)
{
    uint32_t stride = mesh->streams[bem_find_attribute(mesh, BEM_POSITION)->stream].stride;
    struct ranges ranges = {0};
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (of_vertices[vertex] >> driver & 1) {
            cost->vertices++;
            ranges_add(&ranges, &vertex, 1, stride);
        }
    }
    for (int platform = 0; ranges.count && platform < BEM_PLATFORM_COUNT; platform++) {
        if (mesh->resource != NONE &&
            !package->target.resources[mesh->resource].platforms[platform])
            continue;
        cost->channel_bytes[platform] += (uint64_t)mesh->vertex_count * POSITION_SIZE;
        if (platform == BEM_WINDOWS)
            cost->range_bytes += ranges_size(&ranges);
    }
}

static void find_costs(struct driver_cost *costs, const struct bem_selection *selection,
                       const uint16_t *of_parameters, const bool *used)
{
    struct bem_package *package = selection->package;
    struct arena scratch = {.job = package->job};
    bool checked = false;
    for (uint32_t i = 0; i < package->mesh_count; i++) {
        const struct bem_mesh *mesh = &package->meshes[i];
        uint16_t drivers = used[i] ? drivers_of_mesh(mesh, of_parameters) : 0;
        if (!drivers)
            continue;
        checked = checked || bem_check_payloads(package, selection);
        if (!checked)
            return;
        const uint16_t *of_vertices = drivers_of_vertices(&scratch, package, mesh, of_parameters);
        for (uint32_t driver = 0; of_vertices && driver < package->driver_count; driver++) {
            if (drivers >> driver & 1)
                add_mesh(&costs[driver], package, mesh, of_vertices, driver);
        }
        arena_clear(&scratch);
    }
}

static cJSON *add_rates(cJSON *parent, const char *key, uint64_t bytes)
{
    cJSON *rates = json_add_object(parent, key);
    json_add_count(rates, "bytes_per_frame", bytes);
    json_add_count(rates, "bytes_per_second", bytes * FRAMES_PER_SECOND);
    return rates;
}

void add_driver_costs(cJSON *object, const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    struct driver_cost costs[PLAYER_MAX_DRIVERS] = {0};
    struct arena scratch = {.job = package->job};
    uint64_t errors = package->job->errors;
    const uint16_t *of_parameters = drivers_of_parameters(&scratch, package);
    const bool *used = meshes_in_use(&scratch, selection);
    if (!package->job->failed)
        find_costs(costs, selection, of_parameters, used);
    arena_clear(&scratch);
    if (package->job->errors > errors)
        return;

    cJSON *drivers = json_add_array(object, "drivers");
    for (uint32_t i = 0; i < package->driver_count; i++) {
        cJSON *driver = json_add_object(drivers, NULL);
        json_add_string(driver, "id", package->drivers[i].id);
        json_add_count(driver, "vertices", costs[i].vertices);
        json_add_count(driver, "frames_per_second", FRAMES_PER_SECOND);
        cJSON *windows =
            add_rates(driver, BEM_PLATFORM_NAMES[BEM_WINDOWS], costs[i].channel_bytes[BEM_WINDOWS]);
        add_rates(windows, "byte_range", costs[i].range_bytes);
        add_rates(driver, BEM_PLATFORM_NAMES[BEM_ANDROID], costs[i].channel_bytes[BEM_ANDROID]);
    }
}
