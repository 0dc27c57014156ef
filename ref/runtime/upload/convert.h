/* spec/upload.md 3 to 5: planning and converting textures for a phone. */
#ifndef MODREF_RUNTIME_UPLOAD_CONVERT_H
#define MODREF_RUNTIME_UPLOAD_CONVERT_H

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
    uint32_t format, width, height, mips;
    uint32_t skip;               /* halvings */
    enum normal_encoding normal; /* of the source */
    uint64_t bytes;
};

/* A plan for each texture of a sound package; without a `conversion`, each stays as it is stored.
 * Reports nothing. NULL if the job has no memory. */
struct texture_plan *plan_textures(struct arena *arena, const struct bem_package *package,
                                   const struct conversion *conversion);

/* The first texture whose plan has a fault, or NONE. */
uint32_t first_refused_texture(const struct bem_package *package, const struct texture_plan *plans);

/* Reports each fault. True if there is none. */
bool check_plans(const struct bem_package *package, const struct texture_plan *plans);

/* Adds `format`, `format_name`, `width`, `height`, `mips` and `mip_skip`. */
void describe_plan(cJSON *object, const struct texture_plan *plan);

/* spec/upload.md 4: carrying out one texture's plan. */

struct converter {
    struct bem_package *package;
    uint64_t done, total;            /* converted bytes */
    struct astc_encoder encoders[2]; /* linear and sRGB; opened on first use, in package->arena */
};

/* Writes plan->bytes. The source is streamed, a strip of rows at a time. False after an error. */
bool convert_texture(struct converter *converter, uint32_t index, const struct texture_plan *plan,
                     uint8_t *output);

/* spec/upload.md 3 to 5: a package with its textures as a phone installs them. */

/* What bem_write_package takes. It lives in the package's arena. */
struct converted_package {
    cJSON *manifest;
    struct bem_payload *payloads;
    uint32_t payload_count;
    struct converted_texture {
        const uint8_t *bytes; /* NULL unless it was converted */
        size_t size;
    } * textures;
};

/* Converts the textures of the converter's package, which is sound, and describes them in the
 * job's result. False after an error. */
bool convert_package(struct converted_package *converted, struct converter *converter,
                     const struct conversion *conversion);

#endif
