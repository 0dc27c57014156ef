/* Launching and delivering. What happens afterwards is in switching.c. */
#include "runtime/load/game.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"

bool settings_add_package(struct saved_settings *settings, struct arena *arena, const char *path)
{
    struct ini_mod *mod = LIST_ADD(arena, settings->packages.mods);
    if (!mod)
        return false;
    const char *chosen[MODREF_SELECT_PARAMETERS + 1];
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        const char *given = arena->job->options.selection[i];
        chosen[i] = given ? given : "";
    }
    const char *name = path_name(path), *extension = strrchr(name, '.');
    int stem = (int)(extension ? (size_t)(extension - name) : strlen(name));
    *mod = (struct ini_mod){
        .section = format_string(arena, "Mod.%.*s", stem, name),
        .package = path,
        .path = path,
        .appearance = chosen[MODREF_SELECT_APPEARANCE],
        .options = chosen[MODREF_SELECT_OPTIONS],
        .parameters = chosen[MODREF_SELECT_PARAMETERS],
        .drivers = "",
        .folder = "",
        .any_selection = !*chosen[MODREF_SELECT_APPEARANCE] && !*chosen[MODREF_SELECT_OPTIONS],
    };
    return true;
}

static void read_ini(struct game *game, struct job *job, struct runtime_ini *ini)
{
    const char *path = game->saved.ini_path;
    struct arena scratch = {.job = job};
    struct source source;
    *ini = (struct runtime_ini){0};
    if (game->setup->open(game->setup, &source, &scratch, path)) {
        job->member = job->label && equal(job->label, path) ? NULL : path;
        ini_load(ini, &job->arena, &source, path);
        job->member = NULL;
    } else {
        job_fail(job, "cannot open %s: there is no such file", path);
    }
    arena_clear(&scratch);
}

static struct ini_mod lasting_copy(struct arena *arena, struct ini_mod mod)
{
    const char **texts[] = {&mod.section,    &mod.package, &mod.path,       &mod.folder,
                            &mod.appearance, &mod.options, &mod.parameters, &mod.drivers};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = copy_string(arena, *texts[i]);
    return mod;
}

static void list_claims(struct configuration *configuration, struct arena *arena,
                        const struct registered *package)
{
    configuration->claim_names.arena = arena;
    for (size_t i = 0; package->admitted && i < package->claims.count; i++) {
        const struct claim **slot = LIST_ADD(arena, configuration->claims);
        if (!slot)
            return;
        *slot = &package->claims.items[i];
        names_add(&configuration->claim_names, (*slot)->name,
                  (uint32_t)configuration->claims.count - 1);
    }
}

/* runtime.md 2.4: the flag is logged at launch, before any package is admitted. */
static void announce_developer_mode(struct prediction *out)
{
    if (out->job->options.skip_validation) {
        predict_logged(out,
                       report(out->job, RUNTIME_DEVELOPER_MODE, NOWHERE, "skip_validation is on"),
                       game_text(out->job, RUNTIME_DEVELOPER_MODE, 0));
    }
}

/* With `fixed_flags`, packages are read only if the restart-only flags agree with those. */
void read_configuration(struct game *game, struct prediction *out,
                        struct configuration *configuration, const bool *fixed_flags)
{
    struct runtime_ini ini = game->saved.packages;
    if (game->saved.ini_path)
        read_ini(game, out->job, &ini);
    ini.flags[INI_SKIP_VALIDATION] |= game->setup->skip_validation;
    *configuration = (struct configuration){.rejection = ini.rejection};
    memcpy(configuration->flags, ini.flags, sizeof ini.flags);
    if (ini.rejection) {
        predict_log(out, ini.rejection);
        predict_outcome(out, OUTCOME_REFUSED);
    }
    for (size_t flag = INI_SKIP_VALIDATION; fixed_flags && flag < INI_FLAG_COUNT; flag++) {
        if (ini.flags[flag] != fixed_flags[flag])
            return;
    }
    out->job->options.skip_validation = ini.flags[INI_SKIP_VALIDATION];
    if (!fixed_flags)
        announce_developer_mode(out);
    struct registered *packages = NEW(game->arena, struct registered, ini.mods.count);
    if (!packages)
        return;
    struct arena scratch = {.job = out->job};
    struct names mentions = {.arena = &scratch};
    for (size_t i = 0; i < ini.mods.count && !out->job->failed; i++) {
        struct ini_mod setting = lasting_copy(game->arena, ini.mods.items[i]);
        registry_admit(&packages[i], game->arena, out, game->setup, &setting);
        registry_count_mention(&mentions, &packages[i]);
    }
    arena_clear(&scratch);
    registry_find_conflicts(packages, ini.mods.count, game->arena);
    registry_drop_conflicts(packages, ini.mods.count, out);
    for (size_t i = 0; i < ini.mods.count; i++)
        list_claims(configuration, game->arena, &packages[i]);
}

