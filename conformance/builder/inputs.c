/* The steps that make and edit a case's files. */
#include "bem/package.h"
#include "disk.h"
#include "draft.h"
#include "tree.h"
#include "words.h"

#include <string.h>

input *open_input(draft *c, const char *name)
{
    input **link = &c->inputs;
    while (*link && !same((*link)->name, name))
        link = &(*link)->next;
    if (!*link) {
        *link = scratch(sizeof **link);
        (*link)->name = text_copy(name, strlen(name));
        (*link)->entry = cJSON_CreateObject();
    }
    c->current = *link;
    return *link;
}

input *current_input(draft *c)
{
    return c->current ? c->current : open_input(c, "package.bem");
}

static bool matches_any(const char *patterns, const char *name)
{
    for (const char *pattern; (pattern = next_word(&patterns));)
        if (name_matches(pattern, name))
            return true;
    return false;
}

input *take_inputs(draft *c, const char *patterns)
{
    input *taken = NULL, **end = &taken;
    for (input **link = &c->inputs, *file; (file = *link);) {
        if (!matches_any(patterns, file->name)) {
            link = &file->next;
            continue;
        }
        *link = file->next;
        file->next = NULL;
        *end = file;
        end = &file->next;
    }
    if (!taken)
        die("no file matches %s", patterns);
    return taken;
}

void case_file(draft *c, const char *name, const bytes *content)
{
    input *file = open_input(c, name);
    file->content = (bytes){0};
    put(&file->content, content->data, content->size);
}

bytes render_input(const input *file)
{
    bytes content = file->json ? (bytes){0} : file->content;
    if (file->package)
        content = package_render(file);
    else if (file->json)
        put_text(&content, cJSON_PrintUnformatted(file->json));
    apply_patches(file->patches, &content);
    return content;
}

static const char *file_name(const char **arguments)
{
    const char *word = need_word(arguments);
    if (starts_with(word, "./"))
        return word + 2;
    return word[0] == '"' || word[0] == '\'' ? text_copy(word + 1, strlen(word) - 2) : word;
}

static void step_file(draft *c, const char *arguments)
{
    const char *name = file_name(&arguments);
    open_input(c, name);
    if (*arguments)
        cJSON_AddStringToObject(c->roles, arguments, name);
}

static void step_role(draft *c, const char *arguments)
{
    const char *role = need_word(&arguments);
    cJSON_DeleteItemFromObjectCaseSensitive(c->roles, role);
    cJSON_AddStringToObject(c->roles, role, file_name(&arguments));
}

static void step_main(draft *c, const char *arguments)
{
    c->main = file_name(&arguments);
}

static void step_share(draft *c, const char *arguments)
{
    c->sharing = listed(strrchr(c->id, '/') + 1, arguments) ? LENDS : SHARES;
}

static void step_flat(draft *c, const char *arguments)
{
    (void)arguments;
    c->sharing = LIES_FLAT;
}

static void step_finally(draft *c, const char *arguments)
{
    c->final_step = arguments;
}

static void step_bytes(draft *c, const char *arguments)
{
    put_notation(&current_input(c)->content, arguments);
}

static void step_json(draft *c, const char *arguments)
{
    current_input(c)->json = tree_parse(arguments);
}

static cJSON *document(draft *c)
{
    if (!current_input(c)->json)
        die("%s is not JSON", c->current->name);
    return c->current->json;
}

static void step_set(draft *c, const char *arguments)
{
    const char *pointer = need_word(&arguments);
    tree_set(document(c), pointer, tree_parse(arguments));
}

static void step_del(draft *c, const char *arguments)
{
    do
        tree_delete(document(c), need_word(&arguments));
    while (*arguments);
}

static void step_add(draft *c, const char *arguments)
{
    const char *pointer = need_word(&arguments);
    if (!tree_find(document(c), pointer))
        tree_set(document(c), pointer, cJSON_CreateArray());
    cJSON *list = tree_need(document(c), pointer);
    if (!cJSON_IsArray(list))
        die("%s is not an array", pointer);
    cJSON *items = tree_parse(text_format("[%s]", arguments));
    while (items->child)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(items, 0));
}

static void step_merge(draft *c, const char *arguments)
{
    cJSON *object = tree_need(document(c), need_word(&arguments));
    tree_merge(object, tree_parse(arguments));
}

static void step_copy(draft *c, const char *arguments)
{
    cJSON *value = cJSON_Duplicate(tree_need(document(c), need_word(&arguments)), true);
    const char *pointer = need_word(&arguments);
    if (ends_with(pointer, "/-"))
        cJSON_AddItemToArray(tree_need(document(c), text_copy(pointer, strlen(pointer) - 2)),
                             value);
    else
        tree_set(document(c), pointer, value);
    if (*arguments)
        tree_merge(value, tree_parse(arguments));
}

const step file_steps[] = {
    {"file", step_file},       {"role", step_role}, {"main", step_main},   {"bytes", step_bytes},
    {"json", step_json},       {"set", step_set},   {"del", step_del},     {"add", step_add},
    {"merge", step_merge},     {"copy", step_copy}, {"share", step_share}, {"flat", step_flat},
    {"finally", step_finally}, {NULL, NULL},
};
