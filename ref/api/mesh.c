#include "api/api.h"
#include "bem/decode.h"

#include "bem/vertices.h"
#include "core/text.h"
#include "modref/mesh.h"
#include "rig/skin.h"
#include "texture/texture.h"

_Static_assert((int)MODREF_COMPONENT_REPLACE == BEM_REPLACE && (int)MODREF_S32 == BEM_S32,
               "the public enums are numbered as the reader's are");

struct typed_mesh {
    const struct bem_mesh *source;
    const struct bem_decoded_mesh *buffers;
    const char **bone_names;
    modref_attribute attributes[BEM_MAX_ATTRIBUTES];
    modref_draw *draws;
    uint32_t attribute_count, draw_count;
};

struct typed_component {
    modref_component shown;
    const struct typed_mesh *mesh; /* NULL unless it is replaced */
    modref_material *kept_materials;
    uint32_t kept_material_count;
};

struct typed_texture {
    modref_texture shown;
    const struct bem_texture *source;
};

struct typed_selection {
    const struct bem_selection *selection;
    modref_input input;
    struct typed_mesh *meshes; /* for each mesh of the package; zeroed unless it is in use */
    struct typed_component *components;
    struct typed_texture *textures; /* only those in use */
    uint32_t *texture_places;       /* for each texture of the package, its place among those */
    uint32_t component_count, texture_count;
};

/* Making the structs. A failed allocation fails the job, which is looked at once, at the end. */

static void add_texture(struct typed_selection *typed, struct arena *arena, uint32_t index)
{
    const struct bem_texture *source = &typed->selection->package->textures[index];
    size_t *sizes = NEW(arena, size_t, source->mips);
    for (uint32_t level = 0; sizes && level < source->mips; level++) {
        sizes[level] = (size_t)texture_level_size(source->format, level_side(source->width, level),
                                                  level_side(source->height, level));
    }
    modref_texture shown = {.name = source->original_name,
                            .format = (modref_texture_format)source->format,
                            .width = source->width,
                            .height = source->height,
                            .mips = source->mips,
                            .srgb = source->srgb,
                            .level_sizes = sizes};
    typed->texture_places[index] = typed->texture_count;
    typed->textures[typed->texture_count++] = (struct typed_texture){shown, source};
}

static void bind_textures(const struct typed_selection *typed, struct arena *arena,
                          modref_material *material, const struct bem_texture_list *list)
{
    uint32_t *textures = NEW(arena, uint32_t, list->count);
    for (uint32_t i = 0; textures && i < list->count; i++) {
        uint32_t texture = bem_bound_texture(typed->selection, list->entries[i]);
        if (texture != NONE)
            textures[material->texture_count++] = typed->texture_places[texture];
    }
    material->textures = textures;
}

static void add_attributes(struct typed_mesh *mesh)
{
    const struct bem_mesh *source = mesh->source;
    for (uint32_t i = 0; i < source->attribute_count; i++) {
        const struct bem_attribute *attribute = &source->attributes[i];
        if (bem_find_attribute(source, attribute->semantic) != attribute)
            continue;
        mesh->attributes[mesh->attribute_count++] =
            (modref_attribute){.semantic = (modref_semantic)attribute->semantic,
                               .format = (modref_vertex_format)attribute->format,
                               .dimension = attribute->dimension,
                               .stream = attribute->stream,
                               .offset = attribute->offset,
                               .stride = source->streams[attribute->stream].stride};
    }
}

static size_t index_count(const struct typed_mesh *mesh)
{
    return mesh->buffers->indices.size / mesh->source->index_size;
}

static void add_draws(const struct typed_selection *typed, struct arena *arena,
                      struct typed_mesh *mesh)
{
    const struct bem_mesh *source = mesh->source;
    mesh->draws = NEW(arena, modref_draw, source->draw_count);
    modref_material *materials = NEW(arena, modref_material, source->draw_count);
    if (!mesh->draws || !materials)
        return;
    size_t end = 0, total = index_count(mesh);
    for (uint32_t i = 0; i < source->draw_count; i++) {
        const struct bem_draw *draw = &source->draws[i];
        if (!bem_has_draw(typed->selection, draw))
            continue;
        materials[i] = (modref_material){.name = draw->material_name,
                                         .target = draw->material_component,
                                         .slot = draw->material_slot};
        bind_textures(typed, arena, &materials[i], &draw->textures);
        /* A draw of version 1.0 states its start, and skip_validation lets it pass the end. */
        size_t first = source->indices != NONE ? MIN(draw->start, total) : end;
        end = first + MIN(draw->count, total - first);
        mesh->draws[mesh->draw_count++] = (modref_draw){first, end - first, &materials[i]};
    }
}

