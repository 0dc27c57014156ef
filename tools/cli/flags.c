/* Parsing the command line. */
#include "cli/command.h"
#include "cli/console.h"
#include "core/files.h"
#include "import/import.h"

const struct flag COMMON_FLAGS[] = {
    {"--json", NULL, "print one JSON object a line", NULL},
    {"--report", "FILE", "also save that JSON", NULL},
    {"--force", NULL, "let an output replace an input, a profile or a file of another kind", NULL},
    {"--allow-warnings", NULL, "exit 0 instead of 1", NULL},
    {"--max-decoded", "SIZE", "limit on the bytes decoded from one input (16G)", NULL},
    {"--max-memory", "SIZE", "limit on the memory held for one input (4G)", NULL},
    {"--max-proof-work", "STEPS", "limit on the option proof (100000000)", NULL},
    {"--max-window", "SIZE", "limit on a Zstandard window (128M)", NULL},
    {"--lang", "en|zh", "the language of text (the system's); JSON stays English", NULL},
    {"--help", NULL, "show this help", "-h"},
    {0},
};

const char *const SELECTION_PARTS[] = {"appearance", "options", "parameters", "resource",
                                       "platform"};

const struct flag SELECTION_FLAGS[] = {
    {"--appearance", "ID", "the appearance of a 1.0 package", NULL},
    {"--options", "CHOICES", "option choices, as 'group:choice&group:choice'", NULL},
    {"--parameters", "TICKS", "slider positions, as 'id:500&id:0'", NULL},
    {"--resource", "ID", "one resource of an explicit target", NULL},
    {0},
};

const struct flag PLATFORM_FLAGS[] = {
    {"--platform", "PLATFORM", "windows-x64 or android-arm64", NULL},
    {0},
};

const struct flag IGNORE_FLAGS[] = {
    {"--ignore", "RULE", "leave a rule out of the findings and the verdict; may be repeated", NULL},
    {0},
};

const struct flag VALIDATION_FLAGS[] = {
    {"--skip-validation", NULL, "judge as the game does with skip_validation on", NULL},
    {0},
};

const struct flag JOBS_FLAGS[] = {
    {"--jobs", "N", "threads to use (all cores)", "-j"},
    {0},
};

static const struct flag *find_in(const struct flag *flags, const char *name)
{
    for (; flags && flags->name; flags++) {
        if (equal(flags->name, name) || (flags->alias && equal(flags->alias, name)))
            return flags;
    }
    return NULL;
}

static const struct flag *find_flag(const struct command *command, const char *name)
{
    const struct flag *flag = NULL;
    for (size_t group = 0; group < FLAG_GROUPS && !flag; group++)
        flag = find_in(command->flags[group], name);
    return flag ? flag : find_in(COMMON_FLAGS, name);
}

/* Of other flags the last one counts, but a file that was handed in may not be passed over. */
static bool names_one_file(const struct flag *flag)
{
    static const char *const files[] = {"FILE", "DIR", "PATH", "ACTOR", NULL};
    return flag->value && word_index(flag->value, files) >= 0;
}

static void give(struct invocation *call, const struct flag *flag, const char *value)
{
    const char *earlier = names_one_file(flag) ? flag_value(call, flag->name) : NULL;
    if (earlier && !equal(earlier, value))
        usage_error(call, "%s takes one %s, but was given %s and %s", flag->name, flag->value,
                    earlier, value);
    struct given_flag *given = LIST_ADD(&call->job.arena, call->flags);
    if (given)
        *given = (struct given_flag){flag, value};
}

static bool is_flag(const char *argument)
{
    return argument[0] == '-' && argument[1];
}

/* Returns how many arguments the flag took besides itself. */
static int parse_flag(struct invocation *call, int count, char **arguments)
{
    const char *attached = strchr(arguments[0], '=');
    const char *name = copy_text(&call->job.arena, arguments[0], strcspn(arguments[0], "="));
    const struct flag *flag = find_flag(call->command, name);
    if (!flag)
        return usage_error(call, "unknown flag %s", name);
    if (attached && !flag->value)
        return usage_error(call, "%s takes no value", name);
    if (attached || !flag->value) {
        give(call, flag, attached ? attached + 1 : "");
        return 0;
    }
    if (count == 1 || find_flag(call->command, arguments[1]))
        return usage_error(call, "%s needs a value: %s", name, flag->value);
    int taken = 0;
    do
        give(call, flag, arguments[++taken]);
    while (ends_with(flag->value, "...") && taken + 1 < count && !is_flag(arguments[taken + 1]));
    return taken;
}

