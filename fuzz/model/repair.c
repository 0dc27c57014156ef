/* After an edit, restores what the format states twice, so that the edit gets past those checks. */
#include "model/draft.h"

static void number_items(const cJSON *owner, const char *list, const char *key)
{
    uint32_t position = 0;
    EACH (item, owner, list)
        loose_set(item, key, cJSON_CreateNumber(position++));
}

static void copy_name(cJSON *to, const char *key, const cJSON *component, const char *table,
                      const char *index_key)
{
    const cJSON *name = loose_item(loose_member(component, table), loose_number(to, index_key));
    if (name)
        loose_set(to, key, cJSON_CreateString(loose_string(name)));
}

static void repair_layout(cJSON *mesh)
{
    static const uint32_t format_sizes[] = {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};
    uint32_t strides[3] = {0};
    EACH (attribute, mesh, "attributes") {
        uint32_t format = loose_u32(loose_item(attribute, 1));
        uint32_t stream = loose_u32(loose_item(attribute, 3));
        if (loose_count(attribute) != 5 || format >= COUNT_OF(format_sizes) || stream > 2)
            return;
        cJSON_ReplaceItemInArray(attribute, 4, cJSON_CreateNumber(strides[stream]));
        strides[stream] += format_sizes[format] * loose_u32(loose_item(attribute, 2));
    }
    for (uint32_t i = 0; i < COUNT_OF(strides); i++) {
        loose_set(loose_item(loose_member(mesh, "streams"), i), "stride",
                  cJSON_CreateNumber(strides[i]));
    }
}

static void repair_mesh(cJSON *mesh, const cJSON *components, uint32_t minor)
{
    repair_layout(mesh);
    EACH (bone, mesh, "bones") {
        copy_name(bone, "name", loose_item(components, loose_number(bone, "component")),
                  "bone_names", "index");
    }
    double start = 0;
    EACH (draw, mesh, "draws") {
        copy_name(draw, "material_name",
                  loose_item(components, loose_number(draw, "material_component")), "materials",
                  "material_slot");
        if (minor == 0)
            loose_set(draw, "start", cJSON_CreateNumber(start));
        start += loose_number(draw, "count");
    }
    if (minor == 0)
        loose_set(mesh, "index_count", cJSON_CreateNumber(start));
}

void repair_manifest(struct draft *draft)
{
    const cJSON *target = loose_member(draft->manifest, "target");
    number_items(target, "components", "id");
    number_items(draft->manifest, "component_rules", "target");
    EACH (appearance, draft->manifest, "appearances")
        number_items(appearance, "components", "target");
    EACH (mesh, draft->manifest, "meshes")
        repair_mesh(mesh, loose_member(target, "components"), draft->minor);
}

/* Repeats the records that are there, or else makes up sound ones. */
static void refit_records(struct bytes *payload, const struct reference *reference)
{
    size_t kept = payload->size % reference->width ? 0 : payload->size;
    payload->size = kept;
    bytes_resize(payload, (size_t)reference->count * reference->width);
    if (!kept && reference->use == USE_SKIN && reference->width >= 12)
        store_u32(payload->data, reference->width == 12 ? UINT16_MAX : f32_bits(1));
    size_t period = kept ? kept : reference->width;
    for (size_t i = period; i < payload->size; i++)
        payload->data[i] = payload->data[i - period];
}

static void refit_delta(struct bytes *payload, uint32_t count)
{
    payload->size = 0;
    bytes_resize(payload, 4);
    bytes_print(payload, "{\"count\":%" PRIu32 ",\"encoding\":\"sparse-position-f32\"}", count);
    size_t start = payload->size;
    store_u32(payload->data, (uint32_t)start - 4);
    bytes_resize(payload, start + (size_t)count * DELTA_RECORD);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uint8_t *record = payload->data + start + (size_t)vertex * DELTA_RECORD;
        store_u32(record, vertex);
        store_f32(record + 4 + 4 * (vertex % 3), 0.1F);
    }
}

static void refit(struct bytes *payload, const struct reference *reference)
{
    if (reference->use == USE_DELTA) {
        refit_delta(payload, (uint32_t)reference->count);
    } else if (reference->use == USE_PREVIEW || reference->use == USE_SOUND) {
        payload->size = 0;
        bytes_print(payload, "\x89PNG\r\n\x1a\n%8s", "");
    } else if (reference->count && reference->width) {
        refit_records(payload, reference);
    }
}

void repair_payloads(struct draft *draft)
{
    struct references references;
    const struct reference *owners[DRAFT_PAYLOADS] = {0};
    find_references(&references, draft);
    for (uint32_t i = 0; i < references.count; i++) {
        const struct reference *reference = &references.items[i];
        if (reference->count * reference->width > DRAFT_PAYLOAD_SIZE - KIB)
            continue;
        struct bytes old = draft_payload(draft, reference->id);
        bool fits = payload_fits(reference, old);
        uint32_t id = loose_u32(reference->id);
        if (id >= draft->payload_count ||
            (owners[id] && (!fits || owners[id]->use != reference->use))) {
            if (draft->payload_count == DRAFT_PAYLOADS)
                continue;
            bool same_use = id < draft->payload_count && owners[id]->use == reference->use;
            id = draft->payload_count++;
            cJSON_SetNumberHelper(reference->id, id);
            bytes_add(&draft->payloads[id], old.data, same_use ? old.size : 0);
            fits = false;
        }
        owners[id] = reference;
        if (!fits)
            refit(&draft->payloads[id], reference);
    }
}
