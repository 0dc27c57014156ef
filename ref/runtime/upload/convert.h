/* spec/upload.md 3 to 5: planning and converting textures for a phone. */
#ifndef MODREF_RUNTIME_UPLOAD_CONVERT_H
#define MODREF_RUNTIME_UPLOAD_CONVERT_H

#include "bem/payload.h"
#include "runtime/profile/profile_fields.h"
#include "texture/astc.h"

/* spec/upload.md 3: what a phone makes of each texture. `budget` adds these plans up and `convert`
 * carries them out, so the two cannot disagree. */

enum normal_encoding { NORMAL_XY, NORMAL_XYZ, NOT_A_NORMAL_MAP };
extern const char *const NORMAL_ENCODING_NAMES[];

struct conversion {
    bool phone_has_astc;    /* otherwise textures become RGBA32 */
    struct names normals;   /* the user's labels: an original_name to its normal_encoding */
    struct names bump_maps; /* those that a catalog binds to _BumpMap */
    struct names listed;    /* from a newer list than the built-in one, to the encoding of BC7 */
};

/* These four are in normals.c. */

/* Adds the textures that the character's materials bind to _BumpMap. False if no profile of the set
 * is that character's. */
bool add_bump_maps(struct names *names, const struct profile_set *set, const char *character);
#define NORMAL_RULES_FILE "android-normal-rules.json"
/* Adds the character's part of that file. A wrong field anywhere in it fails the job. */
void read_normal_rules(struct names *listed, const struct profile_reader *reader, struct field root,
                       const char *character);
/* Gives NO_RULE, or why the texture cannot be converted. */
enum rule_id find_normal(enum normal_encoding *normal, const struct bem_package *package,
                         const struct bem_texture *texture, const struct conversion *conversion);
/* For a texture that find_normal takes for no normal map: whether that is only a guess. */
bool may_be_normal_map(const struct bem_package *package, const struct bem_texture *texture,
                       const struct conversion *conversion);

struct texture_plan {
    enum rule_id fault; /* NO_RULE, or why the phone refuses it; the rest is then as stored */
    bool converts;
    bool only_shrinks; /* for a front end: the format stays, and so does what each channel means */
    uint32_t format, width, height, mips;
    uint32_t skip;               /* halvings */
    enum normal_encoding normal; /* of the source */
    uint64_t bytes;
};

/* A plan for each texture of a sound package; without a `conversion`, each stays as it is stored.
 * Reports nothing. NULL if the job has no memory. */
struct texture_plan *plan_textures(struct arena *arena, const struct bem_package *package,
                                   const struct conversion *conversion);

/* The plan with its sides halved once more. Those of a BC format are rounded down to whole blocks.
 */
struct texture_plan halved_plan(struct texture_plan plan);
bool fits_a_phone(const struct texture_plan *plan);

/* The first texture whose plan has a fault, or NONE. */
uint32_t first_refused_texture(const struct bem_package *package, const struct texture_plan *plans);

/* Reports each fault. True if there is none. */
bool check_plans(const struct bem_package *package, const struct texture_plan *plans);

/* Adds `format`, `format_name`, `width`, `height`, `mips` and `mip_skip`. */
void describe_plan(cJSON *object, const struct texture_plan *plan);

/* spec/upload.md 4: carrying out one texture's plan, a strip of rows at a time. */

struct transfer;

struct converter {
    struct bem_package *package;
    /* Reads a texture's levels and puts the plan's bytes. False after an error. */
    bool (*convert_levels)(struct transfer *transfer);

    uint64_t done, total; /* converted bytes */
    struct output *spill; /* they wait in this file or, without one, in `memory` */
    uint8_t *memory;
    /* By block size, and linear or sRGB. Each is opened on first use, in package->arena. */
    struct astc_encoder encoders[ASTC_FORMAT_COUNT][2];
    struct texture_decoder decoder;
};

struct transfer {
    struct converter *converter;
    struct job *job;
    uint32_t index;
    const struct bem_texture *texture;
    const struct texture_plan *plan;
    struct payload_reader reader;
};

/* A whole number of blocks in every format. */
enum { STRIP_ROWS = 120 };

bool convert_texture(struct converter *converter, uint32_t index, const struct texture_plan *plan);

/* The phone's convert_levels, and its steps. Each gives false after an error. */
bool convert_as_a_phone(struct transfer *transfer);
/* Goes forward to the start of a source level. */
bool seek_level(struct transfer *transfer, uint32_t level);
bool read_strip(struct transfer *transfer, struct image *strip, struct arena *scratch,
                uint32_t width, uint32_t rows);
/* For a plan whose format is ASTC or RGBA32. */
bool write_strip(struct transfer *transfer, struct image *strip, struct arena *scratch);
bool put_converted(struct transfer *transfer, const void *bytes, size_t size);

/* spec/upload.md 3 to 5: a package with its textures as a phone installs them. */

/* Checks the plans for an author's conversion, which refuses to guess. False after an error. */
bool approve_plans(struct bem_package *package, struct texture_plan *plans,
                   const struct conversion *conversion);

/* Items of `textures` may share a payload, and then those that are alike share the work. Gives for
 * each the first of its kind, or NULL if the job has no memory. */
uint32_t *find_repeats(const struct bem_package *package, const struct texture_plan *plans);

/* Carries out the plans for the converter's package, which is sound, and describes the textures in
 * the job's result. Writes and commits `output`, unless that is NULL. Gives where each converted
 * texture starts in the converter's bytes, or NULL after an error. */
const uint64_t *convert_package(struct converter *converter, const struct texture_plan *plans,
                                const char *output);

#endif
