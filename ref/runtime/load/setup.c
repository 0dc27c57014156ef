#include "runtime/load/registry.h"

#include "core/files.h"
#include "core/text.h"
#include "runtime/upload/device.h"

static bool open_from_disk(const struct game_setup *setup, struct source *source,
                           struct arena *arena, const char *path)
{
    path = path_in_any_case(setup->finder, path);
    return file_facts(path).kind == FILE_REGULAR && source_open_file(source, arena, path);
}

bool game_setup_init(struct game_setup *setup, struct job *job, const struct profile_set *profiles,
                     const char *platform, const char *device_formats)
{
    int chosen = platform ? word_index(platform, BEM_PLATFORM_NAMES) : BEM_WINDOWS;
    struct device device;
    if (chosen < 0)
        return job_fail(job, "the platform is windows-x64 or android-arm64, not \"%s\"", platform);
    if (!read_device(&device, job, device_formats))
        return false;
    struct case_finder *finder = NEW(&job->arena, struct case_finder, 1);
    if (!finder)
        return false;
    finder->arena = &job->arena;
    *setup = (struct game_setup){
        .platform = (enum bem_platform)chosen,
        .has_bc = device.has_bc,
        .has_astc = device.has_astc,
        .skip_validation = job->options.skip_validation,
        .profiles = profiles,
        .open = open_from_disk,
        .finder = finder,
    };
    return true;
}

static bool is_there(const struct game_setup *setup, struct job *job, const char *path)
{
    struct arena scratch = {.job = job};
    struct source source;
    bool opened = setup->open(setup, &source, &scratch, path);
    arena_clear(&scratch);
    return opened;
}

/* runtime.md 2.1: an absolute path whose folder is not here was written on another computer. One
 * that names a server is never followed, since Windows would log in to that. */
const char *find_package(const struct game_setup *setup, struct arena *arena,
                         const struct ini_mod *mod)
{
    static const char *const places[] = {"", "models/", "packages/"};
    if (!mod->is_absolute || (!starts_with(mod->path, "//") &&
                              file_facts(path_folder(arena, mod->path)).kind == FILE_FOLDER))
        return mod->path;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *name = format_string(arena, "%s%s", places[i], path_name(mod->path));
        const char *path = path_join(arena, mod->folder, name);
        if (is_there(setup, arena->job, path))
            return path;
    }
    return NULL;
}
