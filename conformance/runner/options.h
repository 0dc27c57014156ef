/* The runner's command line. */
#ifndef CONFORM_OPTIONS_H
#define CONFORM_OPTIONS_H

#include <stdbool.h>

/* How an implementation is asked. */
typedef struct {
    const char *command;
    int level;
    bool stream;
    const char *accept_exit, *reject_exit; /* Comma-separated */
    bool default_statuses;
    double timeout;
} protocol;

typedef struct {
    const char *program, *cases, *name;
    protocol protocol;
    const char *answers;
    /* Comma-separated lists. NULL takes everything. */
    const char *profiles, *formats, *containers;
    bool default_profile; /* `profiles` comes from the command's placeholders */
    const char *without, *lacks;
    const char *filter, *only_case, *max_version;
    const char *known_failures, *write_known_failures, *json, *junit, *html, *badge;
    const char *work, *reference, *findings;
    /* Earlier reports, to merge or to show side by side. */
    char **reports;
    int report_count;
    unsigned jobs, shard, shards, seed;
    double explore_seconds;
    bool strict, large, merge, bench, quick;
    bool fail_fast, force, verbose, list, print_request, steps;
} options;

options parse_options(int argc, char **argv);

/* "1.5" as a number that orders like the version, or -1. */
long version_rank(const char *version);

#endif
