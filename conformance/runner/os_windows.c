#include "os.h"

#ifdef _WIN32

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* An exit status from here up is an unhandled exception. */
#define FIRST_EXCEPTION 0xC0000000u
#define LAST_EXCEPTION 0xCFFFFFFFu

/* The input's pipe holds any one request, so writing never waits for the child. */
enum { INPUT_CAPACITY = 4 << 20, OUTPUT_COUNT = 2 };

typedef struct {
    HANDLE pipe; /* NULL once closed. Until then a read is under way */
    OVERLAPPED reading;
    char chunk[65536];
} output_stream;

struct child {
    HANDLE family, process, input;
    output_stream outputs[OUTPUT_COUNT]; /* Standard output, then standard error */
};

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
static HANDLE all_children;
static text temporary;
static char temporary_parent[MAX_PATH] = ".";

static void remove_tree(const char *path)
{
    text inside = {0};
    text_printf(&inside, "%s\\*", path);
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(inside.data, &found);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileA(search, &found)) {
        inside.size = 0;
        text_printf(&inside, "%s\\%s", path, found.cFileName);
        if (!(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
            DeleteFileA(inside.data);
        else if (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
            RemoveDirectoryA(inside.data);
        else if (!same(found.cFileName, ".") && !same(found.cFileName, ".."))
            remove_tree(inside.data);
    }
    FindClose(search);
    RemoveDirectoryA(path);
    free(inside.data);
}

/* Keeps the lock, so that no other thread starts anything more. */
static void clear_away(void)
{
    pthread_mutex_lock(&starting);
    TerminateJobObject(all_children, 1);
    if (temporary.data)
        remove_tree(temporary.data);
}

static BOOL WINAPI interrupted(DWORD event)
{
    (void)event;
    clear_away();
    return FALSE;
}

/* Closing the job object, even by the runner's own death, ends the processes in it. */
static HANDLE new_family(void)
{
    HANDLE family = CreateJobObjectA(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(family, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return family;
}

void os_prepare(const char *work)
{
    if (work)
        _fullpath(temporary_parent, work, MAX_PATH);
    else
        GetTempPathA(MAX_PATH, temporary_parent);
    all_children = new_family();
    SetConsoleCtrlHandler(interrupted, TRUE);
    atexit(clear_away);
}

static void close_output(output_stream *stream)
{
    if (!stream->pipe)
        return;
    CloseHandle(stream->pipe);
    CloseHandle(stream->reading.hEvent);
    stream->pipe = NULL;
}

static void start_reading(output_stream *stream)
{
    if (!ReadFile(stream->pipe, stream->chunk, sizeof stream->chunk, NULL, &stream->reading) &&
        GetLastError() != ERROR_IO_PENDING)
        close_output(stream);
}

/* Returns the child's end. Only a named pipe can be read with a time limit. */
static HANDLE open_output(output_stream *stream)
{
    static unsigned long serial;
    text name = {0};
    text_printf(&name, "\\\\.\\pipe\\modref-conform-%lu-%lu", GetCurrentProcessId(), serial++);
    stream->pipe = CreateNamedPipeA(
        name.data, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, 0, sizeof stream->chunk, 0, NULL);
    stream->reading.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    SECURITY_ATTRIBUTES inherit = {sizeof inherit, NULL, TRUE};
    HANDLE theirs = CreateFileA(name.data, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, &inherit,
                                OPEN_EXISTING, 0, NULL);
    free(name.data);
    start_reading(stream);
    return theirs;
}

child *os_start(const char *command)
{
    child *started = allocated(calloc(1, sizeof *started));
    text line = {0};
    text_printf(&line, "cmd.exe /d /s /c \"%s\"", command);
    /* Held while the child's ends are open, or another job's command would inherit them. */
    pthread_mutex_lock(&starting);
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = open_output(&started->outputs[0]),
                            .hStdError = open_output(&started->outputs[1])};
    PROCESS_INFORMATION shell;
    bool runs = startup.hStdOutput != INVALID_HANDLE_VALUE &&
                startup.hStdError != INVALID_HANDLE_VALUE &&
                CreatePipe(&startup.hStdInput, &started->input, NULL, INPUT_CAPACITY) &&
                SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                CreateProcessA(NULL, line.data, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL,
                               &startup, &shell);
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    CloseHandle(startup.hStdError);
    pthread_mutex_unlock(&starting);
    free(line.data);
    if (!runs)
        give_up("cannot start cmd.exe");
    started->process = shell.hProcess;
    started->family = new_family();
    AssignProcessToJobObject(all_children, shell.hProcess);
    AssignProcessToJobObject(started->family, shell.hProcess);
    ResumeThread(shell.hThread);
    CloseHandle(shell.hThread);
    return started;
}

void os_send(child *running, const char *input)
{
    DWORD size;
    if (running->input)
        WriteFile(running->input, input, (DWORD)strlen(input), &size, NULL);
}

void os_close_input(child *running)
{
    if (running->input)
        CloseHandle(running->input);
    running->input = NULL;
}

bool os_collect(child *running, process *seen, int milliseconds)
{
    HANDLE awaited[OUTPUT_COUNT + 1] = {running->process};
    DWORD count = 1;
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (running->outputs[i].pipe)
            awaited[count++] = running->outputs[i].reading.hEvent;
    WaitForMultipleObjects(count, awaited, FALSE, (DWORD)milliseconds);
    bool happened = false;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        output_stream *stream = &running->outputs[i];
        if (!stream->pipe || WaitForSingleObject(stream->reading.hEvent, 0) != WAIT_OBJECT_0)
            continue;
        happened = true;
        DWORD size;
        if (GetOverlappedResult(stream->pipe, &stream->reading, &size, FALSE)) {
            keep_printed(seen, i == 1, stream->chunk, size);
            start_reading(stream);
        } else {
            close_output(stream);
        }
    }
    return happened;
}

bool os_has_ended(child *running)
{
    return WaitForSingleObject(running->process, 0) == WAIT_OBJECT_0;
}

void os_end(child *running, process *seen)
{
    DWORD status = 0;
    if (!os_has_ended(running))
        seen->ending = TIMED_OUT;
    else if (!GetExitCodeProcess(running->process, &status) ||
             (status >= FIRST_EXCEPTION && status <= LAST_EXCEPTION))
        seen->ending = CRASHED;
    else
        seen->ending = EXITED;
    seen->status = (int)status;
    CloseHandle(running->family);
    for (double limit = os_seconds() + 1; os_collect(running, seen, 0) && os_seconds() < limit;)
        continue;
    for (output_stream *stream = running->outputs; stream < running->outputs + OUTPUT_COUNT;
         stream++) {
        /* The system may write into the chunk until the read has ended. */
        DWORD size;
        if (stream->pipe && CancelIoEx(stream->pipe, &stream->reading))
            GetOverlappedResult(stream->pipe, &stream->reading, &size, TRUE);
        close_output(stream);
    }
    os_close_input(running);
    CloseHandle(running->process);
    free(running);
}

/* No path or selection of the suite holds a double quote. */
void os_put_quoted(text *command, const char *word, char open_quote)
{
    text_printf(command, open_quote == '"' ? "%s" : "\"%s\"", word);
}

const char *os_temporary_folder(void)
{
    pthread_mutex_lock(&starting);
    text path = {0};
    for (unsigned serial = 0; !temporary.data && serial < 1000; serial++) {
        path.size = 0;
        text_printf(&path, "%s\\modref-conform-%lu-%u", temporary_parent, GetCurrentProcessId(),
                    serial);
        if (CreateDirectoryA(path.data, NULL))
            text_put(&temporary, path.data);
    }
    pthread_mutex_unlock(&starting);
    if (!temporary.data)
        give_up("cannot make %s", path.data);
    free(path.data);
    return temporary.data;
}

bool os_make_folder(const char *path)
{
    return CreateDirectoryA(path, NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
}

char *os_absolute_path(const char *path)
{
    return GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES ? NULL : _fullpath(NULL, path, 0);
}

char *os_program_path(const char *invoked_as)
{
    char path[MAX_PATH];
    return os_absolute_path(GetModuleFileNameA(NULL, path, MAX_PATH) ? path : invoked_as);
}

bool os_replace_file(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

unsigned os_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double os_seconds(void)
{
    LARGE_INTEGER ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

#endif
