/* spec/drivers.md 6.2 as it is written. This defines the result; morph_tuned.c is held to it. */
#include "runtime/drivers/morph.h"

/* The weight is rounded to f32, and so is each product and each sum. */
static void add_frame(struct bem_weighted_frame weighted, const struct bem_delta *deltas,
                      float (*sums)[3])
{
    float weight = (float)weighted.weight;
    for (uint32_t i = 0; deltas && i < weighted.frame->count; i++) {
        for (size_t axis = 0; axis < 3; axis++)
            sums[deltas[i].vertex][axis] += weight * deltas[i].offset[axis];
    }
}

uint32_t morph_plain(const struct morph_source *source, const uint32_t *ticks, float (*sums)[3],
                     uint8_t *stream)
{
    /* Channels add in the order of the manifest, and of two frames the lower adds first. */
    memset(sums, 0, source->vertex_count * sizeof *sums);
    const struct bem_delta *const *deltas = source->deltas;
    for (size_t i = 0; i < source->channel_count; i++) {
        const struct bem_channel *channel = source->channels[i];
        struct bem_weighted_frame weighted[2];
        uint32_t count = bem_weigh_frames(channel, ticks[channel->parameter], weighted);
        for (uint32_t k = 0; k < count; k++)
            add_frame(weighted[k], deltas[weighted[k].frame - channel->frames], sums);
        deltas += channel->frame_count;
    }

    /* A vertex is touched if an axis of its sum is not zero. Any other keeps its bytes. */
    memcpy(stream, source->stream, (size_t)source->vertex_count * source->stride);
    uint32_t touched = 0;
    for (size_t vertex = 0; vertex < source->vertex_count; vertex++) {
        const float *sum = sums[vertex];
        if (sum[0] == 0 && sum[1] == 0 && sum[2] == 0)
            continue;
        touched++;
        uint8_t *coordinate = stream + vertex * source->stride + source->offset;
        for (size_t axis = 0; axis < 3; axis++, coordinate += 4)
            store_f32(coordinate, load_f32(coordinate) + sum[axis]);
    }
    return touched;
}
