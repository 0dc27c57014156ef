/* The container is not written by bem_write_package, which would merge the equal payloads. Each is
 * compressed once and stored as often as the recipe asks. */
#include "packages/recipe.h"

#include <stdlib.h>
#include <zstd.h>

enum { MINOR = 5 };

static struct stored_payload compress_content(struct bytes content)
{
    struct stored_payload stored = store_payload(content, ZSTD_CLEVEL_DEFAULT);
    bytes_free(&content);
    return stored;
}

struct bytes recipe_package(const struct recipe *recipe)
{
    enum { TEXTURE = MESH_PAYLOADS, FIRST_DELTA };
    uint32_t channels = recipe_channels(recipe), count = 0;
    struct stored_payload distinct[FIRST_DELTA + RECIPE_MAX_CHANNELS];
    for (int i = 0; i < MESH_PAYLOADS; i++)
        distinct[i] = compress_content(mesh_content(recipe, i));
    distinct[TEXTURE] = compress_content(texture_content(recipe));
    for (uint32_t i = 0; i < channels; i++)
        distinct[FIRST_DELTA + i] = compress_content(delta_content(recipe, i));

    uint32_t of_meshes = recipe->components * MESH_PAYLOADS;
    struct stored_payload *all = calloc(of_meshes + recipe->textures + channels, sizeof *all);
    if (!all)
        abort();
    for (uint32_t i = 0; i < of_meshes; i++)
        all[count++] = distinct[i % MESH_PAYLOADS];
    for (uint32_t i = 0; i < recipe->textures; i++)
        all[count++] = distinct[TEXTURE];
    for (uint32_t i = 0; i < channels; i++)
        all[count++] = distinct[FIRST_DELTA + i];
    struct bytes manifest = recipe_manifest(recipe);
    struct bytes package = wrap_container(MINOR, manifest, all, count);

    bytes_free(&manifest);
    free(all);
    for (uint32_t i = 0; i < FIRST_DELTA + channels; i++)
        bytes_free(&distinct[i].bytes);
    return package;
}
