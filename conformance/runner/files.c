#include "files.h"

#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool read_file(const char *path, text *content)
{
    text_put(content, "");
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char chunk[16384];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        text_add(content, chunk, size);
    bool whole = !ferror(file);
    fclose(file);
    return whole;
}

text read_text_file(const char *path)
{
    text content = {0};
    if (!read_file(path, &content))
        give_up("cannot read %s", path);
    if (strlen(content.data) != content.size)
        give_up("%s is not UTF-8 text", path);
    text_drop_start(&content, strncmp(content.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    return content;
}

static bool wrote(const char *path, const void *content, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(content, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

void write_file(const char *path, const void *content, size_t size)
{
    /* ext4 would send a file that is written over to the disk at once. */
    remove(path);
    if (!wrote(path, content, size))
        give_up("cannot write %s", path);
}

bool is_standard_output(const char *path)
{
    return path && same(path, "-");
}

/* Such as a pipe, which must be neither read nor replaced. */
static bool is_special(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

void refuse_other_kind(const char *path, const char *mark)
{
    FILE *file = !path || is_standard_output(path) || is_special(path) ? NULL : fopen(path, "rb");
    if (!file)
        return;
    char start[512] = "";
    size_t size = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    if (size > 0 && !strstr(start, mark))
        give_up("%s is a file of another kind; --force replaces it", path);
}

void deliver(const char *path, text content)
{
    text partial = {0};
    text_printf(&partial, "%s.partial", path);
    if (is_standard_output(path)) {
        fputs(text_of(&content), stdout);
    } else if (is_special(path)) {
        if (!wrote(path, text_of(&content), content.size))
            give_up("cannot write %s", path);
    } else if (!wrote(partial.data, text_of(&content), content.size) ||
               !os_replace_file(partial.data, path)) {
        remove(partial.data);
        give_up("cannot write %s", path);
    }
    free(partial.data);
    free(content.data);
}

void deliver_json(const char *path, const cJSON *json)
{
    text line = {0};
    put_json_line(&line, json);
    deliver(path, line);
}

char *find_beside_program(const char *invoked_as, const char *places)
{
    char *program = os_program_path(invoked_as), *found = NULL;
    size_t length = program ? strlen(program) : 0;
    while (length > 0 && !strchr("/\\", program[length - 1]))
        length--;
    text place = {0}, path = {0};
    while (length > 0 && !found && next_in_comma_list(&places, &place)) {
        path.size = 0;
        text_printf(&path, "%.*s%s", (int)length, program, place.data);
        found = os_absolute_path(path.data);
    }
    free(place.data);
    free(path.data);
    free(program);
    return found;
}
