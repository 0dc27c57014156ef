/* spec/upload.md 3: what a phone makes of each texture. `budget` adds these plans up and `convert`
 * carries them out, so the two cannot disagree. */
#ifndef MODREF_RUNTIME_CONVERT_PLAN_H
#define MODREF_RUNTIME_CONVERT_PLAN_H

#include "bem/package.h"

enum normal_encoding { NORMAL_XY, NORMAL_XYZ, NOT_A_NORMAL_MAP };
extern const char *const NORMAL_ENCODING_NAMES[];

struct conversion {
    bool phone_has_astc;
    bool writes_astc;     /* otherwise RGBA32 */
    struct names normals; /* the user's labels: an original_name to its normal_encoding */
};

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

#endif
