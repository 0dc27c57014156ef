/* spec/runtime.md 1.6: the two files that list the contents of a preview pack. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

enum { FOLDERS_UP_TO_MANIFEST = 3 };

static enum bem_platform read_manifest(struct arena *arena, const cJSON *json, const char *path)
{
    const struct profile_reader *reader = &(struct profile_reader){arena, path};
    struct field root = field_root(arena->job, json);
    profile_schema(reader, member(&root, "schemaVersion"));
    profile_word(reader, member(&root, "packageType"), WORDS("preview"), "preview");
    return (enum bem_platform)profile_word(reader, member(&root, "platform"),
                                           WORDS("windows", "android"), "windows or android");
}

enum bem_platform preview_platform(struct arena *arena, const char *pack_path)
{
    struct arena scratch = {.job = arena->job};
    enum bem_platform platform = BEM_WINDOWS;
    const char *folder = resolve_path(&scratch, pack_path), *why;
    for (int up = 0; folder && up < FOLDERS_UP_TO_MANIFEST; up++) {
        folder = path_folder(&scratch, folder);
        const char *path = path_join(&scratch, folder, "manifest.json");
        const cJSON *json = parse_if_json(&scratch, path, &why);
        if (profile_kind_of(json) == PREVIEW_MANIFEST) {
            platform = read_manifest(&scratch, json, path);
            break;
        }
    }
    arena_clear(&scratch);
    return platform;
}

/* runtime.md 1.6: each character's `path` is a folder below the list's own, with a pack.json. */
void preview_characters_read(struct path_list *packs, const struct profile_reader *reader,
                             const struct field *root, const char *resource)
{
    struct arena *arena = reader->arena;
    profile_schema(reader, member(root, "schemaVersion"));
    struct field characters = profile_list(reader, member(root, "characters"));
    JSON_FOR_EACH (item, &characters) {
        struct game_names roots = {0};
        if (resource)
            profile_texts(reader, profile_list(reader, member(&item, "resourceRoots")), &roots);
        if (resource && !game_names_hold(&roots, resource))
            continue;
        struct field field = member(&item, "path");
        const char *below = forward_slashes(arena, profile_text(reader, field));
        if (!profile_require(reader, field, path_stays_inside(below), "a folder inside the pack"))
            return;
        const char *folder = path_join(arena, path_folder(arena, reader->label), below);
        path_list_add(arena, packs, path_join(arena, folder, "pack.json"));
    }
}

static bool find_packs(struct arena *arena, const char *path, const char *resource,
                       struct path_list *packs)
{
    if (file_facts(path).kind == FILE_FOLDER) {
        const char *pack = path_join(arena, path, "pack.json");
        path = file_facts(pack).kind == FILE_REGULAR ? pack
                                                     : path_join(arena, path, "characters.json");
    }
    struct arena scratch = {.job = arena->job};
    const cJSON *json = json_load(&scratch, path, PROFILE_MAX_SIZE);
    enum profile_kind kind = profile_kind_of(json);
    if (kind == PREVIEW_MANIFEST) {
        read_manifest(&scratch, json, path);
        path = path_join(arena, path_folder(arena, path), "characters.json");
        json = json_load(&scratch, path, PROFILE_MAX_SIZE);
    }
    struct field root = field_root(arena->job, json);
    size_t first = packs->paths.count;
    if (kind == PREVIEW_PACK || kind == HEAD_PREVIEW_PACK)
        path_list_add(arena, packs, path);
    else
        preview_characters_read(packs, &(struct profile_reader){arena, path}, &root, resource);
    for (size_t i = first; i < packs->paths.count; i++) {
        if (file_facts(packs->paths.items[i]).kind != FILE_REGULAR)
            job_fail(arena->job, "%s lists %s, which is missing", path, packs->paths.items[i]);
    }
    arena_clear(&scratch);
    return !arena->job->failed;
}

bool preview_pack_paths(struct arena *arena, const char *path, struct path_list *packs)
{
    return find_packs(arena, path, NULL, packs);
}

const char *preview_pack_with(struct arena *arena, const char *path, const char *resource)
{
    struct path_list packs = {0};
    return find_packs(arena, path, resource, &packs) && packs.paths.count ? packs.paths.items[0]
                                                                          : NULL;
}

bool preview_is_folder(struct arena *arena, const char *path)
{
    return file_facts(path_join(arena, path, "pack.json")).kind == FILE_REGULAR ||
           file_facts(path_join(arena, path, "characters.json")).kind == FILE_REGULAR;
}

bool preview_pack_load(struct game_profile *profile, struct arena *arena, const cJSON *json,
                       const char *path)
{
    enum profile_kind kind = profile_kind_of(json);
    if (kind != PREVIEW_PACK && kind != HEAD_PREVIEW_PACK)
        return job_fail(arena->job, "%s: /kind must be native-head-preview-prototype", path);
    return profile_read_file(profile, arena, json, path);
}
