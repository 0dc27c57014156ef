/* Linear blend skinning (spec/posing.md 6 and 7). The kernels allocate nothing and write only to
 * their output, so threads may share a skin. Vectors are packed x, y, z. */
#ifndef MODREF_RIG_SKIN_H
#define MODREF_RIG_SKIN_H

#include "core/arena.h"
#include "rig/skeleton.h"

enum { MAX_INFLUENCES = 16 };

struct influence {
    float weight;
    uint16_t node;
};

/* Vertex v has the slots from v * width. Its weights sum to 1 and keep their given order; unused
 * slots follow, with weight 0. A vertex whose first weight is 0 has none, and does not move. */
struct skin {
    uint32_t width; /* 1 to MAX_INFLUENCES; 0 for a mesh without a skin */
    uint16_t *nodes;
    float *weights;
};

/* world * inverse bind in f32, by columns. The fourth number of each column is 0. */
struct skin_matrix {
    float columns[4][4];
};

/* Makes room for vertices that have no weight yet. False if the job has failed. */
bool skin_start(struct skin *skin, struct arena *arena, uint32_t vertex_count, uint32_t width);

/* False for NaN, infinity and anything up to 1e-6. */
bool weight_counts(float weight);

/* Drops the weights that do not count and normalises the rest, of which there may be `width`. */
void skin_set_vertex(struct skin *skin, uint32_t vertex, const struct influence *influences,
                     uint32_t count);

/* Little-endian vertex records with four palette indices. Each is named after its weights, and
 * its value is its stride. */
enum packed_layout {
    PACKED_RIGID = 4,    /* 4 u8 indices, of which the first has all the weight */
    PACKED_UNORM16 = 12, /* 4 u16 weights, 4 u8 indices */
    PACKED_FLOAT = 32    /* 4 f32 weights, 4 u32 indices */
};

struct packed_skin {
    enum packed_layout layout;
    const uint8_t *records;
    uint32_t vertex_count;
    /* The node of each index, or NONE for a bone that the rig lacks. NULL keeps the indices. */
    const uint32_t *palette;
    uint32_t palette_size;
};

enum { PACKED_WIDTH = 4 };

/* Gives a skin of that width. An influence that names no node below 65,536 is dropped. */
bool skin_unpack(struct skin *skin, struct arena *arena, const struct packed_skin *packed);
/* The same into a skin that has the room, and whose nodes are 0. */
void skin_unpack_into(struct skin *skin, const struct packed_skin *packed);

/* Room for matrices with each in one cache line, where the kernels read them fastest. It cannot be
 * released before its arena. */
struct skin_matrix *skin_matrices_new(struct arena *arena, uint32_t count);

/* Both arrays have an item for each node. */
void skin_matrices(const struct skeleton *skeleton, const struct matrix *world,
                   struct skin_matrix *matrices);

/* `rest` and `out` hold `count` vectors each, and must not overlap. */
void skin_positions(const struct skin *skin, const struct skin_matrix *matrices, const float *rest,
                    uint32_t count, float *out);
void skin_normals(const struct skin *skin, const struct skin_matrix *matrices, const float *rest,
                  uint32_t count, float *out);

/* These three give the same bits. skin_positions takes the last, which returns false, having done
 * nothing, on a processor without AVX2; and then the second. */
void skin_positions_plain(const struct skin *skin, const struct skin_matrix *matrices,
                          const float *rest, uint32_t count, float *out);
void skin_positions_lanes(const struct skin *skin, const struct skin_matrix *matrices,
                          const float *rest, uint32_t count, float *out);
bool skin_positions_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out);

/* The tuned one gives the same bits for the first vertices, and returns how many those were: 0 on a
 * processor without AVX2. skin_normals leaves the rest to the plain one. */
void skin_normals_plain(const struct skin *skin, const struct skin_matrix *matrices,
                        const float *rest, uint32_t count, float *out);
size_t skin_normals_avx2(const struct skin *skin, const struct skin_matrix *matrices,
                         const float *rest, uint32_t count, float *out);

#endif
