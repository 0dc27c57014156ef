/* spec/runtime.md 3.5: every legal selection, without trying each.
 *
 * Each check depends on one use: a component's candidate, a draw, or a texture on a material. So it
 * is enough to try, for each use, a selection that has it and gets as far as any that has it does.
 * The decision diagram finds those selections, or proves that there are none left.
 *
 * To save work, a selection is first crowded with as many other uses as fit, and only probed. A
 * finding is reported from one that is near the defaults, so that it shows what matters. */
#include "bem/payload.h"
#include "bem/proof/proof.h"
#include "core/json_write.h"
#include "runtime/load/preparation.h"

struct use_sets {
    node_id when;    /* the selections that have the use */
    node_id pending; /* those of them that could take it further than any that was tried */
};

struct cover {
    struct delivery *delivery;
    struct preparation *saved;
    const struct bem_package *package;
    struct arena *arena; /* under the reader's job, as the diagram is */
    struct proof proof;
    struct diagram *diagram;
    struct names keys; /* to positions in `uses` */
    LIST(struct use_sets) uses;
    bool gave_up;
};

enum { KEY_SIZE = 48 };

static const char *key_of(char key[KEY_SIZE], struct use use)
{
    snprintf(key, KEY_SIZE, "%u %u %u %u", (unsigned)use.kind, use.owner, use.item, use.texture);
    return key;
}

/* NULL if no selection has it. */
static struct use_sets *sets_of(const struct cover *cover, struct use use)
{
    char key[KEY_SIZE];
    uint32_t index = names_find(&cover->keys, key_of(key, use));
    return index == NONE ? NULL : &cover->uses.items[index];
}

static void add_use(struct cover *cover, struct use use, node_id when)
{
    char key[KEY_SIZE];
    if (when == NEVER || !diagram_spend(cover->diagram, KEY_SIZE))
        return;
    struct use_sets *sets = sets_of(cover, use);
    if (!sets) {
        sets = LIST_ADD(cover->arena, cover->uses);
        if (!sets)
            return;
        names_add(&cover->keys, copy_string(cover->arena, key_of(key, use)),
                  (uint32_t)cover->uses.count - 1);
    }
    sets->pending = sets->when = diagram_or(cover->diagram, sets->when, when);
}

static node_id narrowed(struct cover *cover, node_id set, const struct bem_condition *condition)
{
    return diagram_and(cover->diagram, set, bem_when(&cover->proof.space, condition));
}

/* `use` names the material, and lacks only the texture. */
static void add_texture_uses(struct cover *cover, struct use use,
                             const struct bem_texture_list *list, node_id when)
{
    for (uint32_t i = 0; i < list->count && diagram_is_sound(cover->diagram); i++) {
        use.texture = list->entries[i].index;
        if (!list->entries[i].is_slot) {
            add_use(cover, use, when);
            continue;
        }
        const struct bem_rule *rule = &cover->package->slots[list->entries[i].index].rule;
        for (uint32_t k = 0; k < rule->candidate_count; k++) {
            use.texture = rule->candidates[k].texture;
            if (use.texture != NONE)
                add_use(cover, use, narrowed(cover, when, &rule->candidates[k].when));
        }
    }
}

static void list_uses(struct cover *cover)
{
    const struct bem_package *package = cover->package;
    add_use(cover, (struct use){0}, ALWAYS);
    for (uint32_t c = 0; c < package->target.component_count; c++) {
        for (uint32_t i = 0; cover->proof.components[c] && i < package->rules[c].candidate_count;
             i++) {
            const struct bem_candidate *candidate = &package->rules[c].candidates[i];
            node_id when = narrowed(cover, ALWAYS, &candidate->when);
            add_use(cover, (struct use){USE_CANDIDATE, c, i, 0}, when);
            for (uint32_t k = 0; k < candidate->override_count; k++) {
                const struct bem_keep_override *override = &candidate->overrides[k];
                add_texture_uses(cover,
                                 (struct use){USE_KEPT_TEXTURE, c, override->material_slot, 0},
                                 &override->textures, when);
            }
        }
    }
    for (uint32_t m = 0; m < package->mesh_count; m++) {
        for (uint32_t d = 0; d < package->meshes[m].draw_count; d++) {
            const struct bem_draw *draw = &package->meshes[m].draws[d];
            node_id when = narrowed(cover, cover->proof.reach.meshes[m], &draw->when);
            add_use(cover, (struct use){USE_DRAW, m, d, 0}, when);
            add_texture_uses(
                cover,
                (struct use){USE_DRAWN_TEXTURE, draw->material_component, draw->material_slot, 0},
                &draw->textures, when);
        }
    }
}

