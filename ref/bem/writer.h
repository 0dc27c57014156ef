/* spec/bem.md 13: projects, and writing packages. */
#ifndef MODREF_BEM_WRITER_H
#define MODREF_BEM_WRITER_H

#include "bem/container.h"
#include "core/rules.h"

/* spec/bem.md 13: the unpacked form of a package. */

struct bem_project {
    const cJSON *manifest;
    struct bem_payload *payloads;
    uint32_t payload_count;
    const char *task;   /* the path of the export task that made it, or NULL */
    const char *output; /* that task's, if it lies in the task's folder; else NULL */
};

/* `path` is a project.json, an export task, or the folder of either. */
bool bem_read_project(struct bem_project *project, struct arena *arena, const char *path);
/* The same for a project.json alone. No payload is read yet. */
bool bem_read_plain_project(struct bem_project *project, struct arena *arena, const char *path);
/* A JSON file of a project or a task. A fault breaks `rule`, and gives NULL. */
const cJSON *bem_parse_project_file(struct arena *arena, const char *path, enum rule_id rule);

/* These judge what they are given, and commit their outputs unless it fails. A bundle is unpacked
 * to one project for each member. */
void bem_unpack(const struct source *source, const char *folder);
void bem_write_bundle(struct job *job, const char *const *packages, size_t count, const char *path);

/* spec/bem.md 13: writing packages. */

/* Merges equal payloads, fills in capabilities, picks the lowest version, judges the outcome and,
 * unless that fails, writes it as one of the job's outputs, which the caller commits. `manifest`
 * is parsed JSON, edited or not, and is left as it is. */
bool bem_write_package(struct job *job, const cJSON *manifest, const struct bem_payload *payloads,
                       uint32_t payload_count, const char *path, modref_container kind);

/* A single-model ZIP for a name that ends in .zip, else a binary package. */
modref_container bem_container_named(const char *path);

/* The same judgement, with nothing written. */
void bem_judge_draft(struct job *job, const cJSON *manifest, const struct bem_payload *payloads,
                     uint32_t payload_count);

/* The last step of writing: a container's manifest text and payloads, as they are. */
struct output *bem_write_binary(struct bem_container *container, const char *path);
struct output *bem_write_zip(struct bem_container *container, const char *path);

/* bem.md 2.2: the front of a binary package is its header, its manifest and its directory. */
size_t bem_front_size(const struct bem_container *container);
/* The header and the manifest. `front` starts zeroed. */
void bem_put_header(uint8_t *front, const struct bem_container *container, uint64_t file_size);
void bem_put_entry(uint8_t *front, const struct bem_container *container, uint32_t id,
                   bool compressed, uint64_t offset, uint64_t stored_size);

#endif
