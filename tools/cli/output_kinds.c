#include "cli/output_kinds.h"

#include "api/api.h"
#include "bem/container.h"
#include "cli/result_members.h"
#include "core/archive.h"
#include "repair/export/export.h"

enum { HEAD_SIZE = 8192 };

const char *const OUTPUT_KIND_NAMES[OUTPUT_KINDS] = {
    [OUTPUT_EMPTY] = "empty",
    [OUTPUT_FOREIGN] = "a file of another kind",
    [OUTPUT_FOREIGN_ZIP] = "a ZIP that holds other files",
    [OUTPUT_PROFILE] = "a game profile, and may hold edits",
    [OUTPUT_PACKAGE] = "a binary BEM package",
    [OUTPUT_ZIP_PACKAGE] = "a single-model ZIP",
    [OUTPUT_BUNDLE] = "a bundle",
    [OUTPUT_REPORT] = "a report",
    [OUTPUT_SUMMARY] = "the summary of a check",
    [OUTPUT_PAGE] = "a page of modref",
    [OUTPUT_PICTURE] = "a picture",
    [OUTPUT_EXPORT] = "a GLB that modref exported",
};

/* A bundle to which someone has added a readme is no longer ours. */
static enum output_kind kind_of_zip(const struct source *source)
{
    struct archive *archive = NEW(&source->job->arena, struct archive, 1);
    if (!archive || !archive_open(archive, &source->job->arena, source))
        return OUTPUT_FOREIGN_ZIP;
    uint32_t packages = 0;
    for (uint32_t i = 0; i < archive->count; i++) {
        if (equal(archive->entries[i].path, "manifest.json"))
            return OUTPUT_ZIP_PACKAGE;
        packages += ends_with_ignoring_case(archive->entries[i].path, ".bem");
    }
    return packages == archive->count ? OUTPUT_BUNDLE : OUTPUT_FOREIGN_ZIP;
}

static const char *past_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* The lines of `answer` start with the verdict. */
static bool starts_a_report(const char *text)
{
    return *text == '{' && (starts_with(past_blanks(text + 1), "\"report_version\"") ||
                            starts_with(text + 1, "\"verdict\":\""));
}

static bool starts_a_summary(struct arena *arena, const char *text)
{
    const char *line = copy_text(arena, text, strcspn(text, "\r\n"));
    for (modref_verdict verdict = MODREF_OK; verdict <= MODREF_UNJUDGED; verdict++) {
        if (ends_with(line, format_string(arena, ": %s", verdict_name(verdict))))
            return true;
    }
    return false;
}

static enum output_kind kind_of_source(const struct source *source, const char *path)
{
    char head[HEAD_SIZE + 1] = "";
    if (source->size == 0)
        return OUTPUT_EMPTY;
    source_read(source, 0, head, (size_t)MIN(source->size, HEAD_SIZE));
    if (memcmp(head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0)
        return OUTPUT_PACKAGE;
    if (has_zip_signature((const uint8_t *)head))
        return kind_of_zip(source);
    if (starts_with(head, "\x89PNG"))
        return OUTPUT_PICTURE;
    if (starts_an_export(head))
        return OUTPUT_EXPORT;
    if (starts_with(head, "<!doctype html>") && strstr(head, "<title>modref "))
        return OUTPUT_PAGE;
    if (starts_a_report(past_blanks(head + bom_length(head, HEAD_SIZE))))
        return OUTPUT_REPORT;
    if (starts_with(path_name(path), "summary.txt") && starts_a_summary(&source->job->arena, head))
        return OUTPUT_SUMMARY;
    return identify_path(source->job, path) == KIND_PROFILE ? OUTPUT_PROFILE : OUTPUT_FOREIGN;
}

enum output_kind output_kind_of(struct job *job, const char *path)
{
    struct job reader;
    struct source source;
    job_start_child(&reader, job, path);
    enum output_kind kind = source_open_file(&source, &reader.arena, path)
                                ? kind_of_source(&source, path)
                                : OUTPUT_FOREIGN;
    job_end(&reader);
    return kind;
}

static void add_if(struct arena *arena, const char *folder, const char *name, enum output_kind kind,
                   struct path_list *files)
{
    if (output_kind_of(arena->job, path_join(arena, folder, name)) == kind)
        path_list_add(arena, files, name);
}

/* The earlier report says which pictures are ours. One that was renamed, to keep it, is not. */
void list_check_outputs(struct arena *arena, const char *folder, struct path_list *files)
{
    const char *path = path_join(arena, folder, "report.json");
    if (output_kind_of(arena->job, path) != OUTPUT_REPORT)
        return;
    struct job reader;
    job_start_child(&reader, arena->job, path);
    const cJSON *report = json_load(&reader.arena, path, GIB), *shot;
    const char *tool = text_in(report, "tool");
    if (tool && equal(tool, "modref check")) {
        path_list_add(arena, files, "report.json");
        add_if(arena, folder, "summary.txt", OUTPUT_SUMMARY, files);
        add_if(arena, folder, "index.html", OUTPUT_PAGE, files);
        cJSON_ArrayForEach (shot, json_get(report, "shots")) {
            const char *file = text_in(shot, "file");
            if (file && starts_with(file, "shots/") && path_stays_inside(file))
                add_if(arena, folder, file, OUTPUT_PICTURE, files);
        }
    }
    job_end(&reader);
}

static bool is_numbered(const char *name, const char *before, const char *after)
{
    uint64_t number;
    return starts_with(name, before) && is_digit(name[strlen(before)]) &&
           equal(scan_decimal(name + strlen(before), &number), after);
}

/* Buffers have no signature, so these go by their names. */
void list_decode_outputs(struct arena *arena, const char *folder, struct path_list *files)
{
    struct path_list components = {0};
    folder_list(arena, folder, &components);
    for (size_t c = 0; c < components.paths.count; c++) {
        const char *component = components.paths.items[c];
        struct path_list names = {0};
        if (is_numbered(component, "component-", ""))
            folder_list(arena, path_join(arena, folder, component), &names);
        for (size_t i = 0; i < names.paths.count; i++) {
            const char *name = names.paths.items[i];
            if (equal(name, "indices.bin") || is_numbered(name, "stream-", ".bin"))
                path_list_add(arena, files, path_join(arena, component, name));
        }
    }
}
