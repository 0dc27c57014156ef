/* The ends start on the points' principal axis, and move by least squares. Only + - * / are used,
 * so every platform gives the same bits. */
#include "repair/fit/ramp.h"

enum { POWER_ROUNDS = 3, FIT_ROUNDS = 2, FLAT_REACH = 2, ANY_PARITY = 2 };

static float dot(const float a[CHANNELS], const float b[CHANNELS])
{
    return (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3]);
}

struct scatter scatter_of(const struct block_points *points)
{
    struct scatter scatter = {0};
    for (unsigned i = 0; i < points->count; i++) {
        for (unsigned c = 0; c < CHANNELS; c++)
            scatter.mean[c] += points->at[i][c];
    }
    for (unsigned c = 0; c < CHANNELS; c++)
        scatter.mean[c] /= (float)points->count;
    for (unsigned i = 0; i < points->count; i++) {
        float offset[CHANNELS];
        for (unsigned c = 0; c < CHANNELS; c++)
            offset[c] = points->at[i][c] - scatter.mean[c];
        for (unsigned c = 0; c < CHANNELS; c++) {
            scatter.products[0][c] += offset[0] * offset[c];
            scatter.products[1][c] += offset[1] * offset[c];
            scatter.products[2][c] += offset[2] * offset[c];
            scatter.products[3][c] += offset[3] * offset[c];
        }
    }
    return scatter;
}

static float total_spread(const struct scatter *scatter)
{
    const float(*products)[CHANNELS] = scatter->products;
    return products[0][0] + products[1][1] + products[2][2] + products[3][3];
}

static void apply(float result[CHANNELS], const struct scatter *scatter, const float axis[CHANNELS])
{
    const float(*products)[CHANNELS] = scatter->products;
    for (unsigned c = 0; c < CHANNELS; c++) {
        result[c] = (products[0][c] * axis[0] + products[1][c] * axis[1]) +
                    (products[2][c] * axis[2] + products[3][c] * axis[3]);
    }
}

/* By power iteration from the widest channel. The points differ; the axis has no set length. */
static void find_axis(float axis[CHANNELS], const struct scatter *scatter)
{
    unsigned widest = 0;
    for (unsigned c = 1; c < CHANNELS; c++)
        widest = scatter->products[c][c] > scatter->products[widest][widest] ? c : widest;
    float next[CHANNELS] = {0}, scale = 1 / total_spread(scatter);
    memcpy(next, scatter->products[widest], sizeof next);
    for (unsigned round = 0;; round++) {
        for (unsigned c = 0; c < CHANNELS; c++)
            axis[c] = next[c] * scale;
        if (round == POWER_ROUNDS)
            return;
        apply(next, scatter, axis);
    }
}

float error_off_line(const struct scatter *scatter)
{
    float axis[CHANNELS], applied[CHANNELS];
    if (total_spread(scatter) == 0)
        return 0;
    find_axis(axis, scatter);
    apply(applied, scatter, axis);
    return total_spread(scatter) - dot(axis, applied) / dot(axis, axis);
}

static void span_points(float ends[2][CHANNELS], const struct block_points *points,
                        const struct scatter *scatter)
{
    float axis[CHANNELS] = {1}, least = 0, most = 0;
    if (total_spread(scatter) > 0)
        find_axis(axis, scatter);
    float middle = dot(scatter->mean, axis), scale = 1 / dot(axis, axis);
    for (unsigned i = 0; i < points->count; i++) {
        float along = dot(points->at[i], axis) - middle;
        least = MIN(least, along);
        most = MAX(most, along);
    }
    for (unsigned c = 0; c < CHANNELS; c++) {
        ends[0][c] = scatter->mean[c] + least * scale * axis[c];
        ends[1][c] = scatter->mean[c] + most * scale * axis[c];
    }
}

static unsigned parity_bits(const struct ramp_format *format)
{
    return format->parity != NO_PARITY;
}

static int widened(const struct ramp_format *format, unsigned channel, unsigned value,
                   unsigned parity)
{
    unsigned extra = parity_bits(format);
    return (int)widen_to_byte(value << extra | parity, format->bits[channel] + extra);
}

struct rounded_end {
    uint8_t stored[CHANNELS];
    float value[CHANNELS], error;
};

static struct rounded_end round_end(const struct ramp_format *format, const float wanted[CHANNELS],
                                    unsigned parity)
{
    struct rounded_end end = {0};
    unsigned extra = parity_bits(format);
    for (unsigned c = 0; c < CHANNELS && format->bits[c]; c++) {
        int most = (1 << format->bits[c]) - 1, levels = (1 << (format->bits[c] + extra)) - 1;
        float level = wanted[c] * (1.0F / 255) * (float)levels - (float)parity;
        int nearest = (int)(level * (extra ? 0.5F : 1) + 0.5F);
        end.stored[c] = (uint8_t)MAX(0, MIN(nearest, most));
        end.value[c] = (float)widened(format, c, end.stored[c], parity);
        end.error += (end.value[c] - wanted[c]) * (end.value[c] - wanted[c]);
    }
    return end;
}

/* `fixed_parity` is 0, 1 or ANY_PARITY. Leaves in `ends` what a decoder makes of them. */
static void round_ends(struct ramp *ramp, float ends[2][CHANNELS], const struct ramp_format *format,
                       unsigned fixed_parity)
{
    struct rounded_end rounded[2][2]; /* by end and parity */
    for (unsigned end = 0; end < 2; end++) {
        for (unsigned parity = 0; parity < 2; parity++) {
            if (fixed_parity == ANY_PARITY || fixed_parity == parity)
                rounded[end][parity] = round_end(format, ends[end], parity);
        }
    }
    for (unsigned end = 0; end < 2; end++) {
        unsigned parity = fixed_parity, other = format->parity == PARITY_PER_SUBSET ? !end : end;
        if (parity == ANY_PARITY) {
            parity = rounded[end][1].error + rounded[other][1].error <
                     rounded[end][0].error + rounded[other][0].error;
        }
        ramp->parities[end] = (uint8_t)parity;
        memcpy(ramp->ends[end], rounded[end][parity].stored, CHANNELS);
        memcpy(ends[end], rounded[end][parity].value, sizeof ends[end]);
    }
}

