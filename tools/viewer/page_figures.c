/* Figures, as the page reads them. */
#include "core/text.h"
#include "scene/package/rigged_package.h"
#include "viewer/page_data.h"
#include "viewer/raster/raster.h"

struct stored_texture {
    const struct scene_texture *texture;
    uint32_t blob;
};

uint32_t store_texture(struct mod_writer *writer, const struct scene_texture *texture)
{
    if (!texture || !writer->page->style->textures)
        return NONE;
    for (size_t i = 0; i < writer->textures.count; i++) {
        if (writer->textures.items[i].texture->origin == texture->origin)
            return writer->textures.items[i].blob;
    }
    struct arena scratch = {.job = writer->arena->job};
    struct image image;
    size_t size;
    const uint8_t *png = load_texture(&image, &scratch, texture, USUAL_TEXTURE_SIDE)
                             ? image_to_png(&scratch, &image, &size)
                             : NULL;
    uint32_t blob = png ? store_blob(writer->page, png, size) : NONE;
    arena_clear(&scratch);
    struct stored_texture *stored = LIST_ADD(writer->arena, writer->textures);
    if (stored)
        *stored = (struct stored_texture){texture, blob};
    return blob;
}

static void add_skeleton(struct mod_writer *writer, cJSON *entry, const struct model *model)
{
    const struct skeleton *skeleton = &model->skeleton;
    struct arena scratch = {.job = writer->arena->job};
    struct transform *bind = NEW(&scratch, struct transform, skeleton->count);
    const bool *drawn = drawn_bones(&scratch, model);
    const uint32_t *repeats = name_repeats(&scratch, skeleton);
    cJSON *nodes = json_add_array(entry, "nodes");
    for (uint32_t i = 0; bind && drawn && repeats && i < skeleton->count; i++) {
        cJSON *node = json_add_object(nodes, NULL);
        json_add_string(node, "key", track_key(&scratch, skeleton->nodes[i].name, repeats[i]));
        add_index(node, "parent", skeleton->nodes[i].parent);
        json_add_bool(node, "drawn", drawn[i]);
        bind[i] = skeleton->nodes[i].bind;
    }
    ADD_BLOB(writer->page, entry, "order", skeleton->order, skeleton->count);
    /* Both structures hold doubles and nothing else. */
    add_blob(writer->page, entry, "bind", bind, skeleton->count * (sizeof *bind / sizeof(double)),
             sizeof(double));
    add_blob(writer->page, entry, "inverseBind", skeleton->inverse_bind,
             skeleton->count * (sizeof(struct matrix) / sizeof(double)), sizeof(double));
    arena_clear(&scratch);
}

/* Many variants may show one mesh, and hashing it for each would cost more than all the rest. */
static void add_array(struct mod_writer *writer, cJSON *entry, const char *key, const void *items,
                      size_t count, size_t item_size)
{
    const char *address = format_string(writer->arena, "%p %zu", items, count);
    uint32_t blob = names_find(&writer->arrays, address);
    if (blob != NONE)
        add_index(entry, key, blob);
    else
        names_add(&writer->arrays, address,
                  add_blob(writer->page, entry, key, items, count, item_size));
}
#define ADD_ARRAY(writer, entry, key, items, count)                                                \
    add_array(writer, entry, key, items, count, sizeof *(items))

static cJSON *add_mesh(struct mod_writer *writer, cJSON *meshes, const struct model *model,
                       uint32_t index)
{
    const struct mesh *mesh = &model->meshes[index];
    size_t vertices = mesh->vertex_count;
    cJSON *entry = json_add_object(meshes, NULL);
    json_add_string(entry, "name", mesh_name(model, index));
    json_add_count(entry, "node", mesh->node);
    json_add_count(entry, "width", mesh->skin.width);
    ADD_ARRAY(writer, entry, "positions", mesh->positions, 3 * vertices);
    ADD_ARRAY(writer, entry, "normals", mesh->normals, 3 * vertices);
    ADD_ARRAY(writer, entry, "uvs", mesh->uvs, 2 * vertices);
    ADD_ARRAY(writer, entry, "bones", mesh->skin.nodes, mesh->skin.width * vertices);
    ADD_ARRAY(writer, entry, "weights", mesh->skin.weights, mesh->skin.width * vertices);
    ADD_ARRAY(writer, entry, "triangles", mesh->triangles, 3 * (size_t)mesh->triangle_count);
    cJSON *parts = json_add_array(entry, "parts");
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        cJSON *part = json_add_object(parts, NULL);
        json_add_count(part, "first", mesh->submeshes[i].first_triangle);
        json_add_count(part, "count", mesh->submeshes[i].triangle_count);
        add_index(part, "material", mesh->submeshes[i].material);
    }
    return entry;
}

const char *mesh_id(struct arena *arena, const struct actor *actor, size_t actor_index,
                    uint32_t mesh)
{
    if (!actor->package)
        return format_string(arena, "%zu/%" PRIu32, actor_index, mesh);
    const struct alternative_mesh *origin = &actor->package->alternatives.meshes[mesh];
    const struct bem_package *package = actor->package->alternatives.selection->package;
    return format_string(
        arena, "%" PRIu32 "/%" PRIu32, origin->component,
        (uint32_t)(origin->candidate - package->rules[origin->component].candidates));
}

/* `alternatives` is NULL unless the actor is a package's. */
static void add_actor(struct mod_writer *writer, cJSON *actors, const struct actor *actor,
                      size_t index, const struct package_alternatives *alternatives)
{
    const struct model *model = actor->model;
    cJSON *entry = json_add_object(actors, NULL);
    json_add_string(entry, "name", actor->name);
    add_skeleton(writer, entry, model);
    cJSON *meshes = json_add_array(entry, "meshes");
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!mesh_is_visible(&model->meshes[i]))
            continue;
        cJSON *mesh = add_mesh(writer, meshes, model, i);
        json_add_string(mesh, "id", mesh_id(writer->arena, actor, index, i));
        if (alternatives)
            add_mesh_choices(writer->page, mesh, alternatives, i);
    }
    cJSON *materials = json_add_array(entry, "materials");
    for (uint32_t i = 0; i < model->material_count; i++) {
        cJSON *material = json_add_object(materials, NULL);
        json_add_bool(material, "cutsOut", actor->surfaces[i].cuts_out);
        json_add_bool(material, "twoSided", actor->surfaces[i].is_two_sided);
        add_index(material, "image", store_texture(writer, actor->surfaces[i].diffuse));
        if (alternatives)
            add_material_choices(writer, material, alternatives, i);
    }
}

uint32_t add_figure(struct mod_writer *writer, cJSON *figures, const struct figure *figure)
{
    cJSON *entry = json_add_object(figures, NULL);
    json_add_string(entry, "name", figure->name);
    json_add_string(entry, "resource", figure->resource);
    cJSON *actors = json_add_array(entry, "actors");
    const struct package_alternatives *alternatives = figure_alternatives(writer->arena, figure);
    if (alternatives) {
        add_package(entry, alternatives);
        add_actor(writer, actors, &alternatives->actor, 0, alternatives);
    }
    for (size_t i = 0; !alternatives && i < figure->actors.count; i++)
        add_actor(writer, actors, &figure->actors.items[i], i, NULL);
    return writer->figure_count++;
}
