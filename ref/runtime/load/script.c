#include "runtime/load/game.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/load/script_reader.h"

static const char *const VERBS[] = {"deliver", "clone", "unload", "configure", "restart", NULL};
static const char *const QUALIFIERS[] = {"original", "original", "meshes"};

/* What is wrong with the line, or NULL. */
static const char *parse_event(struct game_event *event, struct script_reader *reader,
                               struct arena *arena, const char *folder)
{
    int verb = script_take_verb(reader, VERBS);
    if (verb < 0)
        return "a line starts with deliver, configure, clone, unload or restart";
    event->kind = (unsigned)verb;
    if (verb == EVENT_RESTART)
        return *reader->rest ? "restart takes nothing" : NULL;
    if (!*reader->rest)
        return verb == EVENT_CONFIGURE ? "the path of a runtime.ini must follow"
                                       : "the name of a resource must follow";
    if (verb == EVENT_CONFIGURE) {
        event->argument = path_from(arena, folder, reader->rest);
        return NULL;
    }
    event->argument = script_take_word(reader);
    event->qualified = equal(reader->rest, QUALIFIERS[verb]);
    return !*reader->rest || event->qualified
               ? NULL
               : format_string(arena, "only \"%s\" may follow the resource", QUALIFIERS[verb]);
}

static bool add_line(struct game_script *script, struct arena *arena, const char *path,
                     struct script_reader *reader)
{
    if (script->events.count == GAME_SCRIPT_MAX_EVENTS) {
        return job_over_limit(arena->job, "%s has more than %s events", path,
                              grouped(GAME_SCRIPT_MAX_EVENTS));
    }
    struct game_event *event = LIST_ADD(arena, script->events);
    if (!event)
        return false;
    *event = (struct game_event){.line = reader->number, .text = copy_string(arena, reader->rest)};
    const char *fault = parse_event(event, reader, arena, path_folder(arena, path));
    return !fault || job_fail(arena->job, "%s, line %" PRIu64 ": \"%.80s\": %s", path, event->line,
                              event->text, fault);
}

bool game_script_parse(struct game_script *script, struct arena *arena, const char *text,
                       size_t size, const char *path)
{
    *script = (struct game_script){0};
    struct script_reader reader;
    if (!script_start(&reader, arena, path, text, size))
        return false;
    while (script_next_line(&reader)) {
        if (!add_line(script, arena, path, &reader))
            return false;
    }
    if (!script->events.count)
        job_fail(arena->job, "%s has no events", path);
    return !arena->job->failed;
}

bool game_script_load(struct game_script *script, struct arena *arena, const char *path)
{
    size_t size;
    const char *text = load_file(arena, path, GAME_SCRIPT_MAX_SIZE, &size);
    return text && game_script_parse(script, arena, text, size, path);
}

static void play(struct game *game, struct prediction *out, const struct game_event *event)
{
    if (event->kind == EVENT_DELIVER) {
        game_deliver(game, out, event->argument, event->qualified);
    } else if (event->kind == EVENT_CLONE) {
        game_clone(game, out, event->argument, event->qualified);
    } else if (event->kind == EVENT_UNLOAD) {
        game_unload(game, out, event->argument, event->qualified);
    } else if (event->kind == EVENT_CONFIGURE) {
        game_configure(game, out, event->argument);
    } else {
        game_launch(game, out);
        predict_outcome(out, OUTCOME_RESTARTED);
    }
}

void game_script_play(struct game *game, const struct game_script *script, size_t index,
                      struct job *job, cJSON *result)
{
    const struct game_event *event = &script->events.items[index];
    json_add_count(result, "line", event->line);
    json_add_string(result, "event", event->text);
    struct prediction out;
    prediction_start(&out, job, result);
    if (index == 0)
        game_launch(game, &out);
    job->options.skip_validation = game->active.flags[INI_SKIP_VALIDATION];
    play(game, &out, event);
    game_finish_step(game, &out);
}
