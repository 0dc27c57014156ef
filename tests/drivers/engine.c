#include "fixture.h"

#include "bem/validate.h"
#include "core/json_write.h"
#include "runtime/drivers/model.h"
#include "runtime/drivers/reach.h"
#include "support/faults.h"
#include "support/vertex_buffer.h"

#include <math.h>

static struct driven_model *load(struct job *job, const char *path, modref_upload_path upload)
{
    return driven_load(&job->arena, &(modref_input){.path = path}, job->options.selection, upload);
}

static struct driven_model *playing(const char *path, modref_upload_path upload)
{
    struct driven_model *model = load(test_job(), path, upload);
    cr_assert(model, "%s", job_json(&test_job()->arena, test_job()));
    driver_control(&model->player.runs[0], MODREF_PLAY);
    driven_step(model, 0.0625f);
    return model;
}

Test(drivers_engine, a_frame_visits_only_what_a_changed_weight_reaches_and_allocates_nothing)
{
    struct driven_model *model = playing(spaced_package(5000, 100, 7), MODREF_UPLOAD_BYTE_RANGE);
    const struct driven_mesh *mesh = driven_component(model, 0);
    struct job *job = test_job();
    uint64_t used = job->memory_peak = job->memory_used;
    driven_step(model, 0.0625f);
    cr_expect_eq(mesh->morph.visited, 7);
    cr_expect_eq(needed_upload_bytes(mesh), 7 * 12);

    driver_control(&model->player.runs[0], MODREF_PAUSE);
    driven_step(model, 0.0625f);
    cr_expect_eq(mesh->morph.visited, 0);
    cr_expect_eq(mesh->morph.upload.range_count, 0);
    cr_expect_eq(needed_upload_bytes(mesh), 0);
    cr_expect_eq(game_upload_bytes(mesh, MODREF_UPLOAD_CHANNEL), 5000 * 12);
    cr_expect_eq(job->memory_peak, used);
}

Test(drivers_engine, more_than_32_runs_become_one_span)
{
    static const struct {
        uint32_t gap, count, ranges, vertices;
    } CASES[] = {{1, 40, 1, 40}, {2, 32, 32, 32}, {2, 33, 1, 65}, {2, 34, 1, 67}, {3, 40, 1, 118}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *path = spaced_package(200, CASES[i].gap, CASES[i].count);
        const struct driven_model *model = playing(path, MODREF_UPLOAD_BYTE_RANGE);
        uint64_t bytes = CASES[i].vertices * FIXTURE_STRIDE;
        cr_expect_eq(game_upload_bytes(model->meshes, MODREF_UPLOAD_BYTE_RANGE), bytes, "case %zu",
                     i);

        cJSON *costs = json_new_object(&test_job()->arena);
        add_driver_costs(costs, model->selection);
        cr_expect_eq(number_at(costs, "drivers/0/vertices"), CASES[i].count);
        cr_expect_eq(number_at(costs, "drivers/0/windows-x64/byte_range/bytes_per_frame"),
                     (double)bytes);
        cr_expect_eq(number_at(costs, "drivers/0/windows-x64/bytes_per_frame"), 200 * 12);
        cr_expect_eq(number_at(costs, "drivers/0/android-arm64/bytes_per_second"), 200 * 12 * 60);
    }
}

Test(drivers_engine, both_paths_leave_the_same_stream)
{
    const char *path = spaced_package(100, 2, 40);
    uint8_t *streams[] = {new_fixture(100)->stream, new_fixture(100)->stream};
    apply_upload(&playing(path, MODREF_UPLOAD_CHANNEL)->meshes->morph, streams[0]);
    apply_upload(&playing(path, MODREF_UPLOAD_BYTE_RANGE)->meshes->morph, streams[1]);
    uint8_t *expected = new_fixture(100)->stream;
    for (size_t vertex = 0; vertex < 80; vertex += 2) {
        uint8_t *x = expected + vertex * FIXTURE_STRIDE;
        store_f32(x, load_f32(x) + 0.25f);
    }
    cr_expect_arr_eq(streams[0], expected, 100 * FIXTURE_STRIDE);
    cr_expect_arr_eq(streams[1], expected, 100 * FIXTURE_STRIDE);
}

