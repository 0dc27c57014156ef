#include "scene/rig_gltf.h"

#include "core/files.h"
#include "core/text.h"
#include "texture/texture.h"

/* bem-motion.md 1.2: glTF is right-handed and a package is left-handed, so X is negated. Lengths
 * become metres. */

static void convert_vectors(float *vectors, size_t count, double unit)
{
    for (; count > 0; count--, vectors += 3) {
        vectors[0] = (float)(0 - vectors[0] * unit);
        vectors[1] = (float)(vectors[1] * unit);
        vectors[2] = (float)(vectors[2] * unit);
    }
}

static void convert_transform(struct transform *transform, double unit)
{
    transform->position[0] = 0 - transform->position[0] * unit;
    for (int axis = 1; axis < 3; axis++) {
        transform->position[axis] *= unit;
        transform->rotation[axis] = 0 - transform->rotation[axis];
    }
}

static void convert_matrix(struct matrix *matrix, double unit)
{
    for (int row = 0; row < 3; row++) {
        matrix->at[row][3] *= unit;
        for (int column = 0; column < 4; column++)
            matrix->at[row][column] *= (row == 0) == (column == 0) ? 1 : -1;
    }
}

static void convert_mesh(struct mesh *mesh, struct gltf_mesh *source, double unit)
{
    convert_vectors(mesh->positions, mesh->vertex_count, unit);
    if (mesh->normals)
        convert_vectors(mesh->normals, mesh->vertex_count, 1);
    /* A mirror turns a triangle over. */
    for (size_t first = 0; first < 3 * (size_t)mesh->triangle_count; first += 3) {
        uint32_t kept = mesh->triangles[first];
        mesh->triangles[first] = mesh->triangles[first + 2];
        mesh->triangles[first + 2] = kept;
    }
    for (uint32_t i = 0; i < source->joint_count; i++)
        convert_matrix(&source->joints[i].inverse_bind, unit);
}

static void convert_morph(const struct morph *morph, double unit)
{
    for (uint32_t k = 0; k < morph->part_count; k++) {
        for (uint32_t i = 0; i < morph->parts[k].delta_count; i++) {
            convert_vectors(morph->parts[k].deltas[i].position, 1, unit);
            convert_vectors(morph->parts[k].deltas[i].normal, 1, 1);
        }
    }
}

/* The file's own nodes stay as they are, since its animations are read later. */
static bool convert_model(struct rig *rig, struct arena *arena, const struct gltf *file,
                          double unit)
{
    struct model *model = &rig->model;
    *model = file->model;
    model->skeleton.nodes = NEW(arena, struct node, model->skeleton.count);
    if (!model->skeleton.nodes)
        return false;
    for (uint32_t node = 0; node < model->skeleton.count; node++) {
        model->skeleton.nodes[node] = file->model.skeleton.nodes[node];
        convert_transform(&model->skeleton.nodes[node].bind, unit);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++)
        convert_mesh(&model->meshes[i], &file->meshes[i], unit);
    for (uint32_t i = 0; i < model->morph_count; i++)
        convert_morph(&model->morphs[i], unit);
    uint32_t looped;
    return skeleton_prepare(&model->skeleton, arena, &looped);
}

struct animation {
    const struct gltf *file;
    uint32_t index;
    double unit;
};

static void convert_track(struct track *track, double unit)
{
    const struct channel *positions = &track->channels[CHANNEL_POSITION];
    const struct channel *rotations = &track->channels[CHANNEL_ROTATION];
    convert_transform(&track->rest, unit);
    for (uint32_t i = 0; i < positions->count; i++)
        convert_vectors(positions->keys[i].value, 1, unit);
    for (uint32_t i = 0; i < rotations->count; i++) {
        for (int axis = 1; axis < 3; axis++)
            rotations->keys[i].value[axis] = 0 - rotations->keys[i].value[axis];
    }
}

static bool load_animation(const struct scene_motion *listed, struct motion *motion,
                           struct arena *arena)
{
    const struct animation *animation = listed->origin;
    struct job *child = job_new_child(arena, "");
    if (!child)
        return false;
    bool is_read = gltf_read_animation(animation->file, animation->index, motion, &child->arena);
    for (uint32_t i = 0; is_read && i < motion->track_count; i++)
        convert_track(&motion->tracks[i], animation->unit);
    return job_hand_over(
        child, format_string(arena, "%s of %s cannot be read", listed->name, listed->asset));
}

/* bem-motion.md 1.4: each animation is a motion. */
static bool list_motions(struct rig *rig, struct arena *arena, const struct gltf *file, double unit)
{
    struct animation *animations = NEW(arena, struct animation, file->animation_count);
    for (uint32_t i = 0; i < file->animation_count; i++) {
        struct scene_motion *listed = animations ? LIST_ADD(arena, rig->motions) : NULL;
        if (!listed)
            return false;
        animations[i] = (struct animation){file, i, unit};
        *listed = (struct scene_motion){.name = file->animation_names[i],
                                        .asset = path_name(rig->path),
                                        .path = rig->path,
                                        .origin = &animations[i],
                                        .load = load_animation};
    }
    return true;
}

