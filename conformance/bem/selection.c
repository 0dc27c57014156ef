/* Evaluates one combination at a time, in the plainest way (spec/bem.md 6.9 and 11.2). */
#include "model.h"

#include "builder/words.h"

cJSON *at(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

cJSON *item(const cJSON *array, size_t position)
{
    return cJSON_GetArrayItem(array, (int)position);
}

size_t length_of(const cJSON *array)
{
    return (size_t)cJSON_GetArraySize(array);
}

size_t whole(const cJSON *object, const char *key)
{
    if (!cJSON_IsNumber(at(object, key)))
        die("a sound package needs the number '%s'", key);
    return (size_t)at(object, key)->valuedouble;
}

const char *word(const cJSON *object, const char *key)
{
    const char *value = cJSON_GetStringValue(at(object, key));
    return value ? value : "";
}

const cJSON *find_by_id(const cJSON *array, const char *id)
{
    const cJSON *found;
    cJSON_ArrayForEach (found, array)
        if (same(word(found, "id"), id))
            return found;
    die("nothing has the id '%s'", id);
}

model read_back(const input *file)
{
    model m = number_payloads(file);
    m.manifest = cJSON_Parse(cJSON_PrintUnformatted(m.manifest));
    if (!m.manifest)
        die("a sound package needs a manifest that is JSON");
    return m;
}

combination first_combination(const model *m)
{
    cJSON *groups = at(m->manifest, "option_groups");
    if (m->minor == 0) {
        cJSON *group = cJSON_CreateObject();
        cJSON_AddStringToObject(group, "default", word(m->manifest, "default_appearance_id"));
        cJSON_AddItemReferenceToObject(group, "choices", at(m->manifest, "appearances"));
        groups = cJSON_CreateArray();
        cJSON_AddItemToArray(groups, group);
    }
    return (combination){m, groups, scratch(length_of(groups) * sizeof(size_t)),
                         scratch(length_of(groups))};
}

const cJSON *choices_of(const combination *c, size_t group)
{
    return at(item(c->groups, group), "choices");
}

const char *default_of(const combination *c, size_t group)
{
    return word(item(c->groups, group), "default");
}

const char *saved_choice(const combination *c, size_t group)
{
    return word(item(choices_of(c, group), c->saved[group]), "id");
}

static bool is_effective(const combination *c, const char *group_id, const char *choice)
{
    size_t position = 0;
    const cJSON *named = find_by_id(c->groups, group_id);
    for (const cJSON *group = c->groups->child; group != named; group = group->next)
        position++;
    return c->available[position] && same(saved_choice(c, position), choice);
}

bool holds(const combination *c, const cJSON *condition)
{
    if (!cJSON_IsObject(condition))
        return !cJSON_IsFalse(condition);
    const cJSON *operands = condition->child, *operand;
    if (same(operands->string, "eq"))
        return is_effective(c, item(operands, 0)->valuestring, item(operands, 1)->valuestring);
    if (same(operands->string, "not"))
        return !holds(c, operands);
    size_t holding = 0;
    cJSON_ArrayForEach (operand, operands)
        holding += holds(c, operand);
    return same(operands->string, "all") ? holding == length_of(operands) : holding > 0;
}

bool settle(combination *c)
{
    size_t position = 0;
    const cJSON *each;
    cJSON_ArrayForEach (each, c->groups)
        c->available[position++] = holds(c, at(each, "available_when"));
    if (c->model->minor > 0)
        cJSON_ArrayForEach (each, at(c->model->manifest, "selection_constraints"))
            if (!holds(c, each))
                return false;
    return true;
}

bool draw_is_true(const combination *c, const cJSON *draw)
{
    return c->model->minor == 0 || holds(c, at(draw, "when"));
}

static const cJSON *true_candidate(const combination *c, const cJSON *holder)
{
    const cJSON *candidate, *found = NULL;
    size_t count = 0;
    cJSON_ArrayForEach (candidate, at(holder, "candidates"))
        if (holds(c, at(candidate, "when"))) {
            found = candidate;
            count++;
        }
    if (count != 1)
        die("a sound package needs one true candidate, not %zu", count);
    return found;
}

const cJSON *operation_of(const combination *c, size_t component)
{
    if (c->model->minor == 0)
        return item(at(item(choices_of(c, 0), c->saved[0]), "components"), component);
    return true_candidate(c, item(at(c->model->manifest, "component_rules"), component));
}

int slot_texture(const combination *c, const cJSON *slot)
{
    const cJSON *texture = at(true_candidate(c, slot), "texture");
    return cJSON_IsNumber(texture) ? texture->valueint : -1;
}

int resolve_texture(const combination *c, const cJSON *entry)
{
    if (cJSON_IsNumber(entry))
        return entry->valueint;
    return slot_texture(c,
                        find_by_id(at(c->model->manifest, "texture_slots"), word(entry, "slot")));
}

usage no_usage(const model *m)
{
    return (usage){.payloads = scratch(m->count),
                   .textures = scratch(length_of(at(m->manifest, "textures")))};
}

static void use_payload(usage *u, const model *m, const cJSON *holder, const char *key)
{
    size_t id = whole(holder, key);
    if (id >= m->count)
        die("a sound package needs payload %zu", id);
    u->payloads[id] = true;
    u->resident += m->payloads[id].size;
}

static void use_textures(usage *u, const combination *c, const cJSON *holder)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, at(holder, "textures")) {
        int position = resolve_texture(c, entry);
        if (position < 0 || u->textures[position])
            continue;
        use_payload(u, c->model, item(at(c->model->manifest, "textures"), (size_t)position),
                    "payload");
        u->textures[position] = true;
    }
}

static void use_frames(usage *u, const combination *c, size_t mesh, const cJSON *ticks)
{
    const cJSON *channel, *frame, *manifest = c->model->manifest;
    cJSON_ArrayForEach (channel, at(manifest, "mesh_deformations")) {
        const cJSON *parameter = find_by_id(at(manifest, "parameters"), word(channel, "parameter"));
        if (whole(channel, "mesh") != mesh || !(ticks || holds(c, at(parameter, "available_when"))))
            continue;
        cJSON_ArrayForEach (frame, at(channel, "frames"))
            if (at(frame, "payload") &&
                (!ticks || frame_weight(at(channel, "frames"), frame,
                                        (double)whole(ticks, word(parameter, "id"))) >= 0))
                use_payload(u, c->model, frame, "payload");
    }
}

void use_component(usage *u, const combination *c, size_t component, const cJSON *ticks)
{
    const cJSON *part, *operation = operation_of(c, component);
    cJSON_ArrayForEach (part, at(operation, "material_overrides"))
        use_textures(u, c, part);
    if (!same(word(operation, "operation"), "replace"))
        return;
    const cJSON *mesh = item(at(c->model->manifest, "meshes"), whole(operation, "mesh"));
    cJSON_ArrayForEach (part, at(mesh, "streams"))
        use_payload(u, c->model, part, "payload");
    if (c->model->minor == 0)
        use_payload(u, c->model, mesh, "indices");
    uint64_t draws = 0, indices = 0;
    cJSON_ArrayForEach (part, at(mesh, "draws")) {
        if (!draw_is_true(c, part))
            continue;
        draws++;
        indices += whole(part, "count");
        use_textures(u, c, part);
        if (c->model->minor > 0)
            use_payload(u, c->model, part, "indices");
    }
    use_frames(u, c, whole(operation, "mesh"), ticks);
    u->most_draws = draws > u->most_draws ? draws : u->most_draws;
    u->most_indices = indices > u->most_indices ? indices : u->most_indices;
}
