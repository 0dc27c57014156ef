#include "os.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+@"

enum { SHELL_SIGNAL_BASE = 128, LAST_SIGNAL = 64 };

extern char **environ;

/* What an interruption has to clear away. */
static _Atomic pid_t running[MAX_JOBS];
static char *_Atomic temporary[MAX_JOBS];

static void clear_away(void)
{
    for (unsigned job = 0; job < MAX_JOBS; job++) {
        pid_t group = running[job];
        if (group > 0)
            kill(-group, SIGKILL);
        if (temporary[job])
            unlink(temporary[job]);
    }
}

static void interrupted(int number)
{
    clear_away();
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_for_the_end(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], interrupted) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    atexit(clear_away);
}

/* The command leads a process group, so that a time-out also ends its children. */
static pid_t start(const char *command, struct pollfd streams[2])
{
    /* Held while a pipe's writing end is open, or another job's command would inherit it. */
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&starting);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int pipes[2][2];
    for (int i = 0; i < 2; i++) {
        if (pipe(pipes[i]) != 0)
            give_up("cannot make a pipe: %s", strerror(errno));
        fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&actions, pipes[i][1], STDOUT_FILENO + i);
        streams[i] = (struct pollfd){.fd = pipes[i][0], .events = POLLIN};
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const char *arguments[] = {"sh", "-c", command, NULL};
    pid_t child;
    int error = posix_spawn(&child, "/bin/sh", &actions, &attributes, (char **)arguments, environ);
    if (error)
        give_up("cannot start /bin/sh: %s", strerror(error));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(pipes[0][1]);
    close(pipes[1][1]);
    pthread_mutex_unlock(&starting);
    return child;
}

/* Reads what arrives within the wait, and says whether anything did. */
static bool collect(struct pollfd streams[2], process *result, int milliseconds)
{
    if (streams[0].fd < 0 && streams[1].fd < 0) {
        nanosleep(&(struct timespec){.tv_nsec = milliseconds * 5000L}, NULL);
        return false;
    }
    if (poll(streams, 2, milliseconds) <= 0)
        return false;
    for (int i = 0; i < 2; i++) {
        if (!streams[i].revents)
            continue;
        char chunk[16384];
        text *to = i == 0 ? &result->output : &result->diagnostics;
        ssize_t size = read(streams[i].fd, chunk, sizeof chunk);
        if (size <= 0) {
            close(streams[i].fd);
            streams[i].fd = -1;
        } else if (to->size < MAX_OUTPUT) {
            text_add(to, chunk, (size_t)size);
        }
    }
    return true;
}

/* Leaves the child unreaped, so that its group's number cannot yet be reused. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

process os_run(unsigned job, const char *command, double timeout_seconds)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_the_end);
    process result = {0};
    struct pollfd streams[2];
    pid_t child = start(command, streams);
    running[job] = child;
    double deadline = os_seconds() + timeout_seconds;
    bool ended;
    while (!(ended = has_ended(child)) && os_seconds() < deadline)
        collect(streams, &result, 20);
    kill(-child, SIGKILL);
    running[job] = 0;
    while (collect(streams, &result, 0) && os_seconds() < deadline + 1)
        continue;
    for (int i = 0; i < 2; i++)
        if (streams[i].fd >= 0)
            close(streams[i].fd);

    int status = 0;
    if (waitpid(child, &status, 0) != child)
        give_up("cannot learn how a command ended: %s", strerror(errno));
    /* A shell reports its command's death by signal N as the status 128 + N. */
    int fatal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNAL_BASE;
    result.ending = !ended ? TIMED_OUT : fatal > 0 && fatal <= LAST_SIGNAL ? CRASHED : EXITED;
    result.status = result.ending == EXITED ? WEXITSTATUS(status) : fatal;
    return result;
}

void os_put_quoted(text *command, const char *word, char open_quote)
{
    if (*word && !word[strspn(word, PLAIN)]) {
        text_put(command, word);
        return;
    }
    text_add(command, &open_quote, open_quote != '\0');
    text_put(command, "'");
    for (; *word; word++)
        text_printf(command, *word == '\'' ? "'\\%c'" : "%c", *word);
    text_put(command, "'");
    text_add(command, &open_quote, open_quote != '\0');
}

const char *os_temporary_file(unsigned job)
{
    if (temporary[job])
        return temporary[job];
    const char *folder = getenv("TMPDIR");
    text path = {0};
    text_printf(&path, "%s/modref-request-XXXXXX", folder && *folder ? folder : "/tmp");
    int file = mkstemp(path.data);
    if (file < 0)
        give_up("cannot make %s: %s", path.data, strerror(errno));
    close(file);
    temporary[job] = path.data;
    return path.data;
}

char *os_absolute_path(const char *path)
{
    return realpath(path, NULL);
}

char *os_program_path(const char *invoked_as)
{
    return realpath(strchr(invoked_as, '/') ? invoked_as : "/proc/self/exe", NULL);
}

bool os_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

unsigned os_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > MAX_JOBS ? MAX_JOBS : (unsigned)cores;
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
