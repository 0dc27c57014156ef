/* The result of reading a log (spec/log.md 5). */
#include "core/json.h"
#include "core/json_write.h"
#include "core/text.h"
#include "runtime/log/log.h"

enum { MOST_PROBLEMS = 200, MOST_CONSEQUENCES = 8, UNKNOWN_EXAMPLES = 5 };

void describe_rule(cJSON *rules, struct arena *arena, enum rule_id id)
{
    const struct rule *rule = &RULES[id];
    size_t document = strcspn(rule->section, " ");
    cJSON *json = json_add_object(rules, NULL);
    json_add_string(json, "rule", rule->id);
    json_add_string(json, "severity", severity_name(rule->severity));
    json_add_string(json, "spec",
                    format_string(arena, "spec/%.*s.md%s", (int)document, rule->section,
                                  rule->section + document));
    json_add_string(json, "statement", rule->statement);
    json_add_string(json, "advice", rule->advice);
    json_add_bool(json, "game_refuses", rule->flags & REFUSED);
    json_add_bool(json, "waived_by_skip_validation", rule->flags & WAIVED);
    cJSON *messages = json_add_array(json, "game_messages");
    for (const char *message = rule->game_messages; message && *message;) {
        size_t length = strcspn(message, "\n");
        json_add_string(messages, NULL, copy_text(arena, message, length));
        message += length + (message[length] == '\n');
    }
}

struct describer {
    struct arena *arena;
    const struct log_events *events;
    cJSON *rules, *characters;
    bool has_rule[RULE_COUNT];
    struct names character_ids, problem_keys;
    LIST(cJSON *) by_character;
    LIST(cJSON *) problems;
    uint64_t problems_left_out;
};

static cJSON *add_line(cJSON *json, const struct log_line *line)
{
    json_add_count(json, "line", line->number);
    json_add_string(json, "time", line->time);
    json_add_string(json, "message", line->message);
    return json;
}

/* `id` is NULL for what belongs to no character. */
static cJSON *character_json(struct describer *describer, const char *id)
{
    uint32_t index = names_find(&describer->character_ids, id ? id : "");
    if (index != NONE)
        return describer->by_character.items[index];
    cJSON **added = LIST_ADD(describer->arena, describer->by_character);
    if (!added)
        return NULL;
    names_add(&describer->character_ids, id ? id : "", (uint32_t)describer->by_character.count - 1);
    *added = json_add_object(describer->characters, NULL);
    json_add_string(*added, "id", id);
    json_add_array(*added, "resources");
    json_add_array(*added, "problems");
    return *added;
}

static modref_severity severity_of(enum log_role role)
{
    return role == LOG_NOTE ? MODREF_NOTE : role == LOG_WARNING ? MODREF_WARNING : MODREF_ERROR;
}

/* The names and numbers of the commonest failures, as a sentence; else NULL. */
static const char *detail_of(struct arena *arena, const struct log_event *event)
{
    const char *message = event->line->message;
    enum rule_id rule = event->meaning.rule_count ? event->meaning.rules[0] : NO_RULE;
    const char *mesh = message_field(arena, message, "mesh");
    const char *expected = message_field(arena, message, "expectedIndices");
    const char *found = message_field(arena, message, "indices");
    const char *material = message_field(arena, message, "material");
    const char *texture = message_field(arena, message, "texture");
    if (rule == RUNTIME_MATCH_INDEX_COUNT && mesh && expected && found)
        return format_string(arena, "The package expects %s indices in %s, and the game has %s.",
                             expected, mesh, found);
    if (rule == RUNTIME_MATCH_MISSING && mesh)
        return format_string(
            arena, "The game has no mesh of the package's name; the first that it lists is %s.",
            mesh);
    if (rule == RUNTIME_PIN_MISSING && material && texture)
        return format_string(arena, "The game's material %s has no texture named %s.", material,
                             texture);
    return NULL;
}

static void add_explanation(struct describer *describer, cJSON *json, const struct log_event *event)
{
    const struct line_meaning *meaning = &event->meaning;
    const struct known_message *known =
        meaning->message && meaning->message->meaning ? meaning->message : NULL;
    const struct rule *rule = &RULES[meaning->rules[0]];
    json_add_string(json, "meaning", known ? known->meaning : detail_of(describer->arena, event));
    json_add_string(json, "rule", known ? NULL : rule->id);
    json_add_string(json, "statement", known ? NULL : rule->statement);
    json_add_string(json, "advice", known ? known->advice : rule->advice);
    for (const enum rule_id *id = meaning->rules; id < meaning->rules + meaning->rule_count; id++) {
        if (!describer->has_rule[*id])
            describe_rule(describer->rules, describer->arena, *id);
        describer->has_rule[*id] = true;
    }
}

