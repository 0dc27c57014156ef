/* `drive` of a package or a runtime.ini or, with a `seed` to pick the controls, modref/drivers.h.
 * After each step both upload paths hold the bits of the plain morph, and their ranges cover all
 * that has changed. */
#include "oracles/sandbox.h"

#include "bem/payload.h"
#include "runtime/drivers/reach.h"

#include <math.h>

enum { STEPS = 8, MOST_MESHES = 4 };

static modref_report *drive(struct sandbox *box, const modref_options *options)
{
    const char *path = sandbox_path(box, asked_text(box, "file"));
    struct drive_request request = {
        .play = asked_texts(box, "play"),
        .script = sandbox_file(box, "script"),
        .seconds = asked_number(box, "seconds", 0, 1),
        .fps = asked_number(box, "fps", 3, 10),
        .no_cap = cJSON_IsFalse(loose_member(box->request, "cap")),
        .only_last_frame = asks(box, "only_last_frame"),
        .style = {asks(box, "byte_range") ? MODREF_UPLOAD_BYTE_RANGE : MODREF_UPLOAD_CHANNEL,
                  !asks(box, "no_positions")}};
    modref_report *report = report_new(options, path);
    struct drive_session session = {0};
    if (report)
        drive_input(&session, &report->job, path, &request);
    return report;
}

/* False if some frame cannot be loaded, as one that never has a weight need not be sound. */
static bool load_source(struct morph_source *source, struct arena *arena,
                        const struct driven_model *model, const struct driven_mesh *driven)
{
    struct bem_package *package = model->selection->package;
    const struct bem_mesh *mesh = &package->meshes[driven->index];
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    const struct bem_stream *stream = &mesh->streams[position->stream];
    LIST(const struct bem_delta *) frames = {0};
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        for (uint32_t k = 0; k < channel->frame_count; k++) {
            const struct bem_delta **deltas = LIST_ADD(arena, frames);
            if (deltas)
                *deltas = load_frame_deltas(package, arena, channel, &channel->frames[k]);
        }
    }
    *source = (struct morph_source){bem_load_payload(&package->container, arena, stream->payload),
                                    mesh->vertex_count,
                                    stream->stride,
                                    position->offset,
                                    mesh->channels.items,
                                    mesh->channels.count,
                                    frames.items};
    return !arena->job->failed && !arena->job->errors;
}

struct watch {
    const struct driven_mesh *mesh;
    struct morph_source source;
    uint8_t *shown; /* a copy of the upload that only its ranges keep current */
};

static void require_plain_bits(struct arena *arena, const struct watch *watch,
                               const uint32_t *ticks)
{
    const modref_upload *upload = &watch->mesh->morph.upload;
    for (size_t i = 0; i < upload->range_count; i++) {
        modref_byte_range range = upload->ranges[i];
        FUZZ_REQUIRE(range.offset <= upload->size && range.size <= upload->size - range.offset);
        memcpy(watch->shown + range.offset, upload->bytes + range.offset, range.size);
    }
    FUZZ_REQUIRE(memcmp(watch->shown, upload->bytes, upload->size) == 0);

    const struct morph_source *source = &watch->source;
    struct arena scratch = {.job = arena->job};
    uint8_t *plain = NEW(&scratch, uint8_t, (size_t)source->vertex_count * source->stride);
    morph_plain(source, ticks, (void *)NEW(&scratch, float, 3 * (size_t)source->vertex_count),
                plain);
    for (uint32_t vertex = 0; vertex < source->vertex_count; vertex++) {
        const uint8_t *ours = morph_position(&watch->mesh->morph, vertex);
        const uint8_t *wanted = plain + (size_t)vertex * source->stride + source->offset;
        for (size_t at = 0; at < POSITION_SIZE; at += sizeof(float)) {
            FUZZ_REQUIRE(load_u32(ours + at) == load_u32(wanted + at) ||
                         (isnan(load_f32(ours + at)) && isnan(load_f32(wanted + at))));
        }
    }
    arena_clear(&scratch);
}

static void step(modref_drivers *drivers, struct dice *dice)
{
    static const float seconds[] = {0, 0.016F, 0.05F, 0.1F, 0.1F, 7};
    const modref_driver *driver;
    for (size_t i = 0; (driver = modref_drivers_at(drivers, i)); i++) {
        FUZZ_REQUIRE(driver->phase >= 0 && driver->phase <= 1);
        FUZZ_REQUIRE(driver->value >= 0 && driver->value <= 1);
        uint32_t kind = roll(dice, 8);
        if (kind < 2)
            FUZZ_REQUIRE(modref_drivers_control(drivers, driver->id, MODREF_PLAY));
        else if (kind == 2)
            FUZZ_REQUIRE(
                modref_drivers_control(drivers, driver->id, roll(dice, MODREF_TOGGLE + 1)));
        else if (kind == 3)
            FUZZ_REQUIRE(modref_drivers_set_speed(drivers, driver->id, roll(dice, 12000)));
    }
    modref_drivers_step(drivers, ONE_OF(dice, seconds));
    const modref_material_write *write;
    for (size_t i = 0; (write = modref_drivers_write(drivers, i)); i++)
        require_readable(write->name, strlen(write->name));
}

static void step_by_hand(struct sandbox *box, modref_upload_path path)
{
    modref_drivers *drivers;
    modref_report *report = modref_drive(sandbox_input(box), path, &box->options, &drivers);
    FUZZ_REQUIRE((drivers != NULL) == has_passed(report));
    const struct driven_model *model = (const void *)drivers;
    struct watch watches[MOST_MESHES];
    size_t count = 0;
    for (uint32_t target = 0; drivers && count < MOST_MESHES &&
                              target < model->selection->package->target.component_count;
         target++) {
        const modref_upload *upload = modref_drivers_upload(drivers, target);
        struct watch *watch = &watches[count];
        watch->mesh = driven_component(model, target);
        if (upload && load_source(&watch->source, &report->job.arena, model, watch->mesh)) {
            watch->shown = NEW(&box->job.arena, uint8_t, upload->size);
            memcpy(watch->shown, upload->bytes, upload->size);
            count++;
        }
    }
    struct dice dice = {loose_number(box->request, "seed")};
    for (int i = 0; drivers && i < STEPS; i++) {
        step(drivers, &dice);
        for (size_t k = 0; k < count; k++)
            require_plain_bits(&box->job.arena, &watches[k], model->ticks);
    }
    modref_report_free(report);
}

static void run(struct sandbox *box)
{
    if (!sandbox_input(box) || sandbox_may_be_left(box))
        return;
    if (loose_member(box->request, "seed")) {
        step_by_hand(box, MODREF_UPLOAD_CHANNEL);
        step_by_hand(box, MODREF_UPLOAD_BYTE_RANGE);
    } else if (sandbox_path(box, asked_text(box, "file"))) {
        modref_report_free(run_operation(box, drive));
    }
}

void fuzz_files_drive(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
