/* Reporting a broken rule. */
#ifndef MODREF_CORE_FINDINGS_H
#define MODREF_CORE_FINDINGS_H

#include "core/job.h"

/* Where a fault is. JSON places chain to their parent, so that making one costs nothing until
 * something is reported. */
struct place {
    enum { AT_POINTER, AT_KEY, AT_INDEX, AT_OFFSET, AT_LINE } kind;
    const struct place *parent;
    const char *text;
    uint64_t number;
};

static inline struct place at_offset(uint64_t offset)
{
    return (struct place){.kind = AT_OFFSET, .number = offset};
}

static inline struct place at_line(uint64_t line)
{
    return (struct place){.kind = AT_LINE, .number = line};
}

static inline struct place at_key(const struct place *parent, const char *key)
{
    return (struct place){.kind = AT_KEY, .parent = parent, .text = key};
}

static inline struct place at_index(const struct place *parent, uint64_t index)
{
    return (struct place){.kind = AT_INDEX, .parent = parent, .number = index};
}

/* A JSON Pointer of fixed keys and numbers, valid to the end of the enclosing block:
 * at_pointer("/meshes/%u", mesh). */
enum { POINTER_SIZE = 128 };
#define at_pointer(...) format_pointer((char[POINTER_SIZE]){0}, __VA_ARGS__)
struct place format_pointer(char *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

#define AT_ROOT ((struct place){.kind = AT_POINTER, .text = ""})

const char *pointer_text(struct arena *arena, struct place place);

/* Records a finding. The message is a lower-case clause that names the values involved.
 * The result is never NULL; until the next report, the caller may refine it with strings that
 * live as long as the job. Past 20 findings of a rule, further ones are only counted. */
modref_finding *report(struct job *job, enum rule_id rule, struct place place, const char *format,
                       ...) PRINTF_LIKE(4, 5);

/* For a listed finding that has just been given copies of texts. If memory ran out for them, they
 * are empty, so it states its rule in their place. */
void settle_finding(const struct job *job, modref_finding *finding);

/* Drops all findings so far, for a step that will find again those that still hold. */
void forget_findings(struct job *job);

/* For a fault that the game lets pass, under a rule that it otherwise enforces. */
void game_accepts(modref_finding *finding);

/* True if skip_validation turns this rule's findings into notes. */
bool waived(const struct job *job, enum rule_id rule);

/* ", and 4,210 more vertices" for a total of 4211; nothing for a total of 1. */
enum { AND_MORE_SIZE = 80 };
#define and_more(total, things) format_and_more((char[AND_MORE_SIZE]){0}, total, things)
const char *format_and_more(char *buffer, uint64_t total, const char *things);
/* Likewise "; also in 2 more limbs", after a sentence that does not end with the first of them. */
#define also_in(total, things) format_also_in((char[AND_MORE_SIZE]){0}, total, things)
const char *format_also_in(char *buffer, uint64_t total, const char *things);

#endif
