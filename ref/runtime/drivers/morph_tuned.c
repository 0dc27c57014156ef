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
    *morph = (struct live_morph){.path = path,
                                 .vertex_count = source->vertex_count,
                                 .stride = source->stride,
                                 .offset = source->offset,
                                 .buffer = arena_alloc(arena, source->vertex_count, vertex_size)};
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

/* Gives the channel's weighted frames their weights, or takes them away, and adds the groups
 * that they reach to the stale ones. */
static void set_weights(struct morph_channel *channel, bool give, struct morph_group **stale)
{
    for (uint32_t i = 0; i < channel->weighted_count; i++) {
        struct bem_weighted_frame weighted = channel->weighted[i];
        struct morph_frame *frame = &channel->frames[weighted.frame - channel->channel->frames];
        frame->weight = give ? (float)weighted.weight : 0;
        for (struct morph_term *term = frame->terms; term; term = term->next_of_frame) {
            if (!term->group->is_stale) {
                term->group->is_stale = true;
                term->group->next_stale = *stale;
                *stale = term->group;
            }
        }
    }
}

static size_t find_addends(const struct morph_group *group, struct weighted_deltas *addends)
{
    size_t count = 0;
    for (const struct morph_term *term = group->terms; term < group->terms + group->term_count;
         term++) {
        if (term->frame->weight != 0)
            addends[count++] = (struct weighted_deltas){term->frame->weight, term->deltas};
    }
    return count;
}

/* A comparison of lanes gives -1 where it holds. */
static uint32_t count_lanes(i32_lanes comparisons)
{
    return (uint32_t) - (comparisons[0] + comparisons[1] + comparisons[2] + comparisons[3]);
}

/* Sets one axis of four positions, and gives the bits that changed. An untouched vertex adds -0,
 * which unlike +0 leaves every base as it is. */
static inline i32_lanes move_axis(f32_lanes *position, f32_lanes base, f32_lanes sum,
                                  i32_lanes touched)
{
    i32_lanes before = (i32_lanes)*position;
    *position = base + (f32_lanes)((i32_lanes)sum | (~touched & INT32_MIN));
    return before ^ (i32_lanes)*position;
}

/* 6.2 for one group. Returns how many of its positions changed. */
static uint32_t recompute(struct live_morph *morph, struct morph_group *group)
{
    const struct morph_layout *layout = morph->layout;
    const struct weighted_deltas *addends = layout->addends;
    size_t addend_count = find_addends(group, layout->addends), first = group->first_slot / LANES;
    const struct xyz_block *bases = layout->bases + first;
    struct xyz_block *positions = layout->positions + first;
    i32_lanes *touched = layout->touched + first, all_touched = {0}, all_changed = {0};

    for (size_t i = 0, count = blocks_for(group->slot_count); i < count; i++) {
        f32_lanes x = {0}, y = {0}, z = {0};
        for (size_t k = 0; k < addend_count; k++) {
            x += addends[k].weight * addends[k].deltas[i].x;
            y += addends[k].weight * addends[k].deltas[i].y;
            z += addends[k].weight * addends[k].deltas[i].z;
        }
        i32_lanes moved = (x != 0) | (y != 0) | (z != 0);
        i32_lanes difference = move_axis(&positions[i].x, bases[i].x, x, moved) |
                               move_axis(&positions[i].y, bases[i].y, y, moved) |
                               move_axis(&positions[i].z, bases[i].z, z, moved);
        touched[i] = moved;
        all_touched += moved;
        all_changed += difference != 0;
    }
    morph->touched -= group->touched;
    group->touched = count_lanes(all_touched);
    morph->touched += group->touched;
    return count_lanes(all_changed);
}

/* As store_f32, which gcc compiles byte by byte when three stand in a row. The load puts the word
 * into little-endian order. */
static inline void store_word(uint8_t *bytes, float value)
{
    uint32_t word = load_u32((const uint8_t *)&value);
    memcpy(bytes, &word, sizeof word);
}

static void write_positions(struct live_morph *morph, const struct morph_group *group)
{
    uint8_t *first = morph_position(morph, 0);
    size_t stride = morph->upload.size / morph->vertex_count;
    const uint32_t *vertices = morph->layout->vertices + group->first_slot;
    const struct xyz_block *blocks = morph->layout->positions + group->first_slot / LANES;
    for (size_t i = 0, count = group->slot_count; i < count; i++) {
        __builtin_prefetch(first + vertices[i + MORPH_LOOK_AHEAD] * stride, 1);
        uint8_t *position = first + vertices[i] * stride;
        store_word(position, blocks[i / LANES].x[i % LANES]);
        store_word(position + 4, blocks[i / LANES].y[i % LANES]);
        store_word(position + 8, blocks[i / LANES].z[i % LANES]);
    }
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
    struct morph_group *stale = NULL;
    for (size_t i = 0; i < morph->layout->channel_count; i++) {
        struct morph_channel *channel = &morph->layout->channels[i];
        uint32_t tick = ticks[channel->channel->parameter];
        if (tick == channel->tick)
            continue;
        set_weights(channel, false, &stale);
        channel->tick = tick;
        channel->weighted_count = bem_weigh_frames(channel->channel, tick, channel->weighted);
        set_weights(channel, true, &stale);
    }

    morph->changed = morph->visited = 0;
    morph->ranges.count = 0;
    morph->ranges.is_span = false;
    for (struct morph_group *group = stale; group; group = group->next_stale) {
        uint32_t changed = recompute(morph, group);
        if (changed) {
            write_positions(morph, group);
            add_to_upload(morph, group);
        }
        morph->changed += changed;
        morph->visited += group->slot_count;
        group->is_stale = false;
    }
    morph->upload.range_count = morph->ranges.count;
}

void morph_apply_upload(const struct live_morph *morph, uint8_t *stream)
{
    for (size_t i = 0; i < morph->ranges.count; i++) {
        modref_byte_range range = morph->ranges.items[i];
        if (morph->path == MODREF_UPLOAD_CHANNEL)
            copy_positions(stream + morph->offset, morph->stride, morph->buffer, POSITION_SIZE,
                           morph->vertex_count);
        else
            memcpy(stream + range.offset, morph->buffer + range.offset, range.size);
    }
}

uint64_t morph_touched_bytes(const struct live_morph *morph)
{
    const struct morph_layout *layout = morph->layout;
    struct ranges ranges = {0};
    for (uint32_t i = 0; i < layout->listed_count; i++) {
        uint32_t slot = layout->rising_slots[i];
        if (layout->touched[slot / LANES][slot % LANES])
            ranges_add(&ranges, &layout->vertices[slot], 1, morph->stride);
    }
    return ranges_size(&ranges);
}
