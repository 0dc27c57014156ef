#include "cli/pictures.h"
#include "cli/requests.h"
#include "cli/show.h"
#include "core/findings.h"
#include "core/json_write.h"
#include "core/output.h"

enum { FRAMES_A_SECOND = 15, MOST_ITEMS = 256, MOST_FRAME = 10000000, USUAL_MOMENTS = 4 };
enum { MOST_CHOICES = 40 };

static const struct flag FLAGS[] = {
    {"--shot", "FILE", "the PNG to write (shot.png)", "-o"},
    {"--frames", "LIST", "moments, as frames at 15 a second (0,15,30,45)", NULL},
    {"--anims", "LIST", "motions by their numbers from 0, a row each", NULL},
    {"--heat", "METRIC", "colour by a metric of `check`; 'worst' finds the worst fault", NULL},
    {"--bone", "NAME", "close in on this bone, such as 'L Hand' or Head", NULL},
    {"--hide", "MATERIAL", "leave this material out; may be repeated", NULL},
    {0},
};

struct numbers {
    uint32_t items[MOST_ITEMS];
    size_t count;
};

struct request {
    modref_scene scene;
    struct pictures pictures;
    struct numbers frames, motions;
    enum metric heat;
    bool finds_worst;
    const char *path;
};

static bool flag_numbers(struct invocation *call, const char *name, struct numbers *numbers)
{
    const char *list = flag_value(call, name);
    for (const char *next = list; next;) {
        uint64_t number;
        next += strspn(next, " ");
        const char *end = scan_decimal(next, &number);
        if (end == next || (*end && *end != ',') || number > MOST_FRAME)
            return usage_error(call, "%s takes whole numbers, such as 0,15, not %s", name, list);
        if (numbers->count == MOST_ITEMS)
            return usage_error(call, "%s takes at most %d numbers", name, MOST_ITEMS);
        numbers->items[numbers->count++] = (uint32_t)number;
        next = *end ? end + 1 : NULL;
    }
    return true;
}

static bool flag_heat(struct invocation *call, struct request *request)
{
    const char *name = flag_value(call, "--heat");
    int metric = name ? word_index(name, METRIC_NAMES) : -1;
    metric = metric == METRIC_DIAGNOSIS ? -1 : metric; /* only a fault has that */
    request->heat = metric < 0 ? NO_HEAT : (enum metric)metric;
    request->finds_worst = name && equal(name, "worst");
    if (!name || metric >= 0 || request->finds_worst)
        return true;
    struct text names = {.arena = &call->job.arena};
    for (int i = 0; i < METRIC_COUNT; i++) {
        if (i != METRIC_DIAGNOSIS)
            text_add(&names, "%s, ", METRIC_NAMES[i]);
    }
    return usage_error(call, "--heat takes %sor worst, not %s", text_string(&names), name);
}

static bool read_request(struct invocation *call, struct request *request)
{
    *request = (struct request){.path = flag_value(call, "--shot")};
    if (!request->path)
        request->path = "shot.png";
    if (!read_picture_flags(call, &request->pictures) || !read_scene_flags(call, &request->scene))
        return false;
    request->pictures.style.hidden = flag_values(call, "--hide");
    if (!flag_given(call, "--views"))
        request->pictures.views = 0;
    return flag_numbers(call, "--frames", &request->frames) &&
           flag_numbers(call, "--anims", &request->motions) && flag_heat(call, request);
}

/* Without --frames: a strip has the first four seconds, or quarters of a shorter motion, and a
 * ring has the middle. */
static size_t choose_times(const struct request *request, double duration, double *times)
{
    for (size_t i = 0; i < request->frames.count; i++)
        times[i] = (double)request->frames.items[i] / FRAMES_A_SECOND;
    if (request->frames.count)
        return request->frames.count;
    if (request->pictures.views || duration == 0) {
        times[0] = duration / 2;
        return 1;
    }
    for (int i = 0; i < USUAL_MOMENTS; i++)
        times[i] = duration >= USUAL_MOMENTS - 1 ? i : duration * i / USUAL_MOMENTS;
    return USUAL_MOMENTS;
}

static void describe_rows(cJSON *rows, const char *motion, const double *times, size_t count)
{
    cJSON *row = json_add_object(rows, NULL);
    json_add_string(row, "animation", motion);
    cJSON *list = json_add_array(row, "frames_s");
    for (size_t i = 0; i < count; i++)
        json_add_f32(list, NULL, (float)times[i]);
}

/* `source` is NULL for the rest shape. */
static void add_motion(struct sheet *sheet, const struct request *request,
                       const struct scene_motion *source, cJSON *rows)
{
    const char *fault = NULL;
    const struct motion *motion = source ? load_motion(sheet->arena, source, &fault) : NULL;
    if (source && !motion) {
        report(sheet->arena->job, MOTION_MISSING_MOTION, AT_ROOT, "missing motion %s: %s",
               source->name, fault);
        return;
    }
    const char *title = source ? source->name : "rest";
    uint32_t views = request->pictures.views;
    double times[MOST_ITEMS];
    size_t count = choose_times(request, motion ? motion_duration(motion) : 0, times);
    if (!views)
        sheet_add_strip(sheet, title, motion, times, count);
    for (size_t i = 0; views && i < count; i++)
        sheet_add_ring(sheet, title, motion, times[i], views);
    describe_rows(rows, source ? title : NULL, times, count);
}

