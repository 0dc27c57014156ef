#include "api/report.h"
#include "runtime/drivers/model.h"

/* The handle is the model under another name. */
struct modref_drivers {
    struct driven_model model;
};

modref_report *modref_drive(const modref_input *input, modref_upload_path path,
                            const modref_options *options, modref_drivers **drivers)
{
    modref_report *report = report_new(options, input->path);
    *drivers = NULL;
    if (report) {
        struct job *job = &report->job;
        *drivers = (modref_drivers *)driven_load(&job->arena, input, job->options.selection, path);
    }
    return report;
}

bool modref_drivers_control(modref_drivers *drivers, const char *id, modref_control control)
{
    struct driver_run *run = player_find(&drivers->model.player, id);
    if (run)
        driver_control(run, control);
    return run != NULL;
}

bool modref_drivers_set_speed(modref_drivers *drivers, const char *id, uint32_t per_mille)
{
    struct driver_run *run = player_find(&drivers->model.player, id);
    if (run)
        driver_set_speed(run, per_mille);
    return run != NULL;
}

void modref_drivers_step(modref_drivers *drivers, float seconds)
{
    driven_step(&drivers->model, seconds);
}

const modref_driver *modref_drivers_at(const modref_drivers *drivers, size_t index)
{
    const struct player *player = &drivers->model.player;
    return index < player->count ? &player->runs[index].shown : NULL;
}

const modref_material_write *modref_drivers_write(const modref_drivers *drivers, size_t index)
{
    const struct driven_materials *materials = &drivers->model.materials;
    return index < materials->write_count ? &materials->writes[index] : NULL;
}

const modref_upload *modref_drivers_upload(const modref_drivers *drivers, uint32_t target)
{
    const struct driven_mesh *mesh = driven_component(&drivers->model, target);
    return mesh ? &mesh->morph.upload : NULL;
}