/* The selections that stop no later than the one tried: those with the use of any of its refusals,
 * and all if it had none. One that cannot be decoded names no use. */
static node_id stopped_like(struct cover *cover, const struct preparation *tried)
{
    node_id stopped = tried->refusals.count ? NEVER : ALWAYS;
    for (size_t i = 0; i < tried->refusals.count; i++) {
        const struct use_sets *sets = sets_of(cover, tried->refusals.items[i]);
        if (sets)
            stopped = diagram_or(cover->diagram, stopped, sets->when);
    }
    return stopped;
}

/* runtime.md 3.5: a selection settles each of its uses, but for selections that get further. */
static void settle(struct cover *cover, const struct preparation *tried, const uint32_t *choices)
{
    node_id stopped = stopped_like(cover, tried);
    for (size_t i = 0; i < cover->uses.count; i++) {
        struct use_sets *sets = &cover->uses.items[i];
        if (sets->pending == NEVER || !diagram_holds(cover->diagram, sets->when, choices))
            continue;
        sets->pending = diagram_and_not(cover->diagram, sets->pending, stopped);
        if (!tried->decoded && sets->when != ALWAYS)
            leave_open(cover->saved, OPEN_SELECTIONS);
    }
}

/* runtime.md 9.3: a selection that shows a new finding is listed, with its log and the choices in
 * which it differs from the default. */
static void list_selection(const struct cover *cover, const struct preparation *tried,
                           enum load_outcome outcome)
{
    cJSON *json = json_add_object(cover->delivery->out->other_selections, NULL);
    json_add_string(json, "resource", tried->name);
    json_add_string(json, "selection", tried->options);
    json_add_string(json, "outcome", outcome_name(outcome));
    json_add_copy(json, "log", tried->log);
    cJSON *changes = json_add_array(json, "changes");
    for (uint32_t g = 0; g < cover->package->group_count; g++) {
        const struct bem_group *group = &cover->package->groups[g];
        uint32_t choice = tried->selection->saved[g];
        if (choice == group->default_choice)
            continue;
        cJSON *change = json_add_object(changes, NULL);
        bool is_appearance = cover->package->container.minor == 0;
        json_add_string(change, "group", is_appearance ? NULL : group->id);
        json_add_string(change, "group_name", is_appearance ? NULL : group->name);
        json_add_string(change, "choice", group->choices[choice].id);
        json_add_string(change, "choice_name", group->choices[choice].name);
    }
}

static bool is_going(const struct cover *cover)
{
    return !cover->gave_up && !cover->saved->job->failed && diagram_is_sound(cover->diagram);
}

/* Where some payload is faulty, each selection reads its own again. That has an allowance. */
static bool can_afford_selection(struct cover *cover)
{
    struct bem_container *container = &cover->delivery->reading.package.container;
    if (cover->delivery->request.claim->package->has_sound_payloads)
        return true;
    uint64_t bytes = 0;
    for (uint32_t id = 0; id < container->payload_count; id++)
        bytes += container->payloads[id].size;
    cover->gave_up = !bem_afford_reread(container, bytes / SCANS_PER_REREAD);
    if (cover->gave_up) {
        leave_open(cover->saved, OPEN_SELECTIONS);
        predict_outcome(cover->delivery->out, OUTCOME_UNDECIDED);
    }
    return !cover->gave_up;
}

static void try_selection(struct cover *cover, const char *options)
{
    if (!can_afford_selection(cover))
        return;
    struct prediction *out = cover->delivery->out;
    struct arena scratch = {.job = out->job};
    struct preparation tried = {.delivery = cover->delivery,
                                .scratch = &scratch,
                                .options = options,
                                .log = json_new_array(&scratch)};
    size_t findings = out->job->findings.count;
    enum load_outcome outcome = prepare_selection(&tried);
    predict_outcome(out, outcome);
    if (is_going(cover)) {
        if (out->job->findings.count != findings)
            list_selection(cover, &tried, outcome);
        settle(cover, &tried, tried.selection->saved);
    }
    preparation_end(&tried);
    arena_clear(&scratch);
}

/* The package's own proof gives a selection for each of its faults. They are copied first, since
 * trying one forgets the reader's findings. */
static void try_unsound_selections(struct cover *cover)
{
    const struct job *reader = cover->arena->job;
    struct game_names shown = {0};
    for (size_t i = 0; i < reader->findings.count; i++) {
        const modref_finding *finding = &reader->findings.items[i].shown;
        if (finding->severity == MODREF_ERROR && finding->selection)
            game_names_add(&shown, cover->arena, finding->selection);
    }
    for (size_t i = 0; i < shown.list.count && is_going(cover); i++)
        try_selection(cover, shown.list.items[i]);
}

