/* The part of core/files.h that differs from POSIX. The narrow calls take UTF-8 because the
 * program's manifest says so (packaging/windows). */
#include "core/files.h"

#ifdef _WIN32

#include "core/text.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

/* A UTF-16 unit is at most 3 bytes of UTF-8. */
enum { LONGEST_NAME = 3 * MAX_PATH, LONGEST_PATH = 32768 };

static bool fail_with_errno(void)
{
    DWORD error = GetLastError();
    errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

/* Asks for no access, so that it also opens folders and files that others have locked. */
static HANDLE open_to_ask(const char *path)
{
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* stat would not do: it gives every file the serial number 0. */
struct file_facts file_facts(const char *path)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return (struct file_facts){.kind = FILE_ABSENT};
    BY_HANDLE_FILE_INFORMATION about;
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
    CloseHandle(file);
    if (!on_disk)
        return (struct file_facts){.kind = FILE_OTHER};
    FILETIME written = about.ftLastWriteTime;
    return (struct file_facts){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .size = join_halves(about.nFileSizeHigh, about.nFileSizeLow),
        .modified = (int64_t)(join_halves(written.dwHighDateTime, written.dwLowDateTime) * 100),
        .identity = {about.dwVolumeSerialNumber,
                     join_halves(about.nFileIndexHigh, about.nFileIndexLow)},
    };
}

bool path_is_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

/* The narrow search has room for 260 bytes, which 87 Chinese characters exceed. */
bool folder_list(struct arena *arena, const char *folder, struct path_list *names)
{
    wchar_t pattern[LONGEST_PATH] = L"";
    MultiByteToWideChar(CP_ACP, 0, path_join(arena, folder, "*"), -1, pattern, LONGEST_PATH - 1);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return fail_with_errno();
    do {
        char name[LONGEST_NAME];
        WideCharToMultiByte(CP_ACP, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (!equal(name, ".") && !equal(name, ".."))
            path_list_add(arena, names, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

const char *resolve_path(struct arena *arena, const char *path)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    char resolved[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleA(file, resolved, sizeof resolved, 0);
    CloseHandle(file);
    if (length == 0 || length >= sizeof resolved)
        return NULL;
    /* It comes as \\?\C:\folder or \\?\UNC\server\share, where no / could be joined on. */
    const char *plain = forward_slashes(arena, resolved + strlen("//?/"));
    return starts_with(plain, "UNC/") ? format_string(arena, "/%s", plain + strlen("UNC")) : plain;
}

bool folder_create(const char *path)
{
    return _mkdir(path) == 0;
}

FILE *file_create_new(const char *path)
{
    int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

bool file_replace(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) || fail_with_errno();
}

void path_remove(const char *path)
{
    if (remove(path) != 0)
        _rmdir(path);
}

/* An open file cannot be removed. One that is being read back is closed within a moment. */
void path_abandon(const char *path, FILE *stream)
{
    if (stream)
        CloseHandle((HANDLE)_get_osfhandle(_fileno(stream)));
    for (int tries = 0; tries < 100; tries++) {
        if (DeleteFileA(path) || GetLastError() != ERROR_SHARING_VIOLATION)
            break;
        Sleep(10);
    }
    _rmdir(path);
}

size_t stream_read_at(FILE *stream, uint64_t offset, void *buffer, uint32_t size)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    ReadFile((HANDLE)_get_osfhandle(_fileno(stream)), buffer, size, &count, &place);
    return count;
}

unsigned processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#endif
