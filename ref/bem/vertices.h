/* spec/bem.md 7.2, 7.4 and 7.8: stored attributes and indices as plain numbers. */
#ifndef MODREF_BEM_VERTICES_H
#define MODREF_BEM_VERTICES_H

#include "bem/decode.h"

/* Writes `width` numbers for each vertex; those that the attribute lacks are 0. The attribute is
 * one that bem_find_attribute gave, and `stream` is its stream. */
void bem_read_attribute(const struct bem_mesh *mesh, const struct bem_attribute *attribute,
                        const uint8_t *stream, uint32_t width, float *values);

/* The attribute that gives a semantic: its own or, for a tangent that has none, the packed frame.
 * NULL if there is neither. */
const struct bem_attribute *bem_find_values(const struct bem_mesh *mesh, uint32_t semantic);
/* How many numbers that attribute gives for the semantic. */
uint32_t bem_count_values(const struct bem_attribute *attribute, uint32_t semantic);
/* As bem_read_attribute, for what bem_find_values gave. It unpacks a packed frame (7.8). */
void bem_read_values(const struct bem_mesh *mesh, const struct bem_attribute *attribute,
                     uint32_t semantic, const uint8_t *stream, uint32_t width, float *values);

/* Widens what bem_join_indices gave. An index past the last vertex becomes the last vertex: the
 * rule may have been waived, or the file may have changed since it was checked. */
void bem_read_indices(const struct bem_mesh *mesh, const struct bem_buffer *joined,
                      uint32_t *indices);

#endif
