#include "judge.h"

#include "match.h"

#include <stdio.h>

/* A broken run fails in every class: it neither accepts nor rejects. */
typedef enum { AGREES, DIFFERS, BROKEN } agreement;

static bool accepts(const char *verdict)
{
    return in_comma_list(verdict, "ok,warn");
}

static const char *decision(const char *verdict)
{
    return accepts(verdict) ? "accept" : same(verdict, "fail") ? "reject" : "unjudged";
}

static agreement judge_status(const options *o, trial *t, int status)
{
    char digits[12];
    snprintf(digits, sizeof digits, "%d", status);
    bool accepted = in_comma_list(digits, o->accept_exit);
    if (!accepted && !in_comma_list(digits, o->reject_exit)) {
        text_printf(&t->got, "exit %d, which neither accepts nor rejects", status);
        return DIFFERS;
    }
    text_printf(&t->got, "%s (exit %d)", accepted ? "accept" : "reject", status);
    return accepted == accepts(string_member(t->outlook, "verdict")) ? AGREES : DIFFERS;
}

static bool holds(const cJSON *list, const cJSON *wanted)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_Compare(item, wanted, true))
            return true;
    return false;
}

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

static void put_verdict(text *to, const cJSON *holder)
{
    text_put(to, string_member(holder, "verdict"));
    if (cJSON_GetArraySize(member(holder, "rules")) == 0)
        return;
    text_put(to, " ");
    put_json(to, member(holder, "rules"));
}

static bool verdict_agrees(const options *o, trial *t, const cJSON *answer)
{
    const char *wanted = string_member(t->outlook, "verdict");
    const char *given = string_member(answer, "verdict");
    if (!o->strict)
        return same(decision(wanted), decision(given));
    const cJSON *wanted_rules = member(t->outlook, "rules"), *given_rules = member(answer, "rules");
    return same(wanted, given) && holds_all(given_rules, wanted_rules) &&
           holds_all(wanted_rules, given_rules) && notes_agree(t, member(answer, "notes"));
}

static bool is_list_or_absent(const cJSON *value)
{
    return !value || cJSON_IsArray(value);
}

static agreement judge_answer(const options *o, trial *t, const process *ran, const cJSON *answer)
{
    if (!in_comma_list(string_member(answer, "verdict"), "ok,warn,fail,unjudged") ||
        !is_list_or_absent(member(answer, "rules")) ||
        !is_list_or_absent(member(answer, "notes"))) {
        text_printf(&t->got, "exit %d and no JSON answer; the output was '", ran->status);
        text_put_printable(&t->got, text_of(&ran->output), 200);
        text_put(&t->got, "'");
        return BROKEN;
    }
    put_verdict(&t->got, answer);
    if (!verdict_agrees(o, t, answer))
        return DIFFERS;
    /* A validator conforms by its verdict; the figures of its proof are asked only strictly. */
    const cJSON *result = member(t->check, "result"), *tolerance = member(t->entry, "tolerance");
    if (!result || (same(t->profile, "validator") && !o->strict))
        return AGREES;
    return result_matches(result, member(answer, "result"), tolerance ? tolerance->valuedouble : 0,
                          &t->expected, &t->got)
               ? AGREES
               : DIFFERS;
}

static agreement compare(const options *o, trial *t, const process *ran)
{
    if (ran->ending == TIMED_OUT) {
        text_printf(&t->got, "a time-out after %g s", o->timeout);
        return BROKEN;
    }
    if (ran->ending == CRASHED) {
        text_printf(&t->got, "a crash (signal or exception %d)", ran->status);
        return BROKEN;
    }
    if (o->level == 1)
        return judge_status(o, t, ran->status);
    cJSON *answer = cJSON_ParseWithOpts(text_of(&ran->output), NULL, true);
    agreement found = judge_answer(o, t, ran, answer);
    cJSON_Delete(answer);
    return found;
}

void judge(const options *o, trial *t, const process *ran)
{
    const char *verdict = string_member(t->outlook, "verdict");
    if (o->level == 1)
        text_printf(&t->expected, "%s (exit %s)", decision(verdict),
                    accepts(verdict) ? o->accept_exit : o->reject_exit);
    else if (o->strict)
        put_verdict(&t->expected, t->outlook);
    else
        text_put(&t->expected, decision(verdict));

    agreement found = compare(o, t, ran);
    if (same(t->class_name, "either") && !o->strict && found != BROKEN)
        t->outcome = found == AGREES ? UNSCORED_AGREES : UNSCORED_DIFFERS;
    else if (t->known_to_fail)
        t->outcome = found == AGREES ? UNEXPECTED_PASS : KNOWN_FAILURE;
    else
        t->outcome = found == AGREES ? PASSED : FAILED;
}
