#include "store.h"

#include "disk.h"
#include "scratch.h"
#include "words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INDEX_HEADING "{\"index\":1}\n"

/* Strings that outlive the scratch memory of their case. */
typedef struct {
    char **items;
    size_t count;
} list;

static struct {
    const char *folder;
    bool compare_only, large;
    list paths, lines;
    list keys, keyed_paths;
    size_t differences;
} store;

static void keep(list *strings, const char *text)
{
    char **grown = realloc(strings->items, (strings->count + 1) * sizeof *grown);
    char *copy = strdup(text);
    if (!grown || !copy)
        die("out of memory");
    strings->items = grown;
    grown[strings->count++] = copy;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void store_open(const char *folder, bool compare_only, bool large)
{
    store.folder = folder;
    store.compare_only = compare_only;
    store.large = large;
}

bool store_wants_large(void)
{
    return store.large;
}

void store_file(const char *path, const bytes *content)
{
    if (strstr(path, "/../"))
        die("%s leaves its folder", path);
    const char *full = text_format("%s/%s", store.folder, path);
    keep(&store.paths, full);
    bytes old = {0};
    if (!store.large && disk_read(full, &old) && old.size == content->size &&
        memcmp(bytes_text(&old), bytes_text(content), old.size) == 0)
        return;
    store.differences++;
    if (store.compare_only)
        printf("%s is not what its source gives\n", full);
    else
        disk_write(full, content);
}

const char *store_once(const char *path, const bytes *content, const char *key)
{
    for (size_t i = 0; i < store.keys.count; i++)
        if (same(store.keys.items[i], key))
            return store.keyed_paths.items[i];
    keep(&store.keys, key);
    keep(&store.keyed_paths, path);
    store_file(path, content);
    return path;
}

void store_line(const char *line)
{
    keep(&store.lines, line);
}

static void drop_if_stale(const char *path)
{
    if (bsearch(&path, store.paths.items, store.paths.count, sizeof path, by_text))
        return;
    store.differences++;
    if (store.compare_only)
        printf("%s has no source\n", path);
    else
        disk_remove(path);
}

size_t store_close(void)
{
    blame("modref-cases");
    if (store.lines.count == 0)
        die("the sources hold no case");
    qsort(store.lines.items, store.lines.count, sizeof(char *), by_text);
    bytes index = {0};
    put_text(&index, INDEX_HEADING);
    for (size_t i = 0; i < store.lines.count; i++) {
        const char *line = store.lines.items[i], *id = text_copy(line, strcspn(line, ",") + 1);
        if (i > 0 && starts_with(store.lines.items[i - 1], id))
            die("two cases begin %s", id);
        put_text(&index, line);
        put_text(&index, "\n");
    }
    store_file("index.jsonl", &index);
    qsort(store.paths.items, store.paths.count, sizeof(char *), by_text);
    disk_walk(text_format("%s/cases", store.folder), drop_if_stale);
    printf("%zu cases, %zu files %s\n", store.lines.count, store.differences,
           store.compare_only ? "differ" : "changed");
    return store.differences;
}
