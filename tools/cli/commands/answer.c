/* The reference as an implementation under test (docs/implementers.md). A request becomes the
 * call that a command would make, and its report becomes the answer. */
#include "api/api.h"
#include "bem/decode.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/json_write.h"

enum { LEADING_BYTES = 64, LONGEST_REQUEST = 16 << 20 };

struct question {
    struct arena *arena; /* its job fails if the request is malformed */
    const cJSON *json;
    modref_input input;
    modref_options options;
};

static const char *file_for(const struct question *question, const char *role)
{
    return text_in(json_get(question->json, "files"), role);
}

static bool asks_for(const struct question *question, const char *key)
{
    return cJSON_IsTrue(json_get(question->json, key));
}

static uint32_t u32_in(const cJSON *object, const char *key, uint32_t otherwise)
{
    const cJSON *number = json_get(object, key);
    return json_is_u32(number) ? (uint32_t)number->valuedouble : otherwise;
}

static modref_report *answer_validator(struct question *question)
{
    return modref_validate(&question->input, &question->options);
}

static void add_position(modref_report *report, cJSON *positions, const cJSON *wanted)
{
    uint32_t target = u32_in(wanted, "target", NONE), vertex = u32_in(wanted, "vertex", NONE);
    const struct bem_decoded *decoded = report->decoded;
    const struct bem_decoded_mesh *buffers = bem_decoded_component(decoded, target);
    const struct bem_mesh *mesh =
        buffers ? &decoded->package->meshes[buffers - decoded->meshes] : NULL;
    const struct bem_attribute *position = mesh ? bem_find_attribute(mesh, BEM_POSITION) : NULL;
    if (!position || position->format != BEM_F32 || position->dimension < 3 ||
        vertex >= mesh->vertex_count) {
        job_fail(&report->job, "component %u has no vertex %u with a position of three f32", target,
                 vertex);
        return;
    }
    const uint8_t *bytes = buffers->streams[position->stream].bytes +
                           (size_t)vertex * mesh->streams[position->stream].stride +
                           position->offset;
    json_add_f32s(positions, NULL,
                  (float[]){load_f32(bytes), load_f32(bytes + 4), load_f32(bytes + 8)}, 3);
}

static modref_report *answer_loader(struct question *question)
{
    modref_report *report = modref_decode(&question->input, NULL, &question->options);
    const cJSON *wanted, *vertices = json_get(question->json, "vertices");
    if (report && report->decoded && vertices) {
        cJSON *positions = json_add_array(report->job.result, "positions");
        cJSON_ArrayForEach (wanted, vertices)
            add_position(report, positions, wanted);
    }
    return report;
}

/* posing.md 8 for an actor, and gltf.md 8 for a package on a rig. */
static modref_report *answer_pose(struct question *question)
{
    const cJSON *time = json_get(question->json, "time"), *given;
    LIST(modref_morph_weight) morphs = {0};
    cJSON_ArrayForEach (given, json_get(question->json, "morphs")) {
        modref_morph_weight *morph = given->string ? LIST_ADD(question->arena, morphs) : NULL;
        if (morph)
            *morph = (modref_morph_weight){given->string, (float)given->valuedouble};
    }
    modref_pose_request request = {.motion = file_for(question, "motion"),
                                   .animation = text_in(question->json, "animation"),
                                   .rig.path = file_for(question, "rig"),
                                   .time = cJSON_IsNumber(time) ? time->valuedouble : 0,
                                   .with_normals = asks_for(question, "normals"),
                                   .morphs = morphs.items,
                                   .morph_count = morphs.count};
    return modref_pose(&question->input, &request, &question->options);
}

/* posing.md 8: a request with a time asks for a pose, one with `counts` for what is in the file.
 * No game takes part but the one that it names. */
static modref_report *answer_animation(struct question *question)
{
    if (cJSON_IsNumber(json_get(question->json, "time")))
        return answer_pose(question);
    modref_game game = {.folder = file_for(question, "game")}; /* x4.md 3.1 */
    if (!asks_for(question, "counts"))
        return modref_validate_with_game(&question->input, &game, &question->options);
    modref_report *report = report_new(&question->options, question->input.path);
    if (report)
        inspect_input(&report->job, &question->input, &game);
    return report;
}

