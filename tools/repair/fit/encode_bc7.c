/* BC7 in its modes of one and two subsets. Mode 6 serves most blocks. For the others, an estimate
 * picks one partition and one channel to keep apart, and the modes that have those are tried. */
#include "repair/fit/encode.h"
#include "repair/fit/ramp.h"

#include <float.h>

enum { PARTITIONS = 64, SHORTLIST = 3, ALL_PIXELS = 0xFFFF };

/* Over 51 dB: no other mode is tried. */
static const float SMALL_ERROR = 24;

/* A mode has a ramp for each subset, or one for colour and one for alpha. */
struct attempt {
    unsigned mode, partition, rotation, selector;
    struct ramp ramps[2];
    float error;
};

static bool has_alpha_ramp(const struct bc7_mode *mode)
{
    return mode->second_index_bits != 0;
}

static unsigned ramp_count(const struct bc7_mode *mode)
{
    return has_alpha_ramp(mode) ? 2 : mode->subsets;
}

static unsigned pixels_of(const struct attempt *attempt, unsigned ramp)
{
    unsigned second = BC7_TWO_SUBSETS[attempt->partition];
    return BC7_MODES[attempt->mode].subsets == 1 ? ALL_PIXELS : ramp ? second : ALL_PIXELS ^ second;
}

static unsigned index_bits_of(const struct attempt *attempt, unsigned ramp)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    return has_alpha_ramp(mode) && ramp != attempt->selector ? mode->second_index_bits
                                                             : mode->index_bits;
}

static struct ramp_format format_of(const struct attempt *attempt, unsigned ramp)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    unsigned index_bits = index_bits_of(attempt, ramp);
    uint8_t colour = mode->colour_bits, alpha = has_alpha_ramp(mode) ? 0 : mode->alpha_bits;
    struct ramp_format format = {
        {colour, colour, colour, alpha}, mode->parity, 1U << index_bits, BC7_WEIGHTS[index_bits]};
    if (has_alpha_ramp(mode) && ramp)
        memcpy(format.bits, (uint8_t[CHANNELS]){mode->alpha_bits}, CHANNELS);
    return format;
}

static void gather(struct block_points *points, const struct block_points *block, unsigned pixels)
{
    points->count = 0;
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        memcpy(points->at[points->count], block->at[i], sizeof block->at[i]);
        points->count += pixels >> i & 1;
    }
}

/* A rotation exchanges alpha with the channel before its number. */
static void points_of(struct block_points *points, const struct block_points *block,
                      const struct attempt *attempt, unsigned ramp)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    unsigned apart = attempt->rotation ? attempt->rotation - 1 : ALPHA;
    gather(points, block, pixels_of(attempt, ramp));
    for (unsigned i = 0; (has_alpha_ramp(mode) || !mode->alpha_bits) && i < points->count; i++) {
        float *point = points->at[i];
        if (has_alpha_ramp(mode) && ramp) {
            memcpy(point, (float[CHANNELS]){point[apart]}, sizeof points->at[i]);
        } else {
            point[apart] = point[ALPHA];
            point[ALPHA] = 0;
        }
    }
}

static void try_mode(struct attempt *best, const struct block_points *block, struct attempt attempt)
{
    for (unsigned ramp = 0; ramp < ramp_count(&BC7_MODES[attempt.mode]); ramp++) {
        struct block_points points;
        struct ramp_format format = format_of(&attempt, ramp);
        points_of(&points, block, &attempt, ramp);
        fit_ramp(&attempt.ramps[ramp], &format, &points);
        attempt.error += attempt.ramps[ramp].error;
        if (attempt.error >= best->error)
            return;
    }
    *best = attempt;
}

/* A choice, and the error that it leaves even with exact ends and endless steps. */
struct estimate {
    unsigned choice;
    float error;
};

