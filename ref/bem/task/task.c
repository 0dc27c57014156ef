/* Reading an export task (spec/bem-tasks.md 1 and 3). */
#include "bem/task/task.h"

#include "core/json_write.h"

bool bem_is_task(const cJSON *json)
{
    return json_says(json, "kind", BEM_TASK_KIND);
}

/* bem-tasks.md 1: a path is absolute, or relative to the file that holds it. */
static const char *path_beside(struct case_finder *finder, const char *beside, const char *written)
{
    struct arena *arena = finder->arena;
    return path_in_any_case(finder, path_from(arena, path_folder(arena, beside), written));
}

const char *task_locate(struct task_work *work, struct field field, const char *beside)
{
    const char *written = read_string(field);
    const char *path = written ? path_beside(&work->finder, beside, written) : NULL;
    if (!path || file_facts(path).kind == FILE_REGULAR)
        return path;
    report_field(field, BEM_TASK_FILE, "there is no file \"%.200s\"", written);
    return NULL;
}

uint32_t task_add_payload(struct task_work *work, const void *bytes, size_t size)
{
    struct job *job = work->arena->job;
    struct bem_payload *added = bytes ? LIST_ADD(work->arena, work->payloads) : NULL;
    if (added)
        *added = (struct bem_payload){.size = size, .stored = source_from_memory(job, bytes, size)};
    return (uint32_t)work->payloads.count - 1;
}

const uint8_t *task_load_payload(const struct task_work *work, struct arena *arena, const cJSON *id,
                                 size_t *size)
{
    if (!json_is_u32(id) || id->valuedouble >= work->source.payload_count)
        return NULL;
    const struct bem_payload *payload = &work->source.payloads[(uint32_t)id->valuedouble];
    return job_charge_decoded(arena->job, payload->size)
               ? load_binary_file(arena, payload->path, payload->size, size)
               : NULL;
}

/* bem-tasks.md 1: the task's schema is 1, and its mode is pack. */
static bool check_mode(const struct field *task)
{
    struct field schema = member(task, "schema"), recipe = member(task, "recipe");
    const char *mode = read_string(member(task, "mode"));
    if (!json_is_u32(schema.json) || schema.json->valuedouble != 1)
        report_field(schema, BEM_TASK_FORM, "schema is not 1");
    else if (mode && !equal(mode, "pack"))
        job_fail(task->job,
                 "the task's mode is \"%.80s\"; modref runs only tasks whose mode is pack", mode);
    else if (recipe.json && !cJSON_IsNull(recipe.json))
        report_field(recipe, BEM_TASK_FORM, "a task in pack mode has no recipe");
    else
        return mode != NULL;
    return false;
}

/* bem-tasks.md 1: `package` has an id, and may have a name, an author and a version. */
static void check_package(struct field package)
{
    if (!has_exactly(package, KEYS("id", "name", "author", "version"), 1, BEM_TASK_FORM))
        return;
    JSON_FOR_EACH (item, &package) {
        const char *text = read_string(item);
        if (text && !*text)
            report_field(item, BEM_TASK_FORM, "%s is empty", name_of(item));
    }
}

/* bem-tasks.md 1: `output` ends in .bem. It is only offered if it lies in the task's folder. */
static const char *read_output(struct task_work *work, struct field field)
{
    const char *written = read_string(field);
    if (written && !ends_with_ignoring_case(written, ".bem"))
        report_field(field, BEM_TASK_FORM, "the output \"%.200s\" does not end in .bem", written);
    if (!written)
        return NULL;
    struct arena *arena = work->arena;
    const char *path = path_beside(&work->finder, work->task_path, written);
    const char *existing = path;
    while (file_facts(existing).kind == FILE_ABSENT && !path_is_link(existing)) {
        const char *folder = path_folder(arena, existing);
        if (equal(path_name(existing), "..") || strlen(folder) >= strlen(existing))
            return NULL;
        existing = folder;
    }
    bool has_drive = written[0] && written[1] == ':';
    return path_lies_inside(arena, path_folder(arena, work->task_path), existing) &&
                   !(has_drive && equal(existing, "."))
               ? path
               : NULL;
}

