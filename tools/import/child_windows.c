#include "import/child.h"

#ifdef _WIN32

#include "core/files.h"

#include <windows.h>

enum { PIPE_SIZE = 1 << 20, LONGEST_PATH = 32768, TICKS_PER_SECOND = 10000000 };

static const char *find_program(struct arena *arena)
{
    char command[LONGEST_PATH] = "";
    GetModuleFileNameA(NULL, command, sizeof command - 1);
    return format_string(arena, "%s\\" CHILD_NAME ".exe", path_folder(arena, command));
}

/* The child can start no other, shows no dialog when it crashes, and ends with this process. */
static HANDLE create_job(const struct child_request *request)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                                JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
                                                JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
                                  .ActiveProcessLimit = 1},
        .ProcessMemoryLimit = request->memory};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    if (job &&
        !SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
        CloseHandle(job);
        return NULL;
    }
    return job;
}

/* It starts suspended, and inherits the two handles and no other. */
static bool start_child(PROCESS_INFORMATION *child, struct arena *arena, const char *program,
                        const char *argument, HANDLE streams[2])
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = streams[0],
                                            .hStdOutput = streams[1]},
                            .lpAttributeList = arena_alloc(arena, size, 1)};
    if (!start.lpAttributeList ||
        !InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size))
        return false;
    char *line = (char *)format_string(arena, CHILD_NAME " %s", argument);
    bool has_started =
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, 2 * sizeof *streams, NULL, NULL) &&
        CreateProcessA(program, line, NULL, NULL, TRUE,
                       CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL,
                       NULL, &start.StartupInfo, child);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return has_started;
}

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

/* A job's own limit on time is looked at only every few seconds. */
static bool has_time_left(HANDLE child, uint64_t started, uint64_t seconds)
{
    FILETIME created, ended, kernel = {0}, user = {0};
    GetProcessTimes(child, &created, &ended, &kernel, &user);
    return ticks_of(kernel) + ticks_of(user) < seconds * TICKS_PER_SECOND &&
           GetTickCount64() - started < seconds * WAITING_FACTOR * 1000;
}

/* False if nothing was waiting. */
static bool take_output(struct text *output, HANDLE stream)
{
    char bytes[1 << 16];
    DWORD size = 0;
    if (!PeekNamedPipe(stream, NULL, 0, NULL, &size, NULL) || size == 0 ||
        !ReadFile(stream, bytes, MIN(size, sizeof bytes), &size, NULL))
        return false;
    text_add_bytes(output, bytes, size);
    return true;
}

static void await_child(struct child_outcome *outcome, const struct child_request *request,
                        HANDLE child, HANDLE stream)
{
    uint64_t started = GetTickCount64();
    bool has_ended = false;
    while (outcome->output.length <= request->memory && !outcome->output.arena->job->failed &&
           (has_ended || has_time_left(child, started, request->seconds))) {
        if (take_output(&outcome->output, stream))
            continue;
        DWORD status;
        if (has_ended && GetExitCodeProcess(child, &status)) {
            /* An exception is its process's status. */
            outcome->end = status > UINT8_MAX ? CHILD_CRASHED : CHILD_EXITED;
            outcome->code = status;
            return;
        }
        has_ended = WaitForSingleObject(child, 5) == WAIT_OBJECT_0;
    }
    outcome->end = outcome->output.length > request->memory ? CHILD_EXITED : CHILD_TIMED_OUT;
    outcome->code = CHILD_LACKED_MEMORY;
}

void run_child(struct child_outcome *outcome, const struct child_request *request)
{
    struct arena *arena = outcome->output.arena;
    const char *program = find_program(arena);
    outcome->end = CHILD_IS_ABSENT;
    if (file_facts(program).kind == FILE_ABSENT)
        return;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE job = create_job(request), output = NULL;
    HANDLE streams[2] = {CreateFileA(request->input, GENERIC_READ,
                                     FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING,
                                     0, NULL)};
    PROCESS_INFORMATION child = {0};
    bool runs = job && streams[0] != INVALID_HANDLE_VALUE &&
                CreatePipe(&output, &streams[1], &inherited, PIPE_SIZE) &&
                start_child(&child, arena, program, request->argument, streams) &&
                AssignProcessToJobObject(job, child.hProcess) &&
                ResumeThread(child.hThread) != (DWORD)-1;
    outcome->end = CHILD_NOT_STARTED;
    outcome->code = GetLastError();
    if (runs)
        await_child(outcome, request, child.hProcess, output);
    if (child.hProcess && TerminateProcess(child.hProcess, 1))
        WaitForSingleObject(child.hProcess, INFINITE);
    HANDLE handles[] = {job, output, streams[0], streams[1], child.hProcess, child.hThread};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        if (handles[i] && handles[i] != INVALID_HANDLE_VALUE)
            CloseHandle(handles[i]);
    }
}

#endif
