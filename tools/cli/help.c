#include "cli/command.h"
#include "cli/console.h"
#include "cli/language.h"

static void print_flags(const struct flag *flag)
{
    for (; flag && flag->name; flag++) {
        char usage[80];
        snprintf(usage, sizeof usage, "%s%s%s %s", flag->alias ? flag->alias : "",
                 flag->alias ? ", " : "", flag->name, flag->value ? flag->value : "");
        say("  %-25s %s", usage, tr(flag->help));
    }
}

void print_help(const struct command *command)
{
    say("Usage: modref %s %s [FLAG...]", command->name, command->operands);
    say("%s", tr(command->summary));
    say_blank_line();
    for (size_t group = 0; group < FLAG_GROUPS; group++)
        print_flags(command->flags[group]);
    print_flags(COMMON_FLAGS);
}

void print_overview(void)
{
    say("Usage: modref COMMAND [ARGUMENT...]");
    say("Checks character mods: BEM packages, and X4 actors, motions and .cat files.");
    say_blank_line();
    for (const struct command *const *command = COMMANDS; *command; command++)
        say("  %-9s %s", (*command)->name, tr((*command)->summary));
    say_blank_line();
    say("modref COMMAND --help lists a command's flags.");
    say("modref --help, --version, --manual and --bash-completion print what they name.");
    say("Exit status: 0 ok, 1 warn, 2 fail, 3 could not judge.");
}
