/* A character catalog never comes out knowing more than a catalog can. */
#include "target.h"

#include "runtime/profile/profile_fields.h"

static void require_modest(const struct game_resource *resource)
{
    FUZZ_REQUIRE(!resource->complete && !resource->has_hierarchy);
    FUZZ_REQUIRE(!resource->platforms[BEM_ANDROID]);
    for (size_t i = 0; i < resource->renderers.count; i++) {
        const struct game_renderer *renderer = &resource->renderers.items[i];
        FUZZ_REQUIRE(resource_transform(resource, renderer->path));
        FUZZ_REQUIRE(!renderer->has_matrix && !renderer->mesh.has_bind_poses);
        FUZZ_REQUIRE(!renderer->mesh.has_bones_per_vertex);
    }
}

void fuzz_catalog(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct json_fault fault;
    struct game_profile profile;
    const cJSON *json = json_parse(&job.arena, (const char *)data, size, &fault);
    if (profile_kind_of(json) == CHARACTER_CATALOG &&
        profile_read(&profile, &job.arena, json, "fuzz")) {
        FUZZ_REQUIRE(profile.resources.count == 2);
        FUZZ_REQUIRE(profile.resources.items[0].renderers.count ==
                     profile.resources.items[1].renderers.count);
        require_modest(&profile.resources.items[0]);
        require_modest(&profile.resources.items[1]);
    }
    job_end(&job);
}
