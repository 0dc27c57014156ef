#include "large.h"

#include "ask.h"
#include "files.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_TO_GENERATE = 3600 };

char *generate_large_cases(const options *o)
{
    char *builder = find_beside_program(o->program, "modref-cases,modref-cases.exe");
    char *sources = find_beside_program(
        o->program, "sources,../share/modref/sources,../conformance,../../conformance");
    if (!builder || !sources)
        give_up("--large needs modref-cases and the sources of the cases beside this program");
    /* In a folder of the user's they stay, so that a failure can be reproduced. */
    text folder = {0}, command = {0};
    text_printf(&folder, "%s/large-cases", o->work ? o->work : os_temporary_folder());
    fprintf(stderr, "Generating the large cases in %s; they take about 5 GiB\n", folder.data);
    const char *words[] = {builder, "--large", sources, folder.data};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        os_put_quoted(&command, words[i], '\0');
        text_put(&command, " ");
    }
    process ran = run_to_end(command.data, SECONDS_TO_GENERATE);
    char *made = ran.ending == EXITED && ran.status == 0 ? os_absolute_path(folder.data) : NULL;
    if (!made)
        give_up("the large cases could not be made: %s", text_of(&ran.diagnostics));
    free_process(&ran);
    free(command.data);
    free(folder.data);
    free(sources);
    free(builder);
    return made;
}
