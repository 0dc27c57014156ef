/* spec/bem.md 11.2: each budget is a sum of sizes that count under conditions. */
#include "bem/proof/proof.h"
#include "bem/selection.h"
#include "core/json_write.h"
#include "core/text.h"

enum { MOST_DRAWS = 256 };

struct sums {
    struct proof *proof;
    struct term_list bindings, decoded, resident;
    node_id *payloads; /* when each is decoded */
};

static uint64_t size_of(const struct sums *sums, uint32_t payload)
{
    return sums->proof->package->container.payloads[payload].size;
}

static void count_as_decoded(struct sums *sums, node_id when, uint32_t payload)
{
    sums->payloads[payload] =
        diagram_or(&sums->proof->space.diagram, sums->payloads[payload], when);
}

static void count_as_resident(struct sums *sums, node_id when, uint32_t payload)
{
    add_term(&sums->proof->space.diagram, &sums->resident, when, size_of(sums, payload));
}

/* bem.md 11.2: a mesh's payloads are its streams, its true draws' indices (in 1.0, its index
 * buffer), and the data frames of its available parameters. */
static void count_mesh(struct sums *sums, const struct bem_mesh *mesh, node_id when,
                       void (*count)(struct sums *sums, node_id when, uint32_t payload))
{
    struct bem_space *space = &sums->proof->space;
    if (when == NEVER || !diagram_is_sound(&space->diagram))
        return;
    for (uint32_t k = 0; k < mesh->stream_count; k++)
        count(sums, when, mesh->streams[k].payload);
    if (mesh->indices != NONE)
        count(sums, when, mesh->indices);
    for (uint32_t d = 0; mesh->indices == NONE && d < mesh->draw_count; d++)
        count(sums, diagram_and(&space->diagram, when, bem_when(space, &mesh->draws[d].when)),
              mesh->draws[d].indices);
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        node_id available = diagram_and(
            &space->diagram, when,
            bem_when(space, &space->package->parameters[channel->parameter].available_when));
        for (uint32_t f = 0; f < channel->frame_count && available != NEVER; f++) {
            if (channel->frames[f].payload != NONE)
                count(sums, available, channel->frames[f].payload);
        }
    }
}

/* bem.md 11.2: a mesh is resident once for each component that it replaces. `replacing` has room
 * for a set for each mesh, and is left as it came: all NEVER. */
static void count_component(struct sums *sums, const struct bem_rule *rule, node_id *replacing)
{
    struct bem_space *space = &sums->proof->space;
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        uint32_t mesh = rule->candidates[i].mesh;
        if (mesh != NONE)
            replacing[mesh] = diagram_or(&space->diagram, replacing[mesh],
                                         bem_when(space, &rule->candidates[i].when));
    }
    for (uint32_t i = 0; i < rule->candidate_count; i++) {
        uint32_t mesh = rule->candidates[i].mesh;
        if (mesh != NONE) {
            count_mesh(sums, &space->package->meshes[mesh], replacing[mesh], count_as_resident);
            replacing[mesh] = NEVER;
        }
    }
}

static bool gather(struct sums *sums)
{
    struct proof *proof = sums->proof;
    const struct bem_package *package = proof->package;
    struct diagram *diagram = &proof->space.diagram;
    node_id *replacing = NEW(diagram->arena, node_id, package->mesh_count);
    sums->payloads = NEW(diagram->arena, node_id, package->container.payload_count);
    if (proof->job->failed)
        return false;
    for (uint32_t t = 0; t < package->texture_count; t++) {
        add_term(diagram, &sums->bindings, proof->reach.textures[t], 1);
        count_as_decoded(sums, proof->reach.textures[t], package->textures[t].payload);
        count_as_resident(sums, proof->reach.textures[t], package->textures[t].payload);
    }
    for (uint32_t m = 0; m < package->mesh_count; m++)
        count_mesh(sums, &package->meshes[m], proof->reach.meshes[m], count_as_decoded);
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        if (!proof->components || proof->components[c])
            count_component(sums, &package->rules[c], replacing);
    }
    for (uint32_t id = 0; id < package->container.payload_count; id++)
        add_term(diagram, &sums->decoded, sums->payloads[id], size_of(sums, id));
    return !proof->job->failed;
}

/* bem.md 1.3: a maximum that is out of reach passes if a bound on it does. Work that ran out gives
 * 0, so that nothing is reported. */
static struct maximum find_worst(struct proof *proof, struct term_list *sum, uint64_t limit)
{
    struct maximum worst = bem_legal_maximum(&proof->space, sum, proof->space.defaults, limit);
    return diagram_is_sound(&proof->space.diagram) ? worst : (struct maximum){0};
}

static void add_figure(const struct proof *proof, cJSON *worst, const char *key,
                       struct maximum maximum, uint64_t limit)
{
    cJSON *figure = json_add_object(worst, key);
    json_add_count(figure, "value", maximum.value);
    json_add_count(figure, "limit", limit);
    json_add_bool(figure, "exact", maximum.exact);
    if (figure && maximum.exact) {
        json_add_string(
            figure, proof->package->container.minor ? "options" : "appearance",
            bem_options_text(proof->space.diagram.arena, proof->package, maximum.choices));
    }
}

