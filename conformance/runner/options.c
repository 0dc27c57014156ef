#include "options.h"

#include "command.h"
#include "os.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "usage: modref-conform --impl 'COMMAND {}' [OPTION]...\n"
    "Runs a shell command on each conformance case and judges what it does.\n"
    "\n"
    "Placeholders in the command\n"
    "  {}                  level 1: the file; only the exit status is judged\n"
    "  {case}              level 2: a JSON request; the JSON answer is judged\n"
    "  {appearance} {options} {parameters} {resource} {platform}\n"
    "                      level 1: one part of a loader's selection, or an empty word\n"
    "  {selection}         level 1: the stated parts as flags, such as --options a:b\n"
    "  {skip_validation}   level 1: true or false\n"
    "\n"
    "Judging\n"
    "  --accept-exit LIST  level 1: statuses that accept a file (0,1)\n"
    "  --reject-exit LIST  level 1: statuses that reject it (2)\n"
    "  --strict            also score `either`; at level 2, exact verdicts and rule ids\n"
    "  --known-failures FILE   failures to tolerate; one that passes is reported\n"
    "  --timeout SECONDS   for each case (30)\n"
    "\n"
    "Choosing cases (a LIST is comma-separated)\n"
    "  --profile LIST      validator, loader, runtime, animation (level 1: validator; else all)\n"
    "  --formats LIST      bem, project, x4 (all; at level 1, bem)\n"
    "  --containers LIST   binary, zip, bundle, xac, xsm and others (all)\n"
    "  --max-version V     leave out BEM cases of a later version, such as 1.2\n"
    "  --without MEMBER    leave out requests that have it, such as skip_validation\n"
    "  --filter PATTERN    ids or rules that contain PATTERN, in which * matches anything\n"
    "  --case ID           one case\n"
    "  --shard I/N         the I-th of N equal parts, from 1\n"
    "  --cases DIR         the folder of index.jsonl (the one installed with this program)\n"
    "\n"
    "Running and reporting\n"
    "  --jobs N            commands at once (one a core)\n"
    "  --fail-fast         stop at the first failure\n"
    "  --verbose           a line for every case, and details of those not scored\n"
    "  --json FILE, --junit FILE   write a report; - is standard output\n"
    "  --write-known-failures FILE   list this run's failures for --known-failures\n"
    "  --list              name the chosen cases and run nothing\n"
    "  --print-request     print their level-2 requests and run nothing\n"
    "\n"
    "Exit status: 0 conforms, 1 a known failure passed, 2 does not conform, 3 could not judge.\n";

/* Reads digits and the one character that must follow them. -1 for anything else. */
static long take_number(const char **at, char follower)
{
    char *end;
    long value = strtol(*at, &end, 10);
    if (!isdigit((unsigned char)**at) || *end != follower || value > 1000000)
        return -1;
    *at = follower ? end + 1 : end;
    return value;
}

long version_rank(const char *version)
{
    long major = take_number(&version, '.'), minor = take_number(&version, '\0');
    return major < 0 || minor < 0 || major > 999 || minor > 99999 ? -1 : major * 100000 + minor;
}

static void check_statuses(const options *o)
{
    const char *lists[] = {o->accept_exit, o->reject_exit};
    for (int i = 0; i < 2; i++)
        for (const char *at = lists[i]; at;) {
            bool last = !strchr(at, ',');
            const char *start = at;
            long status = take_number(&at, last ? '\0' : ',');
            if (status < 0 || (status > 0 && *start == '0'))
                give_up("'%s' is not a list of exit statuses such as 0,1", lists[i]);
            at = last ? NULL : at;
        }
}

/* A status that the user lists is taken out of the other, default, list. */
static void settle_statuses(options *o)
{
    if (!o->accept_exit) {
        const char *rejects = o->reject_exit ? o->reject_exit : "";
        o->accept_exit = in_comma_list("1", rejects) ? "0" : "0,1";
        if (in_comma_list("0", rejects))
            give_up("with 0 in --reject-exit, --accept-exit is needed too");
    }
    if (!o->reject_exit)
        o->reject_exit = "2";
    check_statuses(o);
    for (int status = 0; status < 256; status++) {
        char digits[12];
        snprintf(digits, sizeof digits, "%d", status);
        if (in_comma_list(digits, o->accept_exit) && in_comma_list(digits, o->reject_exit))
            give_up("status %d is in both --accept-exit and --reject-exit", status);
    }
}

