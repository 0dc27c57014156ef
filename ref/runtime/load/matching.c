/* spec/runtime.md 4: finding each component's receiver. */
#include "runtime/load/matching.h"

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
    {"index-count", "has more than 256 submeshes"},
    {"renderer-kind", "is not of the component's renderer_kind"},
    {"material-count", "does not have 1 to 256 materials"},
    {"bone-count", "has more than 256 bones"},
    {"material-missing-or-dead", "has an empty material slot"},
    {"shader-missing-or-dead", "has a material without a shader"},
    {"bone-missing-or-dead", "has a bone that is gone"},
    {"bone-outside-resource-root", "has a bone outside the resource"},
    {"compatible", NULL},
};

static bool index_count_agrees(const struct part *part, const struct game_mesh *mesh)
{
    return mesh->submeshes.count <= MAX_SUBMESHES &&
           mesh_index_count(mesh) == part->component->original_index_count;
}

/* runtime.md 4.2: a receiver is of the component's kind, and has 1 to 256 materials and at most 256
 * bones. Every material, shader and bone exists, and every bone is under the root. */
static enum mismatch first_defect(const struct part *part, const struct game_renderer *renderer)
{
    if (renderer->is_assumed)
        return COMPATIBLE;
    if (renderer->is_static != part->component->is_static ||
        (renderer->is_static && renderer->bones.list.count))
        return RENDERER_KIND;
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
    if (renderer->mesh.submeshes.count > MAX_SUBMESHES ||
        (!work->job->options.skip_validation && !index_count_agrees(part, &renderer->mesh)))
        return INDEX_COUNT;
    return first_defect(part, renderer);
}

bool can_receive(const struct part *part, const struct game_renderer *renderer)
{
    return first_defect(part, renderer) == COMPATIBLE;
}

/* runtime.md 4.1: under an explicit target, the game sees only the renderers at declared paths. The
 * others serve to say where a mesh has gone. */
static struct candidates seen_by_game(struct preparation *work, const struct candidates *all)
{
    if (!work->package->target.is_explicit)
        return *all;
    struct names declared = {.arena = work->scratch};
    struct candidates seen = {0};
    for (size_t i = 0; i < work->parts.count; i++)
        names_add(&declared, work->parts.items[i].component->renderer_path, 0);
    for (size_t i = 0; i < all->list.count; i++) {
        if (names_find(&declared, all->list.items[i]->path) != NONE)
            add_candidate(work, &seen, all->list.items[i]);
    }
    return seen;
}

/* runtime.md 4.2: the log line lists up to six candidates, those with the mesh's name first, each
 * with the first test that it fails. */
static const char *failure_line(struct preparation *work, const struct part *part,
                                const struct candidates *all, const char *status)
{
    const struct bem_component *component = part->component;
    const struct candidates seen = seen_by_game(work, all), *candidates = &seen;
    struct text line = {.arena = work->scratch};
    text_add(&line, "%s: %s resource=%s status=%s expectedIndices=%u checked=%s",
             game_words(work, RUNTIME_MATCH_MISSING, 0), component->mesh_name, work->resource->name,
             status, component->original_index_count,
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
        text_add(&text, "%s %s with %s indices",
                 shown ? "," : "; nearest:", renderer->mesh.asset.name,
                 grouped(mesh_index_count(&renderer->mesh)));
        if (part->component->renderer_path)
            text_add(&text, " at %s", renderer->path);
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
    } else if (mismatch == INDEX_COUNT && !work->job->options.skip_validation) {
        report_index_count(work, part, &closest->mesh, line);
    } else {
        fault(work, mismatch == RECEIVER_PATH ? RUNTIME_MATCH_PATH : RUNTIME_MATCH_UNUSABLE,
              AT_PART(part), line, "the renderer of %s, at %s, %s", component->mesh_name,
              closest->path, MISMATCHES[mismatch].meaning);
    }
}

struct search {
    enum mismatch furthest;
    const struct game_renderer *closest; /* NULL if none has the mesh's name */
    const struct game_renderer *second;  /* that passes too, or NULL */
};