static void add_mesh(struct typed_selection *typed, struct arena *arena,
                     const struct bem_decoded *decoded, uint32_t index)
{
    struct typed_mesh *mesh = &typed->meshes[index];
    mesh->source = &decoded->package->meshes[index];
    mesh->buffers = &decoded->meshes[index];
    mesh->bone_names = NEW(arena, const char *, mesh->source->bone_count);
    for (uint32_t i = 0; mesh->bone_names && i < mesh->source->bone_count; i++)
        mesh->bone_names[i] = mesh->source->bones[i].name;
    add_attributes(mesh);
    add_draws(typed, arena, mesh);
}

static void add_component(struct typed_selection *typed, struct arena *arena, uint32_t target)
{
    const struct bem_candidate *candidate = typed->selection->candidates[target];
    struct typed_component *component = &typed->components[target];
    modref_component *shown = &component->shown;
    shown->mesh_name = typed->selection->package->target.components[target].mesh_name;
    shown->operation =
        candidate ? (modref_component_operation)candidate->operation : MODREF_COMPONENT_UNSELECTED;
    if (shown->operation == MODREF_COMPONENT_REPLACE) {
        const struct typed_mesh *mesh = component->mesh = &typed->meshes[candidate->mesh];
        shown->vertex_count = mesh->source->vertex_count;
        shown->index_count = index_count(mesh);
        shown->influences = mesh->source->skin_declared ? PACKED_WIDTH : 0;
        shown->bone_names = mesh->bone_names;
        shown->bone_count = mesh->source->bone_count;
    } else if (shown->operation == MODREF_COMPONENT_KEEP) {
        component->kept_materials = NEW(arena, modref_material, candidate->override_count);
        component->kept_material_count = candidate->override_count;
        for (uint32_t i = 0; component->kept_materials && i < candidate->override_count; i++) {
            const struct bem_keep_override *override = &candidate->overrides[i];
            component->kept_materials[i] = (modref_material){
                .name = override->material_name, .target = target, .slot = override->material_slot};
            bind_textures(typed, arena, &component->kept_materials[i], &override->textures);
        }
    }
}

const struct typed_selection *make_typed_selection(struct arena *arena,
                                                   const struct bem_decoded *decoded,
                                                   const modref_input *input)
{
    const struct bem_package *package = decoded->package;
    struct typed_selection *typed = NEW(arena, struct typed_selection, 1);
    if (!typed)
        return NULL;
    typed->selection = decoded->selection;
    typed->input = *input;
    typed->input.path = input->path ? copy_string(arena, input->path) : NULL;
    typed->component_count = package->target.component_count;
    typed->components = NEW(arena, struct typed_component, typed->component_count);
    typed->meshes = NEW(arena, struct typed_mesh, package->mesh_count);
    typed->textures = NEW(arena, struct typed_texture, package->texture_count);
    typed->texture_places = NEW(arena, uint32_t, package->texture_count);
    if (arena->job->failed)
        return NULL;
    for (uint32_t i = 0; i < package->texture_count; i++) {
        if (decoded->usage.textures[i])
            add_texture(typed, arena, i);
    }
    for (uint32_t i = 0; i < package->mesh_count; i++) {
        if (decoded->usage.meshes[i])
            add_mesh(typed, arena, decoded, i);
    }
    for (uint32_t target = 0; target < typed->component_count; target++)
        add_component(typed, arena, target);
    return arena->job->failed ? NULL : typed;
}

/* Handing them out. */

uint32_t modref_decoded_component_count(const modref_report *report)
{
    return report && report->typed ? report->typed->component_count : 0;
}

static const struct typed_component *component_of(const modref_report *report, uint32_t target)
{
    return target < modref_decoded_component_count(report) ? &report->typed->components[target]
                                                           : NULL;
}

static const struct typed_mesh *mesh_of(const modref_report *report, uint32_t target)
{
    const struct typed_component *component = component_of(report, target);
    return component ? component->mesh : NULL;
}

const modref_component *modref_decoded_component(const modref_report *report, uint32_t target)
{
    const struct typed_component *component = component_of(report, target);
    return component ? &component->shown : NULL;
}

const modref_attribute *modref_decoded_attribute(const modref_report *report, uint32_t target,
                                                 size_t index)
{
    const struct typed_mesh *mesh = mesh_of(report, target);
    return mesh && index < mesh->attribute_count ? &mesh->attributes[index] : NULL;
}

