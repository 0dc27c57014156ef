#include "x4/contents.h"

#include "core/files.h"
#include "core/text.h"

enum { ENDING_LENGTH = sizeof ".cat" - 1 };

static const char *const WHOLE_NAMES[] = {
    [X4_OTHER] = "version.dat",           [X4_MANIFEST] = "content.xml",
    [X4_MACROS] = "character_macros.xml", [X4_COMPONENTS] = "character_components.xml",
    [X4_POOLS] = "charactergroups.xml",   [X4_MATERIALS] = "material_library.xml",
};

static const struct {
    const char *ending;
    enum x4_role role;
} ENDINGS[] = {
    {"_sig.cat", X4_IGNORED}, {"_sig.dat", X4_IGNORED}, {".cat", X4_INDEX},  {".dat", X4_DATA},
    {".xac", X4_ACTOR},       {".xsm", X4_MOTION},      {".gz", X4_TEXTURE}, {".dds", X4_TEXTURE},
};

enum x4_role x4_role_of(const char *path)
{
    const char *name = path_name(path);
    if (starts_with(name, "._"))
        return X4_IGNORED;
    for (size_t role = 0; role < COUNT_OF(WHOLE_NAMES); role++) {
        if (WHOLE_NAMES[role] && equal_ignoring_case(name, WHOLE_NAMES[role]))
            return (enum x4_role)role;
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (ends_with_ignoring_case(name, ENDINGS[i].ending))
            return ENDINGS[i].role;
    }
    return X4_OTHER;
}

const char *x4_library_name(enum x4_role role)
{
    return WHOLE_NAMES[role];
}

/* x4.md 2.3: no link leads out of the mod's folder. */
void x4_report_escape(struct arena *arena, const char *disk_path, const char *path,
                      enum x4_owner owner)
{
    x4_report(arena->job, &(struct x4_file){.path = path, .owner = owner, .disk_path = disk_path},
              X4_PATH, AT_ROOT, "%s is a link that leads outside the mod's folder", path);
}

void x4_list_folder(struct x4_file_list *files, struct arena *arena, const char *folder,
                    const char *prefix, enum x4_owner owner)
{
    struct path_list found, escapes = {0};
    folder_files_inside(arena, folder, &found, &escapes);
    for (size_t i = 0; i < escapes.paths.count; i++) {
        const char *path = escapes.paths.items[i];
        x4_report_escape(arena, path_join(arena, folder, path), path_join(arena, prefix, path),
                         owner);
    }
    for (size_t i = 0; i < found.paths.count && !arena->job->failed; i++) {
        const char *path = found.paths.items[i];
        struct x4_file *file =
            x4_disk_file(arena, path_join(arena, folder, path), path_join(arena, prefix, path));
        if (file)
            file->owner = owner;
        x4_list_add(arena, files, file);
    }
}

static const struct x4_file *partner(const struct x4_tree *all, const struct x4_file *file,
                                     const char *ending)
{
    int length = (int)strlen(file->key) - ENDING_LENGTH;
    return x4_tree_get(all, format_string(all->keys.arena, "%.*s%s", length, file->key, ending));
}

/* x4.md 3.3: a catalog for another version of the game is left out: ext_v710.cat is for 710. */
static bool is_for_version(struct arena *scratch, const struct x4_file *index, const char *version)
{
    const char *last_word = strrchr(x4_stem(scratch, index->key), '_');
    bool has_version = last_word && last_word[1] == 'v' && is_digit(last_word[2]) &&
                       !last_word[2 + strspn(last_word + 2, "0123456789")];
    return !version || !has_version || equal(last_word + 2, version);
}

static void add_catalog(struct x4_contents *contents, struct arena *arena,
                        const struct x4_file *index, const struct x4_file *data)
{
    struct x4_catalog *catalog = LIST_ADD(arena, contents->catalogs);
    if (!catalog)
        return;
    *catalog = (struct x4_catalog){.index = index, .data = data};
    x4_read_catalog(catalog, arena);
    bool substitutes = starts_with(path_name(index->key), "subst_");
    for (size_t i = 0; i < catalog->entries.count; i++) {
        const struct x4_file *file = &catalog->entries.items[i].file;
        if (catalog->entries.items[i].is_readable && x4_role_of(file->key) != X4_IGNORED)
            x4_tree_put(substitutes ? &contents->substituted : &contents->added, file->key, file);
    }
}

/* x4.md 1.2 and 2.2: a .dat has its .cat. Of several files with one path, a later catalog wins over
 * an earlier one, a subst_ catalog over the others, and a loose file over all. */
void x4_gather(struct x4_contents *contents, struct arena *arena, struct x4_file_list *files,
               const char *version)
{
    struct arena scratch = {.job = arena->job};
    struct x4_tree all = {.keys.arena = &scratch};
    *contents = (struct x4_contents){.added.keys.arena = arena, .substituted.keys.arena = arena};
    x4_list_sort(files);
    for (size_t i = 0; i < files->files.count; i++)
        x4_tree_put(&all, files->files.items[i]->key, files->files.items[i]);

    for (size_t i = 0; i < all.list.files.count && !arena->job->failed; i++) {
        const struct x4_file *file = all.list.files.items[i];
        enum x4_role role = x4_role_of(file->key);
        if (role == X4_INDEX) {
            if (is_for_version(&scratch, file, version))
                add_catalog(contents, arena, file, partner(&all, file, ".dat"));
        } else if (role == X4_DATA) {
            if (!partner(&all, file, ".cat")) {
                x4_report(arena->job, file, X4_CATALOG_NO_INDEX, AT_ROOT,
                          "this is a lone .dat: %s.cat, which names its files, is missing",
                          x4_stem(&scratch, file->path));
            }
        } else if (role != X4_IGNORED) {
            x4_list_add(arena, &contents->loose, file);
        }
    }
    /* The loose file is the one that its author edits, so it wins over a packed copy. */
    for (size_t i = 0; i < contents->loose.files.count; i++) {
        const struct x4_file *file = contents->loose.files.items[i];
        bool is_patch = x4_role_of(file->key) >= X4_MACROS;
        bool substitutes = !is_patch && x4_tree_get(&contents->substituted, file->key);
        x4_tree_put(substitutes ? &contents->substituted : &contents->added, file->key, file);
    }
    arena_clear(&scratch);
}
