/* spec/bem.md 2: from bytes to a manifest and numbered payloads. In container.c, unless a
 * declaration names another file. */
#ifndef MODREF_BEM_CONTAINER_H
#define MODREF_BEM_CONTAINER_H

#include "core/archive.h"
#include "core/json.h"
#include "core/names.h"

#define BEM_MAGIC "BEM\0PKG\0"

enum {
    BEM_MAGIC_SIZE = 8,
    BEM_HEADER_SIZE = 40,
    BEM_ENTRY_SIZE = 32,
    BEM_NEWEST_MINOR = 5,
    BEM_CODEC_RAW = 0,
    BEM_CODEC_ZSTD = 1
};

enum payload_fault {
    PAYLOAD_SOUND, /* or not read yet */
    PAYLOAD_BAD_ENTRY,
    PAYLOAD_BAD_FRAME,
    PAYLOAD_AFTER_FRAME, /* bytes follow it */
    PAYLOAD_LARGE_BLOCK,
    PAYLOAD_BAD_DATA
};

struct bem_payload {
    uint64_t size; /* decoded */
    bool compressed;
    bool has_decoded; /* once, from end to end */
    enum payload_fault fault;
    struct source stored;
    const char *path; /* if set, the bytes are this file, which is opened when they are read */
    uint64_t offset;  /* for findings: in a binary package */
    const char *name; /* for findings: the entry of a ZIP, or NULL */
};

struct bem_container {
    struct job *job;
    struct arena *arena;
    enum { BEM_BINARY, BEM_ZIP, BEM_BUNDLE_ZIP } kind;
    uint32_t minor;
    const char *manifest_text;
    size_t manifest_size;
    const cJSON *manifest;
    bool has_json_fault; /* which leaves no `manifest` */
    struct bem_payload *payloads;
    uint32_t payload_count;
    struct archive archive;
    struct bem_decoder *decoder;             /* shared by all reads of payloads */
    uint64_t reread_bytes, reread_allowance; /* see payload.h; the second is 0 until needed */
};

/* False if nothing further can be read. A bundle has only its archive. `container` and `source`
 * must stay where they are until the arena is cleared. */
bool bem_read_container(struct bem_container *container, struct arena *arena,
                        const struct source *source);

/* The steps of that, for each other and for bundles. */
bool bem_check_manifest_size(struct bem_container *container, uint64_t size, struct place place);
bool bem_parse_manifest(struct bem_container *container, uint64_t offset, const char *entry);
bool bem_check_version(struct job *job, struct place place, uint64_t major, uint64_t minor);
bool bem_check_total_size(const struct bem_container *container);

/* In binary.c. */
bool bem_read_binary(struct bem_container *container, const struct source *source);

/* These are in zip.c. */
/* False if a format_version states no minor after "1.". */
bool bem_scan_stated_minor(const char *stated, uint64_t *minor, bool *is_negative);
uint32_t bem_minor_implied_by_keys(const cJSON *manifest);
const struct archive_entry *bem_find_manifest(const struct archive_entry *entries, uint32_t count);
/* The number that `paths` has for the payload's entry, or NONE. */
uint32_t bem_find_payload(struct job *job, const struct names *paths, const char *folder,
                          uint32_t id);
bool bem_read_zip(struct bem_container *container, const struct source *source);
bool bem_is_bundle_member(const struct archive_entry *entry);
/* `key` is the entry's path as it is compared. False for a repeat. */
bool bem_check_entry_path(struct job *job, struct names *seen, const struct archive_entry *entry,
                          const char *key);
/* For a read of the entry `name` that gave false. */
void bem_report_damage(const struct bem_container *container, const char *name);

/* bem.md 2.6: calls `visit` for each payload id that a manifest holds as a u32. */
void bem_visit_payload_ids(const cJSON *manifest, void (*visit)(void *user, cJSON *id), void *user);

#endif
