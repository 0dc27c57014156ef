/* An actor as a whole (spec/emfx.md 2). */
#include "emfx/xac.h"

#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"

enum { MAX_LOD_DEPTH = 4, LIMITS_SIZE = 88 };

static bool read_actor(struct xac *actor, struct model *model);

/* emfx.md 2.1: the info chunk gives the exporter's version, the application and the actor's
 * name. */
static void read_info_chunk(struct container *file, uint32_t version)
{
    skip(&file->in, version >= 3 ? 12 : 8); /* which node repositions the actor, and how */
    read_exporter_version(file);
    skip(&file->in, version >= 2 ? 4 : 0); /* the retarget offset */
    read_info_strings(file);
}

static void read_limits_chunk(struct container *file, uint32_t version)
{
    (void)version;
    skip(&file->in, LIMITS_SIZE);
}

/* emfx.md 2.7: a level of detail is a whole actor file, which is judged and then dropped. */
static void read_lod_chunk(struct container *file, uint32_t version)
{
    (void)version;
    struct xac *outer = xac_of(file);
    struct cursor *in = &file->in;
    skip(in, 4); /* the level */
    uint32_t size = next_count(in, 1, "bytes");
    if (!reading(in))
        return;
    if (outer->depth == MAX_LOD_DEPTH) {
        job_over_limit(in->job, "levels of detail nest deeper than the limit of %d, at byte %s",
                       MAX_LOD_DEPTH, grouped(in->at));
        return;
    }
    struct arena scratch = {.job = in->job};
    struct xac inner = {.file = {.in = *in, .arena = &scratch, .scratch = &scratch},
                        .depth = outer->depth + 1};
    inner.file.in.end = in->at + size;
    read_actor(&inner, &(struct model){0});
    arena_clear(&scratch);
    skip(in, size);
    outer->lod_count++;
}

/* emfx.md 2: the chunks of an actor, by type and range of versions. */
static const struct chunk_kind CHUNKS[] = {
    {0, 1, 4, false, "a node", read_node_chunk},
    {1, 1, 2, false, "a mesh", read_mesh_chunk},
    {2, 2, 4, false, "a skin", read_skin_chunk},
    {3, 1, 3, true, "a material", read_material_chunk},
    {4, 2, 2, false, "a material layer", read_layer_chunk},
    {5, 2, 2, false, "an FX material", read_fx_material_chunk},
    {6, 1, 1, false, "a limits chunk", read_limits_chunk},
    {7, 1, 4, false, "the info chunk", read_info_chunk},
    {8, 1, 1, false, "a level of detail", read_lod_chunk},
    {9, 1, 1, false, "a morph target", read_morph_chunk},
    {11, 1, 1, false, "the node table", read_nodes_chunk},
    {12, 1, 1, false, "the morph table", read_morphs_chunk},
    {13, 1, 2, false, "the material totals chunk", read_totals_chunk},
    {14, 1, 1, false, "the mirror list", read_node_list_chunk},
    {15, 1, 1, false, "the attachment list", read_node_list_chunk},
    {0},
};

static bool read_actor(struct xac *actor, struct model *model)
{
    struct job *job = actor->file.in.job;
    *model = (struct model){0};
    uint64_t errors_before = job->errors;
    actor->mesh_keys.arena = actor->file.scratch;
    if (!container_walk(&actor->file, XAC_MAGIC, CHUNKS))
        return false;
    finish_materials(actor);
    finish_skeleton(actor, &model->skeleton);
    model->meshes = actor->meshes.items;
    model->mesh_count = (uint32_t)actor->meshes.count;
    model->materials = actor->materials.items;
    model->material_count = (uint32_t)actor->materials.count;
    model->morphs = actor->morphs.items;
    model->morph_count = (uint32_t)actor->morphs.count;
    return !job->failed && job->errors == errors_before;
}

static bool read_source(struct model *model, struct arena *arena, const struct source *source,
                        bool judges_attributes)
{
    struct arena scratch = {.job = source->job};
    struct xac actor = {.file = container_load(source, arena, &scratch)};
    bool sound = read_actor(&actor, model);
    if (sound && judges_attributes)
        judge_attributes(&actor);
    arena_clear(&scratch);
    return sound;
}

bool xac_read(struct model *model, struct arena *arena, const struct source *source)
{
    return read_source(model, arena, source, false);
}

bool xac_validate(struct model *model, struct arena *arena, const struct source *source)
{
    return read_source(model, arena, source, true);
}

bool xac_read_file(struct model *model, struct arena *arena, const char *path)
{
    struct arena scratch = {.job = arena->job};
    struct source source;
    bool sound = source_open_file(&source, &scratch, path) && xac_read(model, arena, &source);
    arena_clear(&scratch);
    return sound;
}

static void describe_meshes(cJSON *object, const struct model *model)
{
    uint64_t collision = 0, skinned = 0, submeshes = 0, vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        collision += mesh->is_collision;
        skinned += mesh->skin.width > 0;
        submeshes += mesh->submesh_count;
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
    }
    json_add_count(object, "meshes", model->mesh_count);
    json_add_count(object, "collision_meshes", collision);
    json_add_count(object, "skinned_meshes", skinned);
    json_add_count(object, "submeshes", submeshes);
    json_add_count(object, "vertices", vertices);
    json_add_count(object, "triangles", triangles);
}

static void describe_actor(cJSON *object, const struct xac *actor, const struct model *model)
{
    container_describe(object, &actor->file);
    json_add_count(object, "nodes", model->skeleton.count);
    describe_meshes(object, model);
    json_add_count(object, "influences", actor->influence_count);
    json_add_count(object, "materials", model->material_count);
    json_add_count(object, "material_layers", actor->layer_count);
    json_add_count(object, "morph_targets", model->morph_count);
    json_add_count(object, "lod_actors", actor->lod_count);
    cJSON *names = json_add_array(object, "material_names");
    for (uint32_t i = 0; i < model->material_count; i++)
        json_add_string(names, NULL, model->materials[i].name);
    names = json_add_array(object, "morph_names");
    for (uint32_t i = 0; i < model->morph_count; i++)
        json_add_string(names, NULL, model->morphs[i].name);
}

void xac_describe(cJSON *object, const struct source *source)
{
    struct arena scratch = {.job = source->job};
    struct xac actor = {.file = container_load(source, &scratch, &scratch)};
    struct model model;
    json_add_string(object, "kind", "xac");
    if (read_actor(&actor, &model))
        describe_actor(object, &actor, &model);
    arena_clear(&scratch);
}
