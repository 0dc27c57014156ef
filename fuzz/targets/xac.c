#include "emfx/emfx.h"
#include "support/rig_oracles.h"

void fuzz_xac(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source source = source_from_memory(&job, data, size);
    struct model model;
    bool accepted = xac_read(&model, &job.arena, &source);
    require_fair_reading(&job, accepted, size);
    if (accepted) {
        require_sound_model(&model);
        xac_describe(job.result, &source);
        FUZZ_REQUIRE(job.errors == 0);
    }
    job_end(&job);
}
