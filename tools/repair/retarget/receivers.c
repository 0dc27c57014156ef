/* Finding each part of the target among the game's renderers (spec/runtime.md 4). */
#include "repair/retarget/state.h"
#include "runtime/load/preparation.h"

#define AT_COMPONENT(part) at_pointer("/target/components/%" PRIu32, (part)->old_id)

static const struct game_resource *find_resource(struct retargeting *work, const char *name,
                                                 enum bem_platform platform)
{
    const struct game_profile *profile =
        profile_set_choose(work->profiles, work->package->target.id, name, platform);
    const struct game_resource *resource =
        profile ? profile_resource(profile, name, platform) : NULL;
    if (resource) {
        work->profile = work->profile ? work->profile : profile;
        work->platforms[platform] = true;
    }
    return resource;
}

/* Android's world model is made from the UI model, so only Windows has two to compare. */
static void find_legacy_models(struct retargeting *work,
                               const struct game_resource *models[MODEL_COUNT])
{
    const struct bem_target *target = &work->package->target;
    const struct game_resource *ui = find_resource(work, target->ui_resource, BEM_WINDOWS);
    const struct game_resource *world = find_resource(work, target->world_resource, BEM_WINDOWS);
    models[UI_MODEL] = ui      ? ui
                       : world ? world
                               : find_resource(work, target->ui_resource, BEM_ANDROID);
    models[WORLD_MODEL] = ui ? world : NULL;
}

static const struct game_resource *find_explicit_model(struct retargeting *work,
                                                       const struct bem_resource *resource)
{
    const struct game_resource *first = NULL;
    for (enum bem_platform platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        const struct game_resource *found =
            resource->platforms[platform] ? find_resource(work, resource->name, platform) : NULL;
        first = first ? first : found;
    }
    return first;
}

static bool is_candidate(const struct target_part *part, const struct game_renderer *renderer)
{
    return part->component->renderer_path ||
           (!renderer->is_static && in_region(renderer->path, LOD0_REGION));
}

/* Of the renderers that hold a mesh, the one at `path`; without a path, the one whose index count
 * the package expects, or else the only one. */
static const struct game_renderer *find_renderer(const struct target_part *part,
                                                 const struct game_resource *model,
                                                 const char *mesh_name, const char *path,
                                                 size_t *holders)
{
    const struct game_renderer *last = NULL, *exact = NULL;
    *holders = 0;
    for (size_t i = 0; i < model->renderers.count; i++) {
        const struct game_renderer *renderer = &model->renderers.items[i];
        if (!is_candidate(part, renderer) || !equal(renderer->mesh.asset.name, mesh_name))
            continue;
        ++*holders;
        last = renderer;
        if (path ? equal(renderer->path, path)
                 : mesh_index_count(&renderer->mesh) == part->component->original_index_count)
            exact = renderer;
    }
    return exact ? exact : *holders == 1 && (!path || model->complete) ? last : NULL;
}

static void set_mesh(struct retargeting *work, const struct target_part *part, const char *name,
                     uint64_t index_count)
{
    const struct bem_component *component = part->component;
    if (!equal(name, component->mesh_name)) {
        note_change(work, "mesh", part, "the mesh is now %s", name);
        json_set_string(part->json, "mesh_name", name);
    }
    if (index_count != component->original_index_count) {
        note_change(work, "index-count", part, "indices: %s -> %s",
                    grouped(component->original_index_count), grouped(index_count));
        json_set_count(part->json, "original_index_count", index_count);
    }
}

static void take_renderer(struct retargeting *work, struct target_part *part,
                          const struct game_renderer *renderer)
{
    const char *path = part->component->renderer_path;
    part->state = PART_FOUND;
    part->renderers[UI_MODEL] = renderer;
    set_mesh(work, part, renderer->mesh.asset.name, mesh_index_count(&renderer->mesh));
    if (path && !equal(path, renderer->path)) {
        note_change(work, "path", part, "the renderer moved: %s -> %s", path, renderer->path);
        json_set_string(part->json, "renderer_path", renderer->path);
    }
}

static void leave_part(struct retargeting *work, const struct target_part *part, const char *what)
{
    work->is_partial = true;
    leave_unchecked(work, AT_COMPONENT(part), RULES[RUNTIME_UNDECIDED].advice,
                    format_string(work->arena,
                                  "the profile does not describe %s%s, so that and the "
                                  "game_baseline are left as they are",
                                  what, part->component->mesh_name));
}

static bool is_claimed(const struct retargeting *work, const struct target_part *part,
                       const char *mesh_name)
{
    for (uint32_t i = 0; i < work->package->target.component_count; i++) {
        const struct target_part *other = &work->parts[i];
        if (share_resource(part, other) && equal(other->component->mesh_name, mesh_name))
            return true;
    }
    return false;
}

