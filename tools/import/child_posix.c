#include "import/child.h"

#ifndef _WIN32

#include "core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { EXEC_FAILED = 127 };

/* Beside the command, or on the PATH where the system does not say where the command is. */
static const char *find_program(struct arena *arena)
{
    const char *command = resolve_path(arena, "/proc/self/exe");
    return command ? path_join(arena, path_folder(arena, command), CHILD_NAME) : CHILD_NAME;
}

/* A limit that is lower already stays. */
static bool lower_limit(int resource, uint64_t soft, uint64_t hard)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 &&
           setrlimit(resource,
                     &(struct rlimit){MIN(soft, limit.rlim_cur), MIN(hard, limit.rlim_max)}) == 0;
}

static bool limit_memory(uint64_t bytes)
{
#ifdef __SANITIZE_ADDRESS__
    /* AddressSanitizer reserves terabytes. */
    (void)bytes;
    return true;
#else
    return lower_limit(RLIMIT_AS, bytes, bytes);
#endif
}

/* Between fork and exec, so nothing here may allocate. */
static _Noreturn void become_child(const char *program, const struct child_request *request,
                                   int input, int output, int descriptors)
{
    bool is_ready = dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
                    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO) >= 0 &&
                    lower_limit(RLIMIT_CPU, request->seconds, request->seconds + 1) &&
                    lower_limit(RLIMIT_CORE, 0, 0) && lower_limit(RLIMIT_FSIZE, 0, 0) &&
                    limit_memory(request->memory);
    for (int descriptor = STDERR_FILENO + 1; descriptor < descriptors; descriptor++)
        close(descriptor);
    if (is_ready)
        execvp(program, (char *[]){(char *)program, (char *)request->argument, NULL});
    _exit(EXEC_FAILED);
}

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* False if the child has to be stopped. */
static bool collect(struct child_outcome *outcome, const struct child_request *request, pid_t child,
                    int stream, int *status)
{
    int64_t deadline = milliseconds_now() + (int64_t)request->seconds * WAITING_FACTOR * 1000;
    struct pollfd waited = {.fd = stream, .events = POLLIN};
    while (milliseconds_now() < deadline && outcome->output.length <= request->memory &&
           !outcome->output.arena->job->failed) {
        if (poll(&waited, 1, waited.fd < 0 ? 1 : 100) > 0) {
            char bytes[1 << 16];
            ssize_t size = read(stream, bytes, sizeof bytes);
            if (size > 0)
                text_add_bytes(&outcome->output, bytes, (size_t)size);
            else if (size == 0 || errno != EINTR)
                waited.fd = -1;
        }
        if (waited.fd < 0 && waitpid(child, status, WNOHANG) != 0)
            return true;
    }
    return false;
}

static void await_child(struct child_outcome *outcome, const struct child_request *request,
                        pid_t child, int stream)
{
    int status = 0;
    if (!collect(outcome, request, child, stream, &status)) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        outcome->end = outcome->output.length > request->memory ? CHILD_EXITED : CHILD_TIMED_OUT;
        outcome->code = CHILD_LACKED_MEMORY;
    } else if (WIFSIGNALED(status)) {
        outcome->end = WTERMSIG(status) == SIGXCPU ? CHILD_TIMED_OUT : CHILD_CRASHED;
        outcome->code = (uint32_t)WTERMSIG(status);
    } else {
        outcome->end = WEXITSTATUS(status) == EXEC_FAILED ? CHILD_IS_ABSENT : CHILD_EXITED;
        outcome->code = (uint32_t)WEXITSTATUS(status);
    }
}

void run_child(struct child_outcome *outcome, const struct child_request *request)
{
    const char *program = find_program(outcome->output.arena);
    int descriptors = (int)MIN((unsigned long)sysconf(_SC_OPEN_MAX), 1 << 16);
    int input = open(request->input, O_RDONLY), ends[2] = {-1, -1};
    pid_t child = input >= 0 && pipe(ends) == 0 ? fork() : -1;
    if (child == 0)
        become_child(program, request, input, ends[1], descriptors);
    outcome->end = CHILD_NOT_STARTED;
    outcome->code = (uint32_t)errno;
    close(input);
    close(ends[1]);
    if (child > 0)
        await_child(outcome, request, child, ends[0]);
    close(ends[0]);
}

#endif
