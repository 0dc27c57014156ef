#include "x4/game.h"

#include "core/text.h"
#include "x4/reading.h"

#include <stdlib.h>

static bool is_folder(struct arena *arena, const char *parent, const char *name)
{
    return file_facts(path_join(arena, parent, name)).kind == FILE_FOLDER;
}

/* x4.md 3.1: the game's folder holds 01.cat or, if the game was unpacked, libraries/ and no
 * content.xml, which marks a mod. */
static bool holds_game(struct arena *arena, const char *folder)
{
    return file_facts(path_join(arena, folder, "01.cat")).kind == FILE_REGULAR ||
           (is_folder(arena, folder, "libraries") &&
            file_facts(path_join(arena, folder, "content.xml")).kind == FILE_ABSENT);
}

#define STEAM_GAME "steamapps/common/X4 Foundations"

const char *x4_locate_game(struct arena *arena, const char *given)
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"X4_GAME_DIR", "."},
        {"HOME", ".steam/steam/" STEAM_GAME},
        {"HOME", ".local/share/Steam/" STEAM_GAME},
        {"HOME", ".var/app/com.valvesoftware.Steam/.local/share/Steam/" STEAM_GAME},
        {"HOME", "GOG Games/X4 Foundations/game"},
        {"HOME", "GOG Games/X4 Foundations"},
        {"ProgramFiles(x86)", "Steam/" STEAM_GAME},
        {"ProgramFiles", "Steam/" STEAM_GAME},
        {"ProgramFiles(x86)", "GOG Galaxy/Games/X4 Foundations"},
        {"SystemDrive", "GOG Games/X4 Foundations"},
        {"SystemDrive", "SteamLibrary/" STEAM_GAME},
    };
    for (size_t i = 0; i < COUNT_OF(places) && !given; i++) {
        const char *start = getenv(places[i].variable);
        if (!start || !*start)
            continue;
        const char *folder = i ? path_join(arena, start, places[i].below) : start;
        if (holds_game(arena, folder))
            return folder;
    }
    return given;
}

static bool add_if_present(struct x4_file_list *files, struct arena *arena, const char *folder,
                           const char *name)
{
    const char *path = path_join(arena, folder, name);
    struct x4_file *file =
        file_facts(path).kind == FILE_REGULAR ? x4_disk_file(arena, path, name) : NULL;
    if (file)
        file->owner = X4_IN_GAME;
    x4_list_add(arena, files, file);
    return file != NULL;
}

/* x4.md 3.2: the stock files are those of 01.cat, 02.cat and so on up to the first gap. With no
 * catalog they are those below assets/ and libraries/. */
static void read_stock(struct x4_game *game, struct arena *arena)
{
    static const char *const unpacked[] = {"assets", "libraries"};
    struct x4_file_list files = {0};
    for (unsigned number = 1;
         add_if_present(&files, arena, game->folder, format_string(arena, "%02u.cat", number));
         number++)
        add_if_present(&files, arena, game->folder, format_string(arena, "%02u.dat", number));
    /* Beside catalogs, loose files are someone's edits and not the stock game. */
    bool is_unpacked = files.files.count == 0;
    for (size_t i = 0; i < COUNT_OF(unpacked) && is_unpacked; i++) {
        if (is_folder(arena, game->folder, unpacked[i])) {
            x4_list_folder(&files, arena, path_join(arena, game->folder, unpacked[i]), unpacked[i],
                           X4_IN_GAME);
        }
    }
    x4_gather(&game->stock, arena, &files, NULL);
}

/* The digits of version.dat, or NULL. */
static const char *read_version(struct arena *arena, const char *folder)
{
    struct x4_file_list found = {0};
    add_if_present(&found, arena, folder, "version.dat");
    const char *text = found.files.count ? (char *)x4_load(arena, found.files.items[0]) : NULL;
    return text && is_digit(*text) ? copy_text(arena, text, strspn(text, "0123456789")) : NULL;
}

/* x4.md 3.3: enabled="0" or "false" turns an extension off. */
bool x4_manifest_enables(const xmlNode *content)
{
    static const char *const no[] = {"0", "false", NULL};
    const char *enabled = xml_attribute(content, "enabled");
    return !enabled || word_index(enabled, no) < 0;
}

void x4_read_dependencies(struct path_list *ids, struct arena *arena, const xmlNode *content)
{
    XML_FOR_EACH (dependency, content, "dependency") {
        const char *id = xml_attribute(dependency, "id");
        if (id)
            path_list_add(arena, ids, lower_case(arena, id));
    }
}

