/* bem_write_bundle of bem/project.h (spec/bem.md 2.8). */
#include "bem/game/game.h"
#include "bem/validate.h"

#include "bem/writer.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"

static void add_member(struct arena *arena, const char *path, struct names *ids,
                       struct archive_entry *entry, cJSON *packages)
{
    struct job *job = arena->job;
    struct arena scratch = {.job = job};
    struct bem_package package = {.container = {.job = job, .arena = &scratch}};
    size_t first_finding = job->findings.count;
    job->member = path;
    if (source_open_file(&entry->source, arena, path) &&
        bem_read_binary(&package.container, &entry->source) && bem_read_manifest(&package)) {
        bem_check_bundled_id(job, ids, package.package_id);
        bem_check_package(&package, NULL);
        entry->path = format_string(arena, "%s.bem", package.package_id ? package.package_id : "");
        json_add_string(packages, NULL, package.package_id);
    }
    bem_add_game_claims(&package, first_finding);
    job->member = NULL;
    arena_clear(&scratch);
}

static void write_bundle(struct arena *arena, const char *const *packages, uint32_t count,
                         const char *path)
{
    struct job *job = arena->job;
    struct names ids = {.arena = arena};
    struct archive_entry *entries = NEW(arena, struct archive_entry, count);
    cJSON *listed = json_add_array(job->result, "packages");
    for (uint32_t i = 0; i < count && !job->failed; i++)
        add_member(arena, packages[i], &ids, &entries[i], listed);
    const struct output *output =
        job->errors || job->failed ? NULL : archive_write(job, path, entries, count, false);
    if (!output)
        return;
    uint64_t size = file_facts(output_temporary_path(output)).size;
    if (size > BUNDLE_MOST_BYTES) {
        report(job, BEM_BUNDLE_LIMIT, at_offset(0), "the bundle would take %s", size_text(size));
    } else {
        json_add_count(job->result, "size", size);
        outputs_commit_as(job, path);
    }
}

void bem_write_bundle(struct job *job, const char *const *packages, size_t count, const char *path)
{
    struct arena scratch = {.job = job};
    if (count == 0 || count > BUNDLE_MOST_MEMBERS)
        report(job, BEM_BUNDLE_LIMIT, at_offset(0), "a bundle takes 1 to 256 packages, not %zu",
               count);
    else
        write_bundle(&scratch, packages, (uint32_t)count, path);
    arena_clear(&scratch);
}
