/* Which meshes a package shows (spec/bem-motion.md 2). */
#include "scene/package/outfit.h"

#include "bem/validate.h"
#include "core/files.h"
#include "core/text.h"

static const struct bem_condition ALWAYS_TRUE = {0};

static uint32_t first_selected(const struct bem_selection *selection)
{
    uint32_t component = 0;
    while (!selection->candidates[component])
        component++;
    return component;
}

bool component_is_shown(const struct bem_selection *selection, uint32_t component)
{
    const struct bem_component *components = selection->package->target.components;
    return components[component].resource == components[first_selected(selection)].resource;
}

/* The copy shares the vertices and the triangles, and has room for its own submeshes. */
static struct mesh *add_mesh(struct outfit *outfit, const struct mesh *like,
                             struct wardrobe_mesh origin, uint32_t most_submeshes)
{
    struct wardrobe_mesh *told = LIST_ADD(outfit->arena, outfit->origins);
    struct submesh *submeshes = NEW(outfit->arena, struct submesh, most_submeshes);
    struct mesh *mesh = told && submeshes ? LIST_ADD(outfit->arena, outfit->meshes) : NULL;
    if (!mesh)
        return NULL;
    *told = origin;
    *mesh = *like;
    mesh->submeshes = submeshes;
    mesh->submesh_count = 0;
    return mesh;
}

static bool add_submesh(struct outfit *outfit, struct mesh *mesh, struct submesh range,
                        struct material material, struct wardrobe_material draw)
{
    struct material *added = LIST_ADD(outfit->arena, outfit->materials);
    struct wardrobe_material *told = LIST_ADD(outfit->arena, outfit->draws);
    if (!added || !told)
        return false;
    *added = material;
    *told = draw;
    range.material = (uint32_t)outfit->materials.count - 1;
    mesh->submeshes[mesh->submesh_count++] = range;
    return true;
}

static bool add_replacement(struct outfit *outfit, struct wardrobe_mesh origin)
{
    const struct bem_package *package = outfit->fitting.selection->package;
    const struct bem_component *component = &package->target.components[origin.component];
    const struct bem_mesh *source = &package->meshes[origin.candidate->mesh];
    const struct piece *piece = outfit_piece(outfit, origin.candidate->mesh, component);
    if (!piece)
        return false;
    origin.channels = piece->channels;
    origin.channel_count = source->channels.count;
    struct mesh *mesh = add_mesh(outfit, &piece->mesh, origin, source->draw_count);
    if (!mesh)
        return false;
    mesh->node = outfit_component_node(outfit, component);
    struct submesh range = {0};
    for (uint32_t i = 0; i < source->draw_count; i++) {
        const struct bem_draw *draw = &source->draws[i];
        if (!outfit_has_draw(outfit, draw))
            continue;
        range.first_triangle += range.triangle_count;
        range.triangle_count = draw->count / 3;
        struct wardrobe_material look = {&draw->when, diffuse_entry(package, &draw->textures)};
        if (!add_submesh(outfit, mesh, range, (struct material){.name = draw->material_name}, look))
            return false;
    }
    return true;
}

/* Exporters reorder materials, so the name counts before the slot. */
static const struct bem_texture_entry *kept_diffuse(const struct bem_package *package,
                                                    const struct bem_candidate *candidate,
                                                    uint32_t slot, const char *material)
{
    const struct bem_keep_override *found = NULL;
    for (uint32_t i = 0; i < candidate->override_count; i++) {
        const struct bem_keep_override *override = &candidate->overrides[i];
        if (equal(override->material_name, material) || (!found && override->material_slot == slot))
            found = override;
    }
    return found ? diffuse_entry(package, &found->textures) : NULL;
}

