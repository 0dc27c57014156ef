/* BC1, BC3, BC4 and BC5. Their indices name the two ends first, and then the steps between. */
#include "repair/fit/encode.h"
#include "repair/fit/ramp.h"

enum { LEAST_OPAQUE = 128, TRANSPARENT_INDEX = 3, INDEX_OF_0 = 6, INDEX_OF_255 = 7 };

static const struct ramp_format FOUR_COLOURS = {{5, 6, 5}, NO_PARITY, 4, BC7_WEIGHTS[2]};
static const struct ramp_format THREE_COLOURS = {
    {5, 6, 5}, NO_PARITY, 3, (const uint8_t[]){0, 32, 64}};
static const struct ramp_format EIGHT_VALUES = {{8}, NO_PARITY, 8, BC7_WEIGHTS[3]};
static const struct ramp_format SIX_VALUES = {
    {8}, NO_PARITY, 6, (const uint8_t[]){0, 13, 26, 38, 51, 64}};

static unsigned index_of_step(const struct ramp_format *format, unsigned step)
{
    return step == 0 ? 0 : step == format->step_count - 1 ? 1 : step + 1;
}

static uint16_t pack_565(const uint8_t end[CHANNELS])
{
    return (uint16_t)(end[0] << 11 | end[1] << 5 | end[2]);
}

/* The order of the ends tells a decoder whether there are four colours, or three and a hole. */
static void encode_colours(const struct rgba *pixels, uint8_t least_alpha, uint8_t *block)
{
    struct block_points points = {0};
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        const float colour[CHANNELS] = {pixels[i].r, pixels[i].g, pixels[i].b};
        if (pixels[i].a >= least_alpha)
            memcpy(points.at[points.count++], colour, sizeof colour);
    }
    bool has_hole = points.count < BLOCK_PIXELS;
    const struct ramp_format *format = has_hole ? &THREE_COLOURS : &FOUR_COLOURS;
    struct ramp ramp = {0};
    if (points.count)
        fit_ramp(&ramp, format, &points);
    if ((pack_565(ramp.ends[0]) > pack_565(ramp.ends[1])) == has_hole)
        reverse_ramp(&ramp, format, points.count);
    if (pack_565(ramp.ends[0]) == pack_565(ramp.ends[1]))
        memset(ramp.steps, 0, sizeof ramp.steps);
    uint32_t indices = 0;
    for (unsigned i = 0, point = 0; i < BLOCK_PIXELS; i++) {
        indices |= (pixels[i].a < least_alpha ? TRANSPARENT_INDEX
                                              : index_of_step(format, ramp.steps[point++]))
                   << 2 * i;
    }
    store_u16(block, pack_565(ramp.ends[0]));
    store_u16(block + 2, pack_565(ramp.ends[1]));
    store_u32(block + 4, indices);
}

struct channel_block {
    uint64_t bits;
    float error;
};

/* Beside a ramp of six values, 0 and 255 have indices of their own. */
static struct channel_block fit_channel(const uint8_t values[BLOCK_PIXELS], bool is_six)
{
    const struct ramp_format *format = is_six ? &SIX_VALUES : &EIGHT_VALUES;
    struct block_points points = {0};
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        if (!is_six || (values[i] != 0 && values[i] != 255))
            points.at[points.count++][0] = values[i];
    }
    struct ramp ramp = {0};
    if (points.count)
        fit_ramp(&ramp, format, &points);
    if ((ramp.ends[0][0] > ramp.ends[1][0]) == is_six)
        reverse_ramp(&ramp, format, points.count);
    if (ramp.ends[0][0] == ramp.ends[1][0])
        memset(ramp.steps, 0, sizeof ramp.steps);
    uint64_t bits = ramp.ends[0][0] | (unsigned)ramp.ends[1][0] << 8;
    for (unsigned i = 0, point = 0; i < BLOCK_PIXELS; i++) {
        uint64_t index = is_six && values[i] == 0     ? INDEX_OF_0
                         : is_six && values[i] == 255 ? INDEX_OF_255
                                                      : index_of_step(format, ramp.steps[point++]);
        bits |= index << (16 + 3 * i);
    }
    return (struct channel_block){bits, ramp.error};
}

static void encode_channel(const struct rgba *pixels, unsigned channel, uint8_t *block)
{
    uint8_t values[BLOCK_PIXELS];
    bool has_extreme = false;
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        values[i] = ((const uint8_t *)&pixels[i])[channel];
        has_extreme |= values[i] == 0 || values[i] == 255;
    }
    struct channel_block eight = fit_channel(values, false);
    struct channel_block six = has_extreme && eight.error > 0 ? fit_channel(values, true) : eight;
    store_u64(block, six.error < eight.error ? six.bits : eight.bits);
}

void encode_bc1(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    encode_colours(pixels, LEAST_OPAQUE, block);
}

void encode_bc3(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    encode_channel(pixels, ALPHA, block);
    encode_colours(pixels, 0, block + 8);
}

void encode_bc4(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    encode_channel(pixels, 0, block);
}

void encode_bc5(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    encode_channel(pixels, 0, block);
    encode_channel(pixels, 1, block + 8);
}
