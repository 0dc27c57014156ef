/* spec/runtime.md 4: finding each component's receiver. */
#include "runtime/load/preparation.h"

enum {
    MAX_RENDERERS = 4096,
    MAX_LEVELS = 128,
    MAX_SUBMESHES = 256,
    MAX_MATERIALS = 256,
    MAX_BONES = 256,
    CANDIDATES_LOGGED = 6,
    NEAR_MISSES_SHOWN = 3
};

/* The tests of runtime.md 4.2, in order. */
enum mismatch {
    MESH_NAME,
    RECEIVER_PATH,
    INDEX_COUNT,
    RENDERER_KIND,
    MATERIAL_COUNT,
    BONE_COUNT,
    DEAD_MATERIAL,
    DEAD_SHADER,
    DEAD_BONE,
    BONE_OUTSIDE,
    COMPATIBLE
};

static const struct {
    const char *reason, *meaning;
} MISMATCHES[] = {
    {"mesh-name", NULL},
    {"receiver-path", "is not at the component's renderer_path"},
    {"index-count", NULL},
    {"renderer-kind", "is not of the component's renderer_kind"},
    {"material-count", "does not have 1 to 256 materials"},
    {"bone-count", "has more than 256 bones"},
    {"material-missing-or-dead", "has an empty material slot"},
    {"shader-missing-or-dead", "has a material without a shader"},
    {"bone-missing-or-dead", "has a bone that is gone"},
    {"bone-outside-resource-root", "has a bone outside the resource"},
    {"compatible", NULL},
};

struct candidates {
    LIST(const struct game_renderer *) list;
};

static bool index_count_agrees(const struct part *part, const struct game_mesh *mesh)
{
    return mesh->submeshes.count <= MAX_SUBMESHES &&
           mesh_index_count(mesh) == part->component->original_index_count;
}

/* runtime.md 4.2: a receiver has 1 to 256 materials and at most 256 bones. Every material, shader
 * and bone exists, and every bone is under the root. */
static enum mismatch first_defect(const struct game_renderer *renderer)
{
    if (!renderer->materials.count || renderer->materials.count > MAX_MATERIALS)
        return MATERIAL_COUNT;
    if (renderer->bones.list.count > MAX_BONES)
        return BONE_COUNT;
    enum mismatch first = COMPATIBLE;
    for (size_t i = 0; i < renderer->materials.count; i++) {
        const struct game_material *material = &renderer->materials.items[i];
        if (!material->name)
            return DEAD_MATERIAL;
        first = material->lacks_shader ? DEAD_SHADER : first;
    }
    for (size_t i = 0; i < renderer->bones.list.count; i++) {
        const char *bone = renderer->bones.list.items[i];
        if (!bone)
            first = MIN(first, DEAD_BONE);
        else if (starts_with(bone, OUTSIDE_ROOT))
            first = MIN(first, BONE_OUTSIDE);
    }
    return first;
}

/* runtime.md 4.2: a receiver has the component's mesh name, path, index count and kind, tested in
 * that order. */
static enum mismatch test_renderer(const struct preparation *work, const struct part *part,
                                   const struct game_renderer *renderer)
{
    const struct bem_component *component = part->component;
    if (!equal(renderer->mesh.asset.name, component->mesh_name))
        return MESH_NAME;
    if (component->renderer_path && !equal(renderer->path, component->renderer_path))
        return RECEIVER_PATH;
    if (!work->job->options.skip_validation && !index_count_agrees(part, &renderer->mesh))
        return INDEX_COUNT;
    if (renderer->is_static != component->is_static ||
        (renderer->is_static && renderer->bones.list.count))
        return RENDERER_KIND;
    return first_defect(renderer);
}

/* runtime.md 4.2: the log line lists up to six candidates, those with the mesh's name first, each
 * with the first test that it fails. */