/* False if the extension is turned off. */
static bool read_manifest(struct x4_extension *extension, struct arena *arena)
{
    struct arena scratch = {.job = arena->job};
    const struct x4_file *file = x4_tree_get(&extension->contents.added, "content.xml");
    const xmlNode *content = file ? xml_read(&scratch, file) : NULL;
    const char *id = xml_attribute(content, "id");
    extension->id = lower_case(arena, id ? id : extension->folder);
    x4_read_dependencies(&extension->dependencies, arena, content);
    bool is_enabled = x4_manifest_enables(content);
    arena_clear(&scratch);
    return is_enabled;
}

static struct x4_extension *read_extension(struct arena *arena, const char *path,
                                           const char *version)
{
    struct file_facts facts = file_facts(path);
    struct x4_extension *extension =
        facts.kind == FILE_FOLDER ? NEW(arena, struct x4_extension, 1) : NULL;
    if (!extension)
        return NULL;
    struct x4_file_list files = {0};
    extension->folder = lower_case(arena, path_name(path));
    extension->identity = facts.identity;
    x4_list_folder(&files, arena, path, "", X4_IN_GAME);
    x4_gather(&extension->contents, arena, &files, version);
    return read_manifest(extension, arena) ? extension : NULL;
}

struct ordering {
    struct x4_game *game;
    struct arena *arena;
    LIST(struct x4_extension *) waiting; /* one that has been placed is NULL */
    struct names ids;
};

/* x4.md 3.3: an extension loads after those it depends on. Absent ones are passed over, and a cycle
 * is cut where it closes. */
static void place(struct ordering *ordering, size_t index)
{
    struct x4_extension *extension = ordering->waiting.items[index];
    if (!extension)
        return;
    ordering->waiting.items[index] = NULL;
    for (size_t i = 0; i < extension->dependencies.paths.count; i++) {
        uint32_t needed = names_find(&ordering->ids, extension->dependencies.paths.items[i]);
        if (needed != NONE)
            place(ordering, needed);
    }
    struct x4_extension **item = LIST_ADD(ordering->arena, ordering->game->extensions);
    if (item)
        *item = extension;
}

static int compare_folders(const void *a, const void *b)
{
    return strcmp((*(struct x4_extension *const *)a)->folder,
                  (*(struct x4_extension *const *)b)->folder);
}

static void read_extensions(struct x4_game *game, struct arena *arena)
{
    struct ordering ordering = {.game = game, .arena = arena, .ids.arena = arena};
    const char *folder = path_join(arena, game->folder, "extensions");
    const char *version = read_version(arena, game->folder);
    struct path_list names = {0};
    if (file_facts(folder).kind == FILE_FOLDER)
        folder_names(arena, folder, &names);
    for (size_t i = 0; i < names.paths.count && !arena->job->failed; i++) {
        struct x4_extension *extension =
            read_extension(arena, path_join(arena, folder, names.paths.items[i]), version);
        struct x4_extension **item = extension ? LIST_ADD(arena, ordering.waiting) : NULL;
        if (item)
            *item = extension;
    }
    size_t count = ordering.waiting.count;
    if (count)
        qsort(ordering.waiting.items, count, sizeof(struct x4_extension *), compare_folders);
    for (size_t i = 0; i < count; i++)
        names_add(&ordering.ids, ordering.waiting.items[i]->id, (uint32_t)i);
    for (size_t i = 0; i < count; i++)
        place(&ordering, i);
}

const struct x4_game *x4_open_game(struct arena *arena, const char *folder)
{
    struct x4_game *game = NEW(arena, struct x4_game, 1);
    if (!game || !holds_game(arena, folder)) {
        job_fail(arena->job, "%s is not the folder of X4: Foundations: it has no 01.cat", folder);
        return NULL;
    }
    game->folder = folder;
    read_stock(game, arena);
    read_extensions(game, arena);
    return arena->job->failed ? NULL : game;
}

const struct x4_file *x4_stock_file(struct arena *scratch, const struct x4_game *game,
                                    const char *path)
{
    return game ? x4_tree_get(&game->stock.added, x4_key(scratch, path)) : NULL;
}

bool x4_is_official(const char *name)
{
    return starts_with(name, "ego_dlc_");
}

bool x4_game_has_assets(const struct x4_game *game)
{
    const struct x4_file_list *loose = game ? &game->stock.loose : NULL;
    return game && (game->stock.catalogs.count ||
                    (loose->files.count && starts_with(loose->files.items[0]->key, "assets/")));
}