Test(drivers_engine, the_steady_clock_counts_whole_milliseconds)
{
    const float expected[] = {0.016f, 0.016f, 0.017f, 0.017f, 0.016f};
    for (uint64_t frame = 0; frame < COUNT_OF(expected); frame++)
        cr_expect_eq(game_frame_seconds(frame, 60), expected[frame]);
    cr_expect_eq(counted_seconds(NAN, GAME_STEP_CAP), 0);
}

Test(drivers_engine, the_public_calls_answer_for_what_is_absent)
{
    modref_drivers *drivers;
    modref_input input = {.path = spaced_package(10, 1, 2)};
    modref_report *report = modref_drive(&input, MODREF_UPLOAD_CHANNEL, NULL, &drivers);
    cr_expect_not(modref_drivers_control(drivers, "Wave", MODREF_PLAY));
    cr_expect_not(modref_drivers_set_speed(drivers, "", 1000));
    cr_expect(modref_drivers_control(drivers, "wave", MODREF_PLAY));
    modref_drivers_step(drivers, 0.0625f);
    cr_expect_str_eq(modref_drivers_write(drivers, 0)->name, "_Glow");
    cr_expect_eq(modref_drivers_write(drivers, 0)->value[0], 0.25f);
    cr_expect_null(modref_drivers_write(drivers, 1));
    cr_expect_null(modref_drivers_at(drivers, 1));
    cr_expect_null(modref_drivers_upload(drivers, 1));
    modref_report_free(report);

    input.path = write_text("not.bem", "no package");
    report = modref_drive(&input, MODREF_UPLOAD_CHANNEL, NULL, &drivers);
    cr_expect_null(drivers);
    cr_expect_eq(modref_report_verdict(report), MODREF_FAIL);
    modref_report_free(report);
}

static void advise_and_cost(struct job *job, const void *path)
{
    struct driven_model *model = load(job, path, MODREF_UPLOAD_CHANNEL);
    if (!model)
        return;
    advise_on_drivers(model->selection->package);
    add_driver_costs(job->result, model->selection);
}

Test(drivers_engine, the_overlap_note_counts_each_vertex_once)
{
    advise_and_cost(test_job(), spaced_package(10, 2, 5));
    const modref_finding *note = finding_of(test_job(), DRIVERS_SLIDER_OVERLAP);
    cr_assert(note);
    cr_expect_str_eq(note->message, "driver wave and slider lean both move 2 vertices of mesh 0");
}

Test(drivers_engine, a_package_that_changes_after_its_checks_fails_the_job)
{
    struct fixture *fixture = new_fixture(3);
    const char *frame = data_frame(fixture, 1000, &(struct bem_delta){2, {1, 0, 0}}, 1);
    const char *path = write_fixture(
        fixture, "a.bem", plain_parameter("size"),
        text_of("{'mesh':0,'parameter':'size','frames':[{'value':0,'neutral':true},%s]}", frame),
        "{'id':'wave','bindings':[{'target':'size'}]}");
    const struct bem_selection *selection = playing(path, MODREF_UPLOAD_CHANNEL)->selection;
    struct bem_package *package = selection->package;
    frame = data_frame(fixture, 1000, &(struct bem_delta){3, {1, 0, 0}}, 1);
    package->container.payloads[package->channels[0].frames[1].payload] =
        fixture->payloads[fixture->payload_count - 1];
    cr_expect_null(driven_open(&test_job()->arena, selection, MODREF_UPLOAD_CHANNEL), "%s", frame);
    cr_expect(strstr(test_job()->failure, "changed"));
}

Test(drivers_engine, every_failure_unwinds)
{
    cr_expect_eq(replay_faults(NULL, advise_and_cost, spaced_package(10, 2, 5)), MODREF_OK);
}
