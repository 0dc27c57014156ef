/* spec/drivers.md 9.1: a script of controls and ticks. */
#ifndef MODREF_RUNTIME_DRIVERS_SCRIPT_H
#define MODREF_RUNTIME_DRIVERS_SCRIPT_H

#include "core/job.h"
#include "modref/drivers.h"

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

#endif
