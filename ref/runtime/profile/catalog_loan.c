/* spec/runtime.md 1.4: a catalog beside native metadata or a preview pack of the same character. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

static bool agree(const struct game_renderer *listed, const struct game_renderer *fuller)
{
    bool is_same = has_mesh_and_bones_of(listed, fuller) &&
                   mesh_index_count(&listed->mesh) == mesh_index_count(&fuller->mesh) &&
                   listed->materials.count == fuller->materials.count;
    for (size_t i = 0; is_same && i < listed->materials.count; i++)
        is_same = equal(listed->materials.items[i].name, fuller->materials.items[i].name);
    return is_same;
}

static void lend_colour_spaces(struct arena *scratch, const struct game_material *listed,
                               struct game_material *fuller)
{
    struct names spaces = {.arena = scratch};
    for (size_t i = 0; i < listed->textures.count; i++) {
        names_add(&spaces, listed->textures.items[i].asset.name,
                  listed->textures.items[i].colour_space);
    }
    for (size_t i = 0; i < fuller->textures.count; i++) {
        struct game_texture *texture = &fuller->textures.items[i];
        uint32_t space = names_find(&spaces, texture->asset.name);
        if (!texture->colour_space && space != NONE)
            texture->colour_space = (enum colour_space)space;
    }
}

/* Gives the first mesh that the two describe differently, or NULL. */
static const char *lend_to_resource(struct arena *scratch, const struct game_resource *listed,
                                    const struct game_resource *fuller)
{
    struct names paths = {.arena = scratch};
    for (uint32_t i = 0; i < fuller->renderers.count; i++)
        names_add(&paths, fuller->renderers.items[i].path, i);
    for (size_t i = 0; i < listed->renderers.count; i++) {
        const struct game_renderer *part = &listed->renderers.items[i];
        uint32_t found = names_find(&paths, part->path);
        if (found == NONE && game_names_hold(&fuller->unlisted_meshes, part->mesh.asset.name))
            continue;
        if (found == NONE || !agree(part, &fuller->renderers.items[found]))
            return part->mesh.asset.name;
        struct game_renderer *taker = &fuller->renderers.items[found];
        taker->mesh.is_rigid |= part->mesh.is_rigid;
        taker->mesh.has_normals |= part->mesh.has_normals;
        for (size_t slot = 0; slot < part->materials.count; slot++)
            lend_colour_spaces(scratch, &part->materials.items[slot],
                               &taker->materials.items[slot]);
    }
    return NULL;
}

void catalog_lend(struct game_profile *catalog, struct game_profile *fuller, struct job *job)
{
    struct arena scratch = {.job = job};
    const char *disputed = NULL;
    for (size_t i = 0; i < catalog->resources.count && !disputed; i++) {
        const struct game_resource *listed = &catalog->resources.items[i];
        const struct game_resource *own = profile_resource(fuller, listed->name, BEM_WINDOWS);
        disputed = own ? lend_to_resource(&scratch, listed, own) : NULL;
    }
    arena_clear(&scratch);
    if (disputed) {
        catalog->disputed_mesh = fuller->disputed_mesh = disputed;
    } else {
        fuller->baseline = catalog->baseline;
        fuller->revision = catalog->revision;
    }
}
