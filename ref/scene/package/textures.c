/* The diffuse textures of a package (spec/bem-motion.md 5). */
#include "bem/payload.h"
#include "core/text.h"
#include "scene/package/rigged_package.h"
#include "scene/quiet.h"
#include "texture/texture.h"

struct texture_origin {
    const char *path;
    const struct bem_texture *texture;
};

/* A container serves one thread, so the package is opened anew. */
static uint8_t *read_top_level(struct job *job, const struct texture_origin *origin)
{
    const struct bem_texture *texture = origin->texture;
    uint64_t size = texture_level_size(texture->format, texture->width, texture->height);
    struct source *source = NEW(&job->arena, struct source, 1);
    struct bem_container *container = NEW(&job->arena, struct bem_container, 1);
    if (job->failed || !source_open_file(source, &job->arena, origin->path) ||
        !bem_read_container(container, &job->arena, source) ||
        texture->payload >= container->payload_count ||
        container->payloads[texture->payload].size < size)
        return NULL;
    return bem_load_payload(container, &job->arena, texture->payload);
}

static void turn_upside_down(struct image *image)
{
    for (uint32_t y = 0; y < image->height / 2; y++) {
        struct rgba *upper = image_at(image, 0, y);
        struct rgba *lower = image_at(image, 0, image->height - 1 - y);
        for (uint32_t x = 0; x < image->width; x++) {
            struct rgba kept = upper[x];
            upper[x] = lower[x];
            lower[x] = kept;
        }
    }
}

static bool load_package_texture(const struct scene_texture *shown, struct image *image,
                                 struct arena *arena, const char **fault)
{
    const struct texture_origin *origin = shown->origin;
    const struct bem_texture *texture = origin->texture;
    *fault = "this build cannot decode ASTC";
    if (!texture_is_decodable(texture->format))
        return false;
    *fault = "the package has changed since it was read";
    struct arena scratch = {.job = arena->job};
    struct job *quiet = start_quiet_job(&scratch);
    const uint8_t *bytes = quiet ? read_top_level(quiet, origin) : NULL;
    bool is_decoded =
        quiet && take_over_failure(arena->job, quiet, shown->name) && bytes &&
        texture_decode(image, arena, texture->format, texture->width, texture->height, bytes);
    arena_clear(&scratch);
    if (is_decoded)
        turn_upside_down(image);
    return is_decoded;
}

const struct scene_texture *package_textures(struct arena *arena,
                                             const struct rigging_request *request)
{
    const struct bem_package *package = request->selection->package;
    struct scene_texture *textures = NEW(arena, struct scene_texture, package->texture_count);
    struct texture_origin *origins = NEW(arena, struct texture_origin, package->texture_count);
    if (!textures || !origins)
        return NULL;
    for (uint32_t i = 0; i < package->texture_count; i++) {
        origins[i] = (struct texture_origin){request->path, &package->textures[i]};
        textures[i] = (struct scene_texture){package->textures[i].original_name, &origins[i],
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
