#include "runtime/load/game.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/text.h"

#define BLANKS " \t\r"

static const char *const VERBS[] = {"deliver", "clone", "unload", "configure", "restart", NULL};
static const char *const QUALIFIERS[] = {"original", "original", "meshes"};

/* Cuts the first word off the text. */
static const char *take_word(struct arena *arena, const char **text)
{
    size_t length = strcspn(*text, BLANKS);
    const char *word = copy_text(arena, *text, length);
    *text += length + strspn(*text + length, BLANKS);
    return word;
}

/* What is wrong with the line, or NULL. */
static const char *parse_event(struct game_event *event, struct arena *arena, const char *folder)
{
    const char *rest = event->text;
    int verb = word_index(take_word(arena, &rest), VERBS);
    if (verb < 0)
        return "a line starts with deliver, configure, clone, unload or restart";
    event->kind = (unsigned)verb;
    if (verb == EVENT_RESTART)
        return *rest ? "restart takes nothing" : NULL;
    if (!*rest)
        return verb == EVENT_CONFIGURE ? "the path of a runtime.ini must follow"
                                       : "the name of a resource must follow";
    if (verb == EVENT_CONFIGURE) {
        event->argument = ini_path_from(arena, folder, rest);
        return NULL;
    }
    event->argument = take_word(arena, &rest);
    event->qualified = equal(rest, QUALIFIERS[verb]);
    return !*rest || event->qualified
               ? NULL
               : format_string(arena, "only \"%s\" may follow the resource", QUALIFIERS[verb]);
}

static bool add_line(struct game_script *script, struct arena *arena, const char *path,
                     uint64_t line, const char *text)
{
    if (script->events.count == GAME_SCRIPT_MAX_EVENTS) {
        return job_over_limit(arena->job, "%s has more than %s events", path,
                              grouped(GAME_SCRIPT_MAX_EVENTS));
    }
    struct game_event *event = LIST_ADD(arena, script->events);
    if (!event)
        return false;
    *event = (struct game_event){.line = line, .text = text};
    const char *fault = parse_event(event, arena, path_folder(arena, path));
    return !fault ||
           job_fail(arena->job, "%s, line %" PRIu64 ": \"%.80s\": %s", path, line, text, fault);
}

bool game_script_parse(struct game_script *script, struct arena *arena, const char *text,
                       size_t size, const char *path)
{
    *script = (struct game_script){0};
    if (memchr(text, '\0', size))
        return job_fail(arena->job, "%s is not UTF-8 text", path);
    const char *next =
        copy_text(arena, text + bom_length(text, size), size - bom_length(text, size));
    for (uint64_t line = 1; *next; line++) {
        const char *start = next + strspn(next, BLANKS);
        size_t length = strcspn(start, "\n");
        next = start + length + (start[length] == '\n');
        while (length && strchr(BLANKS, start[length - 1]))
            length--;
        if (length && *start != '#' &&
            !add_line(script, arena, path, line, copy_text(arena, start, length)))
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
