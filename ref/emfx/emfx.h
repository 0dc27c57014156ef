/* EMotion FX actors (XAC) and motions (XSM): spec/emfx.md. In xac.c and xsm.c. */
#ifndef MODREF_EMFX_EMFX_H
#define MODREF_EMFX_EMFX_H

#include "core/source.h"
#include "rig/model.h"
#include "rig/motion.h"

#define XAC_MAGIC "XAC "
#define XSM_MAGIC "XSM "
enum { EMFX_MAGIC_SIZE = 4 };

/* Each reader reports its findings to the source's job and leaves its result in the arena; the
 * source is not needed afterwards. False means that the result is unusable: an error was reported
 * or the job has failed. */
bool xac_read(struct model *model, struct arena *arena, const struct source *source);
bool xsm_read(struct motion *motion, struct arena *arena, const struct source *source);

/* xac_read, which also warns of unusable normals and UVs. The checks at rest do that themselves,
 * against a baseline. */
bool xac_validate(struct model *model, struct arena *arena, const struct source *source);

/* The readers for a file on disk. */
bool xac_read_file(struct model *model, struct arena *arena, const char *path);
bool xsm_read_file(struct motion *motion, struct arena *arena, const char *path);

/* These read the file, and add what `inspect` shows to a JSON object. */
void xac_describe(cJSON *object, const struct source *source);
void xsm_describe(cJSON *object, const struct source *source);

#endif
