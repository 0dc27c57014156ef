/* A decoded selection as the structs of modref/mesh.h. */
#ifndef MODREF_API_MESH_H
#define MODREF_API_MESH_H

#include "bem/decode.h"

/* All of them are made at once, so that handing one out cannot fail. `input` is what was decoded.
 * NULL if the job has failed. */
const struct typed_selection *make_typed_selection(struct arena *arena,
                                                   const struct bem_decoded *decoded,
                                                   const modref_input *input);

#endif
