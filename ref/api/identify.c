#include "api/api.h"
#include "bem/container.h"
#include "bem/task/task.h"
#include "core/archive.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "runtime/profile/profile.h"
#include "scene/rig.h"
#include "x4/input.h"

enum { HEAD_SIZE = 512, LARGEST_JSON = 64 << 20 };

static const struct {
    const char *name, *taken_by;
    const char *endings[4];
} KINDS[KIND_COUNT] = {
    [KIND_PACKAGE] = {"a BEM package", "`modref validate` judges it", {".bem", ".zip"}},
    [KIND_PROJECT] = {"an unpacked BEM project", "`modref pack` makes a package of it", {0}},
    [KIND_X4_MOD] = {"an X4 mod", "`modref validate` and `modref check` judge it", {0}},
    [KIND_ACTOR] = {"an X4 actor", "`modref check` and `modref pose` take it", {".xac"}},
    [KIND_MOTION] = {"an X4 motion", "`modref pose ACTOR MOTION` plays it", {".xsm"}},
    [KIND_SETTINGS] = {"a runtime.ini", "`modref load` and `modref drive` take it", {".ini"}},
    [KIND_PROFILE] = {"a game profile", "`modref load PACKAGE --profile` takes it", {0}},
    [KIND_CATALOG] = {"a character catalog", "`modref load PACKAGE --profile` takes it", {0}},
    [KIND_TARGET_PROFILE] = {"a target profile", "`modref load PACKAGE --profile` takes it", {0}},
    [KIND_PREVIEW] = {"part of a preview pack", "--profile and --rig take it", {0}},
    [KIND_NATIVE_METADATA] = {"native metadata", "`modref load PACKAGE --profile` takes it", {0}},
    [KIND_BASELINE_MAP] = {"a baseline map", "it counts in the folder that --profile names", {0}},
    [KIND_RIG] = {"a glTF or FBX rig",
                  "`modref check PACKAGE --rig` takes it",
                  {".gltf", ".glb", ".fbx"}},
};

static enum input_kind kind_by_name(const char *path)
{
    if (path && (equal_ignoring_case(path_name(path), "project.json") ||
                 ends_with_ignoring_case(path, ".project.json")))
        return KIND_PROJECT;
    for (enum input_kind kind = 0; path && kind < KIND_COUNT; kind++) {
        for (const char *const *ending = KINDS[kind].endings; *ending; ending++) {
            if (ends_with_ignoring_case(path, *ending))
                return kind;
        }
    }
    return KIND_UNKNOWN;
}

