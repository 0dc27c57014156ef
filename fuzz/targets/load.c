/* A whole game in memory, on both platforms. The input is a profile, a script, runtime.ini and
 * next.ini, each ended by a NUL, and then the package that every other path leads to. */
#include "target.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/load/game.h"

enum { PROFILE, SCRIPT, FIRST_INI, NEXT_INI, PACKAGE, FILE_COUNT };
enum { MAX_EVENTS = 16 };

struct file {
    const char *bytes;
    size_t size;
};

static bool open_from_memory(const struct game_setup *setup, struct source *source,
                             struct arena *arena, const char *path)
{
    const struct file *files = setup->user;
    int which = equal(path_name(path), "runtime.ini") ? FIRST_INI
                : ends_with(path, ".ini")             ? NEXT_INI
                                                      : PACKAGE;
    *source = source_from_memory(arena->job, files[which].bytes, files[which].size);
    return true;
}

static bool says(const cJSON *json, const char *key, const char *word)
{
    return equal(cJSON_GetStringValue(json_get(json, key)), word);
}

/* A refusal has an error behind it, nothing undecided is ok, and originals have no bindings. */
static void require_consistent(const struct job *job)
{
    bool some_package = false;
    const cJSON *resource;
    cJSON_ArrayForEach (resource, json_get(job->result, "resources"))
        some_package |= cJSON_IsString(json_get(resource, "package_id"));
    FUZZ_REQUIRE(some_package == (cJSON_GetArraySize(json_get(job->result, "bindings")) > 0));
    FUZZ_REQUIRE(!says(job->result, "outcome", "refused") || job_verdict(job) == MODREF_FAIL);
    FUZZ_REQUIRE(!cJSON_GetArraySize(json_get(job->result, "undecided")) ||
                 job_verdict(job) != MODREF_OK);
}

static void play(struct game *game, const struct game_script *script)
{
    bool going = true;
    for (size_t i = 0; going && i < MIN(script->events.count, MAX_EVENTS); i++) {
        struct job step;
        job_start(&step, fuzz_options(), "fuzz");
        game_script_play(game, script, i, &step, step.result);
        going = job_json(&step.arena, &step) && !step.failed;
        if (going)
            require_consistent(&step);
        job_end(&step);
    }
}

void fuzz_load(const uint8_t *data, size_t size)
{
    struct file files[FILE_COUNT] = {[PACKAGE] = {(const char *)data, size}};
    for (struct file *file = files, *rest = &files[PACKAGE]; file < rest; file++) {
        const char *end = rest->size ? memchr(rest->bytes, 0, rest->size) : NULL;
        if (!end)
            return;
        *file = (struct file){rest->bytes, (size_t)(end - rest->bytes)};
        *rest = (struct file){end + 1, rest->size - file->size - 1};
    }
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct json_fault fault;
    struct game_script script;
    struct profile_set profiles = {.origin = "fuzz"};
    struct game_profile *profile = LIST_ADD(&job.arena, profiles.profiles);
    const cJSON *json = json_parse(&job.arena, files[PROFILE].bytes, files[PROFILE].size, &fault);
    bool ready =
        profile && json && profile_read(profile, &job.arena, json, "fuzz") &&
        profile_set_index(&profiles, &job.arena) &&
        game_script_parse(&script, &job.arena, files[SCRIPT].bytes, files[SCRIPT].size, "");
    for (enum bem_platform platform = 0; ready && platform < BEM_PLATFORM_COUNT; platform++) {
        struct game_setup setup = {platform, .has_bc = true, .profiles = &profiles,
                                   .open = open_from_memory, .user = files};
        play(&(struct game){.arena = &job.arena, .setup = &setup, .saved.ini_path = "runtime.ini"},
             &script);
    }
    job_end(&job);
}
