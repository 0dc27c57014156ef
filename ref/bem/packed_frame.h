/* spec/bem.md 7.8: a normal, a tangent and the bitangent's sign in one 32-bit word. */
#ifndef MODREF_BEM_PACKED_FRAME_H
#define MODREF_BEM_PACKED_FRAME_H

#include "core/basics.h"

struct tangent_frame {
    double normal[3];
    double tangent[4]; /* the bitangent is tangent[3] times normal x tangent */
};

/* All zero for a word that is not marked as packed. */
struct tangent_frame bem_unpack_frame(uint32_t word);

#endif
