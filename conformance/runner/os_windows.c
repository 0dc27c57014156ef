#include "os.h"

#ifdef _WIN32

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* An exit status from here up is an unhandled exception. */
#define FIRST_EXCEPTION 0xC0000000u
#define LAST_EXCEPTION 0xCFFFFFFFu

static char temporary[MAX_JOBS][MAX_PATH];

static void name_temporary(char path[MAX_PATH])
{
    char folder[MAX_PATH];
    if (!GetTempPathA(MAX_PATH, folder) || !GetTempFileNameA(folder, "mrf", 0, path))
        give_up("cannot make a temporary file");
}

static HANDLE inheritable(const char *path, DWORD disposition, DWORD flags)
{
    SECURITY_ATTRIBUTES inherit = {sizeof inherit, NULL, TRUE};
    HANDLE file =
        CreateFileA(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    &inherit, disposition, flags, NULL);
    if (file == INVALID_HANDLE_VALUE)
        give_up("cannot open %s", path);
    return file;
}

static HANDLE capture(void)
{
    char path[MAX_PATH];
    name_temporary(path);
    return inheritable(path, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

static void read_capture(HANDLE file, text *to)
{
    char chunk[16384];
    DWORD size;
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    while (to->size < MAX_OUTPUT && ReadFile(file, chunk, sizeof chunk, &size, NULL) && size)
        text_add(to, chunk, size);
    CloseHandle(file);
}

process os_run(unsigned job, const char *command, double timeout_seconds)
{
    (void)job;
    /* Closing the job object, even by the runner's own death, ends the command's children. */
    HANDLE family = CreateJobObjectA(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(family, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable("NUL", OPEN_EXISTING, 0),
                            .hStdOutput = capture(),
                            .hStdError = capture()};
    text line = {0};
    text_printf(&line, "cmd.exe /d /s /c \"%s\"", command);
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, line.data, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup,
                        &child))
        give_up("cannot start cmd.exe");
    free(line.data);
    AssignProcessToJobObject(family, child.hProcess);
    ResumeThread(child.hThread);

    process result = {0};
    DWORD status = 0;
    if (WaitForSingleObject(child.hProcess, (DWORD)(timeout_seconds * 1000)) != WAIT_OBJECT_0)
        result.ending = TIMED_OUT;
    else if (!GetExitCodeProcess(child.hProcess, &status) ||
             (status >= FIRST_EXCEPTION && status <= LAST_EXCEPTION))
        result.ending = CRASHED;
    result.status = (int)status;
    CloseHandle(family);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    CloseHandle(startup.hStdInput);
    read_capture(startup.hStdOutput, &result.output);
    read_capture(startup.hStdError, &result.diagnostics);
    return result;
}

/* No path or selection of the suite holds a double quote. */
void os_put_quoted(text *command, const char *word, char open_quote)
{
    text_printf(command, open_quote == '"' ? "%s" : "\"%s\"", word);
}

static void clear_away(void)
{
    for (unsigned job = 0; job < MAX_JOBS; job++)
        if (temporary[job][0])
            DeleteFileA(temporary[job]);
}

static void watch_for_the_end(void)
{
    atexit(clear_away);
}

const char *os_temporary_file(unsigned job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_the_end);
    if (!temporary[job][0])
        name_temporary(temporary[job]);
    return temporary[job];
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
    return (double)GetTickCount64() / 1000;
}

#endif
