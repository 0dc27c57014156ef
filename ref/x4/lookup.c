/* From a path or a material to a file (spec/x4.md 5.2 and 7.2). */
#include "core/text.h"
#include "x4/reading.h"

static const char EXTENSIONS[] = "extensions/";

static const char *texture_stem(struct arena *arena, const char *path)
{
    static const char *const endings[] = {".gz", ".dds", ".tga", ".bmp", ".png"};
    const char *name = path_name(x4_key(arena, path));
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        name = ends_with(name, endings[i]) ? x4_stem(arena, name) : name;
    return name;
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

/* Each file is listed under every tail of its path, which sees through wrapping folders. */
void x4_index_files(struct x4_mod *mod, struct arena *arena)
{
    mod->suffixes.keys.arena = mod->textures.keys.arena = arena;
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        for (const char *tail = file->key; *tail; tail += *tail == '/') {
            const struct x4_file *rival = x4_tree_get(&mod->suffixes, tail);
            if (!rival || strlen(file->key) < strlen(rival->key))
                x4_tree_put(&mod->suffixes, tail, file);
            tail += strcspn(tail, "/");
        }
        if (x4_role_of(file->key) == X4_TEXTURE)
            index_texture(mod, arena, file);
    }
}

/* What follows "extensions/<folder>/", or NULL. */
static const char *inside_extension(const char *key)
{
    const char *slash = starts_with(key, EXTENSIONS) ? strchr(key + strlen(EXTENSIONS), '/') : NULL;
    return slash ? slash + 1 : NULL;
}

/* x4.md 3.3: a game path leads to the last extension's substitute, else to the file of the
 * extension that it names, else to the stock file. */
static const struct x4_file *find_in_game(struct arena *scratch, const struct x4_mod *mod,
                                          const char *key)
{
    const char *inner = inside_extension(key), *folder = key + (inner ? strlen(EXTENSIONS) : 0);
    const struct x4_file *added = NULL;
    for (size_t i = mod->extensions.count; i-- > 0;) {
        const struct x4_extension *extension = mod->extensions.items[i];
        const struct x4_file *substitute = x4_tree_get(&extension->contents.substituted, key);
        if (substitute)
            return substitute;
        if (inner && starts_with(folder, extension->folder) &&
            folder + strlen(extension->folder) + 1 == inner)
            added = x4_tree_get(&extension->contents.added, inner);
    }
    return added ? added : x4_stock_file(scratch, mod->game, key);
}

/* Of several copies, the one beside the libraries/ folder that `origin` is in comes first. */
static const struct x4_file *find_in_mod(struct arena *scratch, const struct x4_mod *mod,
                                         const struct x4_file *origin, const char *key)
{
    const char *libraries = origin ? strstr(origin->key, "/libraries/") : NULL;
    const struct x4_file *near = NULL;
    if (libraries) {
        int length = (int)(libraries - origin->key);
        near = x4_tree_get(&mod->suffixes,
                           format_string(scratch, "%.*s/%s", length, origin->key, key));
    }
    return near ? near : x4_tree_get(&mod->suffixes, key);
}

/* x4.md 5.2: a ref leads to the mod's file, else the game's, else the mod's without a leading
 * extensions/FOLDER/, else, if the mod wrote the ref, its file of that name in any folder. */
const struct x4_file *x4_resolve(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *origin, const char *ref, const char *ending)
{
    const char *key = x4_key(scratch, ref);
    if (!ends_with(key, ending))
        key = format_string(scratch, "%s%s", key, ending);
    const char *inner = inside_extension(key);
    const struct x4_file *file = find_in_mod(scratch, mod, origin, key);
    if (!file)
        file = find_in_game(scratch, mod, key);
    if (!file && inner)
        file = find_in_mod(scratch, mod, origin, inner);
    if (!file && origin)
        file = x4_tree_get(&mod->suffixes, path_name(key));
    return file;
}

const struct x4_file *x4_find_file(struct arena *scratch, const struct x4_mod *mod,
                                   const char *path)
{
    return x4_resolve(scratch, mod, NULL, path, "");
}

static const struct x4_file *find_named_texture(struct arena *scratch, const struct x4_mod *mod,
                                                const char *value)
{
    static const char *const endings[] = {".gz", ".dds.gz", ".dds"};
    const char *key = x4_key(scratch, value), *stem = texture_stem(scratch, key);
    const char *bare = format_string(scratch, "%.*s%s", (int)(path_name(key) - key), key, stem);
    const struct x4_file *stock = NULL;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const struct x4_file *file = x4_resolve(scratch, mod, NULL, bare, endings[i]);
        if (file && file->owner != X4_IN_GAME)
            return file;
        stock = stock ? stock : file;
    }
    return stock ? stock : x4_tree_get(&mod->textures, stem);
}

/* x4.md 7.2: the diffuse texture is found by the material's diffuse_map, else by the actor's own
 * layer, else by the material's name. */
const struct x4_file *x4_find_diffuse(struct arena *scratch, const struct x4_mod *mod,
                                      const char *material, const char *layer)
{
    const char *value = x4_find_material(scratch, mod, material)->diffuse;
    const struct x4_file *file = value ? find_named_texture(scratch, mod, value) : NULL;
    if (!file && layer)
        file = x4_tree_get(&mod->textures, texture_stem(scratch, layer));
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
