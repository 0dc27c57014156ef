/* Random packages under random controls, against a full recomputation written from the spec. */
#include "fixture.h"

#include "bem/decode.h"
#include "runtime/drivers/model.h"

#include <math.h>

enum { MOST_VERTICES = 120, CHANNELS = 4, FRAMES = 5, FRAME_GAP = 250, DRIVERS = 3 };

/* Driver n binds parameter n; driver 2 also binds parameter 0. Parameter 3 is only a slider. */
struct world {
    struct fixture *fixture;
    float deltas[CHANNELS][FRAMES][MOST_VERTICES][3]; /* zero where a frame does not list it */
    uint32_t sliders[CHANNELS];
    const char *path;
};

/* Whole numbers make sums cancel, and sevenths make their order matter. */
static float random_offset(uint64_t *random, bool whole)
{
    return whole ? (float)random_below(random, 3) - 1
                 : ((float)random_below(random, 200) - 100) / 7;
}

static const char *random_frame(struct world *world, uint64_t *random, uint32_t channel,
                                uint32_t frame)
{
    struct bem_delta records[MOST_VERTICES + 1] = {0};
    uint32_t count = 0, density = random_below(random, 5);
    bool whole = random_below(random, 2);
    for (uint32_t vertex = 0; vertex < world->fixture->vertex_count; vertex++) {
        if (random_below(random, 16) >= density * density)
            continue;
        float *delta = world->deltas[channel][frame][vertex];
        for (int axis = 0; axis < 3; axis++)
            delta[axis] = random_offset(random, whole);
        uint32_t place = random_below(random, count + 1);
        records[count++] = records[place];
        records[place] = (struct bem_delta){vertex, {delta[0], delta[1], delta[2]}};
    }
    return data_frame(world->fixture, frame * FRAME_GAP, records, count);
}

static struct world *random_world(uint64_t *random)
{
    struct arena *arena = &test_job()->arena;
    struct world *world = NEW(arena, struct world, 1);
    world->fixture = new_fixture(1 + random_below(random, MOST_VERTICES));
    world->fixture->has_offset = true;
    store_f32(world->fixture->stream + FIXTURE_OFFSET, -0.0f);
    struct text parameters = {.arena = arena}, channels = {.arena = arena},
                drivers = {.arena = arena};
    for (uint32_t i = 0; i < CHANNELS; i++) {
        uint32_t neutral = random_below(random, FRAMES);
        world->sliders[i] =
            random_below(random, 2) ? neutral * FRAME_GAP : random_below(random, 1001);
        text_add(&parameters,
                 "%s{'id':'p%u','name':'P','min':0,'max':1000,'step':1,'neutral':%u,'default':%u}",
                 i ? "," : "", i, neutral * FRAME_GAP, world->sliders[i]);
        text_add(&channels, "%s{'mesh':0,'parameter':'p%u','frames':[", i ? "," : "", i);
        for (uint32_t k = 0; k < FRAMES; k++) {
            text_add(&channels, "%s%s", k ? "," : "",
                     k == neutral ? text_of("{'value':%u,'neutral':true}", k * FRAME_GAP)
                                  : random_frame(world, random, i, k));
        }
        text_add(&channels, "]}");
    }
    for (uint32_t i = 0; i < DRIVERS; i++) {
        text_add(&drivers,
                 "%s{'id':'d%u','waveform':'%s','playback':'%s','base_frequency':2,'bindings':[{'"
                 "target':'p%u'}%s]}",
                 i ? "," : "", i, BEM_WAVEFORM_NAMES[random_below(random, 5)],
                 random_below(random, 2) ? "once" : "loop", i, i == 2 ? ",{'target':'p0'}" : "");
    }
    world->path = write_fixture(world->fixture, "random.bem", parameters.bytes, channels.bytes,
                                drivers.bytes);
    return world;
}

static uint32_t expected_tick(const struct world *world, const modref_drivers *drivers,
                              uint32_t channel)
{
    const modref_driver *driver = modref_drivers_at(drivers, channel);
    if (channel == 0 && driver->state == MODREF_STOPPED)
        driver = modref_drivers_at(drivers, 2);
    bool driven = driver && driver->state != MODREF_STOPPED;
    return driven ? (uint32_t)floor(1000.0 * driver->value + 0.5) : world->sliders[channel];
}

static void recompute_all(const struct world *world, const modref_drivers *drivers, uint8_t *stream)
{
    memcpy(stream, world->fixture->stream, world->fixture->vertex_count * FIXTURE_STRIDE);
    for (uint32_t vertex = 0; vertex < world->fixture->vertex_count; vertex++) {
        float sum[3] = {0};
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            uint32_t tick = expected_tick(world, drivers, channel), lower = tick / FRAME_GAP;
            double t = (double)(tick % FRAME_GAP) / FRAME_GAP;
            for (int axis = 0; axis < 3; axis++) {
                sum[axis] += (float)(1 - t) * world->deltas[channel][lower][vertex][axis];
                if (t > 0)
                    sum[axis] += (float)t * world->deltas[channel][lower + 1][vertex][axis];
            }
        }
        uint8_t *position = stream + vertex * FIXTURE_STRIDE + FIXTURE_OFFSET;
        for (size_t axis = 0; axis < 3 && (sum[0] != 0 || sum[1] != 0 || sum[2] != 0); axis++)
            store_f32(position + 4 * axis, load_f32(position + 4 * axis) + sum[axis]);
    }
}

