/* Which meshes a package shows (spec/bem-motion.md 2). */
#include "scene/package/rigged_package.h"

#include "bem/validate.h"
#include "core/files.h"
#include "core/text.h"

static const struct bem_condition ALWAYS_TRUE = {0};

uint32_t shown_resource(const struct bem_selection *selection)
{
    uint32_t component = 0;
    while (!selection->candidates[component])
        component++;
    return selection->package->target.components[component].resource;
}

bool component_is_shown(const struct bem_selection *selection, uint32_t component)
{
    return selection->package->target.components[component].resource == shown_resource(selection);
}

/* The copy shares the vertices and the triangles, and has room for its own submeshes. */
static struct mesh *add_mesh(struct rigged_package *rigged, const struct mesh *like,
                             struct alternative_mesh origin, uint32_t most_submeshes)
{
    struct alternative_mesh *listed = LIST_ADD(rigged->arena, rigged->origins);
    struct submesh *submeshes = NEW(rigged->arena, struct submesh, most_submeshes);
    struct mesh *mesh = listed && submeshes ? LIST_ADD(rigged->arena, rigged->meshes) : NULL;
    if (!mesh)
        return NULL;
    *listed = origin;
    *mesh = *like;
    mesh->submeshes = submeshes;
    mesh->submesh_count = 0;
    return mesh;
}

static bool add_submesh(struct rigged_package *rigged, struct mesh *mesh, struct submesh range,
                        struct material material, struct alternative_material origin)
{
    struct material *added = LIST_ADD(rigged->arena, rigged->materials);
    struct alternative_material *listed = LIST_ADD(rigged->arena, rigged->material_origins);
    if (!added || !listed)
        return false;
    *added = material;
    *listed = origin;
    range.material = (uint32_t)rigged->materials.count - 1;
    mesh->submeshes[mesh->submesh_count++] = range;
    return true;
}

/* bem-motion.md 5: a draw has a copy of its donor's material, and so that one's texture too. */
static const struct surface *donor_surface(const struct rigged_package *rigged,
                                           const struct bem_draw *draw)
{
    const struct bem_target *target = &rigged->request.selection->package->target;
    const struct rig *rig = rigged->request.stance.rig;
    uint32_t mesh = rig_find_mesh(rig, target->components[draw->material_component].mesh_name);
    const struct mesh *donor = mesh != NONE && rig->surfaces ? &rig->model.meshes[mesh] : NULL;
    for (uint32_t i = 0; donor && i < donor->submesh_count; i++) {
        uint32_t material = donor->submeshes[i].material;
        if (material != NONE && equal(rig->model.materials[material].name, draw->material_name))
            return &rig->surfaces[material];
    }
    return NULL;
}

static bool add_replacement(struct rigged_package *rigged, struct alternative_mesh origin)
{
    const struct bem_package *package = rigged->request.selection->package;
    const struct bem_component *component = &package->target.components[origin.component];
    const struct bem_mesh *source = &package->meshes[origin.candidate->mesh];
    const struct rigged_mesh *read = rigged_read_mesh(rigged, origin.candidate->mesh, component);
    if (!read)
        return false;
    origin.channels = read->channels;
    origin.neutral = read->mesh.positions;
    origin.channel_count = source->channels.count;
    struct mesh *mesh = add_mesh(rigged, &read->mesh, origin, source->draw_count);
    if (!mesh)
        return false;
    mesh->node = rigged_component_node(rigged, component);
    struct submesh range = {0};
    for (uint32_t i = 0; i < source->draw_count; i++) {
        const struct bem_draw *draw = &source->draws[i];
        if (!bem_has_draw(rigged->shown, draw))
            continue;
        range.first_triangle += range.triangle_count;
        range.triangle_count = draw->count / 3;
        struct alternative_material alternative = {&draw->when,
                                                   diffuse_entry(package, &draw->textures),
                                                   donor_surface(rigged, draw), &draw->textures};
        if (!add_submesh(rigged, mesh, range, (struct material){.name = draw->material_name},
                         alternative))
            return false;
    }
    return true;
}

/* Exporters reorder materials, so the name counts before the slot. */
static const struct bem_texture_list *kept_textures(const struct bem_candidate *candidate,
                                                    uint32_t slot, const char *material)
{
    const struct bem_keep_override *found = NULL;
    for (uint32_t i = 0; i < candidate->override_count; i++) {
        const struct bem_keep_override *override = &candidate->overrides[i];
        if (equal(override->material_name, material) || (!found && override->material_slot == slot))
            found = override;
    }
    return found ? &found->textures : NULL;
}

/* bem-motion.md 2.1: a kept mesh, which is the last one added, has its original's morph targets. */
static bool keep_morphs(struct rigged_package *rigged, const struct model *rig, uint32_t original)
{
    for (uint32_t i = 0; i < rig->morph_count; i++) {
        struct morph morph = rig->morphs[i];
        LIST(struct morph_part) parts = {0};
        for (uint32_t k = 0; k < morph.part_count; k++) {
            struct morph_part *part =
                morph.parts[k].mesh == original ? LIST_ADD(rigged->arena, parts) : NULL;
            if (part) {
                *part = morph.parts[k];
                part->mesh = (uint32_t)rigged->meshes.count - 1;
            }
        }
        morph.parts = parts.items;
        morph.part_count = (uint32_t)parts.count;
        struct morph *kept = parts.count ? LIST_ADD(rigged->arena, rigged->morphs) : NULL;
        if (kept)
            *kept = morph;
    }
    return !rigged->arena->job->failed;
}

