#include "runtime/upload/budget.h"

static const uint64_t SYNC_BYTES[LOADING_MODES] = {
    [LOW_PEAK] = 4 * MIB, [FAST_LOADING] = 128 * MIB};

struct walk {
    struct upload *upload;
    struct arena *arena;
    const struct bem_package *package;
    uint32_t *positions; /* for each texture: 1 + its place in upload->textures, or 0 */
};

const bool *components_on(struct arena *arena, const struct bem_selection *selection, int platform,
                          bool *is_served)
{
    const struct bem_target *target = &selection->package->target;
    bool *components = NEW(arena, bool, target->component_count);
    bool takes_all = platform < 0 || !target->is_explicit;
    *is_served = takes_all;
    for (uint32_t i = 0; components && i < target->component_count; i++) {
        components[i] =
            selection->candidates[i] &&
            (takes_all || target->resources[target->components[i].resource].platforms[platform]);
        *is_served |= components[i];
    }
    return components;
}

uint64_t vertex_bytes(const struct bem_mesh *mesh)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < mesh->stream_count; i++)
        bytes += (uint64_t)mesh->vertex_count * mesh->streams[i].stride;
    return bytes;
}

static void add_textures(struct walk *walk, const struct bem_texture_list *list)
{
    struct upload *upload = walk->upload;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t index = bem_bound_texture(upload->selection, list->entries[i]);
        if (index == NONE)
            continue;
        if (!walk->positions[index]) {
            struct texture_upload *texture = LIST_ADD(walk->arena, upload->textures);
            if (!texture)
                return;
            *texture = (struct texture_upload){index, upload->view->textures[index].bytes, 0};
            walk->positions[index] = (uint32_t)upload->textures.count;
        }
        upload->textures.items[walk->positions[index] - 1].references++;
    }
}

/* Returns its size, or 0 for NONE. */
static uint64_t add_payload(struct walk *walk, uint32_t id)
{
    uint32_t *added = id == NONE ? NULL : LIST_ADD(walk->arena, walk->upload->mesh_payloads);
    if (!added)
        return 0;
    *added = id;
    return walk->package->container.payloads[id].size;
}

/* Data frames are decoded with their mesh, but reach the GPU only as moved positions. */
static uint64_t delta_bytes(const struct bem_selection *selection, const struct bem_mesh *mesh)
{
    const struct bem_package *package = selection->package;
    uint64_t bytes = 0;
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        if (!bem_holds(selection, &package->parameters[channel->parameter].available_when))
            continue;
        for (uint32_t frame = 0; frame < channel->frame_count; frame++) {
            uint32_t id = channel->frames[frame].payload;
            bytes += id == NONE ? 0 : package->container.payloads[id].size;
        }
    }
    return bytes;
}

static void add_mesh(struct walk *walk, uint32_t component, uint32_t index)
{
    const struct bem_selection *selection = walk->upload->selection;
    const struct bem_mesh *mesh = &walk->package->meshes[index];
    uint64_t decoded = delta_bytes(selection, mesh) + add_payload(walk, mesh->indices);
    for (uint32_t i = 0; i < mesh->stream_count; i++)
        decoded += add_payload(walk, mesh->streams[i].payload);
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        if (bem_holds(selection, &mesh->draws[i].when)) {
            decoded += add_payload(walk, mesh->draws[i].indices);
            add_textures(walk, &mesh->draws[i].textures);
        }
    }
    uint64_t index_count = bem_selected_index_count(selection, mesh);
    struct mesh_upload *added = LIST_ADD(walk->arena, walk->upload->meshes);
    if (added) {
        *added = (struct mesh_upload){component, index, index_count,
                                      vertex_bytes(mesh) + index_count * mesh->index_size, decoded};
    }
}

/* One transaction. The components of a legacy target all have the resource NONE. */
static void add_resource(struct walk *walk, uint32_t resource)
{
    const struct bem_target *target = &walk->package->target;
    for (uint32_t i = 0; i < target->component_count; i++) {
        if (!walk->upload->view->components[i] || target->components[i].resource != resource)
            continue;
        const struct bem_candidate *candidate = walk->upload->selection->candidates[i];
        if (candidate->operation == BEM_REPLACE)
            add_mesh(walk, i, candidate->mesh);
        for (uint32_t k = 0; k < candidate->override_count; k++)
            add_textures(walk, &candidate->overrides[k].textures);
    }
}

bool find_upload(struct upload *upload, struct arena *arena, const struct bem_selection *selection,
                 const struct view *view)
{
    const struct bem_package *package = selection->package;
    *upload = (struct upload){.selection = selection, .view = view};
    struct walk walk = {upload, arena, package, NEW(arena, uint32_t, package->texture_count)};
    if (!walk.positions)
        return false;
    add_resource(&walk, NONE);
    for (uint32_t i = 0; i < package->target.resource_count; i++)
        add_resource(&walk, i);
    return !arena->job->failed;
}

/* upload.md 2.3: each texture adds to a counter. At the mode's threshold the game syncs once and
 * sets it to 0. */
static void count_towards_sync(struct sync_counter *counter, uint64_t bytes, uint64_t threshold)
{
    counter->unsynced += bytes;
    counter->peak_unsynced = MAX(counter->peak_unsynced, counter->unsynced);
    if (counter->unsynced >= threshold) {
        counter->syncs++;
        counter->unsynced = 0;
    }
}

void tally_add(struct tally *tally, const struct upload *upload)
{
    const struct bem_payload *payloads = upload->selection->package->container.payloads;
    for (size_t i = 0; i < upload->textures.count; i++) {
        uint64_t bytes = upload->textures.items[i].bytes;
        tally->texture_bytes += bytes;
        tally->largest_payload = MAX(tally->largest_payload, bytes);
        for (int mode = 0; mode < LOADING_MODES; mode++)
            count_towards_sync(&tally->modes[mode], bytes, SYNC_BYTES[mode]);
    }
    for (size_t i = 0; i < upload->meshes.count; i++)
        tally->mesh_bytes += upload->meshes.items[i].bytes;
    for (size_t i = 0; i < upload->mesh_payloads.count; i++) {
        uint64_t bytes = payloads[upload->mesh_payloads.items[i]].size;
        tally->largest_payload = MAX(tally->largest_payload, bytes);
    }
}
