/* The manual page, in roff. */
#include "cli/manual.h"

#include "cli/command.h"

/* \& keeps a leading dot or quote from being read as a request. */
static void put_text(const char *font, const char *text)
{
    printf("\\&\\f%s", font);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*text);
    }
    puts("\\fR");
}

static void put_flags(const struct flag *flag)
{
    for (; flag && flag->name; flag++) {
        fputs(".TP\n", stdout);
        if (flag->alias)
            printf("\\fB\\%s\\fR, ", flag->alias);
        fputs("\\fB", stdout);
        for (const char *letter = flag->name; *letter; letter++)
            printf(*letter == '-' ? "\\%c" : "%c", *letter);
        putchar(' ');
        put_text("I", flag->value ? flag->value : "");
        put_text("R", flag->help);
    }
}

static void put_command(const struct command *command)
{
    printf(".SS\nmodref %s ", command->name);
    put_text("I", command->operands);
    put_text("R", command->summary);
    for (size_t group = 0; group < FLAG_GROUPS; group++)
        put_flags(command->flags[group]);
}

void print_manual(void)
{
    printf(".TH MODREF 1 \"\" \"modref %s\"\n", modref_version());
    puts(".SH NAME\n"
         "modref \\- check character mods: BEM packages, and X4 actors, motions and catalogs\n"
         ".SH SYNOPSIS\n"
         "\\fBmodref\\fR \\fICOMMAND\\fR [\\fIARGUMENT\\fR...]\n"
         ".br\n"
         "\\fBmodref\\fR \\-\\-help | \\-\\-version | \\-\\-manual | \\-\\-bash\\-completion\n"
         ".SH COMMANDS");
    for (const struct command *const *command = COMMANDS; *command; command++)
        put_command(*command);
    puts(".SH FLAGS OF EVERY COMMAND");
    put_flags(COMMON_FLAGS);
    puts(".SH EXIT STATUS\n"
         "0 ok, 1 warn, 2 fail, 3 could not judge (usage, I/O, or over a limit).\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B NO_COLOR\nUnless it is empty, nothing is coloured.\n"
         ".TP\n.B X4_GAME_DIR\nWhere X4: Foundations is installed.\n"
         ".SH SEE ALSO\n"
         "\\fBmodref\\-conform \\-\\-help\\fR, and the pages in \\fIshare/doc/modref\\fR.");
}
