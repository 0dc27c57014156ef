/* Long traces with awkward numbers, for every waveform and playback. The expected values are worked
 * out here from spec/drivers.md 3 and 4, for a driver that plays from the start. */
#include "builder/emit.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { TICKS = 24, FASTER_FROM = 9, MIN_TICK = 100, MAX_TICK = 900 };
static const float FREQUENCY = 0.7f, FIRST_SPEED = 1.3f, SECOND_SPEED = 2.345f;
static const float LENGTHS[] = {0.016f, 0.017f, 0.25f, 0.033f, 0.0071f};

static double pingpong(double p)
{
    return 1 - fabs(1 - 2 * p);
}

static double sine(double p)
{
    return pow(sin(M_PI * p), 2);
}

static double sawtooth(double p)
{
    return p;
}

static double step(double p)
{
    return floor(2 * p);
}

static double jitter(double p)
{
    return fmod(sin((int)(p * 64) * 12.9898) * 43758.5453 + 65536, 1);
}

static const struct waveform {
    const char *name;
    double (*at)(double p);
} WAVEFORMS[] = {{"pingpong", pingpong},
                 {"sine", sine},
                 {"sawtooth", sawtooth},
                 {"step", step},
                 {"jitter", jitter}};

/* Seven places, so that the cases do not depend on the last bits of the mathematics library. */
static void add_frame(bytes *frames, bool finished, double phase, double w)
{
    char frame[256];
    snprintf(
        frame, sizeof frame,
        "{drivers:[{state:%s phase:%.7f value:%.7f outputs:[%.0f %.7f [%.7f %.7f 0.5 1] %s]}]} ",
        finished ? "finished" : "playing", phase, w,
        floor(MIN_TICK + (MAX_TICK - MIN_TICK) * (0.1 + 0.6 * w) + 0.5), 1.5 * w - 0.3, 2 * w,
        1 - w, w > 0.35 ? "true" : "false");
    put_text(frames, frame);
}

static void add_trace(const struct waveform *waveform, const char *playback, bool once)
{
    bytes script = {0}, frames = {0};
    double cycles = 0;
    char line[64];
    for (int i = 0; i < TICKS; i++) {
        float length = LENGTHS[i % 5];
        snprintf(line, sizeof line, "%stick %g\n", i == FASTER_FROM ? "speed wave 2345\n" : "",
                 length);
        put_text(&script, line);
        cycles += (double)fminf(length, 0.1f) * FREQUENCY *
                  (i < FASTER_FROM ? FIRST_SPEED : SECOND_SPEED);
        bool finished = once && cycles >= 1;
        double phase = finished ? 1 : fmod(cycles, 1);
        add_frame(&frames, finished, phase, waveform->at(finished ? 0.999999999 : phase));
    }

    snprintf(line, sizeof line, "drivers/trace/%s-%s", waveform->name, playback);
    draft *c = case_begin(line, "ok", "");
    case_steps(c,
               "animated; cap body-parameters; parameter size\n"
               "merge /parameters/0 {min:%d max:%d step:100 neutral:100 default:100}\n"
               "driver wave {waveform:%s playback:%s base_frequency:%g speed_multiplier:%g "
               "default_playing:true}\n"
               "bind {target:size range:[0.1 0.7]}\n"
               "bind {type:material_float property:_Glow range:[-0.3 1.2]}\n"
               "bind {type:material_color property:_Tint colors:[[0 1 0.5 1] [2 0 0.5 1]]}\n"
               "bind {type:material_keyword keyword:RIM_ON threshold:0.35}",
               MIN_TICK, MAX_TICK, waveform->name, playback, FREQUENCY, FIRST_SPEED);
    case_file(c, "script.txt", &script);
    case_steps(c, "script; expect /frames [%.*s]", (int)frames.size, (const char *)frames.data);
    case_end(c);
}

GENERATOR(driver_traces)
{
    for (size_t i = 0; i < sizeof WAVEFORMS / sizeof *WAVEFORMS; i++) {
        add_trace(&WAVEFORMS[i], "loop", false);
        add_trace(&WAVEFORMS[i], "once", true);
    }
}
