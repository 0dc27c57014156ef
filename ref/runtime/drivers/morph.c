#include "runtime/drivers/morph_layout.h"

static void copy_positions(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_stride, from + i * from_stride, POSITION_SIZE);
}

bool morph_open(struct morph *morph, struct arena *arena, const struct morph_source *source,
                modref_upload_path path)
{
    size_t vertex_size = path == MODREF_UPLOAD_CHANNEL ? POSITION_SIZE : source->stride;
    *morph = (struct morph){.path = path,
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

/* Not zero if that changed the bytes. */
static inline uint32_t replace_f32(uint8_t *bytes, float value)
{
    uint32_t difference = load_u32(bytes) ^ f32_bits(value);
    store_f32(bytes, value);
    return difference;
}

/* 6.2 for one group. Returns how many of its positions changed. */
static uint32_t recompute(struct morph *morph, const struct morph_group *group)
{
    const struct morph_layout *layout = morph->layout;
    const struct weighted_deltas *addends = layout->addends;
    size_t addend_count = find_addends(group, layout->addends);
    bool packed = morph->path == MODREF_UPLOAD_CHANNEL;
    uint8_t *positions = morph->buffer + (packed ? 0 : morph->offset);
    size_t stride = packed ? POSITION_SIZE : morph->stride;
    const uint32_t *vertices = layout->vertices + group->first_slot;
    const float *bases = layout->bases + 3 * (size_t)group->first_slot;
    bool *touched = layout->touched + group->first_slot;
    uint32_t touched_count = morph->touched, changed = 0;

    for (size_t i = 0, count = group->slot_count; i < count; i++) {
        float x = 0, y = 0, z = 0;
        for (size_t k = 0; k < addend_count; k++) {
            const float *delta = addends[k].deltas + 3 * i;
            x += addends[k].weight * delta[0];
            y += addends[k].weight * delta[1];
            z += addends[k].weight * delta[2];
        }
        bool moved = x != 0 || y != 0 || z != 0;
        const float *base = bases + 3 * i;
        /* Adding a zero would turn a base of -0 into +0. */
        x = moved ? base[0] + x : base[0];
        y = moved ? base[1] + y : base[1];
        z = moved ? base[2] + z : base[2];
        uint8_t *position = positions + vertices[i] * stride;
        changed += (replace_f32(position, x) | replace_f32(position + 4, y) |
                    replace_f32(position + 8, z)) != 0;
        touched_count = touched_count + moved - touched[i];
        touched[i] = moved;
    }
    morph->touched = touched_count;
    return changed;
}

/* 7.1. The ranges follow what changed, not what is touched, so a vertex that has just returned to
 * rest is among them. */
static void add_to_upload(struct morph *morph, const struct morph_group *group)
{
    if (morph->path == MODREF_UPLOAD_CHANNEL) {
        morph->ranges.items[0] = (modref_byte_range){0, morph->upload.size};
        morph->ranges.count = 1;
    } else {
        ranges_add(&morph->ranges, morph->layout->vertices + group->first_slot, group->slot_count,
                   morph->stride);
    }
}

void morph_update(struct morph *morph, const uint32_t *ticks)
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
        if (changed)
            add_to_upload(morph, group);
        morph->changed += changed;
        morph->visited += group->slot_count;
        group->is_stale = false;
    }
    morph->upload.range_count = morph->ranges.count;
}

void morph_apply_upload(const struct morph *morph, uint8_t *stream)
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

uint64_t morph_touched_bytes(const struct morph *morph)
{
    const struct morph_layout *layout = morph->layout;
    struct ranges ranges = {0};
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        uint32_t slot = layout->rising_slots[i];
        if (layout->touched[slot])
            ranges_add(&ranges, &layout->vertices[slot], 1, morph->stride);
    }
    return ranges_size(&ranges);
}
