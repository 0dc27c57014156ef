/* A script either fails with a message or runs. Its steps keep phases and values in range, and the
 * two upload paths keep two vertex buffers equal. The text is tried as a drivers= value too. */
#include "target.h"

#include "core/text.h"
#include "runtime/drivers/session.h"
#include "support/vertex_buffer.h"

enum { VERTICES = 6, STRIDE = 20, OFFSET = 4, DRIVERS = 5 };

static const struct bem_driver DRIVER_LIST[DRIVERS] = {
    {.id = "a", .waveform = BEM_PINGPONG, .base_frequency = 0.7f, .speed_multiplier = 1},
    {.id = "b", .waveform = BEM_SINE, .once = true, .base_frequency = 10, .speed_multiplier = 10},
    {.id = "c", .waveform = BEM_SAWTOOTH, .once = true, .base_frequency = 3, .speed_multiplier = 1},
    {.id = "d", .waveform = BEM_STEP, .default_playing = true, .base_frequency = 2},
    {.id = "e", .waveform = BEM_JITTER, .base_frequency = 10, .speed_multiplier = 10},
};

static struct bem_frame frames[] = {{0, NONE, 0}, {400, 0, 2}, {1000, 1, 3}};
static const struct bem_delta LOWER[] = {{4, {1, 0, 0}}, {0, {0, -0.3f, 0}}};
static const struct bem_delta UPPER[] = {{5, {0, 0, 2}}, {4, {-1, 0, 0}}, {2, {0, 0, 0}}};

struct rig {
    struct player player;
    struct live_morph morphs[2];
    uint8_t buffers[2][VERTICES * STRIDE];
};

static bool open_morphs(struct rig *rig, struct arena *arena)
{
    static const struct bem_channel CHANNELS[] = {{0, 0, frames, 3}, {0, 2, frames, 3}};
    const struct bem_channel *channels[] = {&CHANNELS[0], &CHANNELS[1]};
    const struct bem_delta *deltas[] = {NULL, LOWER, UPPER, NULL, LOWER, UPPER};
    struct morph_source source = {rig->buffers[0], VERTICES, STRIDE, OFFSET, channels, 2, deltas};
    return morph_open(&rig->morphs[0], arena, &source, MODREF_UPLOAD_CHANNEL) &&
           morph_open(&rig->morphs[1], arena, &source, MODREF_UPLOAD_BYTE_RANGE);
}

static void tick(struct rig *rig, float seconds)
{
    static const struct bem_parameter PARAMETER = {.max = 1000};
    static const struct bem_binding BINDING = {.to = {1}};
    player_step(&rig->player, seconds);
    uint32_t ticks[DRIVERS];
    for (size_t i = 0; i < DRIVERS; i++) {
        const modref_driver *driver = &rig->player.runs[i].shown;
        FUZZ_REQUIRE(driver->phase >= 0 && driver->value >= 0 && driver->value <= 1);
        FUZZ_REQUIRE(driver->state == MODREF_FINISHED ? driver->phase == 1 : driver->phase < 1);
        FUZZ_REQUIRE(driver->state != MODREF_STOPPED || driver->phase == 0);
        ticks[i] = binding_tick(&BINDING, &PARAMETER, driver->value);
    }
    for (size_t path = 0; path < 2; path++) {
        morph_update(&rig->morphs[path], ticks);
        apply_upload(&rig->morphs[path], rig->buffers[path]);
    }
    FUZZ_REQUIRE(memcmp(rig->buffers[0], rig->buffers[1], sizeof rig->buffers[0]) == 0);
}

static void run_step(struct rig *rig, const struct drive_step *step)
{
    struct driver_run *run = step->name ? player_find(&rig->player, step->name) : NULL;
    if (step->kind == DRIVE_TICK)
        tick(rig, step->seconds);
    else if (run && step->kind == DRIVE_CONTROL)
        driver_control(run, step->control);
    else if (run && step->kind == DRIVE_SPEED)
        driver_set_speed(run, step->per_mille);
}

void fuzz_drive_script(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct rig rig = {0};
    player_start(&rig.player, DRIVER_LIST, DRIVERS);
    const char *text = copy_text(&job.arena, (const char *)data, size);
    apply_driver_settings(&rig.player, &job, text, at_line(1));
    FUZZ_REQUIRE(job.errors == 0);

    struct drive_script script;
    if (open_morphs(&rig, &job.arena) &&
        drive_script_parse(&script, &job.arena, "script", (const char *)data, size)) {
        tick(&rig, 0);
        for (size_t i = 0; i < script.steps.count; i++)
            run_step(&rig, &script.steps.items[i]);
    } else {
        FUZZ_REQUIRE(job.failed && *job.failure);
    }
    job_end(&job);
}
