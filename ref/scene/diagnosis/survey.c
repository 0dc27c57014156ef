/* Joining an actor's meshes, and the order of a survey. */
#include "scene/diagnosis/survey.h"

#include "core/job.h"

uint32_t namesake(const struct survey *other, const struct survey *survey, uint32_t node)
{
    return other && node != NONE ? names_find(&other->nodes, survey->names[node]) : NONE;
}

uint32_t pulls_on(const struct survey *survey, uint32_t mesh, uint32_t vertex, struct pull *pulls)
{
    const struct skin *skin = &survey->model->meshes[mesh].skin;
    size_t first = (size_t)(vertex - survey->first_vertex[mesh]) * skin->width;
    uint32_t count = 0;
    if (!skin->width)
        pulls[count++] = (struct pull){survey->model->meshes[mesh].node, 1};
    for (size_t slot = first; slot < first + skin->width && skin->weights[slot] > 0; slot++)
        pulls[count++] = (struct pull){skin->nodes[slot], skin->weights[slot]};
    return count;
}

static bool mirrors(const struct matrix *matrix)
{
    struct vector rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = (struct vector){matrix->at[i][0], matrix->at[i][1], matrix->at[i][2]};
    return dot(rows[0], cross(rows[1], rows[2])) < 0;
}

static void add_face(struct survey *survey, struct face face)
{
    struct vector a = vertex_at(survey, face.corners[0]);
    struct vector normal = cross(minus(vertex_at(survey, face.corners[1]), a),
                                 minus(vertex_at(survey, face.corners[2]), a));
    face.area = (float)(length_of(normal) / 2);
    if (!isfinite(face.area))
        return;
    survey->faces[survey->face_count++] = face;
    survey->area += face.area;
    for (int corner = 0; corner < 3; corner++)
        survey->is_used[face.corners[corner]] = true;
}

static void add_mesh(struct survey *survey, uint32_t index)
{
    const struct mesh *mesh = &survey->model->meshes[index];
    const struct matrix *space =
        mesh->skin.width ? &IDENTITY_MATRIX : &survey->anatomy->bones[mesh->node].bind;
    uint32_t first = survey->first_vertex[index], submesh = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        vector_store(survey->positions, first + vertex,
                     transformed(space, vector_at(mesh->positions, vertex)));
        survey->bones[first + vertex] = mesh->skin.width      ? dominant_bone(mesh, vertex)
                                        : mesh->lacks_weights ? 0
                                                              : mesh->node;
    }
    survey->lacks_weights |= mesh->lacks_weights;
    /* A mirroring node keeps the outside of its mesh outside. */
    size_t second = mirrors(space) ? 2 : 1;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = &mesh->triangles[3 * (size_t)triangle];
        while (submesh + 1 < mesh->submesh_count &&
               mesh->submeshes[submesh + 1].first_triangle <= triangle)
            submesh++;
        add_face(survey,
                 (struct face){
                     {first + corners[0], first + corners[second], first + corners[3 - second]},
                     index,
                     triangle,
                     .material = mesh->submesh_count ? mesh->submeshes[submesh].material : NONE});
    }
}

static bool join_meshes(struct survey *survey, struct arena *arena)
{
    const struct model *model = survey->model;
    uint64_t vertices = 0, triangles = 0;
    survey->first_vertex = NEW(arena, uint32_t, (uint64_t)model->mesh_count + 1);
    for (uint32_t i = 0; survey->first_vertex && i < model->mesh_count; i++) {
        if (mesh_is_visible(&model->meshes[i])) {
            vertices += model->meshes[i].vertex_count;
            triangles += model->meshes[i].triangle_count;
        }
        survey->first_vertex[i + 1] = (uint32_t)vertices;
    }
    if (MAX(vertices, triangles) >= NONE)
        return job_over_limit(arena->job, "an actor has over 2^32 vertices or triangles");
    survey->vertex_count = (uint32_t)vertices;
    survey->positions = NEW(arena, float, 3 * vertices);
    survey->bones = NEW(arena, uint32_t, vertices);
    survey->is_used = NEW(arena, bool, vertices);
    survey->faces = NEW(arena, struct face, triangles);
    for (uint32_t i = 0; i < model->mesh_count && !arena->job->failed; i++) {
        if (mesh_is_visible(&model->meshes[i]))
            add_mesh(survey, i);
    }
    return !arena->job->failed;
}

const struct survey *survey_actor(struct arena *arena, const struct model_layout *layout,
                                  const struct surface *surfaces)
{
    const struct skeleton *skeleton = &layout->model->skeleton;
    struct survey *survey = NEW(arena, struct survey, 1);
    const char **names = NEW(arena, const char *, skeleton->count);
    if (arena->job->failed)
        return NULL;
    *survey = (struct survey){layout,           layout->model,    surfaces,
                              &layout->anatomy, {.arena = arena}, .names = names};
    for (uint32_t node = 0; node < skeleton->count; node++) {
        names[node] = normalised_name(arena, skeleton->nodes[node].name);
        names_add(&survey->nodes, names[node], node);
    }
    if (!join_meshes(survey, arena))
        return NULL;
    struct arena scratch = {.job = arena->job};
    survey_sight(survey, &scratch);
    survey_surface(survey, arena);
    survey_limbs(survey, arena);
    survey_weights(survey, arena, &scratch);
    arena_clear(&scratch);
    survey_keys(survey, arena);
    survey_rims(survey, arena);
    return arena->job->failed ? NULL : survey;
}
