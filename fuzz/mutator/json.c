/* Edits of a JSON tree that leave it well-formed. */
#include "mutator/mutator.h"

enum { MAX_NODES = 3000 };

/* The format's limits and codes; an edit lands on one or next to it. */
static const double NUMBERS[] = {
    0,  1,   2,   3,    4,    6,    8,     10,    12,    16,      25,       27,     32,    49,
    64, 128, 256, 1000, 4096, 8192, 11000, 32768, 65536, 1048576, 16777216, 0x1p31, 0x1p32};

static const double WRAPS[] = {0x1p8, 0x1p16, 0x1p31, 0x1p32, 0x1p32, -0x1p32, 0.5};

/* Written as they stand, so that spellings which cJSON would not print occur too. */
static const char *const VALUES[] = {"null",        "true",
                                     "false",       "0",
                                     "-0",          "1.0",
                                     "1e2",         "0.2",
                                     "0.5",         "-128.5",
                                     "1e39",        "1e308",
                                     "\"\"",        "[]",
                                     "{}",          "[[]]",
                                     "[{}]",        "[0]",
                                     "[0,1]",       "[0,0,0]",
                                     "[1,1,1,1]",   "{\"slot\":\"s0\"}",
                                     "\"\\u0000\"", "18446744073709551616"};

static const char *const WORDS[] = {"keep",
                                    "hide",
                                    "replace",
                                    "static",
                                    "skinned",
                                    "weapon",
                                    "android-arm64",
                                    "world",
                                    "ui",
                                    "sine",
                                    "jitter",
                                    "once",
                                    "blend_shape",
                                    "material_float",
                                    "material_color",
                                    "material_keyword",
                                    "fixed-appearances",
                                    "texture-astc",
                                    "composable-options",
                                    "static-meshes",
                                    "root-offset-v1",
                                    "multi-resource-targets",
                                    "Mesh_all/lod1",
                                    "assets/a.prefab",
                                    "a//b",
                                    "../outside.bin",
                                    "link.bin",
                                    "1.3",
                                    "\xc3\x89"};

/* Optional members, which a seed may lack. */
static const char *const MEMBERS[][2] = {
    {"when", "false"},
    {"available_when", "false"},
    {"preview", "0"},
    {"sound", "{\"payload\":0}"},
    {"mesh", "0"},
    {"indices", "0"},
    {"payload", "0"},
    {"neutral", "true"},
    {"note", "[-1.5]"},
    {"format_version", "\"1.2\""},
    {"selection_constraints", "[]"},
    {"texture_slots", "[]"},
    {"parameters", "[]"},
    {"drivers", "[]"},
    {"resources", "[]"},
    {"range", "[0,1]"},
    {"renderer_kind", "\"static\""},
    {"material_overrides", "{\"floats\":{\"_A\":1}}"},
    {"bone_name_aliases", "[{\"index\":0,\"resource\":\"ui\",\"name\":\"B\"}]"},
    {"visual_root_offset", "{\"path\":\"a\",\"translation_bits\":[0,0,0]}"},
    {"game_baseline", "{\"windows-x64\":\"a\",\"android-arm64\":\"b\",\"hotfix\":1}"}};

static uint32_t weight_of(const cJSON *json)
{
    uint32_t nodes = 1;
    for (const cJSON *child = json->child; child; child = child->next)
        nodes += weight_of(child);
    return nodes;
}

static void replace(struct pick pick, cJSON *value)
{
    if (!value)
        return;
    cJSON_free(value->string);
    value->string = pick.node->string;
    pick.node->string = NULL;
    cJSON_ReplaceItemViaPointer(pick.parent, pick.node, value);
}

