#include "core/findings.h"

#include "core/text.h"

#include <stdarg.h>

enum { LISTED_PER_RULE = 20, MESSAGE_SIZE = 1024 };

struct place format_pointer(char *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer, POINTER_SIZE, format, arguments);
    va_end(arguments);
    return (struct place){.kind = AT_POINTER, .text = buffer};
}

const char *format_and_more(char *buffer, uint64_t total, const char *things)
{
    if (total > 1)
        snprintf(buffer, AND_MORE_SIZE, ", and %s more %s", grouped(total - 1), things);
    return buffer;
}

const char *format_also_in(char *buffer, uint64_t total, const char *things)
{
    if (total > 1)
        snprintf(buffer, AND_MORE_SIZE, "; also in %s more %s", grouped(total - 1), things);
    return buffer;
}

/* RFC 6901. */
static void write_pointer(struct text *pointer, const struct place *place)
{
    if (place->kind == AT_POINTER) {
        text_add_bytes(pointer, place->text, strlen(place->text));
        return;
    }
    write_pointer(pointer, place->parent);
    if (place->kind == AT_INDEX) {
        text_add(pointer, "/%" PRIu64, place->number);
        return;
    }
    text_add_bytes(pointer, "/", 1);
    for (const char *c = place->text; *c;) {
        size_t plain = strcspn(c, "~/");
        text_add_bytes(pointer, c, plain);
        c += plain;
        if (*c)
            text_add(pointer, "~%d", *c++ == '/');
    }
}

const char *pointer_text(struct arena *arena, struct place place)
{
    struct text pointer = {.arena = arena};
    write_pointer(&pointer, &place);
    return text_string(&pointer);
}

static void locate(struct job *job, modref_finding *finding, const struct place *place)
{
    finding->offset = place->kind == AT_OFFSET ? (int64_t)place->number : -1;
    finding->line = place->kind == AT_LINE ? (int64_t)place->number : -1;
    if (place->kind != AT_OFFSET && place->kind != AT_LINE)
        finding->pointer = pointer_text(&job->arena, *place);
    if (job->member)
        finding->member = copy_string(&job->arena, job->member);
}

static void fold_into_last(struct job *job, enum rule_id rule)
{
    size_t last = job->findings.count - 1;
    while (job->findings.items[last].rule != rule)
        last--;
    job->findings.items[last].shown.more++;
}

/* Counts the finding, and gives its entry if it is to be listed. */
static struct finding *admit(struct job *job, enum rule_id rule, modref_severity severity)
{
    job->errors += severity == MODREF_ERROR;
    if (job->failed)
        return NULL;
    if (job->options.ignored[rule]) {
        job->ignored_count++;
        return NULL;
    }
    job->counts[severity]++;
    if (job->listed[rule] == LISTED_PER_RULE) {
        fold_into_last(job, rule);
        return NULL;
    }
    job->listed[rule]++;
    return LIST_ADD(&job->arena, job->findings);
}

bool waived(const struct job *job, enum rule_id rule)
{
    return job->options.skip_validation && (RULES[rule].flags & WAIVED);
}

modref_finding *report(struct job *job, enum rule_id rule, struct place place, const char *format,
                       ...)
{
    const struct rule *row = &RULES[rule];
    bool is_waived = waived(job, rule);
    modref_severity severity = is_waived ? MODREF_NOTE : row->severity;
    struct finding *finding = admit(job, rule, severity);
    if (!finding)
        return &job->discarded.shown;

    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    finding->rule = rule;
    finding->shown = (modref_finding){
        .rule = row->id,
        .severity = severity,
        .message = format_string(&job->arena, "%s%s", message,
                                 is_waived ? " (waived by skip_validation)" : ""),
        .advice = row->advice,
        .game_refuses = (row->flags & REFUSED) && !is_waived,
    };
    if (row->game_messages && !is_waived) {
        finding->shown.game_message =
            copy_text(&job->arena, row->game_messages, strcspn(row->game_messages, "\n"));
    }
    locate(job, &finding->shown, &place);
    settle_finding(job, &finding->shown);
    return &finding->shown;
}

void settle_finding(const struct job *job, modref_finding *finding)
{
    if (!job->failed)
        return;
    const struct rule *row = &RULES[rule_named(finding->rule)];
    finding->message = row->statement;
    finding->advice = row->advice;
    finding->member = finding->pointer = finding->selection = finding->game_message = NULL;
}

void game_accepts(modref_finding *finding)
{
    finding->game_refuses = false;
    finding->game_message = NULL;
}

void forget_findings(struct job *job)
{
    job->findings.count = 0;
    job->ignored_count = 0;
    memset(job->listed, 0, sizeof job->listed);
    memset(job->counts, 0, sizeof job->counts);
}
