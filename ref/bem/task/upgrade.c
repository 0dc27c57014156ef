/* A 1.0 project in the form of 1.1, since sliders need that (spec/bem-tasks.md 3). */
#include "bem/task/task.h"
#include "core/json_write.h"

#define GROUP "appearance"

static cJSON *add_without(cJSON *list, const cJSON *object, const char *const *dropped)
{
    cJSON *copy = json_add_object(list, NULL);
    const cJSON *item;
    cJSON_ArrayForEach (item, object) {
        if (word_index(item->string, dropped) < 0)
            json_add_copy(copy, item->string, item);
    }
    return copy;
}

static struct field source_member(const struct task_work *work, struct field *root, const char *key)
{
    work->arena->job->member = path_name(work->source_path);
    *root = field_root(work->arena->job, work->source.manifest);
    root->rule = BEM_TASK_SOURCE;
    return member(root, key);
}

static bool is_array(struct field field)
{
    return is_list(field, 0, ANY_LENGTH, BEM_TASK_SOURCE);
}

/* Each draw takes its slice of the mesh's indices as a payload. */
static void add_draws(struct task_work *work, cJSON *list, const struct field *mesh)
{
    struct field draws = member(mesh, "draws"), id = member(mesh, "indices");
    size_t size = 0;
    uint32_t width, start, count;
    const uint8_t *indices = task_load_payload(work, work->arena, id.json, &size);
    if (!indices)
        report_field(id, BEM_TASK_SOURCE, "indices names no payload");
    if (!indices || !read_u32(member(mesh, "index_size"), &width) || !is_array(draws))
        return;
    JSON_FOR_EACH (draw, &draws) {
        if (!is_object(draw) || !read_u32(member(&draw, "start"), &start) ||
            !read_u32(member(&draw, "count"), &count))
            continue;
        if (!width || !count || (uint64_t)start + count > size / width) {
            report_field(draw, BEM_TASK_SOURCE, "the draw is no part of the mesh's indices");
        } else if (job_charge_decoded(draw.job, (uint64_t)count * width)) {
            json_add_count(
                add_without(list, draw.json, KEYS("start", "indices")), "indices",
                task_add_payload(work, indices + (size_t)start * width, (size_t)count * width));
        }
    }
}

void task_upgrade_meshes(struct task_work *work, cJSON *manifest)
{
    struct field root, meshes = source_member(work, &root, "meshes");
    cJSON *list = json_add_array(manifest, "meshes");
    if (is_array(meshes)) {
        JSON_FOR_EACH (mesh, &meshes) {
            if (!is_object(mesh))
                continue;
            cJSON *copy = add_without(list, mesh.json, KEYS("indices", "index_count", "draws"));
            add_draws(work, json_add_array(copy, "draws"), &mesh);
        }
    }
    work->arena->job->member = NULL;
}

/* Each operation of an appearance becomes a candidate of its component. */
static void add_candidates(cJSON *const *by_target, uint32_t targets,
                           const struct field *appearance)
{
    struct field operations = member(appearance, "components");
    if (!is_array(operations))
        return;
    JSON_FOR_EACH (operation, &operations) {
        uint32_t target = is_object(operation) ? read_index(member(&operation, "target"), targets,
                                                            "component", BEM_TASK_SOURCE)
                                               : NONE;
        if (target == NONE)
            continue;
        cJSON *candidate = add_without(by_target[target], operation.json, KEYS("target", "when"));
        cJSON *equality = json_add_array(json_add_object(candidate, "when"), "eq");
        json_add_string(equality, NULL, GROUP);
        json_add_copy(equality, NULL, json_get(appearance->json, "id"));
    }
}

/* The appearances become the choices of one group, which has the name that upstream gives it. */
void task_upgrade_appearances(struct task_work *work, cJSON *manifest)
{
    struct field root, appearances = source_member(work, &root, "appearances");
    cJSON *group = json_add_object(json_add_array(manifest, "option_groups"), NULL);
    json_add_string(group, "id", GROUP);
    json_add_string(group, "name", "外观");
    json_add_copy(group, "default", json_get(root.json, "default_appearance_id"));
    cJSON *choices = json_add_array(group, "choices"),
          *rules = json_add_array(manifest, "component_rules");
    uint32_t targets =
        (uint32_t)cJSON_GetArraySize(json_get(json_get(root.json, "target"), "components"));
    cJSON **by_target = NEW(work->arena, cJSON *, targets);
    for (uint32_t target = 0; by_target && target < targets; target++) {
        cJSON *rule = json_add_object(rules, NULL);
        json_add_count(rule, "target", target);
        by_target[target] = json_add_array(rule, "candidates");
    }
    if (by_target && is_array(appearances)) {
        JSON_FOR_EACH (appearance, &appearances) {
            if (!is_object(appearance))
                continue;
            add_without(choices, appearance.json, KEYS("components"));
            add_candidates(by_target, targets, &appearance);
        }
    }
    work->arena->job->member = NULL;
}