static bool add_original(struct outfit *outfit, struct wardrobe_mesh origin)
{
    const struct bem_package *package = outfit->fitting.selection->package;
    const struct rig *rig = outfit->fitting.rig;
    uint32_t index = rig_find_mesh(rig, package->target.components[origin.component].mesh_name);
    if (index == NONE)
        return true;
    const struct mesh *original = &rig->model.meshes[index];
    struct mesh *mesh = add_mesh(outfit, original, origin, original->submesh_count);
    for (uint32_t slot = 0; mesh && slot < original->submesh_count; slot++) {
        struct submesh range = original->submeshes[slot];
        struct material material = {.name = ""};
        if (range.material != NONE)
            material = rig->model.materials[range.material];
        struct wardrobe_material look = {
            &ALWAYS_TRUE, kept_diffuse(package, origin.candidate, slot, material.name)};
        if (!add_submesh(outfit, mesh, range, material, look))
            return false;
    }
    return mesh != NULL;
}

static bool add_component(struct outfit *outfit, uint32_t component)
{
    const struct bem_selection *selection = outfit->fitting.selection;
    const struct bem_rule *rule = &selection->package->rules[component];
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < rule->candidate_count; i++) {
        struct wardrobe_mesh origin = {.component = component, .candidate = &rule->candidates[i]};
        if (!outfit->whole && origin.candidate != selection->candidates[component])
            continue;
        if (origin.candidate->operation == BEM_REPLACE)
            is_added = add_replacement(outfit, origin);
        else if (origin.candidate->operation == BEM_KEEP)
            is_added = add_original(outfit, origin);
    }
    return is_added;
}

static bool complete(struct outfit *outfit)
{
    const struct fitting *fitting = &outfit->fitting;
    struct finish *surfaces = NEW(outfit->arena, struct finish, outfit->materials.count);
    const struct scene_texture *textures = package_textures(outfit->arena, fitting);
    if (!outfit_finish_skeleton(outfit))
        return false;
    for (size_t i = 0; i < outfit->materials.count; i++) {
        const struct bem_texture_entry *entry = outfit->draws.items[i].diffuse;
        uint32_t texture = entry ? bem_bound_texture(fitting->selection, *entry) : NONE;
        surfaces[i].is_two_sided = outfit->materials.items[i].two_sided;
        surfaces[i].diffuse = texture == NONE ? NULL : &textures[texture];
    }
    outfit->model.meshes = outfit->meshes.items;
    outfit->model.mesh_count = (uint32_t)outfit->meshes.count;
    outfit->model.materials = outfit->materials.items;
    outfit->model.material_count = (uint32_t)outfit->materials.count;
    outfit->wardrobe = (struct wardrobe){.selection = fitting->selection,
                                         .playing = fitting->playing,
                                         .actor = {.slot = RIG_SLOT,
                                                   .name = path_name(fitting->path),
                                                   .model = &outfit->model,
                                                   .surfaces = surfaces,
                                                   .borrows_skeleton = true},
                                         .meshes = outfit->origins.items,
                                         .materials = outfit->draws.items,
                                         .textures = textures};
    return true;
}

struct outfit *outfit_assemble(struct arena *arena, const struct fitting *fitting, bool whole,
                               struct scene *scene)
{
    const struct bem_package *package = fitting->selection->package;
    struct outfit *outfit = NEW(arena, struct outfit, 1);
    struct piece *pieces = NEW(arena, struct piece, package->mesh_count);
    if (!outfit || !pieces)
        return NULL;
    *outfit = (struct outfit){
        .arena = arena, .fitting = *fitting, .whole = whole, .scene = scene, .pieces = pieces};
    if (!outfit_start_skeleton(outfit))
        return NULL;
    for (uint32_t component = 0; component < package->target.component_count; component++) {
        if (component_is_shown(fitting->selection, component) && !add_component(outfit, component))
            return NULL;
    }
    return complete(outfit) ? outfit : NULL;
}

const struct wardrobe *figure_wardrobe(struct arena *arena, const struct figure *figure)
{
    const struct outfit *worn = outfit_of(figure->actors.items);
    if (!worn || !bem_check_payloads(worn->fitting.selection->package, NULL))
        return NULL;
    const struct outfit *whole = outfit_assemble(arena, &worn->fitting, true, NULL);
    return whole ? &whole->wardrobe : NULL;
}
