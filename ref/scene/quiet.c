#include "scene/quiet.h"

#include "core/files.h"
#include "core/output.h"

static void end_job(void *job)
{
    job_end(job);
}

struct job *start_quiet_job(struct arena *arena)
{
    struct job *quiet = NEW(arena, struct job, 1);
    if (quiet)
        job_start(quiet, &arena->job->options, "");
    return quiet && arena_adopt(arena, quiet, end_job) ? quiet : NULL;
}

bool take_over_failure(struct job *job, const struct job *quiet, const char *what)
{
    protect_inputs_of(job, quiet);
    if (quiet->over_limit)
        job_over_limit(job, "%s: %s", what, quiet->failure);
    else if (quiet->failed)
        job_fail(job, "%s: %s", what, quiet->failure);
    return !job->failed;
}
