/* spec/bem.md 13: the unpacked form of a package. */
#ifndef MODREF_BEM_PROJECT_H
#define MODREF_BEM_PROJECT_H

#include "bem/container.h"

struct bem_project {
    const cJSON *manifest;
    struct bem_payload *payloads;
    uint32_t payload_count;
};

/* `path` is a project.json or its folder. No payload is read yet. */
bool bem_read_project(struct bem_project *project, struct arena *arena, const char *path);

/* These judge what they are given, and commit their outputs unless it fails. A bundle is unpacked
 * to one project for each member. */
void bem_unpack(const struct source *source, const char *folder);
void bem_write_bundle(struct job *job, const char *const *packages, size_t count, const char *path);

#endif
