/* What a package can show, and in which options (spec/bem-motion.md 8.1). */
#include "bem/deform.h"
#include "bem/payload.h"
#include "bem/vertices.h"
#include "core/text.h"
#include "scene/package/cover.h"

struct finder {
    struct sights *sights;
    struct bem_space *space;
    struct bem_package *package;
    struct names known;
};

/* What one end of a slider does to one mesh. */
struct pull {
    uint32_t end, count;
    const struct bem_delta *deltas;
};

bool find_legal(struct bem_space *space, node_id set, uint32_t *choices)
{
    const uint32_t *example = bem_legal_example(space, set);
    if (example && choices)
        memcpy(choices, example, space->package->group_count * sizeof *choices);
    arena_release(space->diagram.arena, (void *)example);
    return example != NULL;
}

static void add_sight(struct finder *finder, node_id when, uint32_t end)
{
    struct arena *arena = finder->known.arena;
    char key[NUMBER_SIZE];
    snprintf(key, sizeof key, "%" PRIu32 " %" PRIu32, when, end);
    if (names_find(&finder->known, key) != NONE)
        return;
    names_add(&finder->known, copy_string(arena, key), 0);
    struct sight *sight =
        find_legal(finder->space, when, NULL) ? LIST_ADD(arena, finder->sights->list) : NULL;
    if (sight)
        *sight = (struct sight){when, end};
}

/* bem.md 9.2: a channel's first frame lies at min, and its last at max. */
static struct pull *read_pulls(struct bem_package *package, struct arena *arena,
                               const struct bem_mesh *mesh)
{
    struct pull *pulls = NEW(arena, struct pull, 2 * mesh->channels.count);
    for (size_t i = 0; pulls && i < 2 * mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i / 2];
        const struct bem_frame *frame = &channel->frames[i % 2 ? channel->frame_count - 1 : 0];
        struct bem_delta *deltas = frame->count ? bem_load_deltas(package, arena, frame) : NULL;
        pulls[i] = (struct pull){2 * channel->parameter + i % 2, deltas ? frame->count : 0, deltas};
        /* The file may have changed since it was checked. */
        for (uint32_t k = 0; k < pulls[i].count; k++)
            deltas[k].vertex = MIN(deltas[k].vertex, mesh->vertex_count - 1);
    }
    return pulls;
}

/* `offsets` has three numbers for each vertex. */
static void spread(const struct pull *pull, float *offsets, uint32_t vertex_count)
{
    memset(offsets, 0, 3 * sizeof *offsets * vertex_count);
    for (const struct bem_delta *delta = pull->deltas; (size_t)(delta - pull->deltas) < pull->count;
         delta++)
        memcpy(&offsets[3 * (size_t)delta->vertex], delta->offset, sizeof delta->offset);
}

static bool opposes(const struct pull *pull, const float *offsets)
{
    for (uint32_t i = 0; i < pull->count; i++) {
        const float *a = pull->deltas[i].offset, *b = &offsets[3 * (size_t)pull->deltas[i].vertex];
        if (a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < 0)
            return true;
    }
    return false;
}

static bool moves_any(const float *offsets, const uint32_t *indices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *offset = &offsets[3 * (size_t)indices[i]];
        if (offset[0] != 0 || offset[1] != 0 || offset[2] != 0)
            return true;
    }
    return false;
}

/* Those of every draw, one after another. */
static uint32_t *read_indices(struct bem_package *package, struct arena *arena,
                              const struct bem_mesh *mesh)
{
    struct bem_buffer joined;
    if (!bem_join_indices(&joined, arena, package, mesh, NULL))
        return NULL;
    uint32_t *indices = NEW(arena, uint32_t, joined.size / mesh->index_size);
    if (indices)
        bem_read_indices(mesh, &joined, indices);
    return indices;
}

/* 8.1: an end is seen in each draw that it moves, while its slider is available. An end that moves
 * nothing, such as a neutral one, is seen wherever the mesh is. */