/* A vertex buffer that sees nothing but the uploads. */
struct device {
    modref_upload_path path;
    modref_report *report;
    modref_drivers *drivers;
    uint8_t stream[MOST_VERTICES * FIXTURE_STRIDE];
};

static void upload_range(struct device *device, const modref_upload *upload,
                         modref_byte_range range)
{
    if (device->path == MODREF_UPLOAD_BYTE_RANGE) {
        memcpy(device->stream + range.offset, upload->bytes + range.offset, range.size);
        return;
    }
    for (size_t at = range.offset; at < range.offset + range.size; at += 12)
        memcpy(device->stream + at / 12 * FIXTURE_STRIDE + FIXTURE_OFFSET, upload->bytes + at, 12);
}

static void act(struct device *device, uint64_t random)
{
    const char *id = modref_drivers_at(device->drivers, random_below(&random, DRIVERS))->id;
    uint32_t action = random_below(&random, 10);
    if (action <= MODREF_TOGGLE)
        modref_drivers_control(device->drivers, id, (modref_control)action);
    else if (action == MODREF_TOGGLE + 1)
        modref_drivers_set_speed(device->drivers, id, random_below(&random, 9000));
    modref_drivers_step(device->drivers, (float)random_below(&random, 5) / 32);
    const modref_upload *upload = modref_drivers_upload(device->drivers, 0);
    for (size_t i = 0; i < upload->range_count; i++)
        upload_range(device, upload, upload->ranges[i]);
}

static void check_world(uint64_t seed, modref_upload_path path)
{
    uint64_t random = seed;
    const struct world *world = random_world(&random);
    size_t size = world->fixture->vertex_count * FIXTURE_STRIDE;
    struct device device = {.path = path};
    device.report = modref_drive(&(modref_input){.path = world->path}, path, NULL, &device.drivers);
    cr_assert(device.drivers, "%s", modref_report_json(device.report));
    const modref_upload *upload = modref_drivers_upload(device.drivers, 0);
    cr_assert_eq(upload->stream, 1);
    memcpy(device.stream, world->fixture->stream, size);
    upload_range(&device, upload, (modref_byte_range){0, upload->size});

    uint8_t before[sizeof device.stream], expected[sizeof device.stream];
    for (int frame = 0; frame < 150; frame++) {
        memcpy(before, device.stream, size);
        act(&device, next_random(&random));
        recompute_all(world, device.drivers, expected);
        if (memcmp(device.stream, expected, size) != 0)
            cr_assert_fail("seed %" PRIu64 ", frame %d: the buffers differ", seed, frame);
        if (upload->range_count && memcmp(before, expected, size) == 0)
            cr_assert_fail("seed %" PRIu64 ", frame %d: a needless upload", seed, frame);
    }
    modref_report_free(device.report);
}

Test(drivers_property, uploads_on_either_path_equal_a_full_recomputation)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        check_world(seed, MODREF_UPLOAD_CHANNEL);
        check_world(seed, MODREF_UPLOAD_BYTE_RANGE);
    }
}

static struct morph_source source_of(const struct world *world, struct arena *arena)
{
    const struct bem_selection *selection =
        bem_open_selection(arena, &(modref_input){.path = world->path}, NULL, BEM_STRICT);
    cr_assert(selection);
    const struct bem_mesh *mesh = selection->package->meshes;
    const struct bem_delta **deltas = NEW(arena, const struct bem_delta *, CHANNELS *FRAMES);
    for (size_t i = 0; i < (size_t)CHANNELS * FRAMES; i++) {
        const struct bem_frame *frame = &mesh->channels.items[i / FRAMES]->frames[i % FRAMES];
        /* A frame without records may be left out. */
        deltas[i] = frame->count ? bem_load_deltas(selection->package, arena, frame) : NULL;
    }
    return (struct morph_source){
        world->fixture->stream, mesh->vertex_count, FIXTURE_STRIDE, FIXTURE_OFFSET,
        mesh->channels.items,   CHANNELS,           deltas};
}

Test(drivers_property, the_tuned_morph_has_the_bits_of_the_plain_one)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        uint64_t random = seed;
        struct arena arena = {.job = test_job()};
        struct morph_source source = source_of(random_world(&random), &arena);
        struct live_morph tuned;
        cr_assert(morph_open(&tuned, &arena, &source, MODREF_UPLOAD_BYTE_RANGE));
        uint32_t ticks[CHANNELS] = {0};
        for (int frame = 0; frame < 150; frame++) {
            uint32_t tick = random_below(&random, 1001);
            ticks[random_below(&random, CHANNELS)] = frame % 2 ? tick : tick - tick % FRAME_GAP;
            float sums[MOST_VERTICES][3];
            uint8_t plain[MOST_VERTICES * FIXTURE_STRIDE];
            uint32_t touched = morph_plain(&source, ticks, sums, plain);
            morph_update(&tuned, ticks);
            if (touched != tuned.touched ||
                memcmp(plain, tuned.upload.bytes, tuned.upload.size) != 0)
                cr_assert_fail("seed %" PRIu64 ", frame %d: the two forms differ", seed, frame);
        }
        arena_clear(&arena);
    }
}
