/* A mod's library, then perhaps a NUL and the game's. A selector finds the same with the index as
 * without it, and the chain of any mod can be followed. */
#include "x4_mods.h"

#include "x4/document.h"

static void compare_searches(struct job *job, enum x4_role library, const struct x4_file *patch,
                             const struct x4_file *base)
{
    struct x4_document document;
    xmlNode *root = xml_read(&job->arena, patch);
    if (!root || !x4_document_start(&document, &job->arena, library, base) || document.lacks_base)
        return;
    x4_document_patch(&document, patch, root);
    for (xmlNode *item = xmlFirstElementChild(root); item; item = xmlNextElementSibling(item)) {
        const char *selector = xml_attribute(item, "sel");
        if (!selector)
            continue;
        struct x4_match indexed = x4_select(&document, selector);
        document.xpath.avoids_index = true;
        struct x4_match plain = x4_select(&document, selector);
        document.xpath.avoids_index = false;
        FUZZ_REQUIRE(job->failed || (indexed.count == plain.count && indexed.node == plain.node));
    }
}

static void read_as_mod(struct job *job, const struct x4_file *patch, const struct x4_file *base)
{
    static const char *const paths[] = {"assets/a_head.xac", "assets/b_head.xac",
                                        "odd.xac",           "assets/a_body.xac",
                                        "assets/idle.xsm",   "assets/a_diff.gz"};
    struct source nothing = source_from_memory(job, "", 0);
    struct x4_file assets[COUNT_OF(paths)];
    struct x4_file_list own = {0}, stock = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assets[i] = file_in_memory(paths[i], &nothing);
        x4_list_add(&job->arena, &own, &assets[i]);
    }
    x4_list_add(&job->arena, &own, patch);
    x4_list_add(&job->arena, &stock, base);

    struct x4_game game = {.folder = "game"};
    struct x4_mod mod = {.name = "fuzz", .game = &game};
    x4_gather(&game.stock, &job->arena, &stock, NULL);
    x4_gather(&mod.contents, &job->arena, &own, NULL);
    x4_assemble(&mod, &job->arena, (struct file_identity){0});
    x4_verify(job, &mod, X4_JUDGE_ATTRIBUTES);
    require_sound_mod(job, &mod);
}

void fuzz_xml(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source halves[2];
    split_at_nul(&job, data, size, halves);
    const char *text = copy_text(&job.arena, (const char *)data, (size_t)halves[0].size);
    enum x4_role library = strstr(text, "material")     ? X4_MATERIALS
                           : strstr(text, "animation")  ? X4_COMPONENTS
                           : strstr(text, "characters") ? X4_POOLS
                                                        : X4_MACROS;
    const char *path = format_string(&job.arena, "libraries/%s", x4_library_name(library));
    struct x4_file patch = file_in_memory(path, &halves[0]),
                   base = file_in_memory(path, &halves[1]);
    base.owner = X4_IN_GAME;
    read_as_mod(&job, &patch, base.size ? &base : NULL);
    compare_searches(&job, library, &patch, &base);
    job_end(&job);
}
