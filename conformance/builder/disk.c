#include "disk.h"

#include "scratch.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <shlwapi.h>
#define fnmatch(pattern, name, flags) (!PathMatchSpecA(name, pattern))
#define mkdir(path, mode) mkdir(path)
#define lstat stat
/* There, rename does not replace a file. */
#define rename(from, to) (remove(to), rename(from, to))
#else
#include <fnmatch.h>
#endif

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

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void disk_walk(const char *folder, void (*visit)(const char *path))
{
    bytes list = {0};
    DIR *opened = opendir(folder);
    for (const struct dirent *entry; opened && (entry = readdir(opened));) {
        const char *name = entry->d_name, *path = text_format("%s/%s", folder, name);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            put(&list, &path, sizeof path);
    }
    if (opened)
        closedir(opened);
    const char **paths = (const char **)list.data;
    size_t count = list.size / sizeof *paths;
    if (count)
        qsort(paths, count, sizeof *paths, compare_names);
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (lstat(paths[i], &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            disk_walk(paths[i], visit);
        else
            visit(paths[i]);
    }
}

bool name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}
