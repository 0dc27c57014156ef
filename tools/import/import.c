/* Assimp is not hardened. It runs in a child process, which turns FBX into GLB, and that is read
 * like any stranger's file (spec/bem-motion.md 1.2). */
#include "import/import.h"

#include "core/files.h"
#include "import/child.h"
#include "scene/rig_gltf.h"

/* What the child may use: so much for any file, and so much more for each whole MiB of it. */
enum { BASE_SECONDS = 4, SECONDS_PER_MIB = 2, BASE_MIB = 448, MIB_PER_MIB = 64 };

/* Below this, the child could not even be loaded. */
enum { LEAST_MIB = 128 };

static struct child_request limits_for(const struct job *job, uint64_t size)
{
    uint64_t mibs = MIN(size / MIB, 4096);
    uint64_t allowed = MAX(job->options.limits[MODREF_LIMIT_MEMORY], LEAST_MIB * MIB);
    return (struct child_request){.seconds = (uint32_t)(BASE_SECONDS + SECONDS_PER_MIB * mibs),
                                  .memory = MIN((BASE_MIB + MIB_PER_MIB * mibs) * MIB, allowed)};
}

static bool check_outcome(struct job *job, const struct child_request *request,
                          const struct child_outcome *outcome)
{
    static const char advice[] = "export the rig again, as glTF if you can";
    const char *path = request->input;
    if (outcome->end == CHILD_IS_ABSENT) {
        return job_fail(job,
                        "%s needs " CHILD_NAME ", which is not beside modref or cannot be loaded. "
                        "It is built where Assimp (libassimp-dev) is; or export the rig as glTF",
                        path);
    }
    if (outcome->end == CHILD_NOT_STARTED) {
        return job_fail(job, "%s cannot be read: " CHILD_NAME " did not start (system error %u)",
                        path, outcome->code);
    }
    if (outcome->end == CHILD_TIMED_OUT) {
        return job_over_limit(job, "%s cannot be read: Assimp ran past its limit of %u s; %s", path,
                              request->seconds, advice);
    }
    if (outcome->end == CHILD_EXITED && outcome->code == CHILD_LACKED_MEMORY) {
        return job_over_limit(job, "%s cannot be read: Assimp needs more than its limit of %s; %s",
                              path, size_text(request->memory), advice);
    }
    if (outcome->end == CHILD_EXITED && outcome->code == CHILD_REFUSED)
        return job_fail(job, "%s cannot be read: %.400s", path, text_string(&outcome->output));
    if (outcome->end == CHILD_CRASHED || outcome->code != CHILD_CONVERTED) {
        return job_fail(job, "%s cannot be read: Assimp crashed on it (code 0x%X); %s", path,
                        outcome->code, advice);
    }
    return !job->failed;
}

struct rig *import_fbx(struct arena *arena, const char *path, double unit)
{
    struct arena scratch = {.job = arena->job};
    struct child_outcome outcome = {.output.arena = &scratch};
    struct rig *rig = NULL;
    uint64_t size;
    /* Opening it here also keeps any output from replacing it. */
    if (file_open(&scratch, path, &size)) {
        struct child_request request = limits_for(arena->job, size);
        request.input = path;
        request.argument = copy_string(&scratch, significant(unit, 17));
        run_child(&outcome, &request);
        struct source glb =
            source_from_memory(arena->job, text_string(&outcome.output), outcome.output.length);
        if (check_outcome(arena->job, &request, &outcome))
            rig = rig_from_gltf(arena, &(struct gltf_rig_request){path, 1, &glb, true});
    }
    arena_clear(&scratch);
    return rig;
}
