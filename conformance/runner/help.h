/* The text of --help. */
#ifndef CONFORM_HELP_H
#define CONFORM_HELP_H

void print_help(void);

#endif
