/* From a morph file to parameters, channels and delta payloads (spec/bem-tasks.md 2). */
#include "bem/deform.h"
#include "bem/task/task.h"
#include "core/json_write.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* One frame while its records are gathered. */
struct gathering {
    struct task_work *work;
    struct arena scratch;
    const cJSON *mesh; /* of the source */
    uint32_t vertex_count;
    LIST(struct bem_delta) deltas;
};

/* bem-tasks.md 2: a delta is finite as an f32. */
static bool add_delta(struct gathering *frame, struct field place, uint32_t vertex,
                      const double offset[3])
{
    if (!(fabs(offset[0]) <= FLT_MAX && fabs(offset[1]) <= FLT_MAX && fabs(offset[2]) <= FLT_MAX)) {
        report_field(place, BEM_TASK_MORPHS, "the delta of vertex %" PRIu32 " is not finite",
                     vertex);
        return false;
    }
    struct bem_delta *delta = LIST_ADD(&frame->scratch, frame->deltas);
    if (delta)
        *delta = (struct bem_delta){vertex, {(float)offset[0], (float)offset[1], (float)offset[2]}};
    return delta != NULL;
}

static bool read_numbers(const cJSON *array, double *numbers, int count)
{
    const cJSON *item = cJSON_IsArray(array) ? array->child : NULL;
    for (; count > 0 && item && cJSON_IsNumber(item); count--, item = item->next)
        *numbers++ = item->valuedouble;
    return !count && !item;
}

/* bem-tasks.md 2: a data file lies below the folder of the task, the project or the morph file. */
static const char *locate_data(struct task_work *work, struct field field)
{
    const char *path = task_locate(work, field, work->morphs_path);
    const char *const owners[] = {work->morphs_path, work->task_path, work->source_path};
    for (size_t i = 0; path && i < COUNT_OF(owners); i++) {
        if (path_lies_inside(work->arena, path_folder(work->arena, owners[i]), path))
            return job_charge_decoded(field.job, file_facts(path).size) ? path : NULL;
    }
    if (path) {
        report_field(
            field, BEM_TASK_FILE,
            "\"%.200s\" lies outside the folders of the task, the project and the morph file",
            field.json->valuestring);
    }
    return NULL;
}

static const cJSON *load_array(struct gathering *frame, struct field field, const char *path)
{
    const cJSON *json =
        path ? bem_parse_project_file(&frame->scratch, path, BEM_TASK_MORPHS) : NULL;
    if (json && !cJSON_IsArray(json))
        report_field(field, BEM_TASK_MORPHS, "%s holds no array", path_name(path));
    return cJSON_IsArray(json) ? json : NULL;
}

/* bem-tasks.md 2: `deltas` is an array of [vertex, dx, dy, dz], or names a file of one. */
static bool gather_deltas(struct gathering *frame, struct field field)
{
    const cJSON *record, *records = cJSON_IsArray(field.json)
                                        ? field.json
                                        : load_array(frame, field, locate_data(frame->work, field));
    cJSON_ArrayForEach (record, records) {
        double numbers[4];
        if (!read_numbers(record, numbers, 4) || !json_is_u32(record->child) ||
            numbers[0] >= frame->vertex_count) {
            report_field(
                field, BEM_TASK_MORPHS,
                "record %zu is not [vertex, dx, dy, dz] with one of the mesh's %s vertices",
                frame->deltas.count, grouped(frame->vertex_count));
            return false;
        }
        if (!add_delta(frame, field, (uint32_t)numbers[0], numbers + 1))
            return false;
    }
    return records != NULL;
}

struct base_positions {
    const uint8_t *bytes;
    size_t stride;
};

/* `bytes` is NULL unless the mesh has three f32 for each vertex. */
static struct base_positions find_base(struct gathering *frame)
{
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, json_get(frame->mesh, "attributes")) {
        double row[5];
        if (!read_numbers(attribute, row, 5) || row[0] != BEM_POSITION || row[1] != BEM_F32 ||
            row[2] != 3 || row[3] < 0 || row[3] >= BEM_MAX_STREAMS)
            continue;
        const cJSON *stream = cJSON_GetArrayItem(json_get(frame->mesh, "streams"), (int)row[3]);
        const cJSON *stride = json_get(stream, "stride");
        size_t size = 0;
        const uint8_t *bytes =
            task_load_payload(frame->work, &frame->scratch, json_get(stream, "payload"), &size);
        if (bytes && frame->vertex_count && json_is_u32(stride) && row[4] >= 0 &&
            row[4] + 12 <= stride->valuedouble &&
            stride->valuedouble * frame->vertex_count <= (double)size)
            return (struct base_positions){bytes + (size_t)row[4], (size_t)stride->valuedouble};
        break;
    }
    return (struct base_positions){0};
}