static struct estimate best_rotation(const struct scatter *whole)
{
    struct estimate best = {0};
    for (unsigned rotation = 0; rotation < CHANNELS; rotation++) {
        unsigned apart = rotation ? rotation - 1 : ALPHA;
        struct scatter rest = *whole;
        for (unsigned c = 0; c < CHANNELS; c++)
            rest.products[apart][c] = rest.products[c][apart] = 0;
        float error = error_off_line(&rest);
        if (!rotation || error < best.error)
            best = (struct estimate){rotation, error};
    }
    return best;
}

/* The partitions whose two subsets have the most different means. */
static void shortlist_partitions(unsigned shortlist[SHORTLIST], const struct block_points *block,
                                 const float mean[CHANNELS])
{
    static const uint8_t ones[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    float sums[BLOCK_EDGE][16][CHANNELS] = {0}; /* of each row, for each set of its pixels */
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        float(*row)[CHANNELS] = sums[i / BLOCK_EDGE];
        for (unsigned bit = 1U << i % BLOCK_EDGE, set = 0; set < bit; set++) {
            for (unsigned c = 0; c < CHANNELS; c++)
                row[bit + set][c] = row[set][c] + (block->at[i][c] - mean[c]);
        }
    }
    float scores[SHORTLIST] = {0};
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        float sum[CHANNELS] = {0};
        int count = 0;
        for (unsigned y = 0; y < BLOCK_EDGE; y++) {
            unsigned set = BC7_TWO_SUBSETS[partition] >> BLOCK_EDGE * y & 15U;
            count += ones[set];
            for (unsigned c = 0; c < CHANNELS; c++)
                sum[c] += sums[y][set][c];
        }
        float score = (sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2] + sum[3] * sum[3]) /
                      (float)(count * (BLOCK_PIXELS - count));
        for (unsigned at = SHORTLIST; at-- > 0 && score > scores[at];) {
            if (at + 1 < SHORTLIST) {
                scores[at + 1] = scores[at];
                shortlist[at + 1] = shortlist[at];
            }
            scores[at] = score;
            shortlist[at] = partition;
        }
    }
}

static struct estimate best_partition(const struct block_points *block, const struct scatter *whole)
{
    unsigned shortlist[SHORTLIST] = {0};
    shortlist_partitions(shortlist, block, whole->mean);
    struct estimate best = {0};
    for (unsigned i = 0; i < SHORTLIST; i++) {
        float error = 0;
        for (unsigned subset = 0; subset < 2; subset++) {
            struct block_points points;
            gather(&points, block, BC7_TWO_SUBSETS[shortlist[i]] ^ (subset ? 0 : ALL_PIXELS));
            struct scatter scatter = scatter_of(&points);
            error += error_off_line(&scatter);
        }
        if (!i || error < best.error)
            best = (struct estimate){shortlist[i], error};
    }
    return best;
}

static void try_other_modes(struct attempt *best, const struct block_points *block)
{
    struct scatter whole = scatter_of(block);
    struct estimate split = best_partition(block, &whole), apart = best_rotation(&whole);
    bool is_opaque = whole.mean[ALPHA] == 255;
    if (split.error < best->error)
        try_mode(best, block,
                 (struct attempt){.mode = is_opaque ? 1 : 7, .partition = split.choice});
    if (split.error < best->error && is_opaque)
        try_mode(best, block, (struct attempt){.mode = 3, .partition = split.choice});
    if (apart.error < best->error)
        try_mode(best, block, (struct attempt){.mode = 5, .rotation = apart.choice});
    for (unsigned selector = 0; selector < 2 && apart.error < best->error; selector++)
        try_mode(best, block,
                 (struct attempt){.mode = 4, .rotation = apart.choice, .selector = selector});
}

struct bit_writer {
    uint64_t words[2];
    unsigned count;
};

static void put(struct bit_writer *writer, uint64_t value, unsigned bits)
{
    unsigned shift = writer->count % 64;
    writer->words[writer->count / 64] |= value << shift;
    if (shift + bits > 64)
        writer->words[1] |= value >> (64 - shift);
    writer->count += bits;
}

