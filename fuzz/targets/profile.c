/* Game profiles and upstream's data files: catalogs, target profiles, native metadata, preview
 * packs, lists of characters and of normal maps, and baseline maps. None comes out knowing more
 * than its kind can, or leading outside its folder. A description is written as a profile that
 * reads back the same. */
#include "target.h"

#include "core/json_write.h"
#include "core/text.h"
#include "runtime/profile/profile_fields.h"
#include "runtime/upload/convert.h"

static void require_modest_catalog(const struct game_resource *resource)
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

static void require_modest(const struct game_resource *resource, enum profile_kind kind)
{
    bool is_preview = kind == PREVIEW_PACK || kind == HEAD_PREVIEW_PACK;
    FUZZ_REQUIRE(!resource->complete || kind == NATIVE_METADATA);
    FUZZ_REQUIRE(resource->has_hierarchy == (kind != TARGET_PROFILE));
    FUZZ_REQUIRE(resource->omits_transforms == resource->has_hierarchy);
    for (size_t i = 0; i < resource->renderers.count; i++) {
        const struct game_renderer *renderer = &resource->renderers.items[i];
        FUZZ_REQUIRE(!*renderer->path || resource_transform(resource, renderer->path));
        FUZZ_REQUIRE(renderer->has_matrix == is_preview && !renderer->mesh.has_bones_per_vertex);
    }
}

/* NULL if it is refused. */
static const char *rewrite(struct arena *arena, const cJSON *json)
{
    enum profile_kind kind = profile_kind_of(json);
    struct game_profile profile;
    if (!json || !profile_read(&profile, arena, json, "fuzz"))
        return NULL;
    const struct game_resource *resources = profile.resources.items;
    if (kind == CHARACTER_CATALOG) {
        FUZZ_REQUIRE(profile.resources.count == 2);
        FUZZ_REQUIRE(resources[0].renderers.count == resources[1].renderers.count);
    }
    for (size_t i = 0; i < profile.resources.count; i++) {
        if (kind == CHARACTER_CATALOG)
            require_modest_catalog(&resources[i]);
        else if (kind != OWN_PROFILE)
            require_modest(&resources[i], kind);
    }
    return json_print(arena, profile_write(arena, &profile));
}

static const cJSON *parse(struct arena *arena, const char *text, size_t size)
{
    return json_parse(arena, text, size, &(struct json_fault){0});
}

void fuzz_profile(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const struct profile_reader reader = {&job.arena, "pack/characters.json"};
    const cJSON *json = parse(&job.arena, (const char *)data, size);
    struct field root = field_root(&job, json);
    enum profile_kind kind = profile_kind_of(json);
    struct path_list packs = {0};
    struct profile_set set = {0};
    const char *first = NULL;
    if (kind == PREVIEW_CHARACTERS)
        preview_characters_read(&packs, &reader, &root, size % 2 ? "figure" : NULL);
    else if (kind == BASELINE_MAP)
        baseline_map_read(&set, &reader, &root);
    else if (kind == NOT_A_PROFILE && json && size % 4)
        read_normal_rules(&(struct names){.arena = &job.arena}, &reader, root, "figure");
    else
        first = rewrite(&job.arena, json);
    const char *second =
        first ? rewrite(&job.arena, parse(&job.arena, first, strlen(first))) : NULL;
    if (first && !job.over_limit)
        FUZZ_REQUIRE(second && equal(first, second));
    for (size_t i = 0; !job.failed && i < packs.paths.count; i++)
        FUZZ_REQUIRE(starts_with(packs.paths.items[i], "pack/") &&
                     path_stays_inside(packs.paths.items[i]));
    for (size_t i = 1; !job.failed && i < set.batches.count; i++) {
        struct game_baseline a = set.batches.items[i - 1].baseline,
                             b = set.batches.items[i].baseline;
        FUZZ_REQUIRE(compare_baselines(a, b, BEM_WINDOWS) == -compare_baselines(b, a, BEM_WINDOWS));
    }
    FUZZ_REQUIRE(!job.failed || *job.failure);
    job_end(&job);
}