static const char *failure_line(struct preparation *work, const struct part *part,
                                const struct candidates *candidates, const char *status)
{
    const struct bem_component *component = part->component;
    struct text line = {.arena = &work->job->arena};
    text_add(&line, "%s: %s resource=%s status=%s expectedIndices=%u checked=%s",
             game_text(work->job, RUNTIME_MATCH_MISSING, 0), component->mesh_name,
             work->resource->name, status, component->original_index_count,
             work->job->options.skip_validation ? "false" : "true");
    if (component->renderer_path)
        text_add(&line, " receiver=%s", component->renderer_path);
    text_add(&line, " candidates=%zu", candidates->list.count);
    unsigned shown = 0;
    for (int same_named = 1; same_named >= 0; same_named--) {
        for (size_t i = 0; i < candidates->list.count && shown < CANDIDATES_LOGGED; i++) {
            const struct game_renderer *renderer = candidates->list.items[i];
            enum mismatch mismatch = test_renderer(work, part, renderer);
            if ((mismatch != MESH_NAME) != same_named)
                continue;
            text_add(&line, " [%s mesh=%s indices=%" PRIu64 " reason=%s]", renderer->path,
                     renderer->mesh.asset.name, mesh_index_count(&renderer->mesh),
                     MISMATCHES[mismatch].reason);
            shown++;
        }
    }
    return text_string(&line);
}

/* Higher is nearer: the same place, then the same size, then a name that begins alike. */
static size_t nearness(const struct part *part, const struct game_renderer *renderer)
{
    const struct bem_component *component = part->component;
    const char *name = renderer->mesh.asset.name;
    bool same_place = component->renderer_path
                          ? equal(renderer->path, component->renderer_path)
                          : starts_with(component->mesh_name, leaf_name(renderer->path));
    size_t shared = 0;
    while (name[shared] && name[shared] == component->mesh_name[shared])
        shared++;
    size_t rank = 2 * (size_t)same_place + index_count_agrees(part, &renderer->mesh);
    return rank * (PROFILE_MAX_TEXT + 1) + shared + 1;
}

static const char *near_misses(struct preparation *work, const struct part *part,
                               const struct candidates *candidates)
{
    struct text text = {.arena = work->scratch};
    size_t count = candidates->list.count;
    size_t *scores = NEW(work->scratch, size_t, count);
    for (size_t i = 0; scores && i < count; i++)
        scores[i] = nearness(part, candidates->list.items[i]);
    for (size_t shown = 0; scores && shown < MIN(count, NEAR_MISSES_SHOWN); shown++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = scores[i] > scores[best] ? i : best;
        const struct game_renderer *renderer = candidates->list.items[best];
        text_add(&text, "%s %s (%s indices, at %s)",
                 shown ? "," : "; nearest:", renderer->mesh.asset.name,
                 grouped(mesh_index_count(&renderer->mesh)), renderer->path);
        scores[best] = 0;
    }
    return text_string(&text);
}

static void report_index_count(struct preparation *work, const struct part *part,
                               const struct game_mesh *mesh, const char *line)
{
    fault(work, RUNTIME_MATCH_INDEX_COUNT,
          at_pointer("/target/components/%u/original_index_count", part->id), line,
          "%s has %s indices%s, but the package expects %s", mesh->asset.name,
          grouped(mesh_index_count(mesh)),
          mesh->submeshes.count > MAX_SUBMESHES ? " in more than 256 submeshes" : "",
          grouped(part->component->original_index_count));
}

/* runtime.md 4.2: a miss falls under the rule of the test at which `closest`, the candidate that
 * came furthest, stopped. That is NULL if none passed the first. */
static void report_miss(struct preparation *work, const struct part *part,
                        const struct candidates *candidates, const struct game_renderer *closest)
{
    const struct bem_component *component = part->component;
    const char *line = failure_line(work, part, candidates, "missing");
    enum mismatch mismatch = closest ? test_renderer(work, part, closest) : MESH_NAME;
    if (mismatch == MESH_NAME) {
        fault(work, RUNTIME_MATCH_MISSING, AT_PART(part), line, "no %srenderer has the mesh %s%s",
              component->renderer_path ? "" : "skinned LOD0 ", component->mesh_name,
              near_misses(work, part, candidates));
    } else if (mismatch == INDEX_COUNT) {
        report_index_count(work, part, &closest->mesh, line);
    } else {
        fault(work, mismatch == RECEIVER_PATH ? RUNTIME_MATCH_PATH : RUNTIME_MATCH_UNUSABLE,
              AT_PART(part), line, "the renderer of %s, at %s, %s", component->mesh_name,
              closest->path, MISMATCHES[mismatch].meaning);
    }
    if (component->renderer_path && work->setup->platform == BEM_ANDROID) {
        report(work->job, RUNTIME_CURRENT_BUILD, AT_PART(part),
               "the game's current build would take a renderer of that name in another LOD, "
               "without checking its mesh");
    }
}

/* runtime.md 4.2: every component, even a kept or hidden one, needs exactly one candidate that
 * passes. */
