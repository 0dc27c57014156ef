#include "api/format.h"

#include "core/archive.h"
#include "core/files.h"
#include "core/text.h"
#include "x4/input.h"

static const struct format *const FORMATS[] = {
#define ENTRY(name) &name##_format,
#include "formats.inc"
#undef ENTRY
};

static bool open_subject(struct subject *subject, struct job *job, const modref_input *input)
{
    bool on_disk = !input->read && !input->data && input->path;
    *subject = (struct subject){.job = job, .path = on_disk ? input->path : NULL};
    subject->is_folder = on_disk && file_facts(input->path).kind == FILE_FOLDER;
    if (subject->is_folder)
        return true;
    return source_open(&subject->source, &job->arena, input) &&
           source_read(&subject->source, 0, subject->head,
                       (size_t)MIN(subject->source.size, HEAD_SIZE));
}

static const struct format *claimant(const struct subject *subject)
{
    /* A .dat starts with whatever its first file is, and a release is a ZIP like any other. */
    if (x4_format.claims(subject))
        return &x4_format;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (FORMATS[i]->claims(subject))
            return FORMATS[i];
    }
    return NULL;
}

static const struct format *format_named_by(const char *path)
{
    for (size_t i = 0; path && i < COUNT_OF(FORMATS); i++) {
        for (const char *const *ending = FORMATS[i]->extensions; *ending; ending++) {
            if (ends_with_ignoring_case(path, *ending))
                return FORMATS[i];
        }
    }
    return NULL;
}

static const struct format *format_of(struct subject *subject, struct job *job,
                                      const modref_input *input)
{
    if (!open_subject(subject, job, input))
        return NULL;
    const struct format *format = claimant(subject);
    if (!format && subject->is_folder)
        job_fail(job, "the folder %s holds no mod", subject->path);
    /* Where the content fits no format, the name says whose complaint helps most. */
    format = format ? format : format_named_by(subject->path);
    return job->failed ? NULL : format ? format : &bem_format;
}

void validate_input(struct job *job, const modref_input *input)
{
    struct subject subject;
    const struct format *format = format_of(&subject, job, input);
    if (format)
        format->validate(&subject);
}

void inspect_input(struct job *job, const modref_input *input)
{
    struct subject subject;
    const struct format *format = format_of(&subject, job, input);
    if (format)
        format->inspect(&subject);
}

bool is_judged_in_folder(const char *path)
{
    if (x4_is_skipped_in_folder(path))
        return false;
    if (format_named_by(path))
        return true;
    struct job job;
    struct subject subject;
    job_start(&job, NULL, path);
    /* Many a document is a ZIP, so under another name one counts for nothing. */
    bool claimed = open_subject(&subject, &job, &(modref_input){.path = path}) &&
                   !has_zip_signature(subject.head) && claimant(&subject);
    job_end(&job);
    return claimed;
}
