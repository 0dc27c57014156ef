/* Works out what was dropped. Every file is named, or lies in a folder that is. */
#include "api/api.h"
#include "bem/container.h"
#include "core/json_write.h"
#include "core/text.h"
#include "studio/studio.h"
#include "x4/input.h"

static const char *const KIND_NAMES[KIND_COUNT] = {
    [KIND_UNKNOWN] = "unknown",      [KIND_PACKAGE] = "package",
    [KIND_PROJECT] = "project",      [KIND_X4_MOD] = "x4",
    [KIND_ACTOR] = "actor",          [KIND_MOTION] = "motion",
    [KIND_SETTINGS] = "settings",    [KIND_PROFILE] = "profile",
    [KIND_CATALOG] = "profile",      [KIND_TARGET_PROFILE] = "profile",
    [KIND_PREVIEW] = "profile",      [KIND_NATIVE_METADATA] = "profile",
    [KIND_BASELINE_MAP] = "profile", [KIND_RIG] = "rig",
};

/* Above this, only a file that is named like a log is read to see whether it is one. */
enum { LARGEST_UNNAMED_LOG = 16 << 20 };

static void print_item(struct arena *arena, const char *path, const char *kind)
{
    cJSON *item = json_new_object(arena);
    json_add_string(item, "path", path);
    json_add_string(item, "kind", kind);
    if (item)
        studio_print(item);
}

/* A read-me may quote the game's messages too, so in a folder the name has to fit as well. */
static bool is_log(const char *path, const char *name, bool is_loose)
{
    if (ends_with(name, ".log") || strstr(name, "bem-diagnostics") || strstr(name, "logcat"))
        return true;
    if (!is_loose || starts_with(name, "readme") || file_facts(path).size > LARGEST_UNNAMED_LOG)
        return false;
    modref_report *report = modref_explain_log(&(modref_input){.path = path}, NULL);
    bool is_known = modref_report_verdict(report) != MODREF_UNJUDGED;
    modref_report_free(report);
    return is_known;
}

/* A damaged archive may have held one, and `validate` says what is wrong with it. */
static bool is_zip_without_package(struct arena *arena, const char *path)
{
    struct source source;
    struct archive archive = {0};
    uint8_t head[4] = {0};
    if (!source_open_file(&source, arena, path) || source.size < sizeof head ||
        !source_read(&source, 0, head, sizeof head) || !has_zip_signature(head) ||
        !archive_open(&archive, arena, &source))
        return false;
    for (uint32_t i = 0; i < archive.count; i++) {
        if (bem_is_bundle_member(&archive.entries[i]) ||
            equal_ignoring_case(path_name(archive.entries[i].path), "manifest.json"))
            return false;
    }
    return true;
}

/* `is_loose`: the user chose this very file, and not a folder above it. */
static const char *kind_of_file(struct arena *arena, const char *path, bool is_loose)
{
    const char *name = lower_case(arena, path_name(path));
    if (starts_with(name, "._") || x4_is_skipped_in_folder(arena, path))
        return "part";
    enum folder_role role = role_in_folder(arena->job, path, KINDS_JUDGED);
    if (role == ROLE_CLOSED_ARCHIVE)
        return "archive";
    enum input_kind kind = identify_path(arena->job, path);
    bool is_settings =
        kind == KIND_SETTINGS && ends_with(name, ".ini") && (is_loose || strstr(name, "runtime"));
    if (is_settings)
        return KIND_NAMES[kind];
    if (kind == KIND_UNKNOWN || kind == KIND_SETTINGS)
        return is_log(path, name, is_loose) ? "log" : "unknown";
    /* Such as a document that is a ZIP inside. */
    if (role == ROLE_OTHER && (ONLY(kind) & KINDS_JUDGED))
        return "unknown";
    if (kind == KIND_PACKAGE && is_zip_without_package(arena, path))
        return "zip";
    return kind == KIND_RIG && ends_with(name, ".fbx") ? "fbx" : KIND_NAMES[kind];
}

static bool holds_file(struct arena *arena, const char *folder, const char *name)
{
    return file_facts(path_join(arena, folder, name)).kind == FILE_REGULAR;
}

static bool holds_preview_index(struct arena *arena, const char *folder)
{
    return identify_path(arena->job, path_join(arena, folder, "characters.json")) == KIND_PREVIEW ||
           identify_path(arena->job, path_join(arena, folder, "pack.json")) == KIND_PREVIEW;
}

static void sort_path(struct job *job, const char *path, bool is_loose);

static void sort_contents(struct arena *arena, const char *folder)
{
    bool is_top = equal(folder, ".");
    struct path_list names = {0};
    folder_names(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count && !arena->job->failed; i++) {
        const char *name = names.paths.items[i];
        sort_path(arena->job, is_top ? name : path_join(arena, folder, name), is_top);
    }
}

static void sort_path(struct job *job, const char *path, bool is_loose)
{
    struct arena scratch = {.job = job};
    if (file_facts(path).kind != FILE_FOLDER)
        print_item(&scratch, path, kind_of_file(&scratch, path, is_loose));
    else if (holds_file(&scratch, path, "01.cat") && !holds_file(&scratch, path, "content.xml"))
        print_item(&scratch, path, "game");
    else if (holds_preview_index(&scratch, path))
        print_item(&scratch, path, "preview");
    else if (x4_is_mod_root(&scratch, path))
        print_item(&scratch, path, "x4");
    else
        sort_contents(&scratch, path);
    arena_clear(&scratch);
}

int studio_sort(void)
{
    struct job job;
    job_start(&job, NULL, NULL);
    sort_contents(&job.arena, ".");
    return studio_finish(&job);
}
