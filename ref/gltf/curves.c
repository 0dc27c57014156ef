/* A channel blends in a straight line (posing.md 3), so each of glTF's curves becomes keys between
 * which a straight line is that curve, or close to it (spec/gltf.md 6.2). */
#include "gltf/reader.h"

#include <math.h>

enum { COST_OF_KEY = 5, MOST_PIECES = 1024 };

/* The cosine of 0.1. Between quaternions this close, a straight blend is within 4e-5 radians of
 * the steady turn. */
static const double CLOSE_ENOUGH = 0.99500416527802577;
static const double CUBIC_TOLERANCE = 2e-5;

/* A key of the file. The tangents are per second. */
struct knot {
    double time, arriving[4], value[4], leaving[4];
};

struct tracer {
    struct gltf_reader *reader;
    const struct gltf_curve *curve;
    LIST(struct key) keys;
};

static void add_key(struct tracer *tracer, double time, const double value[4])
{
    if (!gltf_spend(tracer->reader, tracer->curve->values.field, COST_OF_KEY))
        return;
    struct key *key = LIST_ADD(tracer->reader->arena, tracer->keys);
    if (key)
        *key = (struct key){(float)time,
                            {(float)value[0], (float)value[1], (float)value[2], (float)value[3]}};
}

/* gltf.md 6.1: a cubic key is three runs of values: arriving tangents, values, leaving tangents. */
static bool read_knot(const struct gltf_curve *curve, uint32_t index, struct knot *knot)
{
    uint32_t run = curve->interleaved;
    *knot = (struct knot){0};
    if (!gltf_read_finite(&curve->times, index, &knot->time))
        return false;
    if (curve->interpolation != GLTF_CUBICSPLINE)
        return gltf_read_finite(&curve->values, index * run + curve->place, knot->value);
    uint32_t first = 3 * index * run + curve->place;
    return gltf_read_finite(&curve->values, first, knot->arriving) &&
           gltf_read_finite(&curve->values, first + run, knot->value) &&
           gltf_read_finite(&curve->values, first + 2 * run, knot->leaving);
}

/* gltf.md 6.2: an arc is halved until it is short. Its middle is the sum of its ends. By halving,
 * channels gain keys at the same times, and a check gains few frames. */
static void add_arc(struct tracer *tracer, struct knot from, struct knot to)
{
    quaternion_normalise(from.value);
    quaternion_normalise(to.value);
    double dot = 0;
    for (int i = 0; i < 4; i++)
        dot += from.value[i] * to.value[i];
    if (fabs(dot) >= CLOSE_ENOUGH)
        return;
    struct knot middle = {.time = (from.time + to.time) / 2};
    for (int i = 0; i < 4; i++)
        middle.value[i] = from.value[i] + (dot < 0 ? -to.value[i] : to.value[i]);
    quaternion_normalise(middle.value);
    add_arc(tracer, from, middle);
    add_key(tracer, middle.time, middle.value);
    add_arc(tracer, middle, to);
}

/* gltf.md 6.2: a chord over 1/n of a curve is within max|p''| / 8n^2 of it, and the p'' of a
 * cubic is largest at one of its ends. */
static void add_cubic(struct tracer *tracer, const struct knot *from, const struct knot *to)
{
    double span = to->time - from->time, linear[4], square[4], cube[4], bend = 0;
    for (int i = 0; i < 4; i++) {
        double rise = to->value[i] - from->value[i], arriving = span * to->arriving[i];
        linear[i] = span * from->leaving[i];
        square[i] = 3 * rise - 2 * linear[i] - arriving;
        cube[i] = linear[i] + arriving - 2 * rise;
        bend = fmax(bend, fmax(fabs(2 * square[i]), fabs(2 * square[i] + 6 * cube[i])));
    }
    int pieces = 1;
    while (pieces < MOST_PIECES && bend > 8 * CUBIC_TOLERANCE * pieces * pieces)
        pieces *= 2;
    for (int piece = 1; piece < pieces; piece++) {
        double u = (double)piece / pieces, value[4];
        for (int i = 0; i < 4; i++)
            value[i] = from->value[i] + u * (linear[i] + u * (square[i] + u * cube[i]));
        add_key(tracer, from->time + u * span, value);
    }
}

static void add_keys_between(struct tracer *tracer, const struct knot *from, const struct knot *to)
{
    if (tracer->curve->interpolation == GLTF_STEP)
        add_key(tracer, to->time, from->value);
    else if (tracer->curve->interpolation == GLTF_CUBICSPLINE)
        add_cubic(tracer, from, to);
    else if (tracer->curve->values.width == 4)
        add_arc(tracer, *from, *to);
}

bool gltf_read_curve(struct gltf_reader *reader, const struct gltf_curve *curve,
                     struct channel *channel)
{
    struct tracer tracer = {reader, curve, {0}};
    struct knot before = {0}, knot;
    for (uint32_t i = 0; i < curve->times.count && !reader->job->failed; i++) {
        if (!read_knot(curve, i, &knot))
            return false;
        /* gltf.md 6.1: times do not fall. */
        if (i > 0 && knot.time < before.time)
            return gltf_refuse(curve->times.field, "goes back in time, in item %u", i);
        if (i > 0 && knot.time > before.time)
            add_keys_between(&tracer, &before, &knot);
        add_key(&tracer, knot.time, knot.value);
        before = knot;
    }
    channel->count = (uint32_t)tracer.keys.count;
    channel->keys =
        arena_resize(reader->arena, tracer.keys.items, channel->count, sizeof *channel->keys);
    return !reader->job->failed;
}
