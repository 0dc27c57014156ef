/* Unpacking and packing again (spec/bem.md 13). */
#include "oracles/oracles.h"

#include "api/report.h"

static uint32_t first_equal_payload(const struct draft *draft, struct bytes payload)
{
    uint32_t id = 0;
    while (id < draft->payload_count &&
           !bytes_equal(draft->payloads[id], payload.data, payload.size))
        id++;
    return id;
}

/* Removes what a writer may change, and numbers each payload by its content in `original`. */
static bool normalise(struct draft *draft, const struct draft *original)
{
    struct references references;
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

/* False if a limit cut the step short. */
static bool require_ok(modref_report *report)
{
    bool finished = !report->job.over_limit;
    FUZZ_REQUIRE(!finished || modref_report_verdict(report) == MODREF_OK);
    modref_report_free(report);
    return finished;
}

void require_repack_keeps_meaning(const struct trial *trial)
{
    if (modref_report_verdict(trial->report) != MODREF_OK ||
        loose_is(trial->report->job.result, "container", "bundle"))
        return;
    struct folder folder = folder_make();
    const char *project = folder_path(&folder, "project"), *output = folder_path(&folder, "packed");
    modref_container kind = trial->input.size % 4 ? MODREF_BINARY : MODREF_ZIP;
    if (require_ok(modref_unpack(&trial->input, project, fuzz_options())) &&
        require_ok(modref_pack(project, output, kind, fuzz_options()))) {
        struct bytes file = folder_read(&folder, "packed");
        struct trial packed;
        FUZZ_REQUIRE(file.size > 0);
        trial_start(&packed, file.data, file.size);
        FUZZ_REQUIRE(modref_report_verdict(packed.report) == MODREF_OK);
        if (trial->drafted && packed.drafted)
            require_same_meaning(trial, &packed.draft);
        trial_end(&packed);
        bytes_free(&file);
    }
    folder_remove(&folder);
}
