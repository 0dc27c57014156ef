/* Completion for bash: commands, their flags and rule ids. Bash itself offers files otherwise. */
#include "cli/manual.h"

#include "cli/command.h"

static void put_flags(const struct flag *flag)
{
    for (; flag && flag->name; flag++)
        printf(" %s", flag->name);
}

static void put_flags_by_command(void)
{
    for (const struct command *const *command = COMMANDS; *command; command++) {
        printf("        %s) words+='", (*command)->name);
        for (size_t group = 0; group < FLAG_GROUPS; group++)
            put_flags((*command)->flags[group]);
        puts("' ;;");
    }
}

void print_bash_completion(void)
{
    printf("# shellcheck shell=bash\n"
           "_modref() {\n"
           "    local words=\n"
           "    if ((COMP_CWORD == 1)) || [[ $3 == help ]]; then\n"
           "        words='--help --version");
    for (const struct command *const *command = COMMANDS; *command; command++)
        printf(" %s", (*command)->name);
    printf("'\n"
           "    elif [[ $2 == -* ]]; then\n"
           "        words='");
    put_flags(COMMON_FLAGS);
    puts("'\n"
         "        case ${COMP_WORDS[1]} in");
    put_flags_by_command();
    printf("        esac\n"
           "    elif [[ $3 == --ignore || $3 == explain ]]; then\n"
           "        words='");
    for (size_t rule = NO_RULE + 1; rule < RULE_COUNT; rule++)
        printf(" %s", RULES[rule].id);
    puts("'\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
         "}\n"
         "complete -o default -F _modref modref");
}
