#include "fixture.h"

#include "core/json_write.h"

#include <math.h>

static cJSON *lines_of(const char *out)
{
    cJSON *lines = parse_json("[]");
    for (const char *end; (end = strchr(out, '\n')); out = end + 1)
        cJSON_AddItemReferenceToArray(lines, parse_json(text_of("%.*s", (int)(end - out), out)));
    return lines;
}

static const char *items_of(const cJSON *container)
{
    const char *text = json_print(&test_job()->arena, container);
    return text_of("%.*s", (int)strlen(text) - 2, text + 1);
}

static const char *script_of(const cJSON *steps)
{
    struct text script = {.arena = &test_job()->arena};
    const cJSON *step;
    cJSON_ArrayForEach (step, steps) {
        const char *op = string_at(step, "op");
        if (equal(op, "tick"))
            text_add(&script, "tick %.17g\n", number_at(step, "dt"));
        else if (equal(op, "speed"))
            text_add(&script, "speed wave %.0f\n", number_at(step, "per_mille"));
        else
            text_add(&script, "%s wave\n", op);
    }
    return write_text("script.txt", script.bytes);
}

/* Exact, but for what depends on sin and cos. */
static bool same(const cJSON *ours, const cJSON *theirs, double tolerance)
{
    if (cJSON_IsNumber(theirs))
        return cJSON_IsNumber(ours) && fabs(ours->valuedouble - theirs->valuedouble) <= tolerance;
    const cJSON *left = ours->child, *right = theirs->child;
    for (; left && right; left = left->next, right = right->next) {
        if (!same(left, right, tolerance))
            return false;
    }
    return !left && !right && ours->type == theirs->type;
}

static void check_trace(const cJSON *all, const cJSON *trace, const char *script)
{
    const char *name = string_at(trace, "name"), *waveform = string_at(trace, "driver/waveform");
    const char *driver = text_of("{%s,'bindings':[%s]}", items_of(json_at(trace, "driver")),
                                 items_of(json_at(all, "bindings")));
    const char *path = write_fixture(new_fixture(3), "trace.bem",
                                     items_of(json_at(all, "parameters")), "", driver);
    struct outcome run = run_modref("drive", path, "--script", script, "--json",
                                    cJSON_IsNull(json_at(trace, "dt_cap")) ? "--no-cap" : NULL);
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    double tolerance = equal(waveform, "sine") || equal(waveform, "jitter") ? 1e-6 : 0;
    const cJSON *frame = lines_of(run.out)->child, *row = json_at(trace, "rows")->child;
    for (const cJSON *step = json_at(all, "steps")->child; step;
         step = step->next, row = row->next) {
        if (!equal(string_at(step, "op"), "tick"))
            continue;
        const cJSON *ours = json_at(frame, "drivers/0");
        cr_assert(equal(string_at(ours, "state"), string_at(row, "0")) &&
                      same(json_at(ours, "phase"), json_at(row, "1"), 0) &&
                      same(json_at(ours, "value"), json_at(row, "2"), tolerance) &&
                      same(json_at(ours, "outputs"), json_at(row, "3"), tolerance),
                  "%s: %s is not %s", name, items_of(ours), items_of(row));
        frame = frame->next;
    }
    cr_assert_null(frame);
}

Test(drivers_command, reproduces_the_traces_of_upstream)
{
    const cJSON *all = parse_json(read_bytes(sample_path("bem/driver-traces.json"), NULL)), *trace;
    const char *script = script_of(json_at(all, "steps"));
    cr_assert(json_at(all, "traces/0"));
    cJSON_ArrayForEach (trace, json_at(all, "traces"))
        check_trace(all, trace, script);
}