static void set_options(struct invocation *call)
{
    modref_options *options = &call->options;
    *options = DEFAULT_OPTIONS;
    call->json = flag_given(call, "--json");
    options->skip_validation = flag_given(call, "--skip-validation");
    for (size_t part = 0; part < COUNT_OF(SELECTION_PARTS); part++) {
        const char *value =
            flag_value(call, format_string(&call->job.arena, "--%s", SELECTION_PARTS[part]));
        options->selection[part] = value && *value ? value : NULL;
    }
    const char *platform = options->selection[MODREF_SELECT_PLATFORM];
    if (platform && !equal(platform, "windows-x64") && !equal(platform, "android-arm64"))
        usage_error(call, "--platform is windows-x64 or android-arm64, not \"%s\"", platform);
    if (flag_given(call, "--lang"))
        usage_error(call, "--lang is en or zh");
    modref_texts rules = flag_values(call, "--ignore");
    for (size_t i = 0; i < rules.count; i++) {
        if (!modref_ignore_rule(options, rules.items[i]))
            usage_error(call, "--ignore: there is no rule \"%s\"", rules.items[i]);
    }
    uint64_t threads = find_flag(call->command, "--jobs") ? processor_count() : 1;
    flag_integer(call, "--jobs", 1, MOST_THREADS, &threads);
    modref_set_threads(options, (unsigned)threads);
    modref_set_progress(options, show_progress, NULL);
    options->import_fbx = import_fbx;
    options->decode_picture = decode_picture;
    flag_size(call, "--max-decoded", &options->limits[MODREF_LIMIT_DECODED_BYTES]);
    flag_size(call, "--max-memory", &options->limits[MODREF_LIMIT_MEMORY]);
    flag_size(call, "--max-window", &options->limits[MODREF_LIMIT_ZSTD_WINDOW]);
    flag_integer(call, "--max-proof-work", 0, UINT64_MAX,
                 &options->limits[MODREF_LIMIT_PROOF_WORK]);
}

bool parse_arguments(struct invocation *call, int count, char **arguments)
{
    bool flags_ended = false;
    /* The first mistake is the one told, but --json, --report and --out still count after it. */
    for (int i = 0; i < count; i++) {
        if (!flags_ended && equal(arguments[i], "--")) {
            flags_ended = true;
        } else if (!flags_ended && is_flag(arguments[i])) {
            i += parse_flag(call, count - i, arguments + i);
        } else {
            const char **operand = LIST_ADD(&call->job.arena, call->operands);
            if (operand)
                *operand = arguments[i];
        }
    }
    set_options(call);
    const struct command *command = call->command;
    if (flag_given(call, "--help"))
        return !call->job.failed;
    if (call->operands.count < command->fewest_operands)
        usage_error(call, "%s is missing", command->operands);
    if (call->operands.count > command->most_operands)
        usage_error(call, "unexpected \"%s\"", call->operands.items[command->most_operands]);
    return !call->job.failed;
}

modref_texts flag_values(struct invocation *call, const char *name)
{
    struct path_list values = {0};
    for (size_t i = 0; i < call->flags.count; i++) {
        if (equal(call->flags.items[i].flag->name, name))
            path_list_add(&call->job.arena, &values, call->flags.items[i].value);
    }
    return (modref_texts){values.paths.items, values.paths.count};
}

const char *flag_value(const struct invocation *call, const char *name)
{
    for (size_t i = call->flags.count; i-- > 0;) {
        if (equal(call->flags.items[i].flag->name, name))
            return call->flags.items[i].value;
    }
    return NULL;
}

bool flag_given(const struct invocation *call, const char *name)
{
    return flag_value(call, name) != NULL;
}

bool flag_required(struct invocation *call, const char *name, const char **value)
{
    *value = flag_value(call, name);
    return (*value && **value) || usage_error(call, "%s is required", name);
}

bool flag_integer(struct invocation *call, const char *name, uint64_t least, uint64_t most,
                  uint64_t *value)
{
    const char *text = flag_value(call, name);
    if (!text || (*text && !*scan_decimal(text, value) && *value >= least && *value <= most))
        return true;
    return usage_error(call, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                       name, least, most, text);
}

bool flag_number(struct invocation *call, const char *name, double least, double most,
                 double *value)
{
    const char *text = flag_value(call, name);
    if (!text)
        return true;
    /* People write .5, which JSON's grammar lacks. */
    const char *number = *text == '.' ? format_string(&call->job.arena, "0%s", text) : text;
    size_t length = strlen(number);
    if (length && scan_number(number, length, value) == length && *value >= least && *value <= most)
        return true;
    return usage_error(call, "%s takes a number from %g to %g, not \"%s\"", name, least, most,
                       text);
}

bool flag_size(struct invocation *call, const char *name, uint64_t *value)
{
    static const char *const units[] = {"",    "b", "b",  "k",   "kb", "kib", "m",   "mb",
                                        "mib", "g", "gb", "gib", "t",  "tb",  "tib", NULL};
    const char *text = flag_value(call, name);
    if (!text)
        return true;
    double number = -1;
    const char *unit = text + scan_number(text, strlen(text), &number);
    int spelling = word_index(lower_case(&call->job.arena, unit + (*unit == ' ')), units);
    double bytes = spelling < 0 ? -1 : number * (double)((uint64_t)1 << spelling / 3 * 10);
    if (bytes < 0 || bytes > (double)INT64_MAX)
        return usage_error(call, "%s takes a size such as 4096, 512M or 2G, not \"%s\"", name,
                           text);
    *value = (uint64_t)bytes;
    return true;
}
