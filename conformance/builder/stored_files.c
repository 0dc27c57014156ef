#include "stored_files.h"

#include "store.h"
#include "words.h"

#include <string.h>

static const char *main_name(const draft *c)
{
    return c->main ? c->main : c->inputs->name;
}

static bool lies_at(const input *file, const char *name)
{
    return same(name, ".") || same(file->name, name) ||
           starts_with(file->name, text_format("%s/", name));
}

static bool has_role(const draft *c, const input *file)
{
    for (const cJSON *role = c->roles->child; role; role = role->next)
        if (lies_at(file, role->valuestring))
            return true;
    return false;
}

/* A file that the request does not name is found by its place beside the main one. */
static bool has_neighbours(const draft *c)
{
    for (const input *file = c->inputs; file; file = file->next)
        if (!lies_at(file, main_name(c)) && !has_role(c, file))
            return true;
    return false;
}

static void add_digest(cJSON *digests, const char *path, const bytes *content)
{
    if (!cJSON_GetObjectItemCaseSensitive(digests, path))
        cJSON_AddStringToObject(digests, path, bytes_sha256(content));
}

/* Equal files with one ending are stored once, at the path of the first. */
static const char *store_shared_file(const char *path, const input *file, cJSON *digests)
{
    bytes content = render_input(file);
    path =
        store_once(path, &content, text_format("%s%s", bytes_sha256(&content), strrchr(path, '.')));
    add_digest(digests, path, &content);
    return path;
}

/* So are equal folders with one name. */
static const char *store_shared_folder(const draft *c, const char *start, const char *name,
                                       cJSON *digests)
{
    bytes listing = {0};
    for (const input *file = c->inputs; file; file = file->next) {
        if (!lies_at(file, name))
            continue;
        bytes content = render_input(file);
        put_text(&listing, text_format("%s %s\n", file->name, bytes_sha256(&content)));
    }
    const char *folder = NULL;
    for (const input *file = c->inputs; file; file = file->next) {
        if (!lies_at(file, name))
            continue;
        bytes content = render_input(file);
        const char *path = store_once(text_format("%s%s", start, file->name), &content,
                                      text_format("%s %s", bytes_sha256(&listing), file->name));
        add_digest(digests, path, &content);
        folder = text_copy(path, strlen(path) - strlen(file->name + strlen(name)));
    }
    if (!folder)
        die("%s has no file at %s", c->id, name);
    return folder;
}

/* `start` comes before the name, if this case is the first to have such a file or folder. */
static const char *store_shared(const draft *c, const char *start, const char *name, cJSON *digests)
{
    for (const input *file = c->inputs; file; file = file->next)
        if (same(file->name, name))
            return store_shared_file(text_format("%s%s", start, name), file, digests);
    return store_shared_folder(c, start, name, digests);
}

static const char *own_path(const draft *c, const char *name)
{
    if (c->sharing == LIES_FLAT)
        return text_format("cases/%.*s/%s", (int)(strrchr(c->id, '/') - c->id), c->id, name);
    return same(name, ".") ? text_format("cases/%s", c->id)
                           : text_format("cases/%s/%s", c->id, name);
}

static const char *store_in_own_folder(const draft *c, cJSON *digests)
{
    for (const input *file = c->inputs; file; file = file->next) {
        if (c->sharing == SHARES && has_role(c, file) && !lies_at(file, main_name(c)))
            continue;
        bytes content = render_input(file);
        store_file(own_path(c, file->name), &content);
        add_digest(digests, own_path(c, file->name), &content);
    }
    return own_path(c, main_name(c));
}

/* A lone file needs no folder, and keeps only the ending of its name. */
static const char *store_main(const draft *c, cJSON *digests)
{
    const input *first = c->inputs;
    const char *ending = strrchr(first->name, '.');
    if (!first->next && !c->main && !c->roles->child && ending && !strchr(first->name, '/'))
        return store_shared_file(text_format("cases/%s%s", c->id, ending), first, digests);
    if (c->sharing == SHARES && !has_neighbours(c) && !same(main_name(c), "."))
        return store_shared(c, text_format("cases/%s.", c->id), main_name(c), digests);
    return store_in_own_folder(c, digests);
}

static const char *store_role(const draft *c, const char *name, cJSON *digests)
{
    if (c->sharing == SHARES)
        return store_shared(c, text_format("cases/%s.", c->id), name, digests);
    if (c->sharing == LENDS)
        store_shared(c, own_path(c, ""), name, cJSON_CreateObject());
    return own_path(c, name);
}

void store_case_files(const draft *c, cJSON *line)
{
    cJSON *digests = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "file", store_main(c, digests));
    cJSON *roles = c->roles->child ? cJSON_AddObjectToObject(line, "files") : NULL;
    for (const cJSON *role = c->roles->child; role; role = role->next)
        cJSON_AddStringToObject(roles, role->string, store_role(c, role->valuestring, digests));
    cJSON_AddItemToObject(line, "sha256", digests);
}
