/* spec/bem.md 12: the buffers that a loader builds for one selection. */
#ifndef MODREF_BEM_DECODE_H
#define MODREF_BEM_DECODE_H

#include "bem/selection.h"

enum bem_strictness {
    BEM_AS_THE_GAME, /* skip_validation waives what it waives in the game; see bem/package.h */
    /* For callers that use ranges and indices unchecked. It turns skip_validation off for the rest
     * of the job, so that payloads which are checked later are held to the same rules. */
    BEM_STRICT
};

/* Opens a package, selects, and checks the payloads that the selection reads. `wanted` is as for
 * bem_select. The input's bytes or callback must last as long as payloads are read; the struct
 * itself need not. NULL after any error. */
const struct bem_selection *bem_open_selection(struct arena *arena, const modref_input *input,
                                               const char *const wanted[],
                                               enum bem_strictness strictness);

struct bem_buffer {
    uint8_t *bytes;
    size_t size;
};

struct bem_decoded_mesh {
    struct bem_buffer streams[BEM_MAX_STREAMS]; /* deformed */
    struct bem_buffer indices;                  /* the true draws, one after another */
};

/* bem.md 7.4: the indices of the selection's true draws, one after another, as they are stored. A
 * NULL selection takes every draw. */
bool bem_join_indices(struct bem_buffer *indices, struct arena *arena, struct bem_package *package,
                      const struct bem_mesh *mesh, const struct bem_selection *selection);

/* The selection's payloads must have passed bem_check_payloads. */
bool bem_decode_mesh(struct bem_decoded_mesh *decoded, struct arena *arena,
                     const struct bem_selection *selection, const struct bem_mesh *mesh);

struct bem_decoded {
    struct bem_package *package;
    const struct bem_selection *selection;
    struct bem_usage usage;
    struct bem_decoded_mesh *meshes; /* by mesh index; zeroed where a mesh is not in use */
};

/* Opens, selects as the job's options say, checks and decodes. NULL after any error. */
struct bem_decoded *bem_decode(struct arena *arena, const modref_input *input);

/* NULL unless that component is replaced. */
const struct bem_decoded_mesh *bem_decoded_component(const struct bem_decoded *decoded,
                                                     uint32_t target);

/* Reads one mip level, which the texture must have, into texture_level_size() bytes. A container
 * serves one job, so this opens the input anew in `job`. If it gives false and the job has not
 * failed, the input is no longer the package that the texture came from. */
bool bem_read_texture_level(struct job *job, const modref_input *input,
                            const struct bem_texture *texture, uint32_t level, uint8_t *bytes);

/* Adds the members of spec/bem.md 12 to the job's result. */
void bem_describe_decoded(struct bem_decoded *decoded);

#endif
