/* BC1, BC3, BC4 and BC5: two end points, and an index into the values between them. */
#include "texture/blocks.h"

static const struct rgba OPAQUE_BLACK = {0, 0, 0, 255};

static struct rgba expand_565(unsigned packed)
{
    unsigned r = packed >> 11, g = packed >> 5 & 63, b = packed & 31;
    return (struct rgba){(uint8_t)(r << 3 | r >> 2), (uint8_t)(g << 2 | g >> 4),
                         (uint8_t)(b << 3 | b >> 2), 255};
}

/* `step` of `steps` along the way, rounded down. */
static uint8_t between(unsigned from, unsigned to, unsigned step, unsigned steps)
{
    return (uint8_t)(((steps - step) * from + step * to) / steps);
}

static struct rgba colour_between(struct rgba from, struct rgba to, unsigned step, unsigned steps)
{
    return (struct rgba){between(from.r, to.r, step, steps), between(from.g, to.g, step, steps),
                         between(from.b, to.b, step, steps), 255};
}

static void decode_colours(const uint8_t *block, bool four_colours, struct rgba *pixels)
{
    struct rgba palette[4] = {expand_565(load_u16(block)), expand_565(load_u16(block + 2))};
    if (four_colours) {
        palette[2] = colour_between(palette[0], palette[1], 1, 3);
        palette[3] = colour_between(palette[0], palette[1], 2, 3);
    } else {
        palette[2] = colour_between(palette[0], palette[1], 1, 2);
    }
    uint32_t indices = load_u32(block + 4);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i] = palette[indices >> 2 * i & 3];
}

static void decode_channel(const uint8_t *block, uint8_t values[BLOCK_PIXELS])
{
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    unsigned steps = block[0] > block[1] ? 7 : 5;
    for (unsigned step = 1; step < steps; step++)
        palette[step + 1] = between(block[0], block[1], step, steps);
    uint64_t indices = load_u64(block) >> 16;
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        values[i] = palette[indices >> 3 * i & 7];
}

void decode_bc1(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    decode_colours(block, load_u16(block) > load_u16(block + 2), pixels);
}

void decode_bc3(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    uint8_t alpha[BLOCK_PIXELS];
    decode_channel(block, alpha);
    decode_colours(block + 8, true, pixels);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i].a = alpha[i];
}

void decode_bc4(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    uint8_t red[BLOCK_PIXELS];
    decode_channel(block, red);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        pixels[i] = OPAQUE_BLACK;
        pixels[i].r = red[i];
    }
}

void decode_bc5(const uint8_t *block, struct rgba pixels[BLOCK_PIXELS])
{
    uint8_t green[BLOCK_PIXELS];
    decode_bc4(block, pixels);
    decode_channel(block + 8, green);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++)
        pixels[i].g = green[i];
}