/* Best is the mesh that the same renderer now holds, then one of the same size. */
static void offer_mesh(const struct retargeting *work, struct question *question,
                       const struct target_part *part, const char *mesh_name, const char *path,
                       uint64_t index_count)
{
    const struct bem_component *component = part->component;
    const char *place = component->renderer_path ? component->renderer_path : component->mesh_name;
    if (!is_claimed(work, part, mesh_name)) {
        offer(question, mesh_name,
              2U * equal(leaf_name(path), leaf_name(place)) +
                  (index_count == component->original_index_count));
    }
}

static void ask_for_mesh(struct retargeting *work, const struct target_part *part,
                         const struct game_resource *model, const char *wanted, size_t holders)
{
    struct question question = {.kind = ASK_MESH, .name = part->component->mesh_name};
    for (size_t i = 0; i < model->renderers.count; i++) {
        const struct game_renderer *renderer = &model->renderers.items[i];
        if (is_candidate(part, renderer))
            offer_mesh(work, &question, part, renderer->mesh.asset.name, renderer->path,
                       mesh_index_count(&renderer->mesh));
    }
    for (size_t i = 0; i < model->layers.count; i++) {
        const struct game_layer *layer = &model->layers.items[i];
        offer_mesh(work, &question, part, layer->mesh_name, layer->name, layer->index_count);
    }
    ask(work, &question, part, AT_COMPONENT(part),
        format_string(work->arena, "%s of %s has the mesh %s",
                      holders ? "more than one part" : "no part", model->name, wanted));
}

static void ask_for_path(struct retargeting *work, const struct target_part *part,
                         const struct game_resource *model, const char *mesh_name, const char *path)
{
    struct question question = {.kind = ASK_PATH, .name = part->component->renderer_path};
    for (size_t i = 0; i < model->renderers.count; i++) {
        if (equal(model->renderers.items[i].mesh.asset.name, mesh_name))
            offer(&question, model->renderers.items[i].path, 0);
    }
    ask(work, &question, part, AT_COMPONENT(part),
        format_string(work->arena, "the mesh %s is not at %s", mesh_name, path));
}

/* A layer has a name and an index count, but no known bones or materials. */
static bool take_layer(struct retargeting *work, const struct target_part *part,
                       const struct game_resource *model, const char *mesh_name)
{
    for (size_t i = 0; i < model->layers.count; i++) {
        if (equal(model->layers.items[i].mesh_name, mesh_name)) {
            set_mesh(work, part, mesh_name, model->layers.items[i].index_count);
            leave_part(work, part, "the bones and materials of ");
            return true;
        }
    }
    return false;
}

static void find_receiver(struct retargeting *work, struct target_part *part,
                          const struct game_resource *const models[MODEL_COUNT])
{
    const struct bem_component *component = part->component;
    const struct game_resource *model = models[UI_MODEL];
    const char *decision = mapped_name(work, component->mesh_name);
    const char *name = decision ? decision : component->mesh_name;
    const char *moved =
        component->renderer_path ? mapped_name(work, component->renderer_path) : NULL;
    const char *path = moved ? moved : component->renderer_path;
    size_t holders = 0;
    const struct game_renderer *renderer =
        model ? find_renderer(part, model, name, path, &holders) : NULL;
    if (!*name) {
        part->state = PART_DROPPED;
        note_change(work, "part-dropped", part, "the part is dropped from the target");
    } else if (renderer) {
        take_renderer(work, part, renderer);
        if (models[WORLD_MODEL])
            part->renderers[WORLD_MODEL] =
                find_renderer(part, models[WORLD_MODEL], name, NULL, &holders);
    } else if (holders && path) {
        ask_for_path(work, part, model, name, path);
    } else if (!model || (decision && equal(name, component->mesh_name)) ||
               game_names_hold(&model->unlisted_meshes, name)) {
        set_mesh(work, part, model ? name : component->mesh_name, component->original_index_count);
        leave_part(work, part, "");
    } else if (!take_layer(work, part, model, name)) {
        ask_for_mesh(work, part, model, name, holders);
    }
}

bool find_receivers(struct retargeting *work)
{
    const struct bem_target *target = &work->package->target;
    const struct game_resource *(*models)[MODEL_COUNT] =
        arena_alloc(work->arena, MAX(target->resource_count, 1), sizeof *models);
    if (!models)
        return true;
    if (!target->is_explicit)
        find_legacy_models(work, models[0]);
    for (uint32_t i = 0; i < target->resource_count; i++)
        models[i][UI_MODEL] = find_explicit_model(work, &target->resources[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; work->profile && i < target->component_count; i++) {
        struct target_part *part = &work->parts[i];
        find_receiver(work, part, models[target->is_explicit ? part->component->resource : 0]);
        part->new_id = part->state == PART_DROPPED ? NONE : kept++;
    }
    return work->profile != NULL;
}
