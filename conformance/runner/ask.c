#include "ask.h"

#include "command.h"
#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POLL_MILLISECONDS = 20, SECONDS_TO_LEAVE = 2, LONGEST_DIAGNOSTICS = 2000 };

bool has_decided(const reply *given)
{
    return given->kind <= CANNOT_JUDGE;
}

reply_kind decision_of(const char *verdict)
{
    return in_comma_list(verdict, "ok,warn") ? ACCEPTS
           : same(verdict, "fail")           ? REJECTS
           : same(verdict, "unjudged")       ? CANNOT_JUDGE
                                             : NO_ANSWER;
}

const char *decision_name(reply_kind decision)
{
    return decision == ACCEPTS ? "accept" : decision == REJECTS ? "reject" : "unjudged";
}

const char *symptom_of(reply_kind kind)
{
    static const char *const symptoms[] = {
        [ACCEPTS] = "accepted",        [REJECTS] = "rejected",
        [CANNOT_JUDGE] = "not judged", [OTHER_STATUS] = "another exit status",
        [NO_ANSWER] = "no answer",     [UNFLUSHED] = "an answer that was not flushed",
        [CRASH] = "a crash",           [TIME_OUT] = "a time-out",
    };
    return symptoms[kind];
}

void put_verdict(text *to, const cJSON *answer)
{
    text_put(to, string_member(answer, "verdict"));
    if (cJSON_GetArraySize(member(answer, "rules")) == 0)
        return;
    text_put(to, " ");
    put_json(to, member(answer, "rules"));
}

void free_reply(reply *given)
{
    cJSON_Delete(given->answer);
    free(given->got.data);
    free(given->diagnostics.data);
    *given = (reply){0};
}

static bool is_list_or_absent(const cJSON *value)
{
    return !value || cJSON_IsArray(value);
}

reply reply_from(cJSON *answer)
{
    reply given = {.kind = decision_of(string_member(answer, "verdict")), .answer = answer};
    if (has_decided(&given) && is_list_or_absent(member(answer, "rules")) &&
        is_list_or_absent(member(answer, "notes"))) {
        put_verdict(&given.got, answer);
        return given;
    }
    cJSON_Delete(answer);
    return (reply){.kind = NO_ANSWER};
}

/* Returns when the child has ended, when time is up, or with `until_line` at a whole line. */
static bool await(child *running, process *seen, double timeout, bool until_line)
{
    size_t searched = 0;
    for (double deadline = os_seconds() + timeout; os_seconds() < deadline;) {
        bool ended = os_has_ended(running);
        bool printed = os_collect(running, seen, ended ? 0 : POLL_MILLISECONDS);
        if (until_line &&
            memchr(text_of(&seen->output) + searched, '\n', seen->output.size - searched))
            return true;
        searched = seen->output.size;
        if (ended && (!printed || !until_line))
            break;
    }
    return false;
}

static void finish(child *running, process *seen, double timeout)
{
    os_close_input(running);
    await(running, seen, timeout, false);
    os_end(running, seen);
}

process run_to_end(const char *command, double timeout)
{
    process seen = {0};
    finish(os_start(command), &seen, timeout);
    return seen;
}

void free_process(process *seen)
{
    free(seen->output.data);
    free(seen->diagnostics.data);
}

void stop_implementation(implementation *asked)
{
    process seen = {0};
    if (asked->stream)
        finish(asked->stream, &seen, SECONDS_TO_LEAVE);
    free_process(&seen);
    asked->stream = NULL;
    asked->answered = 0;
}

/* The reply of a process that did not end by itself, or of one that printed no answer. */
static reply broken_reply(const protocol *how, const process *seen)
{
    reply given = {.kind = seen->ending == TIMED_OUT ? TIME_OUT
                           : seen->ending == CRASHED ? CRASH
                                                     : NO_ANSWER};
    if (given.kind == TIME_OUT) {
        text_printf(&given.got, "a time-out after %g s", how->timeout);
    } else if (given.kind == CRASH) {
        text_printf(&given.got, "a crash (signal or exception %d)", seen->status);
    } else {
        text_printf(&given.got, "exit %d and no JSON answer; the output was '", seen->status);
        text_put_printable(&given.got, text_of(&seen->output), 200);
        text_put(&given.got, "'");
    }
    return given;
}

/* Python, Java, Node, .NET and the sanitizers exit 1 or abort after one of these. */
static bool shows_traceback(const char *diagnostics)
{
    static const char *const marks[] = {"Traceback (most recent call last)", "Exception in thread",
                                        "\nNode.js v", "Unhandled exception", "Sanitizer: "};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(diagnostics, marks[i]))
            return true;
    return false;
}

