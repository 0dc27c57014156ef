/* spec/bem.md 12: the buffers that a loader builds for one selection. */
#ifndef MODREF_BEM_DECODE_H
#define MODREF_BEM_DECODE_H

#include "bem/selection.h"

struct bem_buffer {
    uint8_t *bytes;
    size_t size;
};

struct bem_decoded_mesh {
    struct bem_buffer streams[BEM_MAX_STREAMS]; /* deformed */
    struct bem_buffer indices;                  /* the true draws, one after another */
};

/* The selection's payloads must have passed bem_check_payloads. */
bool bem_decode_mesh(struct bem_decoded_mesh *decoded, struct arena *arena,
                     const struct bem_selection *selection, const struct bem_mesh *mesh);

struct bem_decoded {
    struct source source;
    struct bem_package package;
    struct bem_selection selection;
    struct bem_usage usage;
    struct bem_decoded_mesh *meshes; /* by mesh index; zeroed where a mesh is not in use */
};

/* Opens, selects as the job's options say, checks and decodes. NULL after any error. */
struct bem_decoded *bem_decode(struct arena *arena, const modref_input *input);

/* NULL unless that component is replaced. */
const struct bem_decoded_mesh *bem_decoded_component(const struct bem_decoded *decoded,
                                                     uint32_t target);

/* Adds the members of spec/bem.md 12 to the job's result. */
void bem_describe_decoded(struct bem_decoded *decoded);

#endif
