/* spec/drivers.md 2 to 4: the clock, the states and the value of each binding. */
#ifndef MODREF_RUNTIME_DRIVERS_PLAYER_H
#define MODREF_RUNTIME_DRIVERS_PLAYER_H

#include "bem/selection.h"
#include "modref/drivers.h"

enum { PLAYER_MAX_DRIVERS = 16 };
#define GAME_STEP_CAP 0.1f

extern const char *const DRIVER_STATE_NAMES[];

struct driver_run {
    modref_driver shown;
    const struct bem_driver *driver;
    float speed;
};

/* A zeroed player has no driver. */
struct player {
    struct driver_run runs[PLAYER_MAX_DRIVERS];
    uint32_t count;
    float step_cap; /* GAME_STEP_CAP at first; may be INFINITY */
};

/* The drivers must be those of a sound package. */
void player_start(struct player *player, const struct bem_driver *drivers, uint32_t count);

/* NULL if no driver has that id. */
struct driver_run *player_find(struct player *player, const char *id);
void driver_control(struct driver_run *run, modref_control control);
void driver_set_speed(struct driver_run *run, uint32_t per_mille);

/* drivers.md 3.1: what a frame of that length counts for. */
float counted_seconds(float seconds, float cap);

/* Advances and samples. */
void player_step(struct player *player, float seconds);

static inline bool driver_delivers(const struct driver_run *run)
{
    return run->shown.state != MODREF_STOPPED;
}

/* What the game's clock gives for frame 0, 1, 2… at a steady rate. */
float game_frame_seconds(uint64_t frame, double frames_per_second);

uint32_t binding_tick(const struct bem_binding *binding, const struct bem_parameter *parameter,
                      float value);
/* drivers.md 6.1: for each parameter, the tick that a driver delivers, or else that of its slider.
 */
void player_find_ticks(const struct player *player, const struct bem_selection *selection,
                       uint32_t *ticks, bool *is_driven);
modref_material_kind binding_material_kind(const struct bem_binding *binding);
/* As modref_material_write holds it. */
void binding_material_value(const struct bem_binding *binding, float value, float output[4]);

#endif
