/* spec/bem.md 13: from a manifest and payloads to a package. */
#include "bem/game/game.h"
#include "bem/payload.h"
#include "bem/proof/proof.h"
#include "bem/validate.h"
#include "bem/writer.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"

enum { REPEATS_PART_OF_LIMIT = 16 };

/* It is judged before payloads are merged, so that findings use the author's numbers. */
struct draft {
    struct job *job;
    struct arena arena;
    cJSON *manifest;
    struct bem_package package;
    uint32_t *new_ids;
    uint32_t distinct_payloads;
};

/* Through text, so that an edited manifest is judged as it will be read. */
static cJSON *editable_manifest(struct arena *arena, const cJSON *manifest)
{
    struct arena scratch = {.job = arena->job};
    const char *text = json_print(&scratch, manifest);
    const cJSON *read =
        text ? json_parse(&scratch, text, strlen(text), &(struct json_fault){0}) : NULL;
    cJSON *copy = read ? json_new_copy(arena, read) : NULL;
    arena_clear(&scratch);
    return copy;
}

static bool start_draft(struct draft *draft, const cJSON *manifest,
                        const struct bem_payload *payloads, uint32_t count)
{
    struct bem_container *container = &draft->package.container;
    *container =
        (struct bem_container){.job = draft->job, .arena = &draft->arena, .payload_count = count};
    container->payloads = NEW(&draft->arena, struct bem_payload, count);
    if (draft->job->failed)
        return false;
    for (uint32_t id = 0; id < count; id++)
        container->payloads[id] = payloads[id];
    container->manifest = draft->manifest = editable_manifest(&draft->arena, manifest);
    json_remove(draft->manifest, "format_version");
    return draft->manifest || job_fail(draft->job, "the manifest is not valid JSON");
}

/* bem.md 1.3: a file that is listed again is judged again, so such repeats have a limit. */
static bool is_repeat(struct draft *draft, struct names *files, uint32_t id, uint64_t *repeated)
{
    const struct bem_payload *payload = &draft->package.container.payloads[id];
    uint32_t first = payload->path ? names_find(files, payload->path) : NONE;
    if (first == NONE) {
        if (payload->path)
            names_add(files, payload->path, id);
        return false;
    }
    draft->new_ids[id] = draft->new_ids[first];
    *repeated += payload->size;
    uint64_t limit = draft->job->options.limits[MODREF_LIMIT_DECODED_BYTES] / REPEATS_PART_OF_LIMIT;
    if (*repeated > limit) {
        job_over_limit(draft->job,
                       "payload_files repeats files for over %s; list each file once, and use its "
                       "number in the manifest",
                       size_text(limit));
    }
    return true;
}

static void find_equal_payloads(struct draft *draft)
{
    struct bem_container *container = &draft->package.container;
    struct names digests = {.arena = &draft->arena}, files = digests;
    uint64_t repeated = 0;
    draft->new_ids = NEW(&draft->arena, uint32_t, container->payload_count);
    for (uint32_t id = 0; id < container->payload_count && !draft->job->failed; id++) {
        char digest[DIGEST_SIZE];
        if (is_repeat(draft, &files, id, &repeated))
            continue;
        bem_digest_payload(container, id, digest);
        if (names_add(&digests, copy_string(&draft->arena, digest), draft->distinct_payloads))
            draft->distinct_payloads++;
        draft->new_ids[id] = names_find(&digests, digest);
    }
}

/* Reads the draft as one version, in a job of its own whose findings nobody sees. With `needed`,
 * only to learn its capabilities. */
static bool fits_version(struct draft *draft, uint32_t minor, bool needed[CAP_COUNT])
{
    struct job trial;
    job_start_child(&trial, draft->job, NULL);
    struct bem_package package = {.container = draft->package.container};
    package.container.job = &trial;
    package.container.arena = &trial.arena;
    package.container.minor = minor;
    struct proof proof;
    /* A newer version helps a budget only if it raises the limits. */
    bool limits_rise =
        bem_limits_of(minor).selection_bytes < bem_limits_of(BEM_NEWEST_MINOR).selection_bytes;
    if (bem_read_manifest(&package) && package.sound && !needed && limits_rise)
        bem_prove(&proof, &trial.arena, &package, NULL, NULL, NULL);
    for (int capability = 0; needed && capability < CAP_COUNT; capability++)
        needed[capability] = package.needed[capability] && !package.declared[capability];
    bool fits = !trial.errors && !trial.failed && (minor != 4 || package.target.is_explicit) &&
                draft->distinct_payloads <= bem_limits_of(minor).payloads;
    /* Any other limit is met again when the draft is judged, after its errors have been found. */
    if (trial.over_limit && !trial.lacks_memory)
        job_end(&trial);
    else
        job_end_child(&trial, NULL);
    return fits;
}

