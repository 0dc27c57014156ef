/* A binary package taken apart: a manifest and decoded payloads, which need not be sound. */
#ifndef MODREF_FUZZ_MODEL_DRAFT_H
#define MODREF_FUZZ_MODEL_DRAFT_H

#include "model/tools.h"

/* A payload may be large enough to span several of the reader's buffers. */
enum { DRAFT_PAYLOADS = 128, DRAFT_PAYLOAD_SIZE = 300000 };

/* spec/bem.md 2.2 and 2.3: the bytes of the header, and of an entry of the directory. */
enum { DRAFT_HEADER = 40, DRAFT_ENTRY = 32 };

struct draft {
    uint32_t minor;
    cJSON *manifest;
    struct bytes payloads[DRAFT_PAYLOADS];
    bool compressed[DRAFT_PAYLOADS];
    uint32_t payload_count;
};

/* spec/bem.md 2.2 to 2.4. The draft must be freed whatever the outcome. */
enum draft_outcome { DRAFT_READ, DRAFT_MALFORMED, DRAFT_TOO_LARGE };
enum draft_outcome draft_read(struct draft *draft, const uint8_t *data, size_t size);
struct bytes draft_write(const struct draft *draft);
void draft_copy(struct draft *copy, const struct draft *draft);
void draft_free(struct draft *draft);

struct stored_payload {
    struct bytes bytes;
    uint64_t decoded_size;
    bool compressed;
};

/* Compressed at that level of Zstandard; 0 leaves it raw. */
struct stored_payload store_payload(struct bytes payload, int level);

/* A container with true sizes and offsets around any text and any stored bytes. */
struct bytes wrap_container(uint32_t minor, struct bytes manifest,
                            const struct stored_payload *payloads, uint32_t count);

/* spec/bem.md 2.4: true if the bytes are one frame that states `size` and decodes to it. */
bool decode_frame(struct bytes *decoded, const uint8_t *frame, size_t frame_size, size_t size);

/* A place where the manifest names a payload (spec/bem.md 3.4). */
struct reference {
    enum payload_use {
        USE_STREAM,
        USE_SKIN,
        USE_INDICES,
        USE_TEXTURE,
        USE_PREVIEW,
        USE_SOUND,
        USE_DELTA
    } use;
    cJSON *id;
    const cJSON *mesh; /* for streams, indices and deltas */
    uint64_t count;    /* of records */
    uint32_t width;    /* of one record; 0 where the description gives no size */
};

enum { MAX_REFERENCES = 256, DELTA_RECORD = 16 };
struct references {
    struct reference items[MAX_REFERENCES];
    uint32_t count;
};

void find_references(struct references *found, const struct draft *draft);

/* The payload that a JSON number names, or no bytes. */
struct bytes draft_payload(const struct draft *draft, const cJSON *id);

/* Whether a payload has the size, and for a preview the signature, that a reference asks for. */
bool payload_fits(const struct reference *reference, struct bytes payload);

/* Makes ids, donors' names, offsets and strides agree with what they repeat. */
void repair_manifest(struct draft *draft);
/* Resizes, splits and adds payloads until each fits its references. */
void repair_payloads(struct draft *draft);

/* A random small package in which only the proof and the budgets can find an error. */
void generate_package(struct draft *draft, struct dice *dice);
/* A random condition on the first `count` of a manifest's option groups. */
cJSON *generate_condition(struct dice *dice, const cJSON *groups, uint32_t count);
/* Replaces a random candidate by two that share its combinations, and returns the new one. */
cJSON *split_candidate(struct dice *dice, const cJSON *groups, cJSON *candidates);

#endif
