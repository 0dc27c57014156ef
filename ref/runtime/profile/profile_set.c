#include "runtime/profile/profile.h"

#include "core/files.h"
#include "core/source.h"
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

struct document {
    const char *path;
    const cJSON *json;
};

/* Upstream's folder holds other JSON too, so what is no profile is passed over. */
static const cJSON *parse_quietly(struct profile_set *set, struct arena *arena, const char *path)
{
    struct file_facts facts = file_facts(path);
    if (facts.kind != FILE_REGULAR || facts.size > PROFILE_MAX_SIZE ||
        !ends_with_ignoring_case(path, ".json") || starts_with(path_name(path), "._"))
        return NULL;
    size_t size;
    char *text = load_file(arena, path, PROFILE_MAX_SIZE, &size);
    if (!text)
        return NULL;
    struct json_fault fault;
    const cJSON *json = json_parse(arena, text, size, &fault);
    arena_release(arena, text);
    if (fault.kind != JSON_SOUND)
        set->passed_over = format_string(arena, "%s is not valid JSON: %s", path, fault.message);
    return json;
}

/* runtime.md 1.4: every .json file of a folder that says it is a profile or a catalog counts.
 * Profiles come first, and then the order is that of file names. */
static void load_folder(struct profile_set *set, struct arena *arena, const char *folder)
{
    struct path_list files;
    if (!folder_files(arena, folder, &files))
        return;
    struct document *documents = NEW(arena, struct document, files.paths.count);
    if (!documents)
        return;
    for (size_t i = 0; i < files.paths.count; i++) {
        documents[i].path = path_join(arena, folder, files.paths.items[i]);
        documents[i].json = parse_quietly(set, arena, documents[i].path);
    }
    for (enum profile_kind kind = OWN_PROFILE; kind <= CHARACTER_CATALOG; kind++) {
        for (size_t i = 0; i < files.paths.count; i++) {
            bool wanted = profile_kind_of(documents[i].json) == kind;
            struct game_profile *profile = wanted ? LIST_ADD(arena, set->profiles) : NULL;
            if (profile)
                profile_read(profile, arena, documents[i].json, documents[i].path);
        }
    }
}

bool profile_set_load(struct profile_set *set, struct arena *arena, const char *path)
{
    *set = (struct profile_set){.origin = path};
    if (file_facts(path).kind == FILE_FOLDER) {
        load_folder(set, arena, path);
    } else {
        struct game_profile *profile = LIST_ADD(arena, set->profiles);
        if (profile)
            profile_load(profile, arena, path);
    }
    return !arena->job->failed;
}

/* runtime.md 1.4: the best profile describes the resource and has the target's id; the next best
 * only describes it; the last only has the id. */
const struct game_profile *profile_set_choose(const struct profile_set *set, const char *id,
                                              const char *resource)
{
    const struct game_profile *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < set->profiles.count; i++) {
        const struct game_profile *profile = &set->profiles.items[i];
        bool describes = profile_resource(profile, resource, BEM_WINDOWS) ||
                         profile_resource(profile, resource, BEM_ANDROID);
        int score = 2 * describes + equal(profile->id, id);
        if (score > best_score) {
            best = profile;
            best_score = score;
        }
    }
    return best;
}
