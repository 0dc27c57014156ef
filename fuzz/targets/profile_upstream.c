/* Upstream's target profiles, native metadata, preview packs, lists of characters and of normal
 * maps, and baseline maps. None comes out knowing more than its kind can, or leading outside its
 * folder. */
#include "target.h"

#include "core/text.h"
#include "runtime/upload/convert.h"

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

void fuzz_profile_upstream(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    const struct profile_reader reader = {&job.arena, "pack/characters.json"};
    const cJSON *json = json_parse(&job.arena, (const char *)data, size, &(struct json_fault){0});
    struct field root = field_root(&job, json);
    enum profile_kind kind = profile_kind_of(json);
    struct path_list packs = {0};
    struct profile_set set = {0};
    struct game_profile profile;
    if (kind == PREVIEW_CHARACTERS) {
        preview_characters_read(&packs, &reader, &root, size % 2 ? "figure" : NULL);
    } else if (kind == NOT_A_PROFILE && json) {
        read_normal_rules(&(struct names){.arena = &job.arena}, &reader, root, "figure");
    } else if (kind == BASELINE_MAP) {
        baseline_map_read(&set, &reader, &root);
    } else if (kind != OWN_PROFILE && kind != CHARACTER_CATALOG &&
               profile_read(&profile, &job.arena, json, "fuzz")) {
        for (size_t i = 0; i < profile.resources.count; i++)
            require_modest(&profile.resources.items[i], kind);
    }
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