void game_launch(struct game *game, struct prediction *out)
{
    *game = (struct game){.arena = game->arena, .setup = game->setup, .saved = game->saved};
    read_configuration(game, out, &game->active, NULL);
}

const struct claim *claim_on(const struct game *game, const char *resource)
{
    uint32_t index = names_find(&game->active.claim_names, resource);
    return index == NONE ? NULL : game->active.claims.items[index];
}

void note_claim(struct game *game, const char *resource)
{
    uint32_t index = names_find(&game->family_names, resource);
    if (index == NONE || game->families.items[index].was_claimed)
        return;
    game->families.items[index].was_claimed = true;
    uint32_t *entry = LIST_ADD(game->arena, game->claimed);
    if (entry)
        *entry = index;
}

/* runtime.md 8.1: the identity of a selection. */
bool holds_selection(const struct instance *instance, const struct claim *claim)
{
    if (!instance->bound || !claim)
        return !instance->bound && !claim;
    const struct ini_mod *old = &instance->bound->claim->package->setting;
    const struct ini_mod *new = &claim->package->setting;
    return equal(old->path, new->path) && equal(old->appearance, new->appearance) &&
           equal(old->options, new->options) && equal(old->parameters, new->parameters);
}

enum load_outcome rebind(struct game *game, struct prediction *out, struct instance *instance,
                         const char *variant)
{
    const struct claim *claim = claim_on(game, instance->resource);
    if (!claim) {
        enum load_outcome outcome = instance->bound ? OUTCOME_RESTORED : OUTCOME_ORIGINAL;
        instance->bound = NULL;
        return outcome;
    }
    note_claim(game, instance->resource);
    if (holds_selection(instance, claim))
        return OUTCOME_UNCHANGED;
    struct family *family =
        &game->families.items[names_find(&game->family_names, instance->resource)];
    struct delivery_request request = {claim, instance->name, instance->bound, variant,
                                       family->latest};
    enum load_outcome outcome =
        deliver_package(out, game->setup, request, game->arena, &instance->bound);
    family->latest = instance->bound;
    return outcome;
}

void show_instance(struct prediction *out, const struct instance *instance,
                   enum load_outcome outcome)
{
    const struct bound *bound = instance->bound;
    predict_outcome(out, outcome);
    cJSON *json = json_add_object(out->resources, NULL);
    json_add_string(json, "resource", instance->resource);
    json_add_string(json, "instance", instance->name);
    if (instance->further_copies)
        json_add_count(json, "copies", 1 + (uint64_t)instance->further_copies);
    json_add_string(json, "outcome", outcome_name(outcome));
    json_add_string(json, "package_id", bound ? bound->claim->package->package_id : NULL);
    json_add_copy(json, "root_offset", bound ? bound->root_offset : NULL);
    if (!bound)
        return;
    const cJSON *binding;
    cJSON_ArrayForEach (binding, bound->bindings) {
        cJSON *copy = json_add_copy(out->bindings, NULL, binding);
        json_add_string(copy, "instance", instance->name);
    }
}

