/* spec/log.md: reading the game's log. */
#ifndef MODREF_RUNTIME_LOG_LOG_H
#define MODREF_RUNTIME_LOG_LOG_H

#include "core/job.h"
#include "core/names.h"

/* lines.c: log.md 1 and 2. */

#define LARGEST_LOG (512 * MIB)

struct log_line {
    uint64_t number;
    const char *time;    /* as it is written, or NULL */
    const char *source;  /* "" if the line names none */
    const char *message; /* without blanks at either end */
};

struct launch {
    LIST(struct log_line) lines; /* those of the loader and its host */
    uint64_t launches;           /* how many the log has */
    uint64_t first_line;
    const char *time;     /* of its first line, or NULL */
    uint64_t other_lines; /* those of other modules and programs */
};

/* Cuts `text`, which has a NUL after its `size` bytes, into the lines of its last launch. False if
 * the job has failed. */
bool read_last_launch(struct launch *launch, struct arena *arena, char *text, size_t size);

/* messages.c: log.md 3. */

enum log_role {
    LOG_ROUTINE,
    LOG_NOTE,
    LOG_WARNING,
    LOG_DELIVERY,  /* a resource arrives */
    LOG_COMMITTED, /* and is replaced */
    LOG_CAUSE,
    LOG_STEP,     /* of a delivery, which has failed for a cause that may have been logged */
    LOG_RETAINED, /* the delivery ends without the package */
    LOG_SETTINGS  /* a fault that belongs to no delivery */
};

struct known_message {
    enum log_role role;
    const char *texts;            /* as the game_messages of a rule */
    const char *meaning, *advice; /* NULL where a rule says them */
};

extern const struct known_message KNOWN_MESSAGES[];
extern const size_t KNOWN_MESSAGE_COUNT;

/* match.c: what one line says. */

enum { MOST_RULES_OF_A_LINE = 8 };

struct line_meaning {
    bool is_known;
    enum log_role role;
    const struct known_message *message;      /* or NULL */
    enum rule_id rules[MOST_RULES_OF_A_LINE]; /* the reason first */
    size_t rule_count;
};

/* All messages, reduced to their words. */
struct log_matcher {
    const char *of_rules[RULE_COUNT];
    const char **of_messages;
};

/* False if the job has failed. */
bool log_matcher_start(struct log_matcher *matcher, struct arena *arena);
struct line_meaning match_line(const struct log_matcher *matcher, const char *line);

/* events.c: log.md 4. */

/* A line that is worth telling. */
struct log_event {
    const struct log_line *line;
    struct line_meaning meaning;
    const char *character, *resource; /* each may be NULL */
    LIST(const struct log_line *) consequences;
};

struct log_resource {
    const char *name, *character;
    enum { RESOURCE_ARRIVED, RESOURCE_REFUSED, RESOURCE_LOADED } outcome; /* the last one */
    const struct log_line *line;                                          /* which tells it */
};

struct log_events {
    LIST(struct log_event) list;
    LIST(struct log_resource) resources;
    struct names resource_names;
    LIST(const struct log_line *) unknown;
};

/* False if the job has failed. */
bool find_events(struct log_events *events, struct arena *arena, const struct launch *launch);

/* The word after "KEY=" in a message, or NULL. */
const char *message_field(struct arena *arena, const char *message, const char *key);

/* describe.c: the members of spec/schemas/explain.schema.json. */

void describe_rule(cJSON *rules, struct arena *arena, enum rule_id id);
void describe_log(struct job *job, const struct launch *launch, const struct log_events *events);

#endif