static void add_end(struct finder *finder, const struct bem_mesh *mesh, node_id shown,
                    const struct pull *pull, const float *offsets, const uint32_t *indices)
{
    struct bem_space *space = finder->space;
    const struct bem_parameter *parameter = &finder->package->parameters[pull->end / 2];
    node_id available =
        diagram_and(&space->diagram, shown, bem_when(space, &parameter->available_when));
    if (!pull->count)
        add_sight(finder, available, pull->end);
    for (uint32_t d = 0; pull->count && d < mesh->draw_count; d++) {
        const struct bem_draw *draw = &mesh->draws[d];
        if (moves_any(offsets, indices, draw->count)) {
            add_sight(finder, diagram_and(&space->diagram, available, bem_when(space, &draw->when)),
                      pull->end);
        }
        indices += draw->count;
    }
}

static void add_ends(struct finder *finder, const struct bem_mesh *mesh, node_id shown)
{
    struct sights *sights = finder->sights;
    struct arena scratch = {.job = finder->package->job};
    const struct pull *pulls = read_pulls(finder->package, &scratch, mesh);
    const uint32_t *indices = read_indices(finder->package, &scratch, mesh);
    float *offsets = NEW(&scratch, float, 3 * (uint64_t)mesh->vertex_count);
    for (size_t i = 0; pulls && indices && offsets && i < 2 * mesh->channels.count; i++) {
        spread(&pulls[i], offsets, mesh->vertex_count);
        add_end(finder, mesh, shown, &pulls[i], offsets, indices);
        for (size_t k = 0; pulls[i].count && k < i; k++) {
            uint32_t a = pulls[i].end, b = pulls[k].end;
            if (opposes(&pulls[k], offsets))
                sights->opposed[a * sights->end_count + b] =
                    sights->opposed[b * sights->end_count + a] = true;
        }
    }
    arena_clear(&scratch);
}

/* 8.1: each draw is seen on each component that its mesh replaces, since the space is the
 * component's. `shown` gathers, for each mesh, the options in which any component has it. */
static void add_draws(struct finder *finder, const struct bem_rule *rule, node_id *shown)
{
    struct bem_space *space = finder->space;
    struct diagram *diagram = &space->diagram;
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        uint32_t index = rule->candidates[i].mesh;
        node_id when = NEVER;
        /* Candidates with one mesh are one sight, which the first of them adds. */
        for (uint32_t k = 0; index != NONE && k < rule->candidate_count; k++) {
            if (rule->candidates[k].mesh == index && k < i)
                break;
            if (rule->candidates[k].mesh == index)
                when = diagram_or(diagram, when, bem_when(space, &rule->candidates[k].when));
        }
        if (when == NEVER)
            continue;
        shown[index] = diagram_or(diagram, shown[index], when);
        const struct bem_mesh *mesh = &finder->package->meshes[index];
        for (uint32_t d = 0; d < mesh->draw_count; d++)
            add_sight(finder, diagram_and(diagram, when, bem_when(space, &mesh->draws[d].when)),
                      NONE);
    }
}

bool find_sights(struct sights *sights, struct bem_space *space, struct bem_package *package,
                 uint32_t resource)
{
    struct arena *arena = space->diagram.arena;
    struct finder finder = {sights, space, package, {.arena = arena}};
    uint32_t ends = 2 * package->parameter_count;
    *sights = (struct sights){.opposed = NEW(arena, bool, (uint64_t)ends *ends), .end_count = ends};
    node_id *shown = NEW(arena, node_id, package->mesh_count);
    for (uint32_t c = 0; !arena->job->failed && c < package->target.component_count; c++) {
        if (package->target.components[c].resource == resource)
            add_draws(&finder, &package->rules[c], shown);
    }
    for (uint32_t m = 0; !arena->job->failed && m < package->mesh_count; m++) {
        if (shown[m] != NEVER && package->meshes[m].channels.count)
            add_ends(&finder, &package->meshes[m], shown[m]);
    }
    return !arena->job->failed;
}
