/* `load` reads a file. So that a dry run is judged as a real one is, it is given a binary package
 * that exists only as a source: a new front, and behind it the payloads as they are stored. */
#include "repair/retarget/state.h"

#include "bem/writer.h"
#include "runtime/load/game.h"

struct spliced {
    const struct bem_container *container;
    uint8_t *front;
    uint64_t *starts; /* of each payload, and then the end */
};

static bool read_spliced(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const struct spliced *spliced = source->origin;
    struct source piece = source_from_memory(source->job, spliced->front, spliced->starts[0]);
    uint8_t *bytes = buffer;
    uint64_t start = 0;
    for (uint32_t next = 0; size; next++) {
        if (offset < spliced->starts[next]) {
            size_t step = (size_t)MIN(size, spliced->starts[next] - offset);
            if (!source_read(&piece, offset - start, bytes, step))
                return job_fail(source->job, "the package can no longer be read");
            bytes += step;
            offset += step;
            size -= step;
        }
        start = spliced->starts[next];
        if (next < spliced->container->payload_count)
            piece = spliced->container->payloads[next].stored;
    }
    return true;
}

static bool open_spliced(const struct game_setup *setup, struct source *source, struct arena *arena,
                         const char *path)
{
    (void)path;
    const struct spliced *spliced = setup->user;
    *source = (struct source){arena->job, spliced->starts[spliced->container->payload_count],
                              read_spliced, spliced, 0};
    return true;
}

static bool splice(struct spliced *spliced, struct retargeting *work)
{
    struct bem_container container = work->package->container;
    json_remove(work->manifest, "format_version");
    container.minor =
        MAX(container.minor, work->has_aliases ? BEM_CAPABILITY_MINORS[CAP_BONE_ALIASES] : 0);
    container.manifest_text = json_print(work->arena, work->manifest);
    if (!container.manifest_text)
        return false;
    container.manifest_size = strlen(container.manifest_text);
    *spliced = (struct spliced){&work->package->container,
                                NEW(work->arena, uint8_t, bem_front_size(&container)),
                                NEW(work->arena, uint64_t, container.payload_count + 1)};
    if (work->job->failed)
        return false;
    spliced->starts[0] = bem_front_size(&container);
    for (uint32_t id = 0; id < container.payload_count; id++) {
        const struct bem_payload *payload = &container.payloads[id];
        bem_put_entry(spliced->front, &container, id, payload->compressed, spliced->starts[id],
                      payload->stored.size);
        spliced->starts[id + 1] = spliced->starts[id] + payload->stored.size;
    }
    bem_put_header(spliced->front, &container, spliced->starts[container.payload_count]);
    return true;
}

/* The writer has told what holds of the package alone, and the result lists the open checks. */
static bool is_news(const struct finding *finding)
{
    return finding->shown.severity == MODREF_ERROR ||
           (finding->shown.severity == MODREF_WARNING && finding->rule != RUNTIME_UNDECIDED &&
            finding->rule != RUNTIME_BASELINE_OLDER && finding->rule != RUNTIME_MATCH_UNLISTED &&
            starts_with(finding->shown.rule, "runtime."));
}

static void pass_on(struct job *job, const struct finding *finding, enum bem_platform platform)
{
    const modref_finding *shown = &finding->shown;
    const char *advice = advises_retarget(shown)
                             ? "names do not settle this, so export the package again; where the "
                               "world and UI models differ, give each a resource of its own"
                             : copy_string(&job->arena, shown->advice);
    modref_finding *copy =
        report(job, finding->rule, at_pointer("%s", shown->pointer ? shown->pointer : ""),
               "once it is retargeted, on %s: %s", BEM_PLATFORM_NAMES[platform], shown->message);
    copy->advice = advice;
    copy->game_message = NULL;
    copy->selection = shown->selection ? copy_string(&job->arena, shown->selection) : NULL;
    if (copy != &job->discarded.shown)
        settle_finding(job, copy);
}

static void load_on(struct retargeting *work, const struct spliced *spliced,
                    enum bem_platform platform, cJSON *json)
{
    struct job trial, *jobs = &trial;
    job_start_child(&trial, work->job, "package.bem");
    struct saved_settings settings = {0};
    struct game_setup setup;
    if (game_setup_init(&setup, &trial, work->profiles, BEM_PLATFORM_NAMES[platform], "both") &&
        settings_add_package(&settings, &trial.arena, trial.label)) {
        setup.open = open_spliced;
        setup.user = spliced;
        struct named_packages named = {.setup = &setup, .packages = &settings.packages};
        admit_packages(&named, &jobs, &trial.arena);
        if (!trial.failed)
            predict_package(&named, 0);
    }
    for (size_t i = 0; i < trial.findings.count && !trial.failed; i++) {
        if (is_news(&trial.findings.items[i]))
            pass_on(work->job, &trial.findings.items[i], platform);
    }
    json_add_string(json, "platform", BEM_PLATFORM_NAMES[platform]);
    json_add_copy(json, "outcome", json_get(trial.result, "outcome"));
    json_add_copy(json, "undecided", json_get(trial.result, "undecided"));
    const char *outcome = cJSON_GetStringValue(json_get(json, "outcome"));
    if (outcome && equal(outcome, "undecided") && !work->is_partial) {
        leave_unchecked(work, AT_ROOT, RULES[RUNTIME_UNDECIDED].advice,
                        "the profile cannot tell whether all of the result loads");
    }
    job_end_child(&trial, NULL);
}

bool loads_in_game(struct retargeting *work)
{
    struct spliced spliced;
    uint64_t errors = work->job->errors;
    cJSON *loads = json_add_array(work->job->result, "loads");
    if (!splice(&spliced, work))
        return false;
    for (enum bem_platform platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        if (work->platforms[platform])
            load_on(work, &spliced, platform, json_add_object(loads, NULL));
    }
    return work->job->errors == errors && !work->job->failed;
}
