/* From a path or a material to a file (spec/x4.md 5.2 and 7.2). */
#include "core/text.h"
#include "x4/reading.h"

static const char EXTENSIONS[] = "extensions/";

const char *x4_without_ending(struct arena *arena, const char *key)
{
    static const char *const endings[] = {".xac", ".xsm", ".gz", ".dds", ".tga", ".bmp", ".png"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (ends_with(key, endings[i]))
            key = copy_text(arena, key, strlen(key) - strlen(endings[i]));
    }
    return key;
}

static const char *texture_stem(struct arena *arena, const char *path)
{
    return x4_without_ending(arena, path_name(x4_key(arena, path)));
}

/* x4.md 7.2: a texture answers to its stem, and to that less _diff, _albedo, _col or _basecolor. */
static void index_texture(struct x4_mod *mod, struct arena *arena, const struct x4_file *file)
{
    static const char *const suffixes[] = {"_diff", "_albedo", "_col", "_basecolor"};
    const char *stem = texture_stem(arena, file->key);
    x4_tree_put(&mod->textures, stem, file);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (!ends_with(stem, suffixes[i]))
            continue;
        const char *bare = copy_text(arena, stem, strlen(stem) - strlen(suffixes[i]));
        if (!x4_tree_get(&mod->textures, bare))
            x4_tree_put(&mod->textures, bare, file);
    }
}

void x4_index_files(struct x4_mod *mod, struct arena *arena)
{
    mod->substitutes.keys.arena = mod->textures.keys.arena = arena;
    for (size_t i = 0; i < COUNT_OF(mod->by_bare_path); i++)
        mod->by_bare_path[i].keys.arena = arena;
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        const char *path = x4_path_in_root(mod, file);
        enum x4_role role = x4_role_of(file->key);
        if (path && x4_is_substitute(mod, file))
            x4_tree_put(&mod->substitutes, path, file);
        if (path && role >= X4_ACTOR && role <= X4_TEXTURE)
            x4_tree_put(&mod->by_bare_path[role - X4_ACTOR], x4_without_ending(arena, path), file);
        if (role == X4_TEXTURE)
            index_texture(mod, arena, file);
    }
}

bool x4_owns(const struct x4_mod *mod, const struct x4_file *file)
{
    return x4_tree_get(&mod->contents.substituted, file->key) == file ||
           x4_tree_get(&mod->contents.added, file->key) == file;
}

bool x4_is_substitute(const struct x4_mod *mod, const struct x4_file *file)
{
    return x4_tree_get(&mod->contents.substituted, file->key) != NULL;
}

const char *x4_inside_extension(struct arena *arena, const char *key, const char **folder)
{
    const char *start = starts_with(key, EXTENSIONS) ? key + strlen(EXTENSIONS) : NULL;
    const char *slash = start ? strchr(start, '/') : NULL;
    if (slash)
        *folder = copy_text(arena, start, (size_t)(slash - start));
    return slash ? slash + 1 : NULL;
}

const struct x4_extension *x4_find_extension(const struct x4_mod *mod, const char *folder)
{
    for (size_t i = 0; i < mod->extensions.count; i++) {
        if (equal(mod->extensions.items[i]->folder, folder))
            return mod->extensions.items[i];
    }
    return NULL;
}

/* x4.md 3.3: a game path leads to the last extension's substitute, else to the file of the
 * extension that it names, else to the stock file. */
const struct x4_file *x4_find_in_game(struct arena *scratch, const struct x4_mod *mod,
                                      const char *key)
{
    for (size_t i = mod->extensions.count; i-- > 0;) {
        const struct x4_file *substitute =
            x4_tree_get(&mod->extensions.items[i]->contents.substituted, key);
        if (substitute)
            return substitute;
    }
    const char *folder, *inner = x4_inside_extension(scratch, key, &folder);
    const struct x4_extension *extension = inner ? x4_find_extension(mod, folder) : NULL;
    const struct x4_file *added = extension ? x4_tree_get(&extension->contents.added, inner) : NULL;
    return added ? added : x4_stock_file(scratch, mod->game, key);
}

const struct x4_file *x4_replaced_file(struct arena *scratch, const struct x4_mod *mod,
                                       const struct x4_file *file)
{
    const char *path = x4_is_substitute(mod, file) ? x4_path_in_root(mod, file) : NULL;
    const struct x4_file *stock = path ? x4_stock_file(scratch, mod->game, path) : NULL;
    return stock || !path ? stock : x4_find_in_game(scratch, mod, path);
}

