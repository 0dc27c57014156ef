#include "cli/console.h"
#include "cli/language.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/json_write.h"

enum { MOST_SECONDS = 3600, MOST_FPS = 1000 };

/* What one driver has done so far. */
struct driver_tally {
    const char *id;
    modref_driver_state state;            /* in its last frame */
    uint64_t playing_frames, held_frames; /* held: paused or finished */
    float least, most;
};

struct playback {
    struct invocation *call;
    struct job job;
    struct drive_session session;
    struct drive_request request;
    size_t findings_shown;
    uint64_t game_bytes, needed_bytes;
    uint64_t most_touched, wasted_frames; /* in which the game uploads, and nothing has moved */
    LIST(struct driver_tally) drivers;    /* of every host, by id */
    struct names driver_ids;
    LIST(const char *) restores; /* each once */
    struct names restores_seen;
    bool any_delivered;
};

static void tally_driver(struct playback *playback, const struct driver_run *run)
{
    struct arena *arena = &playback->call->job.arena;
    uint32_t index = names_find(&playback->driver_ids, run->shown.id);
    struct driver_tally *tally =
        index == NONE ? LIST_ADD(arena, playback->drivers) : &playback->drivers.items[index];
    if (!tally)
        return;
    if (index == NONE) {
        *tally = (struct driver_tally){copy_string(arena, run->shown.id), .least = 1};
        names_add(&playback->driver_ids, tally->id, (uint32_t)playback->drivers.count - 1);
    }
    tally->state = run->shown.state;
    if (!driver_delivers(run))
        return;
    playback->any_delivered = true;
    ++*(tally->state == MODREF_PLAYING ? &tally->playing_frames : &tally->held_frames);
    tally->least = MIN(tally->least, run->shown.value);
    tally->most = MAX(tally->most, run->shown.value);
}

static void tally_frame(struct playback *playback, const cJSON *frame)
{
    const cJSON *upload = json_get(frame, "upload_bytes");
    uint64_t game = count_in(upload, "game"), needed = count_in(upload, "needed");
    playback->game_bytes += game;
    playback->needed_bytes += needed;
    playback->wasted_frames += game && !needed;
    playback->most_touched = MAX(playback->most_touched, count_in(frame, "touched_vertices"));
    const struct driver_host *host = playback->session.host;
    for (size_t i = 0; host && i < host->model->player.count; i++)
        tally_driver(playback, &host->model->player.runs[i]);
}

static void print_frame(struct playback *playback, struct arena *scratch, const cJSON *frame)
{
    const cJSON *upload = json_get(frame, "upload_bytes"), *item;
    uint64_t game = count_in(upload, "game"), needed = count_in(upload, "needed");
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
        say("  %s: %s, phase %.4f, value %.4f, outputs %s%s", run->shown.id,
            DRIVER_STATE_NAMES[run->shown.state], run->shown.phase, (double)run->shown.value,
            json_print(scratch, json_get(item, "outputs")),
            cJSON_IsTrue(json_get(json_get(item, "sound"), "playing")) ? ", with sound" : "");
    }
}

/* With --frames each is printed at once, and otherwise kept for the summary. */
static void note_restores(struct playback *playback, struct arena *scratch, const cJSON *host)
{
    struct arena *arena = &playback->call->job.arena;
    const cJSON *write;
    cJSON_ArrayForEach (write, json_get(host, "materials")) {
        if (!cJSON_IsTrue(json_get(write, "restores")))
            continue;
        const char *line = format_string(
            scratch, "%s of component %" PRIu64 ", slot %" PRIu64 ", is restored to %s",
            text_in(write, "name"), count_in(write, "target"), count_in(write, "material_slot"),
            json_print(scratch, json_get(write, "value")));
        if (flag_given(playback->call, "--frames")) {
            say("  %s", tr(line));
        } else if (names_find(&playback->restores_seen, line) == NONE) {
            const char **kept = LIST_ADD(arena, playback->restores);
            if (kept)
                names_add(&playback->restores_seen, *kept = copy_string(arena, line), 0);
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

static bool show_frame(void *user, const cJSON *frame)
{
    struct playback *playback = user;
    struct invocation *call = playback->call;
    struct arena scratch = {.job = &call->job};
    show_frame_json(playback, frame);
    if (!call->json) {
        tally_frame(playback, frame);
        if (flag_given(call, "--frames"))
            print_frame(playback, &scratch, frame);
        note_restores(playback, &scratch, frame);
        note_restores(playback, &scratch, json_get(frame, "released"));
    }
    arena_clear(&scratch);
    return !call->job.failed && !ferror(stdout);
}

static void print_tally(const struct driver_tally *tally)
{
    if (!tally->playing_frames && !tally->held_frames) {
        say("  %s never runs", tally->id);
        return;
    }
    say("  %s plays in %s of them, is paused or finished in %s, and ends %s; its value goes from "
        "%.2f to %.2f",
        tally->id, grouped(tally->playing_frames), grouped(tally->held_frames),
        DRIVER_STATE_NAMES[tally->state], (double)tally->least, (double)tally->most);
}

static void print_summary(const struct playback *playback)
{
    const struct drive_session *session = &playback->session;
    say("%s %s in %.3f s%s", grouped(session->frames), session->frames == 1 ? "frame" : "frames",
        session->time, playback->drivers.count ? ":" : ", in which no driver ran");
    for (size_t i = 0; i < playback->drivers.count; i++)
        print_tally(&playback->drivers.items[i]);
    for (size_t i = 0; i < playback->restores.count; i++)
        say("  on stopping, %s", playback->restores.items[i]);
    if (playback->game_bytes) {
        say("Up to %s vertices move. The game sends %s to the graphics card for them, of which %s "
            "is needed.",
            grouped(playback->most_touched), size_text(playback->game_bytes),
            size_text(playback->needed_bytes));
    }
    if (playback->wasted_frames) {
        say("In %s of the frames it sends positions that have not changed. A paused or finished "
            "driver costs as much as a playing one, so stop it instead.",
            grouped(playback->wasted_frames));
    }
    if (session->host && !playback->any_delivered)
        say("no driver ran; start one with --play %s",
            session->host->model->player.runs[0].shown.id);
}

static void finish(struct playback *playback, bool whole)
{
    struct invocation *call = playback->call;
    if (whole && !call->json)
        print_summary(playback);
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
    struct playback playback = {.call = call,
                                .driver_ids = {.arena = &call->job.arena},
                                .restores_seen = {.arena = &call->job.arena}};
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
    {"--frames", NULL, "list each frame before the summary", NULL},
    {"--positions", NULL, "with --json: list the positions of each moving mesh", NULL},
    {0},
};

const struct command drive_command = {
    .name = "drive",
    .operands = "FILE",
    .summary = "Step the animation drivers of a package or a runtime.ini, and sum up their cost.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS, VALIDATION_FLAGS},
    .run = run,
};
