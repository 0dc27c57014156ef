#include "runtime/drivers/morph_layout.h"

#include <stdlib.h>

/* The vertices that the same frames have listed so far. Set 0 holds those that none has. */
struct vertex_set {
    uint32_t size, frame_count;
    /* The last frame to list one of them, counted from 1, and where it moved those it listed. */
    uint32_t split_by, split_into;
    struct morph_group *group;
};

struct listing {
    const struct bem_delta *deltas;
    uint32_t count;
};

struct builder {
    struct arena *arena, scratch;
    const struct morph_source *source;
    struct morph_layout *layout;
    struct listing *listings; /* for each frame */
    uint32_t frame_count;
    uint64_t term_count;
    LIST(struct vertex_set) sets;
    uint32_t *set_of, *slot_of; /* by vertex */
};

static bool list_frames(struct builder *builder)
{
    const struct morph_source *source = builder->source;
    struct morph_layout *layout = builder->layout;
    for (size_t i = 0; i < source->channel_count; i++)
        builder->frame_count += source->channels[i]->frame_count;
    layout->channel_count = source->channel_count;
    layout->channels = NEW(builder->arena, struct morph_channel, source->channel_count);
    layout->addends = NEW(builder->arena, struct weighted_deltas, 2 * source->channel_count);
    layout->frames = NEW(builder->arena, struct morph_frame, builder->frame_count);
    builder->listings = NEW(&builder->scratch, struct listing, builder->frame_count);
    if (builder->scratch.job->failed)
        return false;

    for (size_t i = 0, at = 0; i < source->channel_count; i++) {
        const struct bem_channel *channel = source->channels[i];
        layout->channels[i] =
            (struct morph_channel){.channel = channel, .frames = &layout->frames[at], .tick = NONE};
        for (uint32_t k = 0; k < channel->frame_count; k++, at++) {
            uint32_t count = source->deltas[at] ? channel->frames[k].count : 0;
            builder->listings[at] = (struct listing){source->deltas[at], count};
        }
    }
    return true;
}

/* Each frame parts every set into the vertices that it lists and the rest. */
static bool find_sets(struct builder *builder)
{
    builder->set_of = NEW(&builder->scratch, uint32_t, builder->source->vertex_count);
    if (!builder->set_of || !LIST_ADD(&builder->scratch, builder->sets))
        return false;
    builder->sets.items[0].size = builder->source->vertex_count;
    for (uint32_t frame = 1; frame <= builder->frame_count; frame++) {
        struct listing listing = builder->listings[frame - 1];
        for (uint32_t i = 0; i < listing.count; i++) {
            uint32_t *set = &builder->set_of[listing.deltas[i].vertex];
            if (builder->sets.items[*set].split_by != frame) {
                struct vertex_set *part = LIST_ADD(&builder->scratch, builder->sets);
                if (!part)
                    return false;
                struct vertex_set *whole = &builder->sets.items[*set];
                part->frame_count = whole->frame_count + 1;
                whole->split_by = frame;
                whole->split_into = (uint32_t)builder->sets.count - 1;
            }
            builder->sets.items[*set].size--;
            *set = builder->sets.items[*set].split_into;
            builder->sets.items[*set].size++;
        }
    }
    return true;
}

/* Groups with equally many terms then follow each other, which keeps branches predictable. */
static int fewest_frames_first(const void *a, const void *b)
{
    const struct vertex_set *left = *(struct vertex_set *const *)a;
    const struct vertex_set *right = *(struct vertex_set *const *)b;
    if (left->frame_count != right->frame_count)
        return left->frame_count < right->frame_count ? -1 : 1;
    return (left > right) - (left < right);
}