static struct search search_among(const struct preparation *work, const struct part *part,
                                  const struct candidates *candidates)
{
    struct search search = {MESH_NAME, NULL, NULL};
    for (size_t i = 0; i < candidates->list.count && !search.second; i++) {
        const struct game_renderer *renderer = candidates->list.items[i];
        enum mismatch mismatch = test_renderer(work, part, renderer);
        if (mismatch == COMPATIBLE && search.furthest == COMPATIBLE)
            search.second = renderer;
        else if (mismatch > search.furthest)
            search = (struct search){mismatch, renderer, NULL};
    }
    return search;
}

/* runtime.md 4.3 and 4.4: after a miss the game tries its repairs. If none applies, a profile that
 * is not complete may still lack the receiver. */
static void handle_miss(struct preparation *work, struct part *part,
                        const struct candidates *candidates, const struct game_renderer *closest)
{
    if (repair_part(work, part, candidates))
        return;
    const char *name = part->component->mesh_name;
    bool is_known = game_names_hold(&work->resource->unlisted_meshes, name);
    if (!is_known && !may_be_unlisted(work, part, candidates)) {
        report_miss(work, part, candidates, closest);
        return;
    }
    if (!is_known) {
        tell(work, RUNTIME_MATCH_UNLISTED, AT_PART(part),
             "no part that the profile lists fits %s (%s indices), but it does not list all%s",
             name, grouped(part->component->original_index_count),
             near_misses(work, part, candidates));
    }
    part->receiver = assume_receiver(work, part);
}

/* runtime.md 4.2: every component, even a kept or hidden one, needs exactly one candidate that
 * passes. */
static void match_part(struct preparation *work, struct part *part, struct candidates candidates)
{
    struct search search = search_among(work, part, &candidates);
    if (search.furthest != COMPATIBLE && work->resource->layers.count) {
        candidates = with_layers(work, part, &candidates);
        search = search_among(work, part, &candidates);
    }
    if (search.second) {
        fault(work, RUNTIME_MATCH_AMBIGUOUS, AT_PART(part),
              failure_line(work, part, &candidates, "ambiguous"), "both %s and %s fit %s",
              search.closest->path, search.second->path, part->component->mesh_name);
    } else if (search.furthest != COMPATIBLE) {
        handle_miss(work, part, &candidates, search.closest);
    } else {
        part->receiver = search.closest;
        if (!index_count_agrees(part, &search.closest->mesh) &&
            !repair_part(work, part, &candidates))
            report_index_count(work, part, &search.closest->mesh, NULL);
    }
}

void add_candidate(struct preparation *work, struct candidates *candidates,
                   const struct game_renderer *renderer)
{
    const struct game_renderer **slot = renderer ? LIST_ADD(work->scratch, candidates->list) : NULL;
    if (slot)
        *slot = renderer;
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
        if (is_explicit || in_region(renderer->path, LOD0_REGION))
            add_candidate(work, candidates, renderer);
    }
    bool has_any = count || !work->resource->complete;
    return has_any && count <= MAX_RENDERERS ? NULL : "there are not 1 to 4,096 renderers";
}

/* runtime.md 4.2: no two components have the same receiver. */
void match_receivers(struct preparation *work)
{
    struct candidates candidates = {0};
    const char *defect = list_candidates(work, &candidates);
    if (defect) {
        fault(work, RUNTIME_MATCH_RESOURCE, NOWHERE, game_words(work, RUNTIME_MATCH_RESOURCE, 0),
              "%s", defect);
        return;
    }
    if (!work->resource->complete)
        leave_open(work, OPEN_RENDERERS);
    struct names taken = {.arena = work->scratch};
    for (size_t i = 0; i < work->parts.count && !work->job->failed; i++) {
        struct part *part = &work->parts.items[i];
        match_part(work, part, candidates);
        if (!part->receiver)
            continue;
        if (part->receiver->is_assumed) {
            leave_open(work, OPEN_UNLISTED_MESH);
            work->assumes_receiver = true;
        }
        if (!names_add(&taken, part->receiver->path, part->id)) {
            fault(work, RUNTIME_MATCH_SHARED, AT_PART(part), NULL,
                  "components %u and %u both take %s", names_find(&taken, part->receiver->path),
                  part->id, part->receiver->path);
        }
        if (!work->resource->has_hierarchy && part->receiver->bones.list.count)
            leave_open(work, OPEN_BONE_ROOTS);
    }
}