static void settle_numbers(options *o, const char *jobs, const char *shard, const char *timeout)
{
    long job_count = jobs ? take_number(&jobs, '\0') : (long)os_cores();
    if (job_count < 1 || job_count > MAX_JOBS)
        give_up("--jobs takes a number from 1 to %d", MAX_JOBS);
    o->jobs = (unsigned)job_count;
    long part = take_number(&shard, '/'), parts = take_number(&shard, '\0');
    if (part < 1 || part > parts)
        give_up("--shard takes I/N with I from 1 to N, such as 1/4");
    o->shard = (unsigned)part;
    o->shards = (unsigned)parts;
    char *end;
    o->timeout = strtod(timeout, &end);
    if (*end || !(o->timeout > 0 && o->timeout <= 86400))
        give_up("--timeout takes seconds, above 0 and up to 86400");
    if (o->max_version && version_rank(o->max_version) < 0)
        give_up("--max-version takes a version such as 1.2");
}

static void settle_level(options *o)
{
    if (o->implementation)
        o->level = command_level(o->implementation);
    else if (o->list || o->print_request)
        o->level = 2;
    else
        give_up("--impl 'COMMAND {}' is needed; see --help");
    if (o->level == 0)
        give_up("the command needs {} for the file, or {case} for a JSON request");
    if (o->level == 2 || o->only_case)
        return;
    if (!o->profiles)
        o->profiles = command_takes_selection(o->implementation) ? "loader" : "validator";
    /* Whoever plugs in a plain validator most likely has one for packages. */
    if (!o->formats && !o->containers && !in_comma_list("animation", o->profiles))
        o->formats = "bem";
}

typedef struct {
    const char *name;
    const char **value;
    bool *present;
} flag;

/* Returns how many arguments the flag took. */
static int take_flag(const flag *flags, char **arguments)
{
    size_t length = strcspn(arguments[0], "=");
    const char *attached = arguments[0][length] ? arguments[0] + length + 1 : NULL;
    while (flags->name &&
           (strlen(flags->name) != length || memcmp(flags->name, arguments[0], length) != 0))
        flags++;
    if (!flags->name || (flags->present && attached))
        give_up("unknown option %s; see --help", arguments[0]);
    if (flags->present) {
        *flags->present = true;
        return 1;
    }
    if (*flags->value)
        give_up("%s is given twice; a list is comma-separated", flags->name);
    *flags->value = attached ? attached : arguments[1];
    if (!*flags->value || strncmp(*flags->value, "--", 2) == 0)
        give_up("%s needs a value; see --help", flags->name);
    return attached ? 1 : 2;
}

options parse_options(int argc, char **argv)
{
    options o = {.program = argv[0]};
    const char *jobs = NULL, *shard = NULL, *timeout = NULL;
    bool wants_help = false, wants_version = false;
    const flag flags[] = {
        {"--impl", &o.implementation, NULL},
        {"--cases", &o.cases, NULL},
        {"--profile", &o.profiles, NULL},
        {"--formats", &o.formats, NULL},
        {"--containers", &o.containers, NULL},
        {"--accept-exit", &o.accept_exit, NULL},
        {"--reject-exit", &o.reject_exit, NULL},
        {"--without", &o.without, NULL},
        {"--filter", &o.filter, NULL},
        {"--case", &o.only_case, NULL},
        {"--max-version", &o.max_version, NULL},
        {"--known-failures", &o.known_failures, NULL},
        {"--write-known-failures", &o.write_known_failures, NULL},
        {"--json", &o.json, NULL},
        {"--junit", &o.junit, NULL},
        {"--jobs", &jobs, NULL},
        {"--shard", &shard, NULL},
        {"--timeout", &timeout, NULL},
        {"--strict", NULL, &o.strict},
        {"--fail-fast", NULL, &o.fail_fast},
        {"--verbose", NULL, &o.verbose},
        {"--list", NULL, &o.list},
        {"--print-request", NULL, &o.print_request},
        {"--help", NULL, &wants_help},
        {"-h", NULL, &wants_help},
        {"--version", NULL, &wants_version},
        {NULL, NULL, NULL},
    };
    for (int i = 1; i < argc;)
        i += take_flag(flags, argv + i);
    if (wants_help || wants_version) {
        fputs(wants_help ? help : "modref-conform " SUITE_VERSION "\n", stdout);
        exit(EXIT_SUCCESS);
    }
    settle_numbers(&o, jobs, shard ? shard : "1/1", timeout ? timeout : "30");
    settle_statuses(&o);
    settle_level(&o);
    return o;
}
