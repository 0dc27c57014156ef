/* The steps that describe a package, and the numbering of its payloads. */
#include "model.h"

#include "builder/tree.h"
#include "builder/words.h"

#include <string.h>

enum { MOST_PAYLOADS = 20000 };

static bytes from_notation(const char *notation)
{
    bytes content = {0};
    if (starts_with(notation, "zeros ") && !strchr(notation + 6, ' '))
        content.size = (size_t)evaluate(notation + 6);
    if (content.size <= BULK) {
        content.size = 0;
        put_notation(&content, notation);
    }
    return content;
}

static void add_payload(model *m, bytes content)
{
    if (m->count == MOST_PAYLOADS)
        die("more than %d payloads", MOST_PAYLOADS);
    m->payloads[m->count++] = content;
}

static void number(model *m, cJSON *holder, const char *key, bytes content)
{
    cJSON_ReplaceItemInObjectCaseSensitive(holder, key,
                                           cJSON_CreateRaw(text_format("%zu", m->count)));
    add_payload(m, content);
}

static bool is_auto(const cJSON *holder, const char *key)
{
    const cJSON *value = at(holder, key);
    return cJSON_IsRaw(value) && same(value->valuestring, "\"auto\"");
}

/* Numbers the payloads that `auto` asks for. */
static void number_fitted(model *m)
{
    cJSON *mesh, *part;
    cJSON_ArrayForEach (mesh, at(m->manifest, "meshes")) {
        cJSON_ArrayForEach (part, at(mesh, "streams"))
            if (is_auto(part, "payload"))
                number(m, part, "payload", stream_content(mesh, part, m->count));
        if (is_auto(mesh, "indices"))
            number(m, mesh, "indices", index_content(mesh, at(mesh, "index_count"), m->count));
        cJSON_ArrayForEach (part, at(mesh, "draws"))
            if (is_auto(part, "indices"))
                number(m, part, "indices", index_content(mesh, at(part, "count"), m->count));
    }
    cJSON_ArrayForEach (part, at(m->manifest, "textures"))
        if (is_auto(part, "payload"))
            number(m, part, "payload", texture_content(part, m->count));
}

/* Numbers the payloads that are spelt out in round brackets, wherever they stand. */
static void number_spelt(model *m, cJSON *holder)
{
    for (cJSON *value = holder->child, *next; value; value = next) {
        next = value->next;
        const char *notation = value->string ? tree_bracketed(value) : NULL;
        if (!notation)
            number_spelt(m, value);
        else if (starts_with(notation, "moves"))
            number(m, holder, value->string, delta_content(holder, notation + strlen("moves")));
        else
            number(m, holder, value->string, from_notation(notation));
    }
}

model number_payloads(const input *file)
{
    if (!file->json)
        die("%s has no manifest", file->name);
    model m = {.manifest = cJSON_Duplicate(file->json, true),
               .payloads = scratch(MOST_PAYLOADS * sizeof(bytes)),
               .minor = (int)evaluate(file->package->version + 2)};
    const cJSON *notation;
    cJSON_ArrayForEach (notation, file->package->payloads)
        add_payload(&m, from_notation(notation->valuestring));
    number_fitted(&m);
    number_spelt(&m, m.manifest);
    return m;
}

cJSON *storage_of(const package *p, const model *m, size_t id)
{
    cJSON *merged = cJSON_CreateObject(), *entry;
    cJSON_ArrayForEach (entry, p->stored) {
        const char *name = entry->string;
        if (same(name, "manifest"))
            continue;
        int64_t named = same(name, "all") ? (int64_t)id
                        : *name == '/'    ? evaluate(tree_need(m->manifest, name)->valuestring)
                                          : evaluate(name);
        if (named < 0)
            named += (int64_t)m->count;
        if (named < 0 || named >= (int64_t)m->count)
            die("there is no payload %s", name);
        if (named == (int64_t)id)
            tree_merge(merged, entry);
    }
    return merged;
}

bytes package_render(const input *file)
{
    const package *p = file->package;
    model m = number_payloads(file);
    bytes manifest = {0};
    put_text(&manifest, cJSON_PrintUnformatted(m.manifest));
    apply_patches(p->manifest_patches, &manifest);
    size_t padded = (size_t)evaluate(tree_text(p->layout, "/pad_manifest", "0"));
    if (padded > manifest.size)
        put_notation(&manifest, text_format("%zu*(' ')", padded - manifest.size));
    return p->zipped ? zip_container(p, &m, &manifest) : binary_container(p, &m, &manifest);
}

const char *package_version(const package *p)
{
    return p->version;
}

const char *package_container(const package *p)
{
    return p->zipped ? "zip" : "binary";
}

bool package_has_zipped_textures(const input *file)
{
    const cJSON *textures = at(file->json, "textures");
    return file->package && file->package->zipped && cJSON_IsArray(textures) && textures->child;
}

static package *current_package(draft *c)
{
    if (!current_input(c)->package)
        die("%s is not a package: begin with `bem VERSION`", c->current->name);
    return c->current->package;
}

static void step_bem(draft *c, const char *arguments)
{
    if (!listed(arguments, "1.0 1.1 1.2 1.3 1.4 1.5"))
        die("'%s' is not a version", arguments);
    if (!current_input(c)->package) {
        c->current->package = scratch(sizeof(package));
        *c->current->package = (package){.payloads = cJSON_CreateArray(),
                                         .layout = cJSON_CreateObject(),
                                         .stored = cJSON_CreateObject(),
                                         .extras = cJSON_CreateArray()};
    }
    c->current->package->version = arguments;
}

static void step_payload(draft *c, const char *arguments)
{
    cJSON_AddItemToArray(current_package(c)->payloads, cJSON_CreateString(arguments));
}

static void step_layout(draft *c, const char *arguments)
{
    tree_merge(current_package(c)->layout, tree_parse(arguments));
}

static void step_stored(draft *c, const char *arguments)
{
    const char *name = need_word(&arguments);
    cJSON_AddItemToObject(current_package(c)->stored, name, tree_parse(arguments));
}

static void step_manifest(draft *c, const char *arguments)
{
    add_patch(&current_package(c)->manifest_patches, arguments);
}

static void step_zipped(draft *c, const char *arguments)
{
    current_package(c)->zipped = true;
    if (*arguments)
        step_layout(c, arguments);
    if (same(c->current->name, "package.bem"))
        c->current->name = "package.zip";
}

static void step_extra(draft *c, const char *arguments)
{
    cJSON_AddItemToArray(current_package(c)->extras, tree_parse(arguments));
}

const step package_steps[] = {
    {"bem", step_bem},           {"payload", step_payload},
    {"layout", step_layout},     {"stored", step_stored},
    {"manifest", step_manifest}, {"zipped", step_zipped},
    {"extra", step_extra},       {NULL, NULL},
};