void game_deliver(struct game *game, struct prediction *out, const char *name, bool reverted)
{
    const char *resource = base_name(game->arena, name);
    game->family_names.arena = game->arena;
    if (names_add(&game->family_names, resource, (uint32_t)game->families.count)) {
        struct family *family = LIST_ADD(game->arena, game->families);
        if (family)
            (void)LIST_ADD(game->arena, family->instances);
        game->instance_count++;
    }
    if (game->arena->job->failed)
        return;
    struct instance *instance =
        game->families.items[names_find(&game->family_names, resource)].instances.items;
    if (reverted || instance->materials_freed)
        *instance = (struct instance){0};
    instance->name = copy_string(game->arena, name);
    instance->resource = resource;
    show_instance(out, instance, rebind(game, out, instance, NULL));
}

void game_finish_step(const struct game *game, struct prediction *out)
{
    const struct job *keeper = game->arena->job;
    if (keeper->failed)
        (keeper->over_limit ? job_over_limit : job_fail)(out->job, "%s", keeper->failure);
    const struct configuration *active = &game->active;
    bool on_windows = game->setup->platform == BEM_WINDOWS;
    json_add_string(out->result, "platform", BEM_PLATFORM_NAMES[game->setup->platform]);
    const struct runtime_ini *named = &game->saved.packages;
    json_add_bool(out->result, "every_selection",
                  named->mods.count && named->mods.items[0].any_selection);
    cJSON *flags = json_add_object(out->result, "flags");
    for (size_t flag = 0; flag < INI_FLAG_COUNT; flag++)
        json_add_bool(flags, INI_FLAG_KEYS[flag], active->flags[flag]);
    json_add_bool(out->result, "lod_locked",
                  active->claims.count || (on_windows && active->flags[INI_STANDALONE_LOD]));
    prediction_finish(out);
}

/* runtime.md 1.4: with nothing to compare, "undecided" would only hide a wrong --profile. */
static void require_some_profile(const struct game *game, struct job *job)
{
    const struct profile_set *set = game->setup->profiles;
    const struct claim *claim = NULL;
    for (size_t i = 0; i < game->active.claims.count; i++) {
        claim = game->active.claims.items[i];
        if (profile_set_choose(set, claim->package->target_id, claim->name, game->setup->platform))
            return;
    }
    if (claim && !job->counts[MODREF_ERROR]) {
        job_fail(job, "%s has no profile of %s%s%s", set->origin, claim->package->target_id,
                 set->passed_over ? "; " : "", set->passed_over ? set->passed_over : "");
    }
}

static void deliver_all(struct game *game, struct prediction *out)
{
    for (size_t i = 0; i < game->active.claims.count && !out->job->failed; i++)
        game_deliver(game, out, game->active.claims.items[i]->name, false);
    require_some_profile(game, out->job);
    game_finish_step(game, out);
}

void predict_launch(struct job *job, const struct game_setup *setup,
                    const struct saved_settings *settings)
{
    struct game game = {.arena = &job->arena, .setup = setup, .saved = *settings};
    struct prediction out;
    prediction_start(&out, job, job->result);
    game_launch(&game, &out);
    deliver_all(&game, &out);
}

void admit_packages(struct named_packages *named, struct job *const *jobs, struct arena *arena)
{
    size_t count = named->packages->mods.count;
    named->registered = NEW(arena, struct registered, count);
    named->predictions = NEW(arena, struct prediction, count);
    if (arena->job->failed)
        return;
    for (size_t i = 0; i < count; i++) {
        struct prediction *out = &named->predictions[i];
        prediction_start(out, jobs[i], jobs[i]->result);
        announce_developer_mode(out);
        registry_admit(&named->registered[i], &jobs[i]->arena, out, named->setup,
                       &named->packages->mods.items[i]);
    }
    registry_find_conflicts(named->registered, count, arena);
}

void predict_package(const struct named_packages *named, size_t index)
{
    struct prediction *out = &named->predictions[index];
    struct game game = {
        .arena = &out->job->arena, .setup = named->setup, .saved.packages = *named->packages};
    game.active.flags[INI_SKIP_VALIDATION] = named->setup->skip_validation;
    registry_drop_conflicts(&named->registered[index], 1, out);
    list_claims(&game.active, game.arena, &named->registered[index]);
    deliver_all(&game, out);
}
