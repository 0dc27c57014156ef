/* spec/runtime.md 4.4: receivers that a profile does not describe. */
#include "runtime/load/matching.h"

/* runtime.md 4.4: an assumed receiver has the bones and materials of the package's own table, so
 * that the other parts can still be checked. */
struct game_renderer *assume_receiver(struct preparation *work, const struct part *part)
{
    const struct bem_component *component = part->component;
    struct game_renderer *renderer = NEW(work->scratch, struct game_renderer, 1);
    if (!renderer)
        return NULL;
    renderer->is_assumed = renderer->enabled = renderer->casts_shadows = true;
    renderer->is_static = component->is_static;
    renderer->path = component->renderer_path
                         ? component->renderer_path
                         : format_string(work->scratch, LOD0_REGION "%s", component->mesh_name);
    renderer->mesh.asset.name = component->mesh_name;
    for (uint32_t i = 0; i < component->bones.count; i++)
        game_names_add(&renderer->bones, work->scratch, component->bones.names[i]);
    for (uint32_t i = 0; i < component->materials.count; i++) {
        struct game_material *material = LIST_ADD(work->scratch, renderer->materials);
        if (material)
            material->name = component->materials.names[i];
    }
    return work->job->failed ? NULL : renderer;
}

/* runtime.md 4.4: a layer is an assumed receiver with its own name, mesh and index count. */
struct candidates with_layers(struct preparation *work, const struct part *part,
                              const struct candidates *candidates)
{
    struct candidates all = {0};
    const struct game_renderer *assumed = assume_receiver(work, part);
    for (size_t i = 0; i < candidates->list.count; i++)
        add_candidate(work, &all, candidates->list.items[i]);
    for (size_t i = 0; assumed && i < work->resource->layers.count; i++) {
        const struct game_layer *layer = &work->resource->layers.items[i];
        struct game_renderer *renderer = NEW(work->scratch, struct game_renderer, 1);
        if (!renderer)
            break;
        *renderer = *assumed;
        if (!equal(leaf_name(assumed->path), layer->name))
            renderer->path = format_string(work->scratch, LOD0_REGION "%s", layer->name);
        renderer->mesh.asset.name = layer->mesh_name;
        uint32_t *index_count = LIST_ADD(work->scratch, renderer->mesh.submeshes);
        if (index_count)
            *index_count = layer->index_count;
        add_candidate(work, &all, renderer);
    }
    return all;
}

/* runtime.md 4.4: in a resource that is not complete, a miss is a refusal only if the profile
 * describes the part that is meant: the one at its path or, under a legacy target, of its name. */
bool may_be_unlisted(const struct preparation *work, const struct part *part,
                     const struct candidates *candidates)
{
    const struct bem_component *component = part->component;
    if (work->resource->complete)
        return false;
    if (takes_sibling_lod(work, part))
        return true;
    for (size_t i = 0; i < candidates->list.count; i++) {
        const struct game_renderer *renderer = candidates->list.items[i];
        if (component->renderer_path ? equal(renderer->path, component->renderer_path)
                                     : equal(renderer->mesh.asset.name, component->mesh_name) ||
                                           equal(leaf_name(renderer->path), component->mesh_name))
            return false;
    }
    return true;
}