static void match_part(struct preparation *work, struct part *part,
                       const struct candidates *candidates)
{
    const struct game_renderer *closest = NULL;
    enum mismatch furthest = MESH_NAME;
    for (size_t i = 0; i < candidates->list.count; i++) {
        const struct game_renderer *renderer = candidates->list.items[i];
        enum mismatch mismatch = test_renderer(work, part, renderer);
        if (mismatch == COMPATIBLE && furthest == COMPATIBLE) {
            fault(work, RUNTIME_MATCH_AMBIGUOUS, AT_PART(part),
                  failure_line(work, part, candidates, "ambiguous"), "both %s and %s fit %s",
                  closest->path, renderer->path, part->component->mesh_name);
            return;
        }
        if (mismatch > furthest) {
            furthest = mismatch;
            closest = renderer;
        }
    }
    if (furthest == COMPATIBLE) {
        part->receiver = closest;
        if (!index_count_agrees(part, &closest->mesh))
            report_index_count(work, part, &closest->mesh, NULL);
    } else if (game_names_hold(&work->resource->unlisted_meshes, part->component->mesh_name)) {
        leave_open(work, OPEN_UNLISTED_MESH);
        work->stalled = true;
    } else {
        report_miss(work, part, candidates, closest);
    }
}

static size_t count_levels(const char *path)
{
    size_t levels = 1;
    for (; *path; path++)
        levels += *path == '/';
    return levels;
}

/* runtime.md 4.1: the target sees 1 to 4,096 renderers, at distinct paths of at most 128 names. A
 * legacy one takes only skinned LOD0 renderers. Gives what is wrong, or NULL. */
static const char *list_candidates(struct preparation *work, struct candidates *candidates)
{
    bool is_explicit = work->package->target.is_explicit;
    struct names paths = {.arena = work->scratch};
    size_t count = 0;
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *renderer = &work->resource->renderers.items[i];
        if (!is_explicit && renderer->is_static)
            continue;
        if (!names_add(&paths, renderer->path, 0))
            return format_string(work->scratch, "two renderers are at %s", renderer->path);
        if (count_levels(renderer->path) > MAX_LEVELS)
            return "a renderer lies more than 128 levels deep";
        count++;
        const struct game_renderer **slot = is_explicit || in_region(renderer->path, LOD0_REGION)
                                                ? LIST_ADD(work->scratch, candidates->list)
                                                : NULL;
        if (slot)
            *slot = renderer;
    }
    return count && count <= MAX_RENDERERS ? NULL : "there are not 1 to 4,096 renderers";
}

/* runtime.md 6.1: Windows changes LOD0 only, so an explicit resource there has lod 0. */
static bool lod_is_usable(struct preparation *work)
{
    const struct bem_target *target = &work->package->target;
    uint32_t resource = work->parts.items[0].component->resource;
    if (!target->is_explicit || work->setup->platform != BEM_WINDOWS ||
        target->resources[resource].lod == 0)
        return true;
    return fault(work, RUNTIME_LOD_WINDOWS, at_pointer("/target/resources/%u/lod", resource),
                 game_text(work->job, RUNTIME_LOD_WINDOWS, 0),
                 "the package asks for LOD %u, which Windows never shows",
                 target->resources[resource].lod);
}

/* runtime.md 4.2: no two components have the same receiver. */
void match_receivers(struct preparation *work)
{
    if (!lod_is_usable(work))
        return;
    struct candidates candidates = {0};
    const char *defect = list_candidates(work, &candidates);
    if (defect) {
        fault(work, RUNTIME_MATCH_RESOURCE, NOWHERE,
              failure_line(work, work->parts.items, &(struct candidates){0}, "invalid-index"), "%s",
              defect);
        return;
    }
    if (!work->resource->complete)
        leave_open(work, OPEN_RENDERERS);
    struct names taken = {.arena = work->scratch};
    for (size_t i = 0; i < work->parts.count && !work->job->failed; i++) {
        struct part *part = &work->parts.items[i];
        match_part(work, part, &candidates);
        if (!part->receiver)
            continue;
        if (!names_add(&taken, part->receiver->path, part->id)) {
            fault(work, RUNTIME_MATCH_SHARED, AT_PART(part), NULL,
                  "components %u and %u both take %s", names_find(&taken, part->receiver->path),
                  part->id, part->receiver->path);
        }
        if (!work->resource->has_hierarchy && part->receiver->bones.list.count)
            leave_open(work, OPEN_BONE_ROOTS);
    }
}
