#include "runtime/upload/budget.h"

#include "core/json_write.h"
#include "texture/texture.h"

enum { LISTED = 5, WIDE_SKIN_STRIDE = 32, PACKED_SKIN_STRIDE = 12 };

struct advice {
    const char *text;
    uint64_t bytes_after;
};

static bool repeats_an_earlier_texture(const struct upload *upload, size_t position)
{
    const struct bem_texture *textures = upload->selection->package->textures;
    const struct bem_texture *own = &textures[upload->textures.items[position].index];
    for (size_t i = 0; i < position; i++) {
        const struct bem_texture *other = &textures[upload->textures.items[i].index];
        if (other->payload == own->payload && !strcmp(other->original_name, own->original_name))
            return true;
    }
    return false;
}

static struct advice advise_on_texture(const struct upload *upload, size_t position)
{
    const struct texture_plan *plan =
        &upload->view->textures[upload->textures.items[position].index];
    if (repeats_an_earlier_texture(upload, position))
        return (struct advice){"bind the earlier entry that has the same name and payload", 0};
    struct texture_plan small = *plan;
    while (MAX(small.width, small.height) > ADVISED_SIDE)
        small = halved_plan(small);
    if (small.skip != plan->skip)
        return (struct advice){"scale it down with modref convert --max-side 2048", small.bytes};
    uint64_t as_bc7 = texture_chain_size(TEXTURE_BC7, plan->width, plan->height, plan->mips);
    if (plan->format == TEXTURE_RGBA32 && !plan->converts && as_bc7 < plan->bytes)
        return (struct advice){"compress it as BC7", as_bc7};
    return (struct advice){"halve its sides, as modref convert --fit does, or leave it out if it "
                           "equals the game's own",
                           MIN(halved_plan(*plan).bytes, plan->bytes)};
}

static struct advice advise_on_mesh(const struct bem_mesh *mesh, const struct mesh_upload *item)
{
    if (mesh->index_size == sizeof(uint32_t) && mesh->vertex_count <= UINT16_MAX)
        return (struct advice){"use 16-bit indices",
                               item->bytes - item->index_count * sizeof(uint16_t)};
    if (!mesh->is_static && mesh->streams[BEM_SKIN_STREAM].stride == WIDE_SKIN_STRIDE) {
        uint64_t saved = (uint64_t)mesh->vertex_count * (WIDE_SKIN_STRIDE - PACKED_SKIN_STRIDE);
        return (struct advice){"use the 12-byte skin layout", item->bytes - saved};
    }
    return (struct advice){"decimate it by half", item->bytes / 2};
}

/* Items are numbered textures first, then meshes. */
static uint64_t item_bytes(const struct upload *upload, size_t item)
{
    size_t textures = upload->textures.count;
    return item < textures ? upload->textures.items[item].bytes
                           : upload->meshes.items[item - textures].bytes;
}

static void describe_item(cJSON *list, const struct upload *upload, size_t item)
{
    const struct bem_package *package = upload->selection->package;
    cJSON *json = json_add_object(list, NULL);
    struct advice advice;
    if (item < upload->textures.count) {
        uint32_t index = upload->textures.items[item].index;
        json_add_string(json, "kind", "texture");
        json_add_count(json, "index", index);
        json_add_string(json, "name", package->textures[index].original_name);
        advice = advise_on_texture(upload, item);
    } else {
        const struct mesh_upload *mesh = &upload->meshes.items[item - upload->textures.count];
        json_add_string(json, "kind", "mesh");
        json_add_count(json, "index", mesh->index);
        json_add_string(json, "name", package->target.components[mesh->component].mesh_name);
        advice = advise_on_mesh(&package->meshes[mesh->index], mesh);
    }
    uint64_t bytes = item_bytes(upload, item);
    json_add_count(json, "upload_bytes", bytes);
    json_add_string(json, "advice", advice.bytes_after < bytes ? advice.text : NULL);
    json_add_count(json, "saves_bytes", bytes - advice.bytes_after);
}

void describe_largest(cJSON *object, const struct upload *upload)
{
    size_t largest[LISTED + 1], count = 0;
    for (size_t item = 0; item < upload->textures.count + upload->meshes.count; item++) {
        size_t at = count;
        for (; at > 0 && item_bytes(upload, largest[at - 1]) < item_bytes(upload, item); at--)
            largest[at] = largest[at - 1];
        largest[at] = item;
        count = MIN(count + 1, LISTED);
    }
    cJSON *list = json_add_array(object, "largest");
    for (size_t i = 0; i < count; i++)
        describe_item(list, upload, largest[i]);
}