/* log.md 5: one message is one problem of a character, whichever of its resources it names. */
static const char *key_of(struct arena *arena, const struct log_event *event)
{
    const char *message = event->line->message;
    const char *name = event->resource ? strstr(message, event->resource) : NULL;
    return format_string(arena, "%s\n%.*s%s", event->character ? event->character : "",
                         (int)(name ? (size_t)(name - message) : strlen(message)), message,
                         name ? name + strlen(event->resource) : "");
}

static bool is_overcome(const struct log_events *events, const struct log_event *event)
{
    uint32_t index = event->resource ? names_find(&events->resource_names, event->resource) : NONE;
    return index != NONE && severity_of(event->meaning.role) == MODREF_ERROR &&
           events->resources.items[index].outcome == RESOURCE_LOADED;
}

static void add_problem(struct describer *describer, const struct log_event *event)
{
    const char *key = format_string(describer->arena, "%d%s", is_overcome(describer->events, event),
                                    key_of(describer->arena, event));
    uint32_t index = names_find(&describer->problem_keys, key);
    if (index < describer->problems.count) {
        cJSON *count = json_get(describer->problems.items[index], "count");
        if (count)
            json_set_number(count, count->valuedouble + 1);
        return;
    }
    bool is_full = describer->problems.count == MOST_PROBLEMS;
    cJSON **added = is_full ? NULL : LIST_ADD(describer->arena, describer->problems);
    describer->problems_left_out += is_full;
    if (!added)
        return;
    names_add(&describer->problem_keys, key, (uint32_t)describer->problems.count - 1);
    cJSON *list = json_get(character_json(describer, event->character), "problems");
    cJSON *json = *added = add_line(json_add_object(list, NULL), event->line);
    json_add_string(json, "severity", severity_name(severity_of(event->meaning.role)));
    json_add_string(json, "resource", event->resource);
    json_add_number(json, "count", 1);
    json_add_bool(json, "loaded_later", is_overcome(describer->events, event));
    add_explanation(describer, json, event);
    cJSON *consequences = json_add_array(json, "consequences");
    for (size_t i = 0; i < MIN(event->consequences.count, MOST_CONSEQUENCES); i++)
        add_line(json_add_object(consequences, NULL), event->consequences.items[i]);
}

static void add_resources(struct describer *describer)
{
    static const char *const outcomes[] = {"unknown", "refused", "loaded"};
    for (size_t i = 0; i < describer->events->resources.count; i++) {
        const struct log_resource *resource = &describer->events->resources.items[i];
        cJSON *list = json_get(character_json(describer, resource->character), "resources");
        cJSON *json = json_add_object(list, NULL);
        json_add_string(json, "name", resource->name);
        json_add_string(json, "outcome", outcomes[resource->outcome]);
        json_add_string(json, "time", resource->line->time);
    }
}

/* log.md 5: anything refused, else anything loaded, else nothing. */
static const char *outcome_of(const struct log_events *events)
{
    for (size_t i = 0; i < events->list.count; i++) {
        const struct log_event *event = &events->list.items[i];
        if (severity_of(event->meaning.role) == MODREF_ERROR && !is_overcome(events, event))
            return "refused";
    }
    bool any = false, all = true;
    for (size_t i = 0; i < events->resources.count; i++) {
        any |= events->resources.items[i].outcome == RESOURCE_LOADED;
        all &= events->resources.items[i].outcome == RESOURCE_LOADED;
    }
    return any && all ? "loaded" : "unknown";
}

void describe_log(struct job *job, const struct launch *launch, const struct log_events *events)
{
    cJSON *log = json_add_object(job->result, "log");
    json_add_string(log, "outcome", outcome_of(events));
    json_add_count(log, "launches", launch->launches);
    json_add_count(log, "first_line", launch->first_line);
    json_add_string(log, "time", launch->time);
    struct describer describer = {.arena = &job->arena,
                                  .events = events,
                                  .rules = json_add_array(job->result, "rules"),
                                  .characters = json_add_array(log, "characters"),
                                  .character_ids = {.arena = &job->arena},
                                  .problem_keys = {.arena = &job->arena}};
    /* Errors come first, so that no number of notes pushes one out. */
    for (int severity = MODREF_ERROR; severity >= MODREF_NOTE; severity--) {
        for (size_t i = 0; i < events->list.count && !job->failed; i++) {
            if ((int)severity_of(events->list.items[i].meaning.role) == severity)
                add_problem(&describer, &events->list.items[i]);
        }
    }
    if (!job->failed)
        add_resources(&describer);
    json_add_count(log, "problems_left_out", describer.problems_left_out);
    json_add_count(log, "known_lines", launch->lines.count - events->unknown.count);
    json_add_count(log, "unknown_lines", events->unknown.count);
    json_add_count(log, "other_lines", launch->other_lines);
    cJSON *examples = json_add_array(log, "last_unknown");
    for (size_t i = events->unknown.count - MIN(events->unknown.count, UNKNOWN_EXAMPLES);
         i < events->unknown.count; i++)
        add_line(json_add_object(examples, NULL), events->unknown.items[i]);
}
