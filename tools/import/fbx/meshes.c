/* Assimp splits a mesh by material. The parts of each node become the primitives of one mesh. */
#include "import/fbx/converter.h"
#include "rig/skin.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/version.h>

void convert_materials(struct converter *converter)
{
    cJSON *materials = json_add_array(converter->root, "materials");
    for (unsigned i = 0; i < converter->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = converter->scene->mMaterials[i];
        struct aiString name = {0};
        int two_sided = 0;
        aiGetMaterialString(source, AI_MATKEY_NAME, &name);
        aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
        cJSON *material = json_add_object(materials, NULL);
        json_add_string(material, "name", name.data);
        json_add_bool(material, "doubleSided", two_sided != 0);
    }
}

static void add_positions(struct converter *converter, cJSON *attributes, const struct aiMesh *part,
                          const struct aiMatrix4x4 *geometric)
{
    for (unsigned i = 0; part->mVertices && i < part->mNumVertices; i++) {
        struct aiVector3D position = part->mVertices[i];
        aiTransformVecByMatrix4(&position, geometric);
        put_vector(converter, position, converter->unit);
    }
    add_accessor(converter, attributes, "POSITION", VEC3S);
}

static void add_normals(struct converter *converter, cJSON *attributes, const struct aiMesh *part,
                        const struct aiMatrix4x4 *geometric)
{
    if (!part->mNormals)
        return;
    struct aiMatrix3x3 for_normals;
    aiMatrix3FromMatrix4(&for_normals, geometric);
    if (aiMatrix3Determinant(&for_normals) != 0)
        aiMatrix3Inverse(&for_normals);
    aiTransposeMatrix3(&for_normals);
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        struct aiVector3D normal = part->mNormals[i];
        aiTransformVecByMatrix3(&normal, &for_normals);
        aiVector3NormalizeSafe(&normal);
        put_vector(converter, normal, 1);
    }
    add_accessor(converter, attributes, "NORMAL", VEC3S);
}

static void add_uvs(struct converter *converter, cJSON *attributes, const struct aiMesh *part)
{
    if (!part->mTextureCoords[0])
        return;
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        put_f32(converter, part->mTextureCoords[0][i].x);
        put_f32(converter, 1 - part->mTextureCoords[0][i].y);
    }
    add_accessor(converter, attributes, "TEXCOORD_0", VEC2S);
}

static void add_triangles(struct converter *converter, cJSON *primitive, const struct aiMesh *part,
                          bool mirrored)
{
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        for (unsigned corner = 0; part->mFaces[i].mNumIndices == 3 && corner < 3; corner++)
            put_u32(converter, part->mFaces[i].mIndices[mirrored ? 2 - corner : corner]);
    }
    add_accessor(converter, primitive, "indices", U32_SCALARS);
}

/* The bones of all parts of a mesh. */
struct joints {
    struct names places;
    LIST(const struct aiBone *) bones;
};

/* NONE for a bone that is no node. */
static uint32_t joint_of(struct converter *converter, struct joints *joints,
                         const struct aiBone *bone)
{
    if (names_find(&converter->node_names, bone->mName.data) != NONE &&
        names_add(&joints->places, bone->mName.data, (uint32_t)joints->bones.count)) {
        const struct aiBone **added = LIST_ADD(converter->arena, joints->bones);
        if (added)
            *added = bone;
    }
    return names_find(&joints->places, bone->mName.data);
}

struct joint_weight {
    uint32_t joint;
    float weight;
};

struct vertex_weights {
    LIST(struct joint_weight) list;
};

/* Gives the most that a vertex has. */
static size_t gather_weights(struct converter *converter, struct arena *scratch,
                             struct vertex_weights *vertices, const struct aiMesh *part,
                             struct joints *joints)
{
    size_t most = 0;
    for (unsigned k = 0; k < part->mNumBones; k++) {
        const struct aiBone *bone = part->mBones[k];
        uint32_t joint = joint_of(converter, joints, bone);
        for (unsigned i = 0; joint != NONE && i < bone->mNumWeights; i++) {
            struct aiVertexWeight given = bone->mWeights[i];
            if (given.mVertexId >= part->mNumVertices || !weight_counts(given.mWeight))
                continue;
            struct joint_weight *added = LIST_ADD(scratch, vertices[given.mVertexId].list);
            if (added)
                *added = (struct joint_weight){joint, given.mWeight};
            most = MAX(most, vertices[given.mVertexId].list.count);
        }
        most = MAX(most, joint != NONE);
    }
    return most;
}

