/* spec/upload.md 2: what packages cost to upload. */
#ifndef MODREF_RUNTIME_UPLOAD_BUDGET_H
#define MODREF_RUNTIME_UPLOAD_BUDGET_H

#include "bem/selection.h"
#include "runtime/upload/convert.h"

/* spec/upload.md 2.1 to 2.4: what one selection makes the game upload. */

/* What a platform sees of a package. */
struct view {
    const bool *components; /* those that count */
    const struct texture_plan *textures;
};

/* The selected components of the resources that list the platform; of all, for a platform of -1.
 * *is_served tells whether there is any. NULL if the job has no memory. */
const bool *components_on(struct arena *arena, const struct bem_selection *selection, int platform,
                          bool *is_served);

struct texture_upload {
    uint32_t index;
    uint64_t bytes;
    uint64_t references; /* by draws and keep overrides */
};

struct mesh_upload {
    uint32_t component, index;
    uint64_t index_count;
    uint64_t bytes;
    uint64_t decoded_bytes;
};

struct upload {
    const struct bem_selection *selection;
    const struct view *view;
    LIST(struct texture_upload) textures; /* in the order of upload */
    LIST(struct mesh_upload) meshes;
    LIST(uint32_t) mesh_payloads; /* the streams and indices of `meshes` */
};

/* False if the job has no memory. */
bool find_upload(struct upload *upload, struct arena *arena, const struct bem_selection *selection,
                 const struct view *view);

uint64_t vertex_bytes(const struct bem_mesh *mesh);

enum loading_mode { LOW_PEAK, FAST_LOADING, LOADING_MODES };

/* Zeroed, a tally is that of no upload. Adding several is loading them one after another. */
struct tally {
    uint64_t texture_bytes, mesh_bytes;
    uint64_t largest_payload;
    struct sync_counter {
        uint64_t syncs, unsynced, peak_unsynced;
    } modes[LOADING_MODES];
};

void tally_add(struct tally *tally, const struct upload *upload);

static inline uint64_t tally_bytes(const struct tally *tally)
{
    return tally->texture_bytes + tally->mesh_bytes;
}

/* spec/upload.md 2.5: the legal selection that uploads the most. */

struct worst_upload {
    uint64_t bytes;
    bool exact; /* if not, the search ran out of work: `bytes` is a bound and the rest is unset */
    struct bem_selection selection;
    struct upload upload;
    uint64_t steps; /* that the search took */
};

/* Among equals it is the one nearest to `chosen`. False after an error, such as a worst selection
 * that the game would refuse. */
bool find_worst_upload(struct worst_upload *worst, struct arena *arena,
                       const struct bem_selection *chosen, const struct view *view);

/* The largest items of an upload, and what would shrink each. */

enum { ADVISED_SIDE = 2048 };

/* Adds the array "largest" to `object`. */
void describe_largest(cJSON *object, const struct upload *upload);

/* Uploads as JSON (spec/schemas/budget.schema.json). Each function adds members to `object`. */

/* upload.md 2.6: on a phone, uploads share a pool of this size with the scene. */
#define POOL_BYTES (600 * MIB)
enum { TEAM_SIZE = 4 };

void describe_tally(cJSON *object, const struct tally *tally);
void describe_upload(cJSON *object, const struct upload *upload);

/* These two add the object "worst". The first is for a figure without a selection. */
void describe_worst_bytes(cJSON *object, uint64_t bytes, bool exact);
void describe_worst(cJSON *object, const struct worst_upload *worst);

/* spec/upload.md 2.4: decoding an upload as a frugal loader does, one payload at a time. */

struct staging {
    uint64_t payloads, bytes;
    uint64_t peak_bytes; /* the most that the job held beyond what it had before */
};

/* Decodes each payload whole, as it is stored, and frees it before the next. False after an error.
 */
bool stage_upload(struct staging *staging, const struct upload *upload);

/* spec/upload.md 2.6: packages that are loaded together. */

/* A budget has a view for each platform, numbered as they are, and this one: that of the platform
 * asked for, or of every resource as it is stored. */
enum { ASKED_VIEW = BEM_PLATFORM_COUNT, VIEW_COUNT };

/* Zeroed, a team is empty. */
struct team {
    struct team_total {
        uint64_t packages;
        struct tally chosen;
        uint64_t worst_bytes;
        bool worst_is_a_bound;
    } totals[VIEW_COUNT];
};

void team_add(struct team_total *total, const struct upload *chosen,
              const struct worst_upload *worst);

/* Adds the object "team" to a member's result. */
void describe_team(struct job *job, const struct team *team);

/* Reports to a member if the team can upload more than `limit`: in the selection that the job's
 * options name, or else in the worst. */
void check_upload_limit(struct job *job, const struct team *team, uint64_t limit);

/* spec/upload.md 2: what a package costs to upload, from its manifest and directory. */

/* Stands in for bem_open, for a front end that asks what a package will cost once it is changed. */
struct package_opener {
    bool (*open)(const void *user, struct bem_package *package, struct arena *arena,
                 const struct source *source, const struct conversion *conversion);
    const void *user;
};

struct budget_request {
    const struct package_opener *opener; /* or NULL */
    struct conversion conversion;
    bool measure; /* also stage the chosen selection */
    bool phone_has_bc;
};

/* The platform that the job's options name, or -1. False if the job has failed. */
bool read_platform(int *platform, struct job *job);

/* Describes the selection that the job's options name in the job's result, and adds it to the
 * team. False after an error, and then the team is as it was. */
bool budget_package(struct job *job, const modref_input *input,
                    const struct budget_request *request, struct team *team);

#endif