static const char *trimmed(struct arena *arena, const char *text, size_t length)
{
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    return copy_text(arena, text, length);
}

/* bem-tasks.md 1: a baseline is an object, or its members as key=value with commas between. */
static void add_baseline(struct arena *arena, cJSON *manifest, struct field given)
{
    if (!cJSON_IsString(given.json)) {
        json_add_copy(manifest, "game_baseline", given.json);
        return;
    }
    cJSON *baseline = json_add_object(manifest, "game_baseline");
    for (const char *pair = given.json->valuestring; *pair; pair += *pair == ',') {
        size_t length = strcspn(pair, ","), key_length = strcspn(pair, "=,");
        const char *key = trimmed(arena, pair, key_length);
        if (key_length == length || json_get(baseline, key) || cJSON_GetArraySize(baseline) == 3) {
            report_field(given, BEM_TASK_FORM,
                         "game_baseline is not three different key=value, with commas between");
            return;
        }
        const char *value = trimmed(arena, pair + key_length + 1, length - key_length - 1);
        uint64_t hotfix;
        if (equal(key, "hotfix") && *value && !*scan_decimal(value, &hotfix))
            json_add_count(baseline, key, hotfix);
        else
            json_add_string(baseline, key, value);
        pair += length;
    }
}

/* bem-tasks.md 3: sliders need two capabilities, and an upgraded project exchanges a third. */
static void add_capabilities(cJSON *manifest, const cJSON *declared, bool upgrades)
{
    const char *const *needed =
        KEYS("body-parameters", "mesh-position-deltas", "composable-options");
    bool is_there[3] = {[2] = !upgrades};
    cJSON *list = json_add_array(manifest, declared->string);
    const cJSON *item;
    cJSON_ArrayForEach (item, declared) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        int index = word_index(name, needed);
        if (index >= 0)
            is_there[index] = true;
        if (!upgrades || !equal(name, "fixed-appearances"))
            json_add_copy(list, NULL, item);
    }
    for (size_t i = 0; i < COUNT_OF(is_there); i++) {
        if (!is_there[i])
            json_add_string(list, NULL, needed[i]);
    }
}

static const char *package_key(const char *key)
{
    return equal(key, "package_id")                                  ? "id"
           : word_index(key, KEYS("name", "author", "version")) >= 0 ? key
                                                                     : "";
}

/* bem-tasks.md 3: members keep their order, and new ones come last. */
static cJSON *apply_task(struct task_work *work, const struct field *task)
{
    const cJSON *source = work->source.manifest, *package = json_get(task->json, "package"), *item;
    struct field baseline = member(task, "game_baseline");
    bool has_baseline = baseline.json && !cJSON_IsNull(baseline.json);
    bool upgrades = work->morphs_path && !json_get(source, "option_groups");
    cJSON *manifest = json_new_object(work->arena);
    cJSON_ArrayForEach (item, source) {
        const char *key = item->string;
        const cJSON *override = json_get(package, package_key(key));
        bool is_dropped =
            (has_baseline && equal(key, "game_baseline")) ||
            (work->morphs_path && word_index(key, KEYS("parameters", "mesh_deformations")) >= 0) ||
            (upgrades && word_index(key, KEYS("appearances", "default_appearance_id")) >= 0);
        if (work->morphs_path && equal(key, "required_capabilities") && cJSON_IsArray(item))
            add_capabilities(manifest, item, upgrades);
        else if (upgrades && equal(key, "meshes"))
            task_upgrade_meshes(work, manifest);
        else if (!is_dropped)
            json_add_copy(manifest, key, override ? override : item);
    }
    cJSON_ArrayForEach (item, package) {
        const char *key = equal(item->string, "id") ? "package_id" : item->string;
        if (!json_get(source, key))
            json_add_copy(manifest, key, item);
    }
    if (work->morphs_path)
        task_add_morphs(work, manifest);
    if (upgrades)
        task_upgrade_appearances(work, manifest);
    if (has_baseline)
        add_baseline(work->arena, manifest, baseline);
    return manifest;
}

