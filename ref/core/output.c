#include "core/output.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"

#include <errno.h>

/* A file on its way or, with no final path, a folder that was made for one. */
struct output {
    struct job *job;
    struct output *earlier;
    const char *path, *final_path;
    FILE *stream;
};

static void hold(const struct job *job)
{
    if (job->options.guard)
        job->options.guard->hold();
}

static void release(struct job *job)
{
    if (job->options.guard)
        job->options.guard->release(job);
}

static struct output *remember(struct job *job, const char *path)
{
    struct output *output = NEW(&job->arena, struct output, 1);
    if (!output) {
        path_remove(path);
        return NULL;
    }
    *output = (struct output){.job = job, .earlier = job->outputs, .path = path};
    job->outputs = output;
    return output;
}

static bool fail_to_write(struct job *job, const char *path)
{
    return job_fail(job, "cannot write %s: %s", path, strerror(errno));
}

static bool create_folders(struct job *job, const char *path)
{
    const char *folder = path_folder(&job->arena, path);
    if (job->failed || file_facts(folder).kind != FILE_ABSENT || equal(folder, path))
        return !job->failed;
    if (!create_folders(job, folder))
        return false;
    /* A path that ends in a slash or a dot names a folder that has just been made. */
    if (file_facts(folder).kind == FILE_FOLDER)
        return true;
    return folder_create(folder) ? remember(job, folder) != NULL : fail_to_write(job, folder);
}

void protect_inputs_of(struct job *job, const struct job *other)
{
    for (size_t i = 0; i < other->inputs.count; i++) {
        struct file_identity *input = LIST_ADD(&job->arena, job->inputs);
        if (input)
            *input = other->inputs.items[i];
    }
}

void protect_path(struct job *job, const char *path)
{
    struct file_facts facts = file_facts(path);
    struct file_identity *input =
        facts.kind == FILE_REGULAR ? LIST_ADD(&job->arena, job->inputs) : NULL;
    if (input)
        *input = facts.identity;
}

bool is_input_of(const struct job *job, const char *path)
{
    struct file_identity identity = file_facts(path).identity;
    for (size_t i = 0; i < job->inputs.count; i++) {
        if (memcmp(&job->inputs.items[i], &identity, sizeof identity) == 0)
            return true;
    }
    return false;
}

/* `temporary` is NULL until the new file is finished. */
static bool may_replace(struct job *job, const char *path, const char *temporary)
{
    const struct output_guard *guard = job->options.guard;
    struct file_facts facts = file_facts(path);
    if (facts.kind == FILE_ABSENT)
        return true;
    if (facts.kind != FILE_REGULAR)
        return job_fail(job, "cannot write %s: it is not a regular file", path);
    if (guard && guard->forces)
        return true;
    if (is_input_of(job, path))
        return job_fail(job, "will not write over the input %s", path);
    if (guard && temporary)
        guard->approve(guard->user, job, path, temporary);
    return !job->failed;
}

static struct output *create_temporary(struct job *job, const char *path)
{
    const char *final_path = copy_string(&job->arena, path);
    for (unsigned attempt = 0;; attempt++) {
        const char *temporary = format_string(&job->arena, "%s.%u.part", path, attempt);
        FILE *stream = job->failed ? NULL : file_create_new(temporary);
        if (stream) {
            struct output *output = remember(job, temporary);
            if (!output) {
                fclose(stream);
                return NULL;
            }
            output->final_path = final_path;
            output->stream = stream;
            return output;
        }
        if (job->failed || errno != EEXIST) {
            fail_to_write(job, path);
            return NULL;
        }
    }
}

struct output *output_create(struct job *job, const char *path)
{
    if (!may_replace(job, path, NULL))
        return NULL;
    hold(job);
    struct output *output = create_folders(job, path) ? create_temporary(job, path) : NULL;
    release(job);
    return output;
}

void output_write(struct output *output, const void *bytes, size_t size)
{
    if (output && size && fwrite(bytes, 1, size, output->stream) != size)
        fail_to_write(output->job, output->final_path);
}

void output_write_at(struct output *output, uint64_t offset, const void *bytes, size_t size)
{
    if (output && fseeko(output->stream, (off_t)offset, SEEK_SET) != 0)
        fail_to_write(output->job, output->final_path);
    output_write(output, bytes, size);
}

bool output_close(struct output *output)
{
    if (!output)
        return false;
    hold(output->job);
    if (fclose(output->stream) != 0)
        fail_to_write(output->job, output->final_path);
    output->stream = NULL;
    release(output->job);
    return !output->job->failed;
}

const char *output_temporary_path(const struct output *output)
{
    return output->path;
}

bool output_file(struct job *job, const char *path, const void *bytes, size_t size)
{
    struct output *output = output_create(job, path);
    output_write(output, bytes, size);
    return output_close(output);
}

static void put_in_place(struct job *job)
{
    for (; job->outputs; job->outputs = job->outputs->earlier) {
        const struct output *output = job->outputs;
        if (output->final_path && !file_replace(output->path, output->final_path)) {
            fail_to_write(job, output->final_path);
            return;
        }
    }
}

bool outputs_commit(struct job *job)
{
    /* Inputs opened after an output was created count too. */
    for (struct output *output = job->outputs; output && !job->failed; output = output->earlier) {
        if (output->final_path)
            may_replace(job, output->final_path, output->path);
    }
    if (job->failed)
        return false;
    hold(job);
    if (job->options.guard)
        job->options.guard->make_room(job->options.guard->user, job);
    put_in_place(job);
    release(job);
    return !job->failed;
}

bool outputs_commit_as(struct job *job, const char *path)
{
    json_add_string(job->result, "output", path);
    if (!outputs_commit(job))
        json_remove(job->result, "output");
    return !job->failed;
}

void output_remove(struct output *output)
{
    if (!output)
        return;
    struct output **link = &output->job->outputs;
    while (*link != output)
        link = &(*link)->earlier;
    hold(output->job);
    *link = output->earlier;
    if (output->stream)
        fclose(output->stream);
    path_remove(output->path);
    release(output->job);
}

void outputs_discard(struct job *job)
{
    if (!job->outputs)
        return;
    hold(job);
    for (; job->outputs; job->outputs = job->outputs->earlier) {
        if (job->outputs->stream)
            fclose(job->outputs->stream);
        path_remove(job->outputs->path);
    }
    release(job);
}

void outputs_abandon(const struct job *job)
{
    for (const struct output *output = job->outputs; output; output = output->earlier)
        path_abandon(output->path, output->stream);
}
