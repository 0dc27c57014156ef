/* The part of core/files.h that differs from Windows. */
#include "core/files.h"

#ifndef _WIN32

#include "core/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct file_facts file_facts(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct file_facts){.kind = FILE_ABSENT};
    return (struct file_facts){
        .kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_OTHER,
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000U +
                              (uint64_t)status.st_mtim.tv_nsec),
        .identity = {status.st_dev, status.st_ino},
    };
}

bool path_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool folder_list(struct arena *arena, const char *folder, struct path_list *names)
{
    DIR *stream = opendir(folder);
    if (!stream)
        return false;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (!equal(entry->d_name, ".") && !equal(entry->d_name, ".."))
            path_list_add(arena, names, entry->d_name);
    }
    closedir(stream);
    return true;
}

const char *resolve_path(struct arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved && arena_adopt(arena, resolved, free) ? resolved : NULL;
}

bool folder_create(const char *path)
{
    return mkdir(path, 0777) == 0;
}

FILE *file_create_new(const char *path)
{
    return fopen(path, "wbx");
}

bool file_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void path_remove(const char *path)
{
    if (unlink(path) != 0)
        rmdir(path);
}

void path_abandon(const char *path, FILE *stream)
{
    (void)stream;
    path_remove(path);
}

size_t stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size)
{
    ssize_t count = pread(fileno(stream), buffer, size, (off_t)offset);
    return (size_t)MAX(count, 0);
}

unsigned processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)MAX(count, 1);
}

#endif
