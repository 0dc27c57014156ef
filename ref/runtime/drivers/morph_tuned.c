/* morph_plain for a mesh that changes every frame: it recomputes only the vertices of the frames
 * whose weight has changed, four at a time. It gives the same bits. */
#include "runtime/drivers/morph_layout.h"

static void copy_positions(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_stride, from + i * from_stride, POSITION_SIZE);
}

bool morph_open(struct live_morph *morph, struct arena *arena, const struct morph_source *source,
                modref_upload_path path)
{
    size_t vertex_size = path == MODREF_UPLOAD_CHANNEL ? POSITION_SIZE : source->stride;
    *morph = (struct live_morph){
        .path = path,
        .vertex_count = source->vertex_count,
        .stride = source->stride,
        .offset = source->offset,
        .buffer = arena_alloc(arena, source->vertex_count + (uint64_t)1, vertex_size)};
    if (!morph->buffer)
        return false;
    morph->upload = (modref_upload){.bytes = morph->buffer,
                                    .size = source->vertex_count * vertex_size,
                                    .ranges = morph->ranges.items};
    if (path == MODREF_UPLOAD_CHANNEL)
        copy_positions(morph->buffer, POSITION_SIZE, source->stream + source->offset,
                       source->stride, source->vertex_count);
    else
        memcpy(morph->buffer, source->stream, morph->upload.size);
    morph->layout = morph_lay_out(arena, source);
    return morph->layout != NULL;
}

uint8_t *morph_position(const struct live_morph *morph, uint32_t vertex)
{
    if (morph->path == MODREF_UPLOAD_CHANNEL)
        return morph->buffer + (size_t)vertex * POSITION_SIZE;
    return morph->buffer + (size_t)vertex * morph->stride + morph->offset;
}

/* Gives the channel's weighted frames their weights, or takes them away. */
static void set_weights(struct morph_channel *channel, bool give)
{
    for (uint32_t i = 0; i < channel->weighted_count; i++) {
        struct bem_weighted_frame weighted = channel->weighted[i];
        struct morph_frame *frame = &channel->frames[weighted.frame - channel->channel->frames];
        frame->weight = give ? (float)weighted.weight : 0;
        frame->is_stale = true;
    }
}

/* Marks the groups that the old or the new weights reach. */
static void move_channel(struct morph_layout *layout, struct morph_channel *channel, uint32_t tick)
{
    set_weights(channel, false);
    channel->tick = tick;
    channel->weighted_count = bem_weigh_frames(channel->channel, tick, channel->weighted);
    set_weights(channel, true);
    for (uint32_t i = 0; i < channel->channel->frame_count; i++) {
        struct morph_frame *frame = &channel->frames[i];
        for (uint32_t k = 0; frame->is_stale && k < frame->group_count; k++)
            layout->stale[frame->groups[k] / 64] |= (uint64_t)1 << frame->groups[k] % 64;
        frame->is_stale = false;
    }
}

static size_t find_addends(const struct morph_layout *layout, const struct morph_group *group)
{
    size_t count = 0, blocks = blocks_for(group->slot_count);
    for (size_t i = 0; i < group->term_count; i++) {
        float weight = layout->frames[group->terms[i]].weight;
        if (weight != 0)
            layout->addends[count++] = (struct weighted_deltas){weight, group->deltas + i * blocks};
    }
    return count;
}

static uint32_t count_lanes(i32x4 comparisons)
{
    return (uint32_t) - (comparisons[0] + comparisons[1] + comparisons[2] + comparisons[3]);
}

/* Sets one axis of four positions, and gives the bits that changed. An untouched vertex adds -0,
 * which unlike +0 leaves every base as it is. */
static inline i32x4 move_axis(f32x4 *position, f32x4 base, f32x4 sum, i32x4 touched)
{
    i32x4 before = (i32x4)*position;
    *position = base + (f32x4)((i32x4)sum | (~touched & INT32_MIN));
    return before ^ (i32x4)*position;
}

static inline i32x4 little_endian(f32x4 numbers)
{
    i32x4 words = (i32x4)numbers;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (int lane = 0; lane < LANES; lane++)
        words[lane] = (int32_t)__builtin_bswap32((uint32_t)words[lane]);
#endif
    return words;
}

