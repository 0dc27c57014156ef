#include "cli/log_summary.h"

#include "cli/console.h"
#include "cli/language.h"
#include "cli/result_members.h"

static void print_problem(const cJSON *problem)
{
    const char *severity = text_in(problem, "severity"), *time = text_in(problem, "time");
    const cJSON *line;
    say_in(equal(severity, "error")     ? RED
           : equal(severity, "warning") ? YELLOW
                                        : CYAN,
           "  %s%s%s, line %" PRIu64 ": %s", severity, time ? tr(" at ") : "", time ? time : "",
           count_in(problem, "line"), text_in(problem, "message"));
    if (text_in(problem, "meaning"))
        say("    %s", tr(text_in(problem, "meaning")));
    if (text_in(problem, "rule"))
        say("    rule: %s [%s]", text_in(problem, "statement"), text_in(problem, "rule"));
    cJSON_ArrayForEach (line, json_get(problem, "consequences"))
        say("    then: %s", text_in(line, "message"));
    if (count_in(problem, "count") > 1)
        say("    this happened %s times", grouped(count_in(problem, "count")));
    if (cJSON_IsTrue(json_get(problem, "loaded_later")))
        say("    the model did load after this");
    say("    fix: %s", text_in(problem, "advice"));
}

static void print_character(const cJSON *character)
{
    const cJSON *item;
    say_blank_line();
    say("%s:", text_in(character, "id") ? text_in(character, "id") : tr("not tied to a character"));
    cJSON_ArrayForEach (item, json_get(character, "resources")) {
        const char *outcome = text_in(item, "outcome"), *time = text_in(item, "time");
        say("  %s %s%s%s", text_in(item, "name"),
            tr(equal(outcome, "loaded")    ? "was replaced"
               : equal(outcome, "refused") ? "was not replaced"
                                           : "has no outcome in the log; it is named"),
            time ? tr(" at ") : "", time ? time : "");
    }
    cJSON_ArrayForEach (item, json_get(character, "problems"))
        print_problem(item);
}

void print_log(const cJSON *log)
{
    const char *outcome = text_in(log, "outcome"), *time = text_in(log, "time");
    if (equal(outcome, "refused"))
        say_in(RED, "Something did not load in the last launch.");
    else if (equal(outcome, "loaded"))
        say_in(GREEN, "Every model that the last launch logged was replaced.");
    else
        say_in(YELLOW, "The log does not tell whether the models load; show the character in the "
                       "game, and read it again.");
    say("This is launch %" PRIu64 " of %" PRIu64 ", from line %" PRIu64 "%s%s.",
        count_in(log, "launches"), count_in(log, "launches"), count_in(log, "first_line"),
        time ? ", at " : "", time ? time : "");
    const cJSON *item;
    cJSON_ArrayForEach (item, json_get(log, "characters"))
        print_character(item);
    say_blank_line();
    if (count_in(log, "problems_left_out"))
        say("%s more problems are left out", grouped(count_in(log, "problems_left_out")));
    say("lines of this launch: %s known, %s unknown, %s of other modules",
        grouped(count_in(log, "known_lines")), grouped(count_in(log, "unknown_lines")),
        grouped(count_in(log, "other_lines")));
    cJSON_ArrayForEach (item, json_get(log, "last_unknown"))
        say("  unknown, line %" PRIu64 ": %.200s", count_in(item, "line"),
            text_in(item, "message"));
}
