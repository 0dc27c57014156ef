/* Stepping the animation drivers of a BEM package, as spec/drivers.md defines it. */
#ifndef MODREF_DRIVERS_H
#define MODREF_DRIVERS_H

#include "modref.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct modref_drivers modref_drivers;

typedef enum modref_upload_path {
    MODREF_UPLOAD_CHANNEL,   /* all positions, packed as three little-endian f32s each */
    MODREF_UPLOAD_BYTE_RANGE /* parts of the interleaved stream that holds the positions */
} modref_upload_path;

typedef enum modref_control {
    MODREF_PLAY,
    MODREF_PAUSE,
    MODREF_STOP,
    MODREF_TOGGLE
} modref_control;

typedef enum modref_driver_state {
    MODREF_STOPPED,
    MODREF_PLAYING,
    MODREF_PAUSED,
    MODREF_FINISHED
} modref_driver_state;

typedef struct modref_byte_range {
    size_t offset, size;
} modref_byte_range;

/* Later releases may add members at the end of the next three. */

typedef struct modref_driver {
    const char *id;
    modref_driver_state state;
    double phase;
    float value; /* of the last step; 0 if the driver was stopped then */
} modref_driver;

typedef enum modref_material_kind {
    MODREF_MATERIAL_FLOAT,
    MODREF_MATERIAL_COLOR,
    MODREF_MATERIAL_KEYWORD
} modref_material_kind;

typedef struct modref_material_write {
    uint32_t target, material_slot;
    modref_material_kind kind;
    const char *name;
    float value[4]; /* RGBA; or in value[0] a number, or 1 or 0 for a keyword */
    bool restores;  /* the one write that follows a stop */
} modref_material_write;

typedef struct modref_upload {
    uint32_t stream;      /* the mesh's stream that holds the positions */
    const uint8_t *bytes; /* always current, and laid out as the upload path says */
    size_t size;
    const modref_byte_range *ranges; /* they cover all that the last step changed */
    size_t range_count;
} modref_upload;

/* Opens the selection given by modref_select. *drivers is NULL after an error, and otherwise lives
 * until the report is freed. None of the other calls allocates or reads the input. */
MODREF_API modref_report *modref_drive(const modref_input *input, modref_upload_path path,
                                       const modref_options *options, modref_drivers **drivers);

/* These two are false if no driver has that id. */
MODREF_API bool modref_drivers_control(modref_drivers *drivers, const char *id,
                                       modref_control control);
MODREF_API bool modref_drivers_set_speed(modref_drivers *drivers, const char *id,
                                         uint32_t per_mille);

/* One frame. As in the game, it counts for at most 0.1 seconds. */
MODREF_API void modref_drivers_step(modref_drivers *drivers, float seconds);

/* These two are NULL past the last one. The writes are those of the last step. */
MODREF_API const modref_driver *modref_drivers_at(const modref_drivers *drivers, size_t index);
MODREF_API const modref_material_write *modref_drivers_write(const modref_drivers *drivers,
                                                             size_t index);

/* NULL unless a driver can move that component's mesh. */
MODREF_API const modref_upload *modref_drivers_upload(const modref_drivers *drivers,
                                                      uint32_t target);

#ifdef __cplusplus
}
#endif
#endif
