#include "runtime/load/ini.h"

#include "core/files.h"
#include "core/findings.h"
#include "core/names.h"
#include "core/source.h"
#include "core/text.h"

#include <stdlib.h>

const char *const INI_FLAG_KEYS[INI_FLAG_COUNT] = {"standalone_lod", "skip_validation",
                                                   "hot_switch",     "fast_loading",
                                                   "clone_support",  "release_retired_resources"};

struct section {
    const char *name;
    uint64_t line;
    struct names keys; /* to positions among the parser's settings */
};

struct setting {
    const char *value;
    uint64_t line;
};

struct parser {
    struct runtime_ini *ini;
    struct arena *arena;
    LIST(struct section) sections;
    LIST(struct setting) settings;
    struct names section_names;
    uint32_t open_section;
};

static bool reject(struct runtime_ini *ini, modref_finding *finding, const char *game_message)
{
    finding->game_message = ini->rejection = game_message;
    return false;
}

static char *trim(char *text)
{
    static const char blanks[] = " \t\r";
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, blanks);
}

static bool open_section(struct parser *parser, const char *name, uint64_t line)
{
    parser->open_section = names_find(&parser->section_names, name);
    if (parser->open_section != NONE)
        return true;
    parser->open_section = (uint32_t)parser->sections.count;
    struct section *section = LIST_ADD(parser->arena, parser->sections);
    if (!section)
        return false;
    *section = (struct section){name, line, {.arena = parser->arena}};
    return names_add(&parser->section_names, name, parser->open_section);
}

static bool malformed(struct parser *parser, uint64_t line, const char *text, const char *fault)
{
    return reject(
        parser->ini,
        report(parser->arena->job, RUNTIME_INI_SYNTAX, at_line(line), "\"%.80s\" %s", text, fault),
        RULES[RUNTIME_INI_SYNTAX].game_messages);
}

/* runtime.md 2.1: a name in the wrong letter case is ignored, with a note. The game ignores what it
 * does not know without a word, which hides a slip of the shift key. */
static void note_letter_case(struct parser *parser, const char *name, uint64_t line)
{
    static const char *const known[] = {"CustomModel", "enabled",    "package", "appearance",
                                        "options",     "parameters", "drivers"};
    bool near = starts_with(lower_case(parser->arena, name), "mod.") && !starts_with(name, "Mod.");
    for (size_t i = 0; i < COUNT_OF(known) + INI_FLAG_COUNT; i++) {
        const char *word = i < INI_FLAG_COUNT ? INI_FLAG_KEYS[i] : known[i - INI_FLAG_COUNT];
        near |= equal_ignoring_case(name, word) && !equal(name, word);
    }
    if (near) {
        report(parser->arena->job, RUNTIME_INI_CASE, at_line(line),
               "\"%.80s\" is ignored because of its letter case", name);
    }
}

/* runtime.md 2.1: a line is empty, a comment, a [section], or a KEY=VALUE whose section does not
 * have that key yet. */
static bool read_line(struct parser *parser, char *text, uint64_t line)
{
    if (!*text || *text == '#' || *text == ';')
        return true;
    if (*text == '[' && ends_with(text, "]")) {
        text[strlen(text) - 1] = '\0';
        note_letter_case(parser, text + 1, line);
        return open_section(parser, text + 1, line);
    }
    char *equals = strchr(text, '=');
    if (!equals)
        return malformed(parser, line, text, "is neither a [section] nor key=value");
    if (parser->open_section == NONE)
        return malformed(parser, line, text, "stands before the first section");
    if (!*parser->sections.items[parser->open_section].name)
        return malformed(parser, line, text, "stands in a section without a name");
    *equals = '\0';
    const char *key = trim(text);
    note_letter_case(parser, key, line);
    struct names *keys = &parser->sections.items[parser->open_section].keys;
    if (!names_add(keys, key, (uint32_t)parser->settings.count))
        return malformed(parser, line, key, "is set twice in its section");
    struct setting *setting = LIST_ADD(parser->arena, parser->settings);
    if (setting)
        *setting = (struct setting){trim(equals + 1), line};
    return setting != NULL;
}

static bool read_lines(struct parser *parser, const char *text, size_t size)
{
    char *copy = NEW(parser->arena, char, size + 1);
    if (!copy)
        return false;
    /* To the game a NUL is a character like any other, so it must not end a string here. */
    for (size_t i = 0; i < size; i++)
        copy[i] = (char)(text[i] ? text[i] : '\x1a');
    char *next = copy + bom_length(copy, size);
    for (uint64_t line = 1; next; line++) {
        char *start = next;
        next = strchr(start, '\n');
        if (next)
            *next++ = '\0';
        if (!read_line(parser, trim(start), line))
            return false;
    }
    return true;
}

