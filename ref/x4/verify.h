/* What `validate` and `inspect` do with an open mod. */
#ifndef MODREF_X4_VERIFY_H
#define MODREF_X4_VERIFY_H

#include "x4/mod.h"

/* Checks every MD5, and judges every actor and motion, overridden ones too. */
void x4_verify(struct job *job, const struct x4_mod *mod);

/* Adds the mod to job->result (spec/schemas/inspect-x4.schema.json). If `component` is NULL, the
 * animations listed are those of the mod's usual one; an unknown one fails the job. */
void x4_describe(struct job *job, const struct x4_mod *mod, const char *component);

#endif
