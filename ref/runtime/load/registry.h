/* spec/runtime.md: the device, the prediction being made, and the packages that the game admits. */
#ifndef MODREF_RUNTIME_LOAD_REGISTRY_H
#define MODREF_RUNTIME_LOAD_REGISTRY_H

#include "bem/package.h"
#include "bem/selection.h"
#include "runtime/load/ini.h"
#include "runtime/profile/profile.h"

/* What stays the same while a game runs: the device, and what is known of its resources. In
 * setup.c. */

struct game_setup {
    enum bem_platform platform;
    bool has_bc, has_astc; /* texture formats of an Android device */
    bool skip_validation;  /* on, whatever a runtime.ini says */
    const struct profile_set *profiles;

    /* Opens a package or a runtime.ini. False if there is none, or if the job has failed. */
    bool (*open)(const struct game_setup *setup, struct source *source, struct arena *arena,
                 const char *path);
    const void *user;           /* for an `open` of the caller's own */
    struct case_finder *finder; /* for the one that reads the disk */
};

/* A setup that reads the disk. `platform` and `device_formats` (bc, astc, both or none) may be
 * NULL for the default; a wrong word fails the job. */
bool game_setup_init(struct game_setup *setup, struct job *job, const struct profile_set *profiles,
                     const char *platform, const char *device_formats);

/* runtime.md 2.1: where a section's package is on this computer. NULL if its path is from another,
 * and no file of its name is near the runtime.ini. */
const char *find_package(const struct game_setup *setup, struct arena *arena,
                         const struct ini_mod *mod);

/* spec/runtime.md 9: what one launch, or one line of a script, comes to. In prediction.c. */

/* When several things happen, the last of these that applies is the outcome of the whole. */
enum load_outcome {
    OUTCOME_ORIGINAL,
    OUTCOME_UNCHANGED,
    OUTCOME_DEFERRED,
    OUTCOME_UNLOADED,
    OUTCOME_RESTARTED,
    OUTCOME_RESTORED,
    OUTCOME_INHERITED,
    OUTCOME_LOADED,
    OUTCOME_UNDECIDED,
    OUTCOME_REFUSED
};

struct prediction {
    struct job *job;
    cJSON *result, *log, *resources, *bindings, *undecided, *other_selections;
    enum load_outcome outcome;
    const char *unfound; /* why a package's file could not be looked at, or NULL */

    struct names told_keys; /* to positions in `told` */
    LIST(struct told {
        size_t finding;        /* among the job's; SIZE_MAX if it is not listed */
        const char *resources; /* as its message names them */
    })
    told;
};

/* Fills `result`, which is the job's own or an object inside it. */
void prediction_start(struct prediction *out, struct job *job, cJSON *result);
void prediction_finish(struct prediction *out);

void predict_outcome(struct prediction *out, enum load_outcome outcome);
void predict_log(struct prediction *out, const char *line);
/* `resource` may be NULL. */
void predict_undecided(struct prediction *out, const char *check, const char *resource,
                       const char *reason);
/* runtime.md 9.3: reports "MESSAGE (in RESOURCE)", or without a resource (NULL) the message alone.
 * If that has been told, no finding is added, but the earlier one names this resource too. */
modref_finding *predict_once(struct prediction *out, enum rule_id rule, struct place place,
                             const char *resource, const char *message);
/* True if that would change nothing. */
bool predict_has_told(const struct prediction *out, enum rule_id rule, struct place place,
                      const char *resource, const char *message);
const char *outcome_name(enum load_outcome outcome);

/* One of the game's messages in the rule table, counted from 0; it lives as long as the job. */
const char *game_text(struct job *job, enum rule_id rule, unsigned number);
const char *game_text_in(struct arena *arena, enum rule_id rule, unsigned number);

