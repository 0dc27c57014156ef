/* `profile`: one of upstream's descriptions as a game profile (spec/runtime.md 1). */
#include "runtime/profile/profile.h"

#include "api/api.h"
#include "core/json_write.h"
#include "core/output.h"
#include "core/text.h"
#include "scene/rig.h"

static void save(struct job *job, const struct game_profile *profile, const char *path)
{
    const char *json = json_print_indented(&job->arena, profile_write(&job->arena, profile));
    if (!json)
        return;
    const char *text = format_string(&job->arena, "%s\n", json);
    output_file(job, path, text, strlen(text));
    json_add_string(job->result, "id", profile->id);
    json_add_count(job->result, "resources", profile->resources.count);
    outputs_commit_as(job, path);
}

static uint32_t add_rig(struct job *job, struct game_profile *profile, const modref_rig *rig)
{
    if (is_preview_pack(job, rig->path))
        return profile_add_preview(profile, &job->arena, rig->path);
    const struct rig *opened = open_rig(&job->arena, rig->path, rig->unit);
    return opened ? profile_add_rig(profile, &job->arena, opened) : 0;
}

void write_profile(struct job *job, const char *catalog, const modref_rig *rig, const char *output)
{
    struct game_profile profile;
    if (!accept_kind(job, catalog, identify_path(job, catalog), KINDS_PROFILE,
                     "a character catalog") ||
        !profile_load(&profile, &job->arena, catalog))
        return;
    if (rig->path)
        json_add_count(job->result, "resources_from_rig", add_rig(job, &profile, rig));
    if (!job->failed)
        save(job, &profile, output);
}
