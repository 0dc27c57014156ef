/* What the game checks when it loads a selection. Each check is made once, for the set of the
 * selections that come to it, so that all legal ones are covered. */
#include "bem/game/reader.h"

enum { MOST_DRAWS = 256 };

struct operation {
    const cJSON *json;
    node_id when;
    uint32_t component, mesh;
};

/* When an entry of the latest texture list to name a texture gave it. */
struct listing {
    uint64_t list;
    node_id when;
};

/* The game loads, and budgets, one resource at a time. */
struct load {
    struct game *game;
    struct diagram *diagram;
    node_id *meshes, *textures; /* when each is used */
    uint64_t *texture_sizes;    /* 0 until it is loaded */
    struct listing *listed;     /* by texture */
    uint64_t list_count;
    LIST(struct operation) operations;
    struct term_list resident;
};

static bool can_occur(struct game *game, node_id set)
{
    const uint32_t *example = game_goes_on(game) ? bem_legal_example(&game->space, set) : NULL;
    game->example = example ? example : game->example;
    return example;
}

static node_id when_true(struct game *game, node_id within, const cJSON *holder)
{
    if (!game->minor)
        return within;
    struct bem_condition condition = game_condition(game, holder, "when");
    return game_goes_on(game)
               ? diagram_and(&game->space.diagram, within, bem_when(&game->space, &condition))
               : NEVER;
}

static bool can_exceed(struct game *game, struct term_list *sum, uint64_t limit)
{
    if (!game_goes_on(game) || sum_of_weights(sum) <= limit)
        return false;
    struct maximum most = bem_legal_maximum(&game->space, sum, game->space.defaults, limit);
    game->example = most.exact ? most.choices : game->example;
    return most.value > limit;
}

static void need_one_candidate(struct game *game, const cJSON *rule, const char *if_many,
                               const char *if_none)
{
    struct diagram *diagram = &game->space.diagram;
    node_id covered = NEVER;
    GAME_FOR_EACH (candidate, json_get(rule, "candidates")) {
        node_id when = when_true(game, ALWAYS, candidate);
        game_needs(game, !can_occur(game, diagram_and(diagram, covered, when)), if_many);
        covered = diagram_or(diagram, covered, when);
    }
    game_needs(game, !can_occur(game, diagram_and_not(diagram, ALWAYS, covered)), if_none);
}

static void bind_texture(struct load *load, uint32_t texture, node_id when, const char *twice)
{
    struct game *game = load->game;
    const cJSON *entry = game->last_read;
    if (!can_occur(game, when))
        return;
    if (!load->texture_sizes[texture])
        load->texture_sizes[texture] = game_load_texture(game, game->textures.items[texture]);
    if (!game_goes_on(game))
        return;
    game->last_read = entry;
    struct listing *listed = &load->listed[texture];
    if (listed->list != load->list_count)
        *listed = (struct listing){load->list_count, NEVER};
    game_needs(game, !can_occur(game, diagram_and(load->diagram, listed->when, when)), twice);
    listed->when = diagram_or(load->diagram, listed->when, when);
    load->textures[texture] = diagram_or(load->diagram, load->textures[texture], when);
}

static void bind_list(struct load *load, const cJSON *holder, node_id when, const char *twice)
{
    struct game *game = load->game;
    load->list_count++;
    GAME_FOR_EACH (entry, json_get(holder, "textures")) {
        const char *id = cJSON_GetStringValue(json_get(entry, "slot"));
        if (!id) {
            bind_texture(load, game_u32(game, entry), when, twice);
            continue;
        }
        const cJSON *slot = game->slots.items[names_find(&game->slot_ids, id)];
        GAME_FOR_EACH (candidate, json_get(slot, "candidates")) {
            const cJSON *texture = json_get(candidate, "texture");
            node_id chosen = cJSON_IsNull(texture) ? NEVER : when_true(game, when, candidate);
            game->last_read = game_goes_on(game) ? entry : game->last_read;
            bind_texture(load, (uint32_t)texture->valuedouble, chosen, twice);
        }
    }
}

/* `start` is where a draw of 1.0 must begin. */
static void load_draw(struct load *load, const cJSON *draw, node_id when, uint64_t *start)
{
    struct game *game = load->game;
    bool is_placed = game->minor || u32_at(game, draw, "start") == *start;
    uint32_t count = u32_at(game, draw, "count");
    uint32_t component = u32_at(game, draw, "material_component");
    uint32_t slot = u32_at(game, draw, "material_slot");
    const char *name = str_at(game, draw, "material_name");
    if (!game_needs(game,
                    count && component < game->component_count &&
                        slot < game->components[component].materials.count,
                    "Material reference outside donor table"))
        return;
    game_checks(game,
                is_placed && count % 3 == 0 &&
                    is_string(game->components[component].materials.items[slot], name),
                "Invalid material draw");
    *start += count;
    bind_list(load, draw, when, "Duplicate draw texture");
    game_read_overrides(game, game_optional(game, draw, "material_overrides"));
}