static bool read_source(struct task_work *work)
{
    struct job *job = work->arena->job;
    job->member = path_name(work->source_path);
    bool is_read = bem_read_plain_project(&work->source, work->arena, work->source_path);
    job->member = NULL;
    for (uint32_t id = 0; is_read && id < work->source.payload_count; id++) {
        struct bem_payload *added = LIST_ADD(work->arena, work->payloads);
        if (added)
            *added = work->source.payloads[id];
    }
    return is_read && !job->failed;
}

bool bem_read_task(struct bem_project *project, struct arena *arena, const char *path,
                   const cJSON *json)
{
    struct job *job = arena->job;
    uint64_t errors = job->errors;
    struct task_work work = {.arena = arena, .finder = {.arena = arena}, .task_path = path};
    struct field task = field_root(job, json);
    task.rule = BEM_TASK_FORM;
    if (!check_mode(&task))
        return false;
    check_package(member(&task, "package"));
    const char *output = read_output(&work, member(&task, "output"));
    struct field morphs = member(&task, "deformations");
    work.source_path = task_locate(&work, member(&task, "source"), path);
    if (morphs.json && !cJSON_IsNull(morphs.json))
        work.morphs_path = task_locate(&work, morphs, path);
    if (job->errors != errors || !work.source_path || !read_source(&work))
        return false;
    /* bem-tasks.md 3: a morph file is for a project that has no sliders yet. */
    if (work.morphs_path &&
        (cJSON_GetArraySize(json_get(work.source.manifest, "parameters")) ||
         cJSON_GetArraySize(json_get(work.source.manifest, "mesh_deformations")))) {
        report_field(morphs, BEM_TASK_FORM, "the project has parameters or deformations already");
        return false;
    }
    const cJSON *manifest = apply_task(&work, &task);
    *project = (struct bem_project){manifest, work.payloads.items, (uint32_t)work.payloads.count,
                                    path, output};
    return job->errors == errors && !job->failed;
}

static bool is_task_of(struct job *job, const char *path, const char *project)
{
    struct job child;
    job_start_child(&child, job, path);
    const cJSON *json = bem_parse_project_file(&child.arena, path, BEM_TASK_FORM);
    const char *source = cJSON_GetStringValue(json_get(json, "source"));
    /* One that cannot be read counts too, so that its fault is told and its sliders are not lost.
     */
    bool counts = json ? bem_is_task(json) && json_says(json, "mode", "pack") : !project;
    if (counts && project) {
        struct case_finder finder = {.arena = &child.arena};
        const char *own =
            source ? resolve_path(&child.arena, path_beside(&finder, path, source)) : NULL;
        const char *given = resolve_path(&child.arena, project);
        counts = own && given && equal(own, given);
    }
    if (child.lacks_memory)
        job_hand_over(&child, NULL);
    job_end(&child);
    return counts;
}

void bem_find_tasks(struct path_list *tasks, struct arena *arena, const char *folder,
                    const char *project)
{
    struct path_list names = {0};
    folder_list(arena, folder, &names);
    sort_strings(names.paths.items, names.paths.count);
    for (size_t i = 0; i < names.paths.count; i++) {
        const char *name = names.paths.items[i];
        if (!ends_with_ignoring_case(name, BEM_TASK_ENDING) || starts_with(name, "._"))
            continue;
        const char *path = path_join(arena, folder, name);
        if (is_task_of(arena->job, path, project))
            path_list_add(arena, tasks, path);
    }
}
