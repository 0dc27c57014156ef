/* Assimp splits a mesh by material. Here the parts of each node become one mesh again. */
#include "core/text.h"
#include "import/assimp/importer.h"

#include <assimp/material.h>

static bool import_materials(struct importer *importer)
{
    struct model *model = &importer->rig->model;
    model->material_count = importer->scene->mNumMaterials;
    model->materials = NEW(importer->arena, struct material, model->material_count);
    for (uint32_t i = 0; model->materials && i < model->material_count; i++) {
        const struct aiMaterial *source = importer->scene->mMaterials[i];
        struct aiString name = {0};
        int two_sided = 0;
        aiGetMaterialString(source, AI_MATKEY_NAME, &name);
        aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
        model->materials[i] = (struct material){import_name(importer, &name), NULL, two_sided != 0};
    }
    return model->materials != NULL;
}

static bool make_room(struct importer *importer, const struct aiNode *source, struct mesh *mesh)
{
    uint64_t vertices = 0, faces = 0;
    bool has_normals = true, has_uvs = true;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *part = mesh_of(importer, source, i);
        vertices += part->mNumVertices;
        faces += part->mNumFaces;
        has_normals &= part->mNormals != NULL;
        has_uvs &= part->mTextureCoords[0] != NULL;
    }
    mesh->positions = NEW(importer->arena, float, 3 * vertices);
    mesh->normals = has_normals ? NEW(importer->arena, float, 3 * vertices) : NULL;
    mesh->uvs = has_uvs ? NEW(importer->arena, float, 2 * vertices) : NULL;
    mesh->triangles = NEW(importer->arena, uint32_t, 3 * faces);
    mesh->submeshes = NEW(importer->arena, struct submesh, source->mNumMeshes);
    return !importer->arena->job->failed;
}

static void append_triangles(struct mesh *mesh, const struct aiMesh *part, uint32_t material)
{
    uint32_t first = mesh->triangle_count;
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        const unsigned *corners = part->mFaces[i].mIndices;
        if (part->mFaces[i].mNumIndices != 3 ||
            MAX(MAX(corners[0], corners[1]), corners[2]) >= part->mNumVertices)
            continue;
        /* A mirror turns a triangle over. */
        uint32_t *triangle = &mesh->triangles[3 * (size_t)mesh->triangle_count++];
        for (int corner = 0; corner < 3; corner++)
            triangle[corner] = mesh->vertex_count + corners[2 - corner];
    }
    mesh->submeshes[mesh->submesh_count++] =
        (struct submesh){first, mesh->triangle_count - first, material, 0};
}

static void append_vertices(struct mesh *mesh, const struct aiMesh *part, double unit)
{
    for (unsigned i = 0; part->mVertices && i < part->mNumVertices; i++) {
        size_t vertex = (size_t)mesh->vertex_count + i;
        import_vector(part->mVertices[i], unit, &mesh->positions[3 * vertex]);
        if (mesh->normals)
            import_vector(part->mNormals[i], 1, &mesh->normals[3 * vertex]);
        if (mesh->uvs) {
            mesh->uvs[2 * vertex] = part->mTextureCoords[0][i].x;
            mesh->uvs[2 * vertex + 1] = 1 - part->mTextureCoords[0][i].y;
        }
    }
    mesh->vertex_count += part->mNumVertices;
}

/* The parts of a glTF mesh are named NAME-0, NAME-1 and so on. */
static const char *name_of(struct importer *importer, const struct aiNode *source)
{
    const struct aiString *name = &mesh_of(importer, source, 0)->mName;
    bool is_numbered = !importer->is_fbx && source->mNumMeshes > 1 && ends_with(name->data, "-0");
    return copy_text(importer->arena, name->data, name->length - (is_numbered ? 2 : 0));
}

static bool import_mesh(struct importer *importer, uint32_t node)
{
    const struct aiNode *source = importer->sources.items[node];
    struct model *model = &importer->rig->model;
    uint32_t index = model->mesh_count++;
    struct mesh *mesh = &model->meshes[index];
    mesh->node = node;
    importer->rig->parts[index] =
        (struct rig_part){name_of(importer, source), IDENTITY_MATRIX, {.arena = importer->arena}};
    if (!make_room(importer, source, mesh))
        return false;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *part = mesh_of(importer, source, i);
        uint32_t material = part->mMaterialIndex;
        append_triangles(mesh, part, material < model->material_count ? material : NONE);
        append_vertices(mesh, part, importer->unit);
    }
    return import_skin(importer, source, index);
}

bool import_meshes(struct importer *importer)
{
    struct rig *rig = importer->rig;
    size_t count = 0;
    for (size_t node = 0; node < importer->sources.count; node++)
        count += importer->sources.items[node]->mNumMeshes > 0;
    rig->model.meshes = NEW(importer->arena, struct mesh, count);
    rig->parts = NEW(importer->arena, struct rig_part, count);
    bool is_read = rig->model.meshes && rig->parts && import_materials(importer);
    for (uint32_t node = 0; is_read && node < importer->sources.count; node++) {
        if (importer->sources.items[node]->mNumMeshes > 0)
            is_read = import_mesh(importer, node);
    }
    return is_read;
}
