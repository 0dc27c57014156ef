#include "judge.h"

#include "match.h"

static bool holds_all(const cJSON *list, const cJSON *wanted)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, wanted)
        if (!holds(list, item))
            return false;
    return true;
}

static bool notes_agree(trial *t, const cJSON *notes)
{
    const cJSON *wanted = member(t->outlook, "notes"), *absent = member(t->outlook, "absent_notes");
    const cJSON *note;
    bool complete = holds_all(notes, wanted), spurious = false;
    cJSON_ArrayForEach (note, absent)
        spurious |= holds(notes, note);
    if (complete && !spurious)
        return true;
    text_put(&t->expected, complete ? ", without the notes " : ", with the notes ");
    put_json(&t->expected, complete ? absent : wanted);
    text_put(&t->got, ", with the notes ");
    put_json(&t->got, notes);
    return false;
}

static bool differs(trial *t, const char *symptom)
{
    text_put(&t->symptom, symptom);
    return false;
}

static bool agrees_strictly(trial *t, const cJSON *answer)
{
    const cJSON *wanted_rules = member(t->outlook, "rules"), *given_rules = member(answer, "rules");
    if (!same(string_member(t->outlook, "verdict"), string_member(answer, "verdict")))
        return differs(t, "another verdict");
    if (!holds_all(given_rules, wanted_rules) || !holds_all(wanted_rules, given_rules))
        return differs(t, "other rules");
    return notes_agree(t, member(answer, "notes")) || differs(t, "other notes");
}

static bool agrees(const options *o, trial *t, const reply *given)
{
    if (given->kind != decision_of(string_member(t->outlook, "verdict")))
        return differs(t, symptom_of(given->kind));
    if (o->protocol.level == 1)
        return true;
    if (o->strict && !agrees_strictly(t, given->answer))
        return false;
    /* A validator conforms by its verdict; the figures of its proof are asked only strictly. */
    const cJSON *result = member(t->check, "result"), *tolerance = member(t->entry, "tolerance");
    if (!result || (same(t->profile, "validator") && !o->strict))
        return true;
    comparison how = {tolerance ? tolerance->valuedouble : 0,
                      false,
                      o->lacks,
                      &t->expected,
                      &t->got,
                      &t->symptom};
    return result_matches(&how, result, member(given->answer, "result"));
}

void judge(const options *o, trial *t, const reply *given)
{
    reply_kind wanted = decision_of(string_member(t->outlook, "verdict"));
    if (o->protocol.level == 1)
        text_printf(&t->expected, "%s (exit %s)", decision_name(wanted),
                    wanted == ACCEPTS ? o->protocol.accept_exit : o->protocol.reject_exit);
    else if (o->strict)
        put_verdict(&t->expected, t->outlook);
    else
        text_put(&t->expected, decision_name(wanted));
    text_put(&t->got, text_of(&given->got));
    t->seconds = given->seconds;
    t->status = given->status;

    bool agreed = agrees(o, t, given);
    /* Either answer may be right, and so may working on past the time; a crash never is. */
    bool excusable = given->kind <= OTHER_STATUS || given->kind == TIME_OUT;
    if (same(t->class_name, "either") && !o->strict && excusable)
        t->outcome = agreed ? UNSCORED_AGREES : UNSCORED_DIFFERS;
    else if (t->known_to_fail)
        t->outcome = agreed ? UNEXPECTED_PASS : KNOWN_FAILURE;
    else
        t->outcome = agreed ? PASSED : FAILED;
    if (!agreed)
        text_put(&t->diagnostics, text_of(&given->diagnostics));
}
