#include "cli/console.h"
#include "cli/language.h"
#include "cli/pictures.h"
#include "cli/requests.h"
#include "cli/show.h"
#include "cli/watch.h"
#include "core/findings.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/output.h"
#include "viewer/page.h"

#include <time.h>

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the page to write (view.html)", "-o"},
    {"--start", "NUMBER", "the motion to begin with, counted from 0", NULL},
    {"--no-check", NULL, "do not run the checks that give the page its findings", NULL},
    {"--watch", NULL, "stay, and update the open page whenever the mod changes", NULL},
    {0},
};

struct request {
    modref_scene scene;
    struct pictures pictures;
    uint64_t start;
    const char *path;
    uint64_t version; /* of a watched page; otherwise 0 */
};

/* The page may belong to another job. False if there is nothing to show. */
static bool add_mod(struct invocation *call, struct job *job, const struct request *request,
                    struct page *page)
{
    struct scene scene;
    struct scene_choice choice = {.all_variants = true, .all_motions = true};
    if (!open_scene(&scene, job, input_at(job->label), &request->scene, choice))
        return false;
    if (flag_given(call, "--start")) {
        if (request->start >= scene.motions.count) {
            return job_fail(job, "--start names motion %" PRIu64 ", but there are %zu, from 0",
                            request->start, scene.motions.count);
        }
        scene.first_motion = (size_t)request->start;
    }

    /* The findings of the checks go on the page, and leave the verdict of `view` alone. */
    bool checks = !flag_given(call, "--no-check");
    struct job *told = checks ? job_new_child(&job->arena, "") : NULL;
    const struct fault_locations *locations = told ? locate_faults(&scene, told) : NULL;
    if (!checks)
        report_missing_inputs(&scene, &request->scene, request->pictures.style.textures);
    if (job->failed || (told && !job_hand_over(told, NULL)))
        return false;
    page_add_mod(page, &scene, locations, told);
    if (locations) {
        report_missing_inputs(&scene, &request->scene, request->pictures.style.textures);
        json_add_count(job->result, "check_findings", told->findings.count);
    }
    return true;
}

static void print_check_findings(const cJSON *result)
{
    double count = cJSON_GetNumberValue(json_get(result, "check_findings"));
    if (count > 0)
        say("findings of `check` on the page: %s", grouped((uint64_t)count));
}

static void print_view(const cJSON *result)
{
    print_written(result);
    print_check_findings(result);
}

/* Each has a job of its own, so that one bad mod does not cost the others their place. */
static void add_listed_mod(struct invocation *call, const struct request *request,
                           struct page *page, const char *path)
{
    struct job job;
    job_start_child(&job, page->arena->job, path);
    if (!add_mod(call, &job, request, page))
        page_add_unreadable_mod(page, &job);
    protect_inputs_of(page->arena->job, &job);
    show(call, &job, print_check_findings);
    job_end(&job);
}

static void start_page(struct page *page, struct job *job, const struct request *request)
{
    page_start(page, &job->arena, &request->pictures.style, request->path);
    if (asked_language())
        page_set_language(page, asked_language());
    if (request->version)
        page_watch(page, request->version);
}

/* A watched page must not go on showing a mod that can no longer be judged. A job that has failed
 * writes nothing, so another does. */
static void write_failure(struct invocation *call, const struct request *request,
                          const struct job *failed)
{
    struct job job;
    struct page page;
    job_start(&job, &call->options, failed->label);
    protect_inputs_of(&job, failed);
    start_page(&page, &job, request);
    page_add_unreadable_mod(&page, failed);
    page_end(&page);
    outputs_commit(&job);
    job_end(&job);
}

static void write_view(struct invocation *call, const struct request *request)
{
    struct job job;
    job_start(&job, &call->options, scene_path(call));
    struct path_list mods = list_mods(&job.arena, job.label);
    struct page page;
    start_page(&page, &job, request);
    for (size_t i = 0; i < mods.paths.count && !job.failed; i++)
        add_listed_mod(call, request, &page, mods.paths.items[i]);
    if (!mods.paths.count && !add_mod(call, &job, request, &page))
        page_add_unreadable_mod(&page, &job);
    page_end(&page);
    outputs_commit_as(&job, request->path);
    if (job.failed && request->version) {
        outputs_discard(&job);
        write_failure(call, request, &job);
    }
    show(call, &job, print_view);
    job_end(&job);
}

static void run(struct invocation *call)
{
    struct request request = {.path = flag_value(call, "--out")};
    if (list_variants_if_asked(call) || !read_picture_flags(call, &request.pictures) ||
        !read_scene_flags(call, &request.scene) ||
        !flag_integer(call, "--start", 0, UINT32_MAX, &request.start))
        return;
    if (!request.path)
        request.path = "view.html";
    else if (ends_with(request.path, "/") || file_facts(request.path).kind == FILE_FOLDER)
        request.path = path_join(&call->job.arena, request.path, "index.html");

    bool watches = flag_given(call, "--watch");
    for (;;) {
        uint64_t stamp = watches ? inputs_stamp(call) : 0;
        request.version = watches ? (stamp + (uint64_t)time(NULL)) << 1 | 1 : 0;
        write_view(call, &request);
        if (!watches || call->job.failed || fflush(stdout) != 0)
            return;
        complain("watching for changes; Ctrl+C stops");
        wait_for_change(call, stamp);
    }
}

const struct command view_command = {
    .name = "view",
    .operands = "[MOD]",
    .summary = "Write one HTML page that plays a mod beside its baseline.",
    .most_operands = 1,
    .flags = {FLAGS, SCENE_FLAG_GROUPS, LOOK_FLAGS, JOBS_FLAGS},
    .run = run,
};
