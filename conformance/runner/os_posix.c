#include "os.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+@"

enum { SHELL_SIGNAL_BASE = 128, LAST_SIGNAL = 64, STREAM_COUNT = 3 };

extern char **environ;

struct child {
    pid_t group;
    struct pollfd streams[STREAM_COUNT]; /* By the child's descriptor; -1 once closed */
    text unsent;
    child *next;
};

/* What an interruption has to clear away. */
static pthread_mutex_t leftovers = PTHREAD_MUTEX_INITIALIZER;
static child *children;
static text temporary;

static const char *temporary_parent;
static sigset_t endings;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

/* Keeps the lock, so that no other thread starts anything more. */
static void clear_away(void)
{
    pthread_mutex_lock(&leftovers);
    for (const child *running = children; running; running = running->next)
        kill(-running->group, SIGKILL);
    /* Another thread may write one last file while the folder is emptied. */
    for (int tries = 0; tries < 5 && temporary.data && access(temporary.data, F_OK) == 0; tries++)
        nftw(temporary.data, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void *await_interruption(void *unused)
{
    int number = SIGTERM;
    sigwait(&endings, &number);
    clear_away();
    pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
    raise(number);
    return unused;
}

void os_prepare(const char *work)
{
    work = work ? work : getenv("TMPDIR");
    temporary_parent = work && *work ? work : "/tmp";
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&endings);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&endings, numbers[i]);
    }
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    /* A child may end before it has read its request. */
    signal(SIGPIPE, SIG_IGN);
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_interruption, NULL) != 0)
        give_up("cannot start a thread");
    pthread_detach(watcher);
    atexit(clear_away);
}

/* The command leads a process group, so that a time-out also ends its children. */
static int spawn(pid_t *group, const char *command, const int ends[STREAM_COUNT])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, ends[i], i);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    const char *arguments[] = {"sh", "-c", command, NULL};
    int error = posix_spawn(group, "/bin/sh", &actions, &attributes, (char **)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Returns the child's end, or -1. */
static int open_stream(struct pollfd *ours, bool is_input)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[is_input], F_SETFL, O_NONBLOCK);
    *ours = (struct pollfd){.fd = ends[is_input], .events = is_input ? 0 : POLLIN};
    return ends[!is_input];
}

child *os_start(const char *command)
{
    child *started = allocated(calloc(1, sizeof *started));
    int theirs[STREAM_COUNT], error = 0;
    /* Held while the child's ends are open, or another job's command would inherit them. */
    pthread_mutex_lock(&leftovers);
    for (int i = 0; i < STREAM_COUNT; i++)
        if ((theirs[i] = open_stream(&started->streams[i], i == STDIN_FILENO)) < 0)
            error = errno;
    if (!error && !(error = spawn(&started->group, command, theirs))) {
        started->next = children;
        children = started;
    }
    for (int i = 0; i < STREAM_COUNT; i++)
        close(theirs[i]);
    pthread_mutex_unlock(&leftovers);
    if (error)
        give_up("cannot start /bin/sh: %s", strerror(error));
    return started;
}

static void close_stream(struct pollfd *stream)
{
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

void os_close_input(child *running)
{
    close_stream(&running->streams[STDIN_FILENO]);
}

void os_send(child *running, const char *input)
{
    struct pollfd *stream = &running->streams[STDIN_FILENO];
    text_put(&running->unsent, input);
    ssize_t size = write(stream->fd, running->unsent.data, running->unsent.size);
    if (size >= 0)
        text_drop_start(&running->unsent, (size_t)size);
    else if (errno != EAGAIN)
        close_stream(stream);
    stream->events = running->unsent.size ? POLLOUT : 0;
}

bool os_collect(child *running, process *seen, int milliseconds)
{
    struct pollfd *streams = running->streams;
    if (streams[STDOUT_FILENO].fd < 0 && streams[STDERR_FILENO].fd < 0) {
        /* The child is about to end. */
        nanosleep(&(struct timespec){.tv_nsec = milliseconds * 5000L}, NULL);
        return false;
    }
    if (poll(streams, STREAM_COUNT, milliseconds) <= 0)
        return false;
    if (streams[STDIN_FILENO].revents == POLLOUT)
        os_send(running, "");
    else if (streams[STDIN_FILENO].revents)
        os_close_input(running);
    for (int i = STDOUT_FILENO; i <= STDERR_FILENO; i++) {
        char chunk[65536];
        ssize_t size = streams[i].revents ? read(streams[i].fd, chunk, sizeof chunk) : -1;
        if (size > 0)
            keep_printed(seen, i == STDERR_FILENO, chunk, (size_t)size);
        else if (size == 0)
            close_stream(&streams[i]);
    }
    return true;
}

/* Leaves the child unreaped, so that its group's number cannot yet be reused. */
bool os_has_ended(child *running)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)running->group, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

void os_end(child *running, process *seen)
{
    bool ended = os_has_ended(running);
    pthread_mutex_lock(&leftovers);
    kill(-running->group, SIGKILL);
    child **link = &children;
    while (*link != running)
        link = &(*link)->next;
    *link = running->next;
    pthread_mutex_unlock(&leftovers);
    for (double limit = os_seconds() + 1; os_collect(running, seen, 0) && os_seconds() < limit;)
        continue;
    for (int i = 0; i < STREAM_COUNT; i++)
        close_stream(&running->streams[i]);

    int status = 0;
    if (waitpid(running->group, &status, 0) != running->group)
        give_up("cannot learn how a command ended: %s", strerror(errno));
    /* A shell reports its command's death by signal N as the status 128 + N. */
    int fatal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNAL_BASE;
    seen->ending = !ended ? TIMED_OUT : fatal > 0 && fatal <= LAST_SIGNAL ? CRASHED : EXITED;
    seen->status = seen->ending == EXITED ? WEXITSTATUS(status) : fatal;
    free(running->unsent.data);
    free(running);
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

const char *os_temporary_folder(void)
{
    pthread_mutex_lock(&leftovers);
    int error = 0;
    if (!temporary.data) {
        char *parent = os_absolute_path(temporary_parent);
        text_printf(&temporary, "%s/modref-conform-XXXXXX", parent ? parent : temporary_parent);
        free(parent);
        error = mkdtemp(temporary.data) ? 0 : errno;
    }
    pthread_mutex_unlock(&leftovers);
    if (error)
        give_up("cannot make %s: %s", temporary.data, strerror(error));
    return temporary.data;
}

bool os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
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
