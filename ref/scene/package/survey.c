/* Measuring all meshes of a package, to tell which way is up (spec/bem-motion.md 2.4). */
#include "bem/payload.h"
#include "bem/vertices.h"
#include "scene/package/upright.h"

#include <math.h>

#define TALLER_BY 1.05

const struct box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

void box_add(struct box *box, const struct matrix *space, const float *points, size_t count)
{
    for (; count > 0; count--, points += 3) {
        double at[3];
        matrix_apply(space, (double[]){points[0], points[1], points[2]}, at);
        for (int axis = 0; isfinite(at[0] + at[1] + at[2]) && axis < 3; axis++) {
            box->low[axis] = MIN(box->low[axis], at[axis]);
            box->high[axis] = MAX(box->high[axis], at[axis]);
        }
    }
}

bool box_is_tall_in_z(const struct box *box)
{
    return box->high[2] - box->low[2] > TALLER_BY * (box->high[1] - box->low[1]);
}

struct surveyor {
    struct survey *survey;
    struct bem_package *package;
    const struct rig *rig;
    struct box box;
};

struct stored_mesh {
    const struct bem_mesh *source;
    const float *positions;
    uint32_t original; /* or NONE */
    struct matrix space, turned_space;
};

static double distance_after(const struct matrix *space, const float *point, const double to[3])
{
    double at[3];
    matrix_apply(space, (double[]){point[0], point[1], point[2]}, at);
    return sqrt((at[0] - to[0]) * (at[0] - to[0]) + (at[1] - to[1]) * (at[1] - to[1]) +
                (at[2] - to[2]) * (at[2] - to[2]));
}

static void add_misfits(struct survey *survey, double stored, double turned)
{
    if (isfinite(stored + turned)) {
        survey->misfit += stored;
        survey->turned_misfit += turned;
    }
}

/* A vertex lies near its heaviest bone. False if the rig has no bone of the mesh. */
static bool fit_to_bones(struct surveyor *surveyor, struct arena *scratch,
                         const struct stored_mesh *mesh)
{
    const struct bem_mesh *source = mesh->source;
    const struct rig *rig = surveyor->rig;
    uint32_t *palette = source->skin_declared ? NEW(scratch, uint32_t, source->bone_count) : NULL;
    bool knows_any = false;
    for (uint32_t i = 0; palette && i < source->bone_count; i++) {
        palette[i] = rig_find_bone(rig, scratch, mesh->original, source->bones[i].name);
        knows_any |= palette[i] != NONE;
    }
    if (!knows_any)
        return false;
    struct bem_stream stream = source->streams[BEM_SKIN_STREAM];
    struct packed_skin packed = {
        (enum packed_layout)stream.stride,
        bem_load_payload(&surveyor->package->container, scratch, stream.payload),
        source->vertex_count, palette, source->bone_count};
    struct skin skin;
    if (!packed.records || !skin_unpack(&skin, scratch, &packed))
        return false;
    for (size_t vertex = 0; vertex < source->vertex_count; vertex++) {
        size_t heaviest = vertex * skin.width;
        for (size_t slot = heaviest; slot < (vertex + 1) * skin.width; slot++)
            heaviest = skin.weights[slot] > skin.weights[heaviest] ? slot : heaviest;
        if (skin.weights[heaviest] == 0)
            continue;
        const struct matrix *world = &rig->model.skeleton.bind_world[skin.nodes[heaviest]];
        const double bone[3] = {world->at[0][3], world->at[1][3], world->at[2][3]};
        const float *point = &mesh->positions[3 * vertex];
        add_misfits(surveyor->survey, distance_after(&mesh->space, point, bone),
                    distance_after(&mesh->turned_space, point, bone));
    }
    return true;
}

static double box_misfit(const struct box *original, const struct stored_mesh *mesh,
                         const struct matrix *space)
{
    struct box box = EMPTY_BOX;
    box_add(&box, space, mesh->positions, mesh->source->vertex_count);
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum +=
            fabs(box.low[axis] - original->low[axis]) + fabs(box.high[axis] - original->high[axis]);
    }
    return sum;
}

/* Failing that, a mesh fills about the same box as its original. */
static void fit_to_original(struct surveyor *surveyor, const struct stored_mesh *mesh)
{
    const struct mesh *original = &surveyor->rig->model.meshes[mesh->original];
    struct box box = EMPTY_BOX;
    box_add(&box, &IDENTITY_MATRIX, original->positions, original->vertex_count);
    add_misfits(surveyor->survey, box_misfit(&box, mesh, &mesh->space),
                box_misfit(&box, mesh, &mesh->turned_space));
}

static void survey_mesh(struct surveyor *surveyor, const struct bem_mesh *source,
                        const struct bem_component *component)
{
    const struct bem_attribute *attribute = bem_find_attribute(source, BEM_POSITION);
    struct bem_container *container = &surveyor->package->container;
    /* By the end of the allowance, the meshes are repeats that tell nothing new. */
    if (!attribute ||
        !bem_afford_reread(container,
                           container->payloads[source->streams[attribute->stream].payload].size))
        return;
    struct arena scratch = {.job = surveyor->package->job};
    const uint8_t *stream =
        bem_load_payload(container, &scratch, source->streams[attribute->stream].payload);
    float *positions = stream ? NEW(&scratch, float, 3 * (uint64_t)source->vertex_count) : NULL;
    if (positions) {
        bem_read_attribute(source, attribute, stream, 3, positions);
        box_add(&surveyor->box, &IDENTITY_MATRIX, positions, source->vertex_count);
        uint32_t original = rig_find_mesh(surveyor->rig, component->mesh_name);
        const struct matrix *space = rig_mesh_space(surveyor->rig, original, source->is_skinned);
        struct stored_mesh mesh = {source, positions, original, *space,
                                   matrix_product(space, &Z_UP_TO_Y_UP)};
        if (!fit_to_bones(surveyor, &scratch, &mesh) && original != NONE)
            fit_to_original(surveyor, &mesh);
    }
    arena_clear(&scratch);
}

static void survey_meshes(struct surveyor *surveyor, uint32_t resource)
{
    struct bem_package *package = surveyor->package;
    bool *is_seen = NEW(package->arena, bool, package->mesh_count);
    for (uint32_t c = 0; is_seen && c < package->target.component_count; c++) {
        const struct bem_component *component = &package->target.components[c];
        for (uint32_t i = 0; i < package->rules[c].candidate_count; i++) {
            uint32_t mesh = package->rules[c].candidates[i].mesh;
            if (component->resource == resource && mesh != NONE && !is_seen[mesh]) {
                is_seen[mesh] = true;
                survey_mesh(surveyor, &package->meshes[mesh], component);
            }
        }
    }
}

bool survey_package(struct survey *survey, struct job *job, const modref_input *input,
                    uint32_t resource, const struct rig *rig)
{
    struct job child;
    struct source source;
    struct bem_package package;
    struct surveyor surveyor = {survey, &package, rig, EMPTY_BOX};
    *survey = (struct survey){0};
    job_start_child(&child, job, job->label);
    if (source_open(&source, &child.arena, input) && bem_open(&package, &child.arena, &source))
        survey_meshes(&surveyor, resource);
    survey->is_tall_in_z = box_is_tall_in_z(&surveyor.box);
    return job_end_child(&child, NULL);
}
