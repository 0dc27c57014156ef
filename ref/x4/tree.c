#include "x4/tree.h"

#include "core/files.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/text.h"

#include <stdlib.h>

enum { MOST_GAME_FAULTS = 20 };

/* An archive's reader belongs to one job, so any other opens the ZIP for itself. */
static const struct archive *archive_for(struct arena *arena, const struct x4_file *file)
{
    const struct x4_zip *zip = file->zip;
    if (zip->source.job == arena->job)
        return &zip->archive;
    struct x4_zip *own = NEW(arena, struct x4_zip, 1);
    if (own && source_share(&own->source, &zip->source, arena->job) &&
        archive_open(&own->archive, arena, &own->source) &&
        own->archive.count == zip->archive.count)
        return &own->archive;
    job_fail(arena->job, "%s has changed since it was opened", file->path);
    return NULL;
}

static bool open_unchecked(struct source *source, struct arena *arena, const struct x4_file *file)
{
    if (file->zip) {
        const struct archive *archive = archive_for(arena, file);
        if (archive)
            *source = archive->entries[file->zip_entry].source;
        return archive != NULL;
    }
    if (file->container) {
        struct source *whole = NEW(arena, struct source, 1);
        if (!whole || !x4_open(whole, arena, file->container))
            return false;
        *source = source_slice(whole, file->offset, file->size);
        return true;
    }
    if (!file->source)
        return source_open_file(source, arena, file->disk_path);
    *source = *file->source;
    return true;
}

bool x4_open(struct source *source, struct arena *arena, const struct x4_file *file)
{
    return open_unchecked(source, arena, file) &&
           (source->size == file->size ||
            job_fail(arena->job, "%s has changed since it was opened", file->path));
}

static uint8_t *load(struct arena *arena, const struct x4_file *file)
{
    struct arena scratch = {.job = arena->job};
    struct source source;
    bool ready = job_charge_decoded(arena->job, file->size) && x4_open(&source, &scratch, file);
    uint8_t *bytes = ready ? source_load(&source, arena, 0, source.size) : NULL;
    arena_clear(&scratch);
    return bytes;
}

uint8_t *x4_load(struct arena *arena, const struct x4_file *file)
{
    uint8_t *bytes = load(arena, file);
    if (!bytes)
        job_fail(arena->job, "cannot read %s: its ZIP is damaged", file->path);
    return bytes;
}

uint8_t *x4_load_or_report(struct arena *arena, const struct x4_file *file)
{
    uint8_t *bytes = load(arena, file);
    if (!bytes)
        x4_report_damage(arena->job, file);
    return bytes;
}

/* x4.md 2.3: a ZIP entry is stored or deflated, is not encrypted, and has its stated size and
 * CRC. */
void x4_report_damage(struct job *job, const struct x4_file *file)
{
    const struct x4_file *entry = file->container ? file->container : file;
    if (!job->failed) {
        x4_report(job, entry, X4_ZIP_ENTRY, AT_ROOT, "the entry cannot be read: %s",
                  entry->zip->archive.damage);
    }
}

static void list_game_fault(struct job *job, const struct x4_file *file, const char *message)
{
    cJSON *faults = json_get(job->result, "game_faults");
    if (!faults)
        faults = json_add_array(job->result, "game_faults");
    if (cJSON_GetArraySize(faults) == MOST_GAME_FAULTS)
        return;
    cJSON *fault = json_add_object(faults, NULL);
    json_add_string(fault, "file", (file->container ? file->container : file)->disk_path);
    json_add_string(fault, "member", file->container ? file->path : NULL);
    json_add_string(fault, "message", message);
}

/* x4.md 3.1: a fault of the game's installation is never a finding about a mod. */
void x4_report(struct job *job, const struct x4_file *file, enum rule_id rule, struct place place,
               const char *format, ...)
{
    char message[FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    if (file->owner != X4_IN_GAME) {
        const char *outer = job->member;
        job->member = file->owner == X4_IS_INPUT ? outer : file->path;
        report(job, rule, place, "%s", message);
        job->member = outer;
    } else if (RULES[rule].severity != MODREF_NOTE) {
        list_game_fault(job, file, message);
    }
}

struct x4_file *x4_disk_file(struct arena *arena, const char *disk_path, const char *path)
{
    struct x4_file *file = NEW(arena, struct x4_file, 1);
    if (file) {
        *file = (struct x4_file){.path = path,
                                 .key = x4_key(arena, path),
                                 .size = file_facts(disk_path).size,
                                 .disk_path = disk_path};
    }
    return file;
}

/* x4.md, introduction: paths are compared in lower case, with backslashes read as slashes, and with
 * repeated or leading slashes dropped. */
const char *x4_key(struct arena *arena, const char *path)
{
    char *key = NEW(arena, char, strlen(path) + 1);
    if (!key)
        return "";
    for (size_t length = 0; *path; path++) {
        bool is_slash = *path == '/' || *path == '\\';
        if (!is_slash)
            key[length++] = to_lower(*path);
        else if (length && key[length - 1] != '/')
            key[length++] = '/';
    }
    return key;
}

const char *x4_stem(struct arena *arena, const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? copy_text(arena, name, (size_t)(dot - name)) : name;
}

static int compare_keys(const void *a, const void *b)
{
    const struct x4_file *first = *(const struct x4_file *const *)a;
    const struct x4_file *second = *(const struct x4_file *const *)b;
    int order = strcmp(first->key, second->key);
    return order ? order : strcmp(first->path, second->path);
}

void x4_list_sort(struct x4_file_list *list)
{
    if (list->files.count)
        qsort(list->files.items, list->files.count, sizeof(struct x4_file *), compare_keys);
}

void x4_list_add(struct arena *arena, struct x4_file_list *list, const struct x4_file *file)
{
    const struct x4_file **item = file ? LIST_ADD(arena, list->files) : NULL;
    if (item)
        *item = file;
}

void x4_tree_put(struct x4_tree *tree, const char *key, const struct x4_file *file)
{
    uint32_t index = names_find(&tree->keys, key);
    if (index != NONE) {
        tree->list.files.items[index] = file;
        return;
    }
    size_t count = tree->list.files.count;
    x4_list_add(tree->keys.arena, &tree->list, file);
    if (tree->list.files.count > count)
        names_add(&tree->keys, key, (uint32_t)count);
}

const struct x4_file *x4_tree_get(const struct x4_tree *tree, const char *key)
{
    uint32_t index = names_find(&tree->keys, key);
    return index == NONE ? NULL : tree->list.files.items[index];
}