static void count_draws(struct load *load, const cJSON *mesh, node_id used)
{
    static const char too_many[] = "Selected draw limit exceeded";
    struct game *game = load->game;
    struct term_list draws = {0}, indices = {0};
    node_id undrawn = used;
    GAME_FOR_EACH (draw, json_get(mesh, "draws")) {
        node_id when = when_true(game, used, draw);
        add_term(load->diagram, &draws, when, 1);
        add_term(load->diagram, &indices, when, u32_at(game, draw, "count"));
        undrawn = diagram_and_not(load->diagram, undrawn, when);
    }
    game_at(game, mesh, "draws");
    game_needs(game, !can_exceed(game, &indices, UINT32_MAX),
               "Index count exceeds upload representation");
    game_needs(game, game->skips || !can_exceed(game, &indices, BEM_MOST_INDICES),
               "Selected index count exceeds limit");
    game_needs(game, !can_occur(game, undrawn), too_many);
    game_needs(game, game->skips || !can_exceed(game, &draws, MOST_DRAWS), too_many);
}

/* `holder` is a draw or, in 1.0, the mesh. */
static void load_indices(struct game *game, const cJSON *holder, struct place place)
{
    uint32_t id = u32_at(game, holder, "indices");
    game_read_payload(game, id, game_goes_on(game) ? game_payload(game, id).size : 0, false);
    game_needs(game, !game_finding(game, BEM_INDEX_RANGE, place.text),
               "Index outside vertex buffer");
}

static void load_mesh(struct load *load, uint32_t m)
{
    struct game *game = load->game;
    const cJSON *mesh = game->meshes.items[m], *draws = json_get(mesh, "draws");
    node_id used = load->meshes[m];
    if (game->minor)
        count_draws(load, mesh, used);
    if (!can_occur(game, used))
        return;
    game_load_vertices(game, m);
    if (!game->minor)
        load_indices(game, mesh, at_pointer("/meshes/%u/indices", m));
    uint32_t d = 0;
    GAME_FOR_EACH (draw, game->minor ? draws : NULL) {
        struct place place = at_pointer("/meshes/%u/draws/%u/indices", m, d++);
        if (can_occur(game, when_true(game, used, draw)))
            load_indices(game, draw, place);
    }
    can_occur(game, used);
    game_load_palette(game, m);
    if (!game->minor)
        game_checks_array(game, draws, 1, MOST_DRAWS, "Invalid draws");
    uint64_t start = 0;
    GAME_FOR_EACH (draw, draws) {
        node_id when = when_true(game, used, draw);
        if (can_occur(game, when))
            load_draw(load, draw, when, &start);
    }
    game_checks(game, game->minor || start == u32_at(game, mesh, "index_count"),
                "Draws must partition IB");
}

static void plan_mesh(struct load *load, uint32_t m)
{
    struct game *game = load->game;
    const cJSON *mesh = game->meshes.items[m];
    if (!can_occur(game, load->meshes[m]))
        return;
    game_plan_mesh(game, mesh);
    GAME_FOR_EACH (draw, game->minor ? json_get(mesh, "draws") : NULL) {
        if (!can_occur(game, when_true(game, load->meshes[m], draw)))
            continue;
        uint64_t size = (uint64_t)u32_at(game, mesh, "index_size") * u32_at(game, draw, "count");
        game_plan_payload(game, draw, "indices", size);
    }
}

static void add_resident(struct load *load, const cJSON *holder, const char *key, node_id when)
{
    uint32_t id = u32_at(load->game, holder, key);
    if (game_goes_on(load->game))
        add_term(load->diagram, &load->resident, when, game_payload(load->game, id).size);
}

static void count_resident(struct load *load, const cJSON *mesh, node_id when)
{
    struct game *game = load->game;
    GAME_FOR_EACH (stream, json_get(mesh, "streams"))
        add_resident(load, stream, "payload", when);
    if (!game->minor)
        add_resident(load, mesh, "indices", when);
    GAME_FOR_EACH (draw, game->minor ? json_get(mesh, "draws") : NULL)
        add_resident(load, draw, "indices", when_true(game, when, draw));
}

/* The candidates of a component, which in 1.0 are its operations in each appearance. */
static void add_operation(struct load *load, const cJSON *operation, node_id when,
                          uint32_t component)
{
    struct operation *added = when == NEVER ? NULL : LIST_ADD(load->game->arena, load->operations);
    if (added) {
        bool replaces = is_string(json_get(operation, "operation"), "replace");
        uint32_t mesh = replaces ? u32_at(load->game, operation, "mesh") : NONE;
        *added = (struct operation){operation, when, component, mesh};
    }
}

