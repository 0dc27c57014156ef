/* The reference as a process of its own, for --explore and --bench. */
#ifndef CONFORM_REFERENCE_H
#define CONFORM_REFERENCE_H

#include "options.h"
#include "text.h"

/* The reference, to be asked at that level, and at level 2 as a stream or not. A level-1 loader
 * is another command than a validator. `command` keeps the text, and the caller frees it. */
protocol reference_protocol(const options *o, text *command, int level, bool stream,
                            const char *profile);

#endif
