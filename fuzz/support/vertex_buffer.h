/* What a game's vertex buffer makes of the uploads of a live morph. */
#ifndef MODREF_FUZZ_VERTEX_BUFFER_H
#define MODREF_FUZZ_VERTEX_BUFFER_H

#include "runtime/drivers/morph.h"

/* Does to a copy of the stream what the last update's upload does to a vertex buffer. */
void apply_upload(const struct live_morph *morph, uint8_t *stream);

#endif
