#include "bem/validate.h"

#include "bem/game/game.h"
#include "core/json_write.h"
#include "core/text.h"

enum { MOST_ENTRIES = 8192, MOST_ENTRIES_ON_ANDROID = 4096 };

struct visit {
    bem_visitor *visit;
    void *user;
    struct names package_ids;
};

/* --ignore can hide an error, but not make up for all that was left unchecked after it. */
static void fail_if_error_was_ignored(struct job *job, uint64_t errors_shown_before)
{
    if (job->counts[MODREF_ERROR] == errors_shown_before)
        job_fail(job, "an ignored error ends the reading, so the rest cannot be checked");
}

/* bem.md 2.8: no two members have the same package_id once ASCII case is ignored. */
void bem_check_bundled_id(struct job *job, struct names *seen, const char *package_id)
{
    if (package_id && !names_add(seen, lower_case(seen->arena, package_id), 0))
        report(job, BEM_BUNDLE_ID, at_pointer("/package_id"),
               "another member has the package_id %s too", package_id);
}

/* bem.md 2.8: a member is judged as a file of its own, and must be a binary package. */
static void visit_member(const struct bem_container *bundle, const struct archive_entry *entry,
                         struct visit *visit, cJSON *result)
{
    struct job *job = bundle->job;
    struct arena scratch = {.job = job};
    struct bem_package package = {.container = {.job = job, .arena = &scratch}};
    uint64_t errors_shown = job->counts[MODREF_ERROR];
    size_t first_finding = job->findings.count;
    bool is_read =
        bem_read_binary(&package.container, &entry->source) && bem_read_manifest(&package);
    if (is_read) {
        bem_check_bundled_id(job, &visit->package_ids, package.package_id);
        visit->visit(&package, result, visit->user);
    }
    bem_add_game_claims(&package, first_finding);
    if (*bundle->archive.damage)
        bem_report_damage(bundle, entry->name);
    if (!is_read)
        fail_if_error_was_ignored(job, errors_shown);
    arena_clear(&scratch);
}

/* bem.md 2.8: a bundle has at most 256 members, 8192 entries and 4 GiB, packed or extracted. The
 * Android importer takes 4096 entries. */
static void check_size(const struct bem_container *bundle, uint64_t file_size)
{
    const struct archive *archive = &bundle->archive;
    uint64_t members = 0, bytes = 0;
    for (uint32_t i = 0; i < archive->count; i++) {
        if (bem_is_bundle_member(&archive->entries[i])) {
            members++;
            bytes += MIN(archive->entries[i].size, BUNDLE_MOST_BYTES + 1);
        }
    }
    if (members > BUNDLE_MOST_MEMBERS || archive->count > MOST_ENTRIES ||
        MAX(file_size, bytes) > BUNDLE_MOST_BYTES) {
        report(bundle->job, BEM_BUNDLE_LIMIT, at_offset(0),
               "the bundle has %s members of %s among %s entries, in %s", grouped(members),
               size_text(bytes), grouped(archive->count), size_text(file_size));
    }
    if (archive->count > MOST_ENTRIES_ON_ANDROID)
        report(bundle->job, BEM_BUNDLE_ANDROID, at_offset(0), "the bundle has %s entries",
               grouped(archive->count));
}

/* bem.md 2.8: no importer opens an archive in a bundle, and so neither does the reference. */
static void name_inner_archives(const struct bem_container *bundle)
{
    static const char *const endings[] = {".zip", ".7z", ".rar"};
    cJSON *listed = json_add_array(bundle->job->result, "unopened_archives");
    const char *first = NULL;
    uint64_t count = 0;
    for (uint32_t i = 0; i < bundle->archive.count; i++) {
        const struct archive_entry *entry = &bundle->archive.entries[i];
        for (size_t k = 0; k < COUNT_OF(endings); k++) {
            if (!ends_with_ignoring_case(entry->path, endings[k]))
                continue;
            json_add_string(listed, NULL, entry->name);
            first = count++ ? first : entry->name;
        }
    }
    if (count) {
        report(bundle->job, BEM_BUNDLE, at_offset(0),
               "the archive %s in it is neither imported nor judged%s", first,
               and_more(count, count == 2 ? "archive" : "archives"));
    }
}

/* bem.md 2.8: a bundle is told that it has to be imported, and no member is a symbolic link. */
static void visit_bundle(struct bem_container *bundle, uint64_t file_size, struct visit *visit)
{
    struct job *job = bundle->job;
    report(job, BEM_BUNDLE, at_offset(0), "this is a bundle, which has to be imported");
    check_size(bundle, file_size);
    json_add_string(job->result, "container", "bundle");
    name_inner_archives(bundle);
    cJSON *members = json_add_array(job->result, "members");
    struct names paths = {.arena = bundle->arena};
    for (uint32_t i = 0; i < bundle->archive.count && !job->failed; i++) {
        const struct archive_entry *entry = &bundle->archive.entries[i];
        if (!bem_is_bundle_member(entry))
            continue;
        job->member = entry->name;
        bundle->archive.damage = "";
        cJSON *result = json_add_object(members, NULL);
        json_add_string(result, "member", entry->name);
        bem_check_entry_path(job, &paths, entry, lower_case(bundle->arena, entry->path));
        if (entry->is_link)
            report(job, BEM_BUNDLE_LINK, at_offset(0), "the member is a symbolic link");
        else
            visit_member(bundle, entry, visit, result);
    }
    job->member = NULL;
}

void bem_for_each_package(const struct source *source, bem_visitor *visit, void *user)
{
    struct job *job = source->job;
    struct arena scratch = {.job = job};
    struct bem_package package = {0};
    uint64_t errors_shown = job->counts[MODREF_ERROR];
    size_t first_finding = job->findings.count;
    bool is_read = bem_read_container(&package.container, &scratch, source);
    if (is_read && package.container.kind == BEM_BUNDLE_ZIP)
        visit_bundle(&package.container, source->size,
                     &(struct visit){visit, user, {.arena = &scratch}});
    else if (is_read && bem_read_manifest(&package))
        visit(&package, job->result, user);
    else
        fail_if_error_was_ignored(job, errors_shown);
    bem_add_game_claims(&package, first_finding);
    arena_clear(&scratch);
}
