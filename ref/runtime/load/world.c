/* spec/runtime.md 6.2: from the UI model's LOD0 to the LOD1 of Android's world model. */
#include "runtime/load/preparation.h"

enum { MAX_WORLD_TRANSFORMS = 8192 };

struct world_target {
    const char *path, *mesh;
};

const char *world_refusal_line(struct preparation *work, enum rule_id rule, unsigned number)
{
    return log_line(work, "%s%s", game_words(work, RUNTIME_WORLD_REFUSED, 0),
                    game_words(work, rule, number));
}

/* runtime.md 6.2: the world's transforms have distinct paths, and number at most 8,192 with the
 * root. */
static bool hierarchy_is_usable(struct preparation *work)
{
    const struct game_resource *world = work->resource;
    const char *line = world_refusal_line(work, RUNTIME_WORLD_PATHS, 0);
    for (size_t i = 0; i < world->transforms.count; i++) {
        if (world->transforms.items[i].repeats) {
            return fault(work, RUNTIME_WORLD_PATHS, NOWHERE, line, "two transforms are at %s",
                         world->transforms.items[i].path);
        }
    }
    /* The root is a transform too. */
    return world->transforms.count + 1 <= MAX_WORLD_TRANSFORMS ||
           fault(work, RUNTIME_WORLD_SIZE, NOWHERE, line, "there are %s transforms",
                 grouped(world->transforms.count + 1));
}

static const char *without_suffix(struct arena *arena, const char *name, const char *suffix)
{
    return ends_with(name, suffix) ? copy_text(arena, name, strlen(name) - strlen(suffix)) : name;
}

static const char *relaxed_name(struct arena *arena, const char *name)
{
    name = without_suffix(arena, name, ends_with(name, "_8") ? "_8" : "_20");
    return ends_with(name, "_lod0")
               ? format_string(arena, "%s_lod1", without_suffix(arena, name, "_lod0"))
               : name;
}

/* runtime.md 6.2: under skip_validation, at most one LOD1 renderer agrees with the receiver in its
 * relaxed names. False after a refusal; with none, the target is left as it is. */
static bool find_relaxed(struct preparation *work, const struct part *part,
                         struct world_target *target)
{
    struct arena names = {.job = work->job};
    const char *leaf = relaxed_name(&names, leaf_name(part->receiver->path));
    const char *mesh = relaxed_name(&names, part->receiver->mesh.asset.name);
    size_t found = 0;
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *renderer = &work->resource->renderers.items[i];
        if (!renderer->is_static && in_region(renderer->path, LOD1_REGION) &&
            equal(relaxed_name(&names, leaf_name(renderer->path)), leaf) &&
            equal(relaxed_name(&names, renderer->mesh.asset.name), mesh)) {
            *target = (struct world_target){renderer->path, renderer->mesh.asset.name};
            found++;
        }
    }
    arena_clear(&names);
    return found <= 1 ||
           fault(work, RUNTIME_WORLD_FALLBACK, AT_PART(part),
                 world_refusal_line(work, RUNTIME_WORLD_FALLBACK, 0),
                 "%zu LOD1 renderers could stand for %s", found, part->receiver->path);
}

static const struct game_renderer *skinned_renderer_at(const struct game_resource *resource,
                                                       const char *path)
{
    for (size_t i = 0; i < resource->renderers.count; i++) {
        const struct game_renderer *renderer = &resource->renderers.items[i];
        if (!renderer->is_static && equal(renderer->path, path))
            return renderer;
    }
    return NULL;
}

/* runtime.md 6.2: where there is no X_lod1, a renderer X_lod0 of the LOD1 region stands in, with a
 * mesh of either name. */
static void fall_back_to_lod0(struct preparation *work, const char *name,
                              struct world_target *target)
{
    const struct game_renderer *found =
        skinned_renderer_at(work->resource, format_string(work->scratch, LOD1_REGION "%s", name));
    if (!found)
        return;
    target->path = found->path;
    if (equal(found->mesh.asset.name, name))
        target->mesh = name;
    log_unless_refused(
        work, log_line(work, "%s: %s", game_words(work, RUNTIME_WORLD_RENDERER, 1), found->path));
}

/* runtime.md 6.2: the world's path and mesh come from the LOD table, else from relaxed names, else
 * from the receiver's own name X_lod0, as X_lod1. */