/* Logs the line, and quotes it in the finding. */
void predict_logged(struct prediction *out, modref_finding *finding, const char *line);
/* The same for what makes the outcome a refusal. */
void predict_refusal(struct prediction *out, modref_finding *finding, const char *line);

/* For a finding that is about no place in a file. */
#define NOWHERE AT_ROOT

/* A package as the game's reader sees it. It is read under a job of its own, because what the
 * reader finds is not always a fault of the load: bad parameters, for one, only fall back. */

struct reading {
    struct job job;
    bool exists;
    struct source source;
    struct bem_package package;
};

/* True if the package is there and sound. Always pair it with reading_close. */
bool reading_open(struct reading *reading, struct job *outer, const struct game_setup *setup,
                  const char *path);
/* Hands a failure on to the outer job. */
void reading_close(struct reading *reading);

/* Of the findings not yet passed on or dropped, the first of this rule; for NO_RULE, the error
 * that the game would meet first. NULL if there is none. */
const struct finding *reading_fault(const struct reading *reading, enum rule_id rule);
/* The game's words for a fault where they are known, else ours. */
const char *fault_reason(const struct finding *fault);

/* `options` is the selection that shows the findings, or NULL. */
void reading_pass_on(struct reading *reading, struct prediction *out, const char *options);
void reading_drop(struct reading *reading);

/* spec/runtime.md 2.2 and 2.3: from enabled sections to the packages that take effect. */

/* A resource that a package wants to change. */
struct claim {
    const char *name;
    const char *resource_id; /* NULL under a legacy target */
    const struct registered *package;
};

/* It holds no open file: like the game, a delivery reads the package again. */
struct registered {
    struct ini_mod setting; /* after fallbacks */
    bool admitted, is_legacy;
    bool is_converted;       /* its textures get formats that the phone has */
    bool has_sound_payloads; /* all of them are known to be, so no selection need read them */
    const char *package_id, *target_id;
    LIST(struct claim) claims; /* under a legacy target: the world's, then the UI's */
    const char *conflict;      /* what it shares with which other section, or NULL */
};

/* runtime.md 2.2: admits one enabled section. What is kept goes into `arena`, and `package` must
 * not move. */
void registry_admit(struct registered *package, struct arena *arena, struct prediction *out,
                    const struct game_setup *setup, const struct ini_mod *setting);
/* Each section reads its package anew, so past a few for one file the job is over a limit. */
void registry_count_mention(struct names *mentions, const struct registered *package);

/* runtime.md 2.3: marks every party to a conflict. */
void registry_find_conflicts(struct registered *packages, size_t count, struct arena *arena);
/* Reports those among `packages` that are marked, and drops them. */
void registry_drop_conflicts(struct registered *packages, size_t count, struct prediction *out);

/* Later findings are about this package's file; NULL ends that. */
void findings_are_about(struct job *job, const struct registered *package);

/* spec/runtime.md 3 to 7: one package meets one resource. Nothing is bound until every step has
 * passed, so a failure has nothing to undo. In delivery.c. */

/* What a delivery has bound. It never changes, so clones share it. */
struct bound {
    const struct claim *claim;
    cJSON *bindings;    /* an array */
    cJSON *root_offset; /* or NULL */
    const char *root_path;
    bool replaces_mesh;
};

struct delivery_request {
    const struct claim *claim;
    const char *name;             /* with any suffixes */
    const struct bound *previous; /* what the resource holds now, or NULL */
    const char *variant;          /* a resource of the profile to use if it has one, or NULL */
    const struct bound *latest;   /* or NULL; it is given again if the result is the same */
};

/* Loaded, refused or undecided. Only the first sets *bound, to memory of `arena`. */
enum load_outcome deliver_package(struct prediction *out, const struct game_setup *setup,
                                  struct delivery_request request, struct arena *arena,
                                  const struct bound **bound);

/* runtime.md 3.1: the name without one final #DIGITS, and then without one final (Clone). */
const char *base_name(struct arena *arena, const char *name);

#endif
