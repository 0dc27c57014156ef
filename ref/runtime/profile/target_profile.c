/* spec/runtime.md 1.5: upstream's target profile, which holds an explicit target. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

/* runtime.md 1.5: each component is a renderer of its resource, with bare names for bones and
 * nothing known of textures. */
static void read_component(const struct profile_reader *reader, const struct field *component,
                           struct game_resource *resource)
{
    struct game_renderer *renderer = LIST_ADD(reader->arena, resource->renderers);
    uint32_t *index_count = renderer ? LIST_ADD(reader->arena, renderer->mesh.submeshes) : NULL;
    if (!index_count)
        return;
    renderer->enabled = renderer->casts_shadows = true;
    renderer->is_static = profile_word(reader, member(component, "renderer_kind"),
                                       WORDS("skinned", "static"), "skinned or static");
    renderer->path = profile_path(reader, member(component, "renderer_path"));
    if (*renderer->path)
        resource_add_transform(resource, reader->arena, renderer->path);
    renderer->mesh.asset.name = profile_text(reader, member(component, "mesh_name"));
    *index_count = profile_count(reader, member(component, "original_index_count"));
    profile_bone_names(reader, profile_list(reader, member(component, "bone_names")),
                       &renderer->bones);
    profile_material_names(reader, profile_list(reader, member(component, "materials")), renderer);
}

void target_profile_read(struct game_profile *profile, const struct profile_reader *reader,
                         const struct field *root)
{
    profile_schema(reader, member(root, "schema"));
    struct field target = profile_object(reader, member(root, "target"));
    profile->id = profile_text(reader, member(&target, "id"));
    struct field revision = member(&target, "revision");
    profile->revision = revision.json ? profile_text(reader, revision) : NULL;
    if (profile->revision)
        profile->baseline = baseline_of_revision(NULL, profile->revision);

    struct names ids = {.arena = reader->arena}, seen[BEM_PLATFORM_COUNT] = {0};
    struct field resources = profile_list(reader, member(&target, "resources"));
    JSON_FOR_EACH (item, &resources) {
        struct game_resource *resource = LIST_ADD(reader->arena, profile->resources);
        if (!resource)
            return;
        struct field id = member(&item, "id");
        profile_require(reader, id, names_add(&ids, profile_text(reader, id), item.index),
                        "unique");
        resource->name = profile_text(reader, member(&item, "name"));
        profile_platforms(reader, profile_list(reader, member(&item, "platforms")),
                          resource->platforms);
        profile_require_unique(reader, member(&item, "name"), resource, seen);
    }
    struct field components = profile_list(reader, member(&target, "components"));
    JSON_FOR_EACH (item, &components) {
        struct field id = member(&item, "resource");
        uint32_t index = names_find(&ids, profile_text(reader, id));
        if (profile_require(reader, id, index != NONE, "the id of a resource") &&
            !root->job->failed)
            read_component(reader, &item, &profile->resources.items[index]);
    }
}
