/* Weights and bind poses (spec/bem-motion.md 1.3). A file has a bind pose for each bone of each
 * mesh, from that mesh's space; a model has one for each node, from one space for all. */
#include "core/text.h"
#include "import/assimp/importer.h"

#include <math.h>

static uint32_t node_of(const struct importer *importer, const struct aiBone *bone)
{
    return names_find(&importer->node_names, bone->mName.data);
}

/* A bone whose bind pose an earlier mesh has set, else any; NULL for a mesh without bones. */
static const struct aiBone *anchor_of(const struct importer *importer, const struct aiNode *source)
{
    const struct aiBone *anchor = NULL;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *part = mesh_of(importer, source, i);
        for (unsigned k = 0; k < part->mNumBones; k++) {
            uint32_t node = node_of(importer, part->mBones[k]);
            if (node != NONE && importer->bind_poses.items[node].is_set)
                return part->mBones[k];
            if (node != NONE && !anchor)
                anchor = part->mBones[k];
        }
    }
    return anchor;
}

/* The map that stands a mesh on the skeleton at rest. Meshes that share a bone or a place must get
 * the same one, even if the skeleton does not rest in its bind pose. */
static struct matrix space_of(const struct importer *importer, const struct aiBone *anchor,
                              const struct matrix *place)
{
    uint32_t node = node_of(importer, anchor);
    const struct bind_pose *known = &importer->bind_poses.items[node];
    struct matrix offset = import_matrix(&anchor->mOffsetMatrix, importer->unit), bone;
    if (!known->is_set && importer->last_place && matrices_agree(place, importer->last_place))
        return importer->last_space;
    if (!known->is_set)
        bone = importer->rig->model.skeleton.bind_world[node];
    else if (!matrix_invert(&known->inverse, &bone))
        return IDENTITY_MATRIX;
    struct matrix space = matrix_product(&bone, &offset);
    return matrices_agree(&space, &IDENTITY_MATRIX) ? IDENTITY_MATRIX : space;
}

/* Where meshes disagree on a bone's bind pose, a child of the bone holds the later one. */
static uint32_t bind_bone(struct importer *importer, struct rig_part *part,
                          const struct aiBone *bone, const struct matrix *into_mesh)
{
    uint32_t bound = names_find(&part->bones, bone->mName.data), node = node_of(importer, bone);
    if (bound != NONE || node == NONE)
        return bound;
    const char *name = importer->nodes.items[node].name;
    struct matrix offset = import_matrix(&bone->mOffsetMatrix, importer->unit);
    struct matrix inverse = matrix_product(&offset, into_mesh);
    const struct bind_pose *known = &importer->bind_poses.items[node];
    if (known->is_set && !matrices_agree(&known->inverse, &inverse)) {
        const char *twin = format_string(importer->arena, "%s (%s)", name, part->name);
        node = import_add_node(importer, (struct node){twin, node, IDENTITY_TRANSFORM});
    }
    if (node != NONE && !importer->bind_poses.items[node].is_set)
        importer->bind_poses.items[node] = (struct bind_pose){true, inverse};
    names_add(&part->bones, name, node);
    return node;
}

struct vertex_weights {
    struct influence influences[MAX_INFLUENCES];
    uint32_t count;
};

static void add_weights(struct vertex_weights *vertices, const struct aiMesh *part,
                        const struct aiBone *bone, uint32_t node)
{
    for (unsigned i = 0; node <= UINT16_MAX && i < bone->mNumWeights; i++) {
        struct aiVertexWeight given = bone->mWeights[i];
        if (given.mVertexId >= part->mNumVertices || !weight_counts(given.mWeight))
            continue;
        struct vertex_weights *vertex = &vertices[given.mVertexId];
        if (vertex->count < MAX_INFLUENCES)
            vertex->influences[vertex->count++] = (struct influence){given.mWeight, (uint16_t)node};
    }
}

static bool fill_skin(struct importer *importer, const struct aiNode *source, struct mesh *mesh,
                      struct rig_part *rig_part, const struct matrix *into_mesh)
{
    struct vertex_weights *all = NEW(importer->arena, struct vertex_weights, mesh->vertex_count);
    if (!all)
        return false;
    struct vertex_weights *first = all;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *part = mesh_of(importer, source, i);
        for (unsigned k = 0; k < part->mNumBones; k++) {
            const struct aiBone *bone = part->mBones[k];
            add_weights(first, part, bone, bind_bone(importer, rig_part, bone, into_mesh));
        }
        first += part->mNumVertices;
    }
    uint32_t width = 1;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        width = MAX(width, all[vertex].count);
    bool has_room = skin_start(&mesh->skin, importer->arena, mesh->vertex_count, width);
    for (uint32_t vertex = 0; has_room && vertex < mesh->vertex_count; vertex++)
        skin_set_vertex(&mesh->skin, vertex, all[vertex].influences, all[vertex].count);
    arena_release(importer->arena, all);
    return !importer->arena->job->failed;
}

/* Some exporters reach FBX's centimetres by scaling a node. A package is in metres regardless. */
static void undo_scale(struct matrix *space, struct matrix scaled)
{
    double scale = hypot(hypot(scaled.at[0][0], scaled.at[1][0]), scaled.at[2][0]);
    for (int row = 0; scale > 0 && row < 3; row++) {
        for (int column = 0; column < 3; column++)
            space->at[row][column] /= scale;
    }
}

bool import_skin(struct importer *importer, const struct aiNode *source, uint32_t index)
{
    struct mesh *mesh = &importer->rig->model.meshes[index];
    struct rig_part *part = &importer->rig->parts[index];
    const struct aiBone *anchor = anchor_of(importer, source);
    const struct matrix *place = &importer->rig->model.skeleton.bind_world[mesh->node];
    if (anchor) {
        struct matrix into_mesh;
        part->space = space_of(importer, anchor, place);
        if (!matrix_invert(&part->space, &into_mesh))
            part->space = into_mesh = IDENTITY_MATRIX;
        importer->last_place = place;
        importer->last_space = part->space;
        move_points(&part->space, mesh->positions, mesh->vertex_count);
        if (mesh->normals)
            move_normals(&part->space, mesh->normals, mesh->vertex_count);
        if (!fill_skin(importer, source, mesh, part, &into_mesh))
            return false;
    }
    if (importer->is_fbx)
        undo_scale(&part->space, anchor ? part->space : *place);
    return true;
}
