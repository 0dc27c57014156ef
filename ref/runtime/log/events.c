/* From the lines of a launch to its causes and outcomes (spec/log.md 4). */
#include "core/text.h"
#include "runtime/log/log.h"
#include "runtime/profile/profile.h"

struct follower {
    struct log_events *events;
    struct arena *arena;
    /* The delivery under way. */
    const char *resource; /* NULL until a line names it */
    size_t first_event;
    uint32_t cause; /* its latest failure among the events, or NONE */
};

static const char *word_after(struct arena *arena, const char *message, const char *lead,
                              const char *ends)
{
    const char *at = strstr(message, lead);
    size_t length = at ? strcspn(at += strlen(lead), ends) : 0;
    return length ? copy_text(arena, at, length) : NULL;
}

const char *message_field(struct arena *arena, const char *message, const char *key)
{
    char lead[NUMBER_SIZE];
    snprintf(lead, sizeof lead, " %s=", key);
    return word_after(arena, message, lead, " ]");
}

/* log.md 4: the name of a resource ends before (Clone) or #. */
static const char *resource_in(struct arena *arena, const char *message, enum log_role role)
{
    if (role != LOG_COMMITTED && role != LOG_RETAINED)
        return word_after(arena, message, " resource=", " (#");
    const char *colon = strrchr(message, ':');
    return colon ? word_after(arena, colon, ": ", " (#") : NULL;
}

/* log.md 4: without a role, a resource's name gives its character. NULL if the job has failed. */
static struct log_resource *find_resource(struct follower *follower, const char *name)
{
    struct log_events *events = follower->events;
    uint32_t index = names_find(&events->resource_names, name);
    if (index != NONE)
        return &events->resources.items[index];
    struct log_resource *added = LIST_ADD(follower->arena, events->resources);
    if (!added || !names_add(&events->resource_names, name, (uint32_t)events->resources.count - 1))
        return NULL;
    *added = (struct log_resource){.name = name, .character = character_of(follower->arena, name)};
    return added;
}

static void end_delivery(struct follower *follower)
{
    follower->resource = NULL;
    follower->first_event = follower->events->list.count;
    follower->cause = NONE;
}

/* Lines that came before the resource was named are about it too. Another name begins another
 * delivery. */
static void name_resource(struct follower *follower, const char *name, const struct log_line *line)
{
    if (follower->resource && equal(follower->resource, name))
        return;
    if (follower->resource)
        end_delivery(follower);
    struct log_resource *resource = find_resource(follower, name);
    if (!resource)
        return;
    resource->line = resource->line ? resource->line : line;
    follower->resource = resource->name;
    for (size_t i = follower->first_event; i < follower->events->list.count; i++) {
        follower->events->list.items[i].resource = resource->name;
        follower->events->list.items[i].character = resource->character;
    }
}

static struct log_event *add_event(struct follower *follower, const struct log_line *line,
                                   const struct line_meaning *meaning)
{
    const struct log_resource *resource =
        follower->resource ? find_resource(follower, follower->resource) : NULL;
    struct log_event *event = LIST_ADD(follower->arena, follower->events->list);
    if (event) {
        *event = (struct log_event){line, *meaning, resource ? resource->character : NULL,
                                    .resource = follower->resource};
    }
    return event;
}

static void set_outcome(struct follower *follower, const struct log_line *line, bool is_loaded)
{
    struct log_resource *resource =
        follower->resource ? find_resource(follower, follower->resource) : NULL;
    if (resource) {
        resource->outcome = is_loaded ? RESOURCE_LOADED : RESOURCE_REFUSED;
        resource->line = line;
    }
}

/* log.md 4: a step or an outcome follows from the cause before it. Without one, it is the cause. */
static void add_failure(struct follower *follower, const struct log_line *line,
                        const struct line_meaning *meaning)
{
    const char *character =
        word_after(follower->arena, line->message, "Package refused for ", ": ");
    const struct log_resource *current =
        follower->resource ? find_resource(follower, follower->resource) : NULL;
    if (character && (!current || !equal(current->character, character)))
        end_delivery(follower);
    set_outcome(follower, line, false);
    if (meaning->role != LOG_CAUSE && follower->cause != NONE) {
        struct log_event *cause = &follower->events->list.items[follower->cause];
        const struct log_line **added = LIST_ADD(follower->arena, cause->consequences);
        if (added)
            *added = line;
    } else {
        follower->cause = (uint32_t)follower->events->list.count;
        struct log_event *event = add_event(follower, line, meaning);
        if (event && character)
            event->character = character;
    }
    if (meaning->role == LOG_RETAINED || (character && !follower->resource))
        end_delivery(follower);
}

static void take_role(struct follower *follower, const char *name, const struct log_line *line)
{
    const char *role = message_field(follower->arena, line->message, "role");
    struct log_resource *resource = name && role ? find_resource(follower, name) : NULL;
    if (resource)
        resource->character = role;
}

static void follow(struct follower *follower, const struct log_line *line,
                   const struct line_meaning *meaning)
{
    enum log_role role = meaning->role;
    const char *name = resource_in(follower->arena, line->message, role);
    /* A fault with no name is not that of the next model that loads. */
    if (role == LOG_DELIVERY || role == LOG_SETTINGS ||
        (role == LOG_COMMITTED && !follower->resource))
        end_delivery(follower);
    if (role == LOG_DELIVERY)
        take_role(follower, name, line);
    if (name && role != LOG_SETTINGS)
        name_resource(follower, name, line);
    if (role == LOG_CAUSE || role == LOG_STEP || role == LOG_RETAINED)
        add_failure(follower, line, meaning);
    else if (role == LOG_COMMITTED)
        set_outcome(follower, line, true);
    else if (role != LOG_DELIVERY)
        add_event(follower, line, meaning);
    if (role == LOG_COMMITTED || role == LOG_SETTINGS ||
        (!follower->resource && follower->cause == NONE))
        end_delivery(follower);
}

bool find_events(struct log_events *events, struct arena *arena, const struct launch *launch)
{
    struct log_matcher matcher;
    struct follower follower = {.events = events, .arena = arena, .cause = NONE};
    *events = (struct log_events){.resource_names = {.arena = arena}};
    log_matcher_start(&matcher, arena);
    for (size_t i = 0; i < launch->lines.count && !arena->job->failed; i++) {
        const struct log_line *line = &launch->lines.items[i];
        struct line_meaning meaning = match_line(&matcher, line->message);
        const struct log_line **unknown =
            meaning.is_known ? NULL : LIST_ADD(arena, events->unknown);
        if (unknown)
            *unknown = line;
        if (meaning.is_known && meaning.role != LOG_ROUTINE)
            follow(&follower, line, &meaning);
    }
    return !arena->job->failed;
}
