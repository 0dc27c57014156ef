/* Unpacking and packing again (spec/bem.md 13). */
#include "oracles/oracles.h"

#include "api/api.h"

static uint32_t first_equal_payload(const struct draft *draft, struct bytes payload)
{
    uint32_t id = 0;
    while (id < draft->payload_count &&
           !bytes_equal(draft->payloads[id], payload.data, payload.size))
        id++;
    return id;
}

/* A mesh's `indices` is read only in 1.0, and a draw's only later, but a ZIP counts both (2.6). */
static struct references unread_indices(const struct draft *draft)
{
    struct draft in_other_version = *draft;
    in_other_version.minor = draft->minor == 0 ? 1 : 0;
    struct references all, unread = {0};
    find_references(&all, &in_other_version);
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.items[i].use == USE_INDICES)
            unread.items[unread.count++] = all.items[i];
    }
    return unread;
}

static bool all_name_payloads(const struct references *references, const struct draft *draft)
{
    for (uint32_t i = 0; i < references->count; i++) {
        if (references->items[i].id->valuedouble >= draft->payload_count)
            return false;
    }
    return references->count < MAX_REFERENCES;
}

/* Metadata can name a payload that does not exist, and then the package has no ZIP form. */
static bool has_zip_form(const struct trial *trial)
{
    if (!trial->drafted)
        return loose_is(trial->report->job.result, "container", "zip");
    struct references read, unread = unread_indices(&trial->draft);
    find_references(&read, &trial->draft);
    return all_name_payloads(&read, &trial->draft) && all_name_payloads(&unread, &trial->draft);
}

/* Removes what a writer may change, and numbers each payload by its content in `original`. */
static bool normalise(struct draft *draft, const struct draft *original)
{
    struct references references, unread = unread_indices(draft);
    for (uint32_t i = 0; i < unread.count; i++)
        cJSON_SetNumberHelper(unread.items[i].id, 0);
    find_references(&references, draft);
    for (uint32_t i = 0; i < references.count; i++) {
        cJSON *id = references.items[i].id;
        cJSON_SetNumberHelper(id, first_equal_payload(original, draft_payload(draft, id)));
    }
    cJSON_DeleteItemFromObjectCaseSensitive(draft->manifest, "required_capabilities");
    cJSON_DeleteItemFromObjectCaseSensitive(draft->manifest, "format_version");
    return references.count < MAX_REFERENCES;
}

/* cJSON_Compare takes time exponential in the depth of objects. */
static bool same_json(const cJSON *a, const cJSON *b)
{
    if (!b || a->type != b->type || cJSON_GetArraySize(a) != cJSON_GetArraySize(b))
        return false;
    for (const cJSON *ours = a->child, *theirs = b->child; ours;
         ours = ours->next, theirs = theirs->next) {
        if (!same_json(ours, ours->string ? loose_member(b, ours->string) : theirs))
            return false;
    }
    return a->valuedouble == b->valuedouble && strcmp(loose_string(a), loose_string(b)) == 0;
}

static void require_same_meaning(const struct trial *original, struct draft *packed)
{
    struct draft before;
    draft_read(&before, original->input.data, (size_t)original->input.size);
    FUZZ_REQUIRE(packed->minor <= before.minor);
    for (uint32_t i = 0; i < before.payload_count; i++)
        FUZZ_REQUIRE(first_equal_payload(packed, before.payloads[i]) < packed->payload_count);
    if (normalise(&before, &before) && normalise(packed, &before))
        FUZZ_REQUIRE(same_json(before.manifest, packed->manifest));
    draft_free(&before);
}

/* A ZIP with textures gets a warning, which the binary form of the same package does not. */
static bool is_ok_but_for_its_container(const modref_report *report)
{
    const struct job *job = &report->job;
    return modref_report_verdict(report) <= MODREF_WARN &&
           job->counts[MODREF_WARNING] == job->listed[BEM_ZIP_TEXTURES];
}

/* False if a limit cut the step short. */
static bool require_ok(modref_report *report)
{
    bool finished = !report->job.over_limit;
    FUZZ_REQUIRE(!finished || is_ok_but_for_its_container(report));
    modref_report_free(report);
    return finished;
}

void require_repack_keeps_meaning(const struct trial *trial)
{
    if (!is_ok_but_for_its_container(trial->report) ||
        loose_is(trial->report->job.result, "container", "bundle"))
        return;
    struct folder folder = folder_make();
    const char *project = folder_path(&folder, "project"), *output = folder_path(&folder, "packed");
    modref_container kind =
        trial->input.size % 4 == 0 && has_zip_form(trial) ? MODREF_ZIP : MODREF_BINARY;
    if (require_ok(modref_unpack(&trial->input, project, fuzz_options())) &&
        require_ok(modref_pack(project, output, kind, fuzz_options()))) {
        struct bytes file = folder_read(&folder, "packed");
        struct trial packed;
        FUZZ_REQUIRE(file.size > 0);
        trial_start(&packed, file.data, file.size);
        FUZZ_REQUIRE(is_ok_but_for_its_container(packed.report));
        if (trial->drafted && packed.drafted)
            require_same_meaning(trial, &packed.draft);
        trial_end(&packed);
        bytes_free(&file);
    }
    folder_remove(&folder);
}
