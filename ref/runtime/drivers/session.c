#include "runtime/drivers/session.h"

#include "core/files.h"
#include "core/text.h"

static void clear_host(void *host)
{
    arena_clear(&((struct driver_host *)host)->arena);
}

static struct driver_host *open_host(struct drive_session *session, const char *path,
                                     const char *const wanted[])
{
    struct job *job = session->job;
    struct driver_host *host = NEW(&job->arena, struct driver_host, 1);
    if (!host)
        return NULL;
    *host = (struct driver_host){.arena = {.job = job}, .settings = ""};
    if (!arena_adopt(&job->arena, host, clear_host))
        return NULL;
    host->path = copy_string(&host->arena, path);
    host->model = driven_load(&host->arena, &(modref_input){.path = host->path}, wanted,
                              MODREF_UPLOAD_CHANNEL);
    if (!host->model)
        return NULL;
    host->model->player.step_cap = session->step_cap;
    return host;
}

/* A host that has run a frame gets one more, to restore what it wrote. */
static void dismiss_host(struct drive_session *session)
{
    struct driver_host *host = session->host;
    session->host = NULL;
    if (!host)
        return;
    if (!host->has_run) {
        clear_host(host);
        return;
    }
    for (uint32_t i = 0; i < host->model->player.count; i++)
        driver_control(&host->model->player.runs[i], MODREF_STOP);
    session->leaving = host;
}

static bool is_host(const struct drive_session *session, struct arena *scratch,
                    const struct ini_mod *mod)
{
    const char *host = session->host ? resolve_path(scratch, session->host->path) : NULL;
    const char *path = host ? resolve_path(scratch, mod->path) : NULL;
    return path && equal(path, host);
}

static bool host_mod(struct drive_session *session, const struct ini_mod *mod,
                     enum bem_platform platform)
{
    struct job *job = session->job;
    const char *wanted[MODREF_SELECT_PLATFORM + 1] = {
        [MODREF_SELECT_OPTIONS] = mod->options,
        [MODREF_SELECT_PARAMETERS] = mod->parameters,
        [MODREF_SELECT_RESOURCE] = job->options.selection[MODREF_SELECT_RESOURCE],
        [MODREF_SELECT_PLATFORM] = BEM_PLATFORM_NAMES[platform]};
    const char *member = job->member;
    job->member = copy_string(&job->arena, mod->package);
    session->host = open_host(session, mod->path, wanted);
    job->member = member;
    return session->host != NULL;
}

/* drivers.md 1.1: the host is the first accepted package with a driver, and stays for as long as it
 * is enabled. */
static bool choose_host(struct drive_session *session, struct arena *scratch,
                        const struct host_candidates *candidates)
{
    struct job *job = session->job;
    const struct ini_mod *mods = candidates->mods.items;
    size_t count = candidates->mods.count, chosen = 0;
    while (chosen < count && !is_host(session, scratch, &mods[chosen]))
        chosen++;
    if (chosen == count) {
        dismiss_host(session);
        chosen = 0;
        if (!count) {
            report(job, DRIVERS_NONE, AT_ROOT, "no package that the game would load has a driver");
            return true;
        }
        if (!host_mod(session, &mods[0], candidates->platform))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (i != chosen)
            report(job, DRIVERS_NOT_HOST, at_line(mods[i].line),
                   "the drivers of %s do not run, because those of %s do", mods[i].section,
                   mods[chosen].section);
    }
    struct driver_host *host = session->host;
    if (!equal(host->settings, mods[chosen].drivers)) {
        host->settings = copy_string(&host->arena, mods[chosen].drivers);
        apply_driver_settings(&host->model->player, job, host->settings,
                              at_line(mods[chosen].line));
    }
    return true;
}

static bool configure(struct drive_session *session, const char *path, bool at_launch)
{
    struct arena scratch = {.job = session->job};
    struct host_candidates candidates;
    bool chosen = find_host_candidates(&candidates, &scratch, path, at_launch) &&
                  choose_host(session, &scratch, &candidates);
    arena_clear(&scratch);
    return chosen && !session->job->failed;
}

bool session_open(struct drive_session *session, struct job *job, const char *path, bool is_ini,
                  float step_cap)
{
    *session = (struct drive_session){.job = job, .step_cap = step_cap};
    if (is_ini) {
        if (job->options.selection[MODREF_SELECT_OPTIONS] ||
            job->options.selection[MODREF_SELECT_PARAMETERS])
            return job_fail(job, "a runtime.ini states its own options and parameters");
        return configure(session, path, true);
    }
    session->host = open_host(session, path, job->options.selection);
    if (!session->host)
        return false;
    if (!session->host->model->player.count) {
        dismiss_host(session);
        report(job, DRIVERS_NONE, AT_ROOT, "the package has no driver");
    }
    return !job->failed;
}

struct driver_run *session_driver(struct drive_session *session, const char *id, const char *where)
{
    struct player *player = session->host ? &session->host->model->player : NULL;
    struct driver_run *run = player ? player_find(player, id) : NULL;
    if (run)
        return run;
    struct text known = {.arena = &session->job->arena};
    for (uint32_t i = 0; player && i < player->count; i++)
        text_add(&known, "%s%s", i ? ", " : "; there is ", player->runs[i].shown.id);
    job_fail(session->job, "%s: there is no driver \"%.100s\"%s", where, id, text_string(&known));
    return NULL;
}

static struct driver_run *driver_of(struct drive_session *session,
                                    const struct drive_script *script,
                                    const struct drive_step *step)
{
    char where[FAILURE_SIZE / 2];
    snprintf(where, sizeof where, "%.400s, line %u", script->path, step->line);
    return session_driver(session, step->name, where);
}

bool session_check(struct drive_session *session, const struct drive_script *script)
{
    for (size_t i = 0; i < script->steps.count; i++) {
        const struct drive_step *step = &script->steps.items[i];
        if (step->kind == DRIVE_CONFIGURE)
            break;
        if (step->kind != DRIVE_TICK && !driver_of(session, script, step))
            return false;
    }
    return true;
}

void session_tick(struct drive_session *session, float seconds)
{
    if (session->released)
        clear_host(session->released);
    session->released = session->leaving;
    session->leaving = NULL;
    if (session->released)
        driven_step(session->released->model, 0);
    if (session->host) {
        driven_step(session->host->model, seconds);
        session->host->has_run = true;
    }
    session->last_seconds = counted_seconds(seconds, session->step_cap);
    session->time += session->last_seconds;
    session->frames++;
}

static bool configure_from(struct drive_session *session, const char *script, const char *written)
{
    struct job *job = session->job;
    const char *path = path_from(&job->arena, path_folder(&job->arena, script), written);
    job->member = written;
    bool configured = configure(session, path, false);
    job->member = NULL;
    return configured;
}

bool session_step(struct drive_session *session, const struct drive_script *script,
                  const struct drive_step *step)
{
    if (step->kind == DRIVE_CONFIGURE)
        return configure_from(session, script->path, step->name);
    if (step->kind == DRIVE_TICK) {
        session_tick(session, step->seconds);
        return true;
    }
    struct driver_run *run = driver_of(session, script, step);
    if (!run)
        return false;
    if (step->kind == DRIVE_SPEED)
        driver_set_speed(run, step->per_mille);
    else
        driver_control(run, step->control);
    return true;
}