static bool find_target(struct preparation *work, const struct part *part,
                        struct world_target *target)
{
    const struct game_renderer *ui = part->receiver;
    for (size_t i = 0; i < work->profile->lod_table.count; i++) {
        const struct game_lod_row *row = &work->profile->lod_table.items[i];
        if (equal(row->ui_path, ui->path) && equal(row->ui_mesh, ui->mesh.asset.name)) {
            *target = (struct world_target){row->world_path, row->world_mesh};
            return true;
        }
    }
    if (work->job->options.skip_validation && !find_relaxed(work, part, target))
        return false;
    if (target->path)
        return true;
    if (!ends_with(ui->path, "_lod0")) {
        fault(work, RUNTIME_WORLD_UI_PATH, AT_PART(part),
              world_refusal_line(work, RUNTIME_WORLD_UI_PATH, 0),
              "the name of the UI renderer %s does not end in _lod0", ui->path);
        return false;
    }
    target->mesh = relaxed_name(work->scratch, leaf_name(ui->path));
    target->path = format_string(work->scratch, LOD1_REGION "%s", target->mesh);
    if (!skinned_renderer_at(work->resource, target->path))
        fall_back_to_lod0(work, leaf_name(ui->path), target);
    return true;
}

/* runtime.md 6.2: a skinned renderer is at that path, in the UI receiver's mesh space, with that
 * mesh, and no other component has it. NULL after a refusal. */
static const struct game_renderer *find_receiver(struct preparation *work, const struct part *part,
                                                 struct names *taken)
{
    struct world_target target = {0};
    if (!find_target(work, part, &target))
        return NULL;
    const struct game_renderer *world = skinned_renderer_at(work->resource, target.path);
    if (!world) {
        fault(work, RUNTIME_WORLD_RENDERER, AT_PART(part),
              game_words(work, RUNTIME_WORLD_RENDERER, 0),
              "there is no skinned renderer at %s for %s", target.path, part->receiver->path);
        return NULL;
    }
    if (!same_space(work, part->receiver, world)) {
        fault(work, RUNTIME_WORLD_SPACE, AT_PART(part), game_words(work, RUNTIME_WORLD_SPACE, 0),
              "%s lies in another mesh space than the UI model's %s", world->path,
              part->receiver->path);
    }
    if (!names_add(taken, world->path, part->id)) {
        fault(work, RUNTIME_WORLD_SHARED, AT_PART(part),
              world_refusal_line(work, RUNTIME_WORLD_SHARED, 0),
              "components %u and %u both lead to %s", names_find(taken, world->path), part->id,
              world->path);
    }
    const char *mesh = world->mesh.asset.name;
    if (!equal(mesh, target.mesh)) {
        fault(work, RUNTIME_WORLD_MESH, AT_PART(part),
              log_line(work, "%s: expected=%s actual=%s",
                       world_refusal_line(work, RUNTIME_WORLD_MESH, 0), target.mesh, mesh),
              "the mesh at %s is %s, not %s", world->path, mesh, target.mesh);
    }
    return world;
}

static bool is_lod_pair(const char *ui_name, const char *world_name)
{
    static const char ui_prefix[] = "M_actor_", world_prefix[] = "M_actor_lod_";
    return starts_with(ui_name, ui_prefix) && starts_with(world_name, world_prefix) &&
           equal(ui_name + strlen(ui_prefix), world_name + strlen(world_prefix));
}

/* runtime.md 6.2: each pin finds one texture in the world's material too. */
static void check_world_pins(struct preparation *work, const struct part *part,
                             const struct game_material *material,
                             const struct bem_keep_override *override)
{
    const struct bem_texture_list *list = &override->textures;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t texture = bem_bound_texture(work->selection, list->entries[i]);
        if (texture == NONE)
            continue;
        work->use = (struct use){USE_KEPT_TEXTURE, part->id, override->material_slot, texture};
        const char *name = work->package->textures[texture].original_name;
        unsigned found = count_pinned_textures(work, material, name);
        if (found != 1) {
            fault(work, RUNTIME_WORLD_PIN, AT_PART(part),
                  game_words(work, RUNTIME_WORLD_PIN, found > 1), "%s binds %s named %s",
                  material->name, found ? "different textures" : "no texture", name);
        }
    }
}

/* runtime.md 6.2: the world's renderer should have the override's slot. The material there has the
 * UI one's name, or they are M_actor_X and M_actor_lod_X. */