static bool decode_image(const struct gltf_image *source, struct image *image, struct arena *arena,
                         const char **fault)
{
    const modref_options *options = &arena->job->options;
    *fault = source->fault ? source->fault : "PNG and JPEG are decoded by the command alone";
    if (source->fault || !options->decode_picture)
        return false;
    if (!source->path)
        return options->decode_picture(image, arena, source->bytes, source->size, fault);
    /* The rig is whole without its pictures, so one that cannot be read fails nothing. */
    struct job reading;
    size_t size;
    job_start_child(&reading, arena->job, "");
    const uint8_t *bytes =
        load_binary_file(&reading.arena, source->path, TEXTURE_FILE_MAX_BYTES, &size);
    bool is_decoded = bytes && options->decode_picture(image, arena, bytes, size, fault);
    if (!bytes)
        *fault = copy_string(arena, reading.failure);
    if (reading.lacks_memory)
        job_hand_over(&reading, NULL);
    job_end(&reading);
    return is_decoded;
}

static bool load_image(const struct scene_texture *texture, struct image *image,
                       struct arena *arena, uint32_t longest_side, const char **fault)
{
    struct image full = {0};
    bool is_loaded = decode_image(texture->origin, &full, arena, fault) &&
                     (!image || image_shrink(image, arena, &full,
                                             shift_to_fit(full.width, full.height, longest_side)));
    arena_release(arena, full.pixels);
    return is_loaded;
}

static bool list_surfaces(struct rig *rig, struct arena *arena, const struct gltf *file)
{
    struct scene_texture *textures = NEW(arena, struct scene_texture, file->image_count);
    struct surface *surfaces = NEW(arena, struct surface, file->model.material_count);
    if (!textures || !surfaces)
        return false;
    for (uint32_t i = 0; i < file->image_count; i++)
        textures[i] = (struct scene_texture){file->images[i].name, &file->images[i], load_image};
    for (uint32_t i = 0; i < file->model.material_count; i++) {
        struct gltf_material material = file->materials[i];
        surfaces[i] =
            (struct surface){.cuts_out = material.uses_alpha,
                             .is_two_sided = file->model.materials[i].two_sided,
                             .diffuse = material.image == NONE ? NULL : &textures[material.image]};
    }
    rig->surfaces = surfaces;
    return true;
}

/* bem-motion.md 1.3: some exporters reach FBX's centimetres by scaling a node. A package is in
 * metres regardless. */
static void undo_fbx_scales(struct rig *rig)
{
    for (uint32_t i = 0; i < rig->model.mesh_count; i++) {
        const struct mesh *mesh = &rig->model.meshes[i];
        struct matrix *space = &rig->parts[i].space;
        *space = without_scale(
            *space, mesh->skin.width > 0 ? space : &rig->model.skeleton.bind_world[mesh->node]);
    }
}

static struct rig *read_rig(struct arena *arena, const struct gltf_rig_request *request)
{
    struct rig *rig = NEW(arena, struct rig, 1);
    struct gltf *file = NEW(arena, struct gltf, 1);
    struct arena scratch = {.job = arena->job};
    struct source source;
    bool is_read = rig && file &&
                   (request->content ? gltf_read(file, arena, request->content, NULL)
                                     : source_open_file(&source, &scratch, request->path) &&
                                           gltf_read(file, arena, &source,
                                                     path_folder(&scratch, request->path)));
    arena_clear(&scratch);
    if (!is_read)
        return NULL;
    *rig = (struct rig){.path = request->path,
                        .format = request->was_fbx ? RIG_FBX : RIG_GLTF,
                        .parts = NEW(arena, struct rig_part, file->model.mesh_count),
                        .file_node_count = file->model.skeleton.count,
                        .has_top_node = true};
    if (!rig->parts || !convert_model(rig, arena, file, request->unit) ||
        !rig_bind_meshes(rig, arena, file->meshes) || !list_surfaces(rig, arena, file) ||
        !list_motions(rig, arena, file, request->unit))
        return NULL;
    if (request->was_fbx)
        undo_fbx_scales(rig);
    return rig;
}

struct rig *rig_from_gltf(struct arena *arena, const struct gltf_rig_request *request)
{
    struct job *child = job_new_child(arena, "");
    if (!child)
        return NULL;
    struct rig *rig = read_rig(&child->arena, request);
    bool goes_on = job_hand_over(child, format_string(arena, "%s cannot be read", request->path));
    return goes_on && rig_index(rig, arena) ? rig : NULL;
}
