#include "cli/interrupt.h"

#include "core/output.h"

#include <sched.h>

/* A handler that takes this never gives it back, so no other thread makes a file after it. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static struct job *writers;
static bool is_listening;

static void take_turn(void)
{
    while (atomic_flag_test_and_set(&busy))
        sched_yield();
}

static void abandon_outputs(void)
{
    for (const struct job *job = writers; job; job = job->next_writer)
        outputs_abandon(job);
}

#ifdef _WIN32

#include <windows.h>

/* It has a thread of its own, so it can wait. Wine's default handler would exit with 0. */
static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    take_turn();
    abandon_outputs();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

static void start_listening(void)
{
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

static void end_turn(void)
{
    atomic_flag_clear(&busy);
}

#else

#include <signal.h>
#include <unistd.h>

static atomic_int caught;
static pid_t owner; /* a forked child has the handler too, but not the files */

/* It may have stopped the very thread whose turn it is, so it cannot wait: end_turn calls it again.
 */
static void on_signal(int number)
{
    caught = number;
    if (getpid() == owner) {
        if (atomic_flag_test_and_set(&busy))
            return;
        abandon_outputs();
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void start_listening(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
    owner = getpid();
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* What `nohup` has turned off stays off. */
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

static void end_turn(void)
{
    atomic_flag_clear(&busy);
    if (caught)
        on_signal(caught);
}

#endif

void hold_interrupts(void)
{
    take_turn();
    if (!is_listening)
        start_listening();
    is_listening = true;
}

void release_interrupts(struct job *job)
{
    struct job **link = &writers;
    while (*link && *link != job)
        link = &(*link)->next_writer;
    if (*link)
        *link = job->next_writer;
    if (job->outputs) {
        job->next_writer = writers;
        writers = job;
    }
    end_turn();
}