static enum input_kind kind_by_signature(const char *head)
{
    if (memcmp(head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0 || has_zip_signature((const uint8_t *)head))
        return KIND_PACKAGE;
    if (starts_with(head, XAC_MAGIC))
        return KIND_ACTOR;
    if (starts_with(head, XSM_MAGIC))
        return KIND_MOTION;
    return memcmp(head, "glTF\2", 5) == 0 || starts_with(head, FBX_MAGIC) ? KIND_RIG : KIND_UNKNOWN;
}

/* A project that is not valid JSON is still one, so that its reader can say what is wrong. */
static enum input_kind kind_of_json(const struct source *source, const char *path)
{
    if (equal_ignoring_case(path_name(path), "project.json") ||
        ends_with_ignoring_case(path, BEM_TASK_ENDING))
        return KIND_PROJECT;
    struct arena *arena = &source->job->arena;
    size_t size = (size_t)MIN(source->size, LARGEST_JSON);
    const char *text = (const char *)source_load(source, arena, 0, size);
    const cJSON *json = text ? json_parse(arena, text, size, &(struct json_fault){0}) : NULL;
    if (json ? json_get(json, "payload_files") || bem_is_task(json)
             : text && strstr(text, "\"payload_files\""))
        return KIND_PROJECT;
    static const enum input_kind kinds[] = {
        [OWN_PROFILE] = KIND_PROFILE,       [NATIVE_METADATA] = KIND_NATIVE_METADATA,
        [PREVIEW_PACK] = KIND_PREVIEW,      [CHARACTER_CATALOG] = KIND_CATALOG,
        [HEAD_PREVIEW_PACK] = KIND_PREVIEW, [TARGET_PROFILE] = KIND_TARGET_PROFILE,
        [PREVIEW_MANIFEST] = KIND_PREVIEW,  [PREVIEW_CHARACTERS] = KIND_PREVIEW,
        [BASELINE_MAP] = KIND_BASELINE_MAP};
    return kinds[profile_kind_of(json)];
}

struct identity {
    enum input_kind kind;
    bool is_zip, is_unreadable;
    bool holds_packages;    /* a ZIP with a .bem in it */
    bool is_closed_archive; /* of a kind that modref does not open */
};

/* Later volumes of a split archive have no signature. */
static bool is_closed_archive(const char *head, const char *path)
{
    static const char *const endings[] = {".7z",     ".rar",     ".tar",     ".tgz",    ".tar.gz",
                                          ".tar.xz", ".tar.bz2", ".tar.zst", ".bem.gz", ".zip.gz"};
    static const char *const volumes[] = {".7z.0", ".zip.0", ".rar.0", ".z01"};
    const char *name = path ? path_name(path) : "";
    bool is_closed = starts_with(head, "7z\xBC\xAF\x27\x1C") || starts_with(head, "Rar!\x1A\x07");
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        is_closed |= ends_with_ignoring_case(name, endings[i]);
    for (size_t i = 0; i < COUNT_OF(volumes); i++)
        is_closed |= strstr(name, volumes[i]) != NULL;
    return is_closed;
}

static bool holds_packages(const struct source *source)
{
    struct archive *archive = NEW(&source->job->arena, struct archive, 1);
    bool is_open = archive && archive_open(archive, &source->job->arena, source);
    for (uint32_t i = 0; is_open && i < archive->count; i++) {
        if (ends_with_ignoring_case(archive->entries[i].path, ".bem"))
            return true;
    }
    return false;
}

/* `path` is NULL for an input that is not on disk. */
static struct identity identify_file(const struct source *source, const char *path)
{
    char head[HEAD_SIZE + 1] = "";
    source_read(source, 0, head, (size_t)MIN(source->size, HEAD_SIZE));
    /* A .dat starts with whatever its first file is, and a release is a ZIP like any other. */
    enum x4_form form = x4_form_of(source->job, path, source);
    if (form != X4_NO_MOD && form != X4_LONE_ACTOR)
        return (struct identity){.kind = KIND_X4_MOD, .is_zip = form == X4_RELEASE_ZIP};

