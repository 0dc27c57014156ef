/* Edits that mostly leave a package sound, and give a later fault more places to lie in: longer
 * lists, larger buffers, and names that nearly clash. */
#include "mutator/mutator.h"

enum { MOST_COPIES = 3 };

static void give_own_names(struct dice *dice, cJSON *copy)
{
    static const char *const keys[] = {"id", "mesh_name", "original_name", "renderer_path"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *name = loose_member(copy, keys[i]);
        if (!cJSON_IsString(name))
            continue;
        struct bytes other = {0};
        bytes_print(&other, "%.200s%" PRIu32, name->valuestring, roll(dice, 1000));
        loose_set(copy, keys[i], cJSON_CreateString((const char *)other.data));
        bytes_free(&other);
    }
}

static cJSON *append_copy(struct dice *dice, cJSON *list)
{
    cJSON *copy = cJSON_Duplicate(loose_any_item(dice, list), true);
    if (copy) {
        give_own_names(dice, copy);
        cJSON_AddItemToArray(list, copy);
    }
    return copy;
}

/* A new component needs an operation wherever operations are listed. */
static void add_component(struct dice *dice, cJSON *manifest)
{
    append_copy(dice, loose_member(loose_member(manifest, "target"), "components"));
    append_copy(dice, loose_member(manifest, "component_rules"));
    EACH (appearance, manifest, "appearances")
        append_copy(dice, loose_member(appearance, "components"));
}

/* Some operation takes the new mesh, so that a loader reads it. */
static void add_mesh(struct dice *dice, cJSON *manifest)
{
    cJSON *meshes = loose_member(manifest, "meshes");
    cJSON *mesh = append_copy(dice, meshes);
    /* repair_payloads then gives it streams of its own. */
    EACH (stream, mesh, "streams") {
        if (ONE_IN(dice, 2))
            loose_set(stream, "payload", cJSON_CreateNumber(DRAFT_PAYLOADS));
    }
    cJSON *user = pick_node(dice, manifest, cJSON_Number, "mesh").parent;
    if (mesh && loose_member(user, "operation") && ONE_IN(dice, 2))
        loose_set(user, "mesh", cJSON_CreateNumber(loose_count(meshes) - 1));
}

static void lengthen_list(struct dice *dice, cJSON *manifest)
{
    struct pick item = pick_by_key(dice, manifest, cJSON_Object);
    const char *key = cJSON_IsArray(item.parent) ? item.parent->string : NULL;
    for (uint32_t left = key ? 1 + roll(dice, MOST_COPIES) : 0; left > 0; left--) {
        if (strcmp(key, "meshes") == 0)
            add_mesh(dice, manifest);
        else if (strcmp(key, "components") == 0 || strcmp(key, "component_rules") == 0)
            add_component(dice, manifest);
        else if (strcmp(key, "candidates") == 0)
            split_candidate(dice, loose_member(manifest, "option_groups"), item.parent);
        else
            append_copy(dice, item.parent);
    }
}

/* Past 8 and 16 bits of items, and past 64 KiB of bytes. */
void enlarge_buffer(struct dice *dice, struct draft *draft)
{
    static const uint32_t vertices[] = {9, 35, 259, 5467, 9001};
    static const uint32_t triangles[] = {3, 11, 87, 11003, 21851};
    cJSON *mesh = loose_any_item(dice, loose_member(draft->manifest, "meshes"));
    cJSON *draw = loose_any_item(dice, loose_member(mesh, "draws"));
    if (ONE_IN(dice, 2))
        loose_set(mesh, "vertex_count", cJSON_CreateNumber(ONE_OF(dice, vertices)));
    else
        loose_set(draw, "count", cJSON_CreateNumber(3 * ONE_OF(dice, triangles)));
    repair_manifest(draft);
    repair_payloads(draft);
}

/* Renames something, wherever it is named, to a near miss of one of its kind. */
static void make_near_twin(struct dice *dice, cJSON *manifest)
{
    struct pick renamed = pick_by_key(dice, manifest, cJSON_String);
    if (!renamed.node)
        return;
    const cJSON *model = pick_node(dice, manifest, cJSON_String, key_of(renamed)).node;
    struct bytes old = {0}, near = near_miss(dice, loose_string(model));
    bytes_add(&old, renamed.node->valuestring, strlen(renamed.node->valuestring));
    rename_everywhere(manifest, (const char *)old.data, (const char *)near.data);
    bytes_free(&old);
    bytes_free(&near);
}

void widen_draft(struct dice *dice, struct draft *draft)
{
    uint32_t kind = roll(dice, 10);
    if (kind < 2) {
        make_near_twin(dice, draft->manifest);
        return;
    }
    if (kind == 2) {
        enlarge_buffer(dice, draft);
        return;
    }
    if (kind < 5)
        add_mesh(dice, draft->manifest);
    else
        lengthen_list(dice, draft->manifest);
    repair_manifest(draft);
    repair_payloads(draft);
}
