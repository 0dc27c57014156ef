/* spec/bem.md 2.5 to 2.7: archives, and the single-model ZIP. */
#include "bem/package.h"
#include "core/files.h"
#include "core/text.h"

enum { MOST_ENTRIES = 8192 };

struct model {
    struct bem_container *container;
    struct names paths; /* to positions in the archive */
    const struct archive_entry *manifest;
    const char *folder;      /* "" or the wrapping folder with its slash */
    const char *folder_name; /* the same, for messages */
};

static void about(modref_finding *finding, struct job *job, const char *entry)
{
    finding->member = copy_string(&job->arena, entry);
}

/* bem.md 2.5: a bundle's members are the entries whose names end in .bem, in any letter case. */
bool bem_is_bundle_member(const struct archive_entry *entry)
{
    return ends_with_ignoring_case(entry->path, ".bem");
}

/* bem.md 2.5: no name starts with a slash or has a colon or a ".." segment, and none is there
 * twice. */
bool bem_check_entry_path(struct job *job, struct names *seen, const struct archive_entry *entry,
                          const char *key)
{
    if (!path_stays_inside(entry->path)) {
        about(report(job, BEM_ZIP_PATH, at_offset(0), "the entry's path leaves its folder"), job,
              entry->name);
    }
    if (names_add(seen, key, 0))
        return true;
    about(report(job, BEM_ZIP_DUPLICATE, at_offset(0), "the archive has this path twice"), job,
          entry->name);
    return false;
}

/* bem.md 2.5: an entry that is read can be extracted. core/archive_extract.c has the tests. */
void bem_report_damage(const struct bem_container *container, const char *name)
{
    struct job *job = container->job;
    about(report(job, BEM_ZIP_ENTRY, at_offset(0), "the entry cannot be extracted: %s",
                 container->archive.damage),
          job, name);
}

/* bem.md 2.5: the manifest is manifest.json at the root or, failing that, one folder down. */
const struct archive_entry *bem_find_manifest(const struct archive_entry *entries, uint32_t count)
{
    const struct archive_entry *wrapped = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const struct archive_entry *entry = &entries[i];
        const char *slash = strchr(entry->path, '/');
        if (equal(entry->path, "manifest.json"))
            return entry;
        if (!wrapped && slash && equal(slash + 1, "manifest.json"))
            wrapped = entry;
    }
    return wrapped;
}

/* bem.md 2.6: a wrapping folder is the only top-level folder, and the archive should have at most
 * 8192 entries. */
static void check_entries(struct model *model)
{
    struct bem_container *container = model->container;
    struct job *job = container->job;
    struct names seen = {.arena = container->arena};
    bool one_folder = true;
    for (uint32_t i = 0; i < container->archive.count; i++) {
        const struct archive_entry *entry = &container->archive.entries[i];
        bem_check_entry_path(job, &seen, entry, entry->path);
        names_add(&model->paths, entry->path, i);
        if (one_folder && strchr(entry->path, '/') && !starts_with(entry->path, model->folder) &&
            path_stays_inside(entry->path)) {
            one_folder = false;
            about(report(job, BEM_ZIP_WRAPPER, at_offset(0), "this lies in a top folder beside %s",
                         model->folder_name),
                  job, entry->name);
        }
    }
    if (container->archive.count > MOST_ENTRIES) {
        report(job, BEM_ZIP_TOOL_LIMIT, at_offset(0), "the archive has %s entries",
               grouped(container->archive.count));
    }
}

/* bem.md 2.6: the manifest entry is bound by the same 4 MiB as in a binary package. */
static bool load_manifest(struct model *model)
{
    struct bem_container *container = model->container;
    const struct archive_entry *entry = model->manifest;
    if (!bem_check_manifest_size(container, entry->size, at_offset(0)))
        return false;
    container->manifest_size = (size_t)entry->size;
    container->manifest_text =
        (char *)source_load(&entry->source, container->arena, 0, entry->size);
    if (!container->manifest_text) {
        bem_report_damage(container, entry->name);
        return false;
    }
    return bem_parse_manifest(container, 0, entry->name);
}

/* bem.md 2.7: after "1.", a format_version may have white space and a sign before its minor. */
bool bem_scan_stated_minor(const char *stated, uint64_t *minor, bool *is_negative)
{
    if (!starts_with(stated, "1."))
        return false;
    const char *sign = stated + 2 + strspn(stated + 2, " \t\n\v\f\r");
    const char *digits = sign + (*sign == '+' || *sign == '-');
    scan_decimal(digits, minor);
    *is_negative = *sign == '-' && *minor;
    return is_digit(*digits);
}

/* bem.md 2.7: a format_version states a minor of 0 to 5, and no major above 1. Any string that
 * states neither gives 1.0. */
static bool read_stated_version(struct bem_container *container, const char *stated)
{
    struct place place = at_pointer("/format_version");
    uint64_t major, minor;
    bool is_negative;
    if (!bem_scan_stated_minor(stated, &minor, &is_negative)) {
        const char *dot = scan_decimal(stated, &major);
        bool is_newer = major > 1 && *dot == '.' && scan_decimal(dot + 1, &minor) != dot + 1;
        return !is_newer || bem_check_version(container->job, place, major, minor);
    }
    if (is_negative) {
        report(container->job, BEM_VERSION, place, "the minor version is negative");
        return false;
    }
    container->minor = (uint32_t)minor;
    return bem_check_version(container->job, place, 1, minor);
}

/* bem.md 2.7: without a format_version, the newest top-level key implies the version. */
uint32_t bem_minor_implied_by_keys(const cJSON *manifest)
{
    static const struct {
        const char *key;
        uint32_t minor;
    } keys[] = {{"drivers", 5},           {"root_offset", 5}, {"resources", 4},
                {"mesh_deformations", 3}, {"parameters", 3},  {"texture_slots", 2},
                {"option_groups", 1}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (json_get(manifest, keys[i].key))
            return keys[i].minor;
    }
    return 0;
}

