#include "repair/fit/filter.h"

#include <math.h>

enum { LIGHT_STEPS = 1 << 14, TASK_COLUMNS = 256 };

/* A weighted sum of pixels. */
struct pixel_sum {
    float channels[4];
    float z, coloured; /* of an XY normal; the share of the area that has a colour */
};

/* The source pixels that a new one covers, along one axis. Only the two at the ends count less. */
struct cover {
    uint32_t first, last;
    float first_weight, inner_weight, last_weight;
};

struct filter {
    struct job *job;
    struct filter_style style;
    struct extent from, to;
    struct cover *columns;
    struct pixel_sum *sums; /* of the row that is not complete yet */
    uint32_t rows_read, rows_made;
    float values[4][256];                   /* of each channel's bytes */
    uint8_t srgb_of_light[LIGHT_STEPS + 1]; /* the darkest byte spans five of these */

    const struct image *strip;
    struct image *result;
};

/* In units of 1 / `to` source pixel, new pixel i is the range from i * from to (i + 1) * from. */
static struct cover cover_of(uint32_t index, uint32_t from, uint32_t to)
{
    uint64_t start = (uint64_t)index * from, end = start + from;
    uint64_t first = start / to, last = (end - 1) / to;
    return (struct cover){(uint32_t)first, (uint32_t)last,
                          (float)(MIN((first + 1) * to, end) - start) / (float)from,
                          (float)to / (float)from, (float)(end - last * to) / (float)from};
}

static float weight_in(const struct cover *cover, uint32_t at)
{
    return at == cover->first  ? cover->first_weight
           : at == cover->last ? cover->last_weight
                               : cover->inner_weight;
}

/* IEC 61966-2-1. The result is rounded to a step of 2^-24, so that no libm's last bit shows. */
static float light_of(double byte)
{
    double value = byte / 255;
    double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    return (float)(round(light * 0x1p24) * 0x1p-24);
}

static void fill_tables(struct filter *filter)
{
    bool is_srgb = filter->style.content == FILTER_SRGB;
    for (unsigned byte = 0, step = 0; byte < 256; byte++) {
        float plain = (float)byte, colour = is_srgb ? light_of(byte) : plain;
        filter->values[0][byte] = filter->values[1][byte] = filter->values[2][byte] = colour;
        filter->values[3][byte] = plain;
        float next = is_srgb ? light_of(byte + 0.5) * LIGHT_STEPS : 0;
        for (; step <= LIGHT_STEPS && (float)step < next; step++)
            filter->srgb_of_light[step] = (uint8_t)byte;
    }
}

struct filter *filter_new(struct arena *arena, struct filter_style style, struct extent from,
                          struct extent to)
{
    struct filter *filter = NEW(arena, struct filter, 1);
    struct cover *columns = NEW(arena, struct cover, to.width);
    struct pixel_sum *sums = NEW(arena, struct pixel_sum, to.width);
    if (!filter || !columns || !sums)
        return NULL;
    *filter = (struct filter){arena->job, style, from, to, columns, .sums = sums};
    for (uint32_t x = 0; x < to.width; x++)
        columns[x] = cover_of(x, from.width, to.width);
    fill_tables(filter);
    return filter;
}

static float signed_of(float byte)
{
    return byte * (2.0F / 255) - 1;
}

static void add_pixels(struct pixel_sum *sum, const struct filter *filter, const struct rgba *row,
                       const struct cover *cover, float row_weight)
{
    const float(*values)[256] = filter->values;
    float channels[4] = {0}, z = 0, coloured = 0;
    for (uint32_t at = cover->first; at <= cover->last; at++) {
        struct rgba pixel = row[at];
        float weight = weight_in(cover, at);
        const float value[4] = {values[0][pixel.r], values[1][pixel.g], values[2][pixel.b],
                                values[3][pixel.a]};
        if (filter->style.has_holes && !pixel.a)
            continue;
        for (unsigned c = 0; c < 4; c++)
            channels[c] += weight * value[c];
        coloured += weight;
        if (filter->style.content == FILTER_NORMAL_XY) {
            float x = signed_of(value[0]), y = signed_of(value[1]);
            z += weight * sqrtf(MAX(0, 1 - x * x - y * y));
        }
    }
    for (unsigned c = 0; c < 4; c++)
        sum->channels[c] += row_weight * channels[c];
    sum->z += row_weight * z;
    sum->coloured += row_weight * coloured;
}

