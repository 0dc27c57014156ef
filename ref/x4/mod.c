#include "core/text.h"
#include "x4/document.h"
#include "x4/reading.h"

static void list_files(struct x4_mod *mod, struct arena *arena)
{
    const struct x4_contents *contents = &mod->contents;
    for (size_t i = 0; i < contents->substituted.list.files.count; i++)
        x4_list_add(arena, &mod->files, contents->substituted.list.files.items[i]);
    for (size_t i = 0; i < contents->added.list.files.count; i++) {
        const struct x4_file *file = contents->added.list.files.items[i];
        if (!x4_is_substitute(mod, file))
            x4_list_add(arena, &mod->files, file);
    }
    x4_list_sort(&mod->files);
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        enum x4_role role = x4_role_of(file->key);
        if (role == X4_ACTOR || role == X4_MOTION)
            x4_list_add(arena, role == X4_ACTOR ? &mod->actors : &mod->motions, file);
    }
}

/* x4.md 3.3: an installed copy of the mod gives way to it, or its patches would apply twice. */
static void choose_extensions(struct x4_mod *mod, struct arena *arena, struct file_identity folder)
{
    struct names ids = {.arena = arena};
    for (size_t i = 0; i < mod->roots.count; i++) {
        if (mod->roots.items[i].id)
            names_add(&ids, lower_case(arena, mod->roots.items[i].id), 0);
    }
    for (size_t i = 0; mod->game && i < mod->game->extensions.count; i++) {
        const struct x4_extension *extension = mod->game->extensions.items[i];
        bool is_copy = names_find(&ids, extension->id) == 0 ||
                       (folder.serial && memcmp(&folder, &extension->identity, sizeof folder) == 0);
        const struct x4_extension **item = is_copy ? NULL : LIST_ADD(arena, mod->extensions);
        if (item)
            *item = extension;
        names_add(&ids, extension->id, 1);
    }
    for (size_t i = 0; i < mod->roots.count; i++) {
        const struct path_list *needed = &mod->roots.items[i].dependencies;
        for (size_t k = 0; k < needed->paths.count && !mod->absent_dependency; k++) {
            if (names_find(&ids, needed->paths.items[k]) == NONE)
                mod->absent_dependency = needed->paths.items[k];
        }
    }
}

/* False if the file is not XML. */
static bool apply_file(struct x4_document *document, const struct x4_file *file)
{
    struct arena scratch = {.job = document->arena->job};
    xmlNode *root = file ? xml_read(&scratch, file) : NULL;
    if (root)
        x4_document_patch(document, file, root);
    arena_clear(&scratch);
    return root != NULL;
}

/* x4.md 4.5: applies the tree's files for this library, those for other extensions last. One for an
 * extension that the game lacks is left out. */
static void apply_own(struct x4_document *document, struct x4_mod *mod, const struct x4_tree *tree,
                      enum x4_role library)
{
    struct x4_library *facts = &mod->libraries[library];
    for (int late = 0; late <= 1; late++) {
        for (size_t i = 0; i < tree->list.files.count; i++) {
            const struct x4_file *file = tree->list.files.items[i];
            const char *extension = x4_role_of(file->key) == library
                                        ? x4_patched_extension(document->arena, mod, file)
                                        : NULL;
            if (!extension || (*extension != '\0') != late)
                continue;
            facts->files++;
            if (late && mod->game && !x4_find_extension(mod, extension)) {
                document->undecided++;
                facts->is_incomplete = true;
            } else if (!apply_file(document, file)) {
                facts->is_incomplete = true;
            }
        }
    }
}

/* x4.md 4.5: a mod with actors and an index/macros.xml may keep macros in files of any name. */
static void apply_indexed_macros(struct x4_document *document, const struct x4_mod *mod)
{
    bool has_index = false;
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const char *key = mod->files.files.items[i]->key;
        has_index |= equal(key, "index/macros.xml") || ends_with(key, "/index/macros.xml");
    }
    for (size_t i = 0; has_index && i < mod->files.files.count && mod->actors.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        if (!ends_with(file->key, ".xml") || x4_role_of(file->key) != X4_OTHER)
            continue;
        struct arena scratch = {.job = document->arena->job};
        const char *text = xml_load(&scratch, file);
        bool has_macros = text && strstr(text, "<macro") && strstr(text, "<model ");
        xmlNode *root = has_macros ? xml_parse(&scratch, file, text) : NULL;
        if (xml_is(root, "macros"))
            x4_document_patch(document, file, root);
        arena_clear(&scratch);
    }
}

