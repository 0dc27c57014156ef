#include "cli/console.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/json_write.h"

enum { MOST_SECONDS = 3600, MOST_FPS = 1000 };

struct playback {
    struct invocation *call;
    struct job job;
    struct drive_session session;
    struct drive_request request;
    size_t findings_shown;
    uint64_t game_bytes, needed_bytes;
    bool any_delivered;
};

static void print_frame(struct playback *playback, struct arena *scratch, const cJSON *frame)
{
    const cJSON *upload = json_get(frame, "upload_bytes"), *item;
    uint64_t game = count_in(upload, "game"), needed = count_in(upload, "needed");
    playback->game_bytes += game;
    playback->needed_bytes += needed;
    say("frame %" PRIu64 " at %.3f s: %s vertices touched; the game uploads %s, %s needed",
        count_in(frame, "frame"), playback->session.time,
        grouped(count_in(frame, "touched_vertices")), size_text(game), size_text(needed));

    const struct driver_host *host = playback->session.host;
    const struct driver_run *run = host ? host->model->player.runs : NULL;
    for (item = json_get(frame, "drivers")->child; run && item; item = item->next, run++) {
        if (!driver_delivers(run)) {
            say("  %s: stopped", run->shown.id);
            continue;
        }
        playback->any_delivered = true;
        say("  %s: %s, phase %.4f, value %.4f, outputs %s%s", run->shown.id,
            DRIVER_STATE_NAMES[run->shown.state], run->shown.phase, (double)run->shown.value,
            json_print(scratch, json_get(item, "outputs")),
            cJSON_IsTrue(json_get(json_get(item, "sound"), "playing")) ? ", with sound" : "");
    }
}

static void print_restores(struct arena *scratch, const cJSON *host)
{
    const cJSON *write;
    cJSON_ArrayForEach (write, json_get(host, "materials")) {
        if (cJSON_IsTrue(json_get(write, "restores"))) {
            say("  %s of component %" PRIu64 ", slot %" PRIu64 ", is restored to %s",
                text_in(write, "name"), count_in(write, "target"), count_in(write, "material_slot"),
                json_print(scratch, json_get(write, "value")));
        }
    }
}

/* A frame is the only JSON there is, so the first one, and any after a finding, is a report too. */
static void show_frame_json(struct playback *playback, const cJSON *frame)
{
    const struct job *job = &playback->job;
    bool is_report =
        playback->session.frames == 1 || playback->findings_shown != job->findings.count;
    playback->findings_shown = job->findings.count;
    show_json(playback->call, is_report ? job : NULL, frame);
}

/* Without a script nothing starts a driver, so one idle frame means that all are idle. */
static bool is_idle_run(const struct playback *playback)
{
    const struct driver_host *host = playback->session.host;
    for (size_t i = 0; host && i < host->model->player.count; i++) {
        if (driver_delivers(&host->model->player.runs[i]))
            return false;
    }
    return !flag_given(playback->call, "--script");
}

static bool show_frame(void *user, const cJSON *frame)
{
    struct playback *playback = user;
    struct invocation *call = playback->call;
    struct arena scratch = {.job = &call->job};
    show_frame_json(playback, frame);
    if (!call->json && !is_idle_run(playback)) {
        print_frame(playback, &scratch, frame);
        print_restores(&scratch, frame);
        print_restores(&scratch, json_get(frame, "released"));
    }
    arena_clear(&scratch);
    return !call->job.failed && !ferror(stdout);
}

static void finish(struct playback *playback, bool whole)
{
    struct invocation *call = playback->call;
    const struct drive_session *session = &playback->session;
    if (whole && !call->json) {
        say("%s frames in %.3f s: the game uploads %s, %s needed", grouped(session->frames),
            session->time, size_text(playback->game_bytes), size_text(playback->needed_bytes));
        if (session->host && !playback->any_delivered)
            say("no driver ran; start one with --play %s",
                session->host->model->player.runs[0].shown.id);
    }
    if (whole && call->json && playback->findings_shown == playback->job.findings.count)
        count_job(call, &playback->job);
    else
        show(call, &playback->job, NULL);
}

static bool read_flags(struct playback *playback)
{
    static const char *const PATHS[] = {"channel", "byte_range", NULL};
    struct invocation *call = playback->call;
    bool steady = flag_given(call, "--seconds") || flag_given(call, "--fps");
    if (steady && flag_given(call, "--script"))
        return usage_error(call, "give either --script, or --seconds and --fps");
    const char *path = flag_value(call, "--upload-path");
    int index = path ? word_index(path, PATHS) : MODREF_UPLOAD_CHANNEL;
    if (index < 0)
        return usage_error(call, "--upload-path is channel or byte_range, not \"%s\"", path);
    const char *platform = call->options.selection[MODREF_SELECT_PLATFORM];
    if (index == MODREF_UPLOAD_BYTE_RANGE && platform &&
        equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID]))
        return usage_error(call, "Android has no byte_range path");
    playback->request = (struct drive_request){
        .play = flag_values(call, "--play"),
        .script = flag_value(call, "--script"),
        .seconds = 1,
        .fps = 60,
        .no_cap = flag_given(call, "--no-cap"),
        .style = {(modref_upload_path)index, flag_given(call, "--positions")},
        .take_frame = show_frame,
        .user = playback};
    return flag_number(call, "--seconds", 0, MOST_SECONDS, &playback->request.seconds) &&
           flag_number(call, "--fps", 1, MOST_FPS, &playback->request.fps);
}

static void run(struct invocation *call)
{
    struct playback playback = {.call = call};
    if (!read_flags(&playback))
        return;
    const char *file = call->operands.items[0];
    job_start(&playback.job, &call->options, file);
    finish(&playback, drive_input(&playback.session, &playback.job, file, &playback.request));
    job_end(&playback.job);
}

static const struct flag FLAGS[] = {
    {"--script", "FILE",
     "lines of play, pause, stop or toggle ID; speed ID PER_MILLE; tick SECONDS", NULL},
    {"--seconds", "N", "without a script: how long to run (1)", NULL},
    {"--fps", "N", "without a script: frames a second (60)", NULL},
    {"--play", "ID", "start this driver first; may be repeated", NULL},
    {"--no-cap", NULL, "let a frame count for more than the game's 0.1 s", NULL},
    {"--upload-path", "PATH", "the game's way to upload: channel (default) or byte_range", NULL},
    {"--positions", NULL, "with --json: list the positions of each moving mesh", NULL},
    {0},
};

const struct command drive_command = {
    .name = "drive",
    .operands = "FILE",
    .summary = "Step the animation drivers of a package or a runtime.ini, and cost each frame.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
