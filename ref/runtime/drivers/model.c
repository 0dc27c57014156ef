#include "runtime/drivers/model.h"

#include "bem/decode.h"
#include "bem/payload.h"
#include "runtime/drivers/reach.h"

/* A channel that no driver binds only ever needs the frames around its slider. */
static bool may_have_weight(const struct bem_channel *channel, const struct bem_frame *frame,
                            const uint32_t *ticks, const uint16_t *of_parameters)
{
    if (of_parameters[channel->parameter])
        return true;
    struct bem_weighted_frame weighted[2] = {{0}};
    bem_weigh_frames(channel, ticks[channel->parameter], weighted);
    return weighted[0].frame == frame || weighted[1].frame == frame;
}

static const struct bem_delta *const *load_frames(struct arena *arena,
                                                  const struct bem_selection *selection,
                                                  const struct bem_mesh *mesh,
                                                  const uint16_t *of_parameters)
{
    LIST(const struct bem_delta *) frames = {0};
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        for (uint32_t k = 0; k < channel->frame_count; k++) {
            const struct bem_frame *frame = &channel->frames[k];
            const struct bem_delta **deltas = LIST_ADD(arena, frames);
            if (!deltas)
                return NULL;
            if (may_have_weight(channel, frame, selection->ticks, of_parameters))
                *deltas = load_frame_deltas(selection->package, arena, channel, frame);
        }
    }
    return frames.items;
}

static void open_mesh(struct driven_model *model, struct arena *arena, uint32_t index,
                      const uint16_t *of_parameters, modref_upload_path path)
{
    struct bem_package *package = model->selection->package;
    const struct bem_mesh *mesh = &package->meshes[index];
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    const struct bem_stream *stream = &mesh->streams[position->stream];
    struct arena scratch = {.job = arena->job};
    struct morph_source source = {.vertex_count = mesh->vertex_count,
                                  .stride = stream->stride,
                                  .offset = position->offset,
                                  .channels = mesh->channels.items,
                                  .channel_count = mesh->channels.count};
    source.deltas = load_frames(&scratch, model->selection, mesh, of_parameters);
    source.stream = bem_load_payload(&package->container, &scratch, stream->payload);
    struct driven_mesh *driven = &model->meshes[model->mesh_count++];
    driven->index = index;
    if (source.deltas && source.stream && morph_open(&driven->morph, arena, &source, path)) {
        driven->morph.upload.stream = position->stream;
        morph_update(&driven->morph, model->ticks);
    }
    arena_clear(&scratch);
}

struct driven_model *driven_open(struct arena *arena, const struct bem_selection *selection,
                                 modref_upload_path path)
{
    const struct bem_package *package = selection->package;
    struct driven_model *model = NEW(arena, struct driven_model, 1);
    if (!model)
        return NULL;
    model->selection = selection;
    player_start(&model->player, package->drivers, package->driver_count);
    model->ticks = NEW(arena, uint32_t, package->parameter_count);
    model->is_driven = NEW(arena, bool, package->parameter_count);
    const uint16_t *of_parameters = drivers_of_parameters(arena, package);
    bool *moves = meshes_in_use(arena, selection);
    if (!materials_open(&model->materials, arena, selection))
        return NULL;
    for (uint32_t i = 0; i < package->parameter_count; i++)
        model->ticks[i] = selection->ticks[i];

    uint32_t count = 0;
    for (uint32_t i = 0; i < package->mesh_count; i++) {
        moves[i] = moves[i] && drivers_of_mesh(&package->meshes[i], of_parameters);
        count += moves[i];
    }
    model->meshes = NEW(arena, struct driven_mesh, count);
    uint64_t errors = arena->job->errors;
    for (uint32_t i = 0; i < package->mesh_count && !arena->job->failed; i++) {
        if (moves[i])
            open_mesh(model, arena, i, of_parameters, path);
    }
    return arena->job->failed || arena->job->errors > errors ? NULL : model;
}

/* drivers.md 1.1: the game drops a driver or binding that it cannot use, and playback is then not
 * specified. */
static void note_dropped_drivers(struct job *job, size_t first_finding)
{
    for (size_t i = first_finding; i < job->findings.count; i++) {
        const modref_finding *finding = &job->findings.items[i].shown;
        if (finding->severity == MODREF_ERROR && finding->pointer &&
            strncmp(finding->pointer, "/drivers", strlen("/drivers")) == 0) {
            report(
                job, DRIVERS_DROPPED, at_pointer("/drivers"),
                "the drivers have errors; the game may run some of them, but that is not predicted")
                ->game_message = NULL;
            return;
        }
    }
}

struct driven_model *driven_load(struct arena *arena, const modref_input *input,
                                 const char *const wanted[], modref_upload_path path)
{
    size_t first_finding = arena->job->findings.count;
    const struct bem_selection *selection =
        bem_open_selection(arena, input, wanted, BEM_AS_THE_GAME);
    if (selection)
        return driven_open(arena, selection, path);
    note_dropped_drivers(arena->job, first_finding);
    return NULL;
}

static void step_mesh(const struct driven_model *model, struct driven_mesh *driven)
{
    const struct bem_mesh *mesh = &model->selection->package->meshes[driven->index];
    driven->was_driven = driven->is_driven;
    driven->touched_before = driven->was_driven ? driven->morph.touched : 0;
    driven->is_driven = false;
    for (size_t i = 0; i < mesh->channels.count; i++)
        driven->is_driven |= model->is_driven[mesh->channels.items[i]->parameter];
    morph_update(&driven->morph, model->ticks);
}

void driven_step(struct driven_model *model, float seconds)
{
    player_step(&model->player, seconds);
    materials_update(&model->materials, &model->player);
    player_find_ticks(&model->player, model->selection, model->ticks, model->is_driven);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        step_mesh(model, &model->meshes[i]);
}

const struct driven_mesh *driven_component(const struct driven_model *model, uint32_t target)
{
    const struct bem_selection *selection = model->selection;
    const struct bem_candidate *candidate =
        target < selection->package->target.component_count ? selection->candidates[target] : NULL;
    for (uint32_t i = 0; candidate && i < model->mesh_count; i++) {
        if (model->meshes[i].index == candidate->mesh)
            return &model->meshes[i];
    }
    return NULL;
}

uint64_t game_upload_bytes(const struct driven_mesh *mesh, modref_upload_path path)
{
    uint64_t whole_channel = (uint64_t)mesh->morph.vertex_count * POSITION_SIZE;
    if (!mesh->is_driven && !mesh->was_driven)
        return 0;
    if (!mesh->morph.touched)
        return mesh->touched_before ? whole_channel : 0;
    return path == MODREF_UPLOAD_CHANNEL ? whole_channel : morph_touched_bytes(&mesh->morph);
}