static const struct x4_file *base_of(struct arena *scratch, const struct x4_mod *mod,
                                     const char *key)
{
    return x4_tree_get(&mod->substitutes, key) ? NULL : x4_find_in_game(scratch, mod, key);
}

/* x4.md 4.5: a library starts as a substitute or the stock file. Each extension's patch follows,
 * and the mod's come last. */
static void read_library(struct x4_mod *mod, struct arena *arena, enum x4_role library,
                         void (*read)(struct x4_mod *, struct arena *, const xmlNode *))
{
    struct arena scratch = {.job = arena->job};
    const char *key = format_string(&scratch, "libraries/%s", x4_library_name(library));
    struct x4_library *facts = &mod->libraries[library];
    struct x4_document document;
    if (x4_document_start(&document, &scratch, library, base_of(&scratch, mod, key))) {
        document.xpath.steps = mod->selector_steps;
        document.lacks_extension = mod->absent_dependency != NULL;
        apply_own(&document, mod, &mod->contents.substituted, library);
        document.lacks_base = document.lacks_base && !x4_tree_get(&mod->substitutes, key);
        for (size_t i = 0; i < mod->extensions.count; i++)
            apply_file(&document, x4_tree_get(&mod->extensions.items[i]->contents.added, key));
        if (library == X4_MACROS)
            x4_read_stock_macros(mod, arena, xmlDocGetRootElement(document.xml));
        apply_own(&document, mod, &mod->contents.added, library);
        if (library == X4_MACROS)
            apply_indexed_macros(&document, mod);
        mod->selector_steps = document.xpath.steps;
        mod->patches_applied += document.applied;
        mod->patches_unmatched += document.unmatched;
        facts->lacks_base = document.lacks_base;
        facts->undecided = document.undecided;
        facts->is_incomplete |= document.lost > 0;
        read(mod, arena, xmlDocGetRootElement(document.xml));
    }
    arena_clear(&scratch);
}

void x4_assemble(struct x4_mod *mod, struct arena *arena, struct file_identity folder)
{
    list_files(mod, arena);
    x4_find_roots(mod, arena);
    x4_index_files(mod, arena);
    choose_extensions(mod, arena, folder);
    read_library(mod, arena, X4_MACROS, x4_read_macros);
    read_library(mod, arena, X4_COMPONENTS, x4_read_components);
    read_library(mod, arena, X4_POOLS, x4_read_pools);
    read_library(mod, arena, X4_MATERIALS, x4_read_materials);
    if (!arena->job->failed)
        x4_make_variants(mod, arena);
}

static void name_from_path(struct x4_mod *mod, struct arena *arena, const char *path)
{
    if (mod->form != X4_FOLDER) {
        mod->name = x4_stem(arena, path ? path : "mod");
        return;
    }
    /* A link in extensions/ is installed under its own name, not under that of its target. */
    const char *given = x4_key(arena, path), *resolved = resolve_path(arena, path);
    given = ends_with(given, "/") ? copy_text(arena, given, strlen(given) - 1) : given;
    bool names_link =
        *path_name(given) != '.' && equal(path_name(path_folder(arena, given)), "extensions");
    const char *place = names_link ? given : resolved ? resolved : path;
    mod->name = path_name(place);
    mod->is_installed = equal_ignoring_case(path_name(path_folder(arena, place)), "extensions");
}

const struct x4_mod *x4_read_mod(struct arena *arena, const char *path, const struct source *source,
                                 const struct x4_game *game)
{
    struct x4_mod *mod = NEW(arena, struct x4_mod, 1);
    if (!mod)
        return NULL;
    *mod = (struct x4_mod){.name = "X4: Foundations", .game = game};
    struct x4_file_list files = {0};
    struct file_identity folder = {0};
    if (path || source) {
        mod->form = x4_form_of(arena->job, path, source);
        x4_list_input(&files, arena, mod->form, path, source);
        name_from_path(mod, arena, path);
    }
    if (path)
        folder = file_facts(mod->form == X4_PAIR ? path_folder(arena, path) : path).identity;
    x4_gather(&mod->contents, arena, &files, NULL);
    x4_assemble(mod, arena, folder);
    if (arena->job->failed)
        return NULL;
    if (mod->form == X4_LONE_ACTOR && mod->variants.count == 1)
        mod->variants.items[0].name = mod->name;
    return mod;
}

const struct x4_mod *x4_open_mod(struct arena *arena, const char *path, const struct x4_game *game)
{
    struct source source;
    if (!path || file_facts(path).kind == FILE_FOLDER)
        return x4_read_mod(arena, path, NULL, game);
    return source_open_file(&source, arena, path) ? x4_read_mod(arena, path, &source, game) : NULL;
}
