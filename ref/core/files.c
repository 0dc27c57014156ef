#include "core/files.h"

#include "core/names.h"
#include "core/text.h"

#include <errno.h>

struct open_file {
    const char *path;
    FILE *stream;
};

static void close_stream(void *stream)
{
    fclose(stream);
}

const struct open_file *file_open(struct arena *arena, const char *path, uint64_t *size)
{
    struct job *job = arena->job;
    struct file_facts facts = file_facts(path);
    /* Opening a pipe would wait for its writer. */
    if (facts.kind == FILE_FOLDER || facts.kind == FILE_OTHER) {
        job_fail(job, "cannot open %s: it is not a regular file", path);
        return NULL;
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        job_fail(job, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    if (!arena_adopt(arena, stream, close_stream))
        return NULL;
    struct open_file *file = NEW(arena, struct open_file, 1);
    struct file_identity *input = LIST_ADD(&job->arena, job->inputs);
    if (!file || !input)
        return NULL;
    *file = (struct open_file){copy_string(arena, path), stream};
    *input = facts.identity;
    *size = facts.size;
    return file;
}

bool file_read(struct job *job, const struct open_file *file, uint64_t offset, void *buffer,
               size_t size)
{
    for (size_t done = 0, step; done < size; done += step) {
        step = stream_read_at(file->stream, offset + done, (uint8_t *)buffer + done,
                              (uint32_t)MIN(size - done, GIB));
        if (step == 0)
            return job_fail(job, "cannot read %s at byte %" PRIu64, file->path, offset);
    }
    return true;
}

void path_list_add(struct arena *arena, struct path_list *list, const char *path)
{
    const char **item = LIST_ADD(arena, list->paths);
    if (item)
        *item = copy_string(arena, path);
}

bool folder_names(struct arena *arena, const char *folder, struct path_list *names)
{
    *names = (struct path_list){0};
    if (!folder_list(arena, folder, names))
        return job_fail(arena->job, "cannot list %s: %s", folder, strerror(errno));
    sort_strings(names->paths.items, names->paths.count);
    return !arena->job->failed;
}

bool path_lies_inside(struct arena *arena, const char *folder, const char *path)
{
    struct arena scratch = {.job = arena->job};
    const char *outer = resolve_path(&scratch, folder), *inner = resolve_path(&scratch, path);
    bool is_inside = outer && inner &&
                     starts_with(path_join(&scratch, inner, ""), path_join(&scratch, outer, ""));
    arena_clear(&scratch);
    return is_inside;
}

struct folder_walk {
    struct arena *arena, scratch;
    const char *root;
    struct names entered;
    struct path_list *files;
    struct path_list *escapes; /* NULL if links may lead anywhere */
};

static void walk_folder(struct folder_walk *walk, const char *relative)
{
    struct arena *scratch = &walk->scratch;
    const char *folder = path_join(scratch, walk->root, relative);
    struct file_identity id = file_facts(folder).identity;
    const char *key = format_string(scratch, "%" PRIx64 " %" PRIx64, id.device, id.serial);
    struct path_list names;
    if (!names_add(&walk->entered, key, 0) || !folder_names(scratch, folder, &names))
        return;
    for (size_t i = 0; i < names.paths.count && !scratch->job->failed; i++) {
        const char *path = path_join(scratch, relative, names.paths.items[i]);
        const char *whole = path_join(scratch, walk->root, path);
        struct file_facts facts = file_facts(whole);
        if (walk->escapes && facts.kind != FILE_ABSENT && path_is_link(whole) &&
            !path_lies_inside(scratch, walk->root, whole))
            path_list_add(walk->arena, walk->escapes, path);
        else if (facts.kind == FILE_FOLDER)
            walk_folder(walk, path);
        else if (facts.kind == FILE_REGULAR)
            path_list_add(walk->arena, walk->files, path);
    }
}

bool folder_files_inside(struct arena *arena, const char *folder, struct path_list *files,
                         struct path_list *escapes)
{
    struct folder_walk walk = {arena,  {.job = arena->job}, folder, {&walk.scratch, NULL}, files,
                               escapes};
    *files = (struct path_list){0};
    walk_folder(&walk, "");
    arena_clear(&walk.scratch);
    return !arena->job->failed;
}

bool folder_files(struct arena *arena, const char *folder, struct path_list *files)
{
    return folder_files_inside(arena, folder, files, NULL);
}