/* runtime.md 10: the result is that of the launch or, with a script, one for each of its steps. */
static modref_report *answer_load(struct question *question)
{
    modref_load_request request = {.profile = file_for(question, "profile"),
                                   .script = file_for(question, "script"),
                                   .device_formats = text_in(question->json, "device_formats")};
    modref_report *report = modref_load(&question->input.path, 1, &request, &question->options);
    if (report && request.script && !report->job.failed) {
        cJSON *steps = json_add_array(report->job.result, "steps");
        for (size_t i = 0; i < report->parts.count; i++)
            json_add_shared(steps, NULL, report->parts.items[i]->job.result);
    }
    return report;
}

static bool read_conversion_members(struct question *question, modref_conversion *conversion)
{
    LIST(modref_normal_label) labels = {0};
    const cJSON *given;
    cJSON_ArrayForEach (given, json_get(question->json, "normals")) {
        if (!given->string || !cJSON_IsString(given))
            return job_fail(question->arena->job, "the request's normals are no object of strings");
        modref_normal_label *label = LIST_ADD(question->arena, labels);
        if (label)
            *label = (modref_normal_label){given->string, given->valuestring};
    }
    *conversion = (modref_conversion){.rgba32 = cJSON_IsFalse(json_get(question->json, "astc")),
                                      .normals = labels.items,
                                      .normal_count = labels.count};
    return true;
}

/* upload.md 6: the "teammate" is loaded after the file. Only its share of the totals is kept. */
static modref_report *answer_budget(struct question *question)
{
    modref_input team[] = {question->input, {.path = file_for(question, "teammate")}};
    modref_budget_request request = {.limits_upload =
                                         json_is_u32(json_get(question->json, "max_upload")),
                                     .max_upload = u32_in(question->json, "max_upload", 0),
                                     .device_formats = text_in(question->json, "device_formats")};
    if (!read_conversion_members(question, &request.conversion))
        return NULL;
    return modref_budget(team, team[1].path ? 2 : 1, &request, &question->options);
}

/* upload.md 6: each converted texture also shows its first bytes. */
static modref_report *answer_convert(struct question *question)
{
    modref_conversion conversion;
    if (!read_conversion_members(question, &conversion))
        return NULL;
    conversion.profile = file_for(question, "profile");
    modref_report *report = modref_convert(&question->input, NULL, &conversion, &question->options);
    uint32_t index = 0;
    cJSON *texture, *textures = report ? json_get(report->job.result, "textures") : NULL;
    cJSON_ArrayForEach (texture, textures) {
        size_t size;
        const uint8_t *bytes = modref_converted_texture(report, index++, &size);
        cJSON *list = bytes ? json_add_array(texture, "leading_bytes") : NULL;
        for (size_t i = 0; list && i < MIN(size, LEADING_BYTES); i++)
            json_add_count(list, NULL, bytes[i]);
    }
    return report;
}

/* drivers.md 9.2: a frame, with its positions, for each tick of the script. */
static modref_report *answer_drive(struct question *question)
{
    struct drive_request request = {.script = file_for(question, "script"),
                                    .no_cap = cJSON_IsFalse(json_get(question->json, "cap")),
                                    .only_last_frame = asks_for(question, "only_last_frame"),
                                    .style = {.positions = true}};
    modref_report *report = report_new(&question->options, question->input.path);
    if (report && (request.script || job_fail(&report->job, "the request names no script")))
        drive_input(&(struct drive_session){0}, &report->job, question->input.path, &request);
    return report;
}

/* motion.md 8: no installed game takes part. */
static modref_report *answer_check(struct question *question)
{
    const char *motion = file_for(question, "motion");
    modref_check_request request = {.scene = {.baseline = file_for(question, "baseline"),
                                              .motion_files = {&motion, motion != NULL},
                                              .rig = {.path = file_for(question, "rig")}},
                                    .samples = u32_in(question->json, "samples", 0)};
    return modref_check(&question->input, &request, &question->options);
}

static const struct {
    const char *profile, *operation;
    modref_report *(*answer)(struct question *question);
} ANSWERS[] = {
    {"validator", NULL, answer_validator}, {"loader", NULL, answer_loader},
    {"animation", NULL, answer_animation}, {"runtime", "load", answer_load},
    {"runtime", "budget", answer_budget},  {"runtime", "convert", answer_convert},
    {"runtime", "drive", answer_drive},    {"runtime", "check", answer_check},
    {"runtime", "pose", answer_pose},
};