static bool add_original(struct rigged_package *rigged, struct alternative_mesh origin)
{
    const struct bem_package *package = rigged->request.selection->package;
    const struct rig *rig = rigged->request.stance.rig;
    uint32_t index = rig_find_mesh(rig, package->target.components[origin.component].mesh_name);
    if (index == NONE || !rig->model.meshes[index].triangle_count)
        return true;
    const struct mesh *original = &rig->model.meshes[index];
    struct mesh *mesh = add_mesh(rigged, original, origin, original->submesh_count);
    for (uint32_t slot = 0; mesh && slot < original->submesh_count; slot++) {
        struct submesh range = original->submeshes[slot];
        struct material material = {.name = ""};
        if (range.material != NONE)
            material = rig->model.materials[range.material];
        const struct bem_texture_list *textures =
            kept_textures(origin.candidate, slot, material.name);
        struct alternative_material alternative = {
            &ALWAYS_TRUE, textures ? diffuse_entry(package, textures) : NULL,
            rig->surfaces && range.material != NONE ? &rig->surfaces[range.material] : NULL,
            textures};
        if (!add_submesh(rigged, mesh, range, material, alternative))
            return false;
    }
    return mesh && keep_morphs(rigged, &rig->model, index);
}

static bool add_component(struct rigged_package *rigged, uint32_t component)
{
    const struct bem_selection *selection = rigged->request.selection;
    const struct bem_rule *rule = &selection->package->rules[component];
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < rule->candidate_count; i++) {
        struct alternative_mesh origin = {.component = component,
                                          .candidate = &rule->candidates[i]};
        if (rigged->shown && origin.candidate != selection->candidates[component])
            continue;
        if (origin.candidate->operation == BEM_REPLACE)
            is_added = add_replacement(rigged, origin);
        else if (origin.candidate->operation == BEM_KEEP)
            is_added = add_original(rigged, origin);
    }
    return is_added;
}

static bool complete(struct rigged_package *rigged)
{
    const struct rigging_request *request = &rigged->request;
    struct surface *surfaces = NEW(rigged->arena, struct surface, rigged->materials.count);
    const struct scene_texture *textures = request->earlier
                                               ? request->earlier->alternatives.textures
                                               : package_textures(rigged->arena, request);
    if (!rigged_finish_skeleton(rigged))
        return false;
    for (size_t i = 0; i < rigged->materials.count; i++) {
        const struct bem_texture_entry *entry = rigged->material_origins.items[i].diffuse;
        uint32_t texture = entry ? bem_bound_texture(request->selection, *entry) : NONE;
        if (rigged->material_origins.items[i].original)
            surfaces[i] = *rigged->material_origins.items[i].original;
        surfaces[i].is_two_sided = rigged->materials.items[i].two_sided;
        if (texture != NONE)
            surfaces[i].diffuse = &textures[texture];
    }
    rigged->model.meshes = rigged->meshes.items;
    rigged->model.mesh_count = (uint32_t)rigged->meshes.count;
    rigged->model.materials = rigged->materials.items;
    rigged->model.material_count = (uint32_t)rigged->materials.count;
    rigged->model.morphs = rigged->morphs.items;
    rigged->model.morph_count = (uint32_t)rigged->morphs.count;
    /* An input in memory need not have a path. */
    const char *name =
        request->input.path ? path_name(request->input.path) : request->selection->package->name;
    rigged->alternatives =
        (struct package_alternatives){.selection = request->selection,
                                      .playing = request->playing,
                                      .actor = {.slot = RIG_SLOT,
                                                .name = name,
                                                .model = &rigged->model,
                                                .surfaces = surfaces,
                                                .package = rigged,
                                                .borrows_skeleton = true},
                                      .meshes = rigged->origins.items,
                                      .materials = rigged->material_origins.items,
                                      .textures = textures};
    return true;
}

struct rigged_package *rigged_assemble(struct arena *arena, const struct rigging_request *request,
                                       bool whole, struct scene *scene)
{
    const struct bem_package *package = request->selection->package;
    struct rigged_package *rigged = NEW(arena, struct rigged_package, 1);
    const struct rigged_mesh **read_meshes =
        request->earlier ? request->earlier->read_meshes
                         : NEW(arena, const struct rigged_mesh *, package->mesh_count);
    if (!rigged || !read_meshes)
        return NULL;
    *rigged = (struct rigged_package){.arena = arena,
                                      .request = *request,
                                      .shown = whole ? NULL : request->selection,
                                      .scene = scene,
                                      .read_meshes = read_meshes};
    if (!rigged_start_skeleton(rigged))
        return NULL;
    for (uint32_t component = 0; component < package->target.component_count; component++) {
        if (component_is_shown(request->selection, component) && !add_component(rigged, component))
            return NULL;
    }
    return complete(rigged) ? rigged : NULL;
}

const struct package_alternatives *figure_alternatives(struct arena *arena,
                                                       const struct figure *figure)
{
    const struct rigged_package *selected = figure->actors.items->package;
    if (!selected || selected->request.earlier ||
        !bem_check_payloads(selected->request.selection->package, NULL))
        return NULL;
    struct rigging_request request = selected->request;
    request.judges_tangents = false;
    const struct rigged_package *whole = rigged_assemble(arena, &request, true, NULL);
    return whole ? &whole->alternatives : NULL;
}