static void add_motions(struct invocation *call, struct sheet *sheet, const struct request *request,
                        cJSON *rows)
{
    const struct scene *scene = sheet->scene;
    for (size_t i = 0; i < scene->variants.count; i++)
        sheet_add_variant(sheet, scene->variants.items[i]);
    for (size_t i = 0; i < request->motions.count; i++) {
        uint32_t index = request->motions.items[i];
        if (index < scene->motions.count)
            add_motion(sheet, request, &scene->motions.items[index], rows);
        else
            job_fail(sheet->arena->job, "--anims names motion %u, but there are %zu, from 0", index,
                     scene->motions.count);
    }
    if (request->motions.count)
        return;
    bool are_named = flag_given(call, "--anim") || flag_given(call, "--motion");
    for (size_t i = 0; i < scene->motions.count && (are_named || i == 0); i++)
        add_motion(sheet, request, &scene->motions.items[i], rows);
}

static void add_worst(struct sheet *sheet, const struct request *request,
                      const struct fault_location *location, cJSON *rows)
{
    const struct scene *scene = sheet->scene;
    add_heat_ring(sheet, location, MAX(request->pictures.views, 1));
    describe_rows(rows,
                  location->motion == NONE ? NULL : scene->motions.items[location->motion].name,
                  &location->time, 1);
    report(sheet->arena->job, location->rule, AT_ROOT, "%s", location->message);
}

/* The names of a scene's bones or materials, each once, for a message. */
struct choices {
    struct names seen;
    struct text list;
    size_t count;
};

static void add_choice(struct choices *choices, const char *name)
{
    if (names_add(&choices->seen, name, 0) && choices->count++ < MOST_CHOICES)
        text_add(&choices->list, "%s%.40s", choices->count > 1 ? ", " : "", name);
}

static bool has_name(struct choices *choices, const struct figure *figure, const char *name,
                     bool is_bone)
{
    for (size_t i = 0; figure && i < figure->actors.count; i++) {
        const struct model *model = figure->actors.items[i].model;
        if (is_bone && find_bone(choices->list.arena, &model->skeleton, name) != NONE)
            return true;
        for (uint32_t k = 0; k < (is_bone ? model->skeleton.count : model->material_count); k++) {
            if (!is_bone && names_material(name, &model->materials[k]))
                return true;
            add_choice(choices, is_bone ? model->skeleton.nodes[k].name : model->materials[k].name);
        }
    }
    return false;
}

static bool require_name(const struct scene *scene, const char *name, bool is_bone)
{
    struct choices choices = {.seen.arena = scene->arena, .list.arena = scene->arena};
    for (size_t i = 0; i < scene->variants.count; i++) {
        const struct figure *variant = scene->variants.items[i];
        if (has_name(&choices, variant, name, is_bone) ||
            (!is_bone && has_name(&choices, variant->baseline, name, false)))
            return true;
    }
    return job_fail(scene->arena->job, "there is no %s \"%.60s\"; there are: %s%s",
                    is_bone ? "bone" : "material", name, text_string(&choices.list),
                    choices.count > MOST_CHOICES ? ", ..." : "");
}

static void render(struct invocation *call, struct job *job, const struct request *request)
{
    struct scene scene;
    if (!open_scene(&scene, job, input_at(job->label), &request->scene,
                    (struct scene_choice){.all_variants = flag_given(call, "--all-variants")}))
        return;
    report_missing_inputs(&scene, &request->scene, request->pictures.style.textures);
    struct sheet sheet = {.arena = &job->arena,
                          .scene = &scene,
                          .style = &request->pictures.style,
                          .heat = request->heat,
                          .bone = flag_value(call, "--bone")};
    modref_texts hidden = request->pictures.style.hidden;
    for (size_t i = 0; i < hidden.count; i++)
        require_name(&scene, hidden.items[i], false);
    if ((sheet.bone && !require_name(&scene, sheet.bone, true)) || job->failed)
        return;
    cJSON *rows = json_add_array(job->result, "animations");
    const struct fault_locations *locations =
        request->finds_worst ? locate_faults(&scene, NULL) : NULL;
    if (locations && locations->locations.count && is_open_finding(job, locations->locations.items))
        add_worst(&sheet, request, locations->locations.items, rows);
    else
        add_motions(call, &sheet, request, rows);
    if (!sheet.cells.count)
        add_motion(&sheet, request, NULL, rows);
    json_add_string(job->result, "heat", METRIC_NAMES[sheet.heat]);
    write_sheet(&sheet, request->path, job->result);
    outputs_commit_as(job, request->path);
}

static void run(struct invocation *call)
{
    struct request request;
    if (list_variants_if_asked(call) || !read_request(call, &request))
        return;
    struct job job;
    job_start(&job, &call->options, scene_path(call));
    render(call, &job, &request);
    show(call, &job, print_written);
    job_end(&job);
}

const struct command render_command = {
    .name = "render",
    .operands = "[MOD]",
    .summary = "Draw a mod in motion beside its baseline, as a PNG.",
    .most_operands = 1,
    .flags = {FLAGS, SCENE_FLAG_GROUPS, PICTURE_FLAGS, JOBS_FLAGS},
    .run = run,
};
