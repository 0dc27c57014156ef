#include "bem/selection.h"

#include "bem/deform.h"
#include "bem/proof/proof.h"
#include "core/text.h"

bool bem_holds(const struct bem_selection *selection, const struct bem_condition *condition)
{
    if (condition->kind == WHEN_EQ)
        return selection->effective[condition->group] == condition->choice;
    if (condition->kind == WHEN_NOT)
        return !bem_holds(selection, condition->operands);
    /* `true` is an `all` of nothing, and `false` an `any` of nothing. */
    bool is_all = condition->kind == WHEN_TRUE || condition->kind == WHEN_ALL;
    for (uint32_t i = 0; i < condition->operand_count; i++) {
        if (bem_holds(selection, &condition->operands[i]) != is_all)
            return !is_all;
    }
    return is_all;
}

uint32_t bem_bound_texture(const struct bem_selection *selection, struct bem_texture_entry entry)
{
    return entry.is_slot ? selection->slot_textures[entry.index] : entry.index;
}

bool bem_has_draw(const struct bem_selection *selection, const struct bem_draw *draw)
{
    return !selection || bem_holds(selection, &draw->when);
}

uint64_t bem_selected_index_count(const struct bem_selection *selection,
                                  const struct bem_mesh *mesh)
{
    uint64_t count = mesh->index_count;
    for (uint32_t d = 0; mesh->indices == NONE && d < mesh->draw_count; d++)
        count += bem_has_draw(selection, &mesh->draws[d]) ? mesh->draws[d].count : 0;
    return count;
}

static bool is_given(const char *part)
{
    return part && *part;
}

/* Flags the components of the resources that match. */
static void choose_components(const struct bem_package *package, const char *resource_id,
                              const char *platform, bool *chosen)
{
    const struct bem_target *target = &package->target;
    int platform_index = is_given(platform) ? word_index(platform, BEM_PLATFORM_NAMES) : 0;
    bool any = false;
    for (uint32_t c = 0; platform_index >= 0 && c < target->component_count; c++) {
        const struct bem_resource *resource =
            target->is_explicit ? &target->resources[target->components[c].resource] : NULL;
        chosen[c] = !is_given(resource_id) || (resource && equal(resource->id, resource_id));
        chosen[c] &= !is_given(platform) || !resource || resource->platforms[platform_index];
        any |= chosen[c];
    }
    if (!any) {
        report(package->job, BEM_SELECTION_RESOURCE, at_pointer("/target"),
               "the target has no resource%s%s%s%s", is_given(resource_id) ? " " : "",
               is_given(resource_id) ? resource_id : "", is_given(platform) ? " for " : "",
               is_given(platform) ? platform : "");
    }
}

/* The proof has shown that there is one. */
static const struct bem_candidate *true_candidate(const struct bem_selection *selection,
                                                  const struct bem_rule *rule)
{
    const struct bem_candidate *candidate = rule->candidates;
    while (!bem_holds(selection, &candidate->when))
        candidate++;
    return candidate;
}

/* bem.md 6.9: groups are taken in order, and only an available one has an effective value. Each
 * component and each slot then takes its true candidate. */
static void evaluate(struct bem_selection *selection, const bool *chosen)
{
    const struct bem_package *package = selection->package;
    for (uint32_t g = 0; g < package->group_count; g++)
        selection->effective[g] =
            bem_holds(selection, &package->groups[g].available_when) ? selection->saved[g] : NONE;
    for (uint32_t p = 0; p < package->parameter_count; p++) {
        const struct bem_parameter *parameter = &package->parameters[p];
        selection->ticks[p] = bem_holds(selection, &parameter->available_when)
                                  ? selection->saved_ticks[p]
                                  : parameter->neutral;
    }
    for (uint32_t s = 0; s < package->slot_count; s++)
        selection->slot_textures[s] = true_candidate(selection, &package->slots[s].rule)->texture;
    for (uint32_t c = 0; c < package->target.component_count; c++)
        selection->candidates[c] = chosen[c] ? true_candidate(selection, &package->rules[c]) : NULL;
}

