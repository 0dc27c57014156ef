/* The file system. Every call to the operating system is in files_posix.c or files_windows.c.
 * Paths are UTF-8. */
#ifndef MODREF_CORE_FILES_H
#define MODREF_CORE_FILES_H

#include "core/job.h"
#include "core/names.h"

struct file_identity {
    uint64_t device, serial;
};

struct file_facts {
    enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } kind;
    uint64_t size;
    int64_t modified; /* nanoseconds; for comparing only */
    struct file_identity identity;
};

/* Follows symbolic links. */
struct file_facts file_facts(const char *path);
/* Whether its last part is a symbolic link or, on Windows, any other reparse point. */
bool path_is_link(const char *path);

/* Opens a regular file until the arena is cleared, and marks it as an input that no output of
 * the job may replace. */
const struct open_file *file_open(struct arena *arena, const char *path, uint64_t *size);
/* Threads may share the file, each with a job of its own to fail. */
bool file_read(struct job *job, const struct open_file *file, uint64_t offset, void *buffer,
               size_t size);

struct path_list {
    LIST(const char *) paths;
};

void path_list_add(struct arena *arena, struct path_list *list, const char *path);

/* The names in a folder, in byte order. */
bool folder_names(struct arena *arena, const char *folder, struct path_list *names);

/* Every regular file below a folder, relative to it and in byte order of names. Links to folders
 * are followed, but no folder is entered twice. */
bool folder_files(struct arena *arena, const char *folder, struct path_list *files);

/* The same, but a link that leads out of the folder is not followed, and is added to `escapes`. */
bool folder_files_inside(struct arena *arena, const char *folder, struct path_list *files,
                         struct path_list *escapes);

/* Whether `path` exists and, with all links resolved, is the folder or lies below it. */
bool path_lies_inside(struct arena *arena, const char *folder, const char *path);

/* The absolute path with links resolved, or NULL if there is no such file. */
const char *resolve_path(struct arena *arena, const char *path);

/* What folder_names and core/output.c are built on. Each returns false or NULL with errno set. */
bool folder_list(struct arena *arena, const char *folder, struct path_list *names);
bool folder_create(const char *path);
FILE *file_create_new(const char *path);
bool file_replace(const char *from, const char *to);
void path_remove(const char *path); /* a file, or a folder if it is empty */
/* The same in a signal handler, while another thread may be writing to `stream` (or NULL). */
void path_abandon(const char *path, FILE *stream);

/* What file_read is built on: reads at most `size` bytes, and gives their number. */
size_t stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size);

unsigned processor_count(void);

/* Paths as text. */
const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_name(const char *path);
const char *path_folder(struct arena *arena, const char *path); /* "." if there is none */

/* A copy with each \ turned into /. */
const char *forward_slashes(struct arena *arena, const char *path);

/* For a path as a user writes it, on any system: either slash or a drive starts an absolute one. */
bool path_is_absolute(const char *written);
/* That path with forward slashes, after `folder` unless it is absolute. */
const char *path_from(struct arena *arena, const char *folder, const char *written);

/* True if a /-separated path from a file stays below its folder: not absolute, no : and no .. */
bool path_stays_inside(const char *path);

/* Finding a file as Windows does, whatever the letter case, so that a verdict does not depend on
 * the file system: struct case_finder finder = {.arena = arena}; */

/* Lists each folder once, however many names are sought in it. */
struct case_finder {
    struct arena *arena;
    struct names index; /* a folder's identity and a name in lower case, to a place in `names` */
    struct path_list names;
};

/* `path`, unless nothing is there and something is at a path that differs only in the case of ASCII
 * letters. Of several such names in a folder, the first in byte order is taken. */
const char *path_in_any_case(struct case_finder *finder, const char *path);

#endif
