#include "model/file_set.h"

#include "model/draft.h"

#include <zstd.h>

static const char OPENING[] = "\n-- ", CLOSING[] = " --\n";
enum { MARK_SIZE = sizeof OPENING - 1, LARGEST_PLAIN = 4096 };

/* The next line that starts a file, from `at` on. Gives the end of the text if there is none. */
static size_t find_heading(struct bytes text, size_t at, char name[SET_NAME_SIZE])
{
    for (const uint8_t *line; (line = memchr(text.data + at, '\n', text.size - at)); at++) {
        at = (size_t)(line - text.data);
        if (line[1] != '-' || strncmp((const char *)line, OPENING, MARK_SIZE) != 0)
            continue;
        const char *start = (const char *)line + MARK_SIZE;
        size_t length = strcspn(start, "\n") + 1;
        if (length > MARK_SIZE && length - MARK_SIZE < SET_NAME_SIZE &&
            memcmp(start + length - MARK_SIZE, CLOSING, MARK_SIZE) == 0) {
            snprintf(name, SET_NAME_SIZE, "%.*s", (int)(length - MARK_SIZE), start);
            return at;
        }
    }
    return text.size;
}

bool file_set_read(struct file_set *set, const uint8_t *data, size_t size)
{
    struct bytes text = {0};
    unsigned long long stated = ZSTD_getFrameContentSize(data, size);
    if (stated > SET_SIZE || !decode_frame(&text, data, size, (size_t)stated)) {
        bytes_free(&text);
        bytes_add(&text, data, size);
    }
    char name[SET_NAME_SIZE], next[SET_NAME_SIZE];
    size_t end = find_heading(text, 0, next);
    set->count = 0;
    set->request = cJSON_ParseWithLength((const char *)text.data, end);
    while (end < text.size) {
        memcpy(name, next, sizeof name);
        size_t start = end + strlen(name) + 2 * MARK_SIZE;
        end = find_heading(text, start, next);
        file_set_add(set, name, (struct bytes){text.data + start, end - start});
    }
    bytes_free(&text);
    return cJSON_IsObject(set->request);
}

struct bytes file_set_write(const struct file_set *set, int level)
{
    struct bytes text = {0};
    char *request = cJSON_PrintUnformatted(set->request);
    bytes_add(&text, request, strlen(request));
    cJSON_free(request);
    for (const struct set_file *file = set->files; file < set->files + set->count; file++) {
        bytes_print(&text, "%s%s%s", OPENING, file->name, CLOSING);
        bytes_add(&text, file->content.data, file->content.size);
    }
    if (text.size <= LARGEST_PLAIN)
        return text;
    struct bytes frame = store_payload(text, level).bytes;
    bytes_free(&text);
    return frame;
}

void file_set_free(struct file_set *set)
{
    cJSON_Delete(set->request);
    set->request = NULL;
    while (set->count)
        bytes_free(&set->files[--set->count].content);
}

void file_set_add(struct file_set *set, const char *name, struct bytes content)
{
    if (set->count == SET_FILES || strlen(name) >= SET_NAME_SIZE || file_set_find(set, name))
        return;
    struct set_file *file = &set->files[set->count++];
    memcpy(file->name, name, strlen(name) + 1);
    file->content = (struct bytes){0};
    bytes_add(&file->content, content.data, content.size);
}

const struct set_file *file_set_find(const struct file_set *set, const char *name)
{
    for (uint32_t i = 0; i < set->count; i++) {
        if (strcmp(set->files[i].name, name) == 0)
            return &set->files[i];
    }
    return NULL;
}
