/* What exploring takes from the suite: packages to start from, and what it does not score. */
#include "explore/explorer.h"
#include "files.h"

#include <stdlib.h>

enum { LARGEST_SEED = 8192 };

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

const struct seed *read_seed(const exploration *run, const seed_groups *from, struct dice *dice,
                             struct draft *draft)
{
    if (!from->count)
        return NULL;
    const size_t *start = &from->starts[roll(dice, from->group_count)];
    const struct seed *chosen = &from->items[start[0] + roll(dice, start[1] - start[0])];
    return read_draft(run, chosen->entry, draft) ? chosen : NULL;
}

static void add_seed(seed_groups *to, uint32_t group, const cJSON *entry)
{
    if ((to->count & (to->count - 1)) == 0)
        to->items = allocated(realloc(to->items, (2 * to->count + 1) * sizeof *to->items));
    to->items[to->count++] = (struct seed){group, entry};
}

static int by_group_and_id(const void *left, const void *right)
{
    const struct seed *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return strcmp(string_member(a->entry, "id"), string_member(b->entry, "id"));
}

static void form_groups(seed_groups *seeds)
{
    if (seeds->count)
        qsort(seeds->items, seeds->count, sizeof *seeds->items, by_group_and_id);
    seeds->starts = allocated(calloc(seeds->count + 1, sizeof *seeds->starts));
    for (size_t i = 0; i < seeds->count; i++)
        if (i == 0 || seeds->items[i].group != seeds->items[i - 1].group)
            seeds->starts[seeds->group_count++] = i;
    seeds->starts[seeds->group_count] = seeds->count;
}

static int by_value(const void *left, const void *right)
{
    return (load_u32(left) > load_u32(right)) - (load_u32(left) < load_u32(right));
}

static void add_sound_seed(exploration *run, uint32_t topic, const cJSON *entry)
{
    struct draft draft;
    if (!read_draft(run, entry, &draft))
        return;
    if (!run->sound_seeds.count)
        draft_copy(&run->plain, &draft);
    add_seed(&run->sound_seeds, topic, entry);
    struct bytes aims = list_aims(&draft);
    qsort(aims.data, aims.size / 4, 4, by_value);
    for (size_t at = 0; at < aims.size; at += 4) {
        uint32_t aim = load_u32(aims.data + at);
        if (at == 0 || aim != load_u32(aims.data + at - 4))
            add_seed(aim >= FIRST_FIELD_AIM ? &run->field_seeds : &run->payload_seeds, aim, entry);
    }
    bytes_free(&aims);
    draft_free(&draft);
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
    uint32_t topic = 0;
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        topic += t > s->trials && !share_topic(t[-1].id, t->id);
        if (same(t->class_name, "accept"))
            add_sound_seed(run, topic, t->entry);
        else if (same(t->class_name, "reject"))
            add_seed(&run->faulty_seeds, topic, t->entry);
    }
    if (!run->sound_seeds.count)
        give_up("no small sound binary package is among the chosen cases");
    form_groups(&run->sound_seeds);
    form_groups(&run->faulty_seeds);
    form_groups(&run->field_seeds);
    form_groups(&run->payload_seeds);

    run->open_rules = allocated(cJSON_CreateArray());
    const cJSON *entry;
    cJSON_ArrayForEach (entry, s->entries)
        collect_open_rules(run, entry);
}

void free_seeds(exploration *run)
{
    seed_groups *all[] = {&run->sound_seeds, &run->faulty_seeds, &run->field_seeds,
                          &run->payload_seeds};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        free(all[i]->items);
        free(all[i]->starts);
    }
    draft_free(&run->plain);
    cJSON_Delete(run->open_rules);
    free_suite(&run->suite);
}