static cJSON *other_number(struct dice *dice, double old, cJSON *donor)
{
    double near = (double)roll(dice, 3) - 1;
    switch (roll(dice, 9)) {
    case 8: /* a sum with a small number wraps in 32 bits, or a product with one */
        return cJSON_CreateNumber(ONE_IN(dice, 2) ? 0x1p32 - (1U << roll(dice, 7))
                                                  : old + (1U << (28 + roll(dice, 3))));
    case 7:
    case 6: /* the same number to a narrower or a signed integer */
        return cJSON_CreateNumber(old + ONE_OF(dice, WRAPS));
    case 0:
        return cJSON_CreateNumber(ONE_OF(dice, NUMBERS) + near);
    case 1: /* just past the end of some list */
        return cJSON_CreateNumber(loose_count(pick_node(dice, donor, cJSON_Array, NULL).node));
    case 2:
        return cJSON_CreateNumber(loose_u32(pick_node(dice, donor, cJSON_Number, NULL).node) +
                                  near);
    case 3:
        return cJSON_CreateNumber(old * (near + 3));
    default:
        return cJSON_CreateNumber(old + (ONE_IN(dice, 2) ? 1 : -1));
    }
}

static cJSON *other_string(struct mutator *mutator, const char *old, cJSON *donor)
{
    static const size_t lengths[] = {64, 96, 256, 1024};
    struct dice *dice = &mutator->dice;
    uint32_t kind = roll(dice, 12);
    if (kind < 2)
        return cJSON_Duplicate(pick_node(dice, donor, cJSON_String, NULL).node, false);
    if (kind == 2)
        return cJSON_CreateString(ONE_OF(dice, WORDS));
    struct bytes text = {0};
    bytes_add(&text, old, strlen(old));
    if (kind == 3) {
        size_t start = text.size, length = ONE_OF(dice, lengths);
        bytes_resize(&text, length + roll(dice, 2));
        for (size_t i = start; i < text.size; i++)
            text.data[i] = 'A';
    } else if (kind == 4) {
        edit_bytes(mutator, &text);
    } else {
        bytes_free(&text);
        const cJSON *other = kind == 5 ? pick_node(dice, donor, cJSON_String, NULL).node : NULL;
        text = near_miss(dice, other ? other->valuestring : old);
    }
    cJSON *string = cJSON_CreateString((const char *)text.data);
    bytes_free(&text);
    return string;
}

/* Appends copies of an item, each with an id of its own: one, or as many as reach a limit. */
static void repeat(struct dice *dice, struct pick pick)
{
    uint32_t size = (uint32_t)cJSON_GetArraySize(pick.parent), wanted = size + 1;
    if (ONE_IN(dice, 6)) {
        wanted = 16U << roll(dice, 5);
        wanted += roll(dice, 2);
    }
    for (; size < MIN(wanted, MAX_NODES / weight_of(pick.node)); size++) {
        cJSON *copy = cJSON_Duplicate(pick.node, true);
        char name[16];
        snprintf(name, sizeof name, "_N%" PRIu32, size);
        if (cJSON_IsString(loose_member(copy, "id")) && !ONE_IN(dice, 2 * wanted))
            loose_set(copy, "id", cJSON_CreateString(name + 1));
        if (cJSON_IsObject(pick.parent))
            cJSON_AddItemToObject(pick.parent, name, copy);
        else
            cJSON_AddItemToArray(pick.parent, copy);
    }
}

static void add_member(struct dice *dice, cJSON *part, cJSON *donor)
{
    struct pick source = pick_node(dice, donor, 0xFF, NULL);
    if (source.node && source.node->string && ONE_IN(dice, 2)) {
        /* Into an object that has another key of the member's own object. */
        cJSON *object = pick_node(dice, part, 0xFF, source.parent->child->string).parent;
        cJSON *copy = cJSON_Duplicate(source.node, true);
        char key[64];
        snprintf(key, sizeof key, "%s", source.node->string);
        loose_set(object, key, copy);
        return;
    }
    const char *const *member = ONE_OF(dice, MEMBERS);
    cJSON *object = ONE_IN(dice, 4) ? part : pick_node(dice, part, cJSON_Object, NULL).node;
    loose_set(object, member[0], cJSON_Parse(member[1]));
}