Test(drivers_command, runs_for_seconds_at_a_rate)
{
    const char *path = spaced_package(100, 2, 5);
    struct outcome run = run_modref("drive", path, "--seconds", "0.5", "--fps", "20", "--play",
                                    "wave", "--upload-path", "byte_range", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const cJSON *frames = lines_of(run.out);
    cr_expect_eq(cJSON_GetArraySize(frames), 10);
    cr_expect_str_eq(string_at(frames, "0/verdict"), "ok");
    cr_expect_float_eq(number_at(frames, "9/time"), 0.016 + 9 * 0.05, 1e-6);
    cr_expect_eq(number_at(frames, "9/touched_vertices"), 5);
    cr_expect_eq(number_at(frames, "9/upload_bytes/game"), 5 * FIXTURE_STRIDE);
    cr_expect_eq(number_at(frames, "9/upload_bytes/needed"), 5 * 12);

    run = run_modref("drive", path);
    cr_expect(strstr(run.out, "start one with --play wave"));
    cr_expect_null(strstr(run.out, "frame 0"), "%s", run.out);
    cr_expect(strstr(run_modref("drive", path, "--play", "wave", "--frames").out, "frame 59 at "));
    run = run_modref("drive", path, "--frames", "--script",
                     write_text("s", "play wave\ntick 0.0625\nstop wave\ntick 0\n"));
    cr_expect(strstr(run.out, "wave: playing, phase 0.2500, value 0.2500, outputs [250,0.25]"),
              "%s", run.out);
    cr_expect(strstr(run.out, "_Glow of component 0, slot 0, is restored to 0"), "%s", run.out);
}

/* At 4 cycles a second the sawtooth is at 0.25 and 0.5. Each frame sends 100 positions of 12 bytes:
 * two playing, three paused, and the one that stops. Five vertices change in three of them. */
Test(drivers_command, the_summary_shows_what_a_paused_driver_costs)
{
    const char *script = write_text("s", "play wave\ntick 0.0625\ntick 0.0625\npause wave\n"
                                         "tick 0.1\ntick 0.1\ntick 0.1\nstop wave\ntick 0\n");
    const char *out = run_modref("drive", spaced_package(100, 2, 5), "--script", script).out;
    static const char *const parts[] = {
        "6 frames in 0.425 s",
        "wave plays in 2 of them, is paused or finished in 3, and ends stopped",
        "from 0.25 to 0.50",
        "_Glow of component 0, slot 0, is restored to 0",
        "Up to 5 vertices move. The game sends 7.0 KiB",
        "of which 180 B",
        "In 3 of the frames it sends positions that have not changed"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        cr_expect(strstr(out, parts[i]), "no \"%s\" in\n%s", parts[i], out);
    cr_expect_null(strstr(out, "frame 0"), "%s", out);
}

Test(drivers_command, a_slip_ends_it_before_any_frame)
{
    const char *path = spaced_package(10, 1, 1), *script = write_text("s", "tick 0\nplay wove\n");
    const struct {
        struct outcome run;
        const char *message;
    } cases[] = {
        {run_modref("drive", path, "--script", script),
         "line 2: there is no driver \"wove\"; there is wave"},
        {run_modref("drive", path, "--play", "wove"), "--play: there is no driver"},
        {run_modref("drive", path, "--script", script, "--fps", "30"), "either"},
        {run_modref("drive", path, "--fps", "0"), "--fps"},
        {run_modref("drive", path, "--upload-path", "all"), "channel or byte_range"},
        {run_modref("drive", path, "--upload-path", "byte_range", "--platform", "android-arm64"),
         "Android"},
        {run_modref("drive", "absent.bem"), "absent.bem"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_eq(cases[i].run.status, 3);
        cr_expect_str_empty(cases[i].run.out);
        cr_expect(strstr(cases[i].run.err, cases[i].message), "%s", cases[i].run.err);
    }
}

Test(drivers_command, explain_knows_the_log_lines)
{
    const char *lines[][2] = {
        {"[AnimDriver] No live material for component 2 slot 11", "drivers.no-material"},
        {"12:00:01 [AnimDriver] any other complaint", "drivers.dropped"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const cJSON *answer = parse_json(run_modref("explain", lines[i][0], "--json").out);
        cr_expect_str_eq(string_at(answer, "rules/0/rule"), lines[i][1]);
        cr_expect_null(json_at(answer, "rules/1"));
    }
}