static struct joint_weight weight_at(const struct vertex_weights *vertex, size_t slot)
{
    return slot < vertex->list.count ? vertex->list.items[slot] : (struct joint_weight){0};
}

static void add_weights(struct converter *converter, cJSON *attributes, const struct aiMesh *part,
                        struct joints *joints)
{
    struct arena scratch = {.job = converter->arena->job};
    struct vertex_weights *vertices = NEW(&scratch, struct vertex_weights, part->mNumVertices);
    size_t most = vertices ? gather_weights(converter, &scratch, vertices, part, joints) : 0;
    for (size_t set = 0; 4 * set < most; set++) {
        for (size_t i = 0; i < 4 * (size_t)part->mNumVertices; i++)
            put_u32(converter, weight_at(&vertices[i / 4], 4 * set + i % 4).joint);
        add_accessor(converter, attributes, format_string(converter->arena, "JOINTS_%zu", set),
                     U32_VEC4S);
        for (size_t i = 0; i < 4 * (size_t)part->mNumVertices; i++)
            put_f32(converter, weight_at(&vertices[i / 4], 4 * set + i % 4).weight);
        add_accessor(converter, attributes, format_string(converter->arena, "WEIGHTS_%zu", set),
                     VEC4S);
    }
    arena_clear(&scratch);
}

/* Before 5.4, Assimp gives the bind pose that the file states. Later ones make it from what they
 * take for the world transform of the mesh: 6 without the pivots, and 5.4 by mistake the local
 * transform of its parent. */
static struct aiMatrix4x4 bind_pose(const struct aiBone *bone, const struct fbx_node *owner)
{
    unsigned version = 100 * aiGetVersionMajor() + aiGetVersionMinor();
    struct aiMatrix4x4 pose = bone->mOffsetMatrix;
    struct aiMatrix4x4 to_mesh = version == 504 ? owner->parent_local : owner->plain_world;
    if (version < 504 || aiMatrix4Determinant(&to_mesh) == 0)
        return pose;
    aiMatrix4Inverse(&to_mesh);
    aiMultiplyMatrix4(&pose, &to_mesh);
    aiMultiplyMatrix4(&pose, &owner->world);
    return pose;
}

static void add_skin(struct converter *converter, const struct fbx_node *owner, cJSON *node,
                     const struct joints *joints)
{
    json_add_count(node, "skin", converter->skin_count++);
    cJSON *skin = json_add_object(converter->skins, NULL), *nodes = json_add_array(skin, "joints");
    for (size_t i = 0; i < joints->bones.count; i++) {
        const struct aiBone *bone = joints->bones.items[i];
        json_add_count(nodes, NULL, names_find(&converter->node_names, bone->mName.data));
        ai_real rows[4][4];
        struct aiMatrix4x4 pose = bind_pose(bone, owner);
        memcpy(rows, &pose, sizeof rows);
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 4; row++)
                put_f32(converter,
                        rows[row][column] * (column == 3 && row < 3 ? converter->unit : 1));
        }
    }
    add_accessor(converter, skin, "inverseBindMatrices", MAT4S);
}

void convert_meshes(struct converter *converter, const struct fbx_node *owner, cJSON *node)
{
    const struct aiNode *source = owner->source;
    struct aiMatrix4x4 geometric = geometric_transform(source);
    struct aiMesh *const *parts = converter->scene->mMeshes;
    struct joints joints = {.places.arena = converter->arena};
    json_add_count(node, "mesh", converter->mesh_count++);
    cJSON *mesh = json_add_object(converter->meshes, NULL);
    json_add_string(mesh, "name", parts[source->mMeshes[0]]->mName.data);
    cJSON *primitives = json_add_array(mesh, "primitives");
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *part = parts[source->mMeshes[i]];
        cJSON *primitive = json_add_object(primitives, NULL);
        cJSON *attributes = json_add_object(primitive, "attributes");
        add_positions(converter, attributes, part, &geometric);
        add_normals(converter, attributes, part, &geometric);
        add_uvs(converter, attributes, part);
        add_weights(converter, attributes, part, &joints);
        add_triangles(converter, primitive, part, aiMatrix4Determinant(&geometric) < 0);
        if (part->mMaterialIndex < converter->scene->mNumMaterials)
            json_add_count(primitive, "material", part->mMaterialIndex);
    }
    if (joints.bones.count > 0)
        add_skin(converter, owner, node, &joints);
}
