/* Refs to actors, motions and textures (spec/x4.md 8.4). */
#include "core/text.h"
#include "x4/chain/chain.h"

enum { MOST_STOCK_SEARCHES = 20 };

/* How a library would have to name a file of the mod that lies in a root. */
static const char *ref_to(struct x4_chain *chain, const struct x4_file *file)
{
    const struct x4_mod *mod = chain->mod;
    const struct x4_root *root = x4_root_of(mod, file->key);
    const char *path = x4_without_ending(chain->arena, file->key + strlen(root->prefix));
    if (x4_is_substitute(mod, file))
        return path;
    /* A folder on the author's disk is often named otherwise than the one that players get. */
    const char *name = root->id && !mod->is_installed ? root->id : root->folder;
    return format_string(chain->arena, "extensions/%s/%s", name ? name : "FOLDER", path);
}

/* x4.md 8.4: the mod's file of that name in any folder, or else of the nearest name. */
static const struct x4_file *nearest_own_file(struct x4_chain *chain, const struct chain_ref *ref,
                                              const char *bare)
{
    const struct x4_file_list *files = &chain->mod->by_bare_path[ref->kind - X4_ACTOR].list;
    const struct x4_file *nearest = NULL;
    struct near_miss miss = near_miss_of(path_name(bare));
    for (size_t i = 0; i < files->files.count && chain_may_try(chain, &miss); i++) {
        struct arena scratch = {.job = chain->arena->job};
        const struct x4_file *file = files->files.items[i];
        if (near_miss_try(&miss, x4_without_ending(&scratch, path_name(file->key))))
            nearest = file;
        arena_clear(&scratch);
    }
    return nearest;
}

static const char *nearest_stock_ref(struct x4_chain *chain, const struct chain_ref *ref,
                                     const char *bare)
{
    static const char *const endings[] = {".xac", ".xsm", ".gz"};
    const char *ending = endings[ref->kind - X4_ACTOR];
    const struct x4_game *game = chain->mod->game;
    if (!game || chain->stock_searches++ >= MOST_STOCK_SEARCHES)
        return NULL;
    struct near_miss miss = near_miss_of(format_string(chain->arena, "%s%s", bare, ending));
    for (size_t i = 0; i < game->stock.added.list.files.count; i++) {
        const char *key = game->stock.added.list.files.items[i]->key;
        if (ends_with(key, ending))
            near_miss_try(&miss, key);
    }
    return miss.best ? x4_without_ending(chain->arena, miss.best) : NULL;
}

/* x4.md 8.4: whether all the files are known that this game path could lead to. */
static bool is_decided(const struct x4_chain *chain, const char *key, const char *folder)
{
    const struct x4_mod *mod = chain->mod;
    if (folder) {
        return names_find(&mod->root_names, folder) != NONE || x4_find_extension(mod, folder) ||
               (mod->game && mod->roots.items[0].manifest.file && !mod->absent_dependency &&
                !x4_is_official(folder));
    }
    return (x4_game_has_assets(mod->game) && !mod->absent_dependency) ||
           !(starts_with(key, "assets/") || starts_with(key, "textures/"));
}

/* x4.md 8.2: a ref that names the extension by its id holds only in a folder of that name. */
static void note_folder(struct x4_chain *chain, const struct chain_ref *ref, const char *folder)
{
    const struct x4_root *root = x4_root_of(chain->mod, ref->file->key);
    if (!folder || chain->has_noted_folder || x4_is_substitute(chain->mod, ref->file) ||
        !root->folder || equal(root->folder, folder))
        return;
    chain->has_noted_folder = true;
    x4_report(chain->arena->job, ref->origin.file, X4_FOLDER_NAME, at_line(ref->origin.line),
              "the mod's refs hold only if it is installed as extensions/%.200s, not as %.200s",
              folder, root->folder);
}

void chain_follow_ref(struct x4_chain *chain, const struct chain_ref *ref)
{
    static const enum rule_id rules[] = {X4_REF_ACTOR, X4_REF_MOTION, X4_REF_TEXTURE};
    static const char *const nouns[] = {"the actor", "the motion", "the texture"};
    if (!ref->origin.file || (ref->file && ref->file->owner == X4_IN_GAME))
        return;
    struct arena *arena = chain->arena;
    const char *key = x4_key(arena, ref->text), *bare = x4_without_ending(arena, key),
               *folder = NULL;
    const char *inner = x4_inside_extension(arena, bare, &folder);
    if (ref->file)
        note_folder(chain, ref, folder);
    if (ref->file || chain_is_stock_link(chain, rules[ref->kind - X4_ACTOR], key))
        return;

    /* A file at that very path that nothing else uses shows that the ref's start is wrong. */
    const struct x4_file *meant =
        x4_tree_get(&chain->mod->by_bare_path[ref->kind - X4_ACTOR], inner ? inner : bare);
    bool has_wrong_start = meant && names_find(&chain->used_files, meant->key) == NONE;
    bool has_ending = ref->kind != X4_TEXTURE && x4_role_of(key) == ref->kind;
    if (!has_wrong_start && !is_decided(chain, key, folder)) {
        chain_leave_unfollowed(chain, nouns[ref->kind - X4_ACTOR], ref->text);
        return;
    }
    meant = meant || has_ending ? meant : nearest_own_file(chain, ref, bare);
    const char *suggestion = meant        ? ref_to(chain, meant)
                             : has_ending ? bare
                                          : nearest_stock_ref(chain, ref, bare);
    if (meant)
        names_add(&chain->suggested_files, meant->key, 0);
    x4_report(arena->job, ref->origin.file, rules[ref->kind - X4_ACTOR], at_line(ref->origin.line),
              "%s %.300s leads to no file%s%s", ref->what, ref->text,
              has_ending ? ", since the game adds the ending" : "",
              did_you_mean(arena, suggestion));
}
