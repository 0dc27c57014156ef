/* `validate` of many paths. A folder stands for all that is below it, and no file there goes
 * unmentioned: it is judged, alone or as a part of something, or it is listed as passed over. */
#include "api/api.h"
#include "core/json_write.h"
#include "core/text.h"
#include "x4/input.h"

/* A folder that was named by the caller. */
struct survey {
    const char *root;
    uint64_t inputs, parts;
    struct names entered;      /* folders, by identity */
    struct names opened;       /* by the operations on its inputs, likewise */
    struct path_list unlisted; /* files that are no input: parts, or passed over */
};

struct item {
    const char *path;
    const char *refusal;   /* why it cannot be judged, or NULL */
    struct survey *survey; /* or NULL */
    bool is_last;          /* of its survey */
    modref_report *report;
};

struct batch {
    struct arena *arena;
    const struct validate_request *request;
    LIST(struct item) items;
};

static const char *key_of(struct arena *arena, struct file_identity identity)
{
    return format_string(arena, "%" PRIx64 " %" PRIx64, identity.device, identity.serial);
}

static void add_item(struct batch *batch, struct survey *survey, const char *path,
                     const char *refusal)
{
    struct item *item = LIST_ADD(batch->arena, batch->items);
    if (item)
        *item = (struct item){.path = path, .refusal = refusal, .survey = survey};
    if (survey)
        survey->inputs++;
}

static void survey_file(struct batch *batch, struct survey *survey, const char *path)
{
    enum folder_role role = role_in_folder(batch->arena->job, path, KINDS_JUDGED);
    if (role == ROLE_INPUT)
        add_item(batch, survey, path, NULL);
    else if (role == ROLE_CLOSED_ARCHIVE)
        add_item(batch, survey, path,
                 "modref opens no archive of this kind: unpack it, and validate what it holds");
    else
        path_list_add(batch->arena, &survey->unlisted, path);
}

/* `in_mod`: an X4 mod above this folder is judged whole, with all files of its kinds. */
static void survey_folder(struct batch *batch, struct survey *survey, const char *folder,
                          bool in_mod)
{
    struct arena *arena = batch->arena;
    struct path_list names = {0};
    if (!names_add(&survey->entered, key_of(arena, file_facts(folder).identity), 0))
        return;
    if (!folder_list(arena, folder, &names)) {
        add_item(batch, survey, folder, "the folder cannot be listed");
        return;
    }
    if (!in_mod && (in_mod = x4_is_mod_root(arena, folder)))
        add_item(batch, survey, folder, NULL);
    sort_strings(names.paths.items, names.paths.count);
    for (size_t i = 0; i < names.paths.count && !arena->job->failed; i++) {
        const char *path = path_join(arena, folder, names.paths.items[i]);
        struct file_facts facts = file_facts(path);
        if (facts.kind == FILE_ABSENT)
            add_item(batch, survey, path, "it cannot be reached, or is a link to nothing");
        else if (facts.kind == FILE_REGULAR && in_mod && x4_role_of(path) > X4_IGNORED)
            survey->parts++;
        else if (path_is_link(path) && !path_lies_inside(arena, survey->root, path))
            add_item(batch, survey, path,
                     "it is a link that leads out of the folder: to follow it, name it as a PATH");
        else if (facts.kind == FILE_FOLDER)
            survey_folder(batch, survey, path, in_mod);
        else if (facts.kind == FILE_REGULAR)
            survey_file(batch, survey, path);
        else
            path_list_add(arena, &survey->unlisted, path);
    }
}

static void add_path(struct batch *batch, const char *path)
{
    struct arena *arena = batch->arena;
    if (file_facts(path).kind != FILE_FOLDER) {
        add_item(batch, NULL, path, NULL);
        return;
    }
    struct survey *survey = NEW(arena, struct survey, 1);
    if (!survey)
        return;
    *survey = (struct survey){.root = path, .entered.arena = arena, .opened.arena = arena};
    survey_folder(batch, survey, path, false);
    if (!survey->inputs) {
        add_item(batch, survey, path, "the folder holds no mod");
        survey->inputs = 0;
    }
    if (batch->items.items && !arena->job->failed)
        batch->items.items[batch->items.count - 1].is_last = true;
}

/* Each input is an operation of its own, with a memory limit of its own. */
static void judge(void *user, size_t index)
{
    struct batch *batch = user;
    struct item *item = &batch->items.items[index];
    modref_options options = *batch->request->options;
    /* The inputs share the threads. */
    options.threads = (unsigned)MAX(options.threads / batch->items.count, 1);
    if (!item->refusal) {
        item->report = modref_validate_with_game(&(modref_input){.path = item->path},
                                                 batch->request->game, &options);
    } else if ((item->report = report_new(&options, item->path))) {
        job_fail(&item->report->job, "%s", item->refusal);
    }
}

/* A file that an operation opened, such as a project's payload, was judged with it. */
static void add_account(struct arena *arena, struct survey *survey, cJSON *result)
{
    cJSON *account = json_add_object(result, "folder");
    /* The same with or without a last slash. */
    json_add_string(account, "path", path_folder(arena, path_join(arena, survey->root, "file")));
    json_add_count(account, "inputs", survey->inputs);
    cJSON *others = json_add_array(account, "not_mod_files");
    for (size_t i = 0; i < survey->unlisted.paths.count; i++) {
        const char *path = survey->unlisted.paths.items[i];
        if (names_find(&survey->opened, key_of(arena, file_facts(path).identity)) == NONE)
            json_add_string(others, NULL, path);
        else
            survey->parts++;
    }
    json_add_count(account, "parts", survey->parts);
}

static void finish(void *user, size_t index)
{
    struct batch *batch = user;
    struct item *item = &batch->items.items[index];
    if (!item->report) {
        job_out_of_memory(batch->arena->job);
        return;
    }
    struct job *job = &item->report->job;
    for (size_t i = 0; item->survey && i < job->inputs.count; i++)
        names_add(&item->survey->opened, key_of(batch->arena, job->inputs.items[i]), 0);
    if (item->survey && item->is_last)
        add_account(batch->arena, item->survey, job->result);
    batch->request->take(batch->request->user, item->report, batch->items.count);
    modref_report_free(item->report);
}

void validate_paths(struct job *job, const struct validate_request *request)
{
    struct arena scratch = {.job = job};
    struct batch batch = {.arena = &scratch, .request = request};
    for (size_t i = 0; i < request->paths.count && !job->failed; i++)
        add_path(&batch, request->paths.items[i]);
    if (!job->failed)
        job_run_parallel(job, batch.items.count, &(struct parallel_work){judge, finish, &batch});
    arena_clear(&scratch);
}
