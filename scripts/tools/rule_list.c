/* Prints spec/rules.md from the rule table. */
#include "core/rules.h"

#include <stdio.h>
#include <string.h>

static void print_cell(const char *text, const char *line_break)
{
    for (; *text; text++) {
        if (*text == '\n')
            fputs(line_break, stdout);
        else
            printf("%s%c", strchr("|<*\\", *text) && *line_break != '`' ? "\\" : "", *text);
    }
}

static void print_rule(const struct rule *rule, int document)
{
    printf("| `%s` | %s%s | [%s](%.*s.md) | %s | ", rule->id, severity_name(rule->severity),
           rule->flags & WAIVED ? " †" : "", rule->section + document + 1, document, rule->section,
           !(rule->flags & REFUSED) ? "no"
           : rule->flags & ON_USE   ? "if used"
                                    : "yes");
    print_cell(rule->statement, " ");
    fputs(" | ", stdout);
    print_cell(rule->advice, " ");
    fputs(rule->game_messages ? " | `" : " |", stdout);
    if (rule->game_messages)
        print_cell(rule->game_messages, "`<br>`");
    puts(rule->game_messages ? "` |" : " |");
}

int main(void)
{
    puts("# Rules\n\n"
         "Generated from the rule table in [ref/core/rules/](../ref/core/rules) by "
         "`scripts/update-rules`. The section named\n"
         "in each row is normative; `modref explain RULE` prints the row. A dagger (†) marks a "
         "rule that\n"
         "skip_validation waives. In the game's messages, `%` stands for any text.");
    const char *heading = "";
    for (enum rule_id id = NO_RULE + 1; id < RULE_COUNT; id++) {
        const struct rule *rule = &RULES[id];
        int document = (int)strcspn(rule->section, " ");
        if (strncmp(heading, rule->section, (size_t)document + 1) != 0) {
            heading = rule->section;
            printf("\n## %.*s.md\n\n"
                   "| Rule | Severity | Section | Game refuses | What must hold | Fix | The game "
                   "logs |\n"
                   "|---|---|---|---|---|---|---|\n",
                   document, heading);
        }
        print_rule(rule, document);
    }
    return 0;
}
