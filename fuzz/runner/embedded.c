/* The runner gives up on bad input by exiting, and leaves its memory to the system. Here `exit`
 * comes back to the caller, and all that the runner still holds is freed. */
#include "embedded.h"

#include <cJSON.h>
#include <search.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

int runner_main(int count, char **words);

static jmp_buf way_out;
static int exit_status;
static void *held; /* a tree of the blocks */

static int compare_blocks(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void *hold(void *block)
{
    if (block && !tsearch(block, &held, compare_blocks))
        abort();
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
char *__real_realpath(const char *path, char *buffer);

FILE *__wrap_stdout, *__wrap_stderr;

_Noreturn void __wrap_exit(int status)
{
    exit_status = status;
    longjmp(way_out, 1);
}

void *__wrap_malloc(size_t size)
{
    return hold(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return hold(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    tdelete(block, &held, compare_blocks);
    return hold(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    tdelete(block, &held, compare_blocks);
    __real_free(block);
}

char *__wrap_realpath(const char *path, char *buffer)
{
    char *resolved = __real_realpath(path, buffer);
    return buffer ? resolved : hold(resolved);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int run_embedded_runner(int count, char **words, FILE *terminal)
{
    __wrap_stdout = __wrap_stderr = terminal;
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, __wrap_free});
    if (!setjmp(way_out))
        exit_status = runner_main(count, words);
    cJSON_InitHooks(NULL);
    while (held)
        __wrap_free(*(void **)held);
    return exit_status;
}