/* Tries selections near the defaults until none is left that could take the use further. */
static void exhaust(struct cover *cover, struct use_sets *sets)
{
    const uint32_t *choices;
    while (is_going(cover) && (choices = bem_legal_example(&cover->proof.space, sets->pending))) {
        const char *options = bem_options_text(cover->arena, cover->package, choices);
        if (is_going(cover))
            try_selection(cover, options);
    }
    sets->pending = NEVER;
}

static bool is_legal(struct cover *cover, const uint32_t *choices)
{
    const struct bem_space *space = &cover->proof.space;
    for (size_t i = 0; i < space->constraints.count; i++) {
        if (!diagram_holds(cover->diagram, space->constraints.items[i], choices))
            return false;
    }
    return true;
}

/* Changes groups that are still at their defaults so that later uses are there too, while the first
 * stays. `more` is room for as many choices. */
static void crowd(struct cover *cover, size_t first, uint32_t *choices, uint32_t *more)
{
    uint32_t groups = cover->package->group_count, tries = 2 * groups;
    for (size_t i = first + 1; i < cover->uses.count && tries; i++) {
        if (cover->uses.items[i].pending == NEVER)
            continue;
        memcpy(more, choices, groups * sizeof *more);
        diagram_example(cover->diagram, cover->uses.items[i].pending, more);
        bool adds = false, undoes = false;
        for (uint32_t g = 0; g < groups; g++) {
            adds |= more[g] != choices[g];
            undoes |= more[g] != choices[g] && choices[g] != cover->proof.space.defaults[g];
        }
        if (!adds || undoes)
            continue;
        tries--;
        if (diagram_holds(cover->diagram, cover->uses.items[first].pending, more) &&
            is_legal(cover, more))
            memcpy(choices, more, groups * sizeof *more);
    }
}

/* Settles a crowded selection with the first use, if it has nothing new to tell. Otherwise gives a
 * use that needs selections of its own. */
static struct use_sets *probe(struct cover *cover, size_t first)
{
    struct use_sets *left = &cover->uses.items[first];
    const uint32_t *example = cover->delivery->request.claim->package->has_sound_payloads
                                  ? bem_legal_example(&cover->proof.space, left->pending)
                                  : NULL;
    struct arena scratch = {.job = cover->saved->job};
    uint32_t groups = cover->package->group_count;
    uint32_t *choices = example ? NEW(&scratch, uint32_t, 2 * (size_t)groups) : NULL;
    if (!choices)
        return left;
    memcpy(choices, example, groups * sizeof *choices);
    crowd(cover, first, choices, choices + groups);
    struct preparation tried = {.delivery = cover->delivery,
                                .scratch = &scratch,
                                .options = bem_options_text(&scratch, cover->package, choices),
                                .is_probe = true};
    prepare_selection(&tried);
    struct use_sets *news = sets_of(cover, tried.news);
    if (!tried.has_news) {
        settle(cover, &tried, choices);
        left = NULL;
    } else if (news && news->pending != NEVER) {
        left = news;
    }
    preparation_end(&tried);
    arena_clear(&scratch);
    return left;
}

static void try_pending_uses(struct cover *cover)
{
    for (size_t i = 0; i < cover->uses.count; i++) {
        while (cover->uses.items[i].pending != NEVER && is_going(cover)) {
            struct use_sets *left = probe(cover, i);
            if (left)
                exhaust(cover, left);
        }
    }
}

void cover_other_selections(struct preparation *saved)
{
    struct delivery *delivery = saved->delivery;
    const struct bem_package *package = saved->package;
    const struct bem_target *target = &package->target;
    const char *resource = delivery->request.claim->resource_id;
    struct arena arena = {.job = &delivery->reading.job};
    struct cover cover = {delivery, saved, package, &arena, .keys = {.arena = &arena}};
    cover.diagram = &cover.proof.space.diagram;

    bool *components = NEW(&arena, bool, target->component_count);
    for (uint32_t c = 0; components && c < target->component_count; c++)
        components[c] =
            !resource || equal(target->resources[target->components[c].resource].id, resource);
    reading_drop(&delivery->reading);
    if (!arena.job->failed && bem_prove(&cover.proof, &arena, package, NULL, components, NULL)) {
        list_uses(&cover);
        if (is_going(&cover))
            settle(&cover, saved, cover.proof.space.defaults);
        try_unsound_selections(&cover);
        try_pending_uses(&cover);
    }
    arena_clear(&arena);
}
