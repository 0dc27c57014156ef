#include "core/job.h"

#include "core/json_write.h"
#include "core/output.h"

#include <stdarg.h>
#include <stdlib.h>

static void *resize_with_libc(void *user, void *block, size_t size)
{
    (void)user;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

const modref_options DEFAULT_OPTIONS = {
    .resize = resize_with_libc,
    .limits = {[MODREF_LIMIT_MEMORY] = 4 * GIB,
               [MODREF_LIMIT_DECODED_BYTES] = 16 * GIB,
               [MODREF_LIMIT_PROOF_WORK] = 100000000,
               [MODREF_LIMIT_ZSTD_WINDOW] = 128 * MIB},
    .threads = 1,
};

static void start(struct job *job, const modref_options *options, struct job *parent,
                  const char *label, size_t held)
{
    *job =
        (struct job){.options = *options, .label = label, .parent = parent, .total_memory = held};
    job->operation_memory = parent ? parent->operation_memory : &job->total_memory;
    job->arena.job = job;
    if (!parent && options->resize == resize_with_libc && (job->pool_start = malloc(JOB_POOL_SIZE)))
        job->pool = pool_of(job->pool_start, JOB_POOL_SIZE);
    job->result = json_new_object(&job->arena);
}

void job_start(struct job *job, const modref_options *options, const char *label)
{
    start(job, options ? options : &DEFAULT_OPTIONS, NULL, label, 0);
}

void job_start_holding(struct job *job, const modref_options *options, size_t size)
{
    start(job, options, NULL, NULL, size);
}

void job_end(struct job *job)
{
    outputs_discard(job);
    arena_clear(&job->arena);
    /* An arena that was never cleared keeps the pool, so that a leak checker sees its leak. */
    if (!job->memory_used)
        free(job->pool_start);
    job->pool_start = NULL;
    job->pool = (struct pool){0};
}

void job_start_child(struct job *child, struct job *parent, const char *label)
{
    start(child, &parent->options, parent, label, 0);
}

static void end_job(void *job)
{
    job_end(job);
}

struct job *job_new_child(struct arena *arena, const char *label)
{
    struct job *child = NEW(arena, struct job, 1);
    if (!child)
        return NULL;
    job_start_child(child, arena->job, label);
    return arena_adopt(arena, child, end_job) ? child : NULL;
}

bool job_hand_over(const struct job *child, const char *what)
{
    struct job *parent = child->parent;
    if (child->failed) {
        (child->over_limit ? job_over_limit : job_fail)(parent, "%s%s%s", what ? what : "",
                                                        what ? ": " : "", child->failure);
    }
    parent->lacks_memory |= child->lacks_memory;
    protect_inputs_of(parent, child);
    return !parent->failed;
}

bool job_end_child(struct job *child, const char *what)
{
    bool goes_on = job_hand_over(child, what);
    job_end(child);
    return goes_on;
}

void job_progress(const struct job *job, const char *what, uint64_t done, uint64_t total)
{
    if (job->options.progress)
        job->options.progress(job->options.progress_user, what, done, total);
}

static PRINTF_LIKE(3, 0) void record_failure(struct job *job, bool over_limit, const char *format,
                                             va_list arguments)
{
    if (job->failed)
        return;
    job->failed = true;
    job->over_limit = over_limit;
    vsnprintf(job->failure, sizeof job->failure, format, arguments);
}

bool job_fail(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(job, false, format, arguments);
    va_end(arguments);
    return false;
}

bool job_over_limit(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_failure(job, true, format, arguments);
    va_end(arguments);
    return false;
}

bool job_out_of_memory(struct job *job)
{
    job->lacks_memory = true;
    return job_fail(job, "out of memory");
}

bool job_charge_decoded(struct job *job, uint64_t bytes)
{
    uint64_t limit = job->options.limits[MODREF_LIMIT_DECODED_BYTES];
    if (bytes > limit - job->decoded_bytes) {
        return job_over_limit(
            job, "the input decodes to more than the limit of %" PRIu64 " bytes (--max-decoded)",
            limit);
    }
    job->decoded_bytes += bytes;
    return true;
}

modref_verdict job_verdict(const struct job *job)
{
    /* An error found before a limit was met stands, whatever lies past the limit. */
    if (job->counts[MODREF_ERROR] && (!job->failed || job->over_limit))
        return MODREF_FAIL;
    if (job->failed)
        return MODREF_UNJUDGED;
    return job->counts[MODREF_WARNING] ? MODREF_WARN : MODREF_OK;
}

const char *verdict_name(modref_verdict verdict)
{
    static const char *const names[] = {"ok", "warn", "fail", "unjudged"};
    return names[verdict];
}

const char *job_first_fault(const struct job *job)
{
    for (size_t i = 0; i < job->findings.count; i++) {
        if (job->findings.items[i].shown.severity == MODREF_ERROR)
            return job->findings.items[i].shown.message;
    }
    return job->failure;
}
