#include "cli/watch.h"

#include "cli/scene_flags.h"
#include "core/files.h"
#include "x4/mod.h"

#include <time.h>
#include <zlib.h>

enum { PAUSE_NANOSECONDS = 300 * 1000 * 1000 };

static const char *const PATH_FLAGS[] = {"--body",        "--head",     "--vanilla-body",
                                         "--vanilla-head", "--baseline", "--compare-mod",
                                         "--motion",      "--anim",     "--rig",
                                         NULL};

static uint64_t stamp_path(struct arena *arena, const char *path, const char *output)
{
    struct path_list files = {0};
    uint64_t stamp = 0;
    x4_watched_files(arena, path, &files);
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *file = files.paths.items[i], *resolved = resolve_path(arena, file);
        if (!resolved || (output && equal(resolved, output)))
            continue;
        struct file_facts facts = file_facts(file);
        const char *line =
            format_string(arena, "%s %" PRIu64 " %" PRId64, file, facts.size, facts.modified);
        stamp += crc32_z(0, (const Bytef *)line, strlen(line));
    }
    return stamp;
}

uint64_t inputs_stamp(const struct invocation *call, const char *output)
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
        stamp += stamp_path(&job.arena, path, resolve_path(&job.arena, output));
        job_end(&job);
    }
    return stamp;
}

void wait_for_change(const struct invocation *call, const char *output, uint64_t stamp)
{
    uint64_t before, now = stamp;
    do {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        before = now;
        now = inputs_stamp(call, output);
    } while (now == stamp || now != before);
}
