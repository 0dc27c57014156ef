#include "runtime/upload/convert.h"

#include "bem/writer.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"

/* What bem_write_package takes. */
struct converted_package {
    cJSON *manifest;
    struct bem_payload *payloads;
    uint32_t payload_count;
};

/* upload.md 3.3: a wrong guess would spoil the lighting for good, since ASTC is never converted
 * again. So it is refused, though the phone would take the texture for colour. */
static void refuse_guesses(struct texture_plan *plans, const struct bem_package *package,
                           const struct conversion *conversion)
{
    for (uint32_t i = 0; i < package->texture_count; i++) {
        if (plans[i].converts && !plans[i].only_shrinks && plans[i].normal == NOT_A_NORMAL_MAP &&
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

bool approve_plans(struct bem_package *package, struct texture_plan *plans,
                   const struct conversion *conversion)
{
    refuse_guesses(plans, package, conversion);
    if (!check_plans(package, plans))
        return false;
    note_missing_platform(package);
    return true;
}

uint32_t *find_repeats(const struct bem_package *package, const struct texture_plan *plans)
{
    struct arena scratch = {.job = package->job};
    struct names kinds = {.arena = &scratch};
    uint32_t *firsts = NEW(package->arena, uint32_t, package->texture_count);
    for (uint32_t i = 0; i < package->texture_count && !package->job->failed; i++) {
        const struct bem_texture *texture = &package->textures[i];
        const char *kind =
            format_string(&scratch, "%u %u %u %u %u %d, %u %u %d", texture->payload,
                          texture->format, texture->width, texture->height, texture->mips,
                          texture->srgb, plans[i].format, plans[i].skip, (int)plans[i].normal);
        firsts[i] = !plans[i].converts || names_add(&kinds, kind, i) ? i : names_find(&kinds, kind);
    }
    arena_clear(&scratch);
    return package->job->failed ? NULL : firsts;
}

/* The writer reads each payload several times, and a package can be larger than memory. So what is
 * converted waits in a file beside the output. */
static bool convert_textures(struct converter *converter, const struct texture_plan *plans,
                             const char *output, uint64_t *starts)
{
    struct bem_package *package = converter->package;
    const uint32_t *firsts = find_repeats(package, plans);
    if (!firsts)
        return false;
    for (uint32_t i = 0; i < package->texture_count; i++) {
        starts[i] = firsts[i] == i ? converter->total : starts[firsts[i]];
        converter->total += plans[i].converts && firsts[i] == i ? plans[i].bytes : 0;
    }
    if (output)
        converter->spill = output_create(package->job, output);
    else
        converter->memory = NEW(package->arena, uint8_t, converter->total);
    bool sound = !package->job->failed;
    for (uint32_t i = 0; sound && i < package->texture_count; i++)
        sound = !plans[i].converts || firsts[i] != i || convert_texture(converter, i, &plans[i]);
    return sound && (!output || output_close(converter->spill));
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
    }
    if (plan->only_shrinks)
        return;
    if (plan->skip)
        json_set_count(texture, "android_install_mip_skip", plan->skip);
    if (plan->normal != NOT_A_NORMAL_MAP) {
        json_set_string(texture, "semantic", "normal");
        json_set_string(texture, "normal_encoding", NORMAL_ENCODING_NAMES[NORMAL_XYZ]);
    }
}

/* Each converted texture gets a new payload, since something else may share its old one. */
static void add_converted_textures(struct converted_package *converted,
                                   const struct texture_plan *plans, const struct source *bytes,
                                   const uint64_t *starts)
{
    cJSON *texture = cJSON_GetArrayItem(json_get(converted->manifest, "textures"), 0);
    for (uint32_t i = 0; texture; i++, texture = texture->next) {
        if (!plans[i].converts)
            continue;
        rewrite_texture(texture, &plans[i], converted->payload_count);
        converted->payloads[converted->payload_count++] = (struct bem_payload){
            .size = plans[i].bytes, .stored = source_slice(bytes, starts[i], plans[i].bytes)};
    }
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
        json_add_count(texture, "source_width", source->width);
        json_add_count(texture, "source_height", source->height);
        json_add_count(texture, "source_bytes", package->container.payloads[source->payload].size);
        json_add_bool(texture, "converted", plans[i].converts);
        json_add_bool(texture, "normal_rebuilt",
                      plans[i].normal == NORMAL_XY && !plans[i].only_shrinks);
        describe_plan(texture, &plans[i]);
        json_add_count(texture, "bytes", plans[i].bytes);
        total += plans[i].bytes;
    }
    json_add_count(result, "texture_bytes", total);
}

static bool write_converted(const struct converter *converter, const struct texture_plan *plans,
                            const uint64_t *starts, struct arena *scratch, const char *output)
{
    const struct bem_package *package = converter->package;
    const struct bem_container *container = &package->container;
    struct converted_package converted = {
        json_new_copy(scratch, container->manifest),
        NEW(scratch, struct bem_payload,
            (uint64_t)container->payload_count + package->texture_count),
        container->payload_count};
    struct source bytes;
    if (package->job->failed ||
        !source_open_file(&bytes, scratch, output_temporary_path(converter->spill)))
        return false;
    for (uint32_t id = 0; id < container->payload_count; id++)
        converted.payloads[id] = container->payloads[id];
    add_converted_textures(&converted, plans, &bytes, starts);
    if (!drop_replaced_payloads(&converted, package))
        return false;
    declare_astc(converted.manifest, package, plans);
    return bem_write_package(package->job, converted.manifest, converted.payloads,
                             converted.payload_count, output, bem_container_named(output));
}

const uint64_t *convert_package(struct converter *converter, const struct texture_plan *plans,
                                const char *output)
{
    struct bem_package *package = converter->package;
    struct arena scratch = {.job = package->job};
    uint64_t *starts = NEW(package->arena, uint64_t, package->texture_count);
    bool sound = starts && convert_textures(converter, plans, output, starts);
    if (sound)
        describe_textures(package, plans);
    sound = sound && (!output || write_converted(converter, plans, starts, &scratch, output));
    arena_clear(&scratch);
    output_remove(converter->spill);
    return sound && (!output || outputs_commit(package->job)) ? starts : NULL;
}