bool bem_select(struct bem_selection *selection, struct arena *arena, struct bem_package *package,
                const char *const wanted[])
{
    static const char *const defaults[MODREF_SELECT_PLATFORM + 1] = {0};
    struct job *job = package->job;
    uint64_t errors = job->errors;
    wanted = wanted ? wanted : defaults;
    selection->package = package;
    selection->saved = NEW(arena, uint32_t, package->group_count);
    selection->effective = NEW(arena, uint32_t, package->group_count);
    selection->saved_ticks = NEW(arena, uint32_t, package->parameter_count);
    selection->ticks = NEW(arena, uint32_t, package->parameter_count);
    selection->slot_textures = NEW(arena, uint32_t, package->slot_count);
    selection->candidates =
        NEW(arena, const struct bem_candidate *, package->target.component_count);
    bool *chosen = NEW(arena, bool, package->target.component_count);
    if (job->failed)
        return false;

    read_saved_options(selection, wanted[MODREF_SELECT_APPEARANCE], wanted[MODREF_SELECT_OPTIONS]);
    read_saved_parameters(selection, wanted[MODREF_SELECT_PARAMETERS]);
    choose_components(package, wanted[MODREF_SELECT_RESOURCE], wanted[MODREF_SELECT_PLATFORM],
                      chosen);
    struct arena scratch = {.job = job};
    struct proof proof;
    bool is_sound = job->errors == errors &&
                    bem_prove(&proof, &scratch, package, selection->saved, chosen, NULL) &&
                    job->errors == errors;
    arena_clear(&scratch);
    if (is_sound)
        evaluate(selection, chosen);
    return is_sound;
}

static void use_payload(struct bem_usage *usage, uint32_t id)
{
    usage->payloads[id] = usage->contributing[id] = true;
}

static void use_textures(struct bem_usage *usage, const struct bem_selection *selection,
                         const struct bem_texture_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t texture = bem_bound_texture(selection, list->entries[i]);
        if (texture != NONE) {
            usage->textures[texture] = true;
            use_payload(usage, selection->package->textures[texture].payload);
        }
    }
}

static void use_mesh(struct bem_usage *usage, const struct bem_selection *selection,
                     const struct bem_mesh *mesh)
{
    for (uint32_t k = 0; k < mesh->stream_count; k++)
        use_payload(usage, mesh->streams[k].payload);
    for (const struct bem_draw *draw = mesh->draws; draw < mesh->draws + mesh->draw_count; draw++) {
        if (bem_holds(selection, &draw->when)) {
            use_payload(usage, mesh->indices != NONE ? mesh->indices : draw->indices);
            use_textures(usage, selection, &draw->textures);
        }
    }
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        for (uint32_t f = 0; f < channel->frame_count; f++) {
            if (channel->frames[f].payload != NONE)
                usage->payloads[channel->frames[f].payload] = true;
        }
        struct bem_weighted_frame weighted[2];
        for (uint32_t f = bem_weigh_frames(channel, selection->ticks[channel->parameter], weighted);
             f-- > 0;)
            use_payload(usage, weighted[f].frame->payload);
    }
}

bool bem_find_usage(struct bem_usage *usage, struct arena *arena,
                    const struct bem_selection *selection)
{
    const struct bem_package *package = selection->package;
    usage->meshes = NEW(arena, bool, package->mesh_count);
    usage->textures = NEW(arena, bool, package->texture_count);
    usage->payloads = NEW(arena, bool, package->container.payload_count);
    usage->contributing = NEW(arena, bool, package->container.payload_count);
    if (arena->job->failed)
        return false;
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        const struct bem_candidate *candidate = selection->candidates[c];
        for (uint32_t i = 0; candidate && i < candidate->override_count; i++)
            use_textures(usage, selection, &candidate->overrides[i].textures);
        if (candidate && candidate->mesh != NONE && !usage->meshes[candidate->mesh]) {
            usage->meshes[candidate->mesh] = true;
            use_mesh(usage, selection, &package->meshes[candidate->mesh]);
        }
    }
    return true;
}
