/* What a command is given. Each file of commands/ defines one NAME_command; help, the manual page
 * and shell completion are all made from these tables. */
#ifndef MODREF_CLI_COMMAND_H
#define MODREF_CLI_COMMAND_H

#include "core/files.h"
#include "core/text.h"

/* Lists of flags end with {0}. */
struct flag {
    const char *name;
    const char
        *value; /* its name in help; NULL for a switch; ending in "..." if it takes several */
    const char *help;
    const char *alias;
};

extern const struct flag COMMON_FLAGS[];     /* every command has these */
extern const struct flag SELECTION_FLAGS[];  /* --appearance, --options, --parameters, --resource */
extern const struct flag PLATFORM_FLAGS[];   /* --platform */
extern const struct flag IGNORE_FLAGS[];     /* --ignore */
extern const struct flag VALIDATION_FLAGS[]; /* --skip-validation */
extern const struct flag JOBS_FLAGS[];       /* --jobs */

/* Each names a flag, and a member of a request's `selection`. */
extern const char *const SELECTION_PARTS[MODREF_SELECT_PLATFORM + 1];

struct given_flag {
    const struct flag *flag;
    const char *value;
};

struct invocation {
    const struct command *command;
    struct job job; /* owns what lives as long as the command; its failure is a usage error */
    LIST(const char *) operands;
    LIST(struct given_flag) flags;
    modref_options options; /* as the flags above set them: start each job with these */
    bool json;
    modref_verdict worst;
    struct text report;      /* for --report */
    struct outputs *outputs; /* see outputs.h */
};

enum { FLAG_GROUPS = 12, ANY_NUMBER = 1 << 30 };

struct command {
    const char *name;
    const char *operands; /* as shown in help */
    const char *summary;
    size_t fewest_operands, most_operands;
    const struct flag *flags[FLAG_GROUPS];
    /* Passes each job to show(); the exit status is the worst verdict shown. */
    void (*run)(struct invocation *call);
    /* If --out is a folder: adds those of its files that an earlier run wrote, relative to it. */
    void (*list_earlier)(struct arena *arena, const char *folder, struct path_list *files);
};

extern const struct command answer_command, budget_command, bundle_command, check_command,
    convert_command, decode_command, diff_command, drive_command, explain_command, export_command,
    inspect_command, load_command, pack_command, pose_command, profile_command, render_command,
    retarget_command, unpack_command, validate_command, view_command;

extern const struct command *const COMMANDS[]; /* ends with NULL */

bool parse_arguments(struct invocation *call, int count, char **arguments);

bool flag_given(const struct invocation *call, const char *name);
/* The last value given, or NULL. */
const char *flag_value(const struct invocation *call, const char *name);
/* All the values, in order. */
modref_texts flag_values(struct invocation *call, const char *name);

/* These leave *value alone if the flag is absent; a bad value is a usage error and gives false. */
bool flag_required(struct invocation *call, const char *name, const char **value);
bool flag_integer(struct invocation *call, const char *name, uint64_t least, uint64_t most,
                  uint64_t *value);
bool flag_number(struct invocation *call, const char *name, double least, double most,
                 double *value);
/* Bytes, with an optional K, M or G (also KiB, MB and so on; all are powers of 1024). */
bool flag_size(struct invocation *call, const char *name, uint64_t *value);

/* The command ends with this message and exit status 3. Gives false. */
#define usage_error(call, ...) job_fail(&(call)->job, __VA_ARGS__)

void print_help(const struct command *command);
void print_overview(void);

#endif
