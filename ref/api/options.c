#include "core/job.h"

#include <stdlib.h>

const char *modref_version(void)
{
    return MODREF_VERSION;
}

modref_options *modref_options_new(void)
{
    modref_options *options = malloc(sizeof *options);
    if (options)
        *options = DEFAULT_OPTIONS;
    return options;
}

void modref_options_free(modref_options *options)
{
    free(options);
}

void modref_set_allocator(modref_options *options, modref_allocator resize, void *user)
{
    options->resize = resize;
    options->resize_user = user;
}

void modref_set_limit(modref_options *options, modref_limit limit, uint64_t value)
{
    if ((size_t)limit < COUNT_OF(options->limits))
        options->limits[limit] = value;
}

void modref_set_skip_validation(modref_options *options, bool skip)
{
    options->skip_validation = skip;
}

void modref_set_threads(modref_options *options, unsigned count)
{
    options->threads = MAX(MIN(count, MOST_THREADS), 1);
}

void modref_set_progress(modref_options *options, modref_progress progress, void *user)
{
    options->progress = progress;
    options->progress_user = user;
}

void modref_select(modref_options *options, modref_selector part, const char *text)
{
    if ((size_t)part < COUNT_OF(options->selection))
        options->selection[part] = text;
}

bool modref_ignore_rule(modref_options *options, const char *rule)
{
    enum rule_id id = rule_named(rule);
    options->ignored[id] = true;
    return id != NO_RULE;
}