/* bem.md 2.7: a ZIP's version is stated or implied, and then raised to that of the newest
 * capability declared. */
static bool derive_version(struct bem_container *container)
{
    const char *stated = cJSON_GetStringValue(json_get(container->manifest, "format_version"));
    if (!stated)
        container->minor = bem_minor_implied_by_keys(container->manifest);
    else if (!read_stated_version(container, stated))
        return false;
    container->minor = MAX(container->minor, bem_minor_of_capabilities(container->manifest));
    return true;
}

/* bem.md 2.6: payload N is the first that exists of payloads/NNNN.bin, payloads/N.bin and N.bin. */
uint32_t bem_find_payload(struct job *job, const struct names *paths, const char *folder,
                          uint32_t id)
{
    struct arena scratch = {.job = job};
    uint32_t found = names_find(paths, format_string(&scratch, "%spayloads/%04u.bin", folder, id));
    if (found == NONE)
        found = names_find(paths, format_string(&scratch, "%spayloads/%u.bin", folder, id));
    if (found == NONE)
        found = names_find(paths, format_string(&scratch, "%s%u.bin", folder, id));
    arena_clear(&scratch);
    return found;
}

static const struct archive_entry *find_payload(const struct model *model, const char *folder,
                                                uint32_t id)
{
    uint32_t found = bem_find_payload(model->container->job, &model->paths, folder, id);
    return found == NONE ? NULL : &model->container->archive.entries[found];
}

/* bem.md 2.6: every payload has an entry inside the manifest's folder, which should have 1 byte to
 * 512 MiB. */
static bool locate_payload(const struct model *model, uint32_t id, uint64_t count)
{
    struct job *job = model->container->job;
    const struct archive_entry *entry = find_payload(model, model->folder, id);
    if (!entry && (entry = find_payload(model, "", id))) {
        about(report(job, BEM_ZIP_WRAPPER, at_offset(0), "payload %u lies outside %s", id,
                     model->folder_name),
              job, entry->name);
    }
    if (!entry) {
        report(job, BEM_ZIP_MISSING_PAYLOAD, AT_ROOT,
               "the manifest names payloads up to %" PRIu64 ", but %spayloads/%04u.bin is missing",
               count - 1, model->folder_name, id);
        return false;
    }
    if (entry->size == 0 || entry->size > 512 * MIB) {
        about(report(job, BEM_ZIP_TOOL_LIMIT, at_offset(0), "payload %u has %s bytes", id,
                     grouped(entry->size)),
              job, entry->name);
    }
    model->container->payloads[id] =
        (struct bem_payload){.size = entry->size, .stored = entry->source, .name = entry->name};
    return true;
}

static void count_payload(void *count, cJSON *id)
{
    *(uint64_t *)count = MAX(*(uint64_t *)count, (uint64_t)id->valuedouble + 1);
}

/* bem.md 2.6: the number of payloads is one more than the highest id in the manifest, and should
 * fit a binary package of that version. */
static bool locate_payloads(const struct model *model)
{
    struct bem_container *container = model->container;
    uint64_t count = 0;
    bem_visit_payload_ids(container->manifest, count_payload, &count);
    /* Each payload takes an entry of its own, so a larger count ends at a missing one. */
    container->payloads =
        NEW(container->arena, struct bem_payload, MIN(count, container->archive.count));
    for (uint32_t id = 0; id < count; id++) {
        if (!container->payloads || !locate_payload(model, id, count))
            return false;
    }
    container->payload_count = (uint32_t)count;
    if (count > bem_limits_of(container->minor).payloads) {
        report(container->job, BEM_ZIP_TOOL_LIMIT, AT_ROOT,
               "%s payloads are too many for a binary package of version 1.%u", grouped(count),
               container->minor);
    }
    return bem_check_total_size(container);
}

static const char *wrapping_folder(struct arena *arena, const char *manifest)
{
    const char *slash = strrchr(manifest, '/');
    return copy_text(arena, manifest, slash ? (size_t)(slash + 1 - manifest) : 0);
}

static bool has_bundle_member(const struct archive *archive)
{
    for (uint32_t i = 0; i < archive->count; i++) {
        if (bem_is_bundle_member(&archive->entries[i]))
            return true;
    }
    return false;
}

/* bem.md 2.5: an archive's directory is sound, as core/archive.c checks. It is a single model if it
 * has a manifest, a bundle if it has members, and otherwise no package. */
bool bem_read_zip(struct bem_container *container, const struct source *source)
{
    struct job *job = container->job;
    container->kind = BEM_ZIP;
    if (!archive_open(&container->archive, container->arena, source)) {
        report(job, BEM_ZIP_CORRUPT, at_offset(source->size), "the archive is damaged: %s",
               container->archive.damage);
        return false;
    }
    struct model model = {container, {.arena = container->arena}, NULL, NULL, NULL};
    model.manifest = bem_find_manifest(container->archive.entries, container->archive.count);
    if (!model.manifest && has_bundle_member(&container->archive)) {
        container->kind = BEM_BUNDLE_ZIP;
        return true;
    }
    if (!model.manifest) {
        report(job, BEM_ZIP_NO_MANIFEST, at_offset(0),
               "the archive has neither a manifest.json nor a .bem file");
        return false;
    }
    model.folder = wrapping_folder(container->arena, model.manifest->path);
    model.folder_name = wrapping_folder(container->arena, model.manifest->name);
    check_entries(&model);
    return load_manifest(&model) && derive_version(container) && locate_payloads(&model);
}
