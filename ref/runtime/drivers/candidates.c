#include "runtime/drivers/session.h"

#include "core/json_write.h"
#include "runtime/load/registry.h"

static bool has_drivers(struct job *job, const struct game_setup *setup, const char *path)
{
    struct reading reading;
    bool has = reading_open(&reading, job, setup, path) && reading.package.driver_count;
    reading_close(&reading);
    return has;
}

bool find_host_candidates(struct host_candidates *candidates, struct arena *arena, const char *path,
                          bool at_launch)
{
    struct job *job = arena->job;
    struct runtime_ini ini;
    struct game_setup setup;
    /* Findings keep pointers into the settings. */
    if (!ini_read(&ini, &job->arena, path) ||
        !game_setup_init(&setup, job, NULL, job->options.selection[MODREF_SELECT_PLATFORM], NULL))
        return false;
    job->options.skip_validation |= at_launch && ini.flags[INI_SKIP_VALIDATION];
    *candidates = (struct host_candidates){.platform = setup.platform};
    struct registered *packages = NEW(arena, struct registered, ini.mods.count);
    if (!packages)
        return false;

    struct prediction prediction;
    const char *member = job->member;
    prediction_start(&prediction, job, json_new_object(arena));
    struct names mentions = {.arena = arena};
    for (size_t i = 0; i < ini.mods.count && !job->failed; i++) {
        registry_admit(&packages[i], arena, &prediction, &setup, &ini.mods.items[i]);
        registry_count_mention(&mentions, &packages[i]);
    }
    job->member = member;
    if (prediction.unfound)
        return job_fail(job, "%s", prediction.unfound);
    registry_find_conflicts(packages, ini.mods.count, arena);
    registry_drop_conflicts(packages, ini.mods.count, &prediction);

    for (size_t i = 0; i < ini.mods.count; i++) {
        bool can_host = packages[i].admitted && has_drivers(job, &setup, packages[i].setting.path);
        struct ini_mod *mod = can_host ? LIST_ADD(arena, candidates->mods) : NULL;
        if (mod)
            *mod = packages[i].setting;
    }
    return !job->failed && cJSON_GetArraySize(prediction.undecided) == 0;
}
