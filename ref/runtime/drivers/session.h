/* spec/drivers.md 1 and 9: scripts, settings, and the session that plays them. */
#ifndef MODREF_RUNTIME_DRIVERS_SESSION_H
#define MODREF_RUNTIME_DRIVERS_SESSION_H

#include "bem/package.h"
#include "core/job.h"
#include "modref/drivers.h"
#include "runtime/drivers/model.h"
#include "runtime/drivers/player.h"
#include "runtime/load/ini.h"

/* spec/drivers.md 9.1: a script of controls and ticks. */

enum { DRIVE_SCRIPT_MAX_SIZE = 16 << 20 };

struct drive_step {
    enum { DRIVE_CONTROL, DRIVE_SPEED, DRIVE_TICK, DRIVE_CONFIGURE } kind;
    uint32_t line;
    const char *name; /* the driver's id, or the path of a runtime.ini as written */
    modref_control control;
    uint32_t per_mille;
    float seconds;
};

struct drive_script {
    const char *path;
    LIST(struct drive_step) steps;
};

/* A line that is not understood fails the job, with its place. */
bool drive_script_parse(struct drive_script *script, struct arena *arena, const char *path,
                        const char *text, size_t size);
bool drive_script_read(struct drive_script *script, struct arena *arena, const char *path);

/* spec/drivers.md 1.1: the sections of a runtime.ini whose package could be the host. */

struct host_candidates {
    LIST(struct ini_mod) mods; /* in the game's order, after its fallbacks */
    enum bem_platform platform;
};

/* Reports the packages that the game would skip. False if the file is rejected, or if it is unknown
 * what the game makes of some package. skip_validation is read only `at_launch`. */
bool find_host_candidates(struct host_candidates *candidates, struct arena *arena, const char *path,
                          bool at_launch);

/* spec/drivers.md 1.2: the value of drivers= in runtime.ini. */

/* Notes, at `place`, each entry that may not do what its author meant. */
void apply_driver_settings(struct player *player, struct job *job, const char *text,
                           struct place place);

/* spec/drivers.md 1: a package or a runtime.ini from launch onwards, with its changing host. */

struct driver_host {
    struct arena arena;
    struct driven_model *model;
    bool has_run;
    const char *path;
    const char *settings; /* the text of drivers= that was last applied */
};

struct drive_session {
    struct job *job;
    float step_cap;
    struct driver_host *host;     /* or NULL */
    struct driver_host *leaving;  /* a host that has been replaced since the last frame, or NULL */
    struct driver_host *released; /* the one that the last frame restored, or NULL */
    uint64_t frames;
    double time;
    float last_seconds;
};

/* `path` is a package, selected as the job's options say, or a runtime.ini. The job owns all that
 * the session holds. False after any error. */
bool session_open(struct drive_session *session, struct job *job, const char *path, bool is_ini,
                  float step_cap);

/* Fails the job if a step before the first `configure` names a driver that the host lacks. */
bool session_check(struct drive_session *session, const struct drive_script *script);

/* One step of a script. False after any error. */
bool session_step(struct drive_session *session, const struct drive_script *script,
                  const struct drive_step *step);

void session_tick(struct drive_session *session, float seconds);

/* NULL, with the job failed, if the host has no such driver. `where` starts the message. */
struct driver_run *session_driver(struct drive_session *session, const char *id, const char *where);

struct frame_style {
    modref_upload_path path; /* the game's, for the total */
    bool positions;
};

/* frame.c: adds the members that describe the session's last frame. */
void describe_frame(cJSON *frame, const struct drive_session *session, struct frame_style style);

#endif
