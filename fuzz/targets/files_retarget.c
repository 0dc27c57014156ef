/* `retarget` of a package or a folder, with the decisions in `maps`. What is written validates and
 * has the old payloads. An error writes nothing. */
#include "oracles/sandbox.h"

#include "repair/retarget/retarget.h"

static modref_report *retarget(struct sandbox *box, const modref_options *options)
{
    const cJSON *given = loose_member(box->request, "maps");
    struct name_map *maps =
        NEW(&box->job.arena, struct name_map, (size_t)cJSON_GetArraySize(given));
    struct retarget_request request = {sandbox_file(box, "profile"), maps, 0,
                                       sandbox_output(box, "new.bem")};
    for (const cJSON *item = loose_first_member(given); item; item = item->next)
        maps[request.map_count++] = (struct name_map){item->string, loose_string(item)};
    return repair_retarget(sandbox_path(box, asked_text(box, "file")), &request, options);
}

static void require_payloads_of(struct bytes package, const struct draft *after)
{
    struct draft before;
    bool is_drafted = draft_read(&before, package.data, package.size) == DRAFT_READ;
    for (uint32_t id = 0; is_drafted && id < before.payload_count; id++) {
        bool is_kept = false;
        for (uint32_t other = 0; other < after->payload_count; other++)
            is_kept |= bytes_equal(after->payloads[other], before.payloads[id].data,
                                   before.payloads[id].size);
        FUZZ_REQUIRE(is_kept);
    }
    draft_free(&before);
}

static void run(struct sandbox *box)
{
    const char *name = asked_text(box, "file");
    if (!sandbox_path(box, name))
        return;
    modref_report *report = run_operation(box, retarget);
    const struct set_file *old = *name ? file_set_find(&box->set, name) : NULL;
    if (old && !box->options.skip_validation) {
        struct trial written;
        struct bytes file =
            trial_of_output(&written, &box->folder, "out/new.bem", has_passed(report));
        if (written.drafted)
            require_payloads_of(old->content, &written.draft);
        trial_end(&written);
        bytes_free(&file);
    }
    modref_report_free(report);
}

void fuzz_files_retarget(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
