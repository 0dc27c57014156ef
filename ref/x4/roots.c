/* Where in the input the game would take an extension to start (spec/x4.md 2.4). */
#include "core/text.h"
#include "x4/reading.h"

/* The roots are sorted, and none lies in another. */
const struct x4_root *x4_root_of(const struct x4_mod *mod, const char *key)
{
    for (size_t low = 0, high = mod->roots.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct x4_root *root = &mod->roots.items[middle];
        if (starts_with(key, root->prefix))
            return root;
        if (strcmp(key, root->prefix) < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const char *x4_path_in_root(const struct x4_mod *mod, const struct x4_file *file)
{
    const struct x4_root *root = x4_root_of(mod, file->key);
    return root ? file->key + strlen(root->prefix) : NULL;
}

static void read_manifest(struct x4_root *root, struct arena *arena, const struct x4_file *file)
{
    struct arena scratch = {.job = arena->job};
    const xmlNode *content = xml_read(&scratch, file);
    root->manifest = (struct x4_origin){file, content ? xml_line(content) : 0};
    root->name = xml_copy_attribute(arena, content, "name");
    root->id = xml_copy_attribute(arena, content, "id");
    root->manifest_fault = !content                        ? NULL
                           : !xml_is(content, "content")   ? "its root is not <content>"
                           : !root->id || !*root->id       ? "it has no id"
                           : !x4_manifest_enables(content) ? "it turns the extension off"
                                                           : NULL;
    x4_read_dependencies(&root->dependencies, arena, content);
    arena_clear(&scratch);
}

/* The folder that `file` marks as a root, by lying in it or in its libraries/. */
static const char *marked_folder(struct arena *arena, const struct x4_file *file)
{
    static const char libraries[] = "libraries/";
    const char *folder = copy_text(arena, file->key, (size_t)(path_name(file->key) - file->key));
    if (x4_role_of(file->key) < X4_MACROS)
        return folder;
    bool is_in_place = equal(folder, libraries) || ends_with(folder, "/libraries/");
    return is_in_place ? copy_text(arena, folder, strlen(folder) - strlen(libraries)) : NULL;
}

static void add_root(struct x4_mod *mod, struct arena *arena, const char *prefix,
                     const char *input_name)
{
    struct x4_root *root = x4_root_of(mod, prefix) ? NULL : LIST_ADD(arena, mod->roots);
    if (!root)
        return;
    uint32_t index = (uint32_t)mod->roots.count - 1;
    root->prefix = prefix;
    root->folder = *prefix ? path_name(copy_text(arena, prefix, strlen(prefix) - 1)) : input_name;
    const struct x4_file *manifest =
        x4_tree_get(&mod->contents.added, format_string(arena, "%scontent.xml", prefix));
    if (manifest)
        read_manifest(root, arena, manifest);
    /* x4.md 5.2: an installed extension answers to its folder alone, and any other to its id too.
     */
    if (root->folder)
        names_add(&mod->root_names, root->folder, index);
    if (root->id && !(mod->is_installed && !*prefix))
        names_add(&mod->root_names, lower_case(arena, root->id), index);
}

/* Adds the folders that files of these roles mark, but none that lies in a root. */
static void add_roots(struct x4_mod *mod, struct arena *arena, const struct x4_file_list *files,
                      enum x4_role least, enum x4_role most, const char *input_name)
{
    struct path_list folders = {0};
    for (size_t i = 0; i < files->files.count; i++) {
        enum x4_role role = x4_role_of(files->files.items[i]->key);
        const char *folder =
            role >= least && role <= most ? marked_folder(arena, files->files.items[i]) : NULL;
        if (folder)
            path_list_add(arena, &folders, folder);
    }
    sort_strings(folders.paths.items, folders.paths.count);
    for (size_t i = 0; i < folders.paths.count; i++)
        add_root(mod, arena, folders.paths.items[i], input_name);
}

/* x4.md 2.4: the roots are the folders with a content.xml; without one, those with a catalog; and
 * without that, those with a library in libraries/. */
void x4_find_roots(struct x4_mod *mod, struct arena *arena)
{
    bool is_whole = mod->form == X4_FOLDER || mod->form == X4_RELEASE_ZIP;
    const char *input_name = is_whole ? lower_case(arena, mod->name) : NULL;
    struct x4_file_list indexes = {0};
    for (size_t i = 0; i < mod->contents.catalogs.count; i++)
        x4_list_add(arena, &indexes, mod->contents.catalogs.items[i].index);
    mod->root_names.arena = arena;
    if (mod->form == X4_LONE_XML)
        add_root(mod, arena, "", NULL);
    add_roots(mod, arena, &mod->files, X4_MANIFEST, X4_MANIFEST, input_name);
    if (!mod->roots.count)
        add_roots(mod, arena, &indexes, X4_INDEX, X4_INDEX, input_name);
    if (!mod->roots.count)
        add_roots(mod, arena, &mod->files, X4_MACROS, X4_MATERIALS, input_name);
    if (mod->roots.count) {
        mod->id = mod->roots.items[0].id;
        mod->name = mod->roots.items[0].name ? mod->roots.items[0].name : mod->name;
    }
}

const char *x4_patched_extension(struct arena *scratch, const struct x4_mod *mod,
                                 const struct x4_file *library)
{
    if (library->owner == X4_IS_INPUT)
        return "";
    const char *path = x4_path_in_root(mod, library), *folder = "";
    const char *inner = path ? x4_inside_extension(scratch, path, &folder) : NULL;
    const char *place = path_join(scratch, "libraries", path_name(library->key));
    return path && equal(inner ? inner : path, place) ? folder : NULL;
}
