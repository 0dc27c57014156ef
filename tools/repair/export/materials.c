/* Materials, and their textures as PNG. */
#include "repair/export/exporter.h"

#include "viewer/raster/raster.h"

#include <math.h>

/* glTF's normal maps have all of X, Y and Z. */
static void rebuild_z(struct image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        struct rgba *pixel = &image->pixels[i];
        double x = pixel->r / 127.5 - 1, y = pixel->g / 127.5 - 1;
        pixel->b = (uint8_t)lround(127.5 * (1 + sqrt(fmax(0, 1 - x * x - y * y))));
        pixel->a = UINT8_MAX;
    }
}

/* In the file's pieces; NULL if the picture cannot be had. Only one is held at a time. */
static const uint8_t *make_png(struct exporter *exporter, const struct scene_texture *texture,
                               bool lacks_z, size_t *size)
{
    struct arena scratch = {.job = exporter->job};
    struct image image;
    const char *fault;
    const uint8_t *png = NULL;
    job_progress(exporter->job, texture->name, 0, 1);
    if (texture->load(texture, &image, &scratch, exporter->longest_side, &fault)) {
        if (lacks_z)
            rebuild_z(&image);
        png = image_to_png(&exporter->glb.pieces, &image, size);
    } else if (!exporter->job->failed) {
        leave_out(exporter, fault, "texture %s", texture->name);
    }
    arena_clear(&scratch);
    job_progress(exporter->job, texture->name, 1, 1);
    return png;
}

/* The file's texture, or NONE. */
static uint32_t add_texture(struct exporter *exporter, const struct scene_texture *texture,
                            bool lacks_z)
{
    struct glb *glb = &exporter->glb;
    const char *key = format_string(exporter->arena, "%p %d", texture->origin, lacks_z);
    uint32_t index = names_find(&exporter->textures, key);
    if (index != NONE || exporter->job->failed)
        return index;
    size_t size;
    const uint8_t *png = make_png(exporter, texture, lacks_z, &size);
    if (!png)
        return NONE;
    cJSON *image = glb_add(glb, GLB_IMAGES, &index);
    json_add_string(image, "name", exported_name(exporter, texture->name));
    json_add_string(image, "mimeType", "image/png");
    json_add_count(image, "bufferView", glb_add_view(glb, png, size, GLB_NO_TARGET));
    json_add_count(glb_add(glb, GLB_TEXTURES, NULL), "source", index);
    json_add_string(json_get(exporter->job->result, "textures"), NULL, texture->name);
    names_add(&exporter->textures, key, index);
    return index;
}

static void use_texture(cJSON *parent, const char *key, uint32_t texture)
{
    if (texture != NONE)
        json_add_count(json_add_object(parent, key), "index", texture);
}

/* As `convert` decides it (upload.md 3.3), and so never by a guess. */
static enum normal_encoding encoding_of(struct exporter *exporter,
                                        const struct bem_package *package,
                                        const struct bem_texture *texture)
{
    enum normal_encoding encoding;
    bool is_known = find_normal(&encoding, package, texture, &exporter->labels) == NO_RULE;
    if (is_known &&
        (encoding != NOT_A_NORMAL_MAP || !may_be_normal_map(package, texture, &exporter->labels)))
        return encoding;
    leave_out(exporter, "its encoding is not known; give --normal NAME=ENCODING",
              "the use of %s as a normal map", texture->original_name);
    return NOT_A_NORMAL_MAP;
}

/* Adds every texture that the package binds to a material, and lists them in its `extras`. Gives
 * the first normal map, or NONE. */
static uint32_t add_bound_textures(struct exporter *exporter, cJSON *json,
                                   const struct package_alternatives *package,
                                   const struct bem_texture_list *list)
{
    uint32_t normal_map = NONE;
    cJSON *names = json_add_array(json_add_object(json, "extras"), "textures");
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t bound = bem_bound_texture(package->selection, list->entries[i]);
        if (bound == NONE)
            continue;
        const struct bem_package *source = package->selection->package;
        enum normal_encoding encoding = encoding_of(exporter, source, &source->textures[bound]);
        uint32_t texture = add_texture(exporter, &package->textures[bound], encoding == NORMAL_XY);
        json_add_string(names, NULL, package->textures[bound].name);
        if (encoding != NOT_A_NORMAL_MAP && normal_map == NONE)
            normal_map = texture;
    }
    return normal_map;
}

static cJSON *describe_material(struct exporter *exporter, const struct exported_actor *actor,
                                const struct mesh *mesh, uint32_t material)
{
    const struct surface *surface = &actor->actor->surfaces[material];
    const struct bem_texture_list *bound =
        actor->package ? actor->package->materials[material].textures : NULL;
    const char *name = actor->model->materials[material].name;
    cJSON *json = json_new_object(exporter->arena);
    json_add_string(json, "name", exported_name(exporter, name));
    cJSON *shading = json_add_object(json, "pbrMetallicRoughness");
    json_add_count(shading, "metallicFactor", 0);
    json_add_bool(json, "doubleSided", surface->is_two_sided);
    json_add_string(json, "alphaMode", surface->cuts_out ? "MASK" : "OPAQUE");

    uint32_t diffuse = surface->diffuse ? add_texture(exporter, surface->diffuse, false) : NONE;
    uint32_t normal_map =
        bound && bound->count ? add_bound_textures(exporter, json, actor->package, bound) : NONE;
    if (mesh->uvs)
        use_texture(shading, "baseColorTexture", diffuse);
    else if (diffuse != NONE)
        leave_out(exporter, "a mesh that has it lacks UVs", "the base colour of material %s", name);
    if (mesh->uvs && mesh->normals)
        use_texture(json, "normalTexture", normal_map);
    else if (normal_map != NONE)
        leave_out(exporter, "a mesh that has it lacks UVs or normals",
                  "the normal map of material %s", name);
    return json;
}

/* A package has a material for each draw, and those that come out alike are one in the file. */
uint32_t add_material(struct exporter *exporter, const struct exported_actor *actor,
                      const struct mesh *mesh, uint32_t material)
{
    const cJSON *member, *json = describe_material(exporter, actor, mesh, material);
    const char *text = json_print(exporter->arena, json);
    uint32_t index = text ? names_find(&exporter->materials, text) : NONE;
    if (!text || index != NONE)
        return index;
    cJSON *added = glb_add(&exporter->glb, GLB_MATERIALS, &index);
    cJSON_ArrayForEach (member, json)
        json_add_copy(added, member->string, member);
    names_add(&exporter->materials, text, index);
    return index;
}