static unsigned anchor_of(const struct attempt *attempt, unsigned ramp)
{
    return ramp && BC7_MODES[attempt->mode].subsets == 2
               ? BC7_ANCHOR_SECOND_OF_TWO[attempt->partition]
               : 0;
}

/* Gives each step the place of its pixel. An anchor's index has no top bit, so a ramp that would
 * need it is reversed. */
static void settle_ramp(struct attempt *attempt, unsigned index)
{
    struct ramp *ramp = &attempt->ramps[index], packed = *ramp;
    struct ramp_format format = format_of(attempt, index);
    unsigned pixels = pixels_of(attempt, index);
    for (unsigned i = 0, point = 0; i < BLOCK_PIXELS; i++) {
        ramp->steps[i] = packed.steps[point];
        point += pixels >> i & 1;
    }
    if (ramp->steps[anchor_of(attempt, index)] >= format.step_count / 2)
        reverse_ramp(ramp, &format, BLOCK_PIXELS);
}

static void put_ends(struct bit_writer *writer, const struct attempt *attempt)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    const struct ramp *ramps = attempt->ramps;
    unsigned end_count = 2U * mode->subsets;
    for (unsigned c = 0; c < ALPHA; c++) {
        for (unsigned end = 0; end < end_count; end++)
            put(writer, ramps[end / 2].ends[end % 2][c], mode->colour_bits);
    }
    for (unsigned end = 0; end < end_count; end++) {
        put(writer,
            has_alpha_ramp(mode) ? ramps[1].ends[end % 2][0] : ramps[end / 2].ends[end % 2][ALPHA],
            mode->alpha_bits);
    }
    for (unsigned end = 0; end < end_count; end++) {
        if (mode->parity == PARITY_PER_END || (mode->parity == PARITY_PER_SUBSET && end % 2 == 0))
            put(writer, ramps[end / 2].parities[end % 2], 1);
    }
}

/* The selector tells whose indices come first: those of colour, or of alpha. */
static void put_indices(struct bit_writer *writer, const struct attempt *attempt)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    unsigned second_subset = ALL_PIXELS ^ pixels_of(attempt, 0);
    for (unsigned list = 0; list < (has_alpha_ramp(mode) ? 2U : 1U); list++) {
        for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
            unsigned ramp = (list ^ attempt->selector) | (second_subset >> i & 1);
            put(writer, attempt->ramps[ramp].steps[i],
                index_bits_of(attempt, ramp) - (i == anchor_of(attempt, ramp)));
        }
    }
}

static void write_block(struct attempt *attempt, uint8_t *block)
{
    const struct bc7_mode *mode = &BC7_MODES[attempt->mode];
    struct bit_writer writer = {0};
    for (unsigned ramp = 0; ramp < ramp_count(mode); ramp++)
        settle_ramp(attempt, ramp);
    put(&writer, 1U << attempt->mode, attempt->mode + 1);
    put(&writer, attempt->partition, mode->partition_bits);
    put(&writer, attempt->rotation, mode->rotation_bits);
    put(&writer, attempt->selector, mode->selector_bits);
    put_ends(&writer, attempt);
    put_indices(&writer, attempt);
    store_u64(block, writer.words[0]);
    store_u64(block + 8, writer.words[1]);
}

void encode_bc7(const struct rgba pixels[BLOCK_PIXELS], uint8_t *block)
{
    struct block_points points = {.count = BLOCK_PIXELS};
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        const float pixel[CHANNELS] = {pixels[i].r, pixels[i].g, pixels[i].b, pixels[i].a};
        memcpy(points.at[i], pixel, sizeof pixel);
    }
    /* Mode 5 holds any one colour exactly, which mode 6 does not. */
    bool is_flat = memcmp(pixels, pixels + 1, (BLOCK_PIXELS - 1) * sizeof *pixels) == 0;
    struct attempt best = {.error = FLT_MAX};
    try_mode(&best, &points, (struct attempt){.mode = is_flat ? 5 : 6});
    if (best.error > SMALL_ERROR)
        try_other_modes(&best, &points);
    write_block(&best, block);
}