/* x4.md 5.2: the root that extensions/FOLDER/ stands for in a ref that `near` holds, or NULL. */
static const struct x4_root *root_called(const struct x4_mod *mod, const struct x4_root *near,
                                         const char *folder)
{
    uint32_t index = names_find(&mod->root_names, folder);
    /* Without a content.xml nothing tells under which name the root will be installed. */
    if (index == NONE)
        return near && !near->manifest.file && !x4_find_extension(mod, folder) ? near : NULL;
    bool is_near = near && ((near->folder && equal(near->folder, folder)) ||
                            (near->id && equal_ignoring_case(near->id, folder)));
    return is_near ? near : &mod->roots.items[index];
}

/* x4.md 5.2: a game path leads to the mod's substitute; else, below extensions/ and the mod's own
 * name, to its other file; else to the game's. */
const struct x4_file *x4_resolve(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *origin, const char *ref, const char *ending)
{
    const char *key = format_string(scratch, "%s%s", x4_key(scratch, ref), ending);
    const struct x4_file *substitute = x4_tree_get(&mod->substitutes, key);
    if (substitute)
        return substitute;
    const char *folder, *inner = x4_inside_extension(scratch, key, &folder);
    const struct x4_root *near = origin ? x4_root_of(mod, origin->key) : NULL;
    const struct x4_root *root = inner ? root_called(mod, near, folder) : NULL;
    if (!root)
        return x4_find_in_game(scratch, mod, key);
    return x4_tree_get(&mod->contents.added, format_string(scratch, "%s%s", root->prefix, inner));
}

const struct x4_file *x4_find_file(struct arena *scratch, const struct x4_mod *mod,
                                   const char *path)
{
    const char *key = x4_key(scratch, path), *tail = format_string(scratch, "/%s", key);
    const struct x4_file *found = NULL;
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        if ((equal(file->key, key) || ends_with(file->key, tail)) &&
            (!found || strlen(file->key) < strlen(found->key)))
            found = file;
    }
    return found ? found : x4_resolve(scratch, mod, NULL, key, "");
}

/* x4.md 7.2: a texture's path, less any ending of its own, is tried with each ending of a texture.
 * The mod's file comes before the game's. */
const struct x4_file *x4_resolve_texture(struct arena *scratch, const struct x4_mod *mod,
                                         const struct x4_file *origin, const char *path)
{
    static const char *const endings[] = {".gz", ".dds.gz", ".dds", ".tga", ".bmp", ".png"};
    const char *bare = x4_without_ending(scratch, x4_key(scratch, path));
    const struct x4_file *stock = NULL;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const struct x4_file *file = x4_resolve(scratch, mod, origin, bare, endings[i]);
        if (file && file->owner != X4_IN_GAME)
            return file;
        stock = stock ? stock : file;
    }
    return stock;
}

/* x4.md 7.2: actors without libraries have their textures found by names alone. */
static const struct x4_file *guess_diffuse(struct arena *scratch, const struct x4_mod *mod,
                                           const char *material, const char *layer)
{
    const struct x4_file *file =
        layer ? x4_tree_get(&mod->textures, texture_stem(scratch, layer)) : NULL;
    char *guess = file ? NULL : NEW(scratch, char, strlen(material) + 1);
    if (!guess)
        return file;
    for (size_t i = 0; material[i]; i++)
        guess[i] = to_lower((char)(material[i] == '.' ? '_' : material[i]));
    file = x4_tree_get(&mod->textures, guess);
    char *last_part = strrchr(guess, '_');
    if (file || !last_part)
        return file;
    *last_part = '\0';
    return x4_tree_get(&mod->textures, guess);
}

/* x4.md 7.2: the diffuse texture is the material's diffuse_map. */
const struct x4_file *x4_find_diffuse(struct arena *scratch, const struct x4_mod *mod,
                                      const char *material, const char *layer)
{
    const struct x4_material *defined = x4_find_material(scratch, mod, material);
    const char *path = defined->diffuse.path;
    const struct x4_file *file = defined->diffuse.file;
    /* Without the game's library, a material that it may define is not known to be wrong. */
    bool may_guess = !mod->roots.count || (!path && mod->libraries[X4_MATERIALS].lacks_base &&
                                           !mod->libraries[X4_MATERIALS].files);
    return file || !may_guess ? file : guess_diffuse(scratch, mod, material, layer);
}
