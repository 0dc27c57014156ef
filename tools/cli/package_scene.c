#include "cli/package_scene.h"

#include "bem/container.h"
#include "emfx/emfx.h"
#include "import/import.h"
#include "scene/package/scene.h"
#include "scene/x4_scene.h"
#include "x4/input.h"

const struct flag RIG_FLAGS[] = {
    {"--rig", "FILE", "the original Endfield character: glTF, FBX or XAC", NULL},
    {"--rig-unit", "METRES", "one unit of a glTF or FBX file, if the file has it wrong", NULL},
    {0},
};

const struct flag PLAY_FLAGS[] = {
    {"--play", "DRIVER", "start a package's driver at time 0; may be repeated", NULL},
    {0},
};

enum file_kind { KIND_OTHER, KIND_PACKAGE, KIND_ACTOR };

/* A file that cannot be read is of no kind; whoever opens it next says why. */
static enum file_kind kind_of(const char *path)
{
    struct job job;
    struct source source;
    uint8_t head[BEM_MAGIC_SIZE];
    enum file_kind kind = KIND_OTHER;
    job_start(&job, NULL, path);
    if (source_open_file(&source, &job.arena, path) && source.size >= sizeof head &&
        source_read(&source, 0, head, sizeof head)) {
        if (memcmp(head, XAC_MAGIC, EMFX_MAGIC_SIZE) == 0)
            kind = KIND_ACTOR;
        else if (memcmp(head, BEM_MAGIC, BEM_MAGIC_SIZE) == 0 ||
                 (has_zip_signature(head) && x4_form_of(&job, path, &source) == X4_NO_MOD))
            kind = KIND_PACKAGE;
    }
    job_end(&job);
    return kind;
}

static bool names_package_file(const char *path)
{
    return kind_of(path) == KIND_PACKAGE || ends_with_ignoring_case(path, ".bem");
}

bool names_package(const struct invocation *call, const char *path)
{
    return flag_given(call, "--rig") || (path && names_package_file(path));
}

const struct rig *open_rig(struct invocation *call, struct arena *arena, const char *path)
{
    double unit = 0;
    if (!flag_number(call, "--rig-unit", 1e-6, 1e6, &unit))
        job_fail(arena->job, "%s", call->job.failure);
    else if (kind_of(path) == KIND_ACTOR || ends_with_ignoring_case(path, ".xac"))
        return rig_from_actor(arena, path);
    return arena->job->failed ? NULL : import_rig(arena, path, unit);
}

static void add_rig_motions(struct scene *scene, const struct rig *rig)
{
    for (size_t i = 0; i < rig->motions.count; i++) {
        struct scene_motion *motion = LIST_ADD(scene->arena, scene->motions);
        if (motion)
            *motion = rig->motions.items[i];
    }
}

void add_motion_path(struct invocation *call, struct scene *scene, const char *path)
{
    if (!is_importable(path) || file_facts(path).kind != FILE_REGULAR) {
        scene_add_motion_file(scene, path);
        return;
    }
    const struct rig *rig = open_rig(call, scene->arena, path);
    if (rig && !rig->motions.count)
        scene_add_missing(scene, MISSING_MOTION, path, "the file holds no animation");
    else if (rig)
        add_rig_motions(scene, rig);
}

static bool refuse_x4_flags(const struct invocation *call, struct job *job)
{
    static const char *const flags[] = {"--variant",      "--body",         "--head",
                                        "--vanilla-body", "--vanilla-head", "--component"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flag_given(call, flags[i])) {
            return job_fail(job, "%s is for X4 mods; a package takes --appearance or --options",
                            flags[i]);
        }
    }
    return true;
}

/* A baseline that is no package is the original character, and so is the rig. */
static bool read_request(struct invocation *call, struct arena *arena,
                         struct package_request *request)
{
    const char *rig = flag_value(call, "--rig");
    const char *baseline =
        flag_value(call, flag_given(call, "--baseline") ? "--baseline" : "--compare-mod");
    if (baseline && (file_facts(baseline).kind == FILE_ABSENT || names_package_file(baseline)))
        request->baseline = baseline;
    else if (baseline && rig && !equal(baseline, rig))
        return job_fail(arena->job, "beside --rig, the baseline must be a package; %s is none",
                        baseline);
    else if (baseline)
        rig = baseline;
    if (!rig && flag_given(call, "--motion"))
        return job_fail(arena->job, "a package has no skeleton to move; give --rig");
    for (size_t i = 0; flag_value_at(call, "--play", i); i++) {
        const char **id = LIST_ADD(arena, request->play.paths);
        if (id)
            *id = flag_value_at(call, "--play", i);
    }
    request->rig = rig ? open_rig(call, arena, rig) : NULL;
    return !arena->job->failed;
}

bool load_package_scene(struct invocation *call, const char *path, struct scene *scene)
{
    struct job *job = scene->arena->job;
    struct package_request request = {.path = path};
    if (!path || !names_package_file(path)) {
        return job_fail(job, "--rig is for a BEM package, and %s%s", path ? path : "none is named",
                        path ? " is none" : "");
    }
    if (!refuse_x4_flags(call, job) || !read_request(call, scene->arena, &request) ||
        !package_fill_scene(scene, &request))
        return false;
    for (size_t i = 0; flag_value_at(call, "--motion", i); i++)
        add_motion_path(call, scene, flag_value_at(call, "--motion", i));
    if (request.rig && !flag_given(call, "--motion"))
        add_rig_motions(scene, request.rig);
    return !job->failed;
}
