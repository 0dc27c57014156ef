/* `validate` and `inspect`, for every kind of file that they take. */
#include "bem/validate.h"

#include "api/api.h"
#include "bem/writer.h"
#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "runtime/drivers/reach.h"
#include "x4/mod.h"

/* An input that is open until the job ends. */
struct opened {
    enum input_kind kind;
    const char *path;            /* NULL unless it is on disk */
    const struct source *source; /* NULL for a folder */
};

static bool open_input(struct opened *opened, struct job *job, const modref_input *input)
{
    *opened = (struct opened){.kind = identify(job, input),
                              .path = input->read || input->data ? NULL : input->path};
    if (!accept_kind(job, input->path, opened->kind, KINDS_JUDGED, "a mod"))
        return false;
    if (opened->path && file_facts(opened->path).kind == FILE_FOLDER)
        return opened->kind ||
               (accept_kind(job, opened->path, KIND_UNKNOWN, 0, "a package or a mod") &&
                job_fail(job, "the folder %s holds no mod", opened->path));
    struct source *source = NEW(&job->arena, struct source, 1);
    opened->source = source;
    return source && source_open(source, &job->arena, input);
}

static void validate_x4_game(struct job *job, const modref_game *wanted)
{
    const struct x4_game *game = wanted ? open_game(&job->arena, wanted) : NULL;
    if (!game) {
        job_fail(job, "X4: Foundations was not found: give a PATH, or --game-dir");
        return;
    }
    job->label = copy_string(&job->arena, game->folder);
    x4_verify_game(job, game);
}

static void validate_x4_mod(struct job *job, const struct opened *opened, const modref_game *wanted)
{
    const struct x4_game *game = wanted ? open_game(&job->arena, wanted) : NULL;
    const struct x4_mod *mod =
        job->failed ? NULL : x4_read_mod(&job->arena, opened->path, opened->source, game);
    if (!mod)
        return;
    json_add_string(job->result, "kind", "x4-mod");
    cJSON *unread = json_add_array(job->result, "unread_files");
    for (size_t i = 0; i < mod->files.files.count; i++) {
        if (x4_role_of(mod->files.files.items[i]->key) == X4_OTHER)
            json_add_string(unread, NULL, mod->files.files.items[i]->path);
    }
    x4_verify(job, mod, X4_JUDGE_ATTRIBUTES);
}

static void validate_with_game(struct job *job, const modref_input *input, const modref_game *game)
{
    struct opened opened;
    if (!open_input(&opened, job, input))
        return;
    struct arena scratch = {.job = job};
    struct bem_project project;
    switch (opened.kind) {
    case KIND_X4_MOD:
        validate_x4_mod(job, &opened, game);
        break;
    case KIND_ACTOR:
        xac_validate(&(struct model){0}, &scratch, opened.source);
        break;
    case KIND_MOTION:
        xsm_read(&(struct motion){0}, &scratch, opened.source);
        break;
    case KIND_PROJECT: /* as `pack` would judge it */
        if (bem_read_project(&project, &job->arena, opened.path))
            bem_judge_draft(job, project.manifest, project.payloads, project.payload_count);
        break;
    default:
        bem_validate(opened.source, advise_on_drivers);
    }
    arena_clear(&scratch);
}

void validate_input(struct job *job, const modref_input *input)
{
    validate_with_game(job, input, NULL);
}

static void inspect_x4_mod(struct job *job, const struct opened *opened, const modref_game *wanted)
{
    const struct x4_game *game = wanted ? open_game(&job->arena, wanted) : NULL;
    if (!opened && !game)
        job_fail(job, "X4: Foundations was not found: give a PATH, or --game-dir");
    if (job->failed)
        return;
    const struct x4_mod *mod = opened ? x4_read_mod(&job->arena, opened->path, opened->source, game)
                                      : x4_open_mod(&job->arena, NULL, game);
    if (!opened && game)
        job->label = game->folder;
    if (mod)
        x4_describe(job, mod, wanted ? wanted->component : NULL);
}

static void inspect_project(struct job *job, const char *path)
{
    struct bem_project project;
    if (bem_read_project(&project, &job->arena, path)) {
        json_add_count(job->result, "payload_count", project.payload_count);
        json_add_copy(job->result, "package", project.manifest);
    }
}

void inspect_input(struct job *job, const modref_input *input, const modref_game *game)
{
    struct opened opened;
    if (!input)
        inspect_x4_mod(job, NULL, game);
    else if (!open_input(&opened, job, input))
        return;
    else if (opened.kind == KIND_X4_MOD)
        inspect_x4_mod(job, &opened, game);
    else if (opened.kind == KIND_ACTOR)
        xac_describe(job->result, opened.source);
    else if (opened.kind == KIND_MOTION)
        xsm_describe(job->result, opened.source);
    else if (opened.kind == KIND_PROJECT)
        inspect_project(job, opened.path);
    else
        bem_inspect(opened.source);
}

modref_report *modref_validate(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    if (report)
        validate_input(&report->job, input);
    return report;
}

modref_report *modref_validate_with_game(const modref_input *input, const modref_game *game,
                                         const modref_options *options)
{
    modref_report *report = report_new(options, input ? input->path : "X4: Foundations");
    if (report && input)
        validate_with_game(&report->job, input, game);
    else if (report)
        validate_x4_game(&report->job, game);
    return report;
}

modref_report *modref_inspect(const modref_input *input, const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    if (report)
        inspect_input(&report->job, input, NULL);
    return report;
}