/* Stores are what a frame waits for, so x and y go in one. */
static ALWAYS_INLINE void store_positions(uint8_t *first, size_t stride, const uint32_t *vertices,
                                          struct xyz_block block)
{
    i32x4 x = little_endian(block.x), y = little_endian(block.y), z = little_endian(block.z);
    i32x4 xy[2] = {{x[0], y[0], x[1], y[1]}, {x[2], y[2], x[3], y[3]}};
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(first + vertices[lane + MORPH_LOOK_AHEAD] * stride, 1);
        uint8_t *position = first + vertices[lane] * stride;
        memcpy(position, (const uint8_t *)xy + 8 * lane, 8);
        memcpy(position + 8, &(int32_t){z[lane]}, 4);
    }
}

/* 6.2 for one group. Returns how many of its positions changed. */
static ALWAYS_INLINE uint32_t recompute_with(struct live_morph *morph, struct morph_group *group,
                                             const struct weighted_deltas *addends,
                                             size_t addend_count)
{
    struct morph_block *block = morph->layout->blocks + group->first_slot / LANES;
    const uint32_t *vertices = morph->layout->vertices + group->first_slot;
    uint8_t *first = morph_position(morph, 0);
    size_t stride = morph->path == MODREF_UPLOAD_CHANNEL ? POSITION_SIZE : morph->stride;
    i32x4 all_touched = {0}, all_changed = {0};

    for (size_t i = 0, count = blocks_for(group->slot_count); i < count; i++, block++) {
        f32x4 x = {0}, y = {0}, z = {0};
        for (size_t k = 0; k < addend_count; k++) {
            x += addends[k].weight * addends[k].deltas[i].x;
            y += addends[k].weight * addends[k].deltas[i].y;
            z += addends[k].weight * addends[k].deltas[i].z;
        }
        i32x4 moved = (x != 0) | (y != 0) | (z != 0);
        i32x4 difference = move_axis(&block->position.x, block->base.x, x, moved) |
                           move_axis(&block->position.y, block->base.y, y, moved) |
                           move_axis(&block->position.z, block->base.z, z, moved);
        block->touched = moved;
        all_touched += moved;
        all_changed += difference != 0;
        store_positions(first, stride, vertices + LANES * i, block->position);
    }
    morph->touched -= group->touched;
    group->touched = count_lanes(all_touched);
    morph->touched += group->touched;
    return count_lanes(all_changed);
}

/* One addend is the usual case, and gets a loop of its own. */
static uint32_t recompute(struct live_morph *morph, struct morph_group *group)
{
    size_t count = find_addends(morph->layout, group);
    struct weighted_deltas only = morph->layout->addends[0];
    return count == 1 ? recompute_with(morph, group, &only, 1)
                      : recompute_with(morph, group, morph->layout->addends, count);
}

/* drivers.md 7.1: the ranges follow what changed, not what is touched, so a vertex that has just
 * returned to rest is among them. */
static void add_to_upload(struct live_morph *morph, const struct morph_group *group)
{
    if (morph->path == MODREF_UPLOAD_CHANNEL) {
        morph->ranges.items[0] = (modref_byte_range){0, morph->upload.size};
        morph->ranges.count = 1;
    } else {
        ranges_add(&morph->ranges, morph->layout->vertices + group->first_slot, group->slot_count,
                   morph->stride);
    }
}

void morph_update(struct live_morph *morph, const uint32_t *ticks)
{
    struct morph_layout *layout = morph->layout;
    for (size_t i = 0; i < layout->channel_count; i++) {
        struct morph_channel *channel = &layout->channels[i];
        if (ticks[channel->channel->parameter] != channel->tick)
            move_channel(layout, channel, ticks[channel->channel->parameter]);
    }

    morph->changed = morph->visited = 0;
    morph->ranges.count = 0;
    morph->ranges.is_span = false;
    for (size_t word = 0; word <= layout->group_count / 64; word++) {
        for (uint64_t bits = layout->stale[word]; bits; bits &= bits - 1) {
            struct morph_group *group = &layout->groups[64 * word + (size_t)__builtin_ctzll(bits)];
            uint32_t changed = recompute(morph, group);
            if (changed)
                add_to_upload(morph, group);
            morph->changed += changed;
            morph->visited += group->slot_count;
        }
        layout->stale[word] = 0;
    }
    morph->upload.range_count = morph->ranges.count;
}

uint64_t morph_touched_bytes(const struct live_morph *morph)
{
    const struct morph_layout *layout = morph->layout;
    struct ranges ranges = {0};
    for (uint32_t i = 0; i < layout->listed_count; i++) {
        uint32_t slot = layout->rising_slots[i];
        if (layout->blocks[slot / LANES].touched[slot % LANES])
            ranges_add(&ranges, &layout->vertices[slot], 1, morph->stride);
    }
    return ranges_size(&ranges);
}