/* bem-tasks.md 2: a .json file has a triple for each vertex; any other has three f32. */
static double *read_targets(struct gathering *frame, struct field field, const char *path)
{
    size_t count = 3 * (size_t)frame->vertex_count, size = (size_t)file_facts(path).size;
    double *targets = NEW(&frame->scratch, double, count);
    bool fits = size == 4 * count;
    if (!targets)
        return NULL;
    if (ends_with_ignoring_case(path, ".json")) {
        const cJSON *triples = load_array(frame, field, path), *triple;
        if (!triples)
            return NULL;
        size_t next = 0;
        fits = (size_t)cJSON_GetArraySize(triples) == frame->vertex_count;
        cJSON_ArrayForEach (triple, triples)
            fits = fits && read_numbers(triple, &targets[3 * next++], 3);
    } else if (fits) {
        const uint8_t *bytes = load_binary_file(&frame->scratch, path, size, &size);
        fits = bytes && size == 4 * count;
        for (size_t i = 0; fits && i < count; i++)
            targets[i] = load_f32(bytes + 4 * i);
    }
    if (!fits) {
        report_field(field, BEM_TASK_MORPHS,
                     "%s does not have three numbers for each of the mesh's %s vertices",
                     path_name(path), grouped(frame->vertex_count));
    }
    return fits ? targets : NULL;
}

/* bem-tasks.md 2: each vertex that is not exactly at its base gives target - base, in f64. */
static bool gather_targets(struct gathering *frame, struct field field)
{
    const char *path = locate_data(frame->work, field);
    struct base_positions base = path ? find_base(frame) : (struct base_positions){0};
    if (path && !base.bytes)
        report_field(field, BEM_TASK_SOURCE,
                     "the project's mesh has no position of three f32 for each vertex");
    const double *targets = base.bytes ? read_targets(frame, field, path) : NULL;
    for (uint32_t vertex = 0; targets && vertex < frame->vertex_count; vertex++) {
        double offset[3];
        for (size_t axis = 0; axis < 3; axis++)
            offset[axis] = targets[3 * (size_t)vertex + axis] -
                           load_f32(base.bytes + vertex * base.stride + 4 * axis);
        if ((offset[0] != 0 || offset[1] != 0 || offset[2] != 0) &&
            !add_delta(frame, field, vertex, offset))
            return false;
    }
    return targets != NULL;
}

static int compare_vertices(const void *a, const void *b)
{
    uint32_t left = ((const struct bem_delta *)a)->vertex,
             right = ((const struct bem_delta *)b)->vertex;
    return (left > right) - (left < right);
}

/* bem-tasks.md 2: records are sorted by vertex, and none repeats. The payload is of bem.md 9.3. */
static void add_data_frame(struct gathering *frame, struct field place, cJSON *json)
{
    size_t count = frame->deltas.count;
    if (count)
        qsort(frame->deltas.items, count, sizeof *frame->deltas.items, compare_vertices);
    const char *header = format_string(
        &frame->scratch, "{\"count\":%zu,\"encoding\":\"" BEM_DELTA_ENCODING "\"}", count);
    size_t length = strlen(header), size = 4 + length + count * BEM_DELTA_RECORD_SIZE;
    uint8_t *bytes = NEW(frame->work->arena, uint8_t, size);
    if (!bytes)
        return;
    store_u32(bytes, (uint32_t)length);
    memcpy(bytes + 4, header, length); /* NOLINT(bugprone-not-null-terminated-result) */
    for (size_t i = 0; i < count; i++) {
        const struct bem_delta *delta = &frame->deltas.items[i];
        uint8_t *record = bytes + 4 + length + i * BEM_DELTA_RECORD_SIZE;
        if (i > 0 && delta->vertex == delta[-1].vertex)
            report_field(place, BEM_TASK_MORPHS, "vertex %" PRIu32 " has two deltas",
                         delta->vertex);
        store_u32(record, delta->vertex);
        for (size_t axis = 0; axis < 3; axis++)
            store_f32(record + 4 + 4 * axis, delta->offset[axis]);
    }
    json_add_count(json, "payload", task_add_payload(frame->work, bytes, size));
    json_add_count(json, "count", count);
    json_add_string(json, "encoding", BEM_DELTA_ENCODING);
}

