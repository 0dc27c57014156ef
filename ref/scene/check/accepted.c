#include "scene/check/accepted.h"

#include "core/files.h"
#include "core/json.h"
#include "core/json_write.h"
#include "core/source.h"
#include "core/text.h"

#include <math.h>

enum { MOST_ENTRIES = 10000 };

const char *accepted_path(struct arena *arena, const char *mod)
{
    bool is_folder = file_facts(mod).kind == FILE_FOLDER;
    struct case_finder finder = {.arena = arena};
    return path_in_any_case(
        &finder, path_join(arena, is_folder ? mod : path_folder(arena, mod), ACCEPTED_NAME));
}

/* What is missing was not judged, and that is never accepted. */
bool can_be_accepted(enum rule_id rule)
{
    return rule != NO_RULE && starts_with(RULES[rule].id, "motion.") && rule != MOTION_NO_ACTOR &&
           !starts_with(RULES[rule].id, "motion.missing.") && RULES[rule].severity != MODREF_NOTE;
}

struct reader {
    struct job *job;
    const char *path;
    size_t entry; /* from 1 */
};

static bool refuse(const struct reader *reader, const char *key, const char *fault)
{
    return job_fail(reader->job, "%s: in entry %zu, \"%.60s\" %s", reader->path, reader->entry, key,
                    fault);
}

/* motion.md 5.5: an unknown member is refused, since a misspelt one would accept too much. */
static bool read_entry(const struct reader *reader, struct acceptance *entry, const cJSON *json)
{
    static const char *const keys[] = {"rule", "variant", "slot", "why", "up_to", NULL};
    const char *rule = NULL, **texts[] = {&rule, &entry->variant, &entry->slot, &entry->why};
    const cJSON *item, *figure = json_get(json, "up_to");
    if (!cJSON_IsObject(json))
        return job_fail(reader->job, "%s: entry %zu is no object", reader->path, reader->entry);
    cJSON_ArrayForEach (item, json) {
        int key = word_index(item->string, keys);
        if (key < 0)
            return refuse(reader, item->string, "is none of rule, variant, slot, up_to and why");
        if (item != figure && !cJSON_IsString(item))
            return refuse(reader, item->string, "must be text in quotes");
        if (item != figure)
            *texts[key] = item->valuestring;
    }
    if (!rule)
        return refuse(reader, "rule", "is missing");
    entry->rule = rule_named(rule);
    if (!can_be_accepted(entry->rule))
        return refuse(reader, rule, "is no warning or error of spec/motion.md that has a figure");
    if (!figure || !cJSON_IsNumber(figure) || !isfinite(figure->valuedouble) ||
        figure->valuedouble < 0)
        return refuse(reader, "up_to", "must be a number from 0 up, without quotes");
    entry->up_to = figure->valuedouble;
    return true;
}

bool accepted_parse(struct accepted *accepted, struct arena *arena, const char *path,
                    const char *text, size_t size)
{
    struct reader reader = {arena->job, path, 0};
    struct json_fault fault;
    const cJSON *root = json_parse(arena, text, size, &fault), *item;
    *accepted = (struct accepted){.path = path};
    if (!root)
        return !arena->job->failed && job_fail(arena->job, "%s: %s", path, fault.message);
    const cJSON *version = json_get(root, "accepted_version"), *list = json_get(root, "accepted");
    if (!version || !cJSON_IsNumber(version) || version->valuedouble != ACCEPTED_VERSION) {
        return job_fail(arena->job, "%s: \"accepted_version\" must be %d, which this modref reads",
                        path, ACCEPTED_VERSION);
    }
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(root) != 2)
        return job_fail(arena->job, "%s: beside its version it has one list, \"accepted\"", path);
    cJSON_ArrayForEach (item, list) {
        if (++reader.entry > MOST_ENTRIES)
            return job_over_limit(arena->job, "%s has over %s entries", path,
                                  grouped(MOST_ENTRIES));
        struct acceptance *entry = LIST_ADD(arena, accepted->entries);
        if (!entry || !read_entry(&reader, entry, item))
            return false;
    }
    return true;
}

bool accepted_load(struct accepted *accepted, struct arena *arena, const char *path)
{
    size_t size;
    const char *text = load_file(arena, path, 4 * MIB, &size);
    return text && accepted_parse(accepted, arena, path, text, size);
}

static bool fits(const char *wanted, const char *name)
{
    return !wanted || (name && equal_ignoring_case(wanted, name));
}

struct acceptance *accepted_find(const struct accepted *accepted, enum rule_id rule,
                                 const char *variant, const char *slot)
{
    struct acceptance *found = NULL;
    for (size_t i = 0; i < accepted->entries.count; i++) {
        struct acceptance *entry = &accepted->entries.items[i];
        if (entry->rule == rule && fits(entry->variant, variant) && fits(entry->slot, slot) &&
            (!found || entry->up_to > found->up_to))
            found = entry;
    }
    return found;
}

const char *accepted_text(struct arena *arena, const struct accepted *accepted)
{
    cJSON *root = json_new_object(arena);
    json_add_count(root, "accepted_version", ACCEPTED_VERSION);
    cJSON *list = json_add_array(root, "accepted");
    for (size_t i = 0; i < accepted->entries.count; i++) {
        const struct acceptance *entry = &accepted->entries.items[i];
        cJSON *json = json_add_object(list, NULL);
        json_add_string(json, "rule", RULES[entry->rule].id);
        if (entry->variant)
            json_add_string(json, "variant", entry->variant);
        if (entry->slot)
            json_add_string(json, "slot", entry->slot);
        json_add_f64(json, "up_to", entry->up_to);
        json_add_string(json, "why", entry->why ? entry->why : "");
    }
    const char *text = json_print_indented(arena, root);
    return text && !arena->job->failed ? format_string(arena, "%s\n", text) : NULL;
}