static void check_keep_override(struct preparation *work, struct part *part,
                                const struct game_renderer *world,
                                const struct bem_keep_override *override)
{
    uint32_t slot = override->material_slot;
    turn_to_part(work, part);
    if (slot >= world->materials.count) {
        tell_logged(work,
                    tell(work, RUNTIME_WORLD_SLOT, AT_PART(part),
                         "%s has no material slot %u, so its new textures do not show; releases "
                         "before 4.2.2 refuse the model",
                         world->path, slot),
                    log_line(work, "%s: %s slot=%u worldSlots=%zu uiSlots=%zu",
                             game_words(work, RUNTIME_WORLD_SLOT, 0), world->path, slot,
                             world->materials.count, part->receiver->materials.count));
        return;
    }
    const char *ui_name = part->receiver->materials.items[slot].name;
    const struct game_material *material = &world->materials.items[slot];
    const char *world_name = material->name ? material->name : "empty";
    if (is_lod_pair(ui_name, world_name))
        return;
    bool accepted = (material->name && equal(ui_name, world_name)) ||
                    fault(work, RUNTIME_WORLD_MATERIAL, AT_PART(part),
                          world_refusal_line(work, RUNTIME_WORLD_MATERIAL, 0),
                          "material slot %u of %s is %s, but the UI model's is %s", slot,
                          world->path, world_name, ui_name);
    if (accepted && material->name)
        check_world_pins(work, part, material, override);
}

/* Looks beside the UI bone for its other declared names, and gives how many bones have one. */
static unsigned find_by_alias(struct preparation *work, const struct bem_bone *bone,
                              const char *ui_path, const char **found)
{
    const struct bem_component *donor = &work->package->target.components[bone->component];
    int parent_length = (int)(leaf_name(ui_path) - ui_path);
    unsigned hits = 0;
    for (uint32_t i = 0; i <= donor->alias_count; i++) {
        bool is_alias = i < donor->alias_count;
        if (is_alias && donor->aliases[i].index != bone->index)
            continue;
        const char *path = format_string(work->scratch, "%.*s%s", parent_length, ui_path,
                                         is_alias ? donor->aliases[i].name : bone->name);
        if (resource_transform(work->resource, path) && !(hits && equal(*found, path))) {
            *found = path;
            hits++;
        }
    }
    return hits;
}

static bool is_world_name(const struct bem_component *donor, const struct bem_bone *bone,
                          const char *name)
{
    bool known = equal(name, bone->name);
    for (uint32_t i = 0; i < donor->alias_count; i++) {
        const struct bem_alias *alias = &donor->aliases[i];
        known |= alias->index == bone->index && !alias->in_ui && equal(alias->name, name);
    }
    return known;
}

/* runtime.md 6.2: a palette bone is at its UI path, or beside it under exactly one declared name.
 * Its name is the package's or a world alias. */
static bool map_bone(struct preparation *work, const struct part *part, uint32_t index)
{
    const struct bem_bone *bone = &part->mesh->bones[index];
    const char *ui_path = part->bones.list.items[index], *path = ui_path;
    struct place place = AT_BONE(part, index);
    unsigned hits =
        resource_transform(work->resource, path) ? 1 : find_by_alias(work, bone, ui_path, &path);
    if (hits == 0 && work->resource->omits_transforms) {
        leave_open(work, OPEN_WORLD_MAPPING);
        return true;
    }
    if (hits == 0) {
        return fault(work, RUNTIME_WORLD_BONE, place, game_words(work, RUNTIME_WORLD_BONE, 0),
                     "there is no bone at %s, and no alias names one beside it", ui_path);
    }
    if (hits > 1) {
        return fault(work, RUNTIME_WORLD_ALIASES, place,
                     world_refusal_line(work, RUNTIME_WORLD_ALIASES, 0),
                     "two declared names of %s are bones", ui_path);
    }
    part->bones.list.items[index] = path;
    return is_world_name(&work->package->target.components[bone->component], bone,
                         leaf_name(path)) ||
           fault(work, RUNTIME_WORLD_BONE_NAME, place, game_words(work, RUNTIME_WORLD_BONE_NAME, 0),
                 "the bone at %s is neither %s nor a world alias of it", path, bone->name);
}

void map_to_world(struct preparation *work, const struct game_resource *world)
{
    work->resource = world;
    if (!hierarchy_is_usable(work))
        return;
    struct names taken = {.arena = work->scratch};
    for (size_t i = 0; i < work->parts.count; i++) {
        struct part *part = &work->parts.items[i];
        work->use = (struct use){0};
        const struct game_renderer *receiver = find_receiver(work, part, &taken);
        if (!receiver)
            continue;
        turn_to_part(work, part);
        for (uint32_t k = 0; k < part->candidate->override_count; k++)
            check_keep_override(work, part, receiver, &part->candidate->overrides[k]);
        for (uint32_t k = 0; part->mesh && k < part->mesh->bone_count; k++) {
            if (!map_bone(work, part, k))
                break;
        }
        if (!part->mesh)
            part->bones = receiver->bones;
        part->receiver = receiver;
        part->casts_shadows = part->mesh || receiver->casts_shadows;
    }
}
