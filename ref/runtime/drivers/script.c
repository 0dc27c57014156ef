#include "runtime/drivers/session.h"

#include "core/source.h"
#include "core/text.h"
#include "runtime/load/script_reader.h"

/* The first four are in the order of modref_control. */
static const char *const VERBS[] = {"play",  "pause", "stop",      "toggle",
                                    "speed", "tick",  "configure", NULL};
enum { VERB_SPEED = MODREF_TOGGLE + 1, VERB_TICK, VERB_CONFIGURE };
static const char *const FORMS[] = {"play ID",      "pause ID",           "stop ID",
                                    "toggle ID",    "speed ID PER_MILLE", "tick SECONDS",
                                    "configure INI"};

static bool take_per_mille(struct script_reader *reader, uint32_t *per_mille)
{
    const char *word = script_take_word(reader), *digits = word + (*word == '-');
    uint64_t value;
    if (!is_digit(*digits) || *scan_decimal(digits, &value))
        return false;
    *per_mille = digits > word ? 0 : (uint32_t)MIN(value, UINT32_MAX);
    return true;
}

static bool take_seconds(struct script_reader *reader, float *seconds)
{
    const char *word = script_take_word(reader);
    double value = 0;
    size_t length = scan_number(word, strlen(word), &value);
    *seconds = (float)value;
    return length && !word[length];
}

static bool read_operands(struct drive_step *step, int verb, struct script_reader *reader)
{
    if (verb == VERB_CONFIGURE) {
        step->kind = DRIVE_CONFIGURE;
        step->name = reader->rest;
        return *reader->rest;
    }
    if (verb == VERB_TICK) {
        step->kind = DRIVE_TICK;
        return take_seconds(reader, &step->seconds) && !*reader->rest;
    }
    step->name = script_take_word(reader);
    if (verb == VERB_SPEED) {
        step->kind = DRIVE_SPEED;
        return take_per_mille(reader, &step->per_mille) && !*reader->rest;
    }
    step->kind = DRIVE_CONTROL;
    step->control = (modref_control)verb;
    return *step->name && !*reader->rest;
}

static bool read_line(struct drive_script *script, struct arena *arena,
                      struct script_reader *reader)
{
    uint32_t number = reader->number;
    int verb = script_take_verb(reader, VERBS);
    if (verb < 0) {
        return job_fail(arena->job,
                        "%s, line %u: \"%.40s\" is none of play, pause, stop, toggle, speed, tick "
                        "and configure",
                        script->path, number, reader->verb);
    }
    struct drive_step *step = LIST_ADD(arena, script->steps);
    if (!step)
        return false;
    step->line = number;
    return read_operands(step, verb, reader) ||
           job_fail(arena->job, "%s, line %u: expected \"%s\"", script->path, number, FORMS[verb]);
}

bool drive_script_parse(struct drive_script *script, struct arena *arena, const char *path,
                        const char *text, size_t size)
{
    *script = (struct drive_script){.path = path};
    struct script_reader reader;
    bool is_read = script_start(&reader, arena, path, text, size);
    while (is_read && script_next_line(&reader))
        is_read = read_line(script, arena, &reader);
    return is_read;
}

bool drive_script_read(struct drive_script *script, struct arena *arena, const char *path)
{
    size_t size;
    const char *text = load_file(arena, path, DRIVE_SCRIPT_MAX_SIZE, &size);
    return text && drive_script_parse(script, arena, path, text, size);
}
