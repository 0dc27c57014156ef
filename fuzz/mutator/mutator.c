#include "mutator/mutator.h"

enum { MAX_EDITS = 4 };

/* Where a target's edits are aimed. The three numbers are sixteenths; edits of the manifest get
 * the rest, three quarters of them below the listed keys. Before any of that, `splices` sixteenths
 * of the inputs only get a splice. */
static const struct plan {
    const char *target;
    uint32_t container, conditions, payloads;
    unsigned uses;
    const char *keys[3];
    uint32_t splices;
} PLANS[] = {
    {"", 1, 2, 3, ~0U, {NULL}, 0},
    {"bem_container", 12, 0, 2, ~0U, {NULL}, 0},
    {"bem_validate", 2, 2, 4, ~0U, {NULL}, 12},
    {"bem_manifest", 0, 1, 0, 0, {NULL}, 14},
    {"bem_proof", 0, 9, 0, 0, {"option_groups", "component_rules", "texture_slots"}, 0},
    {"bem_streams", 0, 0, 8, 1U << USE_STREAM | 1U << USE_SKIN | 1U << USE_INDICES, {"meshes"}, 0},
    {"bem_fit", 0, 0, 2, 1U << USE_TEXTURE, {"textures"}, 0},
    {"bem_textures", 0, 0, 2, 1U << USE_TEXTURE, {"textures"}, 0},
    {"bem_media", 0, 0, 5, 1U << USE_PREVIEW | 1U << USE_SOUND, {"appearances", "drivers"}, 0},
    {"bem_deltas",
     0,
     0,
     9,
     1U << USE_DELTA | 1U << USE_STREAM,
     {"mesh_deformations", "parameters"},
     0},
};

static const struct plan *plan_of(const char *target)
{
    size_t i = COUNT_OF(PLANS) - 1;
    while (i > 0 && strcmp(PLANS[i].target, target) != 0)
        i--;
    return &PLANS[i];
}

void edit_integer(struct dice *dice, uint8_t *place, size_t width)
{
    uint8_t stored[8] = {0};
    memcpy(stored, place, width);
    uint64_t base = ONE_IN(dice, 2) ? load_u64(stored) : 0;
    if (ONE_IN(dice, 3))
        base += (uint64_t)1 << roll(dice, 8 * width);
    uint32_t reach = ONE_IN(dice, 4) ? 40 : 1;
    store_u64(stored, base + roll(dice, 2 * reach + 1) - reach);
    memcpy(place, stored, width);
}

void edit_bytes(struct mutator *mutator, struct bytes *bytes)
{
    struct dice *dice = &mutator->dice;
    size_t size = bytes->size;
    if (mutator->engine_mutate && size) {
        bytes_resize(bytes, size + 64);
        bytes_resize(bytes, mutator->engine_mutate(bytes->data, size, bytes->size));
    } else if (!size || ONE_IN(dice, 4)) {
        bytes_resize(bytes, MAX(size, 4) + roll(dice, 8) - 3);
    } else {
        edit_integer(dice, bytes->data + roll(dice, size), 1);
    }
}

void edit_container(struct dice *dice, struct bytes *file)
{
    static const uint8_t header_fields[][2] = {{8, 2},  {10, 2}, {12, 4}, {16, 8},
                                               {24, 8}, {32, 4}, {36, 4}};
    static const uint8_t entry_fields[][2] = {{0, 4}, {4, 4}, {8, 8}, {16, 8}, {24, 8}};
    uint32_t count = load_u32(file->data + 32);
    if (ONE_IN(dice, 5)) {
        size_t size = ONE_IN(dice, 2) ? roll(dice, file->size) : file->size + roll(dice, 5) - 3;
        bytes_resize(file, MAX(size, DRAFT_HEADER));
        store_u64(file->data + 16, file->size);
    } else if (!count || ONE_IN(dice, 3)) {
        const uint8_t *field = ONE_OF(dice, header_fields);
        edit_integer(dice, file->data + field[0], field[1]);
    } else {
        uint8_t *entry =
            file->data + DRAFT_HEADER + load_u64(file->data + 24) + DRAFT_ENTRY * roll(dice, count);
        const uint8_t *field = ONE_OF(dice, entry_fields);
        edit_integer(dice, entry + field[0], field[1]);
        if (field[0] == 16 && ONE_IN(dice, 2))
            store_u64(entry + 24, load_u64(entry + 16));
    }
}