/* bem-tasks.md 2: a frame has a value and exactly one of the four other keys. */
static void add_frame(struct gathering *frame, struct field field, cJSON *frames)
{
    if (!has_exactly(field, KEYS("value", "neutral", "deltas", "target_positions", "efmi"), 1,
                     BEM_TASK_MORPHS))
        return;
    struct field deltas = member(&field, "deltas"), targets = member(&field, "target_positions");
    if (field_size(&field) != 2) {
        report_field(field, BEM_TASK_MORPHS,
                     "the frame needs exactly one of neutral, deltas and target_positions");
    } else if (json_get(field.json, "efmi")) {
        job_fail(field.job,
                 "a frame of %s is bound to an EFMI mod, which only upstream's tool reads",
                 field.job->member);
    } else if (!deltas.json && !targets.json) {
        json_add_copy(frames, NULL, field.json);
    } else if (deltas.json ? gather_deltas(frame, deltas) : gather_targets(frame, targets)) {
        cJSON *json = json_add_object(frames, NULL);
        json_add_copy(json, "value", json_get(field.json, "value"));
        add_data_frame(frame, field, json);
    }
}

static void add_channel(struct task_work *work, struct field channel, cJSON *channels)
{
    const cJSON *meshes = json_get(work->source.manifest, "meshes");
    struct field frames = member(&channel, "frames");
    if (!has_exactly(channel, KEYS("mesh", "parameter", "frames"), 3, BEM_TASK_MORPHS))
        return;
    uint32_t index = read_index(member(&channel, "mesh"), (uint32_t)cJSON_GetArraySize(meshes),
                                "mesh", BEM_TASK_MORPHS);
    if (index == NONE || !is_list(frames, 0, ANY_LENGTH, BEM_TASK_MORPHS))
        return;
    const cJSON *mesh = cJSON_GetArrayItem(meshes, (int)index),
                *count = json_get(mesh, "vertex_count");
    cJSON *json = json_add_object(channels, NULL);
    json_add_count(json, "mesh", index);
    json_add_copy(json, "parameter", json_get(channel.json, "parameter"));
    cJSON *list = json_add_array(json, "frames");
    JSON_FOR_EACH (item, &frames) {
        struct gathering frame = {work,
                                  {.job = channel.job},
                                  mesh,
                                  .vertex_count =
                                      json_is_u32(count) ? (uint32_t)count->valuedouble : 0};
        add_frame(&frame, item, list);
        arena_clear(&frame.scratch);
    }
}

/* bem-tasks.md 2: a morph file has exactly its schema, its kind, parameters and channels. */
static void add_morphs(struct task_work *work, struct field root, cJSON *manifest)
{
    struct field schema = member(&root, "schema"), channels = member(&root, "mesh_deformations");
    if (!has_exactly(root, KEYS("schema", "kind", "parameters", "mesh_deformations"), 4,
                     BEM_TASK_MORPHS) ||
        read_word(member(&root, "kind"), KEYS("bem-position-morphs"), BEM_TASK_MORPHS) == NONE ||
        !is_list(channels, 0, ANY_LENGTH, BEM_TASK_MORPHS))
        return;
    if (!json_is_u32(schema.json) || schema.json->valuedouble != 1)
        report_field(schema, BEM_TASK_MORPHS, "schema is not 1");
    json_add_copy(manifest, "parameters", json_get(root.json, "parameters"));
    cJSON *list = json_add_array(manifest, "mesh_deformations");
    JSON_FOR_EACH (channel, &channels)
        add_channel(work, channel, list);
}

void task_add_morphs(struct task_work *work, cJSON *manifest)
{
    struct job *job = work->arena->job;
    job->member = path_name(work->morphs_path);
    struct field root =
        field_root(job, bem_parse_project_file(work->arena, work->morphs_path, BEM_TASK_MORPHS));
    root.rule = BEM_TASK_MORPHS;
    if (root.json)
        add_morphs(work, root, manifest);
    job->member = NULL;
}
