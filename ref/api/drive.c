/* `drive`: whole runs for front ends, and single steps for programs (spec/drivers.md). */
#include "api/api.h"
#include "core/json_write.h"

#include <math.h>

struct playback {
    struct drive_session *session;
    const struct drive_request *request;
    cJSON *frames;
};

static bool hand_out_frame(const struct playback *playback)
{
    const struct drive_request *request = playback->request;
    struct job *job = playback->session->job;
    struct arena scratch = {.job = job};
    cJSON *frame =
        request->take_frame ? json_new_object(&scratch) : json_add_object(playback->frames, NULL);
    describe_frame(frame, playback->session, request->style);
    bool goes_on =
        !job->failed && (!request->take_frame || request->take_frame(request->user, frame));
    arena_clear(&scratch);
    return goes_on;
}

static bool play_script(const struct playback *playback, const struct drive_script *script)
{
    bool going = session_check(playback->session, script);
    size_t first_shown = 0;
    for (size_t i = 0; playback->request->only_last_frame && i < script->steps.count; i++)
        first_shown = script->steps.items[i].kind == DRIVE_TICK ? i : first_shown;
    for (size_t i = 0; going && i < script->steps.count; i++) {
        const struct drive_step *step = &script->steps.items[i];
        going = session_step(playback->session, script, step) &&
                (step->kind != DRIVE_TICK || i < first_shown || hand_out_frame(playback));
    }
    return going;
}

static bool play_steadily(const struct playback *playback)
{
    double fps = playback->request->fps;
    uint64_t frames = (uint64_t)round(playback->request->seconds * fps);
    for (uint64_t i = 0; i < frames; i++) {
        session_tick(playback->session, game_frame_seconds(i, fps));
        if (!hand_out_frame(playback))
            return false;
    }
    return true;
}

bool drive_input(struct drive_session *session, struct job *job, const char *path,
                 const struct drive_request *request)
{
    enum input_kind kind = identify_path(job, path);
    struct drive_script script;
    if (!accept_kind(job, path, kind, ONLY(KIND_PACKAGE) | ONLY(KIND_SETTINGS),
                     "a package or a runtime.ini") ||
        (request->script && !drive_script_read(&script, &job->arena, request->script)) ||
        !session_open(session, job, path, kind == KIND_SETTINGS,
                      request->no_cap ? INFINITY : GAME_STEP_CAP))
        return false;
    for (size_t i = 0; i < request->play.count; i++) {
        struct driver_run *run = session_driver(session, request->play.items[i], "--play");
        if (!run)
            return false;
        driver_control(run, MODREF_PLAY);
    }
    struct playback playback = {session, request,
                                request->take_frame ? NULL : json_add_array(job->result, "frames")};
    return request->script ? play_script(&playback, &script) : play_steadily(&playback);
}

/* The handle is the model under another name. */
struct modref_drivers {
    struct driven_model model;
};

modref_report *modref_drive(const modref_input *input, modref_upload_path path,
                            const modref_options *options, modref_drivers **drivers)
{
    modref_report *report = report_new(options, input->path);
    *drivers = NULL;
    if (report && accept_package(&report->job, input)) {
        struct job *job = &report->job;
        *drivers = (modref_drivers *)driven_load(&job->arena, input, job->options.selection, path);
    }
    return report;
}

bool modref_drivers_control(modref_drivers *drivers, const char *id, modref_control control)
{
    struct driver_run *run = player_find(&drivers->model.player, id);
    if (run)
        driver_control(run, control);
    return run != NULL;
}

bool modref_drivers_set_speed(modref_drivers *drivers, const char *id, uint32_t per_mille)
{
    struct driver_run *run = player_find(&drivers->model.player, id);
    if (run)
        driver_set_speed(run, per_mille);
    return run != NULL;
}

void modref_drivers_step(modref_drivers *drivers, float seconds)
{
    driven_step(&drivers->model, seconds);
}

const modref_driver *modref_drivers_at(const modref_drivers *drivers, size_t index)
{
    const struct player *player = &drivers->model.player;
    return index < player->count ? &player->runs[index].shown : NULL;
}

const modref_material_write *modref_drivers_write(const modref_drivers *drivers, size_t index)
{
    const struct driven_materials *materials = &drivers->model.materials;
    return index < materials->write_count ? &materials->writes[index] : NULL;
}

const modref_upload *modref_drivers_upload(const modref_drivers *drivers, uint32_t target)
{
    const struct driven_mesh *mesh = driven_component(&drivers->model, target);
    return mesh ? &mesh->morph.upload : NULL;
}
