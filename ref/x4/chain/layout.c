/* Whether the mod's files lie where the game looks for them (spec/x4.md 8.2). */
#include "core/text.h"
#include "x4/chain/chain.h"

/* x4.md 8.2: a root with a library or an actor has a content.xml, and that lets it load. */
static void check_manifests(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    struct job *job = chain->arena->job;
    bool has_characters = mod->actors.files.count > 0;
    for (size_t i = 0; i < mod->files.files.count; i++)
        has_characters |= x4_role_of(mod->files.files.items[i]->key) >= X4_MACROS;
    for (size_t i = 0; i < mod->roots.count; i++) {
        const struct x4_root *root = &mod->roots.items[i];
        if (root->manifest_fault) {
            x4_report(job, root->manifest.file, X4_MANIFEST_FAULT, at_line(root->manifest.line),
                      "the game will not load the mod by this content.xml: %s",
                      root->manifest_fault);
        } else if (!root->manifest.file && root->folder && has_characters) {
            report(job, X4_MANIFEST_FAULT, AT_ROOT,
                   "there is no %.300scontent.xml, so the game will not load the mod",
                   root->prefix);
        }
    }
}

/* The library that a file has the name of, or nearly; else X4_OTHER. */
static enum x4_role library_meant(const struct x4_file *file)
{
    struct near_miss miss = {path_name(file->key), NULL, 2};
    enum x4_role meant = X4_OTHER;
    for (int library = X4_MACROS; library <= X4_MATERIALS; library++) {
        if (near_miss_try(&miss, x4_library_name((enum x4_role)library)))
            meant = (enum x4_role)library;
    }
    return meant;
}

/* x4.md 8.2: a library that the game does not read is taken for a copy, unless it is a patch and
 * the mod has no other to that library. */
static void check_library_place(struct x4_chain *chain, const struct x4_file *file)
{
    struct arena scratch = {.job = chain->arena->job};
    enum x4_role library = library_meant(file);
    if (library &&
        (x4_role_of(file->key) != library || !x4_patched_extension(&scratch, chain->mod, file))) {
        const char *text = chain->mod->libraries[library].files ? NULL : xml_load(&scratch, file);
        x4_report(scratch.job, file,
                  text && strstr(text, "<diff") ? X4_LIBRARY_MISPLACED : X4_LIBRARY_COPY, AT_ROOT,
                  "the game does not read this file, but only libraries/%s beside content.xml",
                  x4_library_name(library));
    }
    arena_clear(&scratch);
}

void chain_check_layout(struct x4_chain *chain)
{
    check_manifests(chain);
    for (size_t i = 0; i < chain->mod->files.files.count; i++)
        check_library_place(chain, chain->mod->files.files.items[i]);
}

/* x4.md 8.2: a file of a character lies at a path of the game only as a substitute. False if it is
 * at none. */
static bool report_stock_path(struct x4_chain *chain, const struct x4_file *file)
{
    const char *path = x4_path_in_root(chain->mod, file);
    enum x4_role role = x4_role_of(file->key);
    bool is_of_character = role == X4_ACTOR || role == X4_MOTION ||
                           (role == X4_TEXTURE && path && strstr(path, "assets/characters/"));
    if (!path || !is_of_character || x4_is_substitute(chain->mod, file) ||
        !x4_find_in_game(chain->arena, chain->mod, path))
        return false;
    x4_report(chain->arena->job, file, X4_STOCK_PATH, AT_ROOT,
              "the file has the path of one of the game's, but is in no subst_ catalog, so it "
              "replaces nothing");
    return true;
}

/* Whether a substitute replaces a file of the game, or may. */
static bool may_replace(struct x4_chain *chain, const struct x4_file *file)
{
    const struct x4_mod *mod = chain->mod;
    if (!x4_is_substitute(mod, file))
        return false;
    if (x4_replaced_file(chain->arena, mod, file))
        return true;
    const char *path = x4_path_in_root(mod, file), *folder = NULL;
    bool is_decided = !path || (x4_inside_extension(chain->arena, path, &folder)
                                    ? x4_find_extension(mod, folder) != NULL
                                    : x4_game_has_assets(mod->game));
    if (!is_decided)
        chain_leave_unfollowed(chain, "the substitute", path);
    return !is_decided;
}

/* x4.md 8.2: the game loads each actor, and at least one. A broken ref or a lost patch explains an
 * actor that it does not load, and has been reported. */
void chain_check_unused(struct x4_chain *chain)
{
    const struct x4_mod *mod = chain->mod;
    struct x4_file_list unused = {0};
    for (size_t i = 0; i < mod->files.files.count; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        if (names_find(&chain->used_files, file->key) == NONE &&
            names_find(&chain->suggested_files, file->key) == NONE &&
            !report_stock_path(chain, file) && x4_role_of(file->key) == X4_ACTOR &&
            !may_replace(chain, file))
            x4_list_add(chain->arena, &unused, file);
    }
    if (!unused.files.count || mod->form == X4_PAIR || mod->libraries[X4_MACROS].is_incomplete)
        return;
    if (unused.files.count == mod->actors.files.count) {
        x4_report(chain->arena->job, unused.files.items[0], X4_NO_EFFECT, AT_ROOT,
                  "no macro names this actor or any other of the mod, and none replaces one of the "
                  "game's, so the game shows none");
        return;
    }
    for (size_t i = 0; i < unused.files.count; i++) {
        x4_report(chain->arena->job, unused.files.items[i], X4_ACTOR_UNUSED, AT_ROOT,
                  "no macro names this actor, and it replaces none of the game's");
    }
}
