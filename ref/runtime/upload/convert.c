#include "runtime/upload/convert.h"

#include "core/json_write.h"
#include "core/text.h"

/* upload.md 3.3: a wrong guess would spoil the lighting for good, since ASTC is never converted
 * again. So it is refused, though the phone would take the texture for colour. */
static void refuse_guesses(struct texture_plan *plans, const struct bem_package *package,
                           const struct conversion *conversion)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        if (plans[i].converts && plans[i].normal == NOT_A_NORMAL_MAP &&
            may_be_normal_map(package, &package->textures[i], conversion))
            plans[i].fault = CONVERT_NORMAL_UNLABELLED;
    }
}

static void note_missing_platform(const struct bem_package *package)
{
    const struct bem_target *target = &package->target;
    bool served = !target->is_explicit;
    for (uint32_t i = 0; !served && i < target->resource_count; i++)
        served = target->resources[i].platforms[BEM_ANDROID];
    if (!served) {
        report(package->job, CONVERT_NO_RESOURCE, at_pointer("/target/resources"),
               "no resource lists android-arm64, so a phone will skip this package");
    }
}

/* upload.md 5: the manifest describes each converted texture as it now is. */
static void rewrite_texture(cJSON *texture, const struct texture_plan *plan, uint32_t payload)
{
    json_set_count(texture, "format", plan->format);
    json_set_count(texture, "payload", payload);
    if (plan->skip) {
        json_set_count(texture, "width", plan->width);
        json_set_count(texture, "height", plan->height);
        json_set_count(texture, "mips", plan->mips);
        json_set_count(texture, "android_install_mip_skip", plan->skip);
    }
    if (plan->normal != NOT_A_NORMAL_MAP) {
        json_set_string(texture, "semantic", "normal");
        json_set_string(texture, "normal_encoding", NORMAL_ENCODING_NAMES[NORMAL_XYZ]);
    }
}

/* Each converted texture gets a new payload, since something else may share its old one. */
static bool add_converted_textures(struct converted_package *converted, struct converter *converter,
                                   const struct texture_plan *plans)
{
    struct bem_package *package = converter->package;
    cJSON *texture;
    uint32_t next = 0;
    cJSON_ArrayForEach (texture, json_get(converted->manifest, "textures")) {
        uint32_t index = next++;
        const struct texture_plan *plan = &plans[index];
        if (!plan->converts)
            continue;
        uint8_t *bytes = NEW(package->arena, uint8_t, plan->bytes);
        if (!bytes || !convert_texture(converter, index, plan, bytes))
            return false;
        converted->textures[index] = (struct converted_texture){bytes, (size_t)plan->bytes};
        rewrite_texture(texture, plan, converted->payload_count);
        converted->payloads[converted->payload_count++] = (struct bem_payload){
            .size = plan->bytes, .stored = source_from_memory(package->job, bytes, plan->bytes)};
    }
    return !package->job->failed;
}

/* Readers do not insist on this capability, so the writer would not add it. */
static void declare_astc(cJSON *manifest, const struct bem_package *package,
                         const struct texture_plan *plans)
{
    bool needed = false;
    for (uint32_t i = 0; i < package->texture_count; i++)
        needed |= texture_is_astc(plans[i].format);
    if (needed && !package->declared[CAP_TEXTURE_ASTC])
        json_add_string(json_get(manifest, "required_capabilities"), NULL,
                        BEM_CAPABILITY_NAMES[CAP_TEXTURE_ASTC]);
}

static void keep_payload(void *dropped, cJSON *id)
{
    ((bool *)dropped)[(uint32_t)id->valuedouble] = false;
}

static void renumber_payload(void *new_ids, cJSON *id)
{
    json_set_number(id, ((uint32_t *)new_ids)[(uint32_t)id->valuedouble]);
}

static bool drop_replaced_payloads(struct converted_package *converted,
                                   const struct bem_package *package)
{
    bool *dropped = NEW(package->arena, bool, converted->payload_count);
    uint32_t *new_ids = NEW(package->arena, uint32_t, converted->payload_count);
    if (package->job->failed)
        return false;
    for (uint32_t i = 0; i < package->texture_count; i++)
        dropped[package->textures[i].payload] = true;
    bem_visit_payload_ids(converted->manifest, keep_payload, dropped);
    uint32_t kept = 0;
    for (uint32_t id = 0; id < converted->payload_count; id++) {
        new_ids[id] = kept;
        if (!dropped[id])
            converted->payloads[kept++] = converted->payloads[id];
    }
    converted->payload_count = kept;
    bem_visit_payload_ids(converted->manifest, renumber_payload, new_ids);
    return true;
}

static void describe_textures(const struct bem_package *package, const struct texture_plan *plans)
{
    cJSON *result = package->job->result, *textures = json_add_array(result, "textures");
    uint64_t total = 0;
    for (uint32_t i = 0; i < package->texture_count; i++) {
        const struct bem_texture *source = &package->textures[i];
        cJSON *texture = json_add_object(textures, NULL);
        json_add_count(texture, "index", i);
        json_add_string(texture, "name", source->original_name);
        json_add_string(texture, "source_format_name", texture_layout(source->format)->name);
        json_add_count(texture, "source_bytes", package->container.payloads[source->payload].size);
        json_add_bool(texture, "converted", plans[i].converts);
        json_add_bool(texture, "normal_rebuilt", plans[i].normal == NORMAL_XY);
        describe_plan(texture, &plans[i]);
        json_add_count(texture, "bytes", plans[i].bytes);
        total += plans[i].bytes;
    }
    json_add_count(result, "texture_bytes", total);
}

bool convert_package(struct converted_package *converted, struct converter *converter,
                     const struct conversion *conversion)
{
    struct bem_package *package = converter->package;
    const struct bem_container *container = &package->container;
    struct texture_plan *plans = plan_textures(package->arena, package, conversion);
    if (!plans)
        return false;
    refuse_guesses(plans, package, conversion);
    if (!check_plans(package, plans))
        return false;
    note_missing_platform(package);
    for (uint32_t i = 0; i < package->texture_count; i++)
        converter->total += plans[i].converts ? plans[i].bytes : 0;

    converted->manifest = json_new_copy(package->arena, container->manifest);
    converted->textures = NEW(package->arena, struct converted_texture, package->texture_count);
    converted->payload_count = container->payload_count;
    converted->payloads = NEW(package->arena, struct bem_payload,
                              (uint64_t)container->payload_count + package->texture_count);
    if (package->job->failed)
        return false;
    for (uint32_t id = 0; id < container->payload_count; id++)
        converted->payloads[id] = container->payloads[id];
    if (!add_converted_textures(converted, converter, plans) ||
        !drop_replaced_payloads(converted, package))
        return false;
    declare_astc(converted->manifest, package, plans);
    describe_textures(package, plans);
    return true;
}