static bool says(const cJSON *request, const char *key, const char *word)
{
    return !word || (text_in(request, key) && equal(text_in(request, key), word));
}

/* NULL if the request is malformed, or if there is no memory. */
static modref_report *ask(struct question *question)
{
    const cJSON *json = question->json;
    for (size_t part = 0; part < COUNT_OF(SELECTION_PARTS); part++)
        question->options.selection[part] =
            text_in(json_get(json, "selection"), SELECTION_PARTS[part]);
    question->options.skip_validation = asks_for(question, "skip_validation");
    question->input.path = text_in(json, "file");
    for (size_t i = 0; question->input.path && i < COUNT_OF(ANSWERS); i++) {
        if (says(json, "profile", ANSWERS[i].profile) &&
            says(json, "operation", ANSWERS[i].operation))
            return ANSWERS[i].answer(question);
    }
    job_fail(question->arena->job, "the request names no file, or no known profile and operation");
    return NULL;
}

static void add_rules(cJSON *list, const modref_report *report, modref_severity severity)
{
    bool added[RULE_COUNT] = {0};
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++) {
        enum rule_id rule = rule_named(finding->rule);
        if (finding->severity == severity && !added[rule])
            json_add_string(list, NULL, finding->rule);
        added[rule] |= finding->severity == severity;
    }
}

/* Unless the whole has a result of its own, the answer is about its first part. */
static const modref_report *subject_of(const modref_report *report)
{
    const modref_report *first = modref_report_part(report, 0);
    return first && !report->job.failed && !report->job.result->child ? first : report;
}

static void answer_request(struct invocation *call, struct arena *arena, const cJSON *request)
{
    struct job reading;
    job_start(&reading, NULL, "request");
    modref_report *whole = ask(&(struct question){&reading.arena, request, {0}, call->options});
    const modref_report *report = subject_of(whole);
    const char *error = reading.failed ? reading.failure : modref_report_error(report);

    modref_verdict verdict = modref_report_verdict(report);
    cJSON *answer = json_new_object(arena);
    json_add_string(answer, "verdict", verdict_name(verdict));
    add_rules(json_add_array(answer, "rules"), report,
              verdict == MODREF_WARN ? MODREF_WARNING : MODREF_ERROR);
    add_rules(json_add_array(answer, "notes"), report, MODREF_NOTE);
    if (error)
        json_add_string(answer, "error", error);
    json_add_shared(answer, "result", report ? report->job.result : reading.result);
    call->json = true;
    if (!call->job.failed)
        show_json(call, NULL, answer);
    fflush(stdout);
    modref_report_free(whole);
    job_end(&reading);
}

/* False at the end of the input. What lies past the limit is dropped, so it is no JSON. */
static bool read_line(char *line, size_t *size)
{
    int byte = EOF;
    for (*size = 0; (byte = getchar()) != EOF && byte != '\n';)
        if (*size < LONGEST_REQUEST)
            line[(*size)++] = (char)byte;
    return byte != EOF || *size > 0;
}

/* Even a line that is no request gets an answer, or the later ones would be out of step. */
static void answer_lines(struct invocation *call)
{
    char *line = arena_alloc(&call->job.arena, LONGEST_REQUEST, 1);
    for (size_t size; line && !call->job.failed && read_line(line, &size);) {
        struct arena scratch = {.job = &call->job};
        struct json_fault fault;
        answer_request(call, &scratch, json_parse(&scratch, line, size, &fault));
        arena_clear(&scratch);
    }
}

static void run(struct invocation *call)
{
    if (call->operands.count == 0)
        answer_lines(call);
    for (size_t i = 0; i < call->operands.count && !call->job.failed; i++) {
        struct arena scratch = {.job = &call->job};
        const cJSON *request = json_load(&scratch, call->operands.items[i], LONGEST_REQUEST);
        if (request)
            answer_request(call, &scratch, request);
        arena_clear(&scratch);
    }
}

const struct command answer_command = {
    .name = "answer",
    .operands = "[REQUEST...]",
    .summary = "Answer requests of the conformance runner: files, or else lines of the input.",
    .most_operands = ANY_NUMBER,
    .run = run,
};
