#include "core/rules.h"

#include <string.h>

const struct rule RULES[RULE_COUNT] = {
#define RULE(symbol, id, severity, ...) [symbol] = {id, MODREF_##severity, __VA_ARGS__},
#include "rules/all.def"
#undef RULE
};

enum rule_id rule_named(const char *id)
{
    for (enum rule_id rule = NO_RULE + 1; rule < RULE_COUNT; rule++) {
        if (strcmp(RULES[rule].id, id) == 0)
            return rule;
    }
    return NO_RULE;
}

const char *severity_name(modref_severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

/* The literal pieces between the % signs must all occur, in order. */
static struct log_match match_message(const char *message, const char *line)
{
    struct log_match match = {0};
    for (const char *at = line;; message++) {
        size_t length = strcspn(message, "%\n");
        while (at && strncmp(at, message, length) != 0)
            at = *at ? strchr(at + 1, *message) : NULL;
        if (!at)
            return (struct log_match){0};
        if (!match.length) {
            match.start = (size_t)(at - line);
            match.end = match.start + length;
        }
        match.length += length;
        at += length;
        message += length;
        if (*message != '%')
            return match;
    }
}

struct log_match match_messages(const char *messages, const char *line)
{
    struct log_match best = {0};
    for (const char *message = messages; message;) {
        struct log_match match = match_message(message, line);
        best = match.length > best.length ? match : best;
        const char *end = strchr(message, '\n');
        message = end ? end + 1 : NULL;
    }
    return best;
}