/* Normals that cancel out have no direction but the surface's own. */
static void normalise(float colour[3], float z, bool stores_z)
{
    float normal[3] = {signed_of(colour[0]), signed_of(colour[1]),
                       stores_z ? signed_of(colour[2]) : z};
    float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    bool has_direction = length > 4.0F / 255;
    for (unsigned c = 0; c < (stores_z ? 3U : 2U); c++)
        colour[c] = ((has_direction ? normal[c] / length : (float)(c == 2)) + 1) * 127.5F;
}

static unsigned rounded(float value, unsigned most)
{
    int nearest = (int)(value + 0.5F);
    return (unsigned)MAX(0, MIN(nearest, (int)most));
}

static struct rgba mean_of(const struct filter *filter, const struct pixel_sum *sum)
{
    if (sum->coloured == 0)
        return (struct rgba){0};
    float scale = 1 / sum->coloured, colour[3];
    for (unsigned c = 0; c < 3; c++)
        colour[c] = sum->channels[c] * scale;
    if (filter->style.content == FILTER_NORMAL_XY || filter->style.content == FILTER_NORMAL_XYZ)
        normalise(colour, sum->z * scale, filter->style.content == FILTER_NORMAL_XYZ);
    uint8_t bytes[3];
    for (unsigned c = 0; c < 3; c++) {
        bytes[c] = filter->style.content == FILTER_SRGB
                       ? filter->srgb_of_light[rounded(colour[c] * LIGHT_STEPS, LIGHT_STEPS)]
                       : (uint8_t)rounded(colour[c], 255);
    }
    return (struct rgba){bytes[0], bytes[1], bytes[2], (uint8_t)rounded(sum->channels[3], 255)};
}

static void filter_columns(void *user, size_t task)
{
    const struct filter *filter = user;
    uint32_t left = (uint32_t)task * TASK_COLUMNS,
             right = MIN(left + TASK_COLUMNS, filter->to.width);
    uint32_t top = filter->rows_read, end = top + filter->strip->height;
    for (uint32_t y = filter->rows_made; y < filter->to.height; y++) {
        struct cover rows = cover_of(y, filter->from.height, filter->to.height);
        for (uint32_t at = MAX(rows.first, top); at <= rows.last && at < end; at++) {
            const struct rgba *row = image_at(filter->strip, 0, at - top);
            float weight = weight_in(&rows, at);
            for (uint32_t x = left; x < right; x++)
                add_pixels(&filter->sums[x], filter, row, &filter->columns[x], weight);
        }
        if (rows.last >= end)
            return;
        struct rgba *made =
            image_at(filter->result, 0, filter->result->height + y - filter->rows_made);
        for (uint32_t x = left; x < right; x++) {
            made[x] = mean_of(filter, &filter->sums[x]);
            filter->sums[x] = (struct pixel_sum){0};
        }
    }
}

void filter_strip(struct filter *filter, const struct image *strip, struct image *result)
{
    filter->strip = strip;
    filter->result = result;
    job_run_parallel(filter->job, (filter->to.width + TASK_COLUMNS - 1) / TASK_COLUMNS,
                     &(struct parallel_work){.run = filter_columns, .user = filter});
    filter->rows_read += strip->height;
    uint32_t made =
        (uint32_t)((uint64_t)filter->rows_read * filter->to.height / filter->from.height);
    result->height += made - filter->rows_made;
    filter->rows_made = made;
}
