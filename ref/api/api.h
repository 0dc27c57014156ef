/* What the operations share, and those of their forms that only front ends use. Each operation is
 * put together in one file of this folder, and nowhere else. */
#ifndef MODREF_API_API_H
#define MODREF_API_API_H

#include "core/files.h"
#include "core/source.h"
#include "modref/check.h"
#include "modref/runtime.h"
#include "runtime/drivers/session.h"
#include "scene/fault_location.h"

/* report.c: the public report is a job that outlives its operation. */

struct modref_report {
    struct job job;
    struct job printing; /* holds `json` */
    const char *json;    /* once it has been asked for */
    const char *event;   /* the line of a script that a part is about, or NULL */

    /* A part's job is a child of the whole's. */
    LIST(modref_report *) parts;
    LIST(const modref_finding *) findings_of_parts;
    size_t finished_parts;
    modref_verdict worst_part;

    /* What the typed accessors hand out. Each is NULL but after its own operation. */
    const struct bem_decoded *decoded;
    const struct typed_selection *typed;
    const struct posed *posed;
    const struct converted *converted;
    const struct checked *checked;

    char label[];
};

/* NULL if there is no memory even for that. */
modref_report *report_new(const modref_options *options, const char *label);
/* Removes any output that was not committed, and gives the report. */
modref_report *report_finish(modref_report *report);

/* NULL if the whole has failed. Parts are finished in the order in which they were added. */
modref_report *report_add_part(modref_report *whole, const char *label);
void report_finish_part(modref_report *whole, modref_report *part);

/* identify.c: telling the kind of a file, by its content and else by its name. */

enum input_kind {
    KIND_UNKNOWN,
    KIND_PACKAGE,
    KIND_PROJECT,
    KIND_X4_MOD,
    KIND_ACTOR,
    KIND_MOTION,
    KIND_SETTINGS,
    KIND_PROFILE,
    KIND_CATALOG,
    KIND_TARGET_PROFILE,
    KIND_PREVIEW,
    KIND_NATIVE_METADATA,
    KIND_BASELINE_MAP,
    KIND_RIG,
    KIND_COUNT
};

/* Sets of kinds. */
#define ONLY(kind) (1U << (kind))
#define KINDS_JUDGED                                                                               \
    (ONLY(KIND_PACKAGE) | ONLY(KIND_PROJECT) | ONLY(KIND_X4_MOD) | ONLY(KIND_ACTOR) |              \
     ONLY(KIND_MOTION))
#define KINDS_PROFILE                                                                              \
    (ONLY(KIND_PROFILE) | ONLY(KIND_CATALOG) | ONLY(KIND_TARGET_PROFILE) | ONLY(KIND_PREVIEW) |    \
     ONLY(KIND_NATIVE_METADATA))

/* A file that cannot be read goes by its name, and whoever opens it next says why. */
enum input_kind identify(struct job *job, const modref_input *input);
enum input_kind identify_path(struct job *job, const char *path);

/* Fails the job if the kind is known but not one of `taken`, naming it and the command that takes
 * it. `wanted` describes those that are taken. False if the job has failed. */
bool accept_kind(struct job *job, const char *label, enum input_kind kind, unsigned taken,
                 const char *wanted);
/* Identifies, and accepts a package or a file of no known kind. */
bool accept_package(struct job *job, const modref_input *input);

enum folder_role { ROLE_OTHER, ROLE_INPUT, ROLE_CLOSED_ARCHIVE };

/* What a file that was met in a folder is to an operation that takes these kinds. */
enum folder_role role_in_folder(struct job *job, const char *path, unsigned kinds);
/* Adds the paths of the files below a folder that are of one of these kinds. */
void list_folder_inputs(struct arena *arena, const char *folder, unsigned kinds,
                        struct path_list *paths);

/* validate.c */

void validate_input(struct job *job, const modref_input *input);
/* `game` may be NULL. Without an input (NULL), it describes the game. */
void inspect_input(struct job *job, const modref_input *input, const modref_game *game);

/* folder.c: `validate` of files and folders. */

struct validate_request {
    modref_texts paths;
    const modref_game *game;       /* or NULL */
    const modref_options *options; /* for each input */
    /* Is shown each of `count` reports, in order and one at a time. The last of a folder has the
     * member `folder`, which accounts for the files that have no report. */
    void (*take)(void *user, const modref_report *report, size_t count);
    void *user;
};

