/* What a renderer needs of a report of modref_decode, without JSON. The order of calls:
 *
 *   modref_decoded_component   for each target below modref_decoded_component_count
 *   modref_read_attribute, modref_read_indices, modref_read_skin   for each that is replaced
 *   modref_decoded_draw        for its ranges, materials and textures
 *   modref_decoded_texture, then modref_read_texture or modref_read_pixels
 *
 * None of them changes the report. Those that give a struct give NULL past the last one, and for a
 * report that holds no decoded selection. Those that read take the caller's buffer and its
 * capacity in items, and give false if there is no such thing or the buffer is too small.
 * Ranges, indices and joints are always in bounds, even under skip_validation. */
#ifndef MODREF_MESH_H
#define MODREF_MESH_H

#include "modref.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum modref_component_operation {
    MODREF_COMPONENT_KEEP,
    MODREF_COMPONENT_HIDE,
    MODREF_COMPONENT_REPLACE,
    MODREF_COMPONENT_UNSELECTED /* it is of another resource or platform than the one selected */
} modref_component_operation;

/* These three are numbered as in a manifest (spec/bem.md 7.2 and 8.1). */

typedef enum modref_semantic {
    MODREF_POSITION,
    MODREF_NORMAL,
    MODREF_TANGENT,
    MODREF_COLOR,
    MODREF_UV0, /* the sets 1 to 7 follow it */
    MODREF_BLEND_WEIGHTS = 12,
    MODREF_BLEND_INDICES
} modref_semantic;

typedef enum modref_vertex_format {
    MODREF_F32,
    MODREF_F16,
    MODREF_UNORM8,
    MODREF_SNORM8,
    MODREF_UNORM16,
    MODREF_SNORM16,
    MODREF_U8,
    MODREF_S8,
    MODREF_U16,
    MODREF_S16,
    MODREF_U32,
    MODREF_S32
} modref_vertex_format;

typedef enum modref_texture_format {
    MODREF_RGBA32 = 4,
    MODREF_BC1 = 10,
    MODREF_BC3 = 12,
    MODREF_BC7 = 25,
    MODREF_BC4 = 26,
    MODREF_BC5 = 27,
    MODREF_ASTC_4X4 = 48,
    MODREF_ASTC_5X5 = 49,
    MODREF_ASTC_6X6 = 50,
    MODREF_R8 = 63
} modref_texture_format;

/* Later releases may add members at the end of the next five. */

typedef struct modref_component {
    modref_component_operation operation;
    const char *mesh_name; /* of the game's original */
    /* The rest is 0 or NULL unless the component is replaced. */
    uint32_t vertex_count;
    size_t index_count;
    uint32_t influences;           /* joints for each vertex: 4, or 0 without a skin */
    const char *const *bone_names; /* the palette, which joints point into */
    uint32_t bone_count;
} modref_component;

/* Where an attribute lies in the bytes of modref_decoded_stream. */
typedef struct modref_attribute {
    modref_semantic semantic;
    modref_vertex_format format;
    uint32_t dimension, stream, offset, stride;
} modref_attribute;

/* One of the game's materials, and the textures that replace its own. */
typedef struct modref_material {
    const char *name;
    uint32_t target, slot;    /* the component that has it, and where */
    const uint32_t *textures; /* each is an index for modref_decoded_texture */
    uint32_t texture_count;
} modref_material;

typedef struct modref_draw {
    size_t first_index, index_count;
    const modref_material *material;
} modref_draw;

typedef struct modref_texture {
    const char *name; /* of the game's texture that it replaces */
    modref_texture_format format;
    uint32_t width, height, mips; /* each level has half the sides of the last, but at least 1 */
    bool srgb;
    const size_t *level_sizes; /* the stored bytes of each level */
} modref_texture;

MODREF_API uint32_t modref_decoded_component_count(const modref_report *report);
MODREF_API const modref_component *modref_decoded_component(const modref_report *report,
                                                            uint32_t target);

/* Under skip_validation, an attribute that repeats a semantic or overruns its stride is left out.
 */
MODREF_API const modref_attribute *modref_decoded_attribute(const modref_report *report,
                                                            uint32_t target, size_t index);
/* The true draws of a replaced component. */
MODREF_API const modref_draw *modref_decoded_draw(const modref_report *report, uint32_t target,
                                                  size_t index);
/* The materials of a kept component that the package overrides. */
MODREF_API const modref_material *modref_decoded_kept_material(const modref_report *report,
                                                               uint32_t target, size_t index);
/* The textures that the selection binds. */
MODREF_API const modref_texture *modref_decoded_texture(const modref_report *report, size_t index);

/* Writes `width` floats, 1 to 4, for each vertex; those that the attribute lacks are 0. Sliders
 * have moved the positions. The game's packed frame, a normal of one f32, is unpacked: it gives
 * x, y, z as MODREF_NORMAL, and x, y, z and the bitangent's sign as MODREF_TANGENT. */
MODREF_API bool modref_read_attribute(const modref_report *report, uint32_t target,
                                      modref_semantic semantic, uint32_t width, float *values,
                                      size_t capacity);
/* Writes index_count indices. */
MODREF_API bool modref_read_indices(const modref_report *report, uint32_t target, uint32_t *indices,
                                    size_t capacity);
/* Writes `influences` joints and weights for each vertex, as modref_skin takes them: normalised,
 * with weights of 0 last. `capacity` is that of each buffer. */
MODREF_API bool modref_read_skin(const modref_report *report, uint32_t target, uint16_t *joints,
                                 float *weights, size_t capacity);

/* A report holds no texture's bytes, so these two read the input of modref_decode again: its file,
 * `data` or `read` must still be there. They also give false if that fails, or would pass the
 * memory limit; the buffer may then be partly written. */

/* Writes the level_sizes[level] bytes of one level, as they are stored. */
MODREF_API bool modref_read_texture(const modref_report *report, size_t index, uint32_t level,
                                    void *bytes, size_t capacity);
/* Writes R, G, B and A for each pixel of one level, from the row at v = 0. R8 and BC4 give
 * (r, 0, 0, 255), and BC5 gives (r, g, 0, 255). False for ASTC in a build without libastcenc. */
MODREF_API bool modref_read_pixels(const modref_report *report, size_t index, uint32_t level,
                                   uint8_t *rgba, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
