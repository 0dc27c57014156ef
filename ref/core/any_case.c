#include "core/files.h"

#include "core/text.h"

/* Segments further from the end must be exact, which keeps the work linear in a path's length. */
enum { FOLDED_SEGMENTS = 32 };

static bool exists(const char *path)
{
    return file_facts(path).kind != FILE_ABSENT;
}

static const char *key_of(struct arena *arena, struct file_identity folder, const char *name)
{
    return format_string(arena, "%" PRIx64 " %" PRIx64 "/%s", folder.device, folder.serial,
                         lower_case(arena, name));
}

/* The empty name marks a folder as listed. */
static void index_folder(struct case_finder *finder, const char *folder, struct file_identity id)
{
    size_t first = finder->names.paths.count;
    names_add(&finder->index, key_of(finder->arena, id, ""), 0);
    folder_list(finder->arena, folder, &finder->names);
    if (finder->names.paths.count == first)
        return;
    const char **names = finder->names.paths.items;
    sort_strings(names + first, finder->names.paths.count - first);
    for (size_t i = first; i < finder->names.paths.count; i++)
        names_add(&finder->index, key_of(finder->arena, id, names[i]), (uint32_t)i);
}

static const char *find_in_folder(struct case_finder *finder, struct arena *scratch,
                                  const char *folder, const char *name)
{
    const char *exact = path_join(scratch, folder, name);
    if (!*name || exists(exact))
        return exact;
    struct file_identity id = file_facts(folder).identity;
    if (names_find(&finder->index, key_of(scratch, id, "")) == NONE)
        index_folder(finder, folder, id);
    uint32_t found = names_find(&finder->index, key_of(scratch, id, name));
    if (found == NONE || scratch->job->failed)
        return NULL;
    return path_join(scratch, folder, finder->names.paths.items[found]);
}

static const char *find(struct case_finder *finder, struct arena *scratch, const char *path,
                        unsigned segments)
{
    if (exists(path))
        return path;
    const char *folder =
        segments ? find(finder, scratch, path_folder(scratch, path), segments - 1) : NULL;
    return folder ? find_in_folder(finder, scratch, folder, path_name(path)) : NULL;
}

const char *path_in_any_case(struct case_finder *finder, const char *path)
{
    struct arena scratch = {.job = finder->arena->job};
    finder->index.arena = finder->arena;
    const char *found = find(finder, &scratch, path, FOLDED_SEGMENTS);
    const char *result = found && found != path ? copy_string(finder->arena, found) : path;
    arena_clear(&scratch);
    return result;
}
