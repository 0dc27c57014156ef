/* spec/runtime.md 8.5: a script of what happens in a game, one event a line. */
#ifndef MODREF_RUNTIME_SCRIPT_H
#define MODREF_RUNTIME_SCRIPT_H

#include "runtime/game.h"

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
