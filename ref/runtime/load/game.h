/* spec/runtime.md 2 and 8: a running game, as far as mods can tell. It models outcomes only. */
#ifndef MODREF_RUNTIME_LOAD_GAME_H
#define MODREF_RUNTIME_LOAD_GAME_H

#include "runtime/load/registry.h"

/* The user's settings: a runtime.ini, or else packages that are simply all enabled. */
struct saved_settings {
    const char *ini_path;
    struct runtime_ini packages;
};

/* Adds a package with the selection of the job's options. */
bool settings_add_package(struct saved_settings *settings, struct arena *arena, const char *path);

/* Settings as the game has read them. */
struct configuration {
    bool flags[INI_FLAG_COUNT];
    const char *rejection;
    LIST(const struct claim *) claims; /* of the packages in effect */
    struct names claim_names;
};

/* A delivered resource, or a clone of one. */
struct instance {
    const char *name, *resource;
    const struct bound *bound; /* NULL while it is original */
    bool materials_freed, meshes_freed;
    uint32_t further_copies; /* later clones that are in the same state, and share this record */
};

/* A resource that has been delivered, and then its clones. */
struct family {
    LIST(struct instance) instances;
    bool was_claimed;
    const struct bound *latest; /* of any instance */
};

struct game {
    struct arena *arena; /* outlives every step */
    const struct game_setup *setup;
    struct saved_settings saved;
    struct configuration active;
    LIST(struct family) families;
    struct names family_names;
    LIST(uint32_t) claimed; /* the families that some package has claimed, in that order */
    uint32_t instance_count, clone_records;
};

/* Reads the saved settings, with nothing delivered yet. */
void game_launch(struct game *game, struct prediction *out);

/* `reverted`: the game has put the original meshes back on it. */
void game_deliver(struct game *game, struct prediction *out, const char *name, bool reverted);
void game_clone(struct game *game, struct prediction *out, const char *name, bool reverted);
void game_unload(struct game *game, struct prediction *out, const char *name, bool meshes_too);
void game_configure(struct game *game, struct prediction *out, const char *ini_path);

/* Adds the game's state to a prediction, and finishes that. */
void game_finish_step(const struct game *game, struct prediction *out);

/* Launches, and delivers every resource that a package claims. */
void predict_launch(struct job *job, const struct game_setup *setup,
                    const struct saved_settings *settings);

/* The same for packages that are enabled together, with one job for each. All are admitted first,
 * for their conflicts. Each is then delivered by itself, so that its job can end before the next.
 */
struct named_packages {
    const struct game_setup *setup;
    const struct runtime_ini *packages;
    struct registered *registered;
    struct prediction *predictions;
};

/* Does nothing more once the arena's job has failed. */
void admit_packages(struct named_packages *named, struct job *const *jobs, struct arena *arena);
void predict_package(const struct named_packages *named, size_t index);

/* For switching.c: the steps that the above are made of. */
void read_configuration(struct game *game, struct prediction *out,
                        struct configuration *configuration, const bool *fixed_flags);
const struct claim *claim_on(const struct game *game, const char *resource);
/* A family is concerned by new settings once a package has claimed it. */
void note_claim(struct game *game, const char *resource);
bool holds_selection(const struct instance *instance, const struct claim *claim);
enum load_outcome rebind(struct game *game, struct prediction *out, struct instance *instance,
                         const char *variant);
void show_instance(struct prediction *out, const struct instance *instance,
                   enum load_outcome outcome);

/* spec/runtime.md 8.5: a script of what happens in a game, one event a line. */

enum { GAME_SCRIPT_MAX_SIZE = 1 << 20, GAME_SCRIPT_MAX_EVENTS = 8192 };

struct game_event {
    enum { EVENT_DELIVER, EVENT_CLONE, EVENT_UNLOAD, EVENT_CONFIGURE, EVENT_RESTART } kind;
    uint64_t line;
    const char *text, *argument;
    bool qualified; /* the line ends in its verb's optional word */
};

struct game_script {
    LIST(struct game_event) events;
};

/* A faulty line fails the job. Paths in the script are relative to the folder of `path`. */
bool game_script_parse(struct game_script *script, struct arena *arena, const char *text,
                       size_t size, const char *path);
bool game_script_load(struct game_script *script, struct arena *arena, const char *path);

/* Plays one event and describes it in `result`. The first event also launches the game. */
void game_script_play(struct game *game, const struct game_script *script, size_t index,
                      struct job *job, cJSON *result);

#endif
