/* A frame of playback as JSON (spec/schemas/drive.schema.json). */
#include "core/json_write.h"
#include "runtime/drivers/session.h"

static void add_material_value(cJSON *parent, const char *key, modref_material_kind kind,
                               const float value[4])
{
    if (kind == MODREF_MATERIAL_KEYWORD)
        json_add_bool(parent, key, value[0] != 0);
    else if (kind == MODREF_MATERIAL_COLOR)
        json_add_f32s(parent, key, value, 4);
    else
        json_add_f32(parent, key, value[0]);
}

static void add_outputs(cJSON *outputs, const struct bem_package *package,
                        const struct driver_run *run)
{
    for (uint32_t i = 0; i < run->driver->binding_count; i++) {
        const struct bem_binding *binding = &run->driver->bindings[i];
        if (binding->kind == BIND_MORPH) {
            const struct bem_parameter *parameter = &package->parameters[binding->parameter];
            json_add_count(outputs, NULL, binding_tick(binding, parameter, run->shown.value));
        } else {
            float value[4];
            binding_material_value(binding, run->shown.value, value);
            add_material_value(outputs, NULL, binding_material_kind(binding), value);
        }
    }
}

static void add_driver(cJSON *json, const struct bem_package *package, const struct driver_run *run)
{
    json_add_string(json, "id", run->shown.id);
    json_add_string(json, "state", DRIVER_STATE_NAMES[run->shown.state]);
    json_add_f64(json, "phase", run->shown.phase);
    json_add_f32(json, "speed", run->speed);
    if (driver_delivers(run)) {
        json_add_f32(json, "value", run->shown.value);
        add_outputs(json_add_array(json, "outputs"), package, run);
    } else {
        json_add_null(json, "value");
        json_add_null(json, "outputs");
    }
    const struct bem_sound *sound = &run->driver->sound;
    if (sound->payload != NONE) {
        cJSON *heard = json_add_object(json, "sound");
        json_add_bool(heard, "playing", run->shown.state == MODREF_PLAYING);
        json_add_f32(heard, "gain", sound->gain);
        json_add_bool(heard, "loop", sound->loop);
        json_add_f32(heard, "offset_seconds", sound->offset_seconds);
    }
}

static void add_write(cJSON *json, const modref_material_write *write)
{
    json_add_count(json, "target", write->target);
    json_add_count(json, "material_slot", write->material_slot);
    json_add_string(json, "name", write->name);
    add_material_value(json, "value", write->kind, write->value);
    json_add_bool(json, "restores", write->restores);
}

struct totals {
    uint64_t touched, game, needed;
};

static void add_mesh(cJSON *json, const struct driven_mesh *mesh, struct frame_style style,
                     struct totals *totals)
{
    const struct live_morph *morph = &mesh->morph;
    uint64_t game[] = {[MODREF_UPLOAD_CHANNEL] = game_upload_bytes(mesh, MODREF_UPLOAD_CHANNEL),
                       [MODREF_UPLOAD_BYTE_RANGE] =
                           game_upload_bytes(mesh, MODREF_UPLOAD_BYTE_RANGE)};
    json_add_count(json, "mesh", mesh->index);
    json_add_count(json, "vertices", morph->vertex_count);
    json_add_count(json, "touched", morph->touched);
    json_add_count(json, "changed", morph->changed);
    cJSON *spent = json_add_object(json, "game_bytes");
    json_add_count(spent, "channel", game[MODREF_UPLOAD_CHANNEL]);
    json_add_count(spent, "byte_range", game[MODREF_UPLOAD_BYTE_RANGE]);
    json_add_count(json, "needed_bytes", needed_upload_bytes(mesh));
    totals->touched += morph->touched;
    totals->game += game[style.path];
    totals->needed += needed_upload_bytes(mesh);

    float *positions =
        style.positions ? json_add_vectors(json, "positions", morph->vertex_count) : NULL;
    for (uint32_t vertex = 0; positions && vertex < morph->vertex_count; vertex++) {
        for (size_t axis = 0; axis < 3; axis++)
            *positions++ = load_f32(morph_position(morph, vertex) + 4 * axis);
    }
}

static void add_host(cJSON *json, const struct driver_host *host, struct frame_style style,
                     struct totals *totals)
{
    const struct driven_model *model = host ? host->model : NULL;
    json_add_string(json, "host", model ? model->selection->package->package_id : NULL);
    cJSON *drivers = json_add_array(json, "drivers");
    cJSON *materials = json_add_array(json, "materials"), *meshes = json_add_array(json, "meshes");
    if (!model)
        return;
    for (uint32_t i = 0; i < model->player.count; i++)
        add_driver(json_add_object(drivers, NULL), model->selection->package,
                   &model->player.runs[i]);
    for (size_t i = 0; i < model->materials.write_count; i++)
        add_write(json_add_object(materials, NULL), &model->materials.writes[i]);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        add_mesh(json_add_object(meshes, NULL), &model->meshes[i], style, totals);
}

void describe_frame(cJSON *frame, const struct drive_session *session, struct frame_style style)
{
    struct totals totals = {0};
    json_add_count(frame, "frame", session->frames - 1);
    json_add_f32(frame, "time", (float)session->time);
    json_add_f32(frame, "dt", session->last_seconds);
    add_host(frame, session->host, style, &totals);
    if (session->released)
        add_host(json_add_object(frame, "released"), session->released, style, &totals);
    json_add_count(frame, "touched_vertices", totals.touched);
    cJSON *upload = json_add_object(frame, "upload_bytes");
    json_add_count(upload, "game", totals.game);
    json_add_count(upload, "needed", totals.needed);
}
