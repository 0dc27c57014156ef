/* Findings and their places, as the page reads them. */
#include "core/json.h"
#include "viewer/page_data.h"

#include <math.h>

static void put_report(struct json_printer *printer, const void *job)
{
    job_put_json(printer, job, NULL);
}

/* By way of the report, so that they are those of --json. */
void add_findings(struct arena *scratch, cJSON *findings, const struct job *job)
{
    struct json_fault fault;
    const char *text = json_capture(scratch, put_report, job);
    const cJSON *finding, *report = text ? json_parse(scratch, text, strlen(text), &fault) : NULL;
    cJSON_ArrayForEach (finding, json_get(report, "findings"))
        json_add_copy(findings, NULL, finding);
}

/* A byte for each vertex. */
static void add_actor_heat(struct mod_writer *writer, cJSON *maps,
                           const struct fault_location *location, const struct motion *motion,
                           size_t index)
{
    const struct actor *actor =
        &writer->scene->variants.items[location->variant]->actors.items[index];
    struct arena scratch = {.job = writer->arena->job};
    float **heat = fault_heat(&scratch, writer->scene, actor, location, motion);
    for (uint32_t i = 0; heat && i < actor->model->mesh_count; i++) {
        const struct mesh *mesh = &actor->model->meshes[i];
        if (!mesh_is_visible(mesh) || !mesh->submesh_count)
            continue;
        uint8_t *bytes = NEW(&scratch, uint8_t, mesh->vertex_count);
        for (uint32_t vertex = 0; bytes && vertex < mesh->vertex_count; vertex++)
            bytes[vertex] = (uint8_t)lroundf(255 * fminf(heat[i][vertex], 1));
        ADD_BLOB(writer->page, maps, mesh_id(writer->arena, actor, index, i), bytes,
                 mesh->vertex_count);
    }
    arena_clear(&scratch);
}

static void add_heat(struct mod_writer *writer, cJSON *maps, const struct fault_location *location)
{
    const struct figure *variant = writer->scene->variants.items[location->variant];
    struct arena scratch = {.job = writer->arena->job};
    const struct scene_motion *source =
        location->motion == NONE ? NULL : &writer->scene->motions.items[location->motion];
    const struct motion *motion = source ? load_motion(&scratch, source, NULL) : NULL;
    bool is_posed = !source || motion;
    for (size_t i = 0; is_posed && i < variant->actors.count; i++)
        add_actor_heat(writer, maps, location, motion, i);
    arena_clear(&scratch);
}

/* The bone goes by its key, since its number can differ between the selections of a package. */
static void add_site(struct mod_writer *writer, cJSON *entry, const struct fault_location *location)
{
    const struct figure *variant = writer->scene->variants.items[location->variant];
    const struct actor *actor = &variant->actors.items[location->actor];
    const struct skeleton *skeleton = &actor->model->skeleton;
    struct arena scratch = {.job = writer->arena->job};
    const uint32_t *repeats = location->node == NONE ? NULL : name_repeats(&scratch, skeleton);
    add_index(entry, "actor", location->actor);
    if (location->mesh != NONE)
        json_add_string(entry, "mesh", mesh_id(&scratch, actor, location->actor, location->mesh));
    if (repeats) {
        json_add_string(
            entry, "bone",
            track_key(&scratch, skeleton->nodes[location->node].name, repeats[location->node]));
    }
    arena_clear(&scratch);
}

static void add_place(struct mod_writer *writer, cJSON *places,
                      const struct fault_location *location)
{
    if (location->finding == NONE || location->rule == MOTION_MISSING_BASELINE)
        return;
    cJSON *entry = json_add_object(places, NULL);
    add_index(entry, "finding", location->finding);
    json_add_string(entry, "metric", METRIC_NAMES[location->metric]);
    add_index(entry, "variant", writer->page_variants[location->variant]);
    add_index(entry, "selection", location->variant);
    add_index(entry, "motion", location->motion);
    json_add_number(entry, "time", location->time);
    if (location->actor != NONE)
        add_site(writer, entry, location);
    add_heat(writer, json_add_object(entry, "heat"), location);
}

/* A fault that several variants share has one place, but counts for each of them. */
void add_places(struct mod_writer *writer, cJSON *mod, const struct fault_locations *locations)
{
    cJSON *places = json_add_array(mod, "places"), *faults = json_add_array(mod, "faults");
    for (size_t i = 0; locations && writer->page_variants && i < locations->locations.count; i++) {
        const struct fault_location *location = &locations->locations.items[i];
        add_place(writer, places, location);
        if (!is_open_finding(writer->scene->arena->job, location))
            continue;
        cJSON *fault = json_add_object(faults, NULL);
        add_index(fault, "variant", writer->page_variants[location->variant]);
        json_add_string(fault, "severity", severity_name(RULES[location->rule].severity));
    }
}
