/* What is installed beside the command, made from the command tables. */
#ifndef MODREF_CLI_MANUAL_H
#define MODREF_CLI_MANUAL_H

void print_manual(void);
void print_bash_completion(void);

#endif
