/* spec/bem.md 2.4: a payload's decoded bytes, as a stream. Damage is reported as a finding. */
#ifndef MODREF_BEM_PAYLOAD_H
#define MODREF_BEM_PAYLOAD_H

#include "bem/container.h"

/* A container reads one payload at a time. */
struct payload_reader {
    struct bem_container *container;
    uint32_t id;
    struct arena scratch;
    struct source stored;
    uint64_t stored_position, remaining;
    bool sound;
};

/* Each returns reader->sound. The read that reaches the end also checks that the payload does. */
bool payload_open(struct payload_reader *reader, struct bem_container *container, uint32_t id);
bool payload_read(struct payload_reader *reader, void *buffer, size_t size);
bool payload_skip(struct payload_reader *reader, uint64_t size);
/* Reads as many whole records as fit the container's own buffer; NULL at the end or on damage.
 * A record may be at most PAYLOAD_CHUNK bytes. */
enum { PAYLOAD_CHUNK = 128 * 1024 };
const uint8_t *payload_next(struct payload_reader *reader, size_t record_size, size_t *count);
/* Reads what is left, so that the whole payload has been checked, and closes it. */
bool payload_close(struct payload_reader *reader);

/* The whole payload, or NULL. */
uint8_t *bem_load_payload(struct bem_container *container, struct arena *arena, uint32_t id);

/* In rereads.c. bem.md 1.3: a small file can name one payload thousands of times, so work that is
 * done for each mention counts against an allowance. A scan costs far less than a mesh in a scene,
 * and counts a SCANS_PER_REREAD-th of its bytes. */
enum { SCANS_PER_REREAD = 32 };
/* False if too little is left. Only the second then fails the job. */
bool bem_afford_reread(struct bem_container *container, uint64_t bytes);
bool bem_charge_reread(struct bem_container *container, uint64_t bytes);

/* In picture_kind.c: the kind of picture file that a payload is by mistake, or NULL. Damage is not
 * reported. */
struct picture_kind {
    const char *signature, *name, *advice;
};
const struct picture_kind *bem_picture_kind(const struct bem_container *container, uint32_t id);

/* The SHA-256 of the decoded bytes, in hexadecimal; "" on damage. */
enum { DIGEST_SIZE = 65 };
void bem_digest_payload(struct bem_container *container, uint32_t id, char digest[DIGEST_SIZE]);

#endif
