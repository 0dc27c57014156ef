#include "runtime/upload/budget.h"

#include "core/json_write.h"

static void describe_bytes(cJSON *object, uint64_t bytes)
{
    json_add_count(object, "upload_bytes", bytes);
    json_add_number(object, "pool_share", (double)bytes / (double)POOL_BYTES);
}

void describe_tally(cJSON *object, const struct tally *tally)
{
    static const char *const mode_names[LOADING_MODES] = {"low_peak", "fast"};
    json_add_count(object, "texture_bytes", tally->texture_bytes);
    json_add_count(object, "mesh_bytes", tally->mesh_bytes);
    describe_bytes(object, tally_bytes(tally));
    json_add_count(object, "render_syncs", tally->modes[LOW_PEAK].syncs);
    json_add_count(object, "render_syncs_fast", tally->modes[FAST_LOADING].syncs);
    json_add_count(object, "peak_staging_bytes", tally->largest_payload);
    cJSON *unsynced = json_add_object(object, "peak_unsynced_bytes");
    for (int mode = 0; mode < LOADING_MODES; mode++)
        json_add_count(unsynced, mode_names[mode], tally->modes[mode].peak_unsynced);
}

static void describe_textures(cJSON *object, const struct upload *upload)
{
    const struct bem_package *package = upload->selection->package;
    cJSON *textures = json_add_array(object, "textures");
    uint64_t references = 0, saved = 0;
    for (size_t i = 0; i < upload->textures.count; i++) {
        const struct texture_upload *item = &upload->textures.items[i];
        const struct bem_texture *texture = &package->textures[item->index];
        cJSON *json = json_add_object(textures, NULL);
        json_add_count(json, "index", item->index);
        json_add_string(json, "name", texture->original_name);
        describe_plan(json, &upload->view->textures[item->index]);
        json_add_count(json, "decoded_bytes", package->container.payloads[texture->payload].size);
        json_add_count(json, "upload_bytes", item->bytes);
        json_add_count(json, "references", item->references);
        references += item->references;
        saved += (item->references - 1) * item->bytes;
    }
    cJSON *deduplication = json_add_object(object, "deduplication");
    json_add_count(deduplication, "references", references);
    json_add_count(deduplication, "hits", references - upload->textures.count);
    json_add_count(deduplication, "saved_bytes", saved);
}

static void describe_meshes(cJSON *object, const struct upload *upload)
{
    const struct bem_package *package = upload->selection->package;
    cJSON *meshes = json_add_array(object, "meshes");
    for (size_t i = 0; i < upload->meshes.count; i++) {
        const struct mesh_upload *item = &upload->meshes.items[i];
        cJSON *json = json_add_object(meshes, NULL);
        json_add_count(json, "index", item->index);
        json_add_count(json, "target", item->component);
        json_add_string(json, "name", package->target.components[item->component].mesh_name);
        json_add_count(json, "vertices", package->meshes[item->index].vertex_count);
        json_add_count(json, "indices", item->index_count);
        json_add_count(json, "decoded_bytes", item->decoded_bytes);
        json_add_count(json, "upload_bytes", item->bytes);
    }
}

void describe_upload(cJSON *object, const struct upload *upload)
{
    struct bem_package *package = upload->selection->package;
    json_add_string(object, package->container.minor ? "options" : "appearance",
                    bem_options_text(package->arena, package, upload->selection->saved));
    struct tally tally = {0};
    tally_add(&tally, upload);
    describe_tally(object, &tally);
    describe_textures(object, upload);
    describe_meshes(object, upload);
    describe_largest(object, upload);
}

void describe_worst_bytes(cJSON *object, uint64_t bytes, bool exact)
{
    cJSON *worst = json_add_object(object, "worst");
    json_add_bool(worst, "exact", exact);
    describe_bytes(worst, bytes);
}

void describe_worst(cJSON *object, const struct worst_upload *worst)
{
    if (!worst->exact) {
        describe_worst_bytes(object, worst->bytes, false);
        return;
    }
    cJSON *json = json_add_object(object, "worst");
    json_add_bool(json, "exact", true);
    describe_upload(json, &worst->upload);
}
