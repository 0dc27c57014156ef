/* What exploring takes from the suite: sound packages to start from, and what it does not score. */
#include "explore/explorer.h"
#include "files.h"

#include <stdlib.h>

enum { LARGEST_SEED = 8192, TRIES = 1000 };

static bool read_draft(const exploration *run, const cJSON *entry, struct draft *draft)
{
    text path = {0}, content = {0};
    text_printf(&path, "%s/%s", run->suite.folder, string_member(entry, "file"));
    if (!read_file(path.data, &content))
        give_up("cannot read %s", path.data);
    size_t size = content.size <= LARGEST_SEED ? content.size : 0;
    bool is_read = draft_read(draft, (const uint8_t *)content.data, size) == DRAFT_READ;
    if (!is_read)
        draft_free(draft);
    free(path.data);
    free(content.data);
    return is_read;
}

const cJSON *read_seed(const exploration *run, struct dice *dice, struct draft *draft)
{
    /* By topic, so that a feature with few cases is tried as often as one with many. */
    for (int tries = 0; tries < TRIES; tries++) {
        const size_t *start = &run->topic_starts[roll(dice, run->topic_count)];
        const cJSON *entry = run->seeds[start[0] + roll(dice, start[1] - start[0])];
        if (read_draft(run, entry, draft))
            return entry;
    }
    give_up("the chosen cases are too large to explore from");
}

static bool share_topic(const char *a, const char *b)
{
    const char *end = strrchr(a, '/');
    return end && strncmp(a, b, (size_t)(end - a) + 1) == 0;
}

static void collect_open_rules(exploration *run, const cJSON *entry)
{
    const cJSON *check, *rule;
    cJSON_ArrayForEach (check, member(entry, "profiles")) {
        const cJSON *outlook = member(check, "verdict") ? check : entry;
        if (!same(string_member(member(check, "class") ? check : entry, "class"), "either") ||
            !same(string_member(outlook, "verdict"), "fail") ||
            !same(string_member(entry, "format"), "bem") ||
            !in_comma_list(check->string, "validator,loader"))
            continue;
        cJSON_ArrayForEach (rule, member(outlook, "rules")) {
            cJSON *open = allocated(cJSON_CreateObject());
            add_unless_empty(open, "rule", cJSON_GetStringValue(rule));
            /* What is open in a ZIP, or in 1.0, is often settled elsewhere. */
            if (same(string_member(entry, "container"), "zip"))
                add_unless_empty(open, "only_in", "zip");
            else if (same(string_member(entry, "version"), "1.0"))
                add_unless_empty(open, "only_in", "1.0");
            if (holds(run->open_rules, open))
                cJSON_Delete(open);
            else
                cJSON_AddItemToArray(run->open_rules, open);
        }
    }
}

bool is_open_rule(const exploration *run, const specimen *sample, const char *rule)
{
    const cJSON *open;
    cJSON_ArrayForEach (open, run->open_rules) {
        const char *only_in = string_member(open, "only_in");
        if (same(string_member(open, "rule"), rule) &&
            (!*only_in || same(only_in, container_names[sample->container]) ||
             (same(only_in, "1.0") && sample->draft.minor == 0)))
            return true;
    }
    return false;
}

static void find_plain_seed(exploration *run)
{
    for (size_t i = 0; i < run->topic_starts[run->topic_count]; i++)
        if (read_draft(run, run->seeds[i], &run->plain))
            return;
    give_up("no sound binary package is among the chosen cases");
}

void collect_seeds(exploration *run)
{
    options choice = *run->options;
    choice.profiles = "validator";
    choice.formats = "bem";
    choice.containers = "binary";
    choice.without = "skip_validation";
    choice.shard = choice.shards = 1;
    run->suite = load_suite(&choice, find_cases(&choice));

    const suite *s = &run->suite;
    run->seeds = allocated(calloc(s->count, sizeof(cJSON *)));
    run->topic_starts = allocated(calloc(s->count + 1, sizeof *run->topic_starts));
    size_t count = 0;
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        if (!same(t->class_name, "accept"))
            continue;
        if (count == 0 || !share_topic(string_member(run->seeds[count - 1], "id"), t->id))
            run->topic_starts[run->topic_count++] = count;
        run->seeds[count++] = t->entry;
    }
    run->topic_starts[run->topic_count] = count;
    find_plain_seed(run);

    run->open_rules = allocated(cJSON_CreateArray());
    const cJSON *entry;
    cJSON_ArrayForEach (entry, s->entries)
        collect_open_rules(run, entry);
}
