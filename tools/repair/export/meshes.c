/* An actor's meshes, each with a primitive for each draw. */
#include "repair/export/exporter.h"

bool mesh_is_exported(const struct mesh *mesh)
{
    return mesh_is_visible(mesh) && mesh->triangle_count > 0;
}

const char *exported_mesh_name(const struct exported_actor *actor, uint32_t mesh)
{
    if (!actor->package)
        return mesh_name(actor->model, mesh);
    const struct bem_target *target = &actor->package->selection->package->target;
    return target->components[actor->package->meshes[mesh].component].mesh_name;
}

/* The mirror turns each triangle over, so its corners are reversed. */
static uint32_t add_indices(struct exporter *exporter, const struct mesh *mesh,
                            const struct submesh *submesh)
{
    const uint32_t *corners = &mesh->triangles[3 * (size_t)submesh->first_triangle];
    size_t count = 3 * (size_t)submesh->triangle_count;
    uint32_t *reversed = NEW(exporter->arena, uint32_t, count);
    for (size_t i = 0; reversed && i < count; i++)
        reversed[i] = corners[i / 3 * 3 + 2 - i % 3];
    /* glTF reserves the index 65535. */
    enum glb_component component = mesh->vertex_count <= UINT16_MAX ? GLB_U16 : GLB_U32;
    uint32_t accessor = glb_add_array(
        &exporter->glb, (struct glb_array){component, reversed, count, 1, GLB_INDICES, false});
    arena_release(exporter->arena, reversed);
    return accessor;
}

static void add_primitives(struct exporter *exporter, cJSON *json,
                           const struct exported_actor *actor, uint32_t index)
{
    const struct mesh *mesh = &actor->model->meshes[index];
    cJSON *attributes = json_new_object(exporter->arena);
    add_vertices(exporter, attributes, actor, index);
    if (mesh->skin.width > 0)
        add_weights(exporter, attributes, actor, mesh);
    const cJSON *targets = add_shape_keys(exporter, json, mesh, &actor->meshes[index]);
    cJSON *primitives = json_add_array(json, "primitives");
    for (uint32_t i = 0; i < mesh->submesh_count && !exporter->job->failed; i++) {
        const struct submesh *submesh = &mesh->submeshes[i];
        if (submesh->triangle_count == 0)
            continue;
        cJSON *primitive = json_add_object(primitives, NULL);
        json_add_shared(primitive, "attributes", attributes);
        json_add_count(primitive, "indices", add_indices(exporter, mesh, submesh));
        if (submesh->material != NONE)
            json_add_count(primitive, "material",
                           add_material(exporter, actor, mesh, submesh->material));
        if (targets)
            json_add_shared(primitive, "targets", targets);
    }
}

/* A node has one mesh at most, and a joint is better without. */
static uint32_t place_mesh(struct exporter *exporter, struct exported_actor *actor,
                           const struct mesh *mesh, const char *name)
{
    struct exported_node *carrier = &actor->nodes[mesh->node];
    if (mesh->skin.width > 0) {
        uint32_t node = add_node(exporter, name, NONE);
        json_add_count(node_json(exporter, node), "skin", actor->skin);
        return node;
    }
    if (carrier->holds_mesh || actor->skin != NONE)
        return add_node(exporter, name, carrier->last);
    carrier->holds_mesh = true;
    return carrier->last;
}

static void describe_mesh(struct exporter *exporter, const struct mesh *mesh, const char *name,
                          const struct exported_mesh *exported)
{
    cJSON *json = json_add_object(json_get(exporter->job->result, "meshes"), NULL);
    json_add_string(json, "name", name);
    json_add_count(json, "node", exported->node);
    json_add_count(json, "vertices", mesh->vertex_count);
    json_add_count(json, "triangles", mesh->triangle_count);
    json_add_bool(json, "skinned", mesh->skin.width > 0);
    cJSON *keys = json_add_array(json, "shape_keys");
    for (size_t i = 0; i < exported->keys.count; i++)
        json_add_string(keys, NULL, exported->keys.items[i].name);
}

static void add_mesh(struct exporter *exporter, struct exported_actor *actor, uint32_t index,
                     const char *name)
{
    const struct mesh *mesh = &actor->model->meshes[index];
    uint32_t number;
    cJSON *json = glb_add(&exporter->glb, GLB_MESHES, &number);
    json_add_string(json, "name", exported_name(exporter, name));
    add_primitives(exporter, json, actor, index);
    actor->meshes[index].node = place_mesh(exporter, actor, mesh, name);
    json_add_count(node_json(exporter, actor->meshes[index].node), "mesh", number);
    name_non_finite(exporter, "mesh", name);
    if (mesh->has_unread_attributes)
        leave_out(exporter, "only the first UV set is read", "the colours or further UV sets of %s",
                  name);
    describe_mesh(exporter, mesh, name, &actor->meshes[index]);
}

void add_meshes(struct exporter *exporter, struct exported_actor *actor)
{
    for (uint32_t i = 0; i < actor->model->mesh_count && !exporter->job->failed; i++) {
        const struct mesh *mesh = &actor->model->meshes[i];
        const char *name = exported_mesh_name(actor, i);
        actor->meshes[i].node = NONE;
        if (mesh_is_exported(mesh))
            add_mesh(exporter, actor, i, name);
        else if (mesh->is_collision)
            leave_out(exporter, "it is never drawn", "the collision mesh of %s", name);
        else if (mesh->lod > 0)
            leave_out(exporter, "only full detail is exported", "level %" PRIu32 " of %s",
                      mesh->lod, name);
        else
            leave_out(exporter, "it has no triangle", "mesh %s", name);
    }
}