/* Line 0 marks a key that is absent. */
static struct setting setting_of(const struct parser *parser, const struct section *section,
                                 const char *key)
{
    uint32_t index = names_find(&section->keys, key);
    return index == NONE ? (struct setting){"", 0} : parser->settings.items[index];
}

static bool read_boolean(const char *text, bool *value)
{
    *value = equal(text, "true") || equal(text, "1");
    return *value || equal(text, "false") || equal(text, "0");
}

/* runtime.md 2.1: each flag of [CustomModel] is true, 1, false or 0, and false if absent. */
static bool read_flags(struct parser *parser, const struct section *section)
{
    struct job *job = parser->arena->job;
    for (size_t flag = 0; flag < INI_FLAG_COUNT; flag++) {
        const char *key = INI_FLAG_KEYS[flag];
        struct setting setting = setting_of(parser, section, key);
        if (setting.line && !read_boolean(setting.value, &parser->ini->flags[flag])) {
            const char *message = format_string(&job->arena, "%s must be boolean", key);
            return reject(parser->ini,
                          report(job, RUNTIME_INI_BOOLEAN, at_line(setting.line), "%s is \"%.80s\"",
                                 key, setting.value),
                          message);
        }
    }
    return true;
}

/* runtime.md 2.1: `enabled` is a boolean or empty, and `package` is a path from the file's
 * folder. */
static bool read_mod(struct parser *parser, const struct section *section, const char *folder)
{
    struct setting flag = setting_of(parser, section, "enabled");
    bool enabled = false;
    if (*flag.value && !read_boolean(flag.value, &enabled)) {
        return reject(parser->ini,
                      report(parser->arena->job, RUNTIME_INI_ENABLED, at_line(flag.line),
                             "enabled is \"%.80s\" in [%.200s]", flag.value, section->name),
                      RULES[RUNTIME_INI_ENABLED].game_messages);
    }
    if (!enabled)
        return true;
    struct ini_mod *mod = LIST_ADD(parser->arena, parser->ini->mods);
    if (!mod)
        return false;
    const char *package = setting_of(parser, section, "package").value;
    *mod = (struct ini_mod){
        .section = section->name,
        .line = section->line,
        .package = package,
        .path = path_from(parser->arena, folder, package),
        .folder = folder,
        .is_absolute = path_is_absolute(package),
        .appearance = setting_of(parser, section, "appearance").value,
        .options = setting_of(parser, section, "options").value,
        .parameters = setting_of(parser, section, "parameters").value,
        .drivers = setting_of(parser, section, "drivers").value,
    };
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct section *)a)->name, ((const struct section *)b)->name);
}

/* runtime.md 2.1: the file has at most 1 MiB. After any fault the whole of it counts for
 * nothing. */
bool ini_parse(struct runtime_ini *ini, struct arena *arena, const char *text, size_t size,
               const char *folder)
{
    *ini = (struct runtime_ini){0};
    if (size > INI_MAX_SIZE) {
        return reject(ini,
                      report(arena->job, RUNTIME_INI_SIZE, at_offset(INI_MAX_SIZE),
                             "the file is longer than 1 MiB"),
                      RULES[RUNTIME_INI_SIZE].game_messages);
    }
    struct parser parser = {ini, arena, .section_names = {.arena = arena}, .open_section = NONE};
    bool sound = read_lines(&parser, text, size);
    /* This order also puts CustomModel before every Mod. */
    if (parser.sections.count)
        qsort(parser.sections.items, parser.sections.count, sizeof(struct section), by_name);
    for (size_t i = 0; sound && i < parser.sections.count; i++) {
        const struct section *section = &parser.sections.items[i];
        if (equal(section->name, "CustomModel"))
            sound = read_flags(&parser, section);
        else if (starts_with(section->name, "Mod."))
            sound = read_mod(&parser, section, folder);
    }
    if (!sound)
        *ini = (struct runtime_ini){.rejection = ini->rejection};
    return sound && !arena->job->failed;
}

bool ini_load(struct runtime_ini *ini, struct arena *arena, const struct source *source,
              const char *path)
{
    size_t size = (size_t)MIN(source->size, INI_MAX_SIZE + 1);
    const char *text = (const char *)source_load(source, arena, 0, size);
    return text && ini_parse(ini, arena, text, size, path_folder(arena, path));
}

bool ini_read(struct runtime_ini *ini, struct arena *arena, const char *path)
{
    *ini = (struct runtime_ini){0};
    struct source source;
    return source_open_file(&source, arena, path) && ini_load(ini, arena, &source, path);
}

/* runtime.md 2.2: `package` ends in .bem or .zip, in any letter case. */
bool ini_names_package(const struct ini_mod *mod)
{
    return ends_with_ignoring_case(mod->package, ".bem") ||
           ends_with_ignoring_case(mod->package, ".zip");
}
