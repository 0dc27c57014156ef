/* The triangles and textures of a preview pack (spec/bem-motion.md 1.5). */
#include "core/source.h"
#include "core/text.h"
#include "scene/rig_preview.h"
#include "texture/texture.h"

#include <math.h>

enum { POSITION_SIZE = 12, UV_SIZE = 8, INDEX_SIZE = 4 };

struct pack {
    const struct profile_reader *fields;
    struct arena *scratch;
    struct rig *rig;
    const struct field *meshes, *renderers;
    struct scene_texture *textures;
    struct names texture_ids;
    LIST(struct material) materials;
    LIST(struct surface) surfaces;
};

struct stored_texture {
    const char *path; /* NULL if the pack lacks the file */
    uint32_t format, width, height, mips;
};

/* NULL if there is no such file. */
static const char *payload_path(const struct profile_reader *fields, struct field field)
{
    struct arena *arena = fields->arena;
    const char *below = forward_slashes(arena, profile_text(fields, field));
    const char *folder = path_folder(arena, fields->label), *path = path_join(arena, folder, below);
    bool is_inside = path_stays_inside(below);
    if (is_inside && file_facts(path).kind != FILE_REGULAR)
        return NULL;
    return profile_require(fields, field, is_inside && path_lies_inside(arena, folder, path),
                           "a file inside the pack")
               ? path
               : NULL;
}

static bool read_strip(void *rest, uint8_t *bytes, size_t size)
{
    struct source *source = rest;
    if (!source_read(source, 0, bytes, size))
        return false;
    source->start += size;
    source->size -= size;
    return true;
}

static bool load_texture(const struct scene_texture *shown, struct image *image,
                         struct arena *arena, uint32_t longest_side, const char **fault)
{
    const struct stored_texture *texture = shown->origin;
    uint32_t format = texture->format, width = texture->width, height = texture->height;
    *fault = !texture->path                  ? "the preview pack lacks its file"
             : !texture_is_decodable(format) ? "this build cannot decode ASTC"
                                             : NULL;
    struct source file;
    if (*fault || !source_open_file(&file, arena, texture->path))
        return false;
    *fault = "its file has not the size that pack.json implies";
    if (file.size != texture_chain_size(format, width, height, texture->mips))
        return false;
    if (!image)
        return true;
    unsigned shift = shift_to_fit(width, height, longest_side);
    uint32_t level = MIN(shift, texture->mips - 1);
    uint64_t skipped = texture_chain_size(format, width, height, level);
    struct source rest = source_slice(&file, skipped, file.size - skipped);
    struct texture_stream stream = {format, level_side(width, level), level_side(height, level),
                                    read_strip, &rest};
    if (!texture_decode_shrunk(image, arena, &stream, shift - level))
        return false;
    image_flip_rows(image);
    return true;
}

static uint32_t read_up_to(const struct profile_reader *fields, struct field field, uint32_t most)
{
    uint32_t value = profile_count(fields, field);
    profile_require(fields, field, value >= 1 && value <= most,
                    format_string(fields->arena, "from 1 to %" PRIu32, most));
    return value;
}

static void read_textures(struct pack *pack, struct field list)
{
    static const uint32_t formats[] = {TEXTURE_BC7, TEXTURE_RGBA32, TEXTURE_ASTC_6X6};
    const struct profile_reader *fields = pack->fields;
    struct stored_texture *stored = NEW(fields->arena, struct stored_texture, field_size(&list));
    pack->textures = NEW(fields->arena, struct scene_texture, field_size(&list));
    JSON_FOR_EACH (item, &list) {
        if (list.job->failed)
            return;
        struct stored_texture *texture = &stored[item.index];
        texture->path = payload_path(fields, member(&item, "payload"));
        texture->format =
            formats[profile_word(fields, member(&item, "format"),
                                 WORDS("BC7", "RGBA32", "ASTC_6x6"), "BC7, RGBA32 or ASTC_6x6")];
        texture->width = read_up_to(fields, member(&item, "width"), TEXTURE_FILE_MAX_SIDE);
        texture->height = read_up_to(fields, member(&item, "height"), TEXTURE_FILE_MAX_SIDE);
        texture->mips = read_up_to(fields, member(&item, "mips"), 15);
        pack->textures[item.index] = (struct scene_texture){
            profile_text(fields, member(&item, "name")), texture, load_texture};
        names_add(&pack->texture_ids, profile_text(fields, member(&item, "id")), item.index);
    }
}

