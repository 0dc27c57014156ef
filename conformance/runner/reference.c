#include "reference.h"

#include "files.h"
#include "os.h"

#include <stdlib.h>

protocol reference_protocol(const options *o, text *command, int level, bool stream,
                            const char *profile)
{
    char *path = o->reference ? os_absolute_path(o->reference)
                              : find_beside_program(o->program, "modref,modref.exe");
    if (!path && o->reference)
        give_up("--reference: there is no file %s", o->reference);
    if (!path)
        give_up("modref is not installed beside this program; name it with --reference");
    os_put_quoted(command, path, '\0');
    free(path);
    text_put(command, stream                    ? " answer"
                      : level == 2              ? " answer {case}"
                      : same(profile, "loader") ? " decode {} {selection}"
                                                : " validate {}");
    return (protocol){.command = command->data,
                      .level = level,
                      .stream = stream,
                      .accept_exit = "0,1",
                      .reject_exit = "2",
                      .timeout = MAX(o->protocol.timeout, 60)};
}