static void choose_steps(struct ramp *ramp, float ends[2][CHANNELS],
                         const struct ramp_format *format, const struct block_points *points)
{
    float span[CHANNELS], errors[CHANNELS] = {0}, last = (float)(format->step_count - 1);
    for (unsigned c = 0; c < CHANNELS; c++)
        span[c] = ends[1][c] - ends[0][c];
    float scale = last / MAX(dot(span, span), 1), start = dot(ends[0], span);
    for (unsigned i = 0; i < points->count; i++) {
        int nearest = (int)((dot(points->at[i], span) - start) * scale + 0.5F);
        int step = MAX(0, MIN(nearest, (int)format->step_count - 1));
        float weight = (float)format->weights[step] * (1.0F / 64);
        for (unsigned c = 0; c < CHANNELS; c++) {
            float miss = ends[0][c] + weight * span[c] - points->at[i][c];
            errors[c] += miss * miss;
        }
        ramp->steps[i] = (uint8_t)step;
    }
    ramp->error = errors[0] + errors[1] + errors[2] + errors[3];
}

/* The ends that suit the chosen steps best. False if all points are on one step. */
static bool regress(float ends[2][CHANNELS], const struct ramp *ramp,
                    const struct ramp_format *format, const struct block_points *points,
                    const float mean[CHANNELS])
{
    int sum = 0, squares = 0, count = (int)points->count;
    float products[CHANNELS] = {0};
    for (unsigned i = 0; i < points->count; i++) {
        int weight = format->weights[ramp->steps[i]];
        sum += weight;
        squares += weight * weight;
        for (unsigned c = 0; c < CHANNELS; c++)
            products[c] += (float)weight * (points->at[i][c] - mean[c]);
    }
    if (squares * count == sum * sum)
        return false;
    float scale = (float)count / (float)(squares * count - sum * sum);
    float middle = (float)sum / (float)count;
    for (unsigned c = 0; c < CHANNELS; c++) {
        ends[0][c] = mean[c] - products[c] * scale * middle;
        ends[1][c] = mean[c] + products[c] * scale * (64 - middle);
    }
    return true;
}

/* A colour that no end point can hold is often met on the second step of a short ramp. */
static void try_flat(struct ramp *best, const struct ramp_format *format,
                     const struct block_points *points, const struct scatter *scatter)
{
    struct rounded_end near = round_end(format, scatter->mean, 0);
    struct ramp ramp = {.error = total_spread(scatter)};
    float weight = (float)format->weights[1] * (1.0F / 64);
    for (unsigned c = 0; c < CHANNELS && format->bits[c]; c++) {
        int low = MAX(near.stored[c] - FLAT_REACH, 0);
        int high = MIN(near.stored[c] + FLAT_REACH, (1 << format->bits[c]) - 1);
        float least = 255 * 255;
        for (int from = low; from <= high; from++) {
            for (int to = low; to <= high; to++) {
                int start = widened(format, c, (unsigned)from, 0);
                int span = widened(format, c, (unsigned)to, 0) - start;
                float miss = (float)start + weight * (float)span - scatter->mean[c];
                if (miss * miss < least) {
                    least = miss * miss;
                    ramp.ends[0][c] = (uint8_t)from;
                    ramp.ends[1][c] = (uint8_t)to;
                }
            }
        }
        ramp.error += least * (float)points->count;
    }
    memset(ramp.steps, 1, sizeof ramp.steps);
    if (ramp.error < best->error)
        *best = ramp;
}

/* A parity bit is the lowest bit of alpha too, and what is opaque or clear has to stay so. */
static unsigned required_parity(const struct ramp_format *format, const struct scatter *scatter)
{
    if (format->parity == NO_PARITY || (format->bits[ALPHA] && scatter->mean[ALPHA] == 0))
        return 0;
    return scatter->mean[ALPHA] == 255 ? 1 : ANY_PARITY;
}

void fit_ramp(struct ramp *ramp, const struct ramp_format *format,
              const struct block_points *points)
{
    struct scatter scatter = scatter_of(points);
    unsigned parity = required_parity(format, &scatter);
    float ends[2][CHANNELS];
    span_points(ends, points, &scatter);
    for (unsigned round = 0; round < FIT_ROUNDS; round++) {
        struct ramp next = {0};
        if (round && !regress(ends, ramp, format, points, scatter.mean))
            break;
        round_ends(&next, ends, format, parity);
        choose_steps(&next, ends, format, points);
        if (!round || next.error < ramp->error)
            *ramp = next;
    }
    if (format->parity == NO_PARITY && ramp->error > total_spread(&scatter))
        try_flat(ramp, format, points, &scatter);
}

void reverse_ramp(struct ramp *ramp, const struct ramp_format *format, unsigned point_count)
{
    struct ramp before = *ramp;
    for (unsigned end = 0; end < 2; end++) {
        memcpy(ramp->ends[end], before.ends[!end], CHANNELS);
        ramp->parities[end] = before.parities[!end];
    }
    for (unsigned i = 0; i < point_count; i++)
        ramp->steps[i] = (uint8_t)(format->step_count - 1 - ramp->steps[i]);
}