/* The file that a mesh names under `key`, which must have that size. NULL if the job has failed. */
static const uint8_t *load_payload(struct pack *pack, const struct field *mesh, const char *key,
                                   uint64_t size)
{
    struct field payloads = member(mesh, "payloads"), field = member(&payloads, key);
    const char *path = payload_path(pack->fields, field);
    const char *wanted = format_string(pack->scratch, "a file of %s bytes", grouped(size));
    if (!profile_require(pack->fields, field, path && file_facts(path).size == size, wanted))
        return NULL;
    struct source file;
    return source_open_file(&file, pack->scratch, path) && file.size == size
               ? source_load_binary(&file, pack->scratch, 0, size)
               : NULL;
}

/* Gives the stored UVs; NULL if the job has failed. */
static const uint8_t *read_triangles(struct pack *pack, struct mesh *mesh,
                                     const struct field *record, uint64_t index_count)
{
    struct arena *arena = pack->fields->arena;
    uint64_t count = profile_count(pack->fields, member(record, "vertex_count"));
    const uint8_t *positions = load_payload(pack, record, "positions", count * POSITION_SIZE);
    const uint8_t *uvs = load_payload(pack, record, "uvs", count * UV_SIZE);
    const uint8_t *indices = load_payload(pack, record, "indices", index_count * INDEX_SIZE);
    if (!positions || !uvs || !indices)
        return NULL;
    mesh->positions = NEW(arena, float, 3 * count);
    mesh->uvs = NEW(arena, float, 2 * count);
    mesh->triangles = NEW(arena, uint32_t, index_count);
    bool is_sound = mesh->positions && mesh->uvs && mesh->triangles;
    for (size_t i = 0; is_sound && i < 3 * count; i++) {
        mesh->positions[i] = load_f32(positions + sizeof(float) * i);
        is_sound = isfinite(mesh->positions[i]);
    }
    for (size_t i = 0; is_sound && i < index_count; i++) {
        mesh->triangles[i] = load_u32(indices + INDEX_SIZE * i);
        is_sound = mesh->triangles[i] < count;
    }
    mesh->vertex_count = (uint32_t)count;
    mesh->triangle_count = (uint32_t)(index_count / 3);
    return profile_require(pack->fields, member(record, "payloads"), is_sound,
                           "finite positions, and indices below vertex_count")
               ? uvs
               : NULL;
}

struct base_map {
    const struct scene_texture *texture;
    float scale[2], offset[2];
};

static void read_pair(const struct profile_reader *fields, struct field field, float pair[2])
{
    for (int i = 0; field.json && i < 2; i++) {
        struct field item = member(&field, i ? "Y" : "X");
        if (profile_require(fields, item,
                            cJSON_IsNumber(item.json) && fabs(item.json->valuedouble) < 0x1p127,
                            "an f32"))
            pair[i] = (float)item.json->valuedouble;
    }
}

static struct base_map base_map_of(const struct pack *pack, const struct field *material)
{
    struct base_map map = {.scale = {1, 1}};
    struct field textures = member(material, "textures");
    JSON_FOR_EACH (item, &textures) {
        struct field id = member(&item, "id");
        if (!cJSON_IsString(id.json) ||
            !equal(member(&item, "property").json->valuestring, "_BaseMap"))
            continue;
        uint32_t index = names_find(&pack->texture_ids, id.json->valuestring);
        map.texture = index == NONE ? NULL : &pack->textures[index];
        read_pair(pack->fields, member(&item, "scale"), map.scale);
        read_pair(pack->fields, member(&item, "offset"), map.offset);
    }
    return map;
}

/* Such a part only darkens what is behind it. */
static bool is_overlay_shadow(const struct field *renderer)
{
    struct field materials = member(renderer, "materials");
    JSON_FOR_EACH (material, &materials) {
        struct field shader = member(&material, "shader"), paths = member(&shader, "asset_paths");
        JSON_FOR_EACH (path, &paths) {
            if (cJSON_IsString(path.json) && strstr(path.json->valuestring, "overlayshadow.shader"))
                return true;
        }
    }
    return false;
}