/* Groups start without slots and terms; the next two steps add them. */
static bool make_groups(struct builder *builder)
{
    struct morph_layout *layout = builder->layout;
    struct vertex_set **sets = NEW(&builder->scratch, struct vertex_set *, builder->sets.count);
    uint64_t delta_blocks = 0;
    for (size_t i = 1; sets && i < builder->sets.count; i++) {
        struct vertex_set *set = &builder->sets.items[i];
        if (set->size) {
            sets[layout->group_count++] = set;
            builder->term_count += set->frame_count;
            delta_blocks += (uint64_t)blocks_for(set->size) * set->frame_count;
        }
    }
    layout->groups = NEW(builder->arena, struct morph_group, layout->group_count);
    layout->stale = NEW(builder->arena, uint64_t, layout->group_count / 64 + 1);
    uint32_t *terms = NEW(builder->arena, uint32_t, builder->term_count);
    struct xyz_block *deltas = NEW(builder->arena, struct xyz_block, delta_blocks);
    if (!sets || builder->scratch.job->failed)
        return false;
    qsort(sets, layout->group_count, sizeof(struct vertex_set *), fewest_frames_first);
    for (uint32_t i = 0; i < layout->group_count; i++) {
        struct vertex_set *set = sets[i];
        set->group = &layout->groups[i];
        *set->group = (struct morph_group){terms, deltas, .first_slot = layout->slot_count};
        terms += set->frame_count;
        deltas += blocks_for(set->size) * set->frame_count;
        layout->listed_count += set->size;
        layout->slot_count += (uint32_t)(blocks_for(set->size) * LANES);
    }
    return true;
}

static struct morph_group *group_of(const struct builder *builder, uint32_t vertex)
{
    return builder->sets.items[builder->set_of[vertex]].group;
}

static void set_lane(struct xyz_block *block, size_t lane, const float xyz[3])
{
    block->x[lane] = xyz[0];
    block->y[lane] = xyz[1];
    block->z[lane] = xyz[2];
}

static bool fill_slots(struct builder *builder)
{
    const struct morph_source *source = builder->source;
    struct morph_layout *layout = builder->layout;
    builder->slot_of = NEW(&builder->scratch, uint32_t, source->vertex_count);
    layout->vertices =
        NEW(builder->arena, uint32_t, (uint64_t)layout->slot_count + MORPH_LOOK_AHEAD);
    layout->blocks = NEW(builder->arena, struct morph_block, layout->slot_count / LANES);
    layout->rising_slots = NEW(builder->arena, uint32_t, layout->listed_count);
    if (builder->scratch.job->failed)
        return false;

    for (uint32_t slot = 0; slot < layout->slot_count; slot++)
        layout->vertices[slot] = source->vertex_count;
    for (uint32_t vertex = 0, filled = 0; vertex < source->vertex_count; vertex++) {
        struct morph_group *group = group_of(builder, vertex);
        if (!group)
            continue;
        uint32_t slot = group->first_slot + group->slot_count++;
        builder->slot_of[vertex] = layout->rising_slots[filled++] = slot;
        layout->vertices[slot] = vertex;
        const uint8_t *position = source->stream + (size_t)vertex * source->stride + source->offset;
        float base[] = {load_f32(position), load_f32(position + 4), load_f32(position + 8)};
        set_lane(&layout->blocks[slot / LANES].base, slot % LANES, base);
        set_lane(&layout->blocks[slot / LANES].position, slot % LANES, base);
    }
    return true;
}

static bool fill_terms(struct builder *builder)
{
    struct morph_layout *layout = builder->layout;
    uint32_t *room = NEW(builder->arena, uint32_t, builder->term_count);
    for (uint32_t at = 0; room && at < builder->frame_count; at++) {
        struct morph_frame *frame = &layout->frames[at];
        struct listing listing = builder->listings[at];
        frame->groups = room;
        for (uint32_t i = 0; i < listing.count; i++) {
            const struct bem_delta *delta = &listing.deltas[i];
            struct morph_group *group = group_of(builder, delta->vertex);
            if (!group->term_count || group->terms[group->term_count - 1] != at) {
                group->terms[group->term_count++] = at;
                frame->groups[frame->group_count++] = (uint32_t)(group - layout->groups);
            }
            struct xyz_block *term =
                group->deltas + (group->term_count - 1) * blocks_for(group->slot_count);
            size_t place = builder->slot_of[delta->vertex] - group->first_slot;
            set_lane(&term[place / LANES], place % LANES, delta->offset);
        }
        room += frame->group_count;
    }
    return room != NULL;
}

struct morph_layout *morph_lay_out(struct arena *arena, const struct morph_source *source)
{
    struct builder builder = {.arena = arena,
                              .scratch = {.job = arena->job},
                              .source = source,
                              .layout = NEW(arena, struct morph_layout, 1)};
    bool built = builder.layout && list_frames(&builder) && find_sets(&builder) &&
                 make_groups(&builder) && fill_slots(&builder) && fill_terms(&builder);
    arena_clear(&builder.scratch);
    return built ? builder.layout : NULL;
}