/* The job gives the threads and holds the list of files. It fails only if the work cannot go on. */
void validate_paths(struct job *job, const struct validate_request *request);

/* mesh.c: a decoded selection as the structs of modref/mesh.h. All of them are made at once, so
 * that handing one out cannot fail. `input` is what was decoded. NULL if the job has failed. */
const struct typed_selection *make_typed_selection(struct arena *arena,
                                                   const struct bem_decoded *decoded,
                                                   const modref_input *input);

/* scene.c: from a request to the scene that `pose`, `check`, `render` and `view` work on. */

/* NULL if there is none, or if the job has failed, as a wrong folder makes it. */
const struct x4_game *open_game(struct arena *arena, const modref_game *game);
/* NULL means that the job has failed. */
const struct rig *open_rig(struct arena *arena, const char *path, double unit);
/* Such a rig is not opened as a whole, since it has a model for each resource. */
bool is_preview_pack(struct job *job, const char *path);
/* A file or folder of XSM motions, or the animations of a glTF or FBX file. */
void add_motion_path(struct scene *scene, const char *path, double unit);

struct scene_choice {
    bool all_variants; /* where the request names none: all of them, or only the first */
    bool all_motions;  /* its animations only set first_motion, and drop no motion */
    bool keeps_axes;   /* a package is not stood upright */
    bool for_export;   /* a package's meshes have their tangents, and their skins without a rig */
};

/* Fills the scene in the arena of the job. Faults of the files are the job's findings, and what was
 * not found is in scene->missing. False means that there is nothing to show: the job has failed or
 * has an error. If true, there is a variant, and each has an actor. `input` may be NULL. */
bool open_scene(struct scene *scene, struct job *job, const modref_input *input,
                const modref_scene *request, struct scene_choice choice);

/* Adds the `variants` of an X4 mod to the job's result. */
void list_variants(struct job *job, const char *path, const modref_game *game);

/* check.c */

struct checked {
    struct scene scene;
    const struct check *check;
    const struct fault_locations *faults;
    uint32_t worst_variant;
};

/* For front ends that only draw, and whose verdicts are not those of the checks: runs them for the
 * places of their faults. Their findings go to `told`, unless that is NULL. NULL if the scene's job
 * has failed. */
const struct fault_locations *locate_faults(struct scene *scene, struct job *told);
/* Likewise: reports a missing baseline or motion if the request named one, and missing textures. */
void report_missing_inputs(const struct scene *scene, const modref_scene *request,
                           bool with_textures);

/* load.c: reads what --profile names, into the job's arena. False if the job has failed. */
struct profile_set;
bool load_profiles(struct profile_set *set, struct job *job, const char *path);

/* convert.c */

/* False if the job has failed. */
struct conversion;
bool read_conversion(struct conversion *conversion, struct job *job,
                     const modref_conversion *request);
/* Fails the job if a label names no texture of the package. */
struct bem_package;
bool check_labels(const struct bem_package *package, const modref_conversion *request);
/* That, and reads the request's catalog. */
bool apply_conversion(struct conversion *conversion, const struct bem_package *package,
                      const modref_conversion *request);

/* budget.c: modref_budget, with the `opener` of runtime/upload/budget.h, or NULL. */
struct package_opener;
modref_report *budget_inputs(const modref_input *inputs, size_t count,
                             const modref_budget_request *request,
                             const struct package_opener *opener, const modref_options *options);

/* drive.c: whole runs. The public form leaves the stepping to its caller. */

struct drive_request {
    modref_texts play;  /* drivers to start first */
    const char *script; /* or NULL for steady frames */
    double seconds, fps;
    bool no_cap;
    bool only_last_frame; /* of a script; the others run unseen */
    struct frame_style style;
    /* Is shown each frame, and gives false to stop. If NULL, the result gets all, as `frames`. */
    bool (*take_frame)(void *user, const cJSON *frame);
    void *user;
};

/* `path` is a package or a runtime.ini. True if it ran to the end. */
bool drive_input(struct drive_session *session, struct job *job, const char *path,
                 const struct drive_request *request);

/* profile.c: turns a character catalog into a game profile. */
void write_profile(struct job *job, const char *catalog, const modref_rig *rig, const char *output);

#endif