static void map_uvs(struct mesh *mesh, const struct submesh *range, const uint8_t *stored,
                    const struct base_map *map)
{
    const uint32_t *corners = &mesh->triangles[3 * (size_t)range->first_triangle];
    for (size_t i = 0; i < 3 * (size_t)range->triangle_count; i++) {
        const uint8_t *uv = stored + UV_SIZE * (size_t)corners[i];
        float *shown = &mesh->uvs[2 * (size_t)corners[i]];
        shown[0] = load_f32(uv) * map->scale[0] + map->offset[0];
        shown[1] = 1 - (load_f32(uv + sizeof(float)) * map->scale[1] + map->offset[1]);
    }
}

/* Submesh i is drawn with the base map of material i. */
static void read_submeshes(struct pack *pack, struct mesh *mesh,
                           const struct game_renderer *renderer, const uint8_t *uvs)
{
    struct arena *arena = pack->fields->arena;
    struct field materials = member(&pack->renderers[renderer->record], "materials");
    struct field record = field_first(&materials);
    mesh->submeshes = NEW(arena, struct submesh, renderer->mesh.submeshes.count);
    uint32_t first = 0;
    for (size_t i = 0; i < renderer->mesh.submeshes.count; i++) {
        struct material *material = LIST_ADD(arena, pack->materials);
        struct surface *surface = LIST_ADD(arena, pack->surfaces);
        if (!mesh->submeshes || !material || !surface)
            return;
        struct base_map map = base_map_of(pack, &record);
        material->name = record.json ? renderer->materials.items[i].name : "";
        surface->diffuse = map.texture;
        struct submesh *range = &mesh->submeshes[mesh->submesh_count++];
        *range = (struct submesh){first, renderer->mesh.submeshes.items[i] / 3,
                                  (uint32_t)pack->materials.count - 1, 0};
        first += range->triangle_count;
        map_uvs(mesh, range, uvs, &map);
        if (record.json)
            field_next(&record);
    }
}

static void require_triangles(const struct profile_reader *fields, const struct field *mesh)
{
    struct field submeshes = member(mesh, "submeshes");
    JSON_FOR_EACH (item, &submeshes) {
        struct field topology = member(&item, "topology"), count = member(&item, "index_count");
        if (topology.json)
            profile_word(fields, topology, WORDS("Triangles"), "Triangles");
        profile_require(fields, count, profile_count(fields, count) % 3 == 0, "a multiple of 3");
    }
}

static void read_shape(struct pack *pack, uint32_t index, const struct game_renderer *renderer)
{
    const struct field *record = &pack->renderers[renderer->record];
    const struct field *source =
        &pack->meshes[profile_count(pack->fields, member(record, "previewMesh"))];
    struct mesh *mesh = &pack->rig->model.meshes[index];
    if (is_overlay_shadow(record))
        return;
    require_triangles(pack->fields, source);
    const uint8_t *uvs = read_triangles(pack, mesh, source, mesh_index_count(&renderer->mesh));
    if (!uvs || source->job->failed)
        return;
    read_submeshes(pack, mesh, renderer, uvs);
    /* Having no skin, it is kept in its node's space. */
    struct matrix into_node;
    if (pack->rig->parts[index].bones.root &&
        matrix_invert(&pack->rig->model.skeleton.bind_world[mesh->node], &into_node)) {
        into_node = matrix_product(&into_node, &pack->rig->parts[index].space);
        move_points(&into_node, mesh->positions, mesh->vertex_count);
    }
}

static const struct field *items_of(struct arena *arena, const struct field *list)
{
    struct field *items = NEW(arena, struct field, field_size(list));
    for (struct field item = field_first(list); items && item.json; field_next(&item))
        items[item.index] = item;
    return items;
}

bool preview_read_shapes(struct rig *rig, const struct profile_reader *fields,
                         const struct field *root, const struct game_resource *resource)
{
    struct arena scratch = {.job = root->job};
    struct field meshes = member(root, "meshes"), renderers = member(root, "renderers");
    struct pack pack = {.fields = fields,
                        .scratch = &scratch,
                        .rig = rig,
                        .meshes = items_of(fields->arena, &meshes),
                        .renderers = items_of(fields->arena, &renderers),
                        .texture_ids = {.arena = fields->arena}};
    read_textures(&pack, member(root, "textures"));
    for (uint32_t i = 0; i < rig->model.mesh_count && !root->job->failed; i++) {
        read_shape(&pack, i, &resource->renderers.items[i]);
        arena_clear(&scratch);
    }
    rig->model.materials = pack.materials.items;
    rig->model.material_count = (uint32_t)pack.materials.count;
    rig->surfaces = pack.surfaces.items;
    return !root->job->failed;
}
