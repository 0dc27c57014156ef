#include "runtime/upload/convert.h"

#include "core/json_write.h"
#include "core/text.h"
#include "texture/texture.h"

enum { LONGEST_SOURCE_SIDE = 32768, MOST_SOURCE_MIPS = 16, LONGEST_PHONE_SIDE = 8192 };
#define MOST_PHONE_BYTES (64 * MIB)

static struct texture_plan shaped(const struct bem_texture *texture, uint32_t format, uint32_t skip)
{
    struct texture_plan plan = {.format = format,
                                .width = level_side(texture->width, skip),
                                .height = level_side(texture->height, skip),
                                .mips = texture->mips > skip ? texture->mips - skip : 1,
                                .skip = skip,
                                .normal = NOT_A_NORMAL_MAP};
    plan.bytes = texture_chain_size(format, plan.width, plan.height, plan.mips);
    return plan;
}

struct texture_plan halved_plan(struct texture_plan plan)
{
    const struct texture_layout *layout = texture_layout(plan.format);
    uint32_t unit = layout->is_bc ? layout->edge : 1;
    plan.width = MAX(plan.width / 2 / unit, 1) * unit;
    plan.height = MAX(plan.height / 2 / unit, 1) * unit;
    plan.mips = MIN(MAX(plan.mips - 1, 1), 1 + shift_to_fit(plan.width, plan.height, 1));
    plan.skip++;
    plan.bytes = texture_chain_size(plan.format, plan.width, plan.height, plan.mips);
    return plan;
}

bool fits_a_phone(const struct texture_plan *plan)
{
    return MAX(plan->width, plan->height) <= LONGEST_PHONE_SIDE && plan->bytes <= MOST_PHONE_BYTES;
}

/* upload.md 3.5: sRGB becomes ASTC 6x6 and the rest 4x4, or all RGBA32 without ASTC. The skip is
 * the least for which the texture fits. */
static struct texture_plan converted(const struct bem_texture *texture, bool to_astc)
{
    uint32_t astc = texture->srgb ? TEXTURE_ASTC_6X6 : TEXTURE_ASTC_4X4;
    struct texture_plan plan = shaped(texture, to_astc ? astc : TEXTURE_RGBA32, 0);
    while (!fits_a_phone(&plan))
        plan = shaped(texture, plan.format, plan.skip + 1);
    plan.converts = true;
    return plan;
}

/* 3.1 to 3.5 in order. `plan` starts as the texture is stored. */
static enum rule_id plan_for_phone(struct texture_plan *plan, const struct bem_package *package,
                                   const struct bem_texture *texture,
                                   const struct conversion *conversion)
{
    if (MAX(texture->width, texture->height) > LONGEST_SOURCE_SIDE ||
        texture->mips > MOST_SOURCE_MIPS)
        return CONVERT_DIMENSIONS;
    if (texture_is_astc(texture->format)) {
        if (!conversion->phone_has_astc)
            return CONVERT_ASTC_DEVICE;
        return fits_a_phone(plan) ? NO_RULE : CONVERT_ASTC_SIZE;
    }
    enum normal_encoding normal;
    enum rule_id fault = find_normal(&normal, package, texture, conversion);
    if (fault)
        return fault;
    if (texture->format == TEXTURE_R8) {
        if (normal != NOT_A_NORMAL_MAP)
            return CONVERT_R8_NORMAL;
        return fits_a_phone(plan) ? NO_RULE : CONVERT_R8_SIZE;
    }
    *plan = converted(texture, conversion->phone_has_astc);
    plan->normal = normal;
    return NO_RULE;
}

struct texture_plan *plan_textures(struct arena *arena, const struct bem_package *package,
                                   const struct conversion *conversion)
{
    struct texture_plan *plans = NEW(arena, struct texture_plan, package->texture_count);
    for (uint32_t i = 0; plans && i < package->texture_count; i++) {
        const struct bem_texture *texture = &package->textures[i];
        plans[i] = shaped(texture, texture->format, 0);
        enum rule_id fault =
            conversion ? plan_for_phone(&plans[i], package, texture, conversion) : NO_RULE;
        plans[i].fault = fault;
    }
    return plans;
}

uint32_t first_refused_texture(const struct bem_package *package, const struct texture_plan *plans)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        if (plans[i].fault)
            return i;
    }
    return NONE;
}

static const char *cause_of(enum rule_id fault)
{
    switch (fault) {
    case CONVERT_ASTC_DEVICE:
        return "needs a phone that has ASTC";
    case CONVERT_NORMAL_NO_ENCODING:
        return "is a normal map without a normal_encoding";
    case CONVERT_NORMAL_ENCODING:
        return "has a normal_encoding that is neither xy-unorm nor xyz-unorm";
    case CONVERT_NORMAL_UNLABELLED:
        return "may be a normal map, and nothing says how it is encoded";
    case CONVERT_NORMAL_SRGB:
        return "is a normal map, but sRGB";
    case CONVERT_R8_NORMAL:
        return "is a normal map with one channel";
    default:
        return "is too large for a phone to install";
    }
}

bool check_plans(const struct bem_package *package, const struct texture_plan *plans)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        const struct texture_plan stored =
            shaped(&package->textures[i], package->textures[i].format, 0);
        if (plans[i].fault) {
            report(package->job, plans[i].fault, at_pointer("/textures/%" PRIu32, i),
                   "texture %" PRIu32 " (%s, %s, %" PRIu32 "x%" PRIu32 ", %" PRIu32 " mips, %s) %s",
                   i, package->textures[i].original_name, texture_layout(stored.format)->name,
                   stored.width, stored.height, stored.mips, size_text(stored.bytes),
                   cause_of(plans[i].fault));
        }
    }
    return first_refused_texture(package, plans) == NONE;
}

void describe_plan(cJSON *object, const struct texture_plan *plan)
{
    json_add_count(object, "format", plan->format);
    json_add_string(object, "format_name", texture_layout(plan->format)->name);
    json_add_count(object, "width", plan->width);
    json_add_count(object, "height", plan->height);
    json_add_count(object, "mips", plan->mips);
    json_add_count(object, "mip_skip", plan->skip);
}
