/* A loader's result (spec/bem.md 12). */
#include "model.h"

#include "builder/words.h"

#include <stdlib.h>
#include <string.h>

/* The first and the last vertices of a deformed mesh are compared. */
enum { VERTICES_AT_EACH_END = 4 };

typedef struct {
    combination combination;
    const model *model;
    const cJSON *ticks;
    cJSON *vertices, *positions;
} loading;

static void copy_members(cJSON *to, const cJSON *from, const char *keys)
{
    for (const char *key; (key = next_word(&keys));)
        cJSON_AddItemToObject(to, key, cJSON_Duplicate(at(from, key), true));
}

static cJSON *add_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_digest(cJSON *to, const char *key, const bytes *content)
{
    if (content->size <= BULK)
        cJSON_AddStringToObject(to, key, bytes_sha256(content));
}

/* The value that a saved string (6.10) gives to an id. */
static const char *saved_value(const char *pairs, const char *id, const char *otherwise)
{
    const char *key = text_format("&%s:", id), *found = strstr(text_format("&%s", pairs), key);
    return found ? text_copy(found + strlen(key), strcspn(found + strlen(key), "&")) : otherwise;
}

static void choose_options(combination *c, const cJSON *asked, cJSON *result)
{
    bytes canonical = {0};
    for (size_t group = 0; group < length_of(c->groups); group++) {
        const char *id = word(item(c->groups, group), "id");
        const char *choice = *word(asked, "appearance")
                                 ? word(asked, "appearance")
                                 : saved_value(word(asked, "options"), id, default_of(c, group));
        const cJSON *chosen = find_by_id(choices_of(c, group), choice);
        while (item(choices_of(c, group), c->saved[group]) != chosen)
            c->saved[group]++;
        put_text(&canonical, text_format("%s%s:%s", group ? "&" : "", id, choice));
    }
    if (!settle(c))
        die("the loader's selection is not legal");
    if (c->model->minor == 0) {
        cJSON_AddStringToObject(at(result, "selection"), "appearance", saved_choice(c, 0));
        return;
    }
    cJSON_AddStringToObject(at(result, "selection"), "options", bytes_text(&canonical));
    cJSON *effective = cJSON_AddObjectToObject(result, "effective");
    for (size_t group = 0; group < length_of(c->groups); group++)
        cJSON_AddItemToObject(effective, word(item(c->groups, group), "id"),
                              c->available[group] ? cJSON_CreateString(saved_choice(c, group))
                                                  : cJSON_CreateNull());
}

static cJSON *choose_ticks(const combination *c, const cJSON *asked, cJSON *result)
{
    bytes canonical = {0};
    cJSON *ticks = cJSON_AddObjectToObject(result, "parameters"), *parameter;
    cJSON_ArrayForEach (parameter, at(c->model->manifest, "parameters")) {
        const char *id = word(parameter, "id");
        const char *stated = saved_value(word(asked, "parameters"), id, NULL);
        size_t tick = stated ? strtoul(stated, NULL, 10) : whole(parameter, "default");
        put_text(&canonical, text_format("%s%s:%zu", canonical.size ? "&" : "", id, tick));
        if (!holds(c, at(parameter, "available_when")))
            tick = whole(parameter, "neutral");
        cJSON_AddNumberToObject(ticks, id, (double)tick);
    }
    cJSON_AddStringToObject(at(result, "selection"), "parameters", bytes_text(&canonical));
    return ticks;
}

static bool is_chosen(const cJSON *resource, const cJSON *asked)
{
    const cJSON *each;
    bool on_platform = !*word(asked, "platform");
    cJSON_ArrayForEach (each, at(resource, "platforms"))
        on_platform |= same(each->valuestring, word(asked, "platform"));
    return on_platform &&
           (!*word(asked, "resource") || same(word(asked, "resource"), word(resource, "id")));
}

static void add_texture_list(cJSON *to, const loading *l, const cJSON *holder)
{
    cJSON *list = cJSON_AddArrayToObject(to, "textures"), *entry;
    cJSON_ArrayForEach (entry, at(holder, "textures")) {
        int position = resolve_texture(&l->combination, entry);
        if (position < 0)
            continue;
        cJSON *bound = add_object(list);
        cJSON_AddNumberToObject(bound, "index", position);
        copy_members(bound, item(at(l->model->manifest, "textures"), (size_t)position),
                     "original_name");
    }
}

static void add_draws(cJSON *to, const loading *l, const cJSON *mesh)
{
    bool joined = l->model->minor > 0;
    bytes indices = joined ? (bytes){0} : l->model->payloads[whole(mesh, "indices")];
    size_t total = 0;
    cJSON *draws = cJSON_AddArrayToObject(to, "draws"), *draw;
    cJSON_ArrayForEach (draw, at(mesh, "draws")) {
        if (!draw_is_true(&l->combination, draw))
            continue;
        cJSON *loaded = add_object(draws);
        cJSON_AddNumberToObject(loaded, "start", (double)(joined ? total : whole(draw, "start")));
        copy_members(loaded, draw, "count material_component material_slot material_name");
        add_texture_list(loaded, l, draw);
        if (at(draw, "material_overrides"))
            cJSON_AddItemToObject(loaded, "material_overrides",
                                  loaded_overrides(at(draw, "material_overrides")));
        else if (l->model->minor == 5)
            cJSON_AddNullToObject(loaded, "material_overrides");
        total += whole(draw, "count");
        const bytes *own = joined ? &l->model->payloads[whole(draw, "indices")] : NULL;
        if (own)
            put(&indices, own->data, own->size);
    }
    cJSON_AddNumberToObject(to, "index_count",
                            (double)(joined ? total : whole(mesh, "index_count")));
    add_digest(to, "indices_sha256", &indices);
}