static uint32_t fill_capabilities_and_pick_version(struct draft *draft)
{
    cJSON *manifest = draft->manifest;
    bool has_options = json_get(manifest, "option_groups") || json_get(manifest, "component_rules");
    uint32_t newest = has_options ? BEM_NEWEST_MINOR : 0;
    bool undeclared[CAP_COUNT];
    fits_version(draft, newest, undeclared);
    cJSON *list = json_get(manifest, "required_capabilities");
    list = list ? list : json_add_array(manifest, "required_capabilities");
    for (int capability = 0; capability < CAP_COUNT && cJSON_IsArray(list); capability++) {
        if (undeclared[capability])
            json_add_string(list, NULL, BEM_CAPABILITY_NAMES[capability]);
    }
    uint32_t minor = MIN(bem_minor_of_capabilities(manifest), newest);
    while (minor < newest && !fits_version(draft, minor, NULL))
        minor++;
    return minor;
}

static bool judge(struct draft *draft)
{
    struct bem_package *package = &draft->package;
    uint64_t errors = draft->job->errors;
    find_equal_payloads(draft);
    package->container.minor = fill_capabilities_and_pick_version(draft);
    bool is_read = bem_read_manifest(package);
    if (is_read)
        bem_check_package(package, draft->job->result);
    bem_add_game_claims(package, package->first_finding);
    return is_read && draft->job->errors == errors && !draft->job->failed;
}

static void renumber(void *user, cJSON *id)
{
    const struct draft *draft = user;
    if (id->valuedouble < draft->package.container.payload_count)
        json_set_number(id, draft->new_ids[(uint32_t)id->valuedouble]);
}

static void merge_equal_payloads(struct draft *draft)
{
    struct bem_container *container = &draft->package.container;
    bem_visit_payload_ids(draft->manifest, renumber, draft);
    for (uint32_t id = 0; id < container->payload_count; id++)
        container->payloads[draft->new_ids[id]] = container->payloads[id];
    container->payload_count = draft->distinct_payloads;
}

/* The container's own limits are checked on the bytes that were written. */
static bool read_back(struct draft *draft, const struct output *output)
{
    struct arena scratch = {.job = draft->job};
    struct source source;
    struct bem_container container;
    draft->job->decoded_bytes = 0;
    bool is_sound = source_open_file(&source, &scratch, output_temporary_path(output)) &&
                    bem_read_container(&container, &scratch, &source);
    json_add_count(draft->job->result, "size", source.size);
    arena_clear(&scratch);
    return is_sound;
}

static bool write_draft(struct draft *draft, const char *path, modref_container kind)
{
    struct bem_container *container = &draft->package.container;
    merge_equal_payloads(draft);
    if (kind == MODREF_ZIP) {
        container->kind = BEM_ZIP;
        json_add_string(draft->manifest, "format_version",
                        format_string(&draft->arena, "1.%u", container->minor));
    }
    container->manifest_text = json_print(&draft->arena, draft->manifest);
    if (draft->job->failed)
        return false;
    container->manifest_size = strlen(container->manifest_text);
    const struct output *output =
        kind == MODREF_ZIP ? bem_write_zip(container, path) : bem_write_binary(container, path);
    if (!output || !read_back(draft, output))
        return false;
    bem_check_zip_textures(&draft->package);
    bem_describe_identity(&draft->package, draft->job->result);
    json_add_count(draft->job->result, "payload_count", container->payload_count);
    json_add_string(draft->job->result, "output", path);
    return true;
}

bool bem_write_package(struct job *job, const cJSON *manifest, const struct bem_payload *payloads,
                       uint32_t payload_count, const char *path, modref_container kind)
{
    struct draft draft = {.job = job, .arena = {.job = job}};
    uint64_t errors = job->errors;
    bool written = start_draft(&draft, manifest, payloads, payload_count) && judge(&draft) &&
                   write_draft(&draft, path, kind);
    arena_clear(&draft.arena);
    return written && job->errors == errors && !job->failed;
}

modref_container bem_container_named(const char *path)
{
    return ends_with_ignoring_case(path, ".zip") ? MODREF_ZIP : MODREF_BINARY;
}

void bem_judge_draft(struct job *job, const cJSON *manifest, const struct bem_payload *payloads,
                     uint32_t payload_count)
{
    struct draft draft = {.job = job, .arena = {.job = job}};
    if (start_draft(&draft, manifest, payloads, payload_count) && judge(&draft))
        bem_describe_identity(&draft.package, job->result);
    arena_clear(&draft.arena);
}