static reply read_status(const protocol *how, const process *seen)
{
    char digits[12];
    snprintf(digits, sizeof digits, "%d", seen->status);
    reply given = {.kind = in_comma_list(digits, how->accept_exit)   ? ACCEPTS
                           : in_comma_list(digits, how->reject_exit) ? REJECTS
                                                                     : OTHER_STATUS};
    if (given.kind == ACCEPTS && seen->status == 1 && how->default_statuses &&
        shows_traceback(text_of(&seen->diagnostics))) {
        given.kind = CRASH;
        text_put(&given.got, "a crash (exit 1 after a traceback)");
    } else if (given.kind == OTHER_STATUS) {
        text_printf(&given.got, "exit %s, which neither accepts nor rejects", digits);
    } else {
        text_printf(&given.got, "%s (exit %s)", decision_name(given.kind), digits);
    }
    return given;
}

static reply ask_new_process(implementation *asked, const cJSON *request, process *seen,
                             double *seconds)
{
    const protocol *how = asked->protocol;
    text path = {0}, line = {0}, command = {0};
    if (how->level == 2) {
        text_printf(&path, "%s/request-%u.json", os_temporary_folder(), asked->job);
        put_json_line(&line, request);
        write_file(path.data, line.data, line.size);
    }
    put_command(&command, how->command, request, path.data);
    double start = os_seconds();
    *seen = run_to_end(command.data, how->timeout);
    *seconds = os_seconds() - start;
    free(path.data);
    free(line.data);
    free(command.data);
    if (seen->ending != EXITED)
        return broken_reply(how, seen);
    if (how->level == 1)
        return read_status(how, seen);
    reply given = reply_from(parse_json(text_of(&seen->output)));
    return has_decided(&given) ? given : broken_reply(how, seen);
}

/* Once its input ends, a process that held its answer in a buffer prints it. */
static reply explain_silence(implementation *asked, process *seen)
{
    bool ran_on = !os_has_ended(asked->stream);
    finish(asked->stream, seen, ran_on ? 0.25 : 0);
    asked->stream = NULL;
    reply given = reply_from(parse_json(text_of(&seen->output)));
    bool late = has_decided(&given);
    free_reply(&given);
    if (ran_on && late && asked->answered == 0) {
        given.kind = UNFLUSHED;
        text_put(&given.got, "an answer only after its input was closed: end each answer with a "
                             "line break, and flush the output");
        return given;
    }
    if (ran_on)
        seen->ending = TIMED_OUT;
    return broken_reply(asked->protocol, seen);
}

static reply read_line(const process *seen, const cJSON *request)
{
    reply given = reply_from(parse_json(seen->output.data));
    const cJSON *id = member(given.answer, "id");
    if (has_decided(&given) && (!id || cJSON_Compare(id, member(request, "id"), true)))
        return given;
    free_reply(&given);
    given.kind = NO_ANSWER;
    text_printf(&given.got, "%s; the output was '",
                id ? "the answer to another request" : "not one JSON answer on one line");
    text_put_printable(&given.got, seen->output.data, 200);
    text_put(&given.got, "'");
    return given;
}

static reply ask_stream(implementation *asked, const cJSON *request, process *seen, double *seconds)
{
    text line = {0};
    put_json_line(&line, request);
    double start = os_seconds();
    if (!asked->stream)
        asked->stream = os_start(asked->protocol->command);
    os_send(asked->stream, line.data);
    free(line.data);
    bool has_line = await(asked->stream, seen, asked->protocol->timeout, true);
    *seconds = os_seconds() - start;
    reply given = has_line ? read_line(seen, request) : explain_silence(asked, seen);
    if (has_decided(&given)) {
        asked->answered++;
        return given;
    }
    if (asked->answered)
        text_printf(&given.got, ", after %zu answers of this process", asked->answered);
    /* Whatever it prints next would be taken for the next answer. */
    stop_implementation(asked);
    return given;
}

/* The end says most, in a stack trace as in a log. It starts at a whole line where it can. */
static void keep_diagnostics(text *to, text *all)
{
    while (all->size && strchr(" \r\n", all->data[all->size - 1]))
        all->data[--all->size] = '\0';
    const char *start = text_of(all);
    if (all->size > LONGEST_DIAGNOSTICS) {
        start += all->size - LONGEST_DIAGNOSTICS;
        const char *line = memchr(start, '\n', LONGEST_DIAGNOSTICS / 2);
        start = line ? line + 1 : start;
    }
    text_put_lines(to, start, "\n");
}

reply ask(implementation *asked, const cJSON *request)
{
    process seen = {0};
    double seconds;
    reply given =
        (asked->protocol->stream ? ask_stream : ask_new_process)(asked, request, &seen, &seconds);
    given.seconds = seconds;
    given.status = seen.status;
    keep_diagnostics(&given.diagnostics, &seen.diagnostics);
    free_process(&seen);
    return given;
}
