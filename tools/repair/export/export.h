/* `export`: a package's selection, an actor or a mod's variant as one GLB (docs/repair.md). */
#ifndef MODREF_REPAIR_EXPORT_EXPORT_H
#define MODREF_REPAIR_EXPORT_EXPORT_H

#include "api/api.h"

/* A package's selection is that of the job's options. */
struct export_request {
    modref_scene scene;
    modref_conversion labels; /* only its normal maps count */
    uint32_t longest_side;    /* of a texture; 0 keeps each at its size */
};

/* The file, in the job's arena, once our own reader has read it back; the job's result says what it
 * holds and what it leaves out (export.schema.json). NULL if the job has failed or has an error. */
const uint8_t *export_glb(struct job *job, const modref_input *input,
                          const struct export_request *request, size_t *size);

/* Whether these first bytes of a file, at least 64, are those of a GLB made here. */
bool starts_an_export(const char *head);

#endif
