#include "disk.h"

#include "scratch.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool disk_read(const char *path, bytes *content)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    char chunk[16384];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        put(content, chunk, size);
    bool whole = !ferror(file);
    fclose(file);
    return whole;
}

void disk_write(const char *path, const bytes *content)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_copy(path, (size_t)(slash - path)), 0777);
    const char *partial = text_format("%s.partial", path);
    FILE *file = fopen(partial, "wb");
    if (!file || fwrite(bytes_text(content), 1, content->size, file) != content->size ||
        fclose(file) != 0 || rename(partial, path) != 0)
        die("cannot write %s: %s", path, strerror(errno));
}

void disk_remove(const char *path)
{
    if (remove(path) != 0)
        die("cannot remove %s: %s", path, strerror(errno));
    char *folder = text_format("%s", path), *slash;
    while ((slash = strrchr(folder, '/'))) {
        *slash = '\0';
        if (rmdir(folder) != 0)
            break;
    }
}

void disk_walk(const char *folder, void (*visit)(const char *path))
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = text_format("%s/%s", folder, name);
        struct stat status;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && lstat(path, &status) == 0) {
            if (S_ISDIR(status.st_mode))
                disk_walk(path, visit);
            else
                visit(path);
        }
        free(entries[i]);
    }
    free(entries);
}