static void misspell_key(struct dice *dice, struct pick pick)
{
    struct bytes key = near_miss(dice, pick.node->string);
    cJSON_AddItemToObject(pick.parent, (const char *)key.data,
                          cJSON_DetachItemViaPointer(pick.parent, pick.node));
    bytes_free(&key);
}

/* The edits that any node can take. */
static void edit_structure(struct dice *dice, struct pick pick, cJSON *donor)
{
    uint32_t kind = roll(dice, pick.node->string ? 10 : 8);
    if (kind < 2) {
        int alike = cJSON_IsBool(pick.node) ? cJSON_True | cJSON_False : pick.node->type;
        replace(pick, cJSON_Duplicate(pick_node(dice, donor, alike, key_of(pick)).node, true));
    } else if (kind < 4) {
        replace(pick, cJSON_CreateRaw(ONE_OF(dice, VALUES)));
    } else if (kind < 6) {
        repeat(dice, pick);
    } else if (kind < 8) {
        cJSON *node = cJSON_DetachItemViaPointer(pick.parent, pick.node);
        if (kind == 6 && cJSON_IsArray(pick.parent))
            cJSON_AddItemToArray(pick.parent, node);
        else
            cJSON_Delete(node);
    } else {
        misspell_key(dice, pick);
    }
}

void edit_node(struct mutator *mutator, struct pick pick, cJSON *donor)
{
    struct dice *dice = &mutator->dice;
    bool edits_value = !ONE_IN(dice, 4);
    if (edits_value && cJSON_IsNumber(pick.node))
        replace(pick, other_number(dice, pick.node->valuedouble, donor));
    else if (edits_value && cJSON_IsString(pick.node))
        replace(pick, other_string(mutator, pick.node->valuestring, donor));
    else
        edit_structure(dice, pick, donor);
}

void edit_json(struct mutator *mutator, cJSON *part, cJSON *donor)
{
    struct dice *dice = &mutator->dice;
    uint32_t kind = roll(dice, 18);
    int types = kind < 5 ? cJSON_Number : kind < 9 ? cJSON_String : 0xFF;
    struct pick pick =
        ONE_IN(dice, 2) ? pick_by_key(dice, part, types) : pick_node(dice, part, types, NULL);
    if (!pick.node || kind == 9)
        add_member(dice, part, donor);
    else
        edit_node(mutator, pick, donor);
}

struct bytes mutate_json_text(struct mutator *mutator, struct bytes input)
{
    struct bytes output = {0};
    cJSON *json = cJSON_ParseWithLength((const char *)input.data, input.size);
    if (cJSON_IsObject(json) || cJSON_IsArray(json)) {
        edit_json(mutator, json, json);
        char *text = cJSON_PrintUnformatted(json);
        bytes_add(&output, text, strlen(text));
        cJSON_free(text);
    }
    cJSON_Delete(json);
    return output;
}

/* The JSON of a GLB is its first chunk. */
struct bytes mutate_gltf(struct mutator *mutator, struct bytes input)
{
    enum { AT_LENGTH = 8, AT_CHUNK = 12, HEAD = 20 };
    struct bytes output = {0};
    if (input.size < HEAD || memcmp(input.data, "glTF", 4) != 0 ||
        load_u32(input.data + AT_CHUNK) > input.size - HEAD)
        return mutate_json_text(mutator, input);
    size_t end = HEAD + load_u32(input.data + AT_CHUNK);
    struct bytes json = mutate_json_text(mutator, (struct bytes){input.data + HEAD, end - HEAD});
    while (json.size % 4)
        bytes_add(&json, " ", 1);
    bytes_add(&output, input.data, HEAD);
    bytes_add(&output, json.data, json.size);
    bytes_add(&output, input.data + end, input.size - end);
    store_u32(output.data + AT_LENGTH, (uint32_t)output.size);
    store_u32(output.data + AT_CHUNK, (uint32_t)json.size);
    bytes_free(&json);
    return output;
}
