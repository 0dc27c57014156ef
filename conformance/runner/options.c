#include "options.h"

#include "command.h"
#include "help.h"
#include "os.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads digits and the one character that must follow them. -1 for anything else. */
static long take_number(const char **at, char follower)
{
    char *end;
    long value = strtol(*at, &end, 10);
    if (!isdigit((unsigned char)**at) || *end != follower || value > 2000000000)
        return -1;
    *at = follower ? end + 1 : end;
    return value;
}

long version_rank(const char *version)
{
    long major = take_number(&version, '.'), minor = take_number(&version, '\0');
    return major < 0 || minor < 0 || major > 999 || minor > 99999 ? -1 : major * 100000 + minor;
}

static void check_statuses(const protocol *o)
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
static void settle_statuses(protocol *o)
{
    o->default_statuses = !o->accept_exit;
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

/* The values of flags that are numbers, as they were given. */
typedef struct {
    const char *jobs, *shard, *timeout, *seed, *explore;
} numbers;

static double seconds_of(const char *flag, const char *given, double most)
{
    char *end;
    double seconds = strtod(given, &end);
    if (*end || !(seconds > 0 && seconds <= most))
        give_up("%s takes seconds, above 0 and up to %.0f", flag, most);
    return seconds;
}

static void settle_numbers(options *o, numbers given)
{
    /* Large cases would take the memory of several jobs at once. */
    long job_count = given.jobs ? take_number(&given.jobs, '\0') : o->large ? 1 : (long)os_cores();
    if (job_count < 1 || job_count > MAX_JOBS)
        give_up("--jobs takes a number from 1 to %d", MAX_JOBS);
    o->jobs = (unsigned)job_count;
    const char *shard = given.shard ? given.shard : "1/1";
    long part = take_number(&shard, '/'), parts = take_number(&shard, '\0');
    if (part < 1 || part > parts)
        give_up("--shard takes I/N with I from 1 to N, such as 1/4");
    o->shard = (unsigned)part;
    o->shards = (unsigned)parts;
    long seed = given.seed ? take_number(&given.seed, '\0') : 1;
    if (seed < 0)
        give_up("--seed takes a number from 0 to 2000000000");
    o->seed = (unsigned)seed;
    o->protocol.timeout = given.timeout          ? seconds_of("--timeout", given.timeout, 86400)
                          : o->large || o->bench ? 300
                          : given.explore        ? 10
                                                 : 30;
    o->explore_seconds = given.explore ? seconds_of("--explore", given.explore, 30 * 86400) : 0;
    if (o->max_version && version_rank(o->max_version) < 0)
        give_up("--max-version takes a version such as 1.2");
}

static void check_mode(const options *o)
{
    bool asks = o->protocol.command || o->answers;
    if (o->report_count && asks)
        give_up("unknown option %s; see --help", o->reports[0]);
    if (o->report_count ? !o->merge && !o->html : o->merge)
        give_up("earlier reports go with --merge or --html; see --help");
    if (o->report_count > 1 && !o->merge && (o->json || o->junit || o->badge))
        give_up("--json, --junit and --badge take one run; --merge joins shards into one");
    if (!asks && !o->report_count && !o->list && !o->print_request && !o->steps)
        give_up("--impl 'COMMAND {}' is needed; see --help");
    if (o->protocol.command && o->answers)
        give_up("--answers takes the place of --impl");
    bool explores = o->explore_seconds > 0;
    if ((o->protocol.stream || explores || o->bench) && !o->protocol.command)
        give_up("--stream, --explore and --bench need --impl");
    if (explores + o->bench + o->large > 1)
        give_up("--explore, --bench and --large are separate runs");
    if ((explores || o->bench) && (o->junit || o->html || o->badge || o->known_failures ||
                                   o->write_known_failures || o->only_case || o->strict))
        give_up("--explore and --bench score no cases, and write only --json");
    if (!explores && o->findings)
        give_up("--findings goes with --explore");
}

static void settle_level(options *o)
{
    protocol *how = &o->protocol;
    int placeholders = how->command ? command_level(how->command) : 0;
    if (how->stream && placeholders)
        give_up("with --stream the requests come on standard input, so the command has no %s",
                placeholders == 1 ? "{}" : "{case}");
    how->level = how->command && !how->stream ? placeholders : 2;
    if (how->level == 0)
        give_up("the command needs {} for the file, {case} for a JSON request, or --stream");
    if (how->level == 2)
        return;
    if (o->lacks)
        give_up("--lacks names fields of a result, which level 1 does not have");
    /* A case that is asked for by name may have neither of these profiles. */
    o->default_profile = !o->profiles;
    if (!o->profiles)
        o->profiles = command_takes_selection(how->command) ? "loader" : "validator";
    /* Whoever plugs in a plain validator most likely has one for packages. */
    if (!o->only_case && !o->formats && !o->containers && !in_comma_list("animation", o->profiles))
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
    options o = {.program = argv[0], .reports = argv + 1};
    numbers given = {0};
    bool wants_help = false, wants_version = false;
    const flag flags[] = {
        {"--impl", &o.protocol.command, NULL},
        {"--answers", &o.answers, NULL},
        {"--name", &o.name, NULL},
        {"--cases", &o.cases, NULL},
        {"--profile", &o.profiles, NULL},
        {"--formats", &o.formats, NULL},
        {"--containers", &o.containers, NULL},
        {"--accept-exit", &o.protocol.accept_exit, NULL},
        {"--reject-exit", &o.protocol.reject_exit, NULL},
        {"--without", &o.without, NULL},
        {"--lacks", &o.lacks, NULL},
        {"--filter", &o.filter, NULL},
        {"--case", &o.only_case, NULL},
        {"--max-version", &o.max_version, NULL},
        {"--known-failures", &o.known_failures, NULL},
        {"--write-known-failures", &o.write_known_failures, NULL},
        {"--json", &o.json, NULL},
        {"--junit", &o.junit, NULL},
        {"--html", &o.html, NULL},
        {"--badge", &o.badge, NULL},
        {"--work", &o.work, NULL},
        {"--reference", &o.reference, NULL},
        {"--findings", &o.findings, NULL},
        {"--jobs", &given.jobs, NULL},
        {"--shard", &given.shard, NULL},
        {"--timeout", &given.timeout, NULL},
        {"--seed", &given.seed, NULL},
        {"--explore", &given.explore, NULL},
        {"--stream", NULL, &o.protocol.stream},
        {"--strict", NULL, &o.strict},
        {"--large", NULL, &o.large},
        {"--merge", NULL, &o.merge},
        {"--bench", NULL, &o.bench},
        {"--quick", NULL, &o.quick},
        {"--fail-fast", NULL, &o.fail_fast},
        {"--force", NULL, &o.force},
        {"--verbose", NULL, &o.verbose},
        {"--list", NULL, &o.list},
        {"--print-request", NULL, &o.print_request},
        {"--steps", NULL, &o.steps},
        {"--help", NULL, &wants_help},
        {"-h", NULL, &wants_help},
        {"--version", NULL, &wants_version},
        {NULL, NULL, NULL},
    };
    for (int i = 1; i < argc;) {
        if (argv[i][0] == '-')
            i += take_flag(flags, argv + i);
        else
            o.reports[o.report_count++] = argv[i++];
    }
    if (wants_help)
        print_help();
    else if (wants_version)
        puts("modref-conform " SUITE_VERSION);
    if (wants_help || wants_version)
        exit(EXIT_SUCCESS);
    settle_numbers(&o, given);
    check_mode(&o);
    settle_statuses(&o.protocol);
    settle_level(&o);
    return o;
}
