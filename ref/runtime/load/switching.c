/* spec/runtime.md 8: changed settings, unloading and clones. */
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/load/game.h"

enum { MAX_CLONE_RECORDS = 4096, CLONES_LISTED_APART = 8 };

/* runtime.md 8.2: false, and the old selections stay, if the file is rejected, a flag other than
 * standalone_lod differs, or admission logs anything. */
static bool accept_configuration(struct game *game, struct prediction *out)
{
    struct job *job = out->job;
    cJSON *log = out->log, *admission_log = json_new_array(&job->arena);
    struct configuration next;
    out->log = admission_log;
    read_configuration(game, out, &next, game->active.flags);
    out->log = log;

    for (size_t flag = INI_SKIP_VALIDATION; !next.rejection && flag < INI_FLAG_COUNT; flag++) {
        if (next.flags[flag] != game->active.flags[flag]) {
            predict_refusal(out,
                            report(job, RUNTIME_SWITCH_FLAGS, NOWHERE,
                                   "%s differs from its value at launch", INI_FLAG_KEYS[flag]),
                            game_text(job, RUNTIME_SWITCH_FLAGS, 0));
            return false;
        }
    }
    const char *why = cJSON_GetStringValue(cJSON_GetArrayItem(admission_log, 0));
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
 * unloaded. */
static enum load_outcome switch_instance(struct game *game, struct prediction *out,
                                         struct instance *instance)
{
    const struct claim *claim = claim_on(game, instance->resource);
    if (holds_selection(instance, claim))
        return OUTCOME_UNCHANGED;
    if (!instance->bound && instance->materials_freed)
        return OUTCOME_UNLOADED;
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
    for (size_t i = 0; accepted && i < game->active.claims.count; i++)
        note_claim(game, game->active.claims.items[i]->name);
    for (size_t i = 0; i < game->claimed.count; i++) {
        const struct family *family = &game->families.items[game->claimed.items[i]];
        for (size_t k = 0; k < family->instances.count && !out->job->failed; k++) {
            struct instance *instance = &family->instances.items[k];
            show_instance(out, instance,
                          accepted ? switch_instance(game, out, instance) : OUTCOME_UNCHANGED);
        }
    }
}

/* runtime.md 8.5: cloning or unloading what has not been delivered does nothing. */
static struct family *delivered(struct game *game, struct prediction *out, const char *name)
{
    uint32_t index = names_find(&game->family_names, base_name(&out->job->arena, name));
    if (index != NONE)
        return &game->families.items[index];
    report(out->job, RUNTIME_SCRIPT_UNDELIVERED, NOWHERE,
           "%s has not been delivered since the launch", name);
    return NULL;
}

/* runtime.md 8.3: what is bound stays, but the original materials are gone, and the meshes too
 * unless hot_switch keeps them. */
void game_unload(struct game *game, struct prediction *out, const char *name, bool meshes_too)
{
    const struct family *family = delivered(game, out, name);
    for (size_t i = 0; family && i < family->instances.count; i++) {
        struct instance *instance = &family->instances.items[i];
        instance->materials_freed = true;
        instance->meshes_freed |= meshes_too || !game->active.flags[INI_HOT_SWITCH];
        show_instance(out, instance, OUTCOME_UNLOADED);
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

static bool in_same_state(const struct instance *a, const struct instance *b)
{
    return holds_selection(a, b->bound ? b->bound->claim : NULL) &&
           a->materials_freed == b->materials_freed && a->meshes_freed == b->meshes_freed;
}

/* runtime.md 9.2: past a resource's eighth clone, clones in one state share a record. Otherwise
 * each later event would cost as much as all the clones before it. */
static void keep_clone(struct game *game, struct family *family, const struct instance *clone)
{
    struct instance *slot = LIST_ADD(game->arena, family->instances);
    if (!slot)
        return;
    *slot = *clone;
    struct instance *records = family->instances.items;
    size_t kept = 1 + CLONES_LISTED_APART;
    for (size_t i = kept; i < family->instances.count; i++) {
        size_t same = 1 + CLONES_LISTED_APART;
        while (same < kept && !in_same_state(&records[same], &records[i]))
            same++;
        if (same < kept)
            records[same].further_copies += 1 + records[i].further_copies;
        else
            records[kept++] = records[i];
    }
    family->instances.count = MIN(family->instances.count, kept);
}

/* runtime.md 8.4: a clone has its source's bindings. */
void game_clone(struct game *game, struct prediction *out, const char *name, bool reverted)
{
    struct family *family = delivered(game, out, name);
    if (!family)
        return;
    const struct instance *source = family->instances.items;
    struct instance clone = *source;
    clone.name =
        format_string(game->arena, "%s(Clone)#%u", source->resource, game->instance_count++);
    clone.bound = reverted ? NULL : source->bound;
    enum load_outcome outcome = clone.bound ? OUTCOME_INHERITED : OUTCOME_ORIGINAL;
    if (source->bound && game->active.flags[INI_CLONE_SUPPORT])
        outcome = trace_lineage(game, out, &clone);
    show_instance(out, &clone, outcome);
    keep_clone(game, family, &clone);
}