/* bem.md 11.2: a selection binds at most 32 textures, or 64 from 1.2 and under skip_validation. */
static void check_bindings(struct sums *sums, cJSON *figures)
{
    struct proof *proof = sums->proof;
    uint32_t limit = proof->package->limits.bindings;
    struct maximum worst = find_worst(proof, &sums->bindings, limit);
    add_figure(proof, figures, "bindings", worst, limit);
    if (worst.value <= limit)
        return;
    modref_finding *finding =
        report(proof->job, BEM_BUDGET_BINDINGS, at_pointer("/textures"),
               "a selection binds %" PRIu64 " textures, over the limit of %u", worst.value, limit);
    finding->game_message =
        format_string(&proof->job->arena, "Appearance exceeds %u texture bindings", limit);
    show_combination(proof, finding, worst.choices);
}

/* bem.md 11.2: the decoded bytes of a selection, and its resident bytes, are each at most 512 MiB
 * in 1.0, 768 MiB in 1.1 and 1536 MiB from 1.2. */
static void check_bytes(struct proof *proof, struct term_list *sum, enum rule_id rule,
                        const char *key, cJSON *figures)
{
    uint64_t limit = proof->package->limits.selection_bytes;
    struct maximum worst = find_worst(proof, sum, limit);
    add_figure(proof, figures, key, worst, limit);
    if (worst.value > limit) {
        show_combination(
            proof,
            report(proof->job, rule, AT_ROOT, "a selection has %s %.*s bytes, over the limit of %s",
                   grouped(worst.value), (int)strcspn(key, "_"), key, size_text(limit)),
            worst.choices);
    }
}

/* The most draws, or indices, of one mesh; `record` is the most of any mesh so far. */
static struct maximum find_worst_of_mesh(struct proof *proof, uint32_t m, bool of_indices,
                                         uint64_t limit, struct maximum *record)
{
    const struct bem_mesh *mesh = &proof->package->meshes[m];
    struct diagram *diagram = &proof->space.diagram;
    struct term_list sum = {0};
    for (uint32_t d = 0; d < mesh->draw_count; d++) {
        node_id when = diagram_and(diagram, proof->reach.meshes[m],
                                   bem_when(&proof->space, &mesh->draws[d].when));
        add_term(diagram, &sum, when, of_indices ? mesh->draws[d].count : 1);
    }
    if (sum_of_weights(&sum) <= MIN(limit, record->value))
        return (struct maximum){0};
    struct maximum worst = find_worst(proof, &sum, limit);
    if (worst.value > record->value)
        *record = worst;
    return worst;
}

/* bem.md 11.2: a replacing mesh has at most 256 true draws and, from 1.1, at most 16,777,216
 * indices in them. */
static void check_meshes(struct proof *proof, cJSON *figures)
{
    struct maximum most_draws = {.exact = true, .choices = proof->space.defaults};
    struct maximum most_indices = most_draws;
    for (uint32_t m = 0; m < proof->package->mesh_count; m++) {
        struct place meshes = at_key(&AT_ROOT, "meshes"), mesh = at_index(&meshes, m);
        struct place place = at_key(&mesh, "draws");
        struct maximum draws = find_worst_of_mesh(proof, m, false, MOST_DRAWS, &most_draws);
        if (draws.value > MOST_DRAWS) {
            modref_finding *finding =
                report(proof->job, BEM_BUDGET_DRAWS, place,
                       "mesh %u has %" PRIu64 " true draws, over the limit of 256", m, draws.value);
            finding->game_message =
                proof->package->container.minor ? finding->game_message : "Invalid draws";
            show_combination(proof, finding, draws.choices);
        }
        struct maximum indices =
            find_worst_of_mesh(proof, m, true, BEM_MOST_INDICES, &most_indices);
        if (indices.value > BEM_MOST_INDICES && proof->package->container.minor > 0) {
            show_combination(
                proof,
                report(proof->job,
                       indices.value > UINT32_MAX ? BEM_BUDGET_REPRESENTATION : BEM_BUDGET_INDICES,
                       place, "mesh %u draws %s indices, over the limit of 16,777,216", m,
                       grouped(indices.value)),
                indices.choices);
        }
    }
    add_figure(proof, figures, "draws", most_draws, MOST_DRAWS);
    add_figure(proof, figures, "indices", most_indices, BEM_MOST_INDICES);
}

void check_budgets(struct proof *proof, cJSON *worst)
{
    struct sums sums = {.proof = proof};
    if (!gather(&sums))
        return;
    check_bindings(&sums, worst);
    check_bytes(proof, &sums.decoded, BEM_BUDGET_DECODED, "decoded_bytes", worst);
    check_bytes(proof, &sums.resident, BEM_BUDGET_RESIDENT, "resident_bytes", worst);
    check_meshes(proof, worst);
}
