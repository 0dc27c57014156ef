#include "oracles/combination.h"

enum { MAX_ITEMS = 4096, MAX_DRAWS = 256 };

static bool is_true(const struct combination *combination, const cJSON *condition)
{
    if (cJSON_IsBool(condition))
        return cJSON_IsTrue(condition);
    const cJSON *operands = condition->child;
    if (strcmp(operands->string, "not") == 0)
        return !is_true(combination, operands);
    if (strcmp(operands->string, "eq") == 0) {
        const cJSON *groups = loose_member(combination->draft->manifest, "option_groups");
        uint32_t group = loose_find(groups, loose_string(operands->child));
        const cJSON *choices = loose_member(loose_item(groups, group), "choices");
        return combination->available[group] &&
               loose_is(loose_item(choices, combination->saved[group]), "id",
                        loose_string(operands->child->next));
    }
    uint32_t true_count = 0;
    for (const cJSON *operand = operands->child; operand; operand = operand->next)
        true_count += is_true(combination, operand);
    return strcmp(operands->string, "all") == 0 ? true_count == loose_count(operands)
                                                : true_count > 0;
}

bool holds(const struct combination *combination, const cJSON *owner, const char *key)
{
    const cJSON *condition = combination->draft->minor ? loose_member(owner, key) : NULL;
    return !condition || is_true(combination, condition);
}

static const cJSON *first_true(const struct combination *combination, const cJSON *candidate)
{
    while (candidate && !holds(combination, candidate, "when"))
        candidate = candidate->next;
    return candidate;
}

static const cJSON *true_candidate(const struct combination *combination, const cJSON *rule)
{
    return first_true(combination, loose_item(loose_member(rule, "candidates"), 0));
}

const cJSON *operation_of(const struct combination *combination, uint32_t component)
{
    const cJSON *manifest = combination->draft->manifest;
    if (combination->draft->minor)
        return true_candidate(combination,
                              loose_item(loose_member(manifest, "component_rules"), component));
    const cJSON *appearance =
        loose_item(loose_member(manifest, "appearances"), combination->saved[0]);
    return loose_item(loose_member(appearance, "components"), component);
}

struct tally {
    const struct combination *combination;
    const cJSON *manifest;
    struct assessment result;
    bool bound[MAX_ITEMS], decoded[DRAFT_PAYLOADS];
};

static void count_payload(struct tally *tally, const cJSON *owner, const char *key)
{
    uint32_t id = loose_number(owner, key);
    size_t size = tally->combination->draft->payloads[id].size;
    tally->result.figures[RESIDENT_BYTES] += size;
    tally->result.figures[DECODED_BYTES] += tally->decoded[id] ? 0 : size;
    tally->decoded[id] = true;
}

static void count_textures(struct tally *tally, const cJSON *owner)
{
    const cJSON *slots = loose_member(tally->manifest, "texture_slots");
    EACH (entry, owner, "textures") {
        const cJSON *texture = entry;
        if (cJSON_IsObject(entry)) {
            const cJSON *slot = loose_item(slots, loose_find(slots, loose_string(entry->child)));
            texture = loose_member(true_candidate(tally->combination, slot), "texture");
        }
        if (!cJSON_IsNumber(texture) || tally->bound[loose_u32(texture)])
            continue;
        tally->bound[loose_u32(texture)] = true;
        tally->result.figures[BINDINGS]++;
        count_payload(tally,
                      loose_item(loose_member(tally->manifest, "textures"), loose_u32(texture)),
                      "payload");
    }
}

static void count_frames(struct tally *tally, uint32_t mesh)
{
    const cJSON *parameters = loose_member(tally->manifest, "parameters");
    EACH (channel, tally->manifest, "mesh_deformations") {
        uint32_t parameter =
            loose_find(parameters, loose_string(loose_member(channel, "parameter")));
        if (loose_number(channel, "mesh") != mesh ||
            !holds(tally->combination, loose_item(parameters, parameter), "available_when"))
            continue;
        EACH (frame, channel, "frames") {
            if (loose_member(frame, "payload"))
                count_payload(tally, frame, "payload");
        }
    }
}

static void count_mesh(struct tally *tally, uint32_t number)
{
    const cJSON *mesh = loose_item(loose_member(tally->manifest, "meshes"), number);
    uint32_t minor = tally->combination->draft->minor;
    uint64_t draws = 0, indices = 0;
    EACH (stream, mesh, "streams")
        count_payload(tally, stream, "payload");
    if (minor == 0)
        count_payload(tally, mesh, "indices");
    EACH (draw, mesh, "draws") {
        if (!holds(tally->combination, draw, "when"))
            continue;
        draws++;
        indices += loose_number(draw, "count");
        count_textures(tally, draw);
        if (minor > 0)
            count_payload(tally, draw, "indices");
    }
    count_frames(tally, number);
    tally->result.broken[CLAIM_DRAW] |= draws == 0;
    tally->result.figures[DRAWS] = MAX(tally->result.figures[DRAWS], draws);
    tally->result.figures[INDICES] = MAX(tally->result.figures[INDICES], indices);
}

static void count_component(struct tally *tally, uint32_t component)
{
    const struct combination *combination = tally->combination;
    uint32_t true_count = 0;
    for (const cJSON *operation = operation_of(combination, component); operation; true_count++) {
        if (loose_is(operation, "operation", "replace"))
            count_mesh(tally, loose_number(operation, "mesh"));
        EACH (override, operation, "material_overrides")
            count_textures(tally, override);
        operation = combination->draft->minor ? first_true(combination, operation->next) : NULL;
    }
    tally->result.broken[CLAIM_CANDIDATE] |= true_count == 0;
    tally->result.broken[CLAIM_ONE_CANDIDATE] |= true_count > 1;
}

struct assessment assess(struct combination *combination)
{
    const struct draft *draft = combination->draft;
    struct tally tally = {combination, draft->manifest,
                          .result = {.legal = true, .distinct = true}};
    struct assessment *result = &tally.result;
    uint32_t i = 0;
    EACH (group, draft->manifest, "option_groups") {
        combination->available[i] = holds(combination, group, "available_when");
        const cJSON *saved = loose_item(loose_member(group, "choices"), combination->saved[i]);
        if (!combination->available[i++])
            result->distinct &= loose_is(saved, "id", loose_string(loose_member(group, "default")));
    }
    EACH (constraint, draft->minor ? draft->manifest : NULL, "selection_constraints")
        result->legal &= is_true(combination, constraint);
    if (!result->legal)
        return *result;

    EACH (slot, draft->manifest, "texture_slots") {
        const cJSON *first = true_candidate(combination, slot);
        result->broken[CLAIM_SLOT_CANDIDATE] |= !first;
        result->broken[CLAIM_ONE_SLOT_CANDIDATE] |= first && first_true(combination, first->next);
    }
    i = 0;
    EACH (component, loose_member(draft->manifest, "target"), "components")
        count_component(&tally, i++);
    result->broken[CLAIM_BINDING_BUDGET] = result->figures[BINDINGS] > (draft->minor < 2 ? 32 : 64);
    result->broken[CLAIM_DRAW_BUDGET] = result->figures[DRAWS] > MAX_DRAWS;
    return *result;
}
