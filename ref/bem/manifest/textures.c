/* spec/bem.md 8: textures. Their formats and sizes are those of texture/texture.h. */
#include "bem/manifest/reader.h"
#include "texture/texture.h"

enum {
    LONGEST_SIDE = 32768,
    LONGEST_PHONE_SIDE = 8192,
    MOST_MIPS = 16,
    MOST_MIPS_WHEN_WAIVED = 32
};

/* bem.md 8.1: no dimension is 0, a side is at most 32768, and there are at most 16 mips. The sides
 * of a BC texture are multiples of 4. */
static bool check_dimensions(struct field object, const struct bem_texture *texture)
{
    uint32_t width = texture->width, height = texture->height, mips = texture->mips;
    const struct texture_layout *layout = texture_layout(texture->format);
    if (width == 0 || height == 0 || mips == 0 || mips > MOST_MIPS_WHEN_WAIVED) {
        report_field(object, BEM_TEXTURE_DIMENSIONS, "the texture is %ux%u with %u mips", width,
                     height, mips);
        return false;
    }
    if (MAX(width, height) > LONGEST_SIDE || mips > MOST_MIPS) {
        report_field(object, BEM_TEXTURE_DIMENSION_LIMIT,
                     "%ux%u with %u mips is over 32768 a side or 16 mips", width, height, mips);
    } else if (layout && layout->is_bc && (width % 4 != 0 || height % 4 != 0)) {
        report_field(object, BEM_TEXTURE_DIMENSION_LIMIT,
                     "the sides of a BC texture are multiples of 4, not %ux%u", width, height);
    } else {
        return true;
    }
    return waived(object.job, BEM_TEXTURE_DIMENSION_LIMIT);
}

/* bem.md 8.2: a texture takes at most 64 MiB, or 256 MiB from 1.2, and its mips should end at the
 * first 1x1 level. Gives the size, or 0 if it is broken. */
static uint64_t check_size(const struct reader *reader, struct field object,
                           const struct bem_texture *texture)
{
    uint64_t size =
        texture_chain_size(texture->format, texture->width, texture->height, texture->mips);
    uint64_t most = reader->package->limits.texture_bytes;
    uint32_t longest = MAX(texture->width, texture->height);
    if (size >= 4 * GIB) {
        report_field(object, BEM_TEXTURE_REPRESENTATION, "a texture of %ux%u takes 4 GiB or more",
                     texture->width, texture->height);
        return 0;
    }
    if (size > most) {
        report_field(object, BEM_TEXTURE_LIMIT,
                     "the texture takes %s bytes; version 1.%u allows %s", grouped(size),
                     reader->minor, size_text(most));
    }
    if (longest >> (texture->mips - 1) == 0) {
        report_field(member(&object, "mips"), BEM_TEXTURE_MIPS,
                     "%u mips run past the 1x1 level of a %ux%u texture", texture->mips,
                     texture->width, texture->height);
    }
    if (longest > LONGEST_PHONE_SIDE || size > 64 * MIB)
        report_field(object, BEM_TEXTURE_PHONE, "the texture is %ux%u and takes %s", texture->width,
                     texture->height, size_text(size));
    return size;
}

/* bem.md 8.1: a texture has a known format, and an R8 one is not sRGB. */
static void read_texture(const struct reader *reader, struct field object,
                         struct bem_texture *texture)
{
    texture->payload = NONE;
    if (!is_object(object))
        return;
    struct field format = member(&object, "format"), srgb = member(&object, "srgb");
    bool has_format = read_u32(format, &texture->format);
    if (has_format && !texture_layout(texture->format)) {
        report_field(format, BEM_TEXTURE_FORMAT, "format %u is not supported", texture->format);
        has_format = false;
    }
    read_bool(srgb, &texture->srgb);
    if (texture->srgb && texture->format == TEXTURE_R8)
        report_field(srgb, BEM_TEXTURE_SRGB, "an R8 texture is marked sRGB");

    bool has_dimensions = read_u32(member(&object, "width"), &texture->width);
    has_dimensions &= read_u32(member(&object, "height"), &texture->height);
    has_dimensions &= read_u32(member(&object, "mips"), &texture->mips);
    has_dimensions = has_dimensions && check_dimensions(object, texture);

    uint64_t size = has_format && has_dimensions ? check_size(reader, object, texture) : 0;
    texture->payload = read_sized_pid(reader, member(&object, "payload"), size);
    texture->original_name = read_str(member(&object, "original_name"));
    texture->semantic = cJSON_GetStringValue(json_get(object.json, "semantic"));
    texture->normal_encoding = cJSON_GetStringValue(json_get(object.json, "normal_encoding"));
}

/* bem.md 2.6: a single-model ZIP should have no textures. */
void bem_check_zip_textures(const struct bem_package *package)
{
    if (package->container.kind == BEM_ZIP && package->texture_count)
        report(package->container.job, BEM_ZIP_TEXTURES, at_key(&AT_ROOT, "textures"),
               "this single-model ZIP has textures, which the game misreads");
}

void read_textures(struct reader *reader, struct field list)
{
    struct bem_package *package = reader->package;
    package->textures =
        NEW_ITEMS(reader->arena, struct bem_texture, &list, &package->texture_count);
    bem_check_zip_textures(package);
    JSON_FOR_EACH (item, &list)
        read_texture(reader, item, &package->textures[item.index]);
}
