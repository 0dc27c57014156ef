#include "x4/input.h"

#include "core/files.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "x4/mod.h"

enum { HEAD_LENGTH = X4_LONGEST_PATH + 128 };

static bool marks_a_mod(const char *path)
{
    enum x4_role role = x4_role_of(path);
    return role != X4_OTHER && role != X4_IGNORED && role != X4_TEXTURE;
}

static bool folder_holds_mod(struct arena *scratch, const char *path)
{
    struct path_list files;
    folder_files_inside(scratch, path, &files, &(struct path_list){0});
    for (size_t i = 0; i < files.paths.count; i++) {
        if (marks_a_mod(files.paths.items[i]))
            return true;
    }
    return false;
}

/* A ZIP with a manifest.json or a package in it is BEM's, whatever else it holds. */
static bool zip_holds_mod(struct arena *scratch, const struct source *source)
{
    struct archive *archive = NEW(scratch, struct archive, 1);
    if (!archive || !archive_open(archive, scratch, source))
        return false;
    bool marked = false;
    for (uint32_t i = 0; i < archive->count; i++) {
        const char *path = archive->entries[i].path;
        if (equal_ignoring_case(path_name(path), "manifest.json") ||
            ends_with_ignoring_case(path, ".bem"))
            return false;
        marked = marked || marks_a_mod(path);
    }
    return marked;
}

/* The file on disk with the same stem and this ending, in any letter case; NULL if there is none.
 */
static const char *sibling(struct arena *arena, const char *path, const char *ending)
{
    const char *folder = path_folder(arena, path);
    const char *wanted = format_string(arena, "%s%s", x4_stem(arena, path), ending);
    struct case_finder finder = {.arena = arena};
    const char *found = path_in_any_case(&finder, path_join(arena, folder, wanted));
    return file_facts(found).kind == FILE_ABSENT ? NULL : found;
}

/* A .dat starts with its first file, so only its name and its neighbour tell what it is. */
static bool is_catalog_data(struct arena *scratch, const char *path, const char *head)
{
    const char *name = lower_case(scratch, path_name(path));
    bool has_own_signature = starts_with(head, "BEM") || starts_with(head, "PK") ||
                             starts_with(head, XAC_MAGIC) || starts_with(head, XSM_MAGIC);
    return !has_own_signature || is_digit(*name) || starts_with(name, "ext_") ||
           starts_with(name, "subst_") || sibling(scratch, path, ".cat");
}

static enum x4_form form_of_file(struct arena *scratch, const char *path,
                                 const struct source *source)
{
    char head[HEAD_LENGTH + 1] = {0};
    source_read(source, 0, head, (size_t)MIN(source->size, HEAD_LENGTH));
    const char *name = path ? path : "";
    if (ends_with_ignoring_case(name, ".dat") && x4_role_of(name) != X4_OTHER &&
        is_catalog_data(scratch, name, head))
        return X4_PAIR;
    if (has_zip_signature((const uint8_t *)head))
        return zip_holds_mod(scratch, source) ? X4_RELEASE_ZIP : X4_NO_MOD;
    /* An index starts with a path, which may look like a signature. */
    if (x4_starts_with_entry(head))
        return X4_PAIR;
    if (starts_with(head, XAC_MAGIC))
        return X4_LONE_ACTOR;
    if (starts_with(head, "BEM") || starts_with(head, XSM_MAGIC))
        return X4_NO_MOD;
    if (ends_with_ignoring_case(name, ".cat"))
        return X4_PAIR;
    enum x4_role role = x4_role_of(name);
    return role >= X4_MANIFEST ? X4_LONE_XML : role == X4_ACTOR ? X4_LONE_ACTOR : X4_NO_MOD;
}

enum x4_form x4_form_of(struct job *job, const char *path, const struct source *source)
{
    struct arena scratch = {.job = job};
    enum x4_form form = source                             ? form_of_file(&scratch, path, source)
                        : folder_holds_mod(&scratch, path) ? X4_FOLDER
                                                           : X4_NO_MOD;
    arena_clear(&scratch);
    return form;
}

/* The input itself, under the ending that its content has earned. */
static void list_self(struct x4_file_list *files, struct arena *arena, const char *path,
                      const char *ending)
{
    const char *name = ends_with_ignoring_case(path, ending)
                           ? path_name(path)
                           : format_string(arena, "%s%s", x4_stem(arena, path), ending);
    struct x4_file *file = x4_disk_file(arena, path, name);
    if (file)
        file->owner = X4_IS_INPUT;
    x4_list_add(arena, files, file);
}

/* A file that the input brings along from its own folder. */
static void list_neighbour(struct x4_file_list *files, struct arena *arena, const char *path)
{
    if (path_lies_inside(arena, path_folder(arena, path), path))
        x4_list_add(arena, files, x4_disk_file(arena, path, path_name(path)));
    else
        x4_report_escape(arena, path, path_name(path), X4_IN_MOD);
}

static void list_pair(struct x4_file_list *files, struct arena *arena, const char *path)
{
    bool is_data = ends_with_ignoring_case(path, ".dat");
    const char *other = sibling(arena, path, is_data ? ".cat" : ".dat");
    list_self(files, arena, path, is_data ? ".dat" : ".cat");
    if (other)
        list_neighbour(files, arena, other);
}