static void list_operations(struct load *load)
{
    struct game *game = load->game;
    uint32_t outer = 0;
    GAME_FOR_EACH (item, json_get(game->root, game->minor ? "component_rules" : "appearances")) {
        struct bem_condition chosen = {.kind = WHEN_EQ, .choice = outer};
        uint32_t inner = 0;
        GAME_FOR_EACH (operation, json_get(item, game->minor ? "candidates" : "components")) {
            if (game->minor)
                add_operation(load, operation, when_true(game, ALWAYS, operation), outer);
            else
                add_operation(load, operation, bem_when(&game->space, &chosen), inner++);
        }
        outer++;
    }
}

static void load_operation(struct load *load, const struct operation *operation, bool *is_loaded)
{
    struct game *game = load->game;
    if (operation->mesh != NONE && !is_loaded[operation->mesh]) {
        is_loaded[operation->mesh] = true;
        load_mesh(load, operation->mesh);
    }
    GAME_FOR_EACH (override, json_get(operation->json, "material_overrides")) {
        if (can_occur(game, operation->when))
            str_at(game, override, "material_name");
        bind_list(load, override, operation->when, "Duplicate keep texture");
    }
}

static void check_budgets_of_resource(struct load *load)
{
    struct game *game = load->game;
    struct term_list bindings = {0};
    for (uint32_t t = 0; t < game->textures.count; t++) {
        add_term(load->diagram, &bindings, load->textures[t], 1);
        add_term(load->diagram, &load->resident, load->textures[t], load->texture_sizes[t]);
        load->textures[t] = NEVER;
    }
    game_at(game, game->root, "textures");
    game_needs(game, !can_exceed(game, &bindings, game->limits.bindings),
               format_string(game->arena, "Appearance exceeds %u texture bindings",
                             game->limits.bindings));
    game_needs(game,
               game->skips || !can_exceed(game, &load->resident, game->limits.selection_bytes),
               "Appearance exceeds runtime memory budget");
    load->resident.terms.count = 0;
}

static void load_resource(struct load *load, uint32_t resource)
{
    struct game *game = load->game;
    bool *is_planned = NEW(game->arena, bool, game->meshes.count);
    bool *is_loaded = NEW(game->arena, bool, game->meshes.count);
    /* Summing costs a term for each draw of each replacement, so it waits for a reason. */
    bool may_be_over = game_finding(game, BEM_BUDGET_RESIDENT, NULL);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < load->operations.count && game_goes_on(game); i++) {
            const struct operation *operation = &load->operations.items[i];
            uint32_t mesh = operation->mesh;
            if (game->components[operation->component].resource != resource)
                continue;
            if (pass == 1) {
                load_operation(load, operation, is_loaded);
            } else if (mesh != NONE && !is_planned[mesh]) {
                is_planned[mesh] = true;
                plan_mesh(load, mesh);
            }
            if (pass == 1 && mesh != NONE && may_be_over)
                count_resident(load, game->meshes.items[mesh], operation->when);
        }
    }
    if (game_goes_on(game))
        check_budgets_of_resource(load);
}

/* The order that served the proof serves here too, if there was one. */
static bool open_space(struct game *game, bool is_default)
{
    struct bem_space *space = &game->space;
    bool has_order = game->package->provable && !is_default;
    if (!bem_space_lay_out(space, game->arena, &game->options,
                           has_order ? bem_order_groups(game->arena, game->package) : NULL))
        return false;
    space->pinned = is_default ? space->defaults : NULL;
    bem_space_constrain(space);
    game_optional(game, game->root, "selection_constraints");
    return game_needs(game, can_occur(game, ALWAYS), "Unreachable option combination");
}

void game_load(struct game *game, bool is_default)
{
    if (!game_goes_on(game) || !open_space(game, is_default))
        return;
    GAME_FOR_EACH (rule, game->minor ? json_get(game->root, "component_rules") : NULL)
        need_one_candidate(game, rule, "Target has multiple selected operations",
                           "Target has no selected operation");
    for (uint32_t s = 0; s < game->slots.count; s++)
        need_one_candidate(game, game->slots.items[s],
                           "Texture slot has multiple selected candidates",
                           "Texture slot has no selected candidate");
    struct load load = {.game = game,
                        .diagram = &game->space.diagram,
                        .meshes = NEW(game->arena, node_id, game->meshes.count),
                        .textures = NEW(game->arena, node_id, game->textures.count),
                        .texture_sizes = NEW(game->arena, uint64_t, game->textures.count),
                        .listed = NEW(game->arena, struct listing, game->textures.count)};
    list_operations(&load);
    for (size_t i = 0; i < load.operations.count && game_goes_on(game); i++) {
        const struct operation *operation = &load.operations.items[i];
        if (operation->mesh != NONE)
            load.meshes[operation->mesh] =
                diagram_or(load.diagram, load.meshes[operation->mesh], operation->when);
    }
    for (uint32_t r = 0; r < game->resource_count; r++)
        load_resource(&load, r);
}
