/* `retarget`: moving packages to a character that the game has updated (docs/repair.md). */
#ifndef MODREF_REPAIR_RETARGET_RETARGET_H
#define MODREF_REPAIR_RETARGET_RETARGET_H

#include "api/api.h"
#include "runtime/profile/profile.h"

/* The user's decision on a mesh, a renderer's path, a bone, a material or a texture. A bone or a
 * material may be written NAME#SLOT. An empty `new_name` drops a part from the target. */
struct name_map {
    const char *old_name, *new_name;
};

struct retarget_request {
    const char *profile; /* a file or a folder, as for `load` */
    const struct name_map *maps;
    size_t map_count;
    const char *output; /* a folder if `path` is one; NULL for a dry run */
};

/* `path` is a package or a folder. The report has a part for each package
 * (spec/schemas/retarget.schema.json), which is written unless it fails. */
modref_report *repair_retarget(const char *path, const struct retarget_request *request,
                               const modref_options *options);

/* One package, against profiles that are loaded; request->profile is not read. False, with nothing
 * reported, if they describe none of its resources. */
bool retarget_package(struct job *job, const modref_input *input,
                      const struct profile_set *profiles, const struct retarget_request *request);

/* Whether a finding of `load` is of a kind that retargeting mends. */
static inline bool advises_retarget(const modref_finding *finding)
{
    return strstr(finding->advice, "modref retarget") != NULL;
}

#endif
