/* What the files of the glTF reader share. The first fault fails the job. Each function then gives
 * false, its default or an absent field, so a caller only has to stop before it uses a value. */
#ifndef MODREF_GLTF_READER_H
#define MODREF_GLTF_READER_H

#include "core/files.h"
#include "core/json.h"
#include "core/text.h"
#include "gltf/gltf.h"

/* An array of objects that others name by index. */
struct gltf_list {
    struct place at;
    const cJSON **items;
    uint32_t count;
};

struct gltf_bytes {
    const uint8_t *start;
    uint64_t size;
};

struct gltf_document {
    struct gltf_list accessors, animations, buffers, views, images, materials, meshes, nodes,
        scenes, skins, textures;
    struct gltf_bytes *buffer_bytes;
    uint32_t *model_nodes;   /* for each of `nodes`; NONE if the scene lacks it */
    uint32_t *file_nodes;    /* for each node of the model; NONE for an added top node */
    uint32_t *target_counts; /* for each node of the model: the morph targets of its mesh */
    uint64_t *animation_allowances;
};

struct gltf_reader {
    struct arena *arena;
    struct job *job;
    const struct gltf_document *document;
    uint64_t allowance; /* the numbers that may still be made (gltf.md 7) */
};

/* fields.c: typed JSON. A field whose `json` is NULL is absent, and gives the default. */
bool gltf_refuse(struct field field, const char *format, ...) PRINTF_LIKE(2, 3);
bool gltf_spend(struct gltf_reader *reader, struct field field, uint64_t numbers);
struct field gltf_member(const struct field *object, const char *key);
struct field gltf_required(const struct field *object, const char *key);
struct field gltf_object(struct field field);
struct field gltf_array(struct field field);
bool gltf_flag(struct field field);
uint32_t gltf_integer(struct field field, uint32_t otherwise);
double gltf_number(struct field field, double otherwise);
void gltf_numbers(struct field field, double *numbers, uint32_t count);
const char *gltf_text(struct field field, const char *otherwise);
const char *gltf_name(struct field field); /* NULL if it is absent or empty */
bool gltf_list_start(struct gltf_list *list, struct arena *arena, struct field array);
struct field gltf_item(struct job *job, const struct gltf_list *list, uint32_t index);
/* The item that an index names. Its `index` is NONE if it is absent. */
struct field gltf_follow(struct field index, const struct gltf_list *list);

/* buffers.c */
struct gltf_folder {
    const char *path; /* or NULL */
    struct case_finder finder;
};
/* `binary` is the chunk of a GLB, if it has one. Adds the bytes from other files to *loaded. */
bool gltf_read_buffers(struct gltf_reader *reader, struct gltf_document *document,
                       struct gltf_folder *folder, struct gltf_bytes binary, uint64_t *loaded);
/* `stride` may be NULL, and is 0 if the view has none. */
bool gltf_open_view(struct gltf_reader *reader, struct field index, struct gltf_bytes *bytes,
                    uint32_t *stride);

/* uris.c: gives bytes for a data URI, else the path of a file in the folder, else a fault. */
struct gltf_resource {
    struct gltf_bytes bytes;
    const char *path, *identity; /* one file has one identity, under any path */
    const char *fault;
};
struct gltf_resource gltf_locate(struct arena *arena, struct gltf_folder *folder, const char *uri);

/* accessors.c */
enum gltf_component { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_F32 };

struct gltf_accessor {
    struct field field;
    uint32_t count, width;
    enum gltf_component component;
    bool is_normalised;
    const uint8_t *items; /* NULL if all are zero but the sparse ones */
    uint32_t stride;
    uint32_t sparse_count;
    enum gltf_component sparse_component;
    const uint8_t *sparse_indices, *sparse_items;
};

/* The accessor that `index` names, which must have `width` numbers in an item, and `count` items
 * unless that is NONE. */
bool gltf_open_accessor(struct gltf_accessor *accessor, struct gltf_reader *reader,
                        struct field index, uint32_t width, uint32_t count);
bool gltf_require_indices(const struct gltf_accessor *accessor);
void gltf_read_item(const struct gltf_accessor *accessor, uint32_t item, double *numbers);
/* The same, for numbers that must be finite. */
bool gltf_read_finite(const struct gltf_accessor *accessor, uint32_t item, double *numbers);
/* The items that may be other than zero: how many there are, and which is the nth. */
uint32_t gltf_stored_count(const struct gltf_accessor *accessor);
uint32_t gltf_stored_item(const struct gltf_accessor *accessor, uint32_t nth);

/* nodes.c */
bool gltf_read_nodes(struct gltf_reader *reader, struct gltf_document *document,
                     struct skeleton *skeleton, const struct field *root);

/* materials.c */
struct gltf_mapping {
    uint32_t set;        /* n of TEXCOORD_n */
    double matrix[2][3]; /* from those coordinates to the picture's */
};
extern const struct gltf_mapping GLTF_PLAIN_MAPPING;
/* Gives the mapping of each material, or NULL. */
struct gltf_mapping *gltf_read_materials(struct gltf_reader *reader, struct gltf *file,
                                         struct gltf_folder *folder);

/* meshes.c */
enum { GLTF_MOST_WEIGHT_SETS = 8 };

struct gltf_primitive {
    struct field field;
    uint32_t material;
    const struct gltf_mapping *mapping;
    uint32_t first_vertex, vertex_count, weight_sets;
    bool shares_vertices; /* with the primitive before it */
};

struct gltf_primitives {
    LIST(struct gltf_primitive) list;
};

bool gltf_read_meshes(struct gltf_reader *reader, struct gltf *file, uint32_t *target_counts,
                      const struct gltf_mapping *mappings);
/* An attribute such as TEXCOORD_1. Its place lives as long as `key` and `attributes` do. */
enum { GLTF_KEY_SIZE = 32 };
struct field gltf_attribute_set(const struct field *attributes, const char *stem, uint32_t set,
                                char key[GLTF_KEY_SIZE]);

/* triangles.c */
bool gltf_read_triangles(struct gltf_reader *reader, struct mesh *mesh,
                         const struct gltf_primitives *primitives);

/* skins.c */
bool gltf_read_skin(struct gltf_reader *reader, struct field skin, struct mesh *mesh,
                    struct gltf_mesh *joints, const struct gltf_primitives *primitives);

/* morphs.c: adds a morph for each target of the model's last mesh, and gives it its rest shape. */
struct gltf_morphs {
    LIST(struct morph) list;
};
bool gltf_read_morphs(struct gltf_reader *reader, struct gltf_morphs *morphs, struct model *model,
                      const struct field *node, const struct field *mesh,
                      const struct gltf_primitives *primitives);

/* animations.c */
bool gltf_list_animations(struct gltf_reader *reader, struct gltf *file,
                          struct gltf_document *document, uint64_t allowance);

/* curves.c: one curve of an animation as a channel. */
enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBICSPLINE };

struct gltf_curve {
    enum gltf_interpolation interpolation;
    struct gltf_accessor times, values;
    /* The values of `interleaved` curves take turns, and this is curve `place` of them. */
    uint32_t interleaved, place;
};

bool gltf_read_curve(struct gltf_reader *reader, const struct gltf_curve *curve,
                     struct channel *channel);

#endif
