/* The structure-aware mutator of the BEM targets. It takes an input apart, edits the manifest or a
 * decoded payload, and puts it together again with true sizes, offsets, frames and checksums. */
#ifndef MODREF_FUZZ_MUTATOR_MUTATOR_H
#define MODREF_FUZZ_MUTATOR_MUTATOR_H

#include "model/draft.h"

/* For what an engine looks up by name. */
#define FUZZ_EXPORTED __attribute__((visibility("default")))

struct mutator {
    const char *target; /* its name decides where edits are aimed */
    struct dice dice;
    struct bytes other; /* another input to borrow from, or none */
    /* The engine's own byte mutator, which knows the dictionary; may be NULL. */
    size_t (*engine_mutate)(uint8_t *data, size_t size, size_t capacity);
};

struct bytes mutate_input(struct mutator *mutator, struct bytes input);

/* The steps of that. Those that return bytes return none for an input they cannot take apart. */
struct bytes mutate_package(struct mutator *mutator, struct bytes input);
struct bytes splice_manifest(struct mutator *mutator, struct bytes input);
struct bytes mutate_archive(struct mutator *mutator, struct bytes input);
struct bytes mutate_frame(struct mutator *mutator, struct bytes input);
struct bytes mutate_request(struct mutator *mutator, struct bytes input);
struct bytes mutate_file_set(struct mutator *mutator, struct bytes input);
struct bytes mutate_json_text(struct mutator *mutator, struct bytes input);
struct bytes mutate_gltf(struct mutator *mutator, struct bytes input);
struct bytes mutate_text(struct mutator *mutator, struct bytes input);

/* One edit of the manifest or of a payload. False, with none made, when it is the container's turn.
 */
bool edit_draft(struct mutator *mutator, struct draft *draft);
/* Breaks one thing in the header or the directory of a well-formed container. */
void edit_container(struct dice *dice, struct bytes *file);
void widen_draft(struct dice *dice, struct draft *draft);
void enlarge_buffer(struct dice *dice, struct draft *draft);
/* The draft's aims (aims.c), each a u32, with repeats. Those of payloads are the lower ones. */
#define FIRST_FIELD_AIM 0x80000000U
struct bytes list_aims(const struct draft *draft);
void edit_at_aim(struct mutator *mutator, struct draft *draft, uint32_t aim);
/* Appends a selection as five lines: appearance, options, parameters, resource and platform. */
void compose_request(struct dice *dice, struct bytes *request, const cJSON *manifest);

/* spec/bem.md 2.6 and 2.8. The first gives no bytes for a draft with very many payloads. */
struct bytes write_model_zip(const struct draft *draft);
struct bytes write_bundle(const struct bytes *members, uint32_t count);

void edit_bytes(struct mutator *mutator, struct bytes *bytes);
/* Overwrites an integer of 1 to 8 bytes with one that is near it, or near a limit. */
void edit_integer(struct dice *dice, uint8_t *place, size_t width);
/* Edits something inside `part`, with values from `donor`, which may contain it. */
void edit_json(struct mutator *mutator, cJSON *part, cJSON *donor);
void edit_conditions(struct dice *dice, cJSON *manifest);
/* `uses` has a bit for each payload_use to aim at. */
void edit_payload(struct mutator *mutator, struct draft *draft, unsigned uses);
/* Does nothing without a reference, or if that names no payload. */
void edit_referenced_payload(struct mutator *mutator, struct draft *draft,
                             const struct reference *reference);
/* After an edit of the manifest, mostly mends what follows from it. */
void repair_sometimes(struct dice *dice, struct draft *draft);

struct bytes near_miss(struct dice *dice, const char *text);
void rename_everywhere(cJSON *json, const char *old_name, const char *new_name);

/* Both are NULL if nothing qualified. */
struct pick {
    cJSON *parent, *node;
};

/* `types` is a mask of cJSON's. With a key, only members of that key and their items qualify. */
struct pick pick_node(struct dice *dice, cJSON *root, int types, const char *key);
/* Each key is as likely as any other, however often it occurs. */
struct pick pick_by_key(struct dice *dice, cJSON *root, int types);
/* The node's key, or that of its array. May be NULL. */
const char *key_of(struct pick pick);
/* Makes an edit that suits the node's type. */
void edit_node(struct mutator *mutator, struct pick pick, cJSON *donor);

#endif
