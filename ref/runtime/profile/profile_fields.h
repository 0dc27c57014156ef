/* Typed fields of a profile or a catalog. A wrong one fails the job, and reads as empty. */
#ifndef MODREF_RUNTIME_PROFILE_PROFILE_FIELDS_H
#define MODREF_RUNTIME_PROFILE_PROFILE_FIELDS_H

#include "runtime/profile/profile.h"

struct profile_reader {
    struct arena *arena;
    const char *label;
};

/* Fails with "LABEL: POINTER must be WANTED" unless `holds`, which it returns. */
bool profile_require(const struct profile_reader *reader, struct field field, bool holds,
                     const char *wanted);

const char *profile_text(const struct profile_reader *reader, struct field field);
const char *profile_path(const struct profile_reader *reader, struct field field);
uint32_t profile_count(const struct profile_reader *reader, struct field field);

/* The field itself if it is an array within the limit; otherwise one with nothing in it. */
struct field profile_list(const struct profile_reader *reader, struct field field);
struct field profile_optional_list(const struct profile_reader *reader, struct field field);
void profile_texts(const struct profile_reader *reader, struct field list,
                   struct game_names *names);

/* runtime.md 1.3: reads upstream's character catalog as a profile. In catalog.c. */
void catalog_read(struct game_profile *profile, const struct profile_reader *reader,
                  const struct field *root);

/* What a JSON document says that it is. */

#endif