    const char *text = head + bom_length(head, HEAD_SIZE);
    text += strspn(text, " \t\r\n");
    enum input_kind kind = kind_by_signature(head);
    if (!kind && path && *text == '{')
        kind = kind_of_json(source, path);
    /* Where the content fits no format, the name says whose complaint helps most. */
    kind = kind ? kind : kind_by_name(path);
    /* A runtime.ini starts with a section or a comment. */
    if (!kind && path && strspn(text, "[#;"))
        kind = KIND_SETTINGS;
    bool is_zip = has_zip_signature((const uint8_t *)head);
    return (struct identity){.kind = kind,
                             .is_zip = is_zip,
                             .holds_packages =
                                 is_zip && !kind_by_name(path) && holds_packages(source),
                             .is_closed_archive = is_closed_archive(head, path)};
}

static struct identity identity_of(struct job *job, const modref_input *input)
{
    const char *path = input->read || input->data ? NULL : input->path;
    struct file_facts facts = path ? file_facts(path) : (struct file_facts){.kind = FILE_REGULAR};
    struct identity found = {.kind = kind_by_name(path), .is_unreadable = true};
    struct job child;
    struct source source;
    job_start_child(&child, job, path);
    if (facts.kind == FILE_FOLDER) {
        bool is_mod = x4_form_of(&child, path, NULL) != X4_NO_MOD;
        found = (struct identity){.kind = is_mod ? KIND_X4_MOD : KIND_UNKNOWN};
    } else if (facts.kind == FILE_REGULAR && source_open(&source, &child.arena, input)) {
        found = identify_file(&source, path);
    } else if (!child.lacks_memory) {
        job_end(&child);
        return found;
    }
    job_end_child(&child, NULL);
    return found;
}

enum input_kind identify(struct job *job, const modref_input *input)
{
    return identity_of(job, input).kind;
}

enum input_kind identify_path(struct job *job, const char *path)
{
    return identify(job, &(modref_input){.path = path});
}

static bool is_project_folder(struct job *job, const char *path)
{
    if (!path || file_facts(path).kind != FILE_FOLDER)
        return false;
    struct arena scratch = {.job = job};
    struct path_list tasks = {0};
    bem_find_tasks(&tasks, &scratch, path, NULL);
    bool is_project = tasks.paths.count ||
                      file_facts(path_join(&scratch, path, "project.json")).kind == FILE_REGULAR;
    arena_clear(&scratch);
    return is_project;
}

bool accept_kind(struct job *job, const char *label, enum input_kind kind, unsigned taken,
                 const char *wanted)
{
    if (!kind && is_project_folder(job, label))
        kind = KIND_PROJECT;
    bool may_be_pack = kind == KIND_PACKAGE && label && ends_with_ignoring_case(label, ".zip") &&
                       taken & (ONLY(KIND_PREVIEW) | ONLY(KIND_RIG));
    if (may_be_pack && !(ONLY(kind) & taken)) {
        job_fail(job, "%s is a ZIP, not %s; if it holds one, unpack it first", label, wanted);
    } else if (kind && !(ONLY(kind) & taken)) {
        job_fail(job, "%s is %s, not %s; %s", label ? label : "the input", KINDS[kind].name, wanted,
                 KINDS[kind].taken_by);
    }
    return !job->failed;
}

bool accept_package(struct job *job, const modref_input *input)
{
    return accept_kind(job, input->path, identify(job, input), ONLY(KIND_PACKAGE), "a BEM package");
}

enum folder_role role_in_folder(struct job *job, const char *path, unsigned kinds)
{
    struct arena scratch = {.job = job};
    /* macOS leaves a file named ._NAME beside each that it copies. */
    bool is_skipped = starts_with(path_name(path), "._") || x4_is_skipped_in_folder(&scratch, path);
    arena_clear(&scratch);
    if (is_skipped)
        return ROLE_OTHER;
    struct identity found = identity_of(job, &(modref_input){.path = path});
    /* Many a document is a ZIP, so under another name one counts only if packages are in it. */
    bool is_document = found.is_zip && !kind_by_name(path) && !found.holds_packages;
    /* A file that cannot be read may be anything, so it is not passed over. */
    if (!is_document && ((ONLY(found.kind) & kinds) || (found.is_unreadable && !found.kind)))
        return ROLE_INPUT;
    return found.is_closed_archive ? ROLE_CLOSED_ARCHIVE : ROLE_OTHER;
}

void list_folder_inputs(struct arena *arena, const char *folder, unsigned kinds,
                        struct path_list *paths)
{
    struct arena scratch = {.job = arena->job};
    struct path_list files = {0};
    folder_files(&scratch, folder, &files);
    for (size_t i = 0; i < files.paths.count && !arena->job->failed; i++) {
        const char *path = path_join(&scratch, folder, files.paths.items[i]);
        if (role_in_folder(arena->job, path, kinds) == ROLE_INPUT)
            path_list_add(arena, paths, copy_string(arena, path));
    }
    arena_clear(&scratch);
}
