/* The diffuse textures of a package (spec/bem-motion.md 5). */
#include "bem/payload.h"
#include "core/text.h"
#include "scene/package/rigged_package.h"
#include "texture/texture.h"

struct texture_origin {
    struct bem_container *container;
    const struct bem_texture *texture;
};

static bool read_strip(void *reader, uint8_t *bytes, size_t size)
{
    return payload_read(reader, bytes, size);
}

/* bem-motion.md 5: a smaller picture is a stored level, or else is filtered from the last. */
static bool load_package_texture(const struct scene_texture *shown, struct image *image,
                                 struct arena *arena, uint32_t longest_side, const char **fault)
{
    const struct texture_origin *origin = shown->origin;
    const struct bem_texture *texture = origin->texture;
    *fault = "this build cannot decode ASTC";
    if (!texture_is_decodable(texture->format) || !image)
        return texture_is_decodable(texture->format);
    *fault = "its payload is damaged";
    unsigned shift = shift_to_fit(texture->width, texture->height, longest_side);
    uint32_t level = MIN(shift, texture->mips - 1);
    struct payload_reader reader;
    struct texture_stream stream = {texture->format, level_side(texture->width, level),
                                    level_side(texture->height, level), read_strip, &reader};
    bool is_read = payload_open(&reader, origin->container, texture->payload) &&
                   payload_skip(&reader, texture_chain_size(texture->format, texture->width,
                                                            texture->height, level)) &&
                   texture_decode_shrunk(image, arena, &stream, shift - level);
    is_read &= payload_close(&reader);
    const struct job *owner = origin->container->job;
    if (owner->failed)
        return job_fail(arena->job, "%s: %s", shown->name, owner->failure);
    if (!is_read)
        return false;
    image_flip_rows(image);
    return true;
}

const struct scene_texture *package_textures(struct arena *arena,
                                             const struct rigging_request *request)
{
    struct bem_package *package = request->selection->package;
    struct scene_texture *textures = NEW(arena, struct scene_texture, package->texture_count);
    struct texture_origin *origins = NEW(arena, struct texture_origin, package->texture_count);
    if (!textures || !origins)
        return NULL;
    struct names pictures = {.arena = arena};
    for (uint32_t i = 0; i < package->texture_count; i++) {
        const struct bem_texture *texture = &package->textures[i];
        const char *picture = format_string(arena, "%u %u %u %u", texture->payload, texture->format,
                                            texture->width, texture->height);
        uint32_t first = names_add(&pictures, picture, i) ? i : names_find(&pictures, picture);
        origins[i] = (struct texture_origin){&package->container, texture};
        textures[i] = (struct scene_texture){texture->original_name, &origins[MIN(first, i)],
                                             load_package_texture};
    }
    return textures;
}

/* All textures of a slot replace the same one, so any of them tells what it is for. */
static const struct bem_texture *example_of(const struct bem_package *package,
                                            struct bem_texture_entry entry)
{
    if (!entry.is_slot)
        return &package->textures[entry.index];
    const struct bem_rule *rule = &package->slots[entry.index].rule;
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        if (rule->candidates[i].texture != NONE)
            return &package->textures[rule->candidates[i].texture];
    }
    return NULL;
}

const struct bem_texture_entry *diffuse_entry(const struct bem_package *package,
                                              const struct bem_texture_list *list)
{
    const struct bem_texture_entry *first_in_colour = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        const struct bem_texture *texture = example_of(package, list->entries[i]);
        if (texture && ends_with_ignoring_case(texture->original_name, "_D"))
            return &list->entries[i];
        if (texture && texture->srgb && !first_in_colour)
            first_in_colour = &list->entries[i];
    }
    return first_in_colour;
}
