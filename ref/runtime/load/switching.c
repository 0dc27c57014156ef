/* spec/runtime.md 8: changed settings, unloading and clones. */
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/load/game.h"

enum { MAX_CLONE_RECORDS = 4096 };

/* runtime.md 8.2: false, and the old selections stay, if the file is rejected, a flag other than
 * standalone_lod differs, or admission logs anything. */
static bool accept_configuration(struct game *game, struct prediction *out)
{
    struct job *job = out->job;
    struct prediction trial = *out;
    struct configuration next;
    trial.log = json_new_array(&job->arena);
    read_configuration(game, &trial, &next, game->active.flags);
    predict_outcome(out, trial.outcome);

    for (size_t flag = INI_SKIP_VALIDATION; !next.rejection && flag < INI_FLAG_COUNT; flag++) {
        if (next.flags[flag] != game->active.flags[flag]) {
            predict_refusal(out,
                            report(job, RUNTIME_SWITCH_FLAGS, NOWHERE,
                                   "%s differs from its value at launch", INI_FLAG_KEYS[flag]),
                            game_text(job, RUNTIME_SWITCH_FLAGS, 0));
            return false;
        }
    }
    const char *why = cJSON_GetStringValue(cJSON_GetArrayItem(trial.log, 0));
    if (why) {
        const char *line =
            format_string(&job->arena, "%s: %s", game_text(job, RUNTIME_SWITCH_REJECTED, 0), why);
        predict_refusal(
            out, report(job, RUNTIME_SWITCH_REJECTED, NOWHERE, "the new settings are not clean"),
            line);
        return false;
    }
    game->active = next;
    return true;
}

/* runtime.md 8.2 and 8.3: new settings reach a delivered resource, unless its originals are
 * unloaded or it is a legacy one on Android that no package had claimed. */
static enum load_outcome switch_instance(struct game *game, struct prediction *out,
                                         struct instance *instance)
{
    const struct claim *claim = claim_on(game, instance->resource);
    if (holds_selection(instance, claim))
        return OUTCOME_UNCHANGED;
    if (!instance->bound && instance->materials_freed)
        return OUTCOME_UNLOADED;
    if (!instance->noticed && game->setup->platform == BEM_ANDROID && claim->package->is_legacy) {
        report(out->job, RUNTIME_SWITCH_DEFERRED, NOWHERE,
               "Android does not find %s until it is delivered again", instance->name);
        return OUTCOME_DEFERRED;
    }
    if (instance->materials_freed) {
        bool mesh_lost = instance->meshes_freed && instance->bound->replaces_mesh;
        predict_refusal(out,
                        report(out->job, RUNTIME_SWITCH_ORIGINAL, NOWHERE,
                               "the game has unloaded the original %s of %s",
                               mesh_lost ? "meshes" : "materials", instance->name),
                        game_text(out->job, RUNTIME_SWITCH_ORIGINAL, !mesh_lost));
        return OUTCOME_REFUSED;
    }
    return rebind(game, out, instance, NULL);
}

/* runtime.md 8.2: unless hot_switch was on at launch, new settings wait for a restart. */
void game_configure(struct game *game, struct prediction *out, const char *ini_path)
{
    game->saved = (struct saved_settings){.ini_path = ini_path};
    bool hot = game->active.flags[INI_HOT_SWITCH];
    if (!hot) {
        report(out->job, RUNTIME_SWITCH_DEFERRED, NOWHERE,
               "hot_switch was off at launch, so the settings wait for a restart");
    }
    bool accepted = hot && accept_configuration(game, out);
    predict_outcome(out, hot ? OUTCOME_UNCHANGED : OUTCOME_DEFERRED);
    for (size_t i = 0; i < game->instances.count && !out->job->failed; i++) {
        struct instance *instance = &game->instances.items[i];
        show_instance(out, instance,
                      accepted ? switch_instance(game, out, instance) : OUTCOME_UNCHANGED);
    }
}

/* runtime.md 8.5: cloning or unloading what has not been delivered does nothing. */
static struct instance *delivered(struct game *game, struct prediction *out, const char *name)
{
    uint32_t index = names_find(&game->templates, base_name(&out->job->arena, name));
    if (index != NONE)
        return &game->instances.items[index];
    report(out->job, RUNTIME_SCRIPT_UNDELIVERED, NOWHERE,
           "%s has not been delivered since the launch", name);
    return NULL;
}

/* runtime.md 8.3: what is bound stays, but the original materials are gone, and the meshes too
 * unless hot_switch keeps them. */
void game_unload(struct game *game, struct prediction *out, const char *name, bool meshes_too)
{
    const struct instance *source = delivered(game, out, name);
    for (size_t i = 0; source && i < game->instances.count; i++) {
        struct instance *instance = &game->instances.items[i];
        if (equal(instance->resource, source->resource)) {
            instance->materials_freed = true;
            instance->meshes_freed |= meshes_too || !game->active.flags[INI_HOT_SWITCH];
            show_instance(out, instance, OUTCOME_UNLOADED);
        }
    }
}

static void log_lineage(struct prediction *out, const struct instance *clone, const char *how)
{
    predict_logged(out,
                   report(out->job, RUNTIME_CLONE_ACCEPTED, NOWHERE, "%s is recorded", clone->name),
                   format_string(&out->job->arena, "%s: %s %s",
                                 game_text(out->job, RUNTIME_CLONE_ACCEPTED, 0), clone->name, how));
}

/* runtime.md 8.4: under clone_support a clone of a changed resource is recorded, unless the
 * original meshes are gone or 4,096 records are held. */
static enum load_outcome trace_lineage(struct game *game, struct prediction *out,
                                       struct instance *clone)
{
    const char *obstacle = game->clone_records == MAX_CLONE_RECORDS ? "4,096 records are held"
                           : clone->meshes_freed                    ? "the original meshes are gone"
                                                                    : NULL;
    if (obstacle) {
        report(out->job, RUNTIME_CLONE_REFUSED, NOWHERE, "%s is left as it is: %s", clone->name,
               obstacle);
        return OUTCOME_REFUSED;
    }
    game->clone_records++;
    if (clone->bound) {
        log_lineage(out, clone, "inherited");
        return OUTCOME_INHERITED;
    }
    log_lineage(out, clone, "re-prepare");
    return rebind(game, out, clone, format_string(&out->job->arena, "%s(Clone)", clone->resource));
}

/* runtime.md 8.4: a clone has its source's bindings. */
void game_clone(struct game *game, struct prediction *out, const char *name, bool reverted)
{
    const struct instance *found = delivered(game, out, name);
    if (!found)
        return;
    struct instance source = *found;
    struct instance *clone = LIST_ADD(game->arena, game->instances);
    if (!clone)
        return;
    *clone = source;
    clone->name =
        format_string(game->arena, "%s(Clone)#%zu", source.resource, game->instances.count - 1);
    clone->bound = reverted ? NULL : source.bound;
    enum load_outcome outcome = clone->bound ? OUTCOME_INHERITED : OUTCOME_ORIGINAL;
    if (source.bound && game->active.flags[INI_CLONE_SUPPORT])
        outcome = trace_lineage(game, out, clone);
    show_instance(out, clone, outcome);
}
