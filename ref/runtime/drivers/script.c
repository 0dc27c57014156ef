#include "runtime/drivers/session.h"

#include "core/source.h"
#include "core/text.h"

static const char BLANKS[] = " \t\r";

/* The first four are in the order of modref_control. */
static const char *const VERBS[] = {"play",  "pause", "stop",      "toggle",
                                    "speed", "tick",  "configure", NULL};
enum { VERB_SPEED = MODREF_TOGGLE + 1, VERB_TICK, VERB_CONFIGURE };
static const char *const FORMS[] = {"play ID",      "pause ID",           "stop ID",
                                    "toggle ID",    "speed ID PER_MILLE", "tick SECONDS",
                                    "configure INI"};

/* Cuts the next word off *rest; "" at the end. */
static char *take_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, BLANKS);
    *rest = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

static bool take_per_mille(char **rest, uint32_t *per_mille)
{
    const char *word = take_word(rest), *digits = word + (*word == '-');
    uint64_t value;
    if (!is_digit(*digits) || *scan_decimal(digits, &value))
        return false;
    *per_mille = digits > word ? 0 : (uint32_t)MIN(value, UINT32_MAX);
    return true;
}

static bool take_seconds(char **rest, float *seconds)
{
    const char *word = take_word(rest);
    double value = 0;
    size_t length = scan_number(word, strlen(word), &value);
    *seconds = (float)value;
    return length && !word[length];
}

static bool read_operands(struct drive_step *step, int verb, char *rest)
{
    if (verb == VERB_CONFIGURE) {
        step->kind = DRIVE_CONFIGURE;
        step->name = rest;
        return *rest;
    }
    if (verb == VERB_TICK) {
        step->kind = DRIVE_TICK;
        return take_seconds(&rest, &step->seconds) && !*rest;
    }
    step->name = take_word(&rest);
    if (verb == VERB_SPEED) {
        step->kind = DRIVE_SPEED;
        return take_per_mille(&rest, &step->per_mille) && !*rest;
    }
    step->kind = DRIVE_CONTROL;
    step->control = (modref_control)verb;
    return *step->name && !*rest;
}

static bool read_line(struct drive_script *script, struct arena *arena, char *line, uint32_t number)
{
    line += strspn(line, BLANKS);
    for (size_t length = strlen(line); length && strchr(BLANKS, line[length - 1]);)
        line[--length] = '\0';
    if (!*line || *line == '#')
        return true;
    char *word = take_word(&line);
    for (char *letter = word; *letter; letter++)
        *letter = to_lower(*letter);
    int verb = word_index(word, VERBS);
    if (verb < 0) {
        return job_fail(arena->job,
                        "%s, line %u: \"%.40s\" is none of play, pause, stop, toggle, speed, tick "
                        "and configure",
                        script->path, number, word);
    }
    struct drive_step *step = LIST_ADD(arena, script->steps);
    if (!step)
        return false;
    step->line = number;
    return read_operands(step, verb, line) ||
           job_fail(arena->job, "%s, line %u: expected \"%s\"", script->path, number, FORMS[verb]);
}

bool drive_script_parse(struct drive_script *script, struct arena *arena, const char *path,
                        const char *text, size_t size)
{
    *script = (struct drive_script){.path = path};
    if (memchr(text, '\0', size))
        return job_fail(arena->job, "%s holds a NUL byte; save it as UTF-8 text", path);
    char *copy = NEW(arena, char, (uint64_t)size + 1);
    if (!copy)
        return false;
    memcpy(copy, text, size);
    uint32_t number = 1;
    for (char *line = copy + bom_length(copy, size), *end; line < copy + size; line = end + 1) {
        end = line + strcspn(line, "\n");
        *end = '\0';
        if (!read_line(script, arena, line, number++))
            return false;
    }
    return true;
}

bool drive_script_read(struct drive_script *script, struct arena *arena, const char *path)
{
    size_t size;
    const char *text = load_file(arena, path, DRIVE_SCRIPT_MAX_SIZE, &size);
    return text && drive_script_parse(script, arena, path, text, size);
}
