/* The rule table. Findings, `explain` and spec/rules.md all come from it. A row of rules/ reads
 *
 *   RULE(SYMBOL, "stable.id", SEVERITY, FLAGS, "document section",
 *        "What must hold.", "what to do about it", "what the game logs" or NULL)
 *
 * The game's text may list several messages, one a line; a finding quotes the first unless it
 * says otherwise. A % stands for any text. */
#ifndef MODREF_CORE_RULES_H
#define MODREF_CORE_RULES_H

#include "modref/modref.h"

enum rule_id {
    NO_RULE,
#define RULE(symbol, ...) symbol,
#include "rules/all.def"
#undef RULE
    RULE_COUNT
};

enum rule_flag {
    REFUSED = 1, /* the game refuses the input */
    WAIVED = 2,  /* skip_validation turns the finding into a note */
    ON_USE = 4   /* the game meets the fault only if some selection uses the item */
};

struct rule {
    const char *id;
    modref_severity severity;
    unsigned flags;
    const char *section;
    const char *statement;
    const char *advice;
    const char *game_messages;
};

extern const struct rule RULES[RULE_COUNT];

enum rule_id rule_named(const char *id);
const char *severity_name(modref_severity severity);

struct log_match {
    size_t length;     /* the message's literal characters; 0 if the line lacks it */
    size_t start, end; /* where its first literal piece lies in the line */
};

/* The longest of the messages that the line holds. They are written as a rule's, or are NULL. */
struct log_match match_messages(const char *messages, const char *line);

#endif
