/* The page of `view`, and the sheet of `render`. Text from a file stays text: what follows the
 * fixed part of the page is nothing but inert elements of JSON or Base64. */
#include "oracles/sandbox.h"

#include "core/output.h"
#include "viewer/page.h"
#include "viewer/sheet.h"
#include "x4/mod.h"

#include <math.h>

extern const unsigned char PAGE_TEXT[];

static struct style style_of(struct sandbox *box)
{
    return (struct style){.width = 16,
                          .height = 24,
                          .azimuth = NAN,
                          .textures = !asks(box, "no_textures"),
                          .bones = true,
                          .hidden = asked_texts(box, "hidden")};
}

static modref_report *view(struct sandbox *box, const modref_options *options)
{
    modref_report *report = report_new(options, asked_text(box, "file"));
    if (!report)
        return NULL;
    struct job *job = &report->job;
    struct style style = style_of(box);
    modref_scene request = asked_scene(box);
    struct page page;
    struct scene scene;
    page_start(&page, &job->arena, &style, sandbox_output(box, "page.html"));
    if (open_scene(&scene, job, sandbox_input(box), &request,
                   (struct scene_choice){.all_variants = true, .all_motions = true})) {
        bool checks = asks(box, "check");
        const struct fault_locations *locations = checks ? locate_faults(&scene, job) : NULL;
        report_missing_inputs(&scene, &request, style.textures);
        if (!job->failed)
            page_add_mod(&page, &scene, locations, checks ? job : NULL);
    } else {
        page_add_unreadable_mod(&page, job);
    }
    page_end(&page);
    outputs_commit(job);
    return report_finish(report);
}

static void require_inert(const char *text)
{
    static const char JSON[] = "<script type=\"application/json\" ",
                      PLAIN[] = "<script type=\"text/plain\" ", END[] = "</script>\n";
    while (*text) {
        bool is_json = starts_with(text, JSON);
        FUZZ_REQUIRE((is_json || starts_with(text, PLAIN)) && strchr(text, '>'));
        const char *body = strchr(text, '>') + 1, *end = strchr(body, '<'), *stop = end;
        FUZZ_REQUIRE(end && starts_with(end, END));
        cJSON *json = is_json ? cJSON_ParseWithOpts(body, &stop, false) : NULL;
        FUZZ_REQUIRE(!is_json || (json && stop == end));
        cJSON_Delete(json);
        text = end + strlen(END);
    }
}

static modref_report *render(struct sandbox *box, const modref_options *options)
{
    modref_report *report = report_new(options, "input");
    modref_scene request = asked_scene(box);
    struct scene scene;
    if (!report ||
        !open_scene(&scene, &report->job, sandbox_input(box), &request, (struct scene_choice){0}))
        return report;
    struct style style = style_of(box);
    struct sheet sheet = {.arena = scene.arena,
                          .scene = &scene,
                          .style = &style,
                          .heat = (enum metric)asked_number(box, "heat", 0, METRIC_COUNT)};
    if (sheet.heat == METRIC_DIAGNOSIS)
        sheet.heat = NO_HEAT;
    const struct motion *motion =
        scene.motions.count ? load_motion(scene.arena, scene.motions.items, NULL) : NULL;
    sheet_add_variant(&sheet, scene.variants.items[0]);
    sheet_add_ring(&sheet, scene.name ? scene.name : "", motion, asked_number(box, "time", 0, 9),
                   1);
    struct image image;
    FUZZ_REQUIRE(report->job.failed || sheet_draw(&sheet, &image) || report->job.failed);
    return report;
}

/* The mods that `view` lists of a folder are there. It also finds the files to watch. */
static void list_paths(struct sandbox *box)
{
    struct job job;
    struct path_list found = {0};
    const char *path = sandbox_path(box, asked_text(box, "file"));
    job_start(&job, &box->options, path);
    x4_mods_in_folder(&job.arena, sandbox_path(box, ""), &found);
    for (size_t i = 0; i < found.paths.count && !job.failed; i++)
        FUZZ_REQUIRE(file_facts(found.paths.items[i]).kind != FILE_ABSENT);
    if (path)
        x4_watched_files(&job.arena, path, &found);
    job_end(&job);
}

static void run(struct sandbox *box)
{
    if (asks(box, "lists"))
        list_paths(box);
    bool renders = loose_is(box->request, "operation", "render");
    modref_report_free(run_operation(box, renders ? render : view));
    struct bytes page =
        renders ? (struct bytes){0} : bytes_of_file(sandbox_output(box, "page.html"));
    size_t fixed = strlen((const char *)PAGE_TEXT);
    if (page.data) {
        FUZZ_REQUIRE(page.size > fixed && !memchr(page.data, 0, page.size));
        require_inert((const char *)page.data + fixed);
    }
    bytes_free(&page);
}

void fuzz_files_view(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SET_SIZE, run);
}
