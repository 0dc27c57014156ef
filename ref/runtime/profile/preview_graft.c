/* spec/bem-motion.md 7: what a preview pack adds to a profile that has no hierarchy. */
#include "core/findings.h"
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

/* For each renderer, the pack's; NULL for one without bones that the pack lacks. */
static const struct game_renderer **pair_renderers(struct arena *arena,
                                                   const struct game_resource *own,
                                                   const struct game_resource *model)
{
    const struct game_renderer **pairs =
        NEW(arena, const struct game_renderer *, own->renderers.count);
    struct names paths = {.arena = arena};
    for (uint32_t i = 0; i < model->renderers.count; i++)
        names_add(&paths, model->renderers.items[i].path, i);
    for (size_t i = 0; pairs && i < own->renderers.count; i++) {
        const struct game_renderer *renderer = &own->renderers.items[i];
        uint32_t found = names_find(&paths, renderer->path);
        if (found != NONE && has_mesh_and_bones_of(renderer, &model->renderers.items[found])) {
            pairs[i] = &model->renderers.items[found];
        } else if (renderer->bones.list.count) {
            report(arena->job, MOTION_MISSING_BONE, AT_ROOT,
                   "%s takes nothing from the preview pack, which has no %s with the same mesh and "
                   "bones",
                   own->name, renderer->path);
            return NULL;
        }
    }
    return pairs;
}

static bool graft(struct game_resource *own, struct arena *arena, const struct game_resource *model)
{
    const struct game_renderer **pairs = pair_renderers(arena, own, model);
    if (!pairs)
        return false;
    for (size_t i = 0; i < model->transforms.count; i++) {
        struct game_transform given = model->transforms.items[i];
        struct game_transform *added = resource_add_transform(own, arena, given.path);
        if (!added)
            return false;
        given.parent = added->parent;
        *added = given;
    }
    for (size_t i = 0; i < own->renderers.count; i++) {
        struct game_renderer *renderer = &own->renderers.items[i];
        if (!pairs[i])
            continue;
        renderer->bones = pairs[i]->bones;
        renderer->has_matrix = renderer->mesh.has_bind_poses = true;
        renderer->matrix = pairs[i]->matrix;
        renderer->mesh.bind_poses = pairs[i]->mesh.bind_poses;
    }
    return own->has_hierarchy = own->omits_transforms = true;
}

uint32_t profile_add_preview(struct game_profile *profile, struct arena *arena, const char *path)
{
    uint32_t fitted = 0;
    struct game_profile pack = {0};
    for (size_t i = 0; i < profile->resources.count && !arena->job->failed; i++) {
        struct game_resource *own = &profile->resources.items[i];
        if (own->has_hierarchy)
            continue;
        const char *file = profile_resource_named(&pack, own->name)
                               ? NULL
                               : preview_pack_with(arena, path, own->name);
        const cJSON *json = file ? json_load(arena, file, PROFILE_MAX_SIZE) : NULL;
        if (json && !preview_pack_load(&pack, arena, json, file))
            break;
        const struct game_resource *model = profile_resource_named(&pack, own->name);
        if (model)
            fitted += graft(own, arena, model);
        else
            report(arena->job, MOTION_MISSING_BONE, AT_ROOT,
                   "%s takes nothing from the preview pack, which has no such model", own->name);
    }
    return fitted;
}
