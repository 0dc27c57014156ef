#include "tree.h"

#include "scratch.h"
#include "words.h"

#include <ctype.h>
#include <string.h>

#define SEPARATORS BLANKS ","

static cJSON *parse_value(const char **at);

static char *take_until(const char **at, const char *stops)
{
    const char *start = *at;
    *at = find_outside(start, stops);
    if (*at == start)
        die("expected a value at '%.40s'", start);
    return text_copy(start, (size_t)(*at - start));
}

static char *unquoted(const char *word)
{
    return text_copy(word + 1, strlen(word) - 2);
}

static cJSON *parse_scalar(const char **at)
{
    char *word = take_until(at, SEPARATORS "]}");
    if (word[0] == '\'')
        return cJSON_CreateRaw(unquoted(word));
    bool literal = word[0] == '"' || word[0] == '-' || isdigit((unsigned char)word[0]) ||
                   listed(word, "true false null");
    return cJSON_CreateRaw(literal ? word : text_format("\"%s\"", word));
}

static cJSON *parse_collection(const char **at)
{
    bool is_object = *(*at)++ == '{';
    cJSON *collection = is_object ? cJSON_CreateObject() : cJSON_CreateArray();
    while (*(*at += strspn(*at, SEPARATORS)) != (is_object ? '}' : ']')) {
        if (!is_object) {
            cJSON_AddItemToArray(collection, parse_value(at));
            continue;
        }
        char *key = take_until(at, ":}" SEPARATORS);
        if (*(*at)++ != ':')
            die("expected a colon after %s", key);
        cJSON_AddItemToObject(collection, key[0] == '"' ? unquoted(key) : key, parse_value(at));
    }
    ++*at;
    return collection;
}

static cJSON *parse_value(const char **at)
{
    *at += strspn(*at, BLANKS);
    return **at == '{' || **at == '[' ? parse_collection(at) : parse_scalar(at);
}

cJSON *tree_parse(const char *notation)
{
    cJSON *value = parse_value(&notation);
    if (notation[strspn(notation, BLANKS)])
        die("unexpected text after a value: %.40s", notation);
    return value;
}

static cJSON *child(const cJSON *parent, const char *key)
{
    if (!cJSON_IsArray(parent))
        return cJSON_GetObjectItemCaseSensitive(parent, key);
    /* cJSON links the first item back to the last. */
    if (same(key, "-1"))
        return parent->child ? parent->child->prev : NULL;
    return cJSON_GetArrayItem(parent, (int)evaluate(key));
}

cJSON *tree_find(const cJSON *root, const char *pointer)
{
    if (*pointer && *pointer != '/')
        die("'%s' is not a JSON Pointer", pointer);
    while (root && pointer[0] && pointer[1]) {
        size_t length = strcspn(++pointer, "/");
        root = child(root, text_copy(pointer, length));
        pointer += length;
    }
    return (cJSON *)root;
}

cJSON *tree_need(const cJSON *root, const char *pointer)
{
    cJSON *value = tree_find(root, pointer);
    if (!value)
        die("there is nothing at %s", pointer);
    return value;
}

static char *parent_pointer(const char *pointer)
{
    return text_copy(pointer, (size_t)(strrchr(pointer, '/') - pointer));
}

static void set_member(cJSON *object, const char *key, cJSON *value)
{
    if (!cJSON_IsObject(object))
        die("there is no object to hold '%s'", key);
    if (!cJSON_ReplaceItemInObjectCaseSensitive(object, key, value))
        cJSON_AddItemToObject(object, key, value);
}

void tree_merge(cJSON *object, cJSON *members)
{
    if (!cJSON_IsObject(members))
        die("only an object can be merged");
    for (const cJSON *member = members->child; member; member = member->next)
        set_member(object, member->string, cJSON_Duplicate(member, true));
}

void tree_set(cJSON *root, const char *pointer, cJSON *value)
{
    cJSON *old = tree_find(root, pointer);
    if (old == root) {
        tree_merge(root, value);
        return;
    }
    const char *above = parent_pointer(pointer);
    if (!tree_find(root, above))
        tree_set(root, above, cJSON_CreateObject());
    cJSON *parent = tree_need(root, above);
    if (old && cJSON_IsArray(parent))
        cJSON_ReplaceItemViaPointer(parent, old, value);
    else
        set_member(parent, strrchr(pointer, '/') + 1, value);
}

void tree_delete(cJSON *root, const char *pointer)
{
    cJSON *value = tree_need(root, pointer);
    cJSON_DetachItemViaPointer(tree_need(root, parent_pointer(pointer)), value);
}

const char *tree_text(const cJSON *root, const char *pointer, const char *fallback)
{
    const cJSON *value = tree_find(root, pointer);
    if (!value || !value->valuestring)
        return fallback;
    const cJSON *parsed = cJSON_IsRaw(value) ? cJSON_Parse(value->valuestring) : value;
    return cJSON_IsString(parsed) ? parsed->valuestring : value->valuestring;
}

int64_t tree_integer(const cJSON *root, const char *pointer, int64_t fallback)
{
    const char *text = tree_text(root, pointer, NULL);
    if (!text)
        return fallback;
    return listed(text, "true false") ? same(text, "true") : (int64_t)real_number(text);
}

uint64_t tree_override(const cJSON *root, const char *pointer, uint64_t right)
{
    const char *text = tree_text(root, pointer, NULL);
    if (!text)
        return right;
    return (uint64_t)evaluate(
        substitute(text, "true", text_format("%llu", (unsigned long long)right)));
}

const char *tree_bracketed(const cJSON *value)
{
    if (!cJSON_IsRaw(value) || !starts_with(value->valuestring, "\"("))
        return NULL;
    return text_copy(value->valuestring + 2, strlen(value->valuestring) - 4);
}
