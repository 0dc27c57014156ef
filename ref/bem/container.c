/* What the binary container and the ZIP have in common. */
#include "bem/container.h"

#include "core/text.h"

/* bem.md 2.1: the first bytes decide whether a file is a ZIP or a binary package, never its
 * name. */
bool bem_read_container(struct bem_container *container, struct arena *arena,
                        const struct source *source)
{
    *container = (struct bem_container){.job = arena->job, .arena = arena};
    uint8_t head[4] = {0};
    if (!source_read(source, 0, head, (size_t)MIN(source->size, sizeof head)))
        return false;
    return has_zip_signature(head) ? bem_read_zip(container, source)
                                   : bem_read_binary(container, source);
}

/* bem.md 2.2 and 2.7: the major version is 1 and the minor is 0 to 5. */
bool bem_check_version(struct job *job, struct place place, uint64_t major, uint64_t minor)
{
    if (major == 1 && minor <= BEM_NEWEST_MINOR)
        return true;
    report(job, BEM_VERSION, place, "version %" PRIu64 ".%" PRIu64 " is %s", major, minor,
           major == 1 && minor == 6 ? "a design that no released reader accepts"
                                    : "not one of 1.0 to 1.5");
    return false;
}

/* bem.md 2.2 and 1.3: the manifest has at most 4 MiB. Where that is waived, modref reads up to 16
 * MiB. */
bool bem_check_manifest_size(struct bem_container *container, uint64_t size, struct place place)
{
    struct job *job = container->job;
    if (size <= 4 * MIB)
        return true;
    report(job, BEM_MANIFEST_LIMIT, place, "the manifest has %s bytes", grouped(size));
    if (!waived(job, BEM_MANIFEST_LIMIT))
        return false;
    return size <= 16 * MIB || job_over_limit(job, "the manifest is over the limit of 16 MiB");
}

/* bem.md 2.3 and 1.3: the decoded sizes should add up to at most 2 GiB. They also count against
 * modref's own limit. */
bool bem_check_total_size(const struct bem_container *container)
{
    uint64_t total = 0;
    for (uint32_t id = 0; id < container->payload_count; id++) {
        if (!job_charge_decoded(container->job, container->payloads[id].size))
            return false;
        total += container->payloads[id].size;
    }
    if (total > 2 * GIB) {
        report(container->job, BEM_TOTAL_SIZE, at_offset(0), "the payloads decode to %s in all",
               size_text(total));
    }
    return true;
}

/* bem.md 3.1: the manifest is one JSON text without a byte-order mark, a NUL, a repeated key or a
 * value deeper than 48. It lies at `offset` of the file, or is the ZIP's `entry`. */
bool bem_parse_manifest(struct bem_container *container, uint64_t offset, const char *entry)
{
    static const enum rule_id rules[] = {[JSON_SYNTAX] = BEM_JSON_SYNTAX,
                                         [JSON_ESCAPED_NUL] = BEM_JSON_NUL,
                                         [JSON_TRAILING_NUL] = BEM_JSON_NUL,
                                         [JSON_TOO_DEEP] = BEM_JSON_DEPTH,
                                         [JSON_DUPLICATE_KEY] = BEM_JSON_DUPLICATE};
    struct job *job = container->job;
    if (bom_length(container->manifest_text, container->manifest_size))
        report(job, BEM_JSON_BOM, at_offset(offset), "the manifest starts with a byte-order mark");

    struct json_fault fault;
    container->manifest =
        json_parse(container->arena, container->manifest_text, container->manifest_size, &fault);
    container->has_json_fault = fault.kind != JSON_SOUND;
    if (container->has_json_fault) {
        modref_finding *finding = report(job, rules[fault.kind], json_fault_place(&fault, offset),
                                         "in the manifest, %s", fault.message);
        if (entry)
            finding->member = copy_string(&job->arena, entry);
    }
    return container->manifest != NULL;
}

static void visit_path(const cJSON *json, const char *const *path,
                       void (*visit)(void *user, cJSON *id), void *user)
{
    if (**path != '*') {
        cJSON *next = json_get(json, *path);
        if (path[1])
            visit_path(next, path + 1, visit, user);
        else if (json_is_u32(next))
            visit(user, next);
    } else if (cJSON_IsArray(json)) {
        for (const cJSON *item = json->child; item; item = item->next)
            visit_path(item, path + 1, visit, user);
    }
}

/* bem.md 2.6: these are all the places where a manifest holds a payload id. */
void bem_visit_payload_ids(const cJSON *manifest, void (*visit)(void *user, cJSON *id), void *user)
{
    static const char *const paths[][6] = {
        {"meshes", "*", "streams", "*", "payload"},
        {"meshes", "*", "indices"},
        {"meshes", "*", "draws", "*", "indices"},
        {"textures", "*", "payload"},
        {"appearances", "*", "preview"},
        {"mesh_deformations", "*", "frames", "*", "payload"},
        {"drivers", "*", "sound", "payload"},
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        visit_path(manifest, paths[i], visit, user);
}
