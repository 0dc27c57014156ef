#include "system.h"

#include "core/files.h"
#include "core/text.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NOT_RUN = 127 };

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double thread_seconds(void)
{
#ifdef __wasm__
    return wall_seconds(); /* it has no other clock */
#else
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
#endif
}

double wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

long process_number(void)
{
    return getpid();
}

const char *describe_machine(struct arena *arena)
{
    struct utsname system = {0};
    uname(&system);
    char line[256], model[128] = "unknown processor";
    FILE *facts = fopen("/proc/cpuinfo", "r");
    if (facts) {
        while (fgets(line, sizeof line, facts))
            sscanf(line, "model name : %127[^\n]", model);
        fclose(facts);
    }
    return format_string(arena, "%s, %u cores, %s %s, %s", model, processor_count(), system.sysname,
                         system.machine, COMPILER);
}

static int run_into(char *const *command, int output)
{
    pid_t child = output < 0 ? -1 : fork();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        execv(command[0], command);
        _exit(NOT_RUN);
    }
    close(output);
    int status;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    return exited ? WEXITSTATUS(status) : NOT_RUN;
}

static double seconds_of_children(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

double process_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID) + seconds_of_children();
}

int time_command(const char *const *command, double *seconds)
{
    double before = seconds_of_children();
    int status = run_into((char *const *)command, open("/dev/null", O_WRONLY));
    *seconds = seconds_of_children() - before;
    return status;
}

/* A child's peak starts at its parent's size, so the measuring parent is a fresh, small process. */
int report_peak_memory(char *const *command)
{
    int status = run_into(command, open("/dev/null", O_WRONLY));
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    uint64_t bytes = (uint64_t)usage.ru_maxrss * KIB;
    return fwrite(&bytes, sizeof bytes, 1, stdout) == 1 ? status : NOT_RUN;
}

int read_peak_memory(const char *const *command, uint64_t *bytes)
{
    int ends[2];
    if (pipe(ends) != 0)
        return NOT_RUN;
    int status = run_into((char *const *)command, ends[1]);
    bool answered = read(ends[0], bytes, sizeof *bytes) == sizeof *bytes;
    close(ends[0]);
    return answered ? status : NOT_RUN;
}
