/* spec/drivers.md 1: a package or a runtime.ini from launch onwards, with its changing host. */
#ifndef MODREF_RUNTIME_DRIVERS_SESSION_H
#define MODREF_RUNTIME_DRIVERS_SESSION_H

#include "runtime/drivers/model.h"
#include "runtime/drivers/script.h"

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
bool session_open(struct drive_session *session, struct job *job, const char *path, float step_cap);

/* Fails the job if a step before the first `configure` names a driver that the host lacks. */
bool session_check(struct drive_session *session, const struct drive_script *script);

/* One step of a script. False after any error. */
bool session_step(struct drive_session *session, const struct drive_script *script,
                  const struct drive_step *step);

void session_tick(struct drive_session *session, float seconds);

/* NULL, with the job failed, if the host has no such driver. `where` starts the message. */
struct driver_run *session_driver(struct drive_session *session, const char *id, const char *where);

#endif
