/* Materials, and the pictures of their base colour (spec/gltf.md 5). */
#include "gltf/reader.h"

#include <math.h>

const struct gltf_mapping GLTF_PLAIN_MAPPING = {0, {{1, 0, 0}, {0, 1, 0}}};

/* gltf.md 7: views may overlap, and decoding a picture costs far more than copying it. */
enum { COST_OF_IMAGE_BYTE = 8 };

/* Gives the first image that is the same file or view. A file that is missing, or outside the
 * folder, is a fault of that image alone. */
static uint32_t read_image(struct gltf_reader *reader, struct gltf_image *image, struct field field,
                           struct gltf_folder *folder, struct names *identities)
{
    const char *name = gltf_name(gltf_member(&field, "name"));
    const char *uri = gltf_text(gltf_member(&field, "uri"), NULL);
    struct gltf_resource found = {0};
    if (uri) {
        found = gltf_locate(reader->arena, folder, uri);
        name = starts_with(uri, "data:") ? name : format_string(reader->arena, "%.200s", uri);
    } else {
        struct field view = gltf_required(&field, "bufferView");
        gltf_open_view(reader, view, &found.bytes, NULL);
        found.identity = format_string(reader->arena, "view %u", gltf_integer(view, 0));
    }
    *image =
        (struct gltf_image){name ? name : format_string(reader->arena, "images[%u]", field.index),
                            found.bytes.start, (size_t)found.bytes.size, found.path, found.fault};
    if (found.identity && !names_add(identities, found.identity, field.index))
        return names_find(identities, found.identity);
    gltf_spend(reader, field, COST_OF_IMAGE_BYTE * found.bytes.size);
    return field.index;
}

/* Gives, for each image, the one that stands for it. */
static const uint32_t *read_images(struct gltf_reader *reader, struct gltf *file,
                                   struct gltf_folder *folder)
{
    const struct gltf_list *images = &reader->document->images;
    struct names identities = {.arena = reader->arena};
    uint32_t *firsts = NEW(reader->arena, uint32_t, images->count);
    file->images = NEW(reader->arena, struct gltf_image, images->count);
    file->image_count = images->count;
    for (uint32_t i = 0; i < images->count && !reader->job->failed; i++) {
        firsts[i] = read_image(reader, &file->images[i], gltf_item(reader->job, images, i), folder,
                               &identities);
    }
    return firsts;
}

static struct field object_in(const struct field *owner, const char *key)
{
    return gltf_object(gltf_member(owner, key));
}

/* gltf.md 5.2: KHR_texture_transform scales, then turns, then shifts the coordinates. */
static struct gltf_mapping read_mapping(const struct field *use)
{
    struct field extensions = object_in(use, "extensions");
    struct field transform = object_in(&extensions, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    double angle = gltf_number(gltf_member(&transform, "rotation"), 0);
    gltf_numbers(gltf_member(&transform, "offset"), offset, 2);
    gltf_numbers(gltf_member(&transform, "scale"), scale, 2);
    uint32_t set = gltf_integer(gltf_member(use, "texCoord"), 0);
    return (struct gltf_mapping){gltf_integer(gltf_member(&transform, "texCoord"), set),
                                 {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                                  {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}}};
}

/* gltf.md 5.1: the picture is the baseColorTexture, else the older diffuseTexture. */
static uint32_t read_base_colour(const struct gltf_document *document, const struct field *material,
                                 struct gltf_mapping *mapping)
{
    struct field extensions = object_in(material, "extensions");
    struct field metallic = object_in(material, "pbrMetallicRoughness");
    struct field glossy = object_in(&extensions, "KHR_materials_pbrSpecularGlossiness");
    struct field use = object_in(&metallic, "baseColorTexture");
    if (!use.json)
        use = object_in(&glossy, "diffuseTexture");
    *mapping = read_mapping(&use);
    if (!use.json)
        return NONE;
    struct field texture = gltf_follow(gltf_required(&use, "index"), &document->textures);
    return gltf_follow(gltf_member(&texture, "source"), &document->images).index;
}

struct gltf_mapping *gltf_read_materials(struct gltf_reader *reader, struct gltf *file,
                                         struct gltf_folder *folder)
{
    const struct gltf_list *materials = &reader->document->materials;
    const uint32_t *first_images = read_images(reader, file, folder);
    struct gltf_mapping *mappings = NEW(reader->arena, struct gltf_mapping, materials->count);
    file->materials = NEW(reader->arena, struct gltf_material, materials->count);
    file->model.materials = NEW(reader->arena, struct material, materials->count);
    file->model.material_count = materials->count;
    for (uint32_t i = 0; i < materials->count && !reader->job->failed; i++) {
        struct field material = gltf_item(reader->job, materials, i);
        const char *name = gltf_name(gltf_member(&material, "name"));
        const char *alpha = gltf_text(gltf_member(&material, "alphaMode"), "OPAQUE");
        uint32_t image = read_base_colour(reader->document, &material, &mappings[i]);
        file->materials[i] = (struct gltf_material){image == NONE ? NONE : first_images[image],
                                                    !equal(alpha, "OPAQUE")};
        file->model.materials[i] =
            (struct material){.name = name ? name : "",
                              .diffuse_texture = image == NONE ? NULL : file->images[image].name,
                              .two_sided = gltf_flag(gltf_member(&material, "doubleSided"))};
    }
    return reader->job->failed ? NULL : mappings;
}
