#include "support/faults.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static struct {
    bool armed;
    uint64_t steps, failing_step;
    int64_t live_blocks;
} faults;

static bool step_fails(void)
{
    return faults.armed && ++faults.steps == faults.failing_step;
}

/* The linker sends the library's calls here (see ../CMakeLists.txt), so it needs no test hook. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names */
size_t __real_stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size);
size_t __wrap_stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size);
size_t __real_fwrite(const void *buffer, size_t size, size_t count, FILE *stream);
/* Visible, since the linker also wraps the calls of a shared library that the tests link. */
__attribute__((visibility("default"))) size_t __wrap_fwrite(const void *buffer, size_t size,
                                                            size_t count, FILE *stream);

size_t __wrap_stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size)
{
    return step_fails() ? 0 : __real_stream_read_at(stream, offset, buffer, size);
}

size_t __wrap_fwrite(const void *buffer, size_t size, size_t count, FILE *stream)
{
    return step_fails() ? 0 : __real_fwrite(buffer, size, count, stream);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    if (!size) {
        faults.live_blocks--;
        free(block);
        return NULL;
    }
    if (step_fails())
        return NULL;
    faults.live_blocks += !block;
    return realloc(block, size);
}

static modref_verdict run_failing(uint64_t step, const modref_options *options,
                                  void (*operation)(struct job *job, const void *user),
                                  const void *user)
{
    struct job job;
    faults.steps = 0;
    faults.failing_step = step;
    faults.armed = true;
    job_start(&job, options, "input");
    operation(&job, user);
    faults.armed = false;
    modref_verdict verdict = job_verdict(&job);
    bool clean =
        !step || (verdict == MODREF_UNJUDGED && *job.failure && job_json(&job.arena, &job));
    job_end(&job);
    /* Each Criterion assertion is a message to another process: too slow for every step. */
    if (!clean)
        cr_assert_fail("the fault at step %" PRIu64 " went unnoticed", step);
    if (faults.live_blocks)
        cr_assert_fail("the fault at step %" PRIu64 " leaked", step);
    return verdict;
}

modref_verdict replay_faults(const modref_options *options,
                             void (*operation)(struct job *job, const void *user), const void *user)
{
    modref_options counted = options ? *options : DEFAULT_OPTIONS;
    counted.resize = resize;
    modref_verdict verdict = run_failing(0, &counted, operation, user);
    uint64_t steps = faults.steps;
    for (uint64_t step = 1; step <= steps; step++)
        run_failing(step, &counted, operation, user);
    return verdict;
}
