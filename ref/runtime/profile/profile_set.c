/* spec/runtime.md 1.4: the profiles of a file or a folder, and the choice among them. */
#include "runtime/profile/profile.h"

#include "core/source.h"
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

const cJSON *parse_if_json(struct arena *arena, const char *path, const char **why)
{
    struct file_facts facts = file_facts(path);
    if (facts.kind != FILE_REGULAR || !ends_with_ignoring_case(path, ".json") ||
        starts_with(path_name(path), "._"))
        return NULL;
    if (facts.size > PROFILE_MAX_SIZE) {
        *why = format_string(arena, "%s is larger than 32 MiB", path);
        return NULL;
    }
    size_t size;
    char *text = load_file(arena, path, PROFILE_MAX_SIZE, &size);
    if (!text)
        return NULL;
    struct json_fault fault;
    const cJSON *json = json_parse(arena, text, size, &fault);
    arena_release(arena, text);
    if (fault.kind != JSON_SOUND)
        *why = format_string(arena, "%s is not valid JSON: %s", path, fault.message);
    return json;
}

static void add_profile(struct profile_set *set, struct arena *arena, const cJSON *json,
                        const char *path)
{
    struct game_profile *profile = json ? LIST_ADD(arena, set->profiles) : NULL;
    if (profile)
        profile_read_file(profile, arena, json, path);
}

/* runtime.md 1.4: every .json file of a folder that says what it is counts. Upstream's folders hold
 * other JSON too, which is passed over. */
static void load_folder(struct profile_set *set, struct arena *arena, const char *folder)
{
    struct arena scratch = {.job = arena->job};
    struct path_list files = {0};
    folder_files(arena, folder, &files);
    for (size_t i = 0; i < files.paths.count && !arena->job->failed; i++) {
        const char *path = path_join(&scratch, folder, files.paths.items[i]), *why = NULL;
        const cJSON *json = parse_if_json(&scratch, path, &why);
        struct field root = field_root(arena->job, json);
        enum profile_kind kind = profile_kind_of(json);
        if (why)
            set->passed_over = copy_string(arena, why);
        if (kind == BASELINE_MAP)
            baseline_map_read(set, &(struct profile_reader){arena, path}, &root);
        else if (kind == PREVIEW_CHARACTERS) /* only checked: its packs lie below this folder */
            preview_pack_paths(&scratch, path, &(struct path_list){0});
        else if (kind && kind != PREVIEW_MANIFEST)
            add_profile(set, arena, json, path);
        arena_clear(&scratch);
    }
}

static void load_document(struct profile_set *set, struct arena *arena, const char *path)
{
    struct arena scratch = {.job = arena->job};
    const cJSON *json = json_load(&scratch, path, PROFILE_MAX_SIZE);
    enum profile_kind kind = profile_kind_of(json);
    struct path_list packs = {0};
    if (kind == PREVIEW_MANIFEST || kind == PREVIEW_CHARACTERS)
        preview_pack_paths(&scratch, path, &packs);
    else
        add_profile(set, arena, json, path);
    for (size_t i = 0; i < packs.paths.count && !arena->job->failed; i++) {
        struct game_profile *profile = LIST_ADD(arena, set->profiles);
        if (profile)
            profile_load(profile, arena, packs.paths.items[i]);
    }
    arena_clear(&scratch);
}

static void add_name(struct profile_set *set, const char *name, uint32_t profile)
{
    struct arena *arena = set->names.arena;
    if (names_add(&set->names, name, (uint32_t)set->namers.count))
        (void)LIST_ADD(arena, set->namers);
    uint32_t *entry = arena->job->failed
                          ? NULL
                          : LIST_ADD(arena, set->namers.items[names_find(&set->names, name)].list);
    if (entry)
        *entry = profile;
}

bool profile_set_index(struct profile_set *set, struct arena *arena)
{
    set->names.arena = arena;
    for (uint32_t i = 0; i < set->profiles.count && !arena->job->failed; i++) {
        const struct game_profile *profile = &set->profiles.items[i];
        add_name(set, profile->id, i);
        for (size_t k = 0; k < profile->resources.count; k++)
            add_name(set, profile->resources.items[k].name, i);
    }
    return !arena->job->failed;
}

/* runtime.md 1.4: a character's first catalog is set against each fuller description of it. */
static void lend_from_catalogs(struct profile_set *set, struct arena *arena)
{
    struct names catalogs = {.arena = arena};
    struct game_profile *all = set->profiles.items;
    for (uint32_t i = 0; i < set->profiles.count && !arena->job->failed; i++) {
        if (all[i].kind == CHARACTER_CATALOG)
            names_add(&catalogs, all[i].id, i);
    }
    for (size_t i = 0; i < set->profiles.count && !arena->job->failed; i++) {
        uint32_t catalog = names_find(&catalogs, all[i].id);
        if (catalog != NONE && (all[i].kind == NATIVE_METADATA || all[i].kind == PREVIEW_PACK))
            catalog_lend(&all[catalog], &all[i], arena->job);
    }
}

bool profile_set_load(struct profile_set *set, struct arena *arena, const char *path)
{
    *set = (struct profile_set){.origin = path};
    (file_facts(path).kind == FILE_FOLDER ? load_folder : load_document)(set, arena, path);
    lend_from_catalogs(set, arena);
    return profile_set_index(set, arena);
}

/* The lower the better. A description that disputes its catalog comes just after that. */
static int rank_of(const struct game_profile *profile)
{
    bool yields = profile->disputed_mesh && profile->kind != CHARACTER_CATALOG;
    return yields ? 2 * CHARACTER_CATALOG + 1 : 2 * (int)profile->kind;
}

/* runtime.md 1.4: the best profile describes the resource on this platform, the next best on the
 * other. Then having the target's id counts, then the kind, and last the order of files. */
const struct game_profile *profile_set_choose(const struct profile_set *set, const char *id,
                                              const char *resource, enum bem_platform platform)
{
    const struct game_profile *best = NULL;
    int best_score = 0;
    /* Each list is in the order of files, and any that describes the resource beats all others. */
    const char *const names[] = {resource, id};
    for (size_t n = 0; n < COUNT_OF(names) && best_score < 2; n++) {
        uint32_t index = names_find(&set->names, names[n]);
        for (size_t i = 0; index != NONE && i < set->namers.items[index].list.count; i++) {
            const struct game_profile *profile =
                &set->profiles.items[set->namers.items[index].list.items[i]];
            bool anywhere = profile_resource(profile, resource, BEM_WINDOWS) ||
                            profile_resource(profile, resource, BEM_ANDROID);
            bool here = profile_resource(profile, resource, platform) != NULL;
            int score = 2 * (here + anywhere) + equal(profile->id, id);
            if (score > best_score ||
                (best && score == best_score && rank_of(profile) < rank_of(best))) {
                best = profile;
                best_score = score;
            }
        }
    }
    return best;
}
