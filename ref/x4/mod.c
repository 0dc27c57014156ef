#include "core/text.h"
#include "x4/document.h"
#include "x4/input.h"
#include "x4/reading.h"

static void list_files(struct x4_mod *mod, struct arena *arena)
{
    const struct x4_contents *contents = &mod->contents;
    for (size_t i = 0; i < contents->substituted.list.files.count; i++)
        x4_list_add(arena, &mod->files, contents->substituted.list.files.items[i]);
    for (size_t i = 0; i < contents->added.list.files.count; i++) {
        const struct x4_file *file = contents->added.list.files.items[i];
        if (!x4_tree_get(&contents->substituted, file->key))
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

static void read_manifest(struct x4_mod *mod, struct arena *arena)
{
    struct arena scratch = {.job = arena->job};
    const struct x4_file *file = x4_tree_get(&mod->suffixes, "content.xml");
    const xmlNode *root = file ? xml_read(&scratch, file) : NULL;
    const char *name = xml_copy_attribute(arena, root, "name");
    mod->name = name ? name : mod->name;
    mod->id = xml_copy_attribute(arena, root, "id");
    arena_clear(&scratch);
}

/* x4.md 3.3: an installed copy of the mod gives way to it, or its patches would apply twice. */
static void choose_extensions(struct x4_mod *mod, struct arena *arena, struct file_identity folder)
{
    for (size_t i = 0; mod->game && i < mod->game->extensions.count; i++) {
        const struct x4_extension *extension = mod->game->extensions.items[i];
        bool is_copy = (mod->id && equal_ignoring_case(mod->id, extension->id)) ||
                       (folder.serial && memcmp(&folder, &extension->identity, sizeof folder) == 0);
        const struct x4_extension **item = is_copy ? NULL : LIST_ADD(arena, mod->extensions);
        if (item)
            *item = extension;
    }
}

static void apply_file(struct x4_document *document, const struct x4_file *file)
{
    struct arena scratch = {.job = document->arena->job};
    xmlNode *root = file ? xml_read(&scratch, file) : NULL;
    if (root)
        x4_document_patch(document, file, root);
    arena_clear(&scratch);
}

/* Applies the tree's files for this library, those for other extensions last. Gives their number.
 */
static size_t apply_own(struct x4_document *document, const struct x4_tree *tree,
                        enum x4_role library)
{
    size_t count = 0;
    for (int late = 0; late <= 1; late++) {
        for (size_t i = 0; i < tree->list.files.count; i++) {
            const struct x4_file *file = tree->list.files.items[i];
            if (starts_with(file->key, "extensions/") == late && x4_role_of(file->key) == library) {
                apply_file(document, file);
                count++;
            }
        }
    }
    return count;
}

/* x4.md 4.5: a mod with actors but no character_macros.xml may keep its macros under any name. */
static void apply_other_macros(struct x4_document *document, const struct x4_mod *mod)
{
    for (size_t i = 0; i < mod->files.files.count && mod->actors.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        if (!ends_with(file->key, ".xml") || x4_role_of(file->key) != X4_OTHER)
            continue;
        struct arena scratch = {.job = document->arena->job};
        const char *text = xml_load(&scratch, file);
        bool has_macros = text && strstr(text, "<macro") && strstr(text, "<model ");
        xmlNode *root = has_macros ? xml_parse(&scratch, file, text) : NULL;
        if (xml_is(root, "macros") || xml_is(root, "diff"))
            x4_document_patch(document, file, root);
        arena_clear(&scratch);
    }
}

/* x4.md 4.5: a library starts as a substitute or the stock file. Each extension's patch follows,
 * and the mod's come last. */
static void read_library(struct x4_mod *mod, struct arena *arena, enum x4_role library,
                         void (*read)(struct x4_mod *, struct arena *, const xmlNode *))
{
    struct arena scratch = {.job = arena->job};
    const char *key = format_string(&scratch, "libraries/%s", x4_library_name(library));
    const struct x4_file *own = x4_tree_get(&mod->suffixes, key);
    bool is_replaced = own && x4_tree_get(&mod->contents.substituted, own->key);
    const struct x4_file *base = x4_stock_file(&scratch, mod->game, key);
    for (size_t i = 0; i < mod->extensions.count; i++) {
        const struct x4_file *other =
            x4_tree_get(&mod->extensions.items[i]->contents.substituted, key);
        base = other ? other : base;
    }

    struct x4_document document;
    if (x4_document_start(&document, &scratch, library, is_replaced ? NULL : base)) {
        size_t count = apply_own(&document, &mod->contents.substituted, library);
        document.lacks_base = document.lacks_base && !is_replaced;
        for (size_t i = 0; i < mod->extensions.count; i++)
            apply_file(&document, x4_tree_get(&mod->extensions.items[i]->contents.added, key));
        count += apply_own(&document, &mod->contents.added, library);
        if (library == X4_MACROS && !count)
            apply_other_macros(&document, mod);
        mod->patches_applied += document.applied;
        mod->patches_unmatched += document.unmatched;
        read(mod, arena, xmlDocGetRootElement(document.xml));
    }
    arena_clear(&scratch);
}

void x4_assemble(struct x4_mod *mod, struct arena *arena, struct file_identity folder)
{
    list_files(mod, arena);
    x4_index_files(mod, arena);
    read_manifest(mod, arena);
    choose_extensions(mod, arena, folder);
    read_library(mod, arena, X4_MACROS, x4_read_macros);
    read_library(mod, arena, X4_COMPONENTS, x4_read_components);
    read_library(mod, arena, X4_MATERIALS, x4_read_materials);
    if (!arena->job->failed)
        x4_make_variants(mod, arena);
}

static const char *name_from_path(struct arena *arena, const char *path, enum x4_form form)
{
    if (form != X4_FOLDER)
        return x4_stem(arena, path ? path : "mod");
    const char *resolved = resolve_path(arena, path);
    return path_name(resolved ? resolved : path);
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
    enum x4_form form = X4_NO_MOD;
    if (path || source) {
        form = x4_form_of(arena->job, path, source);
        x4_list_input(&files, arena, form, path, source);
        mod->name = name_from_path(arena, path, form);
    }
    if (path)
        folder = file_facts(form == X4_PAIR ? path_folder(arena, path) : path).identity;
    x4_gather(&mod->contents, arena, &files, NULL);
    x4_assemble(mod, arena, folder);
    if (arena->job->failed)
        return NULL;
    if (form == X4_LONE_ACTOR && mod->variants.count == 1)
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