static void add_mesh(cJSON *to, const loading *l, size_t target, size_t number)
{
    const cJSON *mesh = item(at(l->model->manifest, "meshes"), number), *part;
    cJSON_AddNumberToObject(to, "mesh", (double)number);
    copy_members(to, mesh, "vertex_count index_size");
    int deformed = deformed_stream(l->model, number, l->ticks);
    cJSON *streams = cJSON_AddArrayToObject(to, "streams");
    cJSON_ArrayForEach (part, at(mesh, "streams")) {
        bool changes = cJSON_GetArraySize(streams) == deformed;
        cJSON *stream = add_object(streams);
        copy_members(stream, part, "stride");
        if (!changes)
            add_digest(stream, "sha256", &l->model->payloads[whole(part, "payload")]);
    }
    cJSON *bones = cJSON_AddArrayToObject(to, "bones");
    cJSON_ArrayForEach (part, at(mesh, "bones"))
        cJSON_AddItemToArray(bones, cJSON_CreateString(word(part, "name")));
    add_draws(to, l, mesh);
    for (size_t v = 0, count = whole(mesh, "vertex_count"); deformed >= 0 && v < count; v++) {
        if (v >= VERTICES_AT_EACH_END && v + VERTICES_AT_EACH_END < count)
            continue;
        cJSON *asked = add_object(l->vertices);
        cJSON_AddNumberToObject(asked, "target", (double)target);
        cJSON_AddNumberToObject(asked, "vertex", (double)v);
        add_position(l->positions, l->model, number, v, l->ticks);
    }
}

static void add_component(cJSON *to, const loading *l, size_t target)
{
    const cJSON *operation = operation_of(&l->combination, target), *override;
    cJSON_AddNumberToObject(to, "target", (double)target);
    copy_members(to, operation, "operation");
    if (same(word(operation, "operation"), "replace"))
        add_mesh(to, l, target, whole(operation, "mesh"));
    if (!at(operation, "material_overrides"))
        return;
    cJSON *overrides = cJSON_AddArrayToObject(to, "material_overrides");
    cJSON_ArrayForEach (override, at(operation, "material_overrides")) {
        cJSON *loaded = add_object(overrides);
        copy_members(loaded, override, "material_slot material_name");
        add_texture_list(loaded, l, override);
    }
}

static void add_used(cJSON *result, const model *m, const usage *u)
{
    cJSON *ids = cJSON_AddArrayToObject(result, "payloads");
    for (size_t id = 0; id < m->count; id++)
        if (u->payloads[id])
            cJSON_AddItemToArray(ids, cJSON_CreateNumber((double)id));
    cJSON *bound = cJSON_AddArrayToObject(result, "textures"), *texture;
    size_t position = 0;
    cJSON_ArrayForEach (texture, at(m->manifest, "textures")) {
        if (!u->textures[position++])
            continue;
        cJSON *loaded = add_object(bound);
        cJSON_AddNumberToObject(loaded, "index", (double)position - 1);
        copy_members(loaded, texture, "original_name format width height mips srgb");
        add_digest(loaded, "sha256", &m->payloads[whole(texture, "payload")]);
    }
}

static void add_slots_and_offset(cJSON *result, const loading *l)
{
    const cJSON *slot, *manifest = l->model->manifest;
    cJSON *slots = cJSON_AddObjectToObject(result, "texture_slots");
    cJSON_ArrayForEach (slot, at(manifest, "texture_slots")) {
        int position = slot_texture(&l->combination, slot);
        cJSON_AddItemToObject(slots, word(slot, "id"),
                              position < 0 ? cJSON_CreateNull() : cJSON_CreateNumber(position));
    }
    const cJSON *offset = at(manifest, "root_offset");
    cJSON *loaded = loaded_root_offset(offset ? offset : at(manifest, "visual_root_offset"));
    if (l->model->minor == 5)
        cJSON_AddItemToObject(result, "root_offset", loaded ? loaded : cJSON_CreateNull());
}

cJSON *package_load(const input *file, cJSON *request)
{
    model m = read_back(file);
    const cJSON *asked = at(request, "selection"), *target = at(m.manifest, "target");
    cJSON *result = cJSON_CreateObject();
    cJSON_AddObjectToObject(result, "selection");
    loading l = {first_combination(&m), &m, NULL, cJSON_CreateArray(), cJSON_CreateArray()};
    choose_options(&l.combination, asked, result);
    l.ticks = choose_ticks(&l.combination, asked, result);
    add_slots_and_offset(result, &l);
    const cJSON *resources = at(target, "resources"), *resource;
    cJSON *chosen = resources ? cJSON_AddArrayToObject(result, "resources") : NULL;
    cJSON_ArrayForEach (resource, resources)
        if (is_chosen(resource, asked))
            cJSON_AddItemToArray(chosen, cJSON_CreateString(word(resource, "id")));
    usage u = no_usage(&m);
    cJSON *components = cJSON_AddArrayToObject(result, "components");
    for (size_t i = 0; i < length_of(at(target, "components")); i++) {
        const char *owner = word(item(at(target, "components"), i), "resource");
        if (resources && !is_chosen(find_by_id(resources, owner), asked))
            continue;
        add_component(add_object(components), &l, i);
        use_component(&u, &l.combination, i, l.ticks);
    }
    add_used(result, &m, &u);
    if (l.vertices->child) {
        cJSON_AddItemToObject(request, "vertices", l.vertices);
        cJSON_AddItemToObject(result, "positions", l.positions);
    }
    return result;
}
