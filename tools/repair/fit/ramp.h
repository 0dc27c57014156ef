/* What every BC format stores: two end points, and for each pixel a step on the ramp between. */
#ifndef MODREF_REPAIR_FIT_RAMP_H
#define MODREF_REPAIR_FIT_RAMP_H

#include "texture/bc7.h"

/* Some pixels of a block. A channel that the ramp lacks is 0. */
struct block_points {
    unsigned count;
    float at[BLOCK_PIXELS][CHANNELS];
};

struct ramp_format {
    uint8_t bits[CHANNELS]; /* of an end point, without its parity bit */
    enum bc7_parity parity;
    unsigned step_count;
    const uint8_t *weights; /* of each step, in 64ths; they are about evenly spaced */
};

struct ramp {
    uint8_t ends[2][CHANNELS], parities[2];
    uint8_t steps[BLOCK_PIXELS]; /* of each point */
    float error;                 /* the sum of squares */
};

/* There is at least one point. */
void fit_ramp(struct ramp *ramp, const struct ramp_format *format,
              const struct block_points *points);

/* The same colours, with the ends exchanged. */
void reverse_ramp(struct ramp *ramp, const struct ramp_format *format, unsigned point_count);

/* How points spread about their mean. */
struct scatter {
    float mean[CHANNELS], products[CHANNELS][CHANNELS];
};

struct scatter scatter_of(const struct block_points *points);
/* The sum of squares that the best straight line leaves. */
float error_off_line(const struct scatter *scatter);

#endif
