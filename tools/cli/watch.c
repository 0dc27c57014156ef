#include "cli/watch.h"

#include "cli/requests.h"
#include "x4/mod.h"

#include <time.h>
#include <zlib.h>

enum { PAUSE_NANOSECONDS = 300 * 1000 * 1000 };

static const char *const PATH_FLAGS[] = {
    "--body",        "--head",   "--vanilla-body", "--vanilla-head", "--baseline",
    "--compare-mod", "--motion", "--anim",         "--rig",          NULL};

struct path_list list_mods(struct arena *arena, const char *folder)
{
    struct path_list mods = {0}, names = {0};
    if (!folder || file_facts(folder).kind != FILE_FOLDER)
        return mods;
    x4_mods_in_folder(arena, folder, &mods);
    folder_names(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count; i++) {
        const char *name = names.paths.items[i];
        const char **mod =
            ends_with_ignoring_case(name, ".bem") ? LIST_ADD(arena, mods.paths) : NULL;
        if (mod)
            *mod = path_join(arena, folder, name);
    }
    return mods;
}

static uint64_t stamp_files(struct arena *arena, const struct path_list *files)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i < files->paths.count; i++) {
        const char *file = files->paths.items[i];
        struct file_facts facts = file_facts(file);
        if (facts.kind != FILE_REGULAR)
            continue;
        const char *line =
            format_string(arena, "%s %" PRIu64 " %" PRId64, file, facts.size, facts.modified);
        stamp += crc32_z(0, (const Bytef *)line, strlen(line));
    }
    return stamp;
}

static uint64_t stamp_path(struct arena *arena, const char *path)
{
    struct path_list mods = list_mods(arena, path), files;
    x4_watched_files(arena, path, &files);
    return stamp_files(arena, &mods) + stamp_files(arena, &files);
}

uint64_t inputs_stamp(const struct invocation *call)
{
    uint64_t stamp = 0;
    for (size_t i = 0; i <= call->flags.count; i++) {
        const struct given_flag *given = i < call->flags.count ? &call->flags.items[i] : NULL;
        const char *path = given ? given->value : scene_path(call);
        if (!path || (given && word_index(given->flag->name, PATH_FLAGS) < 0))
            continue;
        /* A job for each path, since one that is gone for a moment fails its job. */
        struct job job;
        job_start(&job, &call->options, path);
        stamp += stamp_path(&job.arena, path);
        job_end(&job);
    }
    return stamp;
}

void wait_for_change(const struct invocation *call, uint64_t stamp)
{
    uint64_t before, now = stamp;
    do {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        before = now;
        now = inputs_stamp(call);
    } while (now == stamp || now != before);
}