const modref_draw *modref_decoded_draw(const modref_report *report, uint32_t target, size_t index)
{
    const struct typed_mesh *mesh = mesh_of(report, target);
    return mesh && index < mesh->draw_count ? &mesh->draws[index] : NULL;
}

const modref_material *modref_decoded_kept_material(const modref_report *report, uint32_t target,
                                                    size_t index)
{
    const struct typed_component *component = component_of(report, target);
    return component && index < component->kept_material_count ? &component->kept_materials[index]
                                                               : NULL;
}

const modref_texture *modref_decoded_texture(const modref_report *report, size_t index)
{
    bool exists = report && report->typed && index < report->typed->texture_count;
    return exists ? &report->typed->textures[index].shown : NULL;
}

/* Reading into the caller's buffers. */

bool modref_read_attribute(const modref_report *report, uint32_t target, modref_semantic semantic,
                           uint32_t width, float *values, size_t capacity)
{
    const struct typed_mesh *mesh = mesh_of(report, target);
    const struct bem_attribute *attribute = mesh ? bem_find_values(mesh->source, semantic) : NULL;
    if (!attribute || width < 1 || width > 4 || capacity / width < mesh->source->vertex_count)
        return false;
    bem_read_values(mesh->source, attribute, semantic,
                    mesh->buffers->streams[attribute->stream].bytes, width, values);
    return true;
}

bool modref_read_indices(const modref_report *report, uint32_t target, uint32_t *indices,
                         size_t capacity)
{
    const struct typed_mesh *mesh = mesh_of(report, target);
    if (!mesh || capacity < index_count(mesh))
        return false;
    bem_read_indices(mesh->source, &mesh->buffers->indices, indices);
    return true;
}

bool modref_read_skin(const modref_report *report, uint32_t target, uint16_t *joints,
                      float *weights, size_t capacity)
{
    const struct typed_mesh *mesh = mesh_of(report, target);
    if (!mesh || !mesh->source->skin_declared ||
        capacity / PACKED_WIDTH < mesh->source->vertex_count)
        return false;
    struct packed_skin packed = {
        .layout = (enum packed_layout)mesh->source->streams[BEM_SKIN_STREAM].stride,
        .records = mesh->buffers->streams[BEM_SKIN_STREAM].bytes,
        .vertex_count = mesh->source->vertex_count,
        .palette_size = mesh->source->bone_count};
    memset(joints, 0, (size_t)packed.vertex_count * PACKED_WIDTH * sizeof *joints);
    skin_unpack_into(&(struct skin){PACKED_WIDTH, joints, weights}, &packed);
    return true;
}

/* A read has a child job that is never handed over, so that its failure is not the report's. */
static void start_reading(struct job *job, const modref_report *report)
{
    job_start_child(job, (struct job *)&report->job, NULL);
}

static bool read_level(struct job *job, const modref_report *report, size_t index, uint32_t level,
                       uint8_t *bytes)
{
    const struct typed_selection *typed = report->typed;
    return bem_read_texture_level(job, &typed->input, typed->textures[index].source, level, bytes);
}

bool modref_read_texture(const modref_report *report, size_t index, uint32_t level, void *bytes,
                         size_t capacity)
{
    const modref_texture *texture = modref_decoded_texture(report, index);
    if (!texture || level >= texture->mips || capacity < texture->level_sizes[level])
        return false;
    struct job job;
    start_reading(&job, report);
    bool is_read = read_level(&job, report, index, level, bytes);
    job_end(&job);
    return is_read;
}

bool modref_read_pixels(const modref_report *report, size_t index, uint32_t level, uint8_t *rgba,
                        size_t capacity)
{
    const modref_texture *texture = modref_decoded_texture(report, index);
    if (!texture || level >= texture->mips)
        return false;
    struct image image = {level_side(texture->width, level), level_side(texture->height, level),
                          (struct rgba *)rgba};
    if (capacity / sizeof(struct rgba) < (uint64_t)image.width * image.height)
        return false;
    struct job job;
    start_reading(&job, report);
    struct texture_decoder decoder = {.arena = &job.arena};
    uint8_t *stored = NEW(&job.arena, uint8_t, texture->level_sizes[level]);
    bool is_read = stored && read_level(&job, report, index, level, stored) &&
                   texture_decode_into(&decoder, &image, texture->format, stored);
    job_end(&job);
    return is_read;
}