void repair_sometimes(struct dice *dice, struct draft *draft)
{
    if (ONE_IN(dice, 2))
        repair_manifest(draft);
    if (!ONE_IN(dice, 8))
        repair_payloads(draft);
}

static void edit_manifest(struct mutator *mutator, struct draft *draft, const struct plan *plan)
{
    struct dice *dice = &mutator->dice;
    if (ONE_IN(dice, 40)) {
        draft->minor = roll(dice, 6);
        return;
    }
    if (ONE_IN(dice, 16)) {
        widen_draft(dice, draft);
        return;
    }
    cJSON *part = NULL;
    for (int tries = ONE_IN(dice, 4) ? 0 : 8; tries > 0 && !part; tries--) {
        const char *key = ONE_OF(dice, plan->keys);
        part = key ? loose_member(draft->manifest, key) : NULL;
    }
    struct draft other;
    bool borrows = draft_read(&other, mutator->other.data,
                              ONE_IN(dice, 3) ? mutator->other.size : 0) == DRAFT_READ;
    edit_json(mutator, part ? part : draft->manifest, borrows ? other.manifest : draft->manifest);
    draft_free(&other);
    repair_sometimes(dice, draft);
}

bool edit_draft(struct mutator *mutator, struct draft *draft)
{
    const struct plan *plan = plan_of(mutator->target);
    uint32_t share = roll(&mutator->dice, 16);
    if (share < plan->container)
        return false;
    if (share < plan->container + plan->conditions)
        edit_conditions(&mutator->dice, draft->manifest);
    else if (share < plan->container + plan->conditions + plan->payloads)
        edit_payload(mutator, draft, plan->uses);
    else
        edit_manifest(mutator, draft, plan);
    return true;
}

struct bytes mutate_package(struct mutator *mutator, struct bytes input)
{
    struct dice *dice = &mutator->dice;
    const struct plan *plan = plan_of(mutator->target);
    if (plan->splices && roll(dice, 16) < plan->splices)
        return splice_manifest(mutator, input);
    struct draft draft;
    if (draft_read(&draft, input.data, input.size) != DRAFT_READ) {
        draft_free(&draft);
        return (struct bytes){0};
    }
    if (roll(dice, 100) < plan->conditions) {
        draft_free(&draft);
        generate_package(&draft, dice);
    }
    bool breaks_container = false;
    for (uint32_t left = ONE_IN(dice, 3) ? 1 + roll(dice, MAX_EDITS) : 1; left > 0; left--)
        breaks_container |= !edit_draft(mutator, &draft);
    struct bytes output = draft_write(&draft);
    draft_free(&draft);
    if (breaks_container)
        edit_container(dice, &output);
    return output;
}

struct bytes mutate_input(struct mutator *mutator, struct bytes input)
{
    static const struct {
        const char *prefix;
        struct bytes (*mutate)(struct mutator *mutator, struct bytes input);
    } others[] = {{"files_", mutate_file_set},
                  {"bem_zip", mutate_archive},
                  {"bem_zstd", mutate_frame},
                  {"bem_selection", mutate_request},
                  {"bem_project", mutate_json_text},
                  {"accepted", mutate_json_text},
                  {"profile", mutate_json_text},
                  {"gltf", mutate_gltf},
                  {"ini", mutate_text},
                  {"log", mutate_text},
                  {"xml", mutate_text}};
    struct bytes (*mutate)(struct mutator *, struct bytes) = mutate_package;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (strncmp(mutator->target, others[i].prefix, strlen(others[i].prefix)) == 0)
            mutate = others[i].mutate;
    }
    /* A set has byte edits made inside its files. */
    bool edits_bytes = mutate != mutate_file_set && ONE_IN(&mutator->dice, 10);
    struct bytes output = edits_bytes ? (struct bytes){0} : mutate(mutator, input);
    if (!output.data) {
        bytes_add(&output, input.data, input.size);
        edit_bytes(mutator, &output);
    }
    return output;
}
