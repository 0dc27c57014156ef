/* The runner's command line. */
#ifndef CONFORM_OPTIONS_H
#define CONFORM_OPTIONS_H

#include <stdbool.h>

typedef struct {
    const char *program, *implementation, *cases;
    int level;
    /* Comma-separated lists. NULL takes everything. */
    const char *profiles, *formats, *containers;
    const char *without;
    const char *accept_exit, *reject_exit;
    const char *filter, *only_case, *max_version;
    const char *known_failures, *write_known_failures, *json, *junit;
    unsigned jobs, shard, shards;
    double timeout;
    bool strict, fail_fast, verbose, list, print_request;
} options;

options parse_options(int argc, char **argv);

/* "1.5" as a number that orders like the version, or -1. */
long version_rank(const char *version);

#endif