static void list_actor(struct x4_file_list *files, struct arena *arena, const char *path)
{
    const char *folder = path_folder(arena, path);
    struct path_list names;
    list_self(files, arena, path, ".xac");
    folder_names(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count; i++) {
        const char *other = path_join(arena, folder, names.paths.items[i]);
        if (x4_role_of(other) == X4_TEXTURE && file_facts(other).kind == FILE_REGULAR)
            list_neighbour(files, arena, other);
    }
}

static void list_zip(struct x4_file_list *files, struct arena *arena, const struct source *source)
{
    struct x4_zip *zip = NEW(arena, struct x4_zip, 1);
    if (!zip)
        return;
    *zip = (struct x4_zip){.source = *source};
    archive_open(&zip->archive, arena, &zip->source);
    struct x4_file *all = NEW(arena, struct x4_file, zip->archive.count);
    for (uint32_t i = 0; i < zip->archive.count && !arena->job->failed; i++) {
        const struct archive_entry *entry = &zip->archive.entries[i];
        const char *name = entry->name + (starts_with(entry->name, "./") ? 2 : 0);
        all[i] =
            (struct x4_file){name, x4_key(arena, name), entry->size, .zip = zip, .zip_entry = i};
        if (entry->is_link)
            x4_report(arena->job, &all[i], X4_PATH, AT_ROOT, "%.200s is a link, not a file", name);
        else if (x4_path_is_sound(arena->job, &all[i], AT_ROOT, name))
            x4_list_add(arena, files, &all[i]);
    }
}

void x4_list_input(struct x4_file_list *files, struct arena *arena, enum x4_form form,
                   const char *path, const struct source *source)
{
    if (form == X4_RELEASE_ZIP)
        list_zip(files, arena, source);
    else if (!path)
        job_fail(arena->job, "of the forms of an X4 mod, only a ZIP can be read from memory");
    else if (form == X4_FOLDER)
        x4_list_folder(files, arena, path, "", X4_IN_MOD);
    else if (form == X4_PAIR)
        list_pair(files, arena, path);
    else if (form == X4_LONE_ACTOR)
        list_actor(files, arena, path);
    else if (form == X4_LONE_XML)
        list_self(files, arena, path, ".xml");
    else
        job_fail(arena->job, "%s holds no X4 mod: no actor, catalog or character library", path);
}

bool x4_is_skipped_in_folder(struct arena *scratch, const char *path)
{
    enum x4_role role = x4_role_of(path);
    return role == X4_IGNORED || (role == X4_DATA && sibling(scratch, path, ".cat"));
}

/* Goes by names alone, since a file that is being saved may be empty or absent for a moment. */
bool x4_watched_files(struct arena *arena, const char *path, struct path_list *files)
{
    struct x4_file_list found = {0};
    enum x4_role role = x4_role_of(path);
    if (file_facts(path).kind == FILE_FOLDER)
        x4_list_folder(&found, arena, path, "", X4_IN_MOD);
    else if (role == X4_INDEX || role == X4_DATA)
        list_pair(&found, arena, path);
    else if (role == X4_ACTOR)
        list_actor(&found, arena, path);
    else
        list_self(&found, arena, path, "");

    *files = (struct path_list){0};
    for (size_t i = 0; i < found.files.count; i++) {
        const struct x4_file *file = found.files.items[i];
        /* Leaving the rest out keeps a page that is written into the folder from being a change. */
        if (file->owner == X4_IS_INPUT || x4_role_of(file->key) > X4_IGNORED ||
            ends_with(file->key, ".xml"))
            path_list_add(arena, files, file->disk_path);
    }
    return !arena->job->failed;
}

static bool holds_role(struct arena *scratch, const char *folder, enum x4_role least,
                       enum x4_role most)
{
    struct path_list names = {0};
    if (file_facts(folder).kind == FILE_FOLDER)
        folder_names(scratch, folder, &names);
    for (size_t i = 0; i < names.paths.count; i++) {
        enum x4_role role = x4_role_of(names.paths.items[i]);
        if (role >= least && role <= most)
            return true;
    }
    return false;
}

bool x4_is_mod_root(struct arena *arena, const char *folder)
{
    struct arena scratch = {.job = arena->job};
    struct case_finder finder = {.arena = &scratch};
    const char *libraries = path_in_any_case(&finder, path_join(&scratch, folder, "libraries"));
    bool is_root = holds_role(&scratch, folder, X4_MANIFEST, X4_MANIFEST) ||
                   holds_role(&scratch, folder, X4_INDEX, X4_INDEX) ||
                   holds_role(&scratch, libraries, X4_MACROS, X4_MATERIALS);
    arena_clear(&scratch);
    return is_root;
}

static bool is_release_zip(struct job *job, const char *path)
{
    struct arena scratch = {.job = job};
    struct source source;
    bool is_mod = ends_with_ignoring_case(path, ".zip") &&
                  source_open_file(&source, &scratch, path) && zip_holds_mod(&scratch, &source);
    arena_clear(&scratch);
    return is_mod;
}

bool x4_mods_in_folder(struct arena *arena, const char *folder, struct path_list *mods)
{
    struct path_list names = {0};
    *mods = (struct path_list){0};
    if (file_facts(folder).kind == FILE_FOLDER && !x4_is_mod_root(arena, folder))
        folder_names(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count; i++) {
        const char *path = path_join(arena, folder, names.paths.items[i]);
        bool is_folder = file_facts(path).kind == FILE_FOLDER;
        if (is_folder ? x4_is_mod_root(arena, path) : is_release_zip(arena->job, path))
            path_list_add(arena, mods, path);
    }
    return !arena->job->failed;
}
