#include "runtime/drivers/player.h"

#include "core/text.h"

#include <math.h>

enum { SLOWEST_PER_MILLE = 100, FASTEST_PER_MILLE = 8000, JITTER_STEPS = 64 };
static const double LAST_PHASE = 1 - 1e-9;
static const float FIRST_FRAME_SECONDS = 0.016f;

const char *const DRIVER_STATE_NAMES[] = {"stopped", "playing", "paused", "finished"};

void player_start(struct player *player, const struct bem_driver *drivers, uint32_t count)
{
    *player = (struct player){.count = count, .step_cap = GAME_STEP_CAP};
    for (uint32_t i = 0; i < count; i++) {
        const struct bem_driver *driver = &drivers[i];
        modref_driver_state state = driver->default_playing ? MODREF_PLAYING : MODREF_STOPPED;
        player->runs[i] = (struct driver_run){.shown = {.id = driver->id, .state = state},
                                              .driver = driver,
                                              .speed = driver->speed_multiplier};
    }
}

struct driver_run *player_find(struct player *player, const char *id)
{
    for (uint32_t i = 0; i < player->count; i++) {
        if (equal(player->runs[i].shown.id, id))
            return &player->runs[i];
    }
    return NULL;
}

/* drivers.md 2.1: stopping, or playing a finished driver, returns the phase to 0. Toggle stops a
 * playing driver and plays any other. */
void driver_control(struct driver_run *run, modref_control control)
{
    modref_driver *now = &run->shown;
    if (control == MODREF_TOGGLE)
        control = now->state == MODREF_PLAYING ? MODREF_STOP : MODREF_PLAY;

    if (control == MODREF_STOP || (control == MODREF_PLAY && now->state == MODREF_FINISHED))
        now->phase = 0;
    if (control == MODREF_STOP)
        now->state = MODREF_STOPPED;
    else if (control == MODREF_PLAY)
        now->state = MODREF_PLAYING;
    else if (now->state == MODREF_PLAYING)
        now->state = MODREF_PAUSED;
}

void driver_set_speed(struct driver_run *run, uint32_t per_mille)
{
    run->speed = (float)MIN(MAX(per_mille, SLOWEST_PER_MILLE), FASTEST_PER_MILLE) / 1000;
}

/* drivers.md 3.1: a length that is not finite or not positive counts as 0, and one above the cap as
 * the cap. */
float counted_seconds(float seconds, float cap)
{
    return isfinite(seconds) && seconds > 0 ? MIN(seconds, cap) : 0;
}

float game_frame_seconds(uint64_t frame, double frames_per_second)
{
    if (frame == 0)
        return FIRST_FRAME_SECONDS;
    double now = floor((double)frame * 1000 / frames_per_second);
    double before = floor((double)(frame - 1) * 1000 / frames_per_second);
    return (float)(now - before) / 1000;
}

/* drivers.md 3.2: the phase grows by dt * base_frequency * speed. A loop drops its whole part, and
 * `once` finishes at 1. */
static void advance(struct driver_run *run, float seconds)
{
    modref_driver *now = &run->shown;
    now->phase += (double)seconds * run->driver->base_frequency * run->speed;
    if (!run->driver->once) {
        now->phase -= floor(now->phase);
    } else if (now->phase >= 1) {
        now->phase = 1;
        now->state = MODREF_FINISHED;
    }
}

/* drivers.md 3.3: a driver's value is its waveform at its phase, computed in f64 and rounded to
 * f32. */
static float waveform_value(enum bem_waveform waveform, double phase)
{
    if (waveform == BEM_PINGPONG)
        return (float)(phase < 0.5 ? 2 * phase : 2 - 2 * phase);
    if (waveform == BEM_SINE)
        return (float)((1 - cos(2 * M_PI * phase)) / 2);
    if (waveform == BEM_SAWTOOTH)
        return (float)phase;
    if (waveform == BEM_STEP)
        return phase < 0.5 ? 0 : 1;
    double noise = sin(floor(JITTER_STEPS * phase) * 12.9898) * 43758.5453;
    return (float)(noise - floor(noise));
}

void player_step(struct player *player, float seconds)
{
    seconds = counted_seconds(seconds, player->step_cap);
    for (uint32_t i = 0; i < player->count; i++) {
        struct driver_run *run = &player->runs[i];
        if (run->shown.state == MODREF_PLAYING)
            advance(run, seconds);
        double phase = run->shown.state == MODREF_FINISHED ? LAST_PHASE : run->shown.phase;
        run->shown.value = driver_delivers(run) ? waveform_value(run->driver->waveform, phase) : 0;
    }
}

static float mix(float from, float to, float value)
{
    return from + (to - from) * value;
}

/* drivers.md 4: the tick is min + round((max - min) * mix(range)), and at most max. `step` plays no
 * part. */
uint32_t binding_tick(const struct bem_binding *binding, const struct bem_parameter *parameter,
                      float value)
{
    double position = mix(binding->from[0], binding->to[0], value);
    uint32_t tick = parameter->min + (uint32_t)round((parameter->max - parameter->min) * position);
    return MIN(tick, parameter->max);
}

modref_material_kind binding_material_kind(const struct bem_binding *binding)
{
    if (binding->kind == BIND_KEYWORD)
        return MODREF_MATERIAL_KEYWORD;
    return binding->kind == BIND_COLOR ? MODREF_MATERIAL_COLOR : MODREF_MATERIAL_FLOAT;
}

void binding_material_value(const struct bem_binding *binding, float value, float output[4])
{
    memset(output, 0, 4 * sizeof *output);
    if (binding->kind == BIND_KEYWORD) {
        output[0] = value > binding->threshold ? 1 : 0;
        return;
    }
    for (int i = 0; i < (binding->kind == BIND_COLOR ? 4 : 1); i++)
        output[i] = mix(binding->from[i], binding->to[i], value);
}

/* drivers.md 6.1: the first binding that delivers to a parameter wins. */
void player_find_ticks(const struct player *player, const struct bem_selection *selection,
                       uint32_t *ticks, bool *is_driven)
{
    const struct bem_package *package = selection->package;
    for (uint32_t i = 0; i < package->parameter_count; i++) {
        ticks[i] = selection->ticks[i];
        is_driven[i] = false;
    }
    for (uint32_t i = 0; i < player->count; i++) {
        const struct driver_run *run = &player->runs[i];
        for (uint32_t k = 0; driver_delivers(run) && k < run->driver->binding_count; k++) {
            const struct bem_binding *binding = &run->driver->bindings[k];
            if (binding->kind != BIND_MORPH || is_driven[binding->parameter])
                continue;
            is_driven[binding->parameter] = true;
            ticks[binding->parameter] =
                binding_tick(binding, &package->parameters[binding->parameter], run->shown.value);
        }
    }
}
